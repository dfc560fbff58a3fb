"""The colours that units have on every map."""

from functools import cache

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


@cache
def mix(one: str, other: str, share: float = 0.5) -> str:
    """The first colour, moved this far toward the other."""
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
