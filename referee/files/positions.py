"""The line on which each value of a TOML file stands. No TOML library reports it."""

import re
from collections import Counter
from collections.abc import Iterator

from referee.common.faults import KeyPath
from referee.common.wording import slug

_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|\'\'\'.*?'{3,5}|'[^']*'|\#[^\n]*|[][{},=.\n]|[^][{},=.\s"'#]+''',
    re.DOTALL,
)


def key_lines(text: str) -> dict[KeyPath, int]:
    """The text must be valid TOML."""
    return _Scanner(text).scan()


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    line = 1
    for token in _TOKEN.findall(text):
        if not token.startswith("#"):
            yield token, line
        line += token.count("\n")


class _Scanner:
    def __init__(self, text: str) -> None:
        self._tokens = [*_tokens(text + "\n"), ("", 0)][::-1]
        self._lines: dict[KeyPath, int] = {}
        self._tables_in = Counter[KeyPath]()

    def scan(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._skip("\n"):
            if self._next == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._lines

    @property
    def _next(self) -> str:
        return self._tokens[-1][0]

    def _skip(self, *tokens: str) -> bool:
        """Skips any of these tokens. Returns whether any others are left."""
        while self._next in tokens:
            self._tokens.pop()
        return bool(self._next)

    def _key(self, path: KeyPath) -> KeyPath:
        while self._skip(".") and self._next not in ("=", "]"):
            if self._tables_in[path]:
                path = (*path, self._tables_in[path] - 1)
            token, line = self._tokens.pop()
            path = (*path, slug(token.strip("\"'")))
            self._lines.setdefault(path, line)
        return path

    def _header(self) -> KeyPath:
        _, line = self._tokens.pop()
        repeats = self._next == "["
        self._skip("[")
        path = self._key(())
        self._skip("]")
        if repeats:
            self._tables_in[path] += 1
            path = (*path, self._tables_in[path] - 1)
        self._lines[path] = line
        return path

    def _pair(self, table: KeyPath) -> None:
        path = self._key(table)
        self._skip("=")
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        token, line = self._tokens.pop()
        self._lines[path] = line
        if closer := {"[": "]", "{": "}"}.get(token):
            count = 0
            while self._skip(",", "\n") and self._next != closer:
                if closer == "]":
                    self._value((*path, count))
                else:
                    self._pair(path)
                count += 1
            self._tokens.pop()
        while self._next not in (",", "]", "}", "\n", ""):
            self._tokens.pop()
