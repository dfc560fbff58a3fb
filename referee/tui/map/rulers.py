"""The inches down the side of the map and along its foot."""

import math
from collections.abc import Iterator

from referee.geometry.points import Point
from referee.tui.map.viewport import Viewport

RULER = 4
"""Columns for the one at the side. The other takes a row."""
_NORTH = {90: "N←", 180: "N↓", 270: "N→"}


def _ticks(viewport: Viewport, start: Point, end: Point, cells_apart: float) -> Iterator[tuple[int, int, int]]:
    """Round numbers along one edge of the map, each with its column and row."""
    axis = 0 if abs(start.x - end.x) > abs(start.y - end.y) else 1
    low, high = sorted((start[axis], end[axis]))
    step = next((step for step in (1, 2, 3, 6, 12, 24, 48) if step >= cells_apart / viewport.scale), 96)
    furthest = min(high + 1e-6, viewport.seat[axis])
    for inches in range(max(math.ceil(low / step - 1e-6), 0) * step, math.floor(furthest) + 1, step):
        yield inches, *viewport.cell(Point(inches, start.y) if axis == 0 else Point(start.x, inches))


def side_ruler(viewport: Viewport) -> list[str]:
    numbers = [" " * RULER] * viewport.rows
    for inches, _, row in _ticks(viewport, viewport.point(0, viewport.rows), viewport.point(0, 0), 4.5):
        numbers[min(max(row, 0), viewport.rows - 1)] = f"{inches:>{RULER - 1}}╶"
    return numbers


def foot_ruler(viewport: Viewport) -> str:
    ruler = _NORTH.get(viewport.seat.up, "").ljust(RULER)
    ticks = _ticks(viewport, viewport.point(0, 0), viewport.point(viewport.columns, 0), 6.5)
    for inches, cell, _ in sorted(ticks, key=lambda tick: tick[1]):
        column, number = RULER + max(cell, 0), str(inches)
        # The last number stands to the left of its tick, for want of room to the right.
        fits = column + len(number) < RULER + viewport.columns
        start, tick = (column, f"╵{number}") if fits else (column - len(number), f"{number}╵")
        ruler = ruler.ljust(start) + tick if start >= len(ruler) + (not fits) else ruler
    return ruler
