"""A second thread, on which lines are tried while the umpire goes on typing."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from referee.engine.book import Book
from referee.engine.geometry_cache import GeometryCache
from referee.engine.state import State
from referee.game.game import Game
from referee.geometry.hex_map import Board
from referee.geometry.terrain import Ground

T = TypeVar("T")


class Abandoned(BaseException):
    """Ends a job that is no longer wanted. It is not an `Exception`, which would be logged as a fault."""


class _CheckedGeometry(GeometryCache):
    """Slow rules keep asking for the ground, and no cache is half-filled when they do, so a job can end there."""

    def __init__(self, book: Book, check: Callable[[], None]) -> None:
        super().__init__(book)
        self._check = check

    def ground(self, state: State[Any]) -> Ground:
        self._check()
        return super().ground(state)

    def board(self, state: State[Any]) -> Board:
        self._check()
        return super().board(state)


class Background:
    """Runs one job at a time, and only the latest is wanted."""

    def __init__(self, game: Game) -> None:
        self._game, self._ruleset = game, game.ruleset.for_another_thread()
        self._ruleset.geometry = _CheckedGeometry(game.ruleset.book, self._end_if_abandoned)
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="previews")
        self._latest: Future[Any] | None = None
        self._wanted = 0
        """The number of the job that is wanted."""
        self._job = threading.local()
        """Has the running job's number, on that thread alone, so that no other can be ended."""

    def start(self, job: Callable[[Game], T]) -> Future[T]:
        """Abandons any earlier job. This one is given a copy of the game as it stands, to look at and try lines on."""
        self.abandon()
        game = self._game.copy_for(self._ruleset)
        self._latest = self._thread.submit(self._run, job, game, self._wanted)
        return self._latest

    def abandon(self) -> None:
        self._wanted += 1

    def wait(self) -> None:
        """Returns once the thread is idle."""
        if self._latest:
            wait([self._latest])

    def close(self) -> None:
        self.abandon()
        self._thread.shutdown()

    def _run(self, job: Callable[[Game], T], game: Game, number: int) -> T:
        self._job.number = number
        self._end_if_abandoned()
        return job(game)

    def _end_if_abandoned(self) -> None:
        if getattr(self._job, "number", self._wanted) != self._wanted:
            raise Abandoned
