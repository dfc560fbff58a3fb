"""The map of a game on hexes. It keeps them at a size that can be read, and scrolls to follow the play."""

import math
from collections.abc import Iterable, Sequence
from itertools import groupby

from rich.cells import cell_len
from rich.segment import Segment
from textual import events

from referee.engine.rulings import Mark
from referee.engine.surfaces.hexes import HexSurface
from referee.engine.views import View
from referee.geometry.hexes import Grid, Hex, grid_of
from referee.geometry.points import Point
from referee.tui.colours import ACCENT, BACKGROUND, MUTED, style
from referee.tui.lines import Row
from referee.tui.map.canvas import Cell as Ink
from referee.tui.map.hex_close_up import USUAL_ROWS, stacks_close_up
from referee.tui.map.hex_drawing import HexDrawing
from referee.tui.map.hex_tiles import BRICKS, LARGE, MEDIUM, NARROW, SIDEWAYS, SMALL, Stencil, Tiling, tiling_of
from referee.tui.map_panel import Cell, MapPanel, Spot

_WHOLE, _SIZES = 0, (SMALL, NARROW, MEDIUM, LARGE)
_BLANK = Ink(" ", MUTED, BACKGROUND)


def _ruler(stencil: Stencil) -> int:
    """The columns taken by the numbers down the side of sideways hexes."""
    return 0 if stencil.upright else 3


