"""All that the rest of the program asks of a playing surface, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, ClassVar

from referee.engine.geometry_cache import GeometryCache
from referee.engine.state import State
from referee.geometry.points import Point


class Surface(ABC):
    """The surface of one state. Where a method takes a model, a view of that model will also do."""

    noun: ClassVar[str]
    counters: ClassVar[bool]
    """Whether units are counters that stack in spaces, rather than figures that stand apart."""
    notation: ClassVar[str]
    """For `help`: how to write places, units and results."""
    example_place: ClassVar[str]
    is_stand_in = False
    """Whether it is our own substitute for a printed map."""

    def __init__(self, geometry: GeometryCache, state: State[Any]) -> None:
        self.ground = geometry.ground(state)

    @property
    @abstractmethod
    def size(self) -> str: ...

    @property
    @abstractmethod
    def terrain_kinds(self) -> Sequence[str]:
        """The kinds of terrain that are on it."""

    @abstractmethod
    def read(self, text: str) -> tuple[str, Point]:
        """The name and the point of a place that was typed as a point or a hex."""

    @abstractmethod
    def name(self, point: Point) -> str:
        """The place as it would be typed."""

    @abstractmethod
    def place_of(self, model: Any) -> str:
        """Where the model is, as it would be typed. Empty if it is off the map."""

    @abstractmethod
    def random_place(self, model: Any, luck: Random) -> str:
        """Somewhere that the model might be sent."""

    @abstractmethod
    def cell_size(self, across: int) -> float:
        """Cells are hexes, or else squares with `across` of them along the table's longer side."""

    @abstractmethod
    def cell_middles(self, across: int) -> list[Point]: ...

    @abstractmethod
    def cell_middle(self, point: Point, across: int) -> Point:
        """The middle of the cell in which a model at this point stands."""

    def data(self) -> dict[str, Any]:
        """What it adds to the reply to `state`."""
        return {}

    def model_data(self, model: Any) -> dict[str, Any]:
        """What it adds to each model in that reply."""
        return {}
