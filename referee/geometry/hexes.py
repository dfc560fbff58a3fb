"""A grid of flat-topped hexes. A hex is its printed number, column then row, and 0101 is in the north-west."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

from referee.common.errors import Malformed, Refusal
from referee.common.wording import quoted
from referee.geometry.points import Point, centre

Hex = str
HEX = "[0-9]{4}"
WAYS = ("n", "ne", "se", "s", "sw", "nw")
"""The six directions, clockwise."""
ACROSS = 1.5
"""Inches between the middles of neighbours, which gives every hex a place on a table."""

_PITCH = ACROSS * math.sqrt(3) / 2
_CORNER = ACROSS / math.sqrt(3)
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def numbered(column: int, row: int) -> Hex:
    return f"{column:02}{row:02}"


def column_of(hex: Hex) -> int:
    return int(hex[:2])


def row_of(hex: Hex) -> int:
    return int(hex[2:])


def read_hex(text: str) -> Hex:
    if not re.fullmatch(HEX, text.strip()):
        raise Malformed(f"{quoted(text)} is not a hex. Write its column and its row as four digits, like 0808.")
    return text.strip()


def hexside(one: Hex, other: Hex) -> str:
    """The line between two neighbours, as it is written."""
    return f"{one}/{other}" if one < other else f"{other}/{one}"


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    odd_low: bool
    """Whether the odd columns, or else the even ones, sit half a hex further south."""
    short: bool
    """Whether the low columns end a row early."""

    def is_low(self, column: int) -> bool:
        return bool(column % 2) == self.odd_low

    @property
    def width(self) -> float:
        return round((self.columns - 1) * _PITCH + 2 * _CORNER, 6)

    @property
    def depth(self) -> float:
        return (self.rows + (0 if self.short else 0.5)) * ACROSS

    @cached_property
    def _axes(self) -> dict[Hex, tuple[int, int]]:
        """Axial coordinates, in which a step in one direction adds the same amounts from every hex."""
        offset = 0 if self.odd_low else 1
        return {
            numbered(column, row): (column, row - (column + offset) // 2)
            for column in range(1, self.columns + 1)
            for row in range(1, self.rows if self.short and self.is_low(column) else self.rows + 1)
        }

    @cached_property
    def _at_axes(self) -> dict[tuple[int, int], Hex]:
        return {axes: hex for hex, axes in self._axes.items()}

    @cached_property
    def hexes(self) -> list[Hex]:
        return list(self._axes)

    @cached_property
    def neighbours(self) -> dict[Hex, list[Hex]]:
        """Those on the map, clockwise from north."""
        return {hex: [near for way in range(6) if (near := self.step(hex, way))] for hex in self._axes}

    def __contains__(self, hex: Hex) -> bool:
        return hex in self._axes

    def checked(self, hex: Hex) -> Hex:
        if hex not in self:
            raise Refusal(f"{hex} is off the map. Hexes run from 0101 to {self.hexes[-1]}.")
        return hex

    def step(self, hex: Hex, way: int, count: int = 1) -> Hex | None:
        """None if that is off the map."""
        (x, z), (dx, dz) = self._axes[hex], _STEPS[way]
        return self._at_axes.get((x + dx * count, z + dz * count))

    def distance(self, one: Hex, other: Hex) -> int:
        (x1, z1), (x2, z2) = self._axes[one], self._axes[other]
        return (abs(x1 - x2) + abs(z1 - z2) + abs(x1 + z1 - x2 - z2)) // 2

    def within(self, hex: Hex, reach: int) -> list[Hex]:
        (x, z), reach = self._axes[hex], min(reach, self.columns + self.rows)
        near = (
            (x + dx, z + dz)
            for dx in range(-reach, reach + 1)
            for dz in range(max(-reach, -reach - dx), min(reach, reach - dx) + 1)
        )
        return [self._at_axes[axes] for axes in near if axes in self._at_axes]

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """The straightest of the shortest ways, with both its ends."""
        way, a, b = [start], self.centre(start), self.centre(end)
        for gone in range(1, (length := self.distance(start, end)) + 1):
            wanted = a.toward(b, a.distance(b) * gone / length)
            nearer = (hex for hex in self.neighbours[way[-1]] if self.distance(hex, end) == length - gone)
            way.append(min(nearer, key=lambda hex: (round(self.centre(hex).distance(wanted), 4), hex)))
        return way

    def edge(self, name: str) -> list[Hex]:
        """The hexes along the north, east, south or west of the map."""
        if name in ("north", "south"):
            return [hex for hex in self._axes if not self.step(hex, 0 if name == "north" else 3)]
        return [hex for hex in self._axes if column_of(hex) == (1 if name == "west" else self.columns)]

    @cached_property
    def rim(self) -> list[Hex]:
        """Every edge hex, clockwise."""
        sides = (self.edge("north"), self.edge("east"), self.edge("south")[::-1], self.edge("west")[::-1])
        return list(dict.fromkeys(hex for side in sides for hex in side))

    # On the table

    @cached_property
    def _centres(self) -> dict[Hex, Point]:
        def middle(column: int, row: int) -> Point:
            down = (row - (0 if self.is_low(column) else 0.5)) * ACROSS
            return Point(round(_CORNER + (column - 1) * _PITCH, 6), self.depth - down)

        return {hex: middle(column_of(hex), row_of(hex)) for hex in self._axes}

    @cached_property
    def _at_centres(self) -> dict[Point, Hex]:
        return {point: hex for hex, point in self._centres.items()}

    def centre(self, hex: Hex) -> Point:
        return self._centres[hex]

    def middle_of(self, hexes: Iterable[Hex]) -> Hex:
        return self.hex_at(centre(map(self.centre, hexes)))

    def hex_at(self, point: Point) -> Hex:
        """The nearest, for a point off the map."""
        return self._at_centres.get(point) or min(self._axes, key=lambda hex: self.centre(hex).distance(point))

    def side(self, hex: Hex, way: int) -> tuple[Point, Point]:
        """The two corners of one of its sides, clockwise."""
        middle = self.centre(hex)
        return middle.step(60 * way - 30, _CORNER), middle.step(60 * way + 30, _CORNER)


@cache
def grid_of(columns: int, rows: int, *, odd_low: bool, short: bool) -> Grid:
    """Cached, so that its tables are worked out once."""
    return Grid(columns, rows, odd_low, short)
