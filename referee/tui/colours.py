"""The palette. Nothing is told by colour alone: each colour goes with a glyph or a word."""

from functools import cache

from rich.style import Style

BACKGROUND = "#101214"
PANEL = "#191b1e"
GROUND = "#2a2622"
TEXT = "#dcdcd4"
MUTED = "#8b9099"
FAINT = "#50493f"
ACCENT = "#f2c14e"
GOOD = "#7ddb84"
BAD = "#ff6b61"
PATH = "#79d2e6"
TEMPLATE = "#ff9540"
HOLE = "#e9a1ff"
TUNNEL = "#6d4a86"
PAPER = "#e9e0c7"

UNITS = {
    "blue": "#6cb2ff",
    "green": "#7ddb84",
    "yellow": "#f5e663",
    "cyan": "#62e3d5",
    "white": "#ffffff",
    "purple": "#bfa0ff",
    "red": "#ff6b61",
    "orange": "#ffa552",
    "pink": "#ff8fc0",
    "brown": "#c99a6b",
    "grey": "#b4b4b4",
}
BADGES = {"good": GOOD, "caution": ACCENT, "bad": BAD}


@cache
def mix(one: str, other: str, share: float = 0.5) -> str:
    """The first colour, moved this far toward the other."""
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


@cache
def style(ink: str, paper: str | None = None, *, bold: bool = False, reverse: bool = False) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold, reverse=reverse)
