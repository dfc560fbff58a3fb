"""Telling a save from any other file."""

import re
from pathlib import Path
from typing import Any

from referee.common.errors import Unusable
from referee.saves.lines import parsed, tidied

FORMAT = 1
MAGIC = "referee-save"
SAVE_SUFFIX = ".referee"

_SEARCHED = 1_000_000
"""So many bytes at the start of a file are searched for a sign that it is a save."""
_SIGN = re.compile(rb'"%s"\s*:|,"check":"[0-9a-f]{8}"}' % MAGIC.encode())


def is_save(path: Path) -> bool:
    """A damaged one counts too."""
    try:
        with path.open("rb") as file:
            start = tidied(file.read(_SEARCHED))
    except OSError:
        return False
    return bool(_SIGN.search(start)) if start.startswith(b"{") else b'\n{"%s":' % MAGIC.encode() in start


def read_header(path: Path, line: bytes) -> dict[str, Any]:
    if line.strip() == b"{":
        raise Unusable(f"{path} has been reformatted, and a save needs each record on one line. Undo that change.")
    if not line.startswith(b"{"):
        raise Unusable(f"{path} has text above the save's own first line. Delete that text.")
    try:
        header: dict[str, Any] = parsed(line)
        newer = header[MAGIC] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unusable(f"{path} is not a Referee save, or its first line is damaged. Open another file.") from None
    if newer:
        raise Unusable(f"{path} was saved by a newer Referee (format {header[MAGIC]}). Upgrade to open it.")
    return header
