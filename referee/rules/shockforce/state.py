"""The state of a game of Shock Force."""

from collections.abc import Mapping
from typing import Literal

from referee.chance.decks import Deck
from referee.common.frozen import Frozen
from referee.engine.play import Play
from referee.engine.state import Model
from referee.geometry.edges import Edge
from referee.geometry.notation import Spot
from referee.mechanics.holes import StateWithHoles
from referee.rules.shockforce.book import ShockBook
from referee.rules.shockforce.scenario import Deployment, Effect, RelativeEdge, ShockScenario

KILLED, ROUTED, FLED, MISSILE = "killed", "routed", "fled", "missile"
ABOARD, EVACUATED, FLOWN = "aboard", "evacuated", "flown"
CARRIED, CAPTURED = "carried", "captured"
BELOW = "below"


class Figure(Model):
    # This turn
    moved: bool = False
    attacks: int = 0
    """How many it has made or put in reserve."""
    planted: bool = False
    """It took the stand-still die, so it cannot move."""
    stopped: bool = False
    move_ended: bool = False
    """It moved and then attacked, so it can turn no further."""
    crewing: str = ""
    """The gun that he is spending the turn on."""
    takes_no_orders: bool = False
    entered_at: Spot | None = None
    head_start: float = 0
    """How far from its entry point it was set down. Its move is measured from that point."""

    # Until it next activates
    reserve: int = 0
    steady: bool = False
    """It went on reserve without moving, so its weapon gains the stand-still die."""

    # For the game
    named_leader: bool = False
    fell_leading: bool = False
    items: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    """One-shot weapons that it has fired."""
    maddened: bool = False
    """The psychic has cut it off from the Brain."""
    captive: str = ""
    """The model that it is carrying off."""
    escaped_on: int | None = None
    """The turn on which a VIP ran from the hole, until he is first safe indoors."""


NEW_TURN = {
    "activated": False,
    "moved": False,
    "attacks": 0,
    "planted": False,
    "stopped": False,
    "move_ended": False,
    "takes_no_orders": False,
    "crewing": "",
    "entered_at": None,
    "head_start": 0.0,
}


class Due(Frozen):
    """Something that is yet to happen this turn."""

    effect: Effect | Literal["scouts"]
    unit: str = ""
    at: Spot | None = None
    needs: int = 0
    put_off: bool = False
    """The M.I. have chosen to wait, so it lasts from turn to turn."""


class Amendments(Frozen):
    """What the umpire has changed in the scenario's set-up. An empty field leaves the scenario's own."""

    deployment: Mapping[str, Deployment] = {}
    entry: Edge | RelativeEdge | Literal["none"] | None = None
    mech_edge: Edge | None = None
    vip_hole: str = ""
    refuge: str = ""
    base: str = ""


class ShockState(StateWithHoles[Figure]):
    models: Mapping[str, Figure] = {}
    activations_over: bool = False
    moving: tuple[str, ...] = ()
    """The models in mid-move while reserve fire is asked about."""
    events: Deck = Deck()
    items: Deck = Deck()
    card: str = ""
    """The event card that was drawn this turn."""
    next_card: str = ""
    """The card that the umpire has put on top of the deck."""
    due: tuple[Due, ...] = ()
    settled: tuple[str, ...] = ()
    """The end-of-turn steps that have been taken this turn."""
    brain_below: str = ""
    """The hole in which the Brain is waiting."""
    returned: tuple[str, ...] = ()
    """The squads that have had their scout patrol, and those patrols."""
    rout_tests: Mapping[str, bool] = {}
    """The units that must test this turn, or need not, whatever their losses."""
    amendments: Amendments = Amendments()
    started_at: tuple[Spot, ...] = ()
    """Where each M.I. unit stood as the game began."""
    holder: str = ""
    """The side that held the base at the end."""


ShockPlay = Play[ShockState, ShockBook, ShockScenario]
