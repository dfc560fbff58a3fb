"""What a Shock Force scenario file adds to the table and the forces."""

import re
from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, get_args

from pydantic import AfterValidator, Field

from referee.common.errors import Refusal
from referee.common.fields import AnySpelling, Count, Name
from referee.common.frozen import Frozen
from referee.common.wording import quoted, suggestion
from referee.engine.scenario import Scenario
from referee.table.edges import Edge
from referee.table.notation import Length

Effect = Literal["nothing", "air", "shaking", "ship", "vips"]
_ROLLED_FOR = ("shaking",)


class EventCard(NamedTuple):
    effect: Effect
    needs: int
    """The d6 roll at or above which it happens; 0 for automatic."""


def read_card(name: str) -> EventCard:
    """A card is named by its effect, and then any roll that it needs: `shaking-5`."""
    match = re.fullmatch(r"(.*?)(?:-?([0-9])\+?)?", name)
    effect, needs = (match[1], int(match[2] or 0)) if match else (name, 0)
    for known in get_args(Effect):
        if effect == known and (needs == 0 or (known in _ROLLED_FOR and needs <= 6)):
            return EventCard(known, needs)
    raise Refusal(f"There is no card {quoted(name)}. {suggestion(effect, get_args(Effect))}")


def _card_name(name: str) -> str:
    effect, needs = read_card(name)
    return f"{effect}-{needs}" if needs else effect


CardName = Annotated[str, AnySpelling, AfterValidator(_card_name)]
Points = Annotated[int, Field(ge=-100_000, le=100_000)]


class Deployment(Frozen):
    edge: Annotated[Edge, AnySpelling]
    depth: Length = 6


class Reinforcements(Frozen):
    squad: Name = "warriors"
    table: (
        Annotated[tuple[Annotated[int, Field(ge=0, le=20)], ...], Field(min_length=2, max_length=20)] | None
    ) = None
    """Squads for each face of the die, rolled every turn."""
    edge: Annotated[Edge, AnySpelling] | None = None
    tanker: Name = "tanker"
    tankers: Count = 2
    """The most in play at once."""


class VipPlan(Frozen):
    hole: Name
    refuge: Name
    squad: Name = "vips"
    pursuers: Name = "warriors"
    brain: Name = "brain"


class Scoring(Frozen):
    """One side's points for each model, by its fate and then its profile."""

    killed: Mapping[Name, Points] = {}
    evacuated: Mapping[Name, Points] = {}
    missile: Mapping[Name, Points] = {}


class ShockScenario(Scenario):
    turns: Annotated[int, Field(ge=1, le=1000)] | None = None
    """Left out, the game ends with the turn of its last event card, if it has any."""
    missile: bool = False
    events: Annotated[
        tuple[Annotated[tuple[CardName, ...], Field(max_length=100)], ...], Field(max_length=10)
    ] = ()
    items: Annotated[tuple[Name, ...], Field(max_length=100)] = ()
    ship: Name = "ship"
    deployment: Mapping[Name, Deployment] = {}
    reinforcements: Reinforcements = Reinforcements()
    vips: VipPlan | None = None
    scoring: Mapping[Name, Scoring] = {}

    @property
    def cards(self) -> list[str]:
        return [card for section in self.events for card in section]

    @property
    def last_turn(self) -> int | None:
        return self.turns or (len(self.cards) + 1 if self.cards else None)
