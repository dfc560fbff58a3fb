"""One line of a save, with the check that shows whether it is still as it was written."""

import json
import re
from codecs import BOM_UTF8
from string import whitespace
from typing import Any
from zlib import crc32

from pydantic_core import from_json

_CHECK = b',"check":"%08x"}'
_CHECKED = re.compile(rb',"check":"([0-9a-f]{8})"}')
_CHECK_LENGTH = len(_CHECK % 0)
_END_OF_FILE = b"\x1a"
"""Some Windows tools add it."""


def tidied(raw: bytes) -> bytes:
    """A save as it was written, whatever encoding, line endings and blank lines an editor has given it."""
    encoding = json.detect_encoding(raw)
    if not encoding.startswith("utf-8"):
        raw = raw.decode(encoding, errors="replace").encode()
    raw = raw.lstrip(BOM_UTF8 + whitespace.encode()).rstrip(_END_OF_FILE)
    return re.sub(rb"\n\s+", b"\n", raw.replace(b"\r", b"\n"))


def encoded(record: dict[str, Any], number: int) -> bytes:
    """The check covers the line's number too, so it shows up a line that is missing, repeated or moved."""
    body = json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii")[:-1]
    return body + _CHECK % crc32(body, number) + b"\n"


def is_intact(line: bytes, number: int) -> bool | None:
    """None for a line that has no check. Format 1 does not require one."""
    line = line.strip()
    check = _CHECKED.fullmatch(line[-_CHECK_LENGTH:])
    return int(check[1], 16) == crc32(line[:-_CHECK_LENGTH], number) if check else None


def parsed(line: bytes) -> Any:
    try:
        # It is the quicker, and it shares the strings that repeat.
        return from_json(line, allow_inf_nan=False)
    except ValueError:
        # Only this one takes half of a surrogate pair.
        return json.loads(line)
