"""Plain signs for a terminal whose encoding lacks the real ones. Each takes as many cells as the sign it replaces."""

import codecs
import unicodedata

PLAIN_SIGNS = "referee-plain-signs"
"""The name to give as a text stream's `errors`."""

_LIKENESSES = {
    " ": "▀▂▄\u2800",
    '"': "“”„″",
    "'": "‘’′",
    "+": "┼╭╮╯╰┌┐└┘├┤┬┴⊕±♠",
    "-": "─━╴╶–—",
    ".": "·•…∘▪▫",
    "/": "╱↗↙",
    ":": "░∴",
    "<": "←",
    ">": "→▶▸»",
    "\\": "╲↖↘",
    "^": "↑▲",
    "#": "█▒▓■▣≡",
    "*": "★●◆◉✎¤",
    "!": "⊘⚑",
    "&": "♣",
    "o": "○◌◊°",
    "O": "◎",
    "v": "↓▼✓",
    "x": "×✗╳⊗",
    "|": "│┃╵╷",
    "~": "≈≀",
}
_SIGNS = {sign: plain for plain, signs in _LIKENESSES.items() for sign in signs}


def _plain(sign: str) -> str:
    if sign in _SIGNS:
        return _SIGNS[sign]
    if "\u2800" <= sign <= "\u28ff":
        # Braille, with which the map draws lines.
        return "."
    if unicodedata.combining(sign):
        return ""
    letter = unicodedata.normalize("NFD", sign)[0]
    return letter if letter.isascii() else "?" * (1 + (unicodedata.east_asian_width(sign) in "WF"))


def _replace(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


codecs.register_error(PLAIN_SIGNS, _replace)
