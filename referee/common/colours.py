"""The colours that units have on every map."""

from functools import cache

UNITS = {
    "blue": "#89a9d9",
    "green": "#9ff4a2",
    "yellow": "#ddd12c",
    "cyan": "#38e0dc",
    "white": "#ffffff",
    "purple": "#b498f9",
    "red": "#fa675b",
    "orange": "#f6ba71",
    "pink": "#ec8eb4",
    "brown": "#c27614",
    "grey": "#b0a18b",
}
"""Any two differ in 256 colours too, and to the colour-blind."""


@cache
def mix(one: str, other: str, share: float = 0.5) -> str:
    """The first colour, moved this far toward the other."""
    channels = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()
