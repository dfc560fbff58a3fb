"""What a game's rules must provide. One instance serves one game: its book, scenario and seed."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal

from referee.common.faults import Faults
from referee.engine.book import Book
from referee.engine.play import B, C, Play, S
from referee.engine.rulings import Mark
from referee.engine.scenario import Scenario
from referee.engine.state import Model, State
from referee.engine.survey import Survey
from referee.engine.views import Badge, Owed, ScoreLine

if TYPE_CHECKING:
    from referee.engine.commands import Command


@dataclass(frozen=True, slots=True)
class UnitStatus:
    activation: Literal["ready", "active", "done"]
    badges: Sequence[Badge]
    models: dict[str, tuple[str, ...]]
    """Words for the state of each model, by name."""


@dataclass(frozen=True, slots=True)
class Situation:
    """The public state of the turn."""

    prompt: str
    drawn: Sequence[str] = ()
    card: str = ""
    markers: Sequence[Mark] = ()
    words: dict[str, Sequence[str]] = field(default_factory=dict)


class Ruleset(ABC, Generic[S, B, C]):
    book_type: ClassVar[type[Book]]
    scenario_type: ClassVar[type[Scenario]]
    state_type: ClassVar[type[State[Any]]]
    model_type: ClassVar[type[Model]]
    commands: ClassVar[Sequence["Command"]]
    examples: ClassVar[Mapping[str, tuple[str, ...]]]
    """By verb, for the shared commands whose examples need this game's own words."""
    badges: ClassVar[Sequence[str]]
    """The key to its units' badges."""

    def __init__(self, book: B, scenario: C, seed: int) -> None:
        self.book, self.scenario, self.seed = book, scenario, seed
        self.survey = Survey(book)

    @abstractmethod
    def prepare(self, play: Play[S, B, C], faults: Faults) -> None:
        """Completes the opening state, once the table and the forces are laid out."""

    @abstractmethod
    def set_up_faults(self, play: Play[S, B, C]) -> Faults:
        """Where the table breaks its scenario's own rules. The game can still be played."""

    @abstractmethod
    def settle(self, play: Play[S, B, C], before: Any) -> None:
        """Runs after every command that changes the game, to flag what follows from it."""

    @abstractmethod
    def kill(self, play: Play[S, B, C], model: Any) -> None:
        """The umpire declares that the enemy killed this model."""

    @abstractmethod
    def roles(self, play: Play[S, B, C], model: Any) -> set[str]:
        """What the model answers to after its unit's name and a dot, beyond its profile's roles."""

    @abstractmethod
    def status(self, play: Play[S, B, C], models: Sequence[Any]) -> UnitStatus:
        """Of the unit that has these models on the table."""

    @abstractmethod
    def situation(self, play: Play[S, B, C]) -> Situation: ...

    @abstractmethod
    def owed(self, play: Play[S, B, C]) -> Sequence[Owed]: ...

    @abstractmethod
    def score(self, play: Play[S, B, C]) -> Sequence[ScoreLine]: ...
