"""The map of a measured table: zoom and pan, and what the mouse is pointing at."""

from collections.abc import Sequence

import shapely
from rich.segment import Segment
from rich.text import Text
from textual import events

from referee.engine.rulings import Mark
from referee.engine.views import UnitView, View
from referee.geometry.points import Point, centre
from referee.tui.colours import BACKGROUND, MUTED, style
from referee.tui.lines import Row
from referee.tui.map.action import action_of
from referee.tui.map.backdrop import paint_backdrop, shaded
from referee.tui.map.canvas import Backdrop, Canvas
from referee.tui.map.close_up import LEAST_ROWS, close_up, rows_wanted
from referee.tui.map.drawing import draw
from referee.tui.map.key import key_line, signs_in_view
from referee.tui.map.rulers import RULER, foot_ruler, side_ruler
from referee.tui.map.viewport import Seat, Viewport
from referee.tui.map_panel import Cell, MapPanel, Spot

_CLOSE_UP, _CLOSEST = 3.0, 12.0
"""Columns to the inch."""
_WIDE, _FOR_CLOSE_UP = 76, 14
"""Of any columns beyond the first number, the close-up gets up to the second."""
_CLOSE_UP_SHAPE = 0.4
"""Its usual rows for each column."""
_GAP = 5
_NOTCH = 1.25
_BESIDE = ((0, 0), (-1, 0), (1, 0))


def _stands_round(unit: UnitView, point: Point) -> bool:
    """Whether the point is among the unit's models, so that a squad can be dragged by the gaps between them."""
    places = [model.at for model in unit.on("surface") if model.at.distance(point) < _GAP]
    return len(places) > 2 and bool(shapely.intersects_xy(shapely.MultiPoint(places).convex_hull, *point))


class TableMap(MapPanel):
    terrain_key = ('· every 12"', "lighter ground is higher")
    marks_key = (
        "╳ marker or blocker",
        "✗ just lost",
        "○ where it would stand",
        "↗ facing, or the end of a shot",
        "⠒⠒ sight, or a template's edge",
        "⠂⠂ a move, a range or a blocked line",
        "╱ out of sight",
        "╎ ╌ ground cut from the close-up",
        "↔×2 the close-up is widened",
        "a lit figure is selected or affected",
        "a lit name has yet to act",
        "the second side is underlined",
    )
    roster_key = ("○ yet to act", "▶ acting", "✓ has acted", "· a loss")
    overlay_key = "cannot see is hatched"

    def __init__(self) -> None:
        super().__init__()
        self.zoom, self._focus = 1.0, Point(0, 0)
        self._backdrop: tuple[object, Backdrop] | None = None
        self._names: dict[tuple[int, int], str] = {}
        self._key: tuple[object, list[Row]] | None = None
        self._before: View | None = None
        """The table before the latest order."""
        self._is_news = False
        """Whether what is shown is the order's own reply, and not a later look at the same table."""

    def show(self, view: View, marks: Sequence[Mark] = ()) -> None:
        """When zoomed in, the map follows a ruling that is out of sight."""
        if view is not self.view:
            self._before = self.view if self.view and self.view.viewer == view.viewer else None
        self._is_news = view is not self.view or any(mark.kind == "loss" for mark in marks)
        super().show(view, marks)
        ends = [mark.points[-1] for mark in marks]
        if self.zoom > 1 and ends and not any(map(self.viewport.shows, ends)):
            self._focus = centre(ends)

    def room_wanted(self, columns: int, rows: int) -> tuple[int, int]:
        """It keeps the table's own shape. In a wide window it leaves room for a bigger close-up, and adds a key."""
        across, ahead = self.seat.size
        rows_to_column, left_over = ahead / across / 2, min(max(columns - _WIDE, 0), _FOR_CLOSE_UP)
        own = min(rows, round((columns - left_over - RULER) * rows_to_column) + 1)
        return RULER + round((own - 1) / rows_to_column), min(rows, own + round(left_over * rows_to_column))

    def close_up(self, columns: int, spare: int, most: int) -> list[Row]:
        if not self.view or not self.view.tracked or most < LEAST_ROWS:
            return []
        if self.preview is None:
            action = action_of(self.view, self.marks, self._before if self._is_news else None)
        else:
            action = action_of(self.view, self.preview, None)
        if action and action.is_quiet:
            most = min(most, spare)
        if not action or most < LEAST_ROWS:
            return []
        usual = round(columns * _CLOSE_UP_SHAPE)
        rows = min(max(min(spare, 2 * usual), usual, rows_wanted(action, columns), LEAST_ROWS), most)
        return close_up(action, self.seat, (columns, rows), self.shown, self.palette)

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
            backdrop = paint_backdrop(viewport, view.ground, view.paints, self.palette)
            backdrop = shaded(backdrop, viewport, self.overlay) if self.overlay else backdrop
            self._backdrop = ((viewport, view.ground, self.overlay), backdrop)
        canvas = Canvas(viewport, self._backdrop[1])
        draw(canvas, view, self.marks if self.preview is None else self.preview, self.shown, self.selected)
        self._names = canvas.names
        ruled, margin = style(MUTED, BACKGROUND), " " * self._margin(viewport)
        rows = [
            [Segment(margin + number, ruled), *canvas.segments(row)] for row, number in enumerate(side_ruler(viewport))
        ]
        rows.append([Segment(margin + foot_ruler(viewport), ruled)])
        return [*rows, *self._key_rows(view, self.size.height - len(rows))]

    def _key_rows(self, view: View, room: int) -> list[Row]:
        if room < 1:
            return []
        wanted = (signs_in_view(view), self.size.width)
        if not self._key or self._key[0] != wanted:
            lines = self.wrapped(Text(" " * RULER) + key_line(wanted[0]))
            self._key = (wanted, self.as_rows(lines))
        return [[], *self._key[1]] if len(self._key[1]) < room else self._key[1]
