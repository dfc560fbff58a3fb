"""Reading keys in the terminal's own encoding."""

import codecs
import sys
from functools import partial


def read_keys_as(encoding: str) -> None:
    """Outside Windows, Textual takes all input for UTF-8, and ends with a traceback at a byte that is not."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # A terminal that claims to know only ASCII most likely sends UTF-8.
        decoder = partial(codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
