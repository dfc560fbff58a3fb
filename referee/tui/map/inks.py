"""Shades that can be told apart: in full colour, in a terminal's 256, and by the colour-blind.

A unit or a kind of terrain keeps its own colour unless that could be taken for a neighbour's. It then gets the
nearest shade that could not.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from rich.color import Color, ColorSystem

from referee.common.colours import UNITS, mix
from referee.engine.views import UnitView, View
from referee.tui.colours import GROUND, Palette

NEIGHBOURS = 4.0
"""Units are neighbours if the boxes round their figures are within this many inches."""
_UNITS_APART, _TERRAIN_APART = 14.0, 7.0
"""In CIELAB, where about 2 can just be noticed. Thin letters need more than areas do."""

Triple = tuple[float, ...]
_EYES = (
    ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    # Without red, green or blue cones, on linear RGB: Machado, Oliveira and Fernandes (2009).
    ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.011820, 0.042940, 0.968881)),
    ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.303900)),
)
_TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))
"""From linear RGB, as shares of white."""
_DARKEST, _LIGHTEST = 4, 48
"""The lightness of terrain, from 0 to 100."""
_DARK_LEVELS = (0x00, 0x5F, 0x87, 0xAF)


def _times(matrix: Sequence[Triple], colour: Triple) -> Triple:
    red, green, blue = colour
    return tuple(min(max(r * red + g * green + b * blue, 0), 1) for r, g, b in matrix)


def _lab(linear: Triple) -> Triple:
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in _times(_TO_XYZ, linear))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@cache
def _looks(ink: str, palette: Palette) -> list[Triple]:
    """How it looks to each kind of eye, the usual kind first."""
    colour = Color.parse(ink).downgrade(ColorSystem.EIGHT_BIT if palette == "256" else ColorSystem.TRUECOLOR)
    linear = tuple(
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in colour.get_truecolor().normalized
    )
    return [_lab(_times(eye, linear)) for eye in _EYES]


@cache
def _apart(one: str, other: str, palette: Palette) -> float:
    """For whoever sees the least difference."""
    return min(map(math.dist, _looks(one, palette), _looks(other, palette)))


def _first_apart(shades: Iterable[str], others: Collection[str], enough: float, *palettes: Palette) -> str:
    """If none is far enough from all the others, the one that comes nearest to that."""
    margins = {}
    for shade in shades:
        margins[shade] = min((_apart(shade, other, each) for other in others for each in palettes), default=enough)
        if margins[shade] >= enough:
            return shade
    return max(margins, key=margins.__getitem__)


@lru_cache(maxsize=1024)
def _unit_ink(own: str, neighbours: frozenset[str]) -> str:
    steps = (("#ffffff", 0.3), ("#000000", 0.2), ("#ffffff", 0.55), ("#000000", 0.35), ("#ffffff", 0.8))
    return _first_apart(
        [own, *(mix(own, toward, share) for toward, share in steps)], neighbours, _UNITS_APART, "full", "256"
    )


def _box(unit: UnitView) -> Triple | None:
    """Grown by half of the distance between neighbours."""
    places = [model.at for model in unit.models if model.layer in ("surface", "below")]
    if not places:
        return None
    (xs, ys), grown = zip(*places, strict=True), NEIGHBOURS / 2
    return min(xs) - grown, min(ys) - grown, max(xs) + grown, max(ys) + grown


def unit_inks(view: View) -> Mapping[str, str]:
    """By the unit's name. The earlier unit of two keeps its colour."""
    inks, inked = {}, list[tuple[Triple, str]]()
    for unit in view.units:
        inks[unit.name] = UNITS[unit.colour]
        if box := _box(unit):
            west, south, east, north = box
            near = (ink for (w, s, e, n), ink in inked if w <= east and west <= e and s <= north and south <= n)
            inks[unit.name] = _unit_ink(inks[unit.name], frozenset(near))
            inked.append((box, inks[unit.name]))
    return inks


def _terrain_shades(tint: str, palette: Palette) -> Iterable[str]:
    """The likest first, and all dark enough for figures to be read against."""
    yield tint
    if palette == "256":
        shades = ["#" + bytes(levels).hex() for levels in product(_DARK_LEVELS, repeat=3)]
        shades += ["#" + bytes([grey] * 3).hex() for grey in range(0x10, 0x70, 0x0A)]
    else:
        # Brighter or darker, with the hue that tells a wood from a lake.
        shades = [
            "#" + bytes(min(round(c * step / 10), 255) for c in bytes.fromhex(tint[1:])).hex() for step in range(4, 22)
        ]
    dark = (shade for shade in shades if _DARKEST <= _looks(shade, palette)[0][0] <= _LIGHTEST)
    yield from sorted(dark, key=lambda shade: math.dist(_looks(shade, palette)[0], _looks(tint, "full")[0]))


@lru_cache(maxsize=16)
def terrain_tints(tints: tuple[str, ...], palette: Palette) -> Mapping[str, str]:
    """The shade for each of the tints on one table. They are kept apart from the bare ground too."""
    shades: dict[str, str] = {}
    for tint in tints:
        shades[tint] = _first_apart(_terrain_shades(tint, palette), [GROUND, *shades.values()], _TERRAIN_APART, palette)
    return shades


def underlined_sides(view: View) -> set[str]:
    """Every second side, so that two can be told apart with no colour at all."""
    return set(list(view.sides)[1::2])


def side_letters(view: View) -> dict[str, str]:
    """A different one for each side: its initial if that is free."""
    letters: dict[str, str] = {}
    for side, title in view.sides.items():
        choices = (each for each in f"{title.upper()}123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" if each.isalnum())
        letters[side] = next((each for each in choices if each.isascii() and each not in letters.values()), "?")
    return letters
