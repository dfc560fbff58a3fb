"""Plain signs for a terminal that lacks the real ones or draws them wide. Each takes as many cells as its original."""

import codecs
import unicodedata

PLAIN_SIGNS = "referee-plain-signs"
"""The name to give as a text stream's `errors`."""

_LIKENESSES = {
    " ": "▀\u2800",
    "_": "▂▄",
    '"': "“”„″",
    "'": "‘’′",
    "+": "┼╭╮╯╰┌┐└┘├┤┬┴±",
    "-": "─━╴╶╌–—",
    ".": "·…",
    "/": "╱↗↙",
    "<": "←",
    ">": "→▶▸»",
    "\\": "╲↖↘",
    "^": "↑",
    "=": "↔",
    "#": "█▒▓▣",
    "*": "★✎",
    "!": "⊘¤",
    "o": "○°",
    "v": "↓▼✓",
    "x": "×",
    "|": "│┃╵╷╎",
    # The signs of one game's models, terrain and markers must all stay different.
    **dict(zip("@NHDYwPcb", "●◉■◆Ψж¶∘•", strict=True)),
    **dict(zip("E&$nr[]zf;)", "≡♣♠▲∴▫▪≈§░≀", strict=True)),
    **dict(zip("OQLI0FXZ", "◎⊗⊕◊◌⚑✗╳", strict=True)),
}
_SIGNS = {sign: plain for plain, signs in _LIKENESSES.items() for sign in signs}


_TABLE = str.maketrans(_SIGNS | {chr(braille): "." for braille in range(0x2801, 0x2900)})
"""The map draws its lines in braille."""


def with_plain_signs(text: str) -> str:
    """Letters of any alphabet are left as they are, unless the map uses them as signs."""
    return text.translate(_TABLE)


def _plain(sign: str) -> str:
    if ord(sign) in _TABLE:
        return with_plain_signs(sign)
    if unicodedata.combining(sign):
        return ""
    letter = unicodedata.normalize("NFD", sign)[0]
    return letter if letter.isascii() else "?" * (1 + (unicodedata.east_asian_width(sign) in "WF"))


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


codecs.register_error(PLAIN_SIGNS, _replace)
