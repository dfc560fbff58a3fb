"""Sharing tasks among processes, any of which may die.

The standard pools will not do: one hangs when a worker dies, and the other cannot say which task was lost.
"""

import multiprocessing
import os
import signal
import sys
import traceback
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from threading import Thread
from typing import Any, TypeVar

from referee.common import collector

T = TypeVar("T")
R = TypeVar("R")

TRIES = 3
"""A task is given up once it has been in the hands of so many workers when they died."""
_MOST_ON_WINDOWS = 61


class WorkerError(Exception):
    """A task raised an exception. This holds its traceback."""


class _Worker:
    def __init__(self) -> None:
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(far_end,), daemon=True)
        self.task = 0
        """The number of the one in hand."""
        # Ctrl-C is for the parent alone, and a worker is born with this setting.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            with far_end:
                self._process.start()
        finally:
            signal.signal(signal.SIGINT, before)

    def send(self, message: object) -> None:
        # If it has died, that is found when its answer is read.
        with suppress(OSError):
            self.pipe.send(message)

    def begin(self, number: int, task: object) -> None:
        self.task = number
        self.send(task)

    def answer(self) -> Any:
        """None if it has died."""
        try:
            answer = self.pipe.recv()
        except (EOFError, OSError):
            return None
        if isinstance(answer, WorkerError):
            raise answer
        return answer

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        work = pipe.recv()
        collector.ignore_what_is_loaded()
        collector.collect_seldom()
        while True:
            task = pipe.recv()
            try:
                answer = work(task)
            except Exception:
                answer = WorkerError(traceback.format_exc())
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def worker_count(wanted: int) -> int:
    return min(wanted, _MOST_ON_WINDOWS) if sys.platform == "win32" else wanted


def share_out(work: Callable[[T], R], tasks: Sequence[T], jobs: int) -> Generator[tuple[T, R | None], None, None]:
    """Each task with its result, as it is finished. One that is given up has None."""
    waiting, deaths, workers = deque(enumerate(tasks)), Counter[int](), list[_Worker]()
    try:
        while waiting or workers:
            busy = len(workers)
            # All are started before any is sent its work, so that they load at the same time.
            workers.extend(_Worker() for _ in range(min(worker_count(jobs) - busy, len(waiting))))
            for worker in workers[busy:]:
                worker.send(work)
                worker.begin(*waiting.popleft())
            ready = wait([worker.pipe for worker in workers])
            for worker in [worker for worker in workers if worker.pipe in ready]:
                number, answer = worker.task, worker.answer()
                if answer is not None and waiting:
                    worker.begin(*waiting.popleft())
                else:
                    worker.stop()
                    workers.remove(worker)
                if answer is None:
                    deaths[number] += 1
                if answer is None and deaths[number] < TRIES:
                    waiting.appendleft((number, tasks[number]))
                else:
                    yield tasks[number], answer
    finally:
        for worker in workers:
            worker.stop()
