"""The map, with its rulers, zoom and pan."""

import math
from collections.abc import Sequence

from rich.segment import Segment
from textual import events
from textual.message import Message

from referee.engine.rulings import Mark
from referee.engine.views import View
from referee.table.geometry import Point, centre
from referee.tui.backdrop import paint_backdrop
from referee.tui.canvas import Backdrop, Canvas
from referee.tui.colours import BACKGROUND, MUTED, style
from referee.tui.drawing import Layers, draw
from referee.tui.lines import Lines, Row
from referee.tui.viewport import Viewport

RULER = 4
"""Columns for the north-south ruler. The west-east one takes a row."""
_CLOSE_UP, _CLOSEST = 3.0, 12.0
"""Columns to the inch."""


class TableMap(Lines):
    class Pointed(Message):
        """The map was clicked."""

        def __init__(self, point: Point) -> None:
            super().__init__()
            self.point = point

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.marks: Sequence[Mark] = ()
        self.zoom = 1.0
        self.shown: Layers = "both"
        self._focus = Point(0, 0)
        self._backdrop: tuple[object, Backdrop] | None = None

    def show(self, view: View, marks: Sequence[Mark] = ()) -> None:
        """When zoomed in, the map follows a ruling that is out of sight."""
        self.view, self.marks = view, marks
        ends = [mark.points[-1] for mark in marks]
        if self.zoom > 1 and ends and not any(map(self.viewport.shows, ends)):
            self._focus = centre(ends)
        self.redraw()

    @property
    def viewport(self) -> Viewport:
        width, depth = (self.view.ground.width, self.view.ground.depth) if self.view else (1, 1)
        columns, rows = max(self.size.width - RULER, 1), max(self.size.height - 1, 1)
        return Viewport.onto(width, depth, columns, rows, self.zoom, self._focus)

    def zoom_by(self, factor: float) -> None:
        """From the whole table, it closes in on the last ruling."""
        viewport, ends = self.viewport, [mark.points[-1] for mark in self.marks]
        self._focus = centre(ends) if ends and self.zoom == 1 else viewport.middle
        self.zoom = max(min(self.zoom * factor, self.zoom * _CLOSEST / viewport.scale), 1.0)
        self.redraw()

    def zoom_to(self, point: Point, span: float) -> None:
        """Shows at least this many inches about the point."""
        fitting = min(self.size.width - RULER, 2 * (self.size.height - 1)) / span
        self.zoom_by(min(fitting, _CLOSE_UP) / self.viewport.scale)
        self._focus = point

    def pan(self, bearing: float) -> None:
        viewport = self.viewport
        self._focus = viewport.middle.step(bearing, viewport.rows / viewport.scale * 0.6)
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        viewport = self.viewport
        point = viewport.point(event.x - self._margin(viewport) - RULER + 0.5, event.y + 0.5)
        if self.view and viewport.shows(point):
            # A cell is no finer than this.
            step = 0.5 if viewport.scale >= 2 else 1
            self.post_message(
                self.Pointed(self.view.ground.clamp(Point(*(round(part / step) * step for part in point))))
            )

    def _margin(self, viewport: Viewport) -> int:
        return (self.size.width - RULER - viewport.columns) // 2

    def draw_rows(self) -> list[Row]:
        if not self.view:
            return []
        view, viewport = self.view, self.viewport
        if not self._backdrop or self._backdrop[0] != (viewport, view.ground):
            backdrop = paint_backdrop(viewport, view.ground, view.paints, colour=not self.app.no_color)
            self._backdrop = ((viewport, view.ground), backdrop)
        canvas = Canvas(viewport, self._backdrop[1])
        draw(canvas, view, self.marks, self.shown)
        ruled, margin = style(MUTED, BACKGROUND), " " * self._margin(viewport)
        rows = [
            [Segment(margin + number, ruled), *canvas.segments(row)] for row, number in enumerate(_side_ruler(viewport))
        ]
        return [*rows, [Segment(margin + _bottom_ruler(viewport), ruled)]]


def _ticks(start: float, end: float, least_apart: float) -> range:
    step = next((step for step in (1, 2, 3, 6, 12, 24, 48) if step >= least_apart), 96)
    return range(math.ceil(start / step - 1e-6) * step, math.floor(end + 1e-6) + 1, step)


def _side_ruler(viewport: Viewport) -> list[str]:
    numbers = [" " * RULER] * viewport.rows
    for y in _ticks(viewport.point(0, viewport.rows).y, viewport.north, 4.5 / viewport.scale):
        row = min(max(viewport.cell(Point(0, y))[1], 0), viewport.rows - 1)
        numbers[row] = f"{y:>{RULER - 1}}╶"
    return numbers


def _bottom_ruler(viewport: Viewport) -> str:
    ruler = " " * RULER
    for x in _ticks(viewport.west, viewport.point(viewport.columns, 0).x, 5.5 / viewport.scale):
        column = RULER + viewport.cell(Point(x, 0))[0]
        # The last number stands to the left of its tick, for want of room to the right.
        fits = column + len(str(x)) < RULER + viewport.columns
        start, tick = (column, f"╵{x}") if fits else (column - len(str(x)), f"{x}╵")
        ruler = ruler.ljust(start) + tick if start >= len(ruler) + (not fits) else ruler
    return ruler
