"""Reading keys in the terminal's own encoding."""

import codecs
import sys
from functools import partial


def read_keys_as(encoding: str) -> None:
    """Outside Windows, Textual decodes all input as UTF-8, and crashes at any other byte.

    It has no setting for this, and reads the file descriptor directly, so `sys.stdin.reconfigure` has no effect.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # A terminal that claims to know only ASCII most likely sends UTF-8.
        decoder = partial(codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
