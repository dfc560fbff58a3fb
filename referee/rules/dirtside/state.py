"""The state of a game of Dirtside."""

from collections.abc import Mapping
from typing import Literal, Self

from referee.common.errors import Refusal
from referee.common.frozen import Frozen
from referee.engine.play import Play
from referee.engine.state import Fixture, Layer, Model, Unit
from referee.geometry.edges import Edge
from referee.geometry.notation import Spot
from referee.geometry.points import Point, centre
from referee.geometry.tunnels import Section, TunnelSpot
from referee.mechanics.holes import StateWithHoles
from referee.rules.dirtside.book import DirtBook
from referee.rules.dirtside.scenario import BugHole, DirtScenario, Mine, Objective, Quality, SideName

KILLED, LOST, WITHDRAWN, CAPTURED = "killed", "lost in the drop", "withdrawn", "captured"

LEVELS = ("confident", "steady", "shaken", "broken", "routed")
CONFIDENT, STEADY, SHAKEN, BROKEN, ROUTED = range(5)


class Element(Model):
    # Where it is
    below: bool = False
    tunnel: str = ""
    """The tunnel that it is in. At the foot of a hole it may have none."""
    came_down: str = ""
    """The hole by which a human went below."""
    carrier: str = ""
    """The transport, worker or suit that it goes with."""
    off_table: bool = False

    # What the enemy knows
    revealed: bool = False
    """Its type is known."""
    seen: bool = False
    """Humans can see it, though it is below ground."""
    numbered: bool = False
    """A bug's number is fixed once humans have seen it, or its owner has typed it."""

    # This turn
    spent: float = 0
    """The movement factors that it has used."""
    moved: bool = False
    """Its move is over. Using a hole or a transport spends factors, but leaves the move open."""
    turned: bool = False
    acted: bool = False
    steady: bool = False
    """It fired at its full die, so it may use only half its move."""
    may_hurry: bool = False
    """The result of that fire was declared, so the table knows which die it rolled. A longer move may be given."""
    travelling: bool = False

    # Until it changes
    damaged: bool = False
    immobilised: bool = False
    systems_down: bool = False
    dug_in: bool = False
    hull_down: bool = False
    turret_down: bool = False
    smoke_laid: int = 0
    """The turn in which it laid the puff of smoke that it stands behind."""
    evading: bool = False
    held: bool = False
    """A worker is touching it."""
    nukes_fired: int = 0
    nuke: bool = False
    """It is a worker that carries one."""
    worth: int = 0
    """Of a Brain's objective marker."""

    @property
    def layer(self) -> Layer:
        return "away" if self.off_table else "carried" if self.carrier else "below" if self.below else "surface"

    @property
    def tunnel_spot(self) -> TunnelSpot:
        return TunnelSpot(self.tunnel, self.at)


NEW_TURN = {
    "activated": False,
    "spent": 0.0,
    "moved": False,
    "turned": False,
    "acted": False,
    "steady": False,
    "may_hurry": False,
    "travelling": False,
}
IN_THE_OPEN = {"dug_in": False, "hull_down": False, "turret_down": False, "smoke_laid": 0}
"""What an element gives up by moving."""


class Digging(Frozen):
    """A standing order."""

    bearing: float
    goal: Spot | None = None
    workers: int | None = None
    """By default, all of them."""


class Force(Unit):
    quality: Quality = "regular"
    leadership: int = 2
    confidence: int = CONFIDENT
    headquarters: bool = False
    under_fire: bool = False
    dropped: bool = False
    """It must regain its integrity before anything else."""
    brain: str = ""
    overloaded: bool = False
    """Its Brain commands too many."""
    digging: Digging | None = None

    # This turn
    waiting: bool = False
    """It is holding its activation for opportunity fire."""
    tested: bool = False
    """It has passed its reaction test to move."""
    directed: bool = False
    """Its fire is directed or, if it is a Brain, it has directed another's."""
    has_dug: bool = False
    followed_through: bool = False


UNIT_NEW_TURN = {"waiting": False, "tested": False, "directed": False, "has_dug": False, "followed_through": False}


class Tunnel(Fixture):
    to: Spot
    explored: tuple[float, float] | None = None
    """The stretch that humans have seen, in inches from its start."""

    @property
    def section(self) -> Section:
        return Section(self.name, self.at, self.to)

    @property
    def middle(self) -> Point:
        return centre([self.at, self.to])

    def moved_to(self, point: Point) -> Self:
        raise Refusal(f"{self.name} is fixed by its ends. Move its holes, or remove it and lay another.")


class Strike(Frozen):
    """Fire that has been called, and is yet to land."""

    shell: Literal["nuke", "hef", "mak", "harass"]
    at: Spot
    tunnel: str | None = None
    """For a nuke below ground."""
    line: float | None = None
    """The bearing along which an open sheaf is spread."""
    due: bool = False
    """The enemy has had his activation."""


class Terms(Frozen):
    """The kind of battle, once the umpire has changed it. These take the place of the scenario's."""

    attacker: SideName | None
    baselines: Mapping[SideName, Edge]
    drop: Literal["never", "may", "roll"]


class DirtState(StateWithHoles[Element]):
    units: Mapping[str, Force] = {}
    models: Mapping[str, Element] = {}
    holes: tuple[BugHole, ...] = ()
    tunnels: tuple[Tunnel, ...] = ()
    mines: tuple[Mine, ...] = ()
    objectives: tuple[Objective, ...] = ()
    strikes: tuple[Strike, ...] = ()
    terms: Terms | None = None
    leaderless: bool = False
    """The Bugs have lost all their Brains."""
    bug_nukes: int = 0
    missions: tuple[int, ...] = ()
    """The turns on which ortillery was called."""
    wind: float | None = None
    """The bearing toward which smoke runs."""

    # This turn
    chooser: str = ""
    """The side that picks who starts, until someone does."""
    traffic: Mapping[str, int] = {}
    heard: tuple[Spot, ...] = ()
    """The south-west corners of the squares in which digging was last heard."""
    reported: tuple[Spot, ...] = ()
    """The squares that the players have been told of since this turn began."""
    no_offensives: bool = False

    # Only in the game as the M.I. know it
    face_down: tuple[Spot, ...] = ()
    """The objective markers of hidden holes and Brains, under the option that shows them."""
    hidden_points: int = 0
    """What the Bugs score for those, once the game is over."""

    def markers(self) -> list[Objective | BugHole]:
        """The objectives that stay in one place."""
        return [*self.objectives, *(hole for hole in self.holes if not hole.dug)]


DirtPlay = Play[DirtState, DirtBook, DirtScenario]
