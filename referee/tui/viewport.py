"""Which part of the table the map shows, and at what scale."""

import math
from dataclasses import dataclass

from referee.table.geometry import Point


@dataclass(frozen=True, slots=True)
class Viewport:
    """A cell is twice as tall as it is wide, so a row spans twice the inches of a column."""

    columns: int
    rows: int
    west: float
    north: float
    scale: float
    """Columns to the inch."""

    @classmethod
    def onto(cls, width: float, depth: float, columns: int, rows: int, zoom: float, focus: Point) -> "Viewport":
        """At zoom 1 the whole table fits. It never shows anything beyond the table's edges."""
        scale = min(columns / width, 2 * rows / depth) * zoom
        columns, rows = (min(columns, math.ceil(width * scale - 1e-6)), min(rows, math.ceil(depth * scale / 2 - 1e-6)))
        across, down = columns / scale, 2 * rows / scale
        west = max(min(focus.x - across / 2, width - across), 0)
        south = max(min(focus.y - down / 2, depth - down), 0)
        return cls(columns, rows, west, south + down, scale)

    @property
    def middle(self) -> Point:
        return self.point(self.columns / 2, self.rows / 2)

    def exact(self, point: Point) -> tuple[float, float]:
        """Column and row, with their fractions."""
        return (point.x - self.west) * self.scale, (self.north - point.y) * self.scale / 2

    def cell(self, point: Point) -> tuple[int, int]:
        column, row = self.exact(point)
        # A point on the far edge belongs to the last cell.
        return (math.floor(column - 1e-6 * (column > self.columns - 1)), math.floor(row - 1e-6 * (row > self.rows - 1)))

    def point(self, column: float, row: float) -> Point:
        return Point(self.west + column / self.scale, self.north - 2 * row / self.scale)

    def shows(self, point: Point) -> bool:
        column, row = self.cell(point)
        return 0 <= column < self.columns and 0 <= row < self.rows
