"""The base of all stored data."""

from collections.abc import Iterator, Mapping
from itertools import chain, compress, repeat
from operator import is_not
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

_set = object.__setattr__
_UNRECORDED = set[str]()
"""Nothing here asks which fields were given, so that is not kept."""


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

    @classmethod
    def trusted(cls, fields: dict[str, Any]) -> Self:
        """From every one of its fields, unchecked. For what the rules make by the hundred."""
        made = object.__new__(cls)
        _set(made, "__dict__", fields)
        _set(made, "__pydantic_fields_set__", _UNRECORDED)
        _set(made, "__pydantic_extra__", None)
        _set(made, "__pydantic_private__", None)
        return made

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. The new values are not validated."""
        # As model_copy does, in a third of the time: a move makes hundreds of these.
        return self.trusted({**self.__dict__, **changes})


def renewed(before: Mapping[str, object], after: Mapping[str, object]) -> Iterator[str]:
    """The keys whose values are not the very ones that stood in their places before.

    The rest cannot have changed, so long as the keys keep their order, or no two keys share a value.
    """
    return compress(after, chain(map(is_not, before.values(), after.values()), repeat(True)))
