"""Reading keys in the terminal's own encoding."""

import codecs
import sys
from functools import partial


def read_keys_as(encoding: str) -> None:
    """Outside Windows, Textual takes all input for UTF-8, and ends with a traceback at a byte that is not."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder(encoding), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
