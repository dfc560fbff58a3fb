"""The colours of a map, on a screen and on paper."""

from typing import NamedTuple

HIGH_GROUND = "#b09a78"


class Theme(NamedTuple):
    ground: str
    grid: str
    text: str
    muted: str
    accent: str
    bad: str
    underground: str
    wash: float
    """How far terrain's own tints are moved toward the ground's."""
    darken: float
    """How far units' own colours are moved toward black."""


SCREEN = Theme("#2a2622", "#403a33", "#f1efe6", "#a9a79c", "#f2c14e", "#ff6b61", "#e9a1ff", 0, 0)
PAPER = Theme("#ffffff", "#c9c9c9", "#111111", "#555555", "#a86400", "#c01818", "#6a1b9a", 0.68, 0.22)
