"""The base of all stored data."""

from collections.abc import Iterator, Mapping
from itertools import chain, compress, repeat
from operator import is_not
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    """Immutable, so that copies share whatever did not change."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,  # NaN would be saved as null and never load again.
        defer_build=True,
        alias_generator=lambda field: field.replace("_", "-"),  # As keys are written in TOML.
        validate_by_name=True,
    )

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        if not changes.keys() <= self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(changes.keys() - self.__dict__.keys())}")
        return self.model_copy(update=changes)


def changed_keys(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    """The keys that may have changed: those whose value is a different object from the one in that position before.

    This misses nothing, provided that the keys keep their order or that no two keys share a value.
    """
    return compress(after, chain(map(is_not, before.values(), after.values()), repeat(True)))
