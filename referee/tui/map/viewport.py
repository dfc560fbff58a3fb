"""Which part of the table the map shows, at what scale, and which way up."""

import math
from dataclasses import dataclass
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

    def exact(self, point: Point) -> tuple[float, float]:
        """Column and row, with their fractions."""
        right, ahead = self.seat.seen(point)
        return (right - self.left) * self.scale, (self.top - ahead) * self.scale / 2

    def cell(self, point: Point) -> tuple[int, int]:
        column, row = self.exact(point)
        # A point on the far edge belongs to the last cell.
        column = column - 1e-6 if column > self.columns - 1 else column
        row = row - 1e-6 if row > self.rows - 1 else row
        return math.floor(column), math.floor(row)

    def point(self, column: float, row: float) -> Point:
        return Point(*self.seat.on_table(self.left + column / self.scale, self.top - 2 * row / self.scale))

    def half_cells(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The table's X and Y at the middle of each half of every cell."""
        right = self.left + (np.arange(self.columns, dtype=np.float64) + 0.5) / self.scale
        ahead = self.top - (np.arange(2 * self.rows, dtype=np.float64) + 0.5) / self.scale
        return self.seat.on_table(*np.meshgrid(right, ahead))

    def shows(self, point: Point) -> bool:
        column, row = self.cell(point)
        return 0 <= column < self.columns and 0 <= row < self.rows
