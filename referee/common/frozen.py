"""The base of all stored data."""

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
        # As model_copy does, in a third of the time: a move makes hundreds of these.
        copy = object.__new__(type(self))
        object.__setattr__(copy, "__dict__", {**self.__dict__, **changes})
        object.__setattr__(copy, "__pydantic_fields_set__", self.__pydantic_fields_set__.union(changes))
        object.__setattr__(copy, "__pydantic_extra__", None)
        object.__setattr__(copy, "__pydantic_private__", None)
        return copy
