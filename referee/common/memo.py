"""Caching the results of pure functions."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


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
