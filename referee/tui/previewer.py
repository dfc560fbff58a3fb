"""Showing what a line would do, while it is typed, hovered over or dragged. The work is done on another thread."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from textual.timer import Timer

from referee.engine.rulings import Mark
from referee.game.background import Background
from referee.game.game import Game
from referee.game.previews import Preview, preview
from referee.tui.command_line import CommandLine, Hints
from referee.tui.map_panel import MapPanel

_PAUSE = 0.04
"""A preview waits this long, so that it is not worked out for every key or every cell of a drag."""
_PATIENCE = 0.2
"""The last preview stays this long while the next is worked out, so that the map does not flicker."""

Plan = Callable[[Game], tuple[str, Sequence[Mark]]]
"""Gives the line to be tried, and more marks to show with it. It runs on the other thread."""


class _Tried(NamedTuple):
    line: str = ""
    preview: Preview | None = None
    more: Sequence[Mark] = ()


def _try(plan: Plan, game: Game) -> _Tried:
    line, more = plan(game)
    return _Tried(line, preview(game, line), more)


class Previewer:
    def __init__(self, game: Game, command_line: CommandLine, hints: Hints, map: MapPanel) -> None:
        self._game, self._command_line, self._hints, self._map = game, command_line, hints, map
        self._background = Background(game)
        self._timer: Timer | None = None
        self._plan: Plan | None = None
        """The one whose preview has yet to be shown."""
        self._working_ahead: str | None = None

    @property
    def waiting(self) -> bool:
        return self._plan is not None

    def show(self, line: str) -> None:
        if line.strip():
            self.show_later(lambda game: (line, ()))
        else:
            self._forget()
            self._paint(_Tried())

    def show_later(self, plan: Plan) -> None:
        """Only the last to be asked for is shown."""
        self._forget()
        self._plan = plan
        self._after(_PAUSE, partial(self._start, plan))

    def stop(self, sending: str = "") -> None:
        """Call before the game changes. Work on the line that is being sent is finished."""
        if self._working_ahead == sending:
            self._background.wait()
        self.show("")
        self._background.wait()

    def close(self) -> None:
        self._background.close()

    def _forget(self) -> None:
        self._background.abandon()
        self._plan = self._working_ahead = None
        self._stop_timer()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.stop()
            self._timer = None

    def _after(self, seconds: float, action: Callable[[], object]) -> None:
        """In place of whatever was due."""

        def act_unless_stopped() -> None:
            # A timer that has gone off cannot be called back, and keys may be handled before its action is.
            if self._timer is timer:
                action()

        self._stop_timer()
        self._timer = timer = self._command_line.set_timer(seconds, act_unless_stopped)

    def _start(self, plan: Plan) -> None:
        self._after(_PATIENCE, partial(self._paint, _Tried()))
        job = self._background.start(partial(_try, plan))
        job.add_done_callback(partial(self._command_line.call_later, self._finish, plan))

    def _finish(self, plan: Plan, job: Future[_Tried]) -> None:
        if plan is not self._plan:
            return
        self._forget()
        self._paint(tried := job.result())
        # An answer has no preview, but it runs the whole of the waiting command.
        if tried.preview.ok if tried.preview else self._game.question:
            self._working_ahead = line = tried.line.strip()
            work_ahead = partial(self._game.work_ahead, line)
            self._after(_PAUSE / 2, partial(self._background.start, work_ahead))

    def _paint(self, tried: _Tried) -> None:
        marks = [*tried.more, *(tried.preview.marks if tried.preview else ())] or None
        self._hints.foresee(tried.preview, "" if tried.line == self._command_line.value else tried.line)
        if marks != self._map.preview:
            self._map.preview = marks
            self._map.redraw()
