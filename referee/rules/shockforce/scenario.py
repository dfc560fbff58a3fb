"""What a Shock Force scenario file adds to the table and the forces."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from referee.common.errors import Refusal
from referee.common.fields import AnySpelling, Count, Name
from referee.common.frozen import Frozen
from referee.common.wording import quoted, suggestion
from referee.geometry.edges import Edge
from referee.geometry.notation import Length
from referee.mechanics.holes import ScenarioWithHoles

Effect = Literal["nothing", "air", "shaking", "ship", "vips", "psychic", "mech"]
_ROLLED_FOR = ("shaking", "mech")
# A card may also go by its full title.
_TITLE_WORDS = re.compile(r"^retrieval-|-(happens|support|ground|arrives?)(?=-|$)")


class EventCard(NamedTuple):
    effect: Effect
    needs: int
    """The d6 roll at or above which it happens; 0 for automatic."""


def read_card(name: str) -> EventCard:
    """A card is named by its effect, and then any roll that it needs: `shaking-5`."""
    match = re.fullmatch(r"(.*?)(?:-?([0-9])\+?)?", _TITLE_WORDS.sub("", name))
    effect, needs = (match[1], int(match[2] or 0)) if match else (name, 0)
    known: Effect | None = next((known for known in get_args(Effect) if known == effect), None)
    if not known:
        raise Refusal(f"There is no card {quoted(name)}. {suggestion(effect, get_args(Effect))}")
    if needs > 6 or (needs and known not in _ROLLED_FOR):
        raise Refusal(f"{quoted(name)} cannot be rolled for. Only shaking and mech cards take a number, from 1 to 6.")
    return EventCard(known, needs)


def _card_name(name: str) -> str:
    effect, needs = read_card(name)
    return f"{effect}-{needs}" if needs else effect


CardName = Annotated[str, AnySpelling, AfterValidator(_card_name)]
Section = Annotated[tuple[CardName, ...], Field(max_length=100)]
Points = Annotated[int, Field(ge=-100_000, le=100_000)]
TableEdge = Annotated[Edge, AnySpelling]
RelativeEdge = Literal["furthest", "opposite"]
Squads = Annotated[int, Field(ge=0, le=20)]


class Deployment(Frozen):
    edge: TableEdge | None = None
    depth: Length = 6
    """How far from the edge the side may start."""
    inside: Name | None = None
    """A piece of terrain to start in, in place of an edge."""

    @model_validator(mode="after")
    def _is_by_an_edge_or_inside(self) -> Self:
        if (self.edge is None) == (self.inside is None):
            raise Refusal("A deployment needs either `edge` or `inside`.")
        return self


class ReinforcementTable(Frozen):
    table: Annotated[tuple[Squads, ...], Field(min_length=2, max_length=20)] | None = None
    """The squads that arrive for each face of the die, which is rolled every turn."""
    squad: Name = "warriors"
    edge: Annotated[Literal[Edge, RelativeEdge], AnySpelling] | None = None
    """Where they may enter, besides the holes. It may be the edge "furthest" from the M.I.'s start, or "opposite"."""
    most_holes: Count | None = None
    tanker: Name = "tanker"
    tankers: Count = 2
    """The most in play at once."""
    mech: Name = "mech"
    mechs: Count = 2
    """The most in play at once."""
    mech_edge: TableEdge = "south"
    psychic: Name = "psychic"


class VipPlan(Frozen):
    hole: Name
    refuge: Name
    """The terrain or landmark that they run for."""
    squad: Name = "vips"
    pursuers: Name = "warriors"
    brain: Name = "brain"


class Scouts(Frozen):
    needs: Annotated[int, Field(ge=1, le=6)] = 5
    """On a d6, rolled each turn."""
    squad: Name = "squad"


class Scoring(Frozen):
    """One side's points for each model, by what befell it and then by its profile."""

    killed: Mapping[Name, Points] = {}
    killed_by: Mapping[Name, Mapping[Name, Points]] = {}
    """By the killer's profile, and then the victim's. These add to `killed`."""
    evacuated: Mapping[Name, Points] = {}
    missile: Mapping[Name, Points] = {}
    captured: Mapping[Name, Points] = {}
    maddened: Mapping[Name, Points] = {}
    base: Points = 0
    """For holding the scenario's base at the end."""

    def profiles_named(self) -> Iterator[tuple[str, ...]]:
        """The keys that lead to each."""
        for how in ("killed", "evacuated", "missile", "captured", "maddened"):
            yield from ((how, name) for name in getattr(self, how))
        for killer, victims in self.killed_by.items():
            yield from (("killed-by", killer, *victim) for victim in [(), *zip(victims)])


class ShockScenario(ScenarioWithHoles):
    turns: Annotated[int, Field(ge=1, le=1000)] | None = None
    """The game's length. Left out, it ends with the turn of the last event card, if there are any."""
    missile: bool = False
    """Whether the plasma missile lands at the end of the last turn."""
    events: Annotated[tuple[Section, ...], Field(max_length=10)] = ()
    """The event deck, in sections that are shuffled apart. "shaking-5" and "mech-5" need a 5 or more."""
    items: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    """The deck that characters draw from in a bunker."""
    base: Name | None = None
    """The piece of terrain that the sides are fighting to hold."""
    ship: Name = "ship"
    deployment: Mapping[Name, Deployment] = {}
    """Where each side starts."""
    reinforcements: ReinforcementTable = ReinforcementTable()
    """Bugs arrive by `table`, which lists the squads for each face of a die. Tankers and mechs come by card."""
    vips: VipPlan | None = None
    """What the vips card does."""
    scouts: Scouts | None = None
    """With this section, a squad that is wiped out may return once."""
    scoring: Mapping[Name, Scoring] = {}
    """Each side's victory points."""

    @property
    def cards(self) -> list[str]:
        return [card for section in self.events for card in section]
