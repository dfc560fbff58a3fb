"""What a game's rules must provide. One instance serves one game: its book, scenario and seed."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, cast

from referee.common.faults import Faults
from referee.engine.audience import UMPIRE
from referee.engine.book import Book, Option, Rule, Side
from referee.engine.play import B, C, Play, S
from referee.engine.rulings import Mark
from referee.engine.scenario import Scenario
from referee.engine.state import Hole, Model, State, Unit
from referee.engine.survey import Survey
from referee.engine.views import Activation, Badge, Owed, ScoreLine, Track, UnitView
from referee.table.geometry import Point, within
from referee.table.paths import Walker

if TYPE_CHECKING:
    from referee.engine.commands import Command


@dataclass(frozen=True, slots=True)
class UnitStatus:
    badges: Sequence[Badge]
    models: dict[str, tuple[str, ...]]
    """Words for the state of each model, by name."""
    title: str = ""
    """For a unit that has none of its own."""
    record: Sequence[Track] = ()
    activation: Activation | None = None
    """In a game whose units do not take turns to be activated."""


@dataclass(frozen=True, slots=True)
class Situation:
    """The state of the turn."""

    prompt: str
    drawn: Sequence[str] = ()
    card: str = ""
    markers: Sequence[Mark] = ()
    words: dict[str, Sequence[str]] = field(default_factory=dict)
    underground: Sequence[Mark] = ()
    unseen: Collection[str] = ()
    """The holes that are not on the real table."""
    data: dict[str, Any] = field(default_factory=dict)
    """More fields for the reply to `state`."""


class CardFace(NamedTuple):
    deck: str
    title: str
    text: str


class Template(NamedTuple):
    title: str
    radii: Sequence[float]


@dataclass(frozen=True, slots=True)
class Kit:
    """What an umpire needs on paper."""

    topics: Sequence[str]
    """The rules for a quick reference."""
    weapons: Mapping[str, Rule]
    templates: Sequence[Template]
    cards: Sequence[CardFace] = ()
    left: Sequence[CardFace] = ()
    """The cards that are yet to be drawn."""


class Ruleset(ABC, Generic[S, B, C]):
    book_type: ClassVar[type[Book]]
    scenario_type: ClassVar[type[Scenario]]
    state_type: ClassVar[type[State[Any]]]
    model_type: ClassVar[type[Model]]
    unit_type: ClassVar[type[Unit]] = Unit
    hole_type: ClassVar[type[Hole]] = Hole
    commands: ClassVar[Sequence["Command"]]
    examples: ClassVar[Mapping[str, tuple[str, ...]]]
    """By verb, for the shared commands whose examples need this game's own words."""
    badges: ClassVar[Sequence[str]]
    """The key to its units' badges."""
    signs: ClassVar[Sequence[str]] = ()
    """The key to its own marks on the map."""
    foresight: ClassVar[Mapping[str, str]] = {}
    """For an order that turns on dice, the look that previews it, from its {words} or just its {target}."""
    keeper: str = UMPIRE
    """Who may know what is hidden on the table, and hear the replies to secret commands."""
    survivals: ClassVar[Collection[str]] = ()
    """The fates of those who have left the table alive."""
    secrecy_hint: ClassVar[str] = ""
    """Follows every refusal of an unknown name, in a game that hides some."""

    def __init__(self, book: B, scenario: C, seed: int) -> None:
        self.book, self.scenario, self.seed = book, scenario, seed
        self.survey = Survey(book)
        self.unit_views: dict[str, dict[str, tuple[object, Sequence[Model], UnitView]]] = defaultdict(dict)
        """By viewer and unit, the latest view and what it was made from."""

    def sides(self, state: Any) -> Mapping[str, Side]:
        return self.book.sides

    @property
    def options(self) -> Mapping[str, Option]:
        """Those that bear on this scenario."""
        return self.book.options

    # Secrets. By default, all that is on the table is in plain sight.

    def known_to(self, state: Any, viewer: str) -> S:
        """The game as this viewer knows it. Views, previews and typed names get nothing else."""
        return cast(S, state)

    def played_by(self, state: Any, side: str) -> S:
        """The game as a bot for this side gets it. That must also lack what only the umpire's notes would show."""
        return self.known_to(state, side)

    def is_secret(self, verb: str, words: str) -> bool:
        """Whether a shared command would give something away, whatever is on the table."""
        return False

    def order_of_arrival(self, play: Play[S, B, C], profiles: Sequence[str]) -> Sequence[str]:
        """A squad's profiles, in the order in which its models are numbered and set down."""
        return profiles

    # The map's overlay

    @abstractmethod
    def sees(self, play: Play[S, B, C], model: Any, spots: Sequence[Point]) -> Sequence[bool]:
        """For each spot, whether the model could see another that stood there or, on hexes, fire at it."""

    def walker(self, play: Play[S, B, C], model: Any) -> Walker | None:
        """The model with its whole move before it, if it can move on a measured table."""
        return None

    def reaches(self, play: Play[S, B, C], model: Any, spots: Sequence[Point]) -> Sequence[bool]:
        """For each spot, whether the model could move there."""
        walker = self.walker(play, model)
        return [bool(walker and within(model.at.distance(at), walker.allowance) and walker.reach(at)) for at in spots]

    # Paper

    @abstractmethod
    def kit(self, play: Play[S, B, C]) -> Kit: ...

    # Files

    def deploy(self, play: Play[S, B, C], plan: Any) -> None:
        """Applies what a unit's plan says beyond its models."""

    def as_scenario(self, play: Play[S, B, C], scenario: Any) -> Scenario:
        """Completes a scenario that has been made from the table as it stands."""
        return cast(Scenario, scenario)

    def force_totals(self, play: Play[S, B, C]) -> dict[str, int]:
        """What each side's forces cost, in a game that has points."""
        return {}

    # Play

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
    def circumstances(self, play: Play[S, B, C]) -> object:
        """All that a status depends on besides the unit, its models and the ground. A change redraws every unit."""

    @abstractmethod
    def situation(self, play: Play[S, B, C]) -> Situation: ...

    @abstractmethod
    def owed(self, play: Play[S, B, C]) -> Sequence[Owed]: ...

    @abstractmethod
    def score(self, play: Play[S, B, C]) -> Sequence[ScoreLine]: ...

    def winner(self, play: Play[S, B, C], totals: Mapping[str, int]) -> str:
        """Of a game that is over, with these scores. Empty for a draw."""
        leaders = [side for side, points in totals.items() if points == max(totals.values())]
        return leaders[0] if len(leaders) == 1 else ""
