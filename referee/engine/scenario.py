"""A scenario file: the table and the forces. A ruleset adds its own sections."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from referee.common.errors import Refusal
from referee.common.fields import Count, Name, Prose, Title
from referee.common.frozen import Frozen
from referee.engine.state import Colour, Stored
from referee.engine.surfaces.inches import InchSurface
from referee.engine.surfaces.surface import Surface
from referee.geometry.notation import Direction, Length, Spot
from referee.geometry.points import centre
from referee.geometry.terrain import Terrain

SMALLEST_TABLE, LARGEST_TABLE = 12, 360
MOST_MODELS = 5000
MOST_FIXTURES = 200
"""Pieces of terrain, and fixtures of each sort."""
MOST_OUTLINE_POINTS = 2000
"""In all the terrain together."""


def _as_word(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool | int) else value


def within_outline_limit(terrain: tuple[Terrain, ...]) -> tuple[Terrain, ...]:
    if sum(len(piece.points) for piece in terrain) > MOST_OUTLINE_POINTS:
        raise Refusal(f"A table's terrain has at most {MOST_OUTLINE_POINTS} points in all. Draw it more roughly.")
    return terrain


class TableSize(Frozen):
    width: Annotated[Length, Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE)] = 72
    depth: Annotated[Length, Field(ge=SMALLEST_TABLE, le=LARGEST_TABLE)] = 48


class ModelPlan(Frozen):
    profile: Name
    at: Spot
    facing: Direction = 0
    roof: bool = False
    """On top of the building that it stands in."""
    number: Annotated[int, Field(ge=1, le=10 * MOST_MODELS)] | None = None
    """The number in its name, if not the next one."""


class TutorialStep(Frozen):
    turn: Count
    """0 for set-up."""
    say: Prose
    type: Title
    """The line to type."""


class UnitPlan(Frozen):
    """A ready-made squad (or one profile) or a mix of profiles, and its middle; or else a list of models."""

    name: Name
    title: Title = ""
    colour: Colour | None = None
    squad: Name | None = None
    mix: Mapping[Name, Annotated[int, Field(ge=0, le=50)]] = {}
    """How many of each profile."""
    at: Spot | None = None
    facing: Direction = 0
    models: Annotated[tuple[ModelPlan, ...], Field(max_length=MOST_MODELS)] = ()

    @property
    def on_surface(self) -> bool:
        return True

    @model_validator(mode="after")
    def _is_a_squad_or_a_list(self) -> Self:
        misplaced = self.at is not None if self.models else self.at is None and self.on_surface
        if misplaced or bool(self.squad) + any(self.mix.values()) + bool(self.models) != 1:
            raise Refusal("A unit needs either `squad` and `at`, `mix` and `at`, or a list of `models`.")
        return self


class Scenario(Stored):
    SURFACE: ClassVar[type[Surface]] = InchSurface
    # The lists of fixtures that are laid out just as they are written, in the state's fields of the same names.
    FIXTURES: ClassVar[tuple[str, ...]] = ()

    format: Literal[1] = 1
    ruleset: Name
    title: Title
    summary: Prose = ""
    credit: Prose = ""
    free_play: bool = False
    """No set-up, initiative or order of play."""
    table: TableSize = TableSize()
    """In inches, west to east and south to north."""
    options: Mapping[
        Name, Annotated[str, BeforeValidator(_as_word), WithJsonSchema({"type": ["string", "integer", "boolean"]})]
    ] = {}
    """Optional rules. The command `options` lists them."""
    house_rules: Mapping[str, Any] = {}
    """Changes to the ruleset, or the name of a file that has them."""
    briefings: Mapping[Name, Prose] = {}
    """For a side, the umpire or the public."""
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=MOST_FIXTURES), AfterValidator(within_outline_limit)] = ()
    """Each piece has a kind and one outline: a circle with its radius, a rect, a poly or a line."""
    units: Annotated[tuple[UnitPlan, ...], Field(max_length=MOST_MODELS)] = ()
    """Each is a ready-made `squad` and the point that it stands `at`, or a list of `models`."""
    steps: Annotated[tuple[TutorialStep, ...], Field(max_length=200)] = ()
    """Lessons for the umpire, shown one at a time."""

    def with_copies(self, unit: str, count: int) -> Self:
        """The scenario with one unit repeated until there are `count` of it. The copies stand about the same point."""

        def copy(plan: UnitPlan, name: str) -> UnitPlan:
            if not plan.models:
                return plan.but(name=name, title="")
            mix = Counter(model.profile for model in plan.models)
            return plan.but(name=name, title="", models=(), mix=mix, at=centre(model.at for model in plan.models))

        def copies(plan: UnitPlan) -> list[UnitPlan]:
            return (
                [plan, *(copy(plan, name) for name in copy_names(unit, count))][:count] if plan.name == unit else [plan]
            )

        return self.but(units=tuple(each for plan in self.units for each in copies(plan)))


def copy_names(unit: str, count: int) -> list[str]:
    return [f"{unit}-{number}" for number in range(2, count + 1)]
