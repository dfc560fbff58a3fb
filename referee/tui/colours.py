"""The palette. Nothing is told by colour alone: each colour goes with a glyph or a word."""

from functools import cache
from typing import Literal

from rich.style import Style

Palette = Literal["full", "256", "none"]
"""The colours that a terminal has."""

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
OPENING = "#e9a1ff"
TUNNEL = "#6d4a86"
PAPER = "#e9e0c7"

BADGES = {"good": GOOD, "caution": ACCENT, "bad": BAD}
FIXTURES = {"point": PATH, "target": PATH, "opening": OPENING, "closed": MUTED}


@cache
def style(
    ink: str, paper: str | None = None, *, bold: bool = False, reverse: bool = False, underline: bool | None = None
) -> Style:
    return Style(color=ink, bgcolor=paper, bold=bold, reverse=reverse, underline=underline)
