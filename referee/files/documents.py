"""A TOML file as people really save it: any common encoding, and keys in any spelling."""

import codecs
import json
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from referee.common.errors import Unusable
from referee.common.faults import Fault, Faults, KeyPath
from referee.common.wording import printable, quoted, reason, slug
from referee.files.folders import is_bundled
from referee.files.positions import key_lines
from referee.files.syntax import explain_syntax_error

LARGEST_FILE = 1_000_000
MOST_VALUES = 50_000
DEEPEST = 12
LARGEST_NUMBER = 10**12

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""Left to choose among all, a detector misreads short texts."""
_TOO_DEEP = "This is nested too deeply. Check its brackets and dots."
_JSON = "This is JSON, but not a saved game. Scenarios and rules are written in TOML: name a .toml file."
_LONG_KEY = re.compile(r"""(?:^|[{,])[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*\.[ \t]*){50}""", re.M)


@dataclass(frozen=True, slots=True, order=True)
class Problem:
    file: str
    line: int
    field: str
    message: str

    def __str__(self) -> str:
        return printable(": ".join(filter(None, [f"{self.file}:{self.line}", self.field, self.message])))


class Faulty(Unusable):
    """A file that was read, and has problems."""

    def __init__(self, *problems: Problem) -> None:
        self.problems = problems
        more = f"\n... and {len(problems) - 5} more. List them all with referee check." if len(problems) > 5 else ""
        super().__init__("\n".join(map(str, problems[:5])) + more)


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: dict[str, Any]
    """Its keys are normalised by `slug`."""

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return key_lines(self.text)

    def has(self, path: KeyPath) -> bool:
        return path in self._lines

    def problem(self, fault: Fault) -> Problem:
        """A field that is missing is reported on the line of whatever should hold it."""
        starts = (fault.path[:length] for length in range(len(fault.path), 0, -1))
        line = next((self._lines[start] for start in starts if start in self._lines), 1)
        field = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault.path)
        return Problem(str(self.path), line, field.lstrip("."), fault.message)


def read_document(path: Path) -> Document:
    text = _read_text(path)
    # The parser's time and memory grow with the square of a dotted key's length.
    if long_key := _LONG_KEY.search(text):
        raise Faulty(Problem(str(path), text.count("\n", 0, long_key.end()) + 1, "", _TOO_DEEP))
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise Faulty(Problem(str(path), 1, "", _TOO_DEEP)) from None
    except ValueError as error:
        if _is_json(text):
            raise Faulty(Problem(str(path), 1, "", _JSON)) from None
        raise Faulty(Problem(str(path), *explain_syntax_error(text, str(error)))) from None
    if _size(parsed) > MOST_VALUES:
        raise Faulty(Problem(str(path), 1, "", f"The file holds too much. The limit is {MOST_VALUES:,} values."))
    faults = Faults()
    document = Document(path, text, _normalised(parsed, (), faults))
    if faults:
        raise Faulty(*map(document.problem, faults))
    return document


def _is_json(text: str) -> bool:
    """Whether it starts with a whole JSON object or array, which is all that it holds or the first of many lines."""
    try:
        value, _ = json.JSONDecoder().raw_decode(text.lstrip())
    except (ValueError, RecursionError):
        return False
    return isinstance(value, dict | list)


def _read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise Unusable(f"{path} is not a file. Name a .toml file.")
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}. Check the name.") from None
    # The program's own files are UTF-8, which spares most games the detector's slow import.
    text = raw.decode("utf-8") if is_bundled(path) else decoded(raw.removeprefix(codecs.BOM_UTF8))
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a\x00")
    if len(raw) > LARGEST_FILE:
        message = f"The file is too big. The limit is {LARGEST_FILE:,} bytes."
    elif "\x00" in text or text.startswith(("{\\rtf", "%PDF")):
        message = "This is not a plain text file. Save it as plain text."
    elif not text.strip():
        message = "The file is empty. Check that it was saved."
    else:
        return text
    raise Faulty(Problem(str(path), 1, "", message))


def decoded(raw: bytes) -> str:
    import chardet

    found = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)
    return raw.decode(found["encoding"] or "utf-8", errors="replace")


def _size(data: dict[str, Any]) -> int:
    values: list[Any] = [data]
    for value in values:
        values += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return len(values)


def _normalised(value: Any, path: KeyPath, faults: Faults) -> Any:
    if len(path) > DEEPEST:
        faults.add(_TOO_DEEP, *path[:2])
    elif isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        faults.add("This number is far too big. Check its digits.", *path)
    elif isinstance(value, str):
        # Any text may reach the terminal, and a title is given one line there.
        return " ".join(printable(value).split()) if path[-1] == "title" else printable(value)
    elif isinstance(value, list):
        return [_normalised(item, (*path, i), faults) for i, item in enumerate(value)]
    elif isinstance(value, dict):
        table: dict[str, Any] = {}
        for key, item in value.items():
            _add(table, key, _normalised(item, (*path, slug(key)), faults), path, faults)
        return table
    return value


def _add(table: dict[str, Any], key: str, item: Any, path: KeyPath, faults: Faults) -> None:
    """[Profiles.mg] joins [profiles.vip], and [[Holes]] joins [[holes]]. Any other key stands once."""
    name = slug(key)
    earlier = table.get(name)
    if earlier is None:
        table[name] = item
    elif isinstance(earlier, dict) and isinstance(item, dict):
        for inner, value in item.items():
            _add(earlier, inner, value, (*path, name), faults)
    elif _is_list_of_tables(earlier) and _is_list_of_tables(item):
        earlier += item
    else:
        faults.add(f"{quoted(key)} is given twice, in two spellings. Keep one.", *path, name)


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)
