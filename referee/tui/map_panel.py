"""What every map has: the view that it shows, and the mouse's gestures on it."""

import os
from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple, Protocol

from textual import events

from referee.engine.rulings import Mark
from referee.engine.views import View
from referee.game.overlay import Overlay
from referee.geometry.points import Point
from referee.tui.colours import Palette
from referee.tui.lines import Lines, Row, use_plain_signs

Cell = tuple[int, int]
Layers = Literal["surface", "below", "both"]


class Spot(NamedTuple):
    """What the mouse is over."""

    point: Point
    name: str = ""
    """Of a model, a unit or a place."""


class Gestures(Protocol):
    def hover(self, spot: Spot | None) -> None: ...
    def click(self, spot: Spot, *, correcting: bool) -> None: ...
    def drag(self, start: Spot, end: Spot, *, correcting: bool) -> None: ...
    def drop(self, start: Spot, end: Spot, *, correcting: bool) -> None: ...


class _Press(NamedTuple):
    cell: Cell
    spot: Spot
    correcting: bool


class MapPanel(Lines):
    terrain_key: ClassVar[Sequence[str]] = ()
    marks_key: ClassVar[Sequence[str]]
    roster_key: ClassVar[Sequence[str]]
    overlay_key: ClassVar[str]
    """Finishes the sentence that begins "What a.1"."""
    shades_selection: ClassVar[bool] = False
    """Whether the overlay is quick enough to be shown for every selection, without being asked for."""

    def __init__(self) -> None:
        super().__init__()
        self.view: View | None = None
        self.marks: Sequence[Mark] = ()
        self.preview: Sequence[Mark] | None = None
        """Shown in place of the last ruling's marks."""
        self.selected: Sequence[str] = ()
        self.overlay: Overlay | None = None
        self.up = 0
        """The bearing that is at the top."""
        self.shown: Layers = "both"
        self.gestures: Gestures | None = None
        self.beside: Lines | None = None
        """The panel that shows the close-up."""
        self._press: _Press | None = None
        self._dragged = False
        self._over: Cell | None = None

    def on_mount(self) -> None:
        if os.environ.get("REFEREE_SIGNS") == "plain":
            use_plain_signs(self.app, True)

    def show(self, view: View, marks: Sequence[Mark] = ()) -> None:
        self.view, self.marks, self.preview = view, marks, None
        self.redraw()

    @property
    def palette(self) -> Palette:
        return "none" if self.app.no_color else "full" if self.app.console.color_system == "truecolor" else "256"

    def redraw(self) -> None:
        super().redraw()
        if self.beside:
            self.beside.redraw()

    def close_up(self, columns: int, spare: int, most: int) -> list[Row]:
        """The action in detail, if this map needs that. It may take the `spare` rows, and up to `most` if it must."""
        return []

    @abstractmethod
    def room_wanted(self, columns: int, rows: int) -> tuple[int, int]:
        """How many of these columns and rows it can put to use."""

    @abstractmethod
    def zoom_by(self, factor: float) -> None:
        """A factor of 0 shows the whole table."""

    @abstractmethod
    def zoom_to(self, point: Point, span: float) -> None:
        """Shows at least this many inches about the point."""

    @abstractmethod
    def pan(self, bearing: float) -> None: ...

    @property
    @abstractmethod
    def overflows(self) -> bool:
        """Whether some of the table is out of sight."""

    @abstractmethod
    def slide(self, start: Cell, end: Cell) -> None:
        """Brings what is at one cell to the other."""

    @abstractmethod
    def spot(self, cell: Cell) -> Spot | None: ...

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if spot := self.spot(cell := (event.x, event.y)):
            self._press, self._dragged, self._over = _Press(cell, spot, event.button == 3 or event.ctrl), False, cell
            self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if (cell := (event.x, event.y)) == self._over or not self.gestures:
            return
        last, self._over, spot, press = self._over, cell, self.spot(cell), self._press
        if not press:
            self.gestures.hover(spot)
            return
        self._dragged = True
        if self._slides(press):
            self.slide(last or press.cell, cell)
        elif spot:
            self.gestures.drag(press.spot, spot, correcting=press.correcting)

    def _slides(self, press: _Press) -> bool:
        """A map that overflows is dragged about by its bare ground."""
        return self.overflows and not press.spot.name and not press.correcting

    def on_mouse_up(self, event: events.MouseUp) -> None:
        press, cell, self._press = self._press, (event.x, event.y), None
        self.release_mouse()
        if not press or not self.gestures:
            return
        if cell == press.cell and not self._dragged:
            self.gestures.click(press.spot, correcting=press.correcting)
        elif (spot := self.spot(cell)) and spot != press.spot and not self._slides(press):
            self.gestures.drop(press.spot, spot, correcting=press.correcting)
        else:
            # A drag that ends off the map, or where it began, does nothing.
            self.gestures.hover(None)

    def on_leave(self) -> None:
        self._over = None
        if self.gestures and not self._press:
            self.gestures.hover(None)
