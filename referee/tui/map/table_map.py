"""The map of a measured table: zoom and pan, and what the mouse is pointing at."""

from collections.abc import Sequence

import shapely
from rich.segment import Segment
from textual import events

from referee.engine.rulings import Mark
from referee.engine.views import UnitView, View
from referee.geometry.points import Point, centre
from referee.tui.colours import BACKGROUND, MUTED, style
from referee.tui.lines import Row
from referee.tui.map.backdrop import paint_backdrop, shaded
from referee.tui.map.canvas import Backdrop, Canvas
from referee.tui.map.drawing import draw
from referee.tui.map.rulers import RULER, foot_ruler, side_ruler
from referee.tui.map.viewport import Seat, Viewport
from referee.tui.map_panel import Cell, MapPanel, Spot

_CLOSE_UP, _CLOSEST = 3.0, 12.0
"""Columns to the inch."""
_GAP = 5
_NOTCH = 1.25
_BESIDE = ((0, 0), (-1, 0), (1, 0))


def _stands_round(unit: UnitView, point: Point) -> bool:
    """Whether the point is among the unit's models, so that a squad can be dragged by the gaps between them."""
    places = [model.at for model in unit.on("surface") if model.at.distance(point) < _GAP]
    return len(places) > 2 and bool(shapely.intersects_xy(shapely.MultiPoint(places).convex_hull, *point))


class TableMap(MapPanel):
    marks_key = ("╳ marker or blocker", "✗ just lost")
    roster_key = ("○ yet to act", "▶ acting", "✓ has acted", "· a loss")
    overlay_key = "cannot see is hatched"

    def __init__(self) -> None:
        super().__init__()
        self.zoom, self._focus = 1.0, Point(0, 0)
        self._backdrop: tuple[object, Backdrop] | None = None
        self._names: dict[tuple[int, int], str] = {}

    def show(self, view: View, marks: Sequence[Mark] = ()) -> None:
        """When zoomed in, the map follows a ruling that is out of sight."""
        super().show(view, marks)
        ends = [mark.points[-1] for mark in marks]
        if self.zoom > 1 and ends and not any(map(self.viewport.shows, ends)):
            self._focus = centre(ends)

    def room_wanted(self, columns: int, rows: int) -> tuple[int, int]:
        """It keeps the table's own shape."""
        across, ahead = self.seat.size
        rows_to_column = ahead / across / 2
        rows = min(rows, round((columns - RULER) * rows_to_column) + 1)
        return RULER + round((rows - 1) / rows_to_column), rows

    @property
    def overflows(self) -> bool:
        return self.zoom > 1

    @property
    def seat(self) -> Seat:
        return Seat(self.view.ground.width, self.view.ground.depth, self.up) if self.view else Seat(1, 1)

    @property
    def viewport(self) -> Viewport:
        columns, rows = max(self.size.width - RULER, 1), max(self.size.height - 1, 1)
        return Viewport.onto(self.seat, columns, rows, self.zoom, self._focus)

    def zoom_by(self, factor: float) -> None:
        """From the whole table, it closes in on the last ruling."""
        viewport, ends = self.viewport, [mark.points[-1] for mark in self.marks]
        self._focus = centre(ends) if ends and self.zoom == 1 else viewport.middle
        self.zoom = max(min(self.zoom * factor, self.zoom * _CLOSEST / viewport.scale), 1.0)
        self.redraw()

    def zoom_to(self, point: Point, span: float) -> None:
        fitting = min(self.size.width - RULER, 2 * (self.size.height - 1)) / span
        self.zoom_by(min(fitting, _CLOSE_UP) / self.viewport.scale)
        self._focus = point

    def pan(self, bearing: float) -> None:
        viewport = self.viewport
        self._focus = viewport.middle.step(bearing, viewport.rows / viewport.scale * 0.6)
        self.redraw()

    # The mouse

    def _exactly(self, cell: Cell) -> Point:
        return self.viewport.point(cell[0] - self.left_edge + 0.5, cell[1] + 0.5)

    def slide(self, start: Cell, end: Cell) -> None:
        self._focus = self.viewport.middle.shifted(self._exactly(end), self._exactly(start))
        self.redraw()

    def spot(self, cell: Cell) -> Spot | None:
        viewport, point = self.viewport, self._exactly(cell)
        if not self.view or not viewport.shows(point):
            return None
        near = (self._names.get((cell[0] - self.left_edge + across, cell[1] + down)) for across, down in _BESIDE)
        under = (m.name for m in self.view.models if m.layer == "surface" and m.at.distance(point) <= m.radius)
        among = (unit.name for unit in self.view.units if _stands_round(unit, point))
        # A click is no more exact than the cell that it is in.
        step = 0.5 if viewport.scale >= 2 else 1
        rounded = self.view.ground.clamp(Point(*(round(part / step) * step for part in point)))
        return Spot(rounded, next(filter(None, near), None) or next(under, "") or next(among, ""))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._zoom_about((event.x, event.y), _NOTCH)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._zoom_about((event.x, event.y), 1 / _NOTCH)

    def _zoom_about(self, cell: Cell, factor: float) -> None:
        """What is under the pointer stays there."""
        point = self._exactly(cell)
        self.zoom_by(factor)
        self._focus = self.viewport.middle.shifted(self._exactly(cell), point)

    # Drawing

    @property
    def left_edge(self) -> int:
        """The column at which the table begins."""
        return self._margin(self.viewport) + RULER

    def _margin(self, viewport: Viewport) -> int:
        return (self.size.width - RULER - viewport.columns) // 2

    def draw_rows(self) -> list[Row]:
        if not self.view:
            return []
        view, viewport = self.view, self.viewport
        if not self._backdrop or self._backdrop[0] != (viewport, view.ground, self.overlay):
            backdrop = paint_backdrop(viewport, view.ground, view.paints, colour=not self.app.no_color)
            backdrop = shaded(backdrop, viewport, self.overlay) if self.overlay else backdrop
            self._backdrop = ((viewport, view.ground, self.overlay), backdrop)
        canvas = Canvas(viewport, self._backdrop[1])
        draw(canvas, view, self.marks if self.preview is None else self.preview, self.shown, self.selected)
        self._names = canvas.names
        ruled, margin = style(MUTED, BACKGROUND), " " * self._margin(viewport)
        rows = [
            [Segment(margin + number, ruled), *canvas.segments(row)] for row, number in enumerate(side_ruler(viewport))
        ]
        return [*rows, [Segment(margin + foot_ruler(viewport), ruled)]]