class HexMapPanel(MapPanel):
    terrain_key = ("a bright side is a cliff, and lighter ground is higher", "● a road or a railway crosses that side")
    marks_key = (
        "• a way",
        "· in reach",
        "+ in range",
        "✗ just lost",
        "* after a name: a stack, and +2 beneath it: so many more units",
        "○ where it would stand",
        "▲ ▼ units out of sight",
        "3 before a sign: so many squads",
        "D after it: disabled",
        "the second side is underlined",
        "with more sides, a letter beside each counter is its side's",
    )
    roster_key = ("▶ can act now", "✓ has no more to do", "● a part that is ready, ○ fired, · lost")
    overlay_key = "has in range is marked +"
    shades_selection = True

    def __init__(self) -> None:
        super().__init__()
        self._zoom: int | None = None
        """The size asked for: one of `_SIZES`, counted from 1, or `_WHOLE`. None is the biggest that fits across."""
        self._focus: Hex = ""
        self._nudge = (0, 0)
        """How many cells the window has been moved from its focus."""
        self._followed: object = None
        self._names: dict[Hex, str] = {}

    @property
    def _grid(self) -> Grid:
        surface = self.view and self.view.surface
        return surface.grid if isinstance(surface, HexSurface) else grid_of(3, 3, odd_low=True, short=False)

    def _tiled(self, stencil: Stencil) -> Tiling:
        return tiling_of(self._grid, stencil, flipped=self.up >= 180)

    def _fits(self, stencil: Stencil, room: Cell) -> bool:
        width, height = self._tiled(stencil).size
        return width + _ruler(stencil) <= room[0] and height < room[1]

    def _usual_size(self, columns: int) -> int:
        return max(sum(self._tiled(stencil).size[0] <= columns for stencil in _SIZES[:-1]), 1)

    def _stencil(self, room: Cell) -> Stencil:
        """To show the whole map in a wide window, it lays the map on its side."""
        if self._zoom == _WHOLE:
            return next((each for each in (MEDIUM, NARROW, SMALL, SIDEWAYS) if self._fits(each, room)), BRICKS)
        return SIDEWAYS if self.up % 180 else _SIZES[(self._zoom or self._usual_size(room[0])) - 1]

    @property
    def tiling(self) -> Tiling:
        return self._tiled(self._stencil(self.size))

    def room_wanted(self, columns: int, rows: int) -> tuple[int, int]:
        stencil = self._stencil((columns, rows))
        width, height = self._tiled(stencil).size
        return min(width + _ruler(stencil), columns), min(max(height + 1, rows * 3 // 4), rows)

    def close_up(self, columns: int, spare: int, most: int) -> list[Row]:
        if not (view := self.view):
            return []
        marks = self.marks if self.preview is None else self.preview
        wanted = {self._grid.hex_at(point) for mark in marks for point in (mark.points[0], mark.points[-1])}
        wanted |= {model.hex for model in view.models if model.name in self.selected}
        return stacks_close_up(view, wanted, columns, min(max(spare, USUAL_ROWS), most))

    # The window on to the map

    @property
    def _window(self) -> Cell:
        return self.size.width - _ruler(self.tiling.stencil), self.size.height - 1

    @property
    def overflows(self) -> bool:
        return any(whole > shown for whole, shown in zip(self.tiling.size, self._window, strict=True))

    @property
    def _origin(self) -> Cell:
        """The cell of the map that is at the panel's top left."""
        tiling, grid = self.tiling, self._grid
        middle = tiling.middle(self._focus if self._focus in grid else grid.middle_of(grid.hexes))
        x, y = (
            max(min(at + nudge - shown // 2, whole - shown), 0) if whole > shown else (whole - shown) // 2
            for at, nudge, shown, whole in zip(middle, self._nudge, self._window, tiling.size, strict=True)
        )
        return x - _ruler(tiling.stencil), y

    def cell_of(self, hex: Hex) -> Cell:
        (x, y), (left, top) = self.tiling.middle(hex), self._origin
        return x - left, y - top

    def _shows(self, hex: Hex) -> bool:
        x, y = self.cell_of(hex)
        return 0 < x < self.size.width - 1 and 0 <= y < self.size.height - 2

    def _look_at(self, hexes: Iterable[Hex]) -> None:
        if hexes := list(hexes):
            xs, ys = zip(*map(self._grid.centre, hexes), strict=True)
            self._focus, self._nudge = (
                self._grid.hex_at(Point((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)),
                (0, 0),
            )

    def _follow(self, view: View, marks: Sequence[Mark]) -> None:
        """Scrolls to show all of a ruling. Anything else may be under the mouse, so it is left if any of it shows."""
        if self._followed == (followed := (id(view), id(marks), id(self.overlay))):
            return
        self._followed, grid = followed, self._grid
        marked = [grid.hex_at(mark.points[-1]) for mark in marks]
        chosen = [grid.hex_at(at) for at in self.overlay.reached] if self.overlay else []
        chosen = [model.hex for model in view.models if model.name in self.selected and model.hex] or chosen
        acting = [model.hex for unit in view.units if unit.activation == "active" for model in unit.models if model.hex]
        if not self._focus:
            self._look_at([*(m.hex for m in view.models if m.hex), *(grid.hex_at(m.points[0]) for m in view.markers)])
        if marked and self.preview is None and not chosen:
            wanted, enough = marked, all
        else:
            wanted, enough = marked or chosen or acting, any
        if not enough(map(self._shows, wanted)):
            self._look_at(wanted)

    def zoom_by(self, factor: float) -> None:
        size = self._usual_size(self.size.width) if self._zoom is None else self._zoom
        self._zoom = min(max(size + (1 if factor > 1 else -1), _WHOLE), len(_SIZES)) if factor else _WHOLE
        self.redraw()

    def zoom_to(self, point: Point, span: float) -> None:
        self._zoom = self._zoom or None
        self._look_at([self._grid.hex_at(point)])
        self.redraw()

    def pan(self, bearing: float) -> None:
        angle = math.radians(bearing - (180 if self.up >= 180 else 0) - (0 if self.tiling.stencil.upright else 90))
        self.slide(
            (round(math.sin(angle) * self.size.width / 3), round(-math.cos(angle) * self.size.height / 3)), (0, 0)
        )

    def slide(self, start: Cell, end: Cell) -> None:
        # Measured from where the window really is, so that pushing against an edge stores nothing up.
        shown = self._origin
        self._focus, self._nudge = self._focus or self._grid.middle_of(self._grid.hexes), (0, 0)
        middle, ruler = self.tiling.middle(self._focus), (_ruler(self.tiling.stencil), 0)
        x, y = (shown[i] + ruler[i] + self._window[i] // 2 - middle[i] + start[i] - end[i] for i in (0, 1))
        self._nudge = (x, y)
        self.redraw()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.zoom_by(2) if event.ctrl else self.slide((0, 0), (0, 2))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.zoom_by(0.5) if event.ctrl else self.slide((0, 2), (0, 0))

    def spot(self, cell: Cell) -> Spot | None:
        (left, top), tiling = self._origin, self.tiling
        at = (cell[0] + left, cell[1] + top)
        hex = tiling.owners.get(at) or tiling.outline.get(at, ("",))[0]
        return Spot(self._grid.centre(hex), self._names.get(hex, "")) if hex and cell[1] < self._window[1] else None

    # Drawing

    def draw_rows(self) -> list[Row]:
        if not (view := self.view) or not isinstance(view.surface, HexSurface):
            return []
        marks = self.marks if self.preview is None else self.preview
        self._follow(view, marks)
        drawing = HexDrawing(self.tiling, view, view.surface, self.palette)
        if self.overlay:
            drawing.shade(self.overlay)
        # A small hex has room only for its latest signs, so losses go on last.
        for mark in sorted((*view.markers, *marks), key=lambda mark: mark.kind == "loss"):
            drawing.mark(mark)
        drawing.units(self.selected)
        self._names, cells, (left, top) = drawing.names, drawing.cells(), self._origin
        lines = [
            [cells.get((left + x, top + y), _BLANK) for x in range(self.size.width)] for y in range(self._window[1])
        ]
        lines.append([_BLANK] * self.size.width)
        self._rule(lines)
        self._point_to_the_unseen(view, lines)
        return [_segments(line) for line in lines]

    def _rule(self, lines: list[list[Ink]]) -> None:
        """Hexes that are too small for their whole numbers have the rest along an edge."""
        stencil, grid = self.tiling.stencil, self._grid
        for hex in grid.edge("north") if stencil not in (MEDIUM, LARGE) else ():
            x, y = self.cell_of(hex)
            if stencil.upright:
                _write(lines[-1], x - 1, hex[:2], MUTED)
            elif 0 <= y < len(lines) - 1:
                _write(lines[y], 0, hex[:2] + " ", MUTED)
        if not stencil.upright:
            for hex in grid.edge("west")[1::2] if stencil is BRICKS else ():
                _write(lines[-1], self.cell_of(hex)[0] - 1, hex[2:], MUTED)
            _write(lines[-1], 0, "N→" if self.up >= 180 else "N←", ACCENT)

    def _point_to_the_unseen(self, view: View, lines: list[list[Ink]]) -> None:
        # Those with record sheets are the ones to look for, so they are named first.
        models = (model for unit in sorted(view.units, key=lambda unit: not unit.record) for model in unit.models)
        cells = {model.unit: self.cell_of(model.hex) for model in models if model.layer == "surface"}
        above = [unit for unit, (_, y) in cells.items() if y < 0]
        below = [unit for unit, (_, y) in cells.items() if y >= len(lines) - 1]
        for sign, units, line in (
            ("▲", above, lines[0]),
            ("▼", below, lines[-2 if self.tiling.stencil in (SMALL, NARROW) else -1]),
        ):
            if units:
                text = f" {sign} {' '.join(units) if len(units) < 4 else f'{units[0]} +{len(units) - 1}'} "
                _write(line, len(line) - len(text), text, ACCENT)


def _write(line: list[Ink], start: int, text: str, ink: str) -> None:
    for x, letter in enumerate(text, start):
        if 0 <= x < len(line):
            line[x] = Ink(letter, ink, BACKGROUND)


def _segments(line: Sequence[Ink]) -> Row:
    # A wide character would push the rest of its row out of line.
    return [
        Segment(
            "".join(cell.glyph if cell_len(cell.glyph) == 1 else "?" for cell in run),
            style(ink, paper, bold=bold, reverse=reverse, underline=underline),
        )
        for (ink, paper, bold, reverse, underline), run in groupby(line, key=lambda cell: cell[1:])
    ]
