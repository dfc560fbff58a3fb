"""The screens need a real terminal."""

import sys

from referee.common.errors import Unusable


def require_terminal(cure: str = "To play from a script, use: referee run GAME") -> None:
    # Outside Windows, Textual draws on standard error.
    streams = [sys.stdin, sys.stdout, *([] if sys.platform == "win32" else [sys.stderr])]
    if not all(stream.isatty() for stream in streams):
        raise Unusable(f"The table screen needs a terminal. {cure}")
