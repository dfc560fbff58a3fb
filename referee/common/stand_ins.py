"""Plain signs for a terminal whose encoding lacks the real ones. Each takes as many cells as the sign it replaces."""

import codecs
import unicodedata

STAND_INS = "referee-stand-ins"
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


def _stand_in(sign: str) -> str:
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
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(STAND_INS, _replace)
