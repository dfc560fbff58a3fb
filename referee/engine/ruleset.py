"""What the engine asks of a game's rules. Every hook has a default, so a game writes only those that it needs."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, ClassVar, Generic, Self, TypeVar

from referee.common.faults import Faults
from referee.common.memo import by_identity
from referee.engine.audience import UMPIRE
from referee.engine.book import Book, Option, Side
from referee.engine.bot import Bot
from referee.engine.commands.command import Command
from referee.engine.geometry_cache import GeometryCache
from referee.engine.kit import Kit
from referee.engine.scenario import Scenario
from referee.engine.state import KILLED, Fate, Model, State, Unit
from referee.engine.surfaces.surface import Surface
from referee.engine.views import FixtureView, Owed, ScoreLine, Situation, UnitStatus
from referee.geometry.bases import Base
from referee.geometry.paths import Walker
from referee.geometry.points import Point, within
from referee.geometry.sight import look_around

P = TypeVar("P")
"""The game's own kind of `Play`."""


class Ruleset(Generic[P]):
    """One instance serves one game: its book, scenario and seed."""

    # The shapes of its data

    book_file: ClassVar[Path | None] = None
    """Its rules, if they are not in rulesets/."""
    book_type: ClassVar[type[Book]] = Book
    scenario_type: ClassVar[type[Scenario]] = Scenario
    state_type: ClassVar[type[State[Any]]] = State
    model_type: ClassVar[type[Model]] = Model
    unit_type: ClassVar[type[Unit]] = Unit

    # What it adds to the program

    commands: ClassVar[Sequence[Command]] = ()
    extensions: ClassVar[Sequence[Command]] = ()
    """Further forms of shared commands, each declared as a command with the same verb."""
    examples: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """Examples in this game's own words, by verb, to replace those of shared commands."""
    previews: ClassVar[Mapping[str, str]] = {}
    """For each order that depends on dice, the command that previews it. That may use {words} or {target}."""
    badges: ClassVar[Sequence[str]] = ()
    """The key to its units' badges."""
    signs: ClassVar[Sequence[str]] = ()
    """The key to its own marks on the map."""
    survivals: ClassVar[Collection[str]] = ()
    """The fates of those who have left the table alive."""
    quick_odds: ClassVar[Callable[..., tuple[str, dict[str, Fraction]]]]
    """For `referee odds`, in a game that the registry offers there: a heading, and the chance of each result."""

    # Its fixtures: the things on the table that are neither models nor terrain

    fixture_commands: ClassVar[Sequence[Command]] = ()
    """The commands that lay them out. `help` lists them after `terrain`."""
    fixture_nouns: ClassVar[Sequence[str]] = ()
    """What refusals call the fixtures that can be moved and turned, each with its article."""
    opening_signs: ClassVar[Sequence[str]] = ()
    """The key to those that are openings in the ground."""
    point_signs: ClassVar[Sequence[str]] = ()
    """The key to the rest."""
    naming_hint: ClassVar[str] = "Name something that is on the table."
    """Follows the refusal to rename a bare point."""

    def __init__(self, book: Any, scenario: Any, seed: int) -> None:
        self.book: Book = book
        self.scenario: Scenario = scenario
        self.seed = seed
        self.geometry = GeometryCache(book)
        self._hide_secrets = by_identity(16)(self.hide_secrets)

    def for_another_thread(self) -> Self:
        """A ruleset caches things as it works, so each thread needs one of its own."""
        return type(self)(self.book, self.scenario, self.seed)

    @property
    def surface_type(self) -> type[Surface]:
        return self.scenario.SURFACE

    def surface(self, state: State[Any]) -> Surface:
        return self.surface_type(self.geometry, state)

    def sides(self, state: Any) -> Mapping[str, Side]:
        return self.book.sides

    @property
    def options(self) -> Mapping[str, Option]:
        """The options that bear on this scenario."""
        return self.book.options

    def bot(self, play: P, side: str) -> Bot[P] | None:
        """A side that has no bot is played at random."""
        return None

    # Secrets. By default, all that is on the table is in plain sight.

    keeper: str = UMPIRE
    """Who may know what is hidden on the table, and hear the replies to secret commands."""
    acts_unseen: ClassVar[bool] = False
    """Whether the keeper's units take their turns while the others cannot see them."""
    secrecy_hint: ClassVar[str] = ""
    """Follows every refusal of an unknown name, in a game that hides some."""

    def known_to(self, state: Any, viewer: str) -> Any:
        """The game as this viewer knows it. Views, previews and typed names get nothing else."""
        return state if viewer == UMPIRE else self._hide_secrets(state, viewer)

    def hide_secrets(self, state: Any, viewer: str) -> State[Any]:
        """Works out `known_to`, for anyone but the umpire."""
        known: State[Any] = state
        return known

    def played_by(self, state: Any, side: str) -> Any:
        """The game as a bot for this side gets it. That must also lack what only the umpire's notes would show."""
        return self.known_to(state, side)

    def is_secret(self, verb: str, words: str) -> bool:
        """Whether a shared command would give something away, whatever is on the table."""
        return False

    # Setting up

    def order_of_arrival(self, play: P, profiles: Sequence[str]) -> Sequence[str]:
        """A squad's profiles, in the order in which its models are numbered and set down."""
        return profiles

    def deploy(self, play: P, plan: Any) -> None:
        """Applies what a unit's plan says beyond its models."""

    def prepare(self, play: P, faults: Faults) -> None:
        """Completes the opening state, once the table and the forces are laid out."""

    def set_up_faults(self, play: P) -> Faults:
        """Where the table breaks its scenario's own rules. The game can still be played."""
        return Faults()

    def as_scenario(self, play: P, scenario: Any) -> Scenario:
        """Completes a scenario that has been made from the table as it stands."""
        completed: Scenario = scenario
        return completed

    def force_totals(self, play: P) -> dict[str, int]:
        """What each side's forces cost, in a game that has points."""
        return {}

    # Play

    def settle(self, play: P, before: Any) -> None:
        """Runs after every command that changes the game, to flag what follows from it."""

    def has_more_to_do(self, model: Any, /) -> bool:
        """Whether an active model could take another order. By default, one order is the whole activation."""
        return False

    def kill(self, play: Any, model: Any) -> None:
        """The umpire declares that the enemy killed this model."""
        enemy = next(side for side in play.sides if side != play.side(model))
        play.change(model, fate=Fate(how=KILLED, turn=play.state.turn, credit=enemy))

    def roles(self, play: P, model: Any) -> set[str]:
        """Words that may name the model, as `leader` does in `a.leader`, besides its profile's roles."""
        return set()

    def score(self, play: P) -> Sequence[ScoreLine]:
        return ()

    def winner(self, play: P, totals: Mapping[str, int]) -> str:
        """The side that has won a finished game with these scores. Empty for a draw."""
        leaders = [side for side, points in totals.items() if points == max(totals.values())]
        return leaders[0] if len(leaders) == 1 else ""

    # The screen and the printed sheets

    def status(self, play: P, models: Sequence[Any], /) -> UnitStatus:
        """The status of a unit, given the models that it has on the table."""
        return UnitStatus(badges=(), models={model.name: () for model in models})

    def fixture_views(self, state: Any, unseen: Collection[str]) -> Sequence[FixtureView]:
        """`unseen` names the fixtures that are not on the real table."""
        return [FixtureView(fixture.name, fixture.at, hidden=fixture.name in unseen) for fixture in state.fixtures()]

    def fixture_data(self, state: Any) -> dict[str, Any]:
        """The fixtures' own fields in the reply to `state`."""
        return {}

    def situation(self, play: Any) -> Situation:
        if play.state.result:
            return Situation(f"Game over: {play.state.result}")
        return Situation("Give an order, or type next." if play.state.turn else "Set up, and then type next.")

    def owed(self, play: P) -> Sequence[Owed]:
        return ()

    def sees(self, play: Any, model: Any, spots: Sequence[Point], /) -> Sequence[bool]:
        """For each spot, whether the model could see another that stood there or, on hexes, fire at it."""
        targets = [Base("", spot, 0, *play.ground.footing(spot, "")) for spot in spots]
        seen = {target.at for target in look_around(play.ground, play.crowd, play.base(model), targets)}
        return [spot in seen for spot in spots]

    def walker(self, play: P, model: Any, /) -> Walker | None:
        """A path-finder for one whole move of the model. None if it cannot move, and on hexes."""
        return None

    def reaches(self, play: P, model: Any, spots: Sequence[Point]) -> Sequence[bool]:
        """For each spot, whether the model could move there."""
        walker = self.walker(play, model)
        return [bool(walker and within(model.at.distance(at), walker.allowance) and walker.reach(at)) for at in spots]

    def kit(self, play: P) -> Kit:
        return Kit(topics=list(self.book.topics()))


AnyRuleset = Ruleset[Any]
