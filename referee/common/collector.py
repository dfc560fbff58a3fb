"""When Python's garbage collector runs. A game makes many small objects and few cycles, so it need seldom do so."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    gc.set_threshold(200_000)


def ignore_what_is_loaded() -> None:
    """Modules and rules last as long as the process, so searching them again is wasted time."""
    gc.freeze()


def collect_while_idle(*, thoroughly: bool) -> None:
    """For a quiet moment, so that it does not happen in the middle of a command."""
    gc.collect(2 if thoroughly else 1)


@contextmanager
def not_collecting() -> Iterator[None]:
    """For building something large that holds no cycles, which the collector would search again as it grew."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()
