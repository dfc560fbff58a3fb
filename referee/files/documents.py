"""A TOML file as people really save it: any common encoding, and keys in any spelling."""

import codecs
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from referee.common.errors import Unusable
from referee.common.faults import Fault, KeyPath
from referee.common.wording import printable, quoted, reason, slug
from referee.files.positions import key_lines

LARGEST_FILE = 1_000_000
DEEPEST = 12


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
        more = f"\n... and {len(problems) - 5} more. List them all with referee check." * (len(problems) > 5)
        super().__init__("\n".join(map(str, problems[:5])) + more)


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    data: dict[str, Any]
    """With every key in its one spelling."""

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
    try:
        if path.exists() and not path.is_file():
            raise Unusable(f"{path} is not a file. Name a .toml file.")
        with path.open("rb") as file:
            raw = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}. Check the name.") from None
    if len(raw) > LARGEST_FILE:
        raise Faulty(Problem(str(path), 1, "", f"The file is too big. The limit is {LARGEST_FILE:,} bytes."))
    text = re.sub(r"\r\n?", "\n", _decoded(raw)).lstrip("\ufeff").rstrip("\x1a\x00")
    if "\x00" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Faulty(Problem(str(path), 1, "", "This is not a plain text file. Save it as plain text."))
    try:
        document = Document(path, text, tomllib.loads(text))
    except (ValueError, RecursionError) as error:
        raise Faulty(_syntax_problem(path, text, str(error))) from None
    return Document(path, text, _respelt(document, document.data, ()))


def _decoded(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    # Without a byte-order mark, UTF-16 shows itself by the zero half of its first letters.
    for encoding, zeros in (("utf-16-le", raw[1:8:2]), ("utf-16-be", raw[0:8:2])):
        if zeros == bytes(4):
            return raw.decode(encoding, errors="replace")
    try:
        return raw.decode("utf-8")
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")


def _respelt(document: Document, value: Any, path: KeyPath) -> Any:
    if len(path) > DEEPEST:
        raise Faulty(document.problem(Fault(path[:2], "This is nested too deeply. Check its brackets.")))
    if isinstance(value, list):
        return [_respelt(document, item, (*path, i)) for i, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    table: dict[str, Any] = {}
    for key, item in value.items():
        name, item = slug(key), _respelt(document, item, (*path, slug(key)))
        # [[Holes]] and [[holes]] are one list.
        if isinstance(item, list) and all(isinstance(part, dict) for part in [*item, *table.get(name, [None])]):
            item = table[name] + item
        elif name in table:
            fault = Fault((*path, name), f"{quoted(key)} is given twice, in two spellings. Keep one.")
            raise Faulty(document.problem(fault))
        table[name] = item
    return table


_SLIPS = [
    ("[“”‘’„]", 'Curly quotes break the file. Retype them as straight ones ("), in a plain text editor.'),
    ("[\u00a0\u2007\u202f\u200b]", "There is a non-breaking or invisible space here. Retype the line."),
    (r'[0-9]"(?=")|=\s*[0-9./ ½¼¾]+"', 'An inch mark ends the text early. Write 9, "9in" or \'9"\'.'),
    (r"=\s*-?[0-9]+,\s*-?[0-9]+\s*(#|$)", 'A point needs quotes ("30,20"), and a decimal needs a dot (4.5).'),
    (r'"[A-Za-z]:\\', "A backslash cannot stand in double quotes. Use single quotes, or / in a path."),
    (r"=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (
        r"""=\s*(?!true\b|false\b)(?:[^\W\d]|\(|[0-9.]+\s*[^\s0-9.,}\]#])""",
        'Text needs quotes, such as "3d6" or "9in".',
    ),
]


def _syntax_problem(path: Path, text: str, error: str) -> Problem:
    lines = text.split("\n")
    where = re.search(r"\(at line ([0-9]+), column ([0-9]+)\)", error)
    number = int(where[1]) if where else len(text.rstrip().split("\n"))
    line, complaint = lines[number - 1][:500], error.partition(" (at ")[0][:120]
    if re.search("overwrite|twice|[Dd]uplicate", complaint):
        cause = "This key or section is given twice. Keep one."
    else:
        fallback = f"This is not valid TOML ({complaint.lower()}). Check the quotes, commas and brackets up to here."
        cause = next((cure for slip, cure in _SLIPS if re.search(slip, line)), fallback)
    key = re.match(r"\s*([\w -]+?)\s*=", line)
    if re.match(r"\s*[\w-]+( [\w-]+)+\s*=", line):
        cause = "A key with a space needs quotes. Or write it with a hyphen."
    return Problem(str(path), number, slug(key[1]) if key else "", cause)
