"""Carrying out the pages' lines on the screen's own thread, so that the game never changes under the screen."""

from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import AbstractContextManager
from typing import Any, TypeVar

T = TypeVar("T")


class ScreenThread(Executor):
    def __init__(
        self, call_soon: Callable[[Callable[[], None]], object], around: Callable[[], AbstractContextManager[None]]
    ) -> None:
        """`call_soon` puts work in the screen's queue, from any thread. The work is done inside `around`."""
        self._call_soon, self._around = call_soon, around

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future = Future[T]()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                with self._around():
                    try:
                        future.set_result(work(*arguments, **named))
                    except Exception as error:
                        future.set_exception(error)

        self._call_soon(run)
        return future
