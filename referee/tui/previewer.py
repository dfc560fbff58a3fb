"""Showing what a line would do, while it is typed, hovered over or dragged."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.timer import Timer

from referee.engine.rulings import Mark
from referee.game.game import Game
from referee.game.previews import preview
from referee.tui.command_line import CommandLine, Hints
from referee.tui.map_panel import MapPanel

_PAUSE = 0.04
"""A preview waits this long, so that it is not worked out for every key or every cell of a drag."""


class Previewer:
    def __init__(self, game: Game, command_line: CommandLine, hints: Hints, map: MapPanel) -> None:
        self._game, self._command_line, self._hints, self._map = game, command_line, hints, map
        self._timer: Timer | None = None
        self.waiting = False

    def show(self, line: str) -> None:
        self.show_later((lambda: (line, ())) if line.strip() else None)

    def show_later(self, plan: Callable[[], tuple[str, Sequence[Mark]]] | None) -> None:
        """Shows what a line would do, with some more marks. Only the last to be asked for is worked out."""
        if self._timer:
            self._timer.stop()
        self.waiting = True
        self._timer = self._command_line.set_timer(_PAUSE, lambda: self._show_now(*plan())) if plan else None
        if not plan:
            self._show_now("", ())

    def _show_now(self, line: str, more: Sequence[Mark]) -> None:
        self.waiting = False
        shown = preview(self._game, line) if line else None
        marks = [*more, *(shown.marks if shown else ())] or None
        self._hints.foresee(shown, "" if line == self._command_line.value else line)
        if marks != self._map.preview:
            self._map.preview = marks
            self._map.redraw()
        if shown and shown.ok:
            self._timer = self._command_line.set_timer(_PAUSE / 2, partial(self._game.work_ahead, line.strip()))
