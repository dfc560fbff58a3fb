"""Which part of the table the map shows, at what scale, and which way up."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from referee.geometry.points import Point

Along = TypeVar("Along", float, NDArray[np.float64])


class Seat(NamedTuple):
    """The table as it lies before someone at one of its edges: `right` of his left corner, and `ahead` of him."""

    width: float
    depth: float
    up: int = 0
    """The bearing that he faces."""

    @property
    def size(self) -> tuple[float, float]:
        return (self.depth, self.width) if self.up % 180 else (self.width, self.depth)

    def seen(self, point: Point) -> tuple[float, float]:
        x, y = point
        if not self.up:
            return x, y
        return {90: (self.depth - y, x), 180: (self.width - x, self.depth - y), 270: (y, self.width - x)}[self.up]

    def on_table(self, right: Along, ahead: Along) -> tuple[Along, Along]:
        if self.up % 180:
            return (ahead, self.depth - right) if self.up == 90 else (self.width - ahead, right)
        return (self.width - right, self.depth - ahead) if self.up else (right, ahead)


@dataclass(frozen=True, slots=True)
class Viewport:
    """A cell is twice as tall as it is wide, so a row spans twice the inches of a column."""

    columns: int
    rows: int
    left: float
    top: float
    scale: float
    """Columns to the inch."""
    seat: Seat
    stretch: float = field(default=1, kw_only=True)
    """How many times wider than its true shape the picture is."""

    @classmethod
    def onto(cls, seat: Seat, columns: int, rows: int, zoom: float, focus: Point) -> "Viewport":
        """At zoom 1 the whole table fits. It never shows anything beyond the table's edges."""
        (width, depth), (right, ahead) = seat.size, seat.seen(focus)
        scale = min(columns / width, 2 * rows / depth) * zoom
        columns, rows = (min(columns, math.ceil(width * scale - 1e-6)), min(rows, math.ceil(depth * scale / 2 - 1e-6)))
        across, down = columns / scale, 2 * rows / scale
        left = max(min(right - across / 2, width - across), 0)
        bottom = max(min(ahead - down / 2, depth - down), 0)
        return cls(columns, rows, left, bottom + down, scale, seat)

    @property
    def middle(self) -> Point:
        return self.point(self.columns / 2, self.rows / 2)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """The west, south, east and north of what it shows."""
        (x1, y1), (x2, y2) = self.point(0, 0), self.point(self.columns, self.rows)
        return min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)

    def exact(self, point: Point) -> tuple[float, float]:
        """Column and row, with their fractions."""
        right, ahead = self.seat.seen(point) if self.seat.up else point
        return (right - self.left) * self.scale * self.stretch, (self.top - ahead) * self.scale / 2

    def cell(self, point: Point) -> tuple[int, int]:
        column, row = self.exact(point)
        # A point on the far edge belongs to the last cell.
        column = column - 1e-6 if column > self.columns - 1 else column
        row = row - 1e-6 if row > self.rows - 1 else row
        return math.floor(column), math.floor(row)

    def point(self, column: float, row: float) -> Point:
        return Point(*self.seat.on_table(self._right(column), self._ahead(row)))

    def _right(self, column: float) -> float:
        return self.left + column / self.scale / self.stretch

    def _ahead(self, row: float) -> float:
        return self.top - 2 * row / self.scale

    def half_cells(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The table's X and Y at the middle of each half of every cell."""
        right = np.array([self._right(column + 0.5) for column in range(self.columns)])
        ahead = np.array([self._ahead((half + 0.5) / 2) for half in range(2 * self.rows)])
        return self.seat.on_table(*np.meshgrid(right, ahead))

    def shows(self, point: Point) -> bool:
        column, row = self.cell(point)
        return 0 <= column < self.columns and 0 <= row < self.rows

    def along(self, start: Point, end: Point) -> list[tuple[float, float]]:
        """Exact cells on a line, less than a column apart, so far as they are in view."""
        steps = max(1, math.ceil(1.1 * start.distance(end) * self.scale * self.stretch))
        across, up = (end.x - start.x) / steps, (end.y - start.y) / steps
        cells = (self.exact(Point(start.x + across * i, start.y + up * i)) for i in range(steps + 1))
        return [(x, y) for x, y in cells if 0 <= x < self.columns and 0 <= y < self.rows]


class Cut(NamedTuple):
    """A strip of the table that is left out, along one axis."""

    start: float = 0
    inches: float = 0

    def holds(self, along: float) -> bool:
        return self.start < along < self.start + self.inches

    def closed(self, along: float) -> float:
        """Where a point of the table lies once the two sides are brought together."""
        return along - min(max(along - self.start, 0), self.inches)

    def opened(self, along: float) -> float:
        return along + self.inches if along > self.start else along


@dataclass(frozen=True, slots=True)
class CutViewport(Viewport):
    """Shows two distant groups side by side, without the ground between them."""

    across: Cut
    ahead: Cut

    @property
    def inches_cut(self) -> float:
        return math.hypot(self.across.inches, self.ahead.inches)

    def exact(self, point: Point) -> tuple[float, float]:
        right, ahead = self.seat.seen(point)
        right, ahead = self.across.closed(right), self.ahead.closed(ahead)
        return (right - self.left) * self.scale * self.stretch, (self.top - ahead) * self.scale / 2

    def _right(self, column: float) -> float:
        return self.across.opened(self.left + column / self.scale / self.stretch)

    def _ahead(self, row: float) -> float:
        return self.ahead.opened(self.top - 2 * row / self.scale)

    def shows(self, point: Point) -> bool:
        right, ahead = self.seat.seen(point)
        return not (self.across.holds(right) or self.ahead.holds(ahead)) and Viewport.shows(self, point)

    def seams(self) -> list[tuple[int, int, str]]:
        """The column, row and stroke of each cell at which the sides meet."""
        x, y = self.exact(Point(*self.seat.on_table(self.across.start, self.ahead.start)))
        column, row = math.floor(x), math.floor(y)
        down = [(column, y, "╎") for y in range(self.rows)] if self.across.inches else []
        along = [(x, row, "╌") for x in range(self.columns)] if self.ahead.inches else []
        return [(x, y, stroke) for x, y, stroke in (*down, *along) if 0 <= x < self.columns and 0 <= y < self.rows]
