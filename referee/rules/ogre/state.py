"""The state of a game of Ogre."""

from collections.abc import Mapping
from typing import Any, Literal

from referee.common.frozen import Frozen
from referee.engine.hex_table import HexModel
from referee.engine.play import Play
from referee.engine.state import Colour, Layer, State
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import OgreBook
from referee.rules.ogre.scenario import OgreScenario

Phase = Literal["move", "fire", "second"]
PHASES: tuple[Phase, ...] = ("move", "fire", "second")
DESTROYED, ESCAPED, SURRENDERED = "destroyed", "escaped", "surrendered"


class Loss(Frozen):
    part: str
    count: int
    credit: str = ""
    """The side that scores for it. None does for a missile that was fired."""


class Piece(HexModel):
    """One counter, or one squad."""

    carrier: str = ""
    losses: tuple[Loss, ...] = ()
    disabled: int = 0
    """How many of its side's turns must begin before it recovers."""
    bogged: bool = False
    """Disabled by terrain, until it makes its roll."""
    stuck: bool = False
    covered: bool = False
    wave: int = 0
    entry: Hex = ""
    """Where it must come on."""
    held_entry: Hex = ""
    """The rolled entry point, if enemies were on it. It may come on there instead, and fight."""
    aim: Hex = ""
    """Where it will drop."""
    held: bool = False
    """It stays in orbit until it is ordered down, or its side's movement ends."""

    # Since its side's turn began
    spent: int = 0
    """Movement points, in this phase."""
    second: bool = False
    """Whether that is its second move."""
    off_road: bool = False
    halted: bool = False
    hazard: bool = False
    """It has yet to roll for the terrain that it entered."""
    rams: int = 0
    fired: Mapping[str, int] = {}
    sprayed: tuple[str, ...] = ()
    """Those at whom it has fired its anti-personnel guns."""
    idle: bool = False
    """It can do nothing more."""

    @property
    def layer(self) -> Layer:
        return "carried" if self.carrier and self.hex else "surface" if self.hex else "away"

    @property
    def is_disabled(self) -> bool:
        return bool(self.disabled) or self.bogged


FRESH: dict[str, Any] = {
    field: Piece.model_fields[field].default
    for field in ("spent", "second", "off_road", "halted", "hazard", "rams", "fired", "sprayed", "idle")
}
"""The values that these fields go back to when any side's turn begins."""
SECOND_MOVE: dict[str, Any] = {"second": True, "spent": 0, "off_road": False}
"""What changes as a GEV starts its second move."""


class Player(Frozen):
    title: str
    colour: Colour
    wave: int = 0
    """How many he has had."""
    radioed: int = 0
    """The last turn in which he called the command post."""


class Moment(Frozen):
    turn: int
    side: str
    phase: Phase = "move"


class Nuke(Frozen):
    name: str
    side: str
    hex: Hex = ""
    """Empty to those who do not know it."""
    spent: bool = False


class Arrangement(Frozen):
    """One of the scenario's values, as the umpire has changed it."""

    path: tuple[str, ...]
    value: int | str | tuple[str, ...]


class OgreState(State[Piece]):
    models: Mapping[str, Piece] = {}
    players: Mapping[str, Player] = {}
    seats: tuple[str, ...] = ()
    """The order of play."""
    phase: Phase = "move"
    winner: str = ""
    busy: Mapping[Hex, Moment] = {}
    """Entry points, and when each is free again."""
    closed: Mapping[Hex, Moment] = {}
    """Hexes under falling rock, and when each opens."""
    cliffs: Mapping[str, int] = {}
    """The damage done to each."""
    nukes: tuple[Nuke, ...] = ()
    blasts: tuple[Hex, ...] = ()
    """Of this turn's cruise missiles."""
    arranged: tuple[Arrangement, ...] = ()

    def has_come(self, moment: Moment) -> bool:
        def clock(turn: int, side: str, phase: Phase) -> tuple[int, int, int]:
            return turn, self.seats.index(side) if side in self.seats else 0, PHASES.index(phase)

        # Free play has no order within a turn.
        if not self.up:
            return self.turn >= moment.turn
        return clock(self.turn, self.up, self.phase) >= clock(moment.turn, moment.side, moment.phase)

    def names(self) -> list[str]:
        return [*super().names(), *(nuke.name for nuke in self.nukes)]


OgrePlay = Play[OgreState, OgreBook, OgreScenario]
