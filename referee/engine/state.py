"""The state that every game has. A ruleset adds its own fields to these classes."""

from collections import deque
from collections.abc import Container, Mapping
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from referee.common.fields import AnySpelling, Name
from referee.common.frozen import Frozen
from referee.table.board import HexMap
from referee.table.geometry import Point
from referee.table.notation import Direction, Spot
from referee.table.terrain import Terrain

Colour = Annotated[
    Literal["blue", "green", "yellow", "cyan", "white", "purple", "red", "orange", "pink", "brown", "grey"], AnySpelling
]
Layer = Literal["surface", "below", "carried", "away"]
"""Where a model in play is. Only those on the surface take up room."""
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
    """On the roof, should it stand in a building."""
    fate: Fate | None = None
    activated: bool = False
    error: float = 0
    """How far from here the real figure may well be. 0 for a place that has been measured."""

    @property
    def layer(self) -> Layer:
        return "surface"

    @property
    def home(self) -> str:
        """The unit that it arrived with, whichever it has joined since."""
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


class Hole(Fixture):
    facing: Direction | None = None
    """Straight out from its cliff. A hole in flat ground has none."""
    open: bool = True


class Landmark(Fixture):
    landing: bool = False


class Award(Frozen):
    side: str
    points: int
    reason: str


M = TypeVar("M", bound=Model)


class _RollCall:
    def __init__(self, models: Mapping[str, Any]) -> None:
        self.of, self.everyone = models, [model for model in models.values() if model.fate is None]
        self._units: dict[str, list[Any]] = {}

    @property
    def units(self) -> dict[str, list[Any]]:
        if not self._units:
            units: dict[str, list[Any]] = {}
            for model in self.everyone:
                units.setdefault(model.unit, []).append(model)
            self._units = units
        return self._units


_ROLL_CALLS: deque[_RollCall] = deque(maxlen=4)


def _roll_call(models: Mapping[str, Model]) -> _RollCall:
    """Rules ask who is on the table far more often than they change it, so the latest answers are kept."""
    for roll in tuple(_ROLL_CALLS):
        if roll.of is models:
            return roll
    _ROLL_CALLS.appendleft(roll := _RollCall(models))
    return roll


class State(Frozen, Generic[M]):
    FIXTURES: ClassVar[tuple[str, ...]] = ("holes", "landmarks")
    """The fields that hold them."""

    turn: int = 0
    """0 during set-up."""
    result: str = ""
    """How the game ended, once it has."""
    width: float
    depth: float
    hex_map: HexMap | None = None
    """In a game on hexes, this takes the place of terrain, holes and landmarks."""
    map_name: str = ""
    terrain: tuple[Terrain, ...] = ()
    holes: tuple[Hole, ...] = ()
    landmarks: tuple[Landmark, ...] = ()
    units: Mapping[str, Unit] = {}
    models: Mapping[str, M] = {}
    """All that have ever arrived, in that order. Scores are counted from their fates."""
    awards: tuple[Award, ...] = ()
    options: Mapping[str, str] = {}
    streams: Mapping[str, int] = {}
    up: str = ""
    """The side whose turn it is to activate a unit."""
    active: tuple[str, ...] = ()
    """The models in the latest activation."""

    def __class_getitem__(cls, model: Any) -> Any:
        """The model's type is for the type checker; each ruleset's state names it again in `models`.

        Pydantic would build a class and a schema for each use, which slows the first frame.
        """
        return cls

    def on_table(self, unit: str | None = None) -> list[M]:
        roll = _roll_call(self.models)
        return list(roll.everyone if unit is None else roll.units.get(unit, ()))

    def by_unit(self, only: Container[str] | None = None) -> dict[str, list[M]]:
        """The models on the table, under their units' names."""
        units = _roll_call(self.models).units
        return {unit: list(models) for unit, models in units.items() if only is None or unit in only}

    def on_surface(self) -> list[M]:
        return [model for model in self.on_table() if model.layer == "surface"]

    def fixtures(self) -> list[Fixture]:
        return [fixture for sort in self.FIXTURES for fixture in getattr(self, sort)]

    def names(self) -> list[str]:
        """Everything but models that a command can name."""
        return [*self.units, *(fixture.name for fixture in self.fixtures()), *(piece.name for piece in self.terrain)]
