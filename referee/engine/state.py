"""The state that every game has. A ruleset adds its own fields to these classes."""

from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, get_args

from pydantic import model_validator

from referee.common.fields import AnySpelling, Name
from referee.common.frozen import Frozen
from referee.common.memo import by_identity
from referee.geometry.hex_map import HexMap
from referee.geometry.notation import Spot
from referee.geometry.points import Point
from referee.geometry.terrain import Ground, Terrain

Colour = Annotated[
    Literal["blue", "green", "yellow", "cyan", "white", "purple", "red", "orange", "pink", "brown", "grey"], AnySpelling
]
Layer = Literal["surface", "below", "carried", "away"]
"""Where a model in play is. Only those on the surface take up room."""
TRACKING = "tracking"
"""The option with which a game lets the table keep the geometry."""
KILLED = "killed"
REMOVED = "removed"
"""The fate of a model that the umpire took off as a correction: no loss, and no points."""


class Fate(Frozen):
    """Why a model is no longer on the table."""

    how: str
    turn: int
    credit: str = ""
    """The side that may score for it."""
    by: str = ""
    """The profile of the model that did it."""


class Model(Frozen):
    name: str
    unit: str
    profile: str
    at: Spot
    facing: float = 0
    climbed: bool = False
    """If it stands in a building, whether it is on the roof."""
    fate: Fate | None = None
    activated: bool = False
    error: float = 0
    """How many inches the real figure may be from this point. 0 for a place that has been measured."""

    @property
    def layer(self) -> Layer:
        return "surface"

    @property
    def home(self) -> str:
        """The unit that it arrived with, even if it has since joined another."""
        return self.name.rpartition(".")[0]

    @property
    def number(self) -> int:
        return int(self.name.rpartition(".")[2])


class Unit(Frozen):
    side: str
    title: str = ""
    colour: Colour


class Fixture(Frozen):
    """Something with a name and a place, other than terrain."""

    name: Name
    at: Spot

    @property
    def middle(self) -> Point:
        return self.at

    def moved_to(self, point: Point) -> Self:
        return self.but(at=point)

    def carried_to(self, point: Point, ground: Ground) -> Self:
        """Moved by hand, and so set to suit the ground there."""
        return self.moved_to(point)

    def faced(self, bearing: float) -> Self:
        """A fixture that has no facing stays as it is."""
        return self

    def turned(self, degrees: float) -> Self | None:
        """None for a fixture that cannot turn."""
        return None


FORMAT_1_LISTS = ("holes", "landmarks")
"""Saves, scenarios and the reply to `state` have these keys in format 1, even in a game that has no such things."""


class Stored(Frozen):
    """A state or a scenario. It accepts format 1's empty lists, whether or not its game has a field for them."""

    @model_validator(mode="before")
    @classmethod
    def _without_empty_lists(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in data.items() if key not in FORMAT_1_LISTS or value != []}


class Award(Frozen):
    side: str
    points: int
    reason: str


M = TypeVar("M", bound=Model)


@by_identity(8)
def _in_play(models: Mapping[str, M]) -> list[M]:
    """Cached, since rules ask who is on the table far more often than they change it."""
    return [model for model in models.values() if model.fate is None]


@by_identity(8)
def _by_unit(models: Mapping[str, M]) -> dict[str, list[M]]:
    units: dict[str, list[M]] = {}
    for model in _in_play(models):
        units.setdefault(model.unit, []).append(model)
    return units


def _holds_fixtures(annotation: Any) -> bool:
    item, *rest = get_args(annotation) or [None]
    return rest == [...] and isinstance(item, type) and issubclass(item, Fixture)


class State(Stored, Generic[M]):
    FIXTURES: ClassVar[tuple[str, ...]] = ()
    """The fields that are tuples of fixtures. They are found by their types."""

    turn: int = 0
    """0 during set-up."""
    result: str = ""
    """How the game ended, once it has."""
    width: float
    depth: float
    hex_map: HexMap | None = None
    """In a game on hexes, this takes the place of the terrain."""
    map_name: str = ""
    terrain: tuple[Terrain, ...] = ()
    units: Mapping[str, Unit] = {}
    models: Mapping[str, M] = {}
    """Every model that has ever arrived, in order of arrival. Scores are counted from their fates."""
    awards: tuple[Award, ...] = ()
    options: Mapping[str, str] = {}
    streams: Mapping[str, int] = {}
    up: str = ""
    """The side whose turn it is to activate a unit."""
    active: tuple[str, ...] = ()
    """The models in the latest activation."""
    lost_by_count: tuple[str, ...] = ()
    """Those whom the program picked as the dead of the latest result, which gave only a number."""

    def __class_getitem__(cls, model: Any) -> Any:
        """The model's type is for the type checker; each ruleset's state names it again in `models`.

        Pydantic would build a class and a schema for each use, which slows the first frame.
        """
        return cls

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.FIXTURES = tuple(name for name, field in cls.model_fields.items() if _holds_fixtures(field.annotation))

    @property
    def tracked(self) -> bool:
        """Whether the program keeps the models' places. If not, each `at` is only where the model was last known."""
        return self.options.get(TRACKING) != "off"

    def on_table(self, unit: str | None = None) -> list[M]:
        return list(_in_play(self.models) if unit is None else _by_unit(self.models).get(unit, ()))

    def by_unit(self, only: Container[str] | None = None) -> dict[str, list[M]]:
        """The models on the table, under their units' names."""
        units = _by_unit(self.models)
        return {unit: list(models) for unit, models in units.items() if only is None or unit in only}

    def on_surface(self) -> list[M]:
        return [model for model in self.on_table() if model.layer == "surface"]

    def fixtures(self) -> list[Fixture]:
        return [fixture for sort in self.FIXTURES for fixture in getattr(self, sort)]

    def names(self) -> list[str]:
        """Everything but models that a command can name."""
        return [*self.units, *(fixture.name for fixture in self.fixtures()), *(piece.name for piece in self.terrain)]
