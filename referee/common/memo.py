"""Caching the results of pure functions."""

import threading
from collections.abc import Callable, Collection, Hashable
from functools import wraps
from typing import Any, Generic, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
S = TypeVar("S")
T = TypeVar("T")
_LEAST_KEPT = 500


def by_identity(most: int) -> Callable[[F], F]:
    """Like `lru_cache`, for a function whose first argument is immutable but slow to hash, such as a state.

    An answer is reused only for the same object, so it cannot go stale. Any thread may call it.
    """

    def decorate(function: F) -> F:
        kept: dict[Hashable, tuple[object, object]] = {}

        @wraps(function)
        def cached(subject: object, *others: Hashable) -> object:
            key = (id(subject), *others)
            if (found := kept.get(key)) is None:
                if len(kept) >= most:
                    kept.clear()
                # Holding the subject keeps its id from being given to another object.
                found = kept[key] = (subject, function(subject, *others))
            return found[1]

        return cast(F, cached)

    return decorate


def each_by_identity(function: Callable[[S], T]) -> Callable[[Collection[S]], list[T]]:
    """Like `map`, for immutable objects of which most are the very ones that it was given last time.

    Only the new ones cost a call, so a command that changes one unit does not pay for the whole table.
    """
    kept: dict[int, tuple[S, T]] = {}

    def work_out(subject: S) -> tuple[S, T]:
        found = kept[id(subject)] = (subject, function(subject))
        return found

    def mapped(subjects: Collection[S]) -> list[T]:
        if len(kept) > _LEAST_KEPT + 4 * len(subjects):
            kept.clear()
        return [(kept.get(id(subject)) or work_out(subject))[1] for subject in subjects]

    return mapped


class per_thread(Generic[T]):
    """Like `cached_property`, but each thread makes its own. It is for shapely's objects, which no two may share."""

    def __init__(self, make: Callable[[Any], T]) -> None:
        self._make, self._name, self.__doc__ = make, make.__name__, make.__doc__

    def __get__(self, owner: object, kind: type | None = None) -> T:
        if owner is None:
            return cast(T, self)
        kept = vars(owner).get("_per_thread") or vars(owner).setdefault("_per_thread", threading.local())
        if self._name not in (own := vars(kept)):
            own[self._name] = self._make(owner)
        return cast(T, own[self._name])
