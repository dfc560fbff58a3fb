"""A scenario file: the table and the forces. A ruleset adds its own sections."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from referee.common.errors import Refusal
from referee.common.fields import Name, Prose, Title
from referee.common.frozen import Frozen
from referee.engine.state import Colour, Hole, Landmark
from referee.table.notation import Direction, Length, Spot
from referee.table.terrain import Terrain

MOST_MODELS = 2000
MOST_FIXTURES = 200
"""Of each sort: terrain, holes and landmarks."""


def _as_word(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool | int) else value


class TableSize(Frozen):
    width: Annotated[Length, Field(ge=12, le=360)] = 72
    depth: Annotated[Length, Field(ge=12, le=360)] = 48


class ModelPlan(Frozen):
    profile: Name
    at: Spot
    facing: Direction = 0


class UnitPlan(Frozen):
    """Either a ready-made squad (or one profile) and its middle, or a list of models."""

    name: Name
    title: Title = ""
    colour: Colour | None = None
    squad: Name | None = None
    at: Spot | None = None
    facing: Direction = 0
    models: Annotated[tuple[ModelPlan, ...], Field(max_length=MOST_MODELS)] = ()

    @model_validator(mode="after")
    def _is_a_squad_or_a_list(self) -> Self:
        if (self.squad is None) != (self.at is None) or (self.squad is None) == (not self.models):
            raise Refusal("A unit needs either `squad` and `at`, or a list of `models`.")
        return self


class Scenario(Frozen):
    format: Literal[1] = 1
    ruleset: Name
    title: Title
    summary: Prose = ""
    credit: Prose = ""
    free_play: bool = False
    """No set-up, initiative or order of play."""
    table: TableSize = TableSize()
    options: Mapping[Name, Annotated[str, BeforeValidator(_as_word)]] = {}
    briefings: Mapping[Name, Prose] = {}
    """By audience."""
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MOST_FIXTURES)] = ()
    holes: Annotated[tuple[Hole, ...], Field(max_length=MOST_FIXTURES)] = ()
    landmarks: Annotated[tuple[Landmark, ...], Field(max_length=MOST_FIXTURES)] = ()
    units: Annotated[tuple[UnitPlan, ...], Field(max_length=MOST_MODELS)] = ()
