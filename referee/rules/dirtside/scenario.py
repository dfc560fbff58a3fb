"""What a Dirtside scenario file adds to the table and the forces."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from referee.common.fields import AnySpelling, Count, Name
from referee.common.frozen import Frozen
from referee.engine.scenario import MOST_FIXTURES, MOST_MODELS, UnitPlan
from referee.engine.state import Fixture
from referee.geometry.edges import EDGES, Edge
from referee.geometry.notation import Spot
from referee.mechanics.holes import Hole, ScenarioWithHoles

Quality = Annotated[Literal["regular", "veteran"], AnySpelling]
Leadership = Annotated[int, Field(ge=1, le=3)]
SideName = Annotated[Literal["mi", "bugs"], AnySpelling]
Worth = Annotated[int, Field(ge=0, le=1000)]


class BugHole(Hole):
    worth: Worth = 0
    """Of its objective marker. Left out, one is drawn from the pool."""
    found: bool = False
    """It is on the real table."""
    dug: bool = False
    """It was opened during play, and so has no objective."""
    entered: bool = False
    """Humans have been down it, and all know its worth."""
    holder: SideName = "bugs"


class Objective(Fixture):
    worth: Worth = 0
    """Left out, a marker is drawn from the pool."""
    holder: SideName | None = None
    seen_by: tuple[SideName, ...] = ()
    """Those who have looked at its worth, besides its holder."""


FURTHEST_TRIGGER = 100


class Mine(Fixture):
    below: bool = False
    """In a tunnel, and not on the surface."""
    trigger: Annotated[float, Field(gt=0, le=FURTHEST_TRIGGER)] | None = None
    """A standing order: it goes off when a moving human comes within so many inches."""


class TunnelPlan(Frozen):
    name: Name | None = None
    ends: tuple[Annotated[str, Field(max_length=60)], Annotated[str, Field(max_length=60)]]
    """Each is a hole's name or a point."""


class ForcePlan(UnitPlan):
    quality: Quality = "regular"
    leadership: Leadership = 2
    headquarters: bool = False
    """It is the force's command unit, which can rally others."""
    dug_in: bool = False
    below: bool = False
    """It starts in a tunnel: the one named, or the nearest to `at`, or else any that has room."""
    tunnel: Name | None = None
    off_table: bool = False
    """For a Brain."""
    brain: Name | None = None
    """Left out, the units are shared evenly between the Brains."""
    worth: Worth = 0
    """Of a Brain's objective marker. Left out, one is drawn from the pool."""
    nukes: Count = 0
    """How many of its workers carry one."""
    carried_by: Name | None = None
    """The unit in whose transports its teams start or, for a Brain, whose worker carries it."""
    drop_at: Spot | None = None
    """Where it aims for in a combat drop, unless told otherwise."""

    @property
    def on_surface(self) -> bool:
        return not (self.below or self.tunnel or self.off_table)


class NetworkPlan(Frozen):
    zone: Annotated[Literal["anywhere", "baseline", "rear", "battle-area"], AnySpelling] | None = None
    """How far from their edge the Bugs' tunnels may run; with "baseline" they have no holes. Left out, it
    follows from who attacks."""
    holes: Annotated[int, Field(ge=1, le=30)] | None = None
    """In a random network. By default, one for every two units."""


class DirtScenario(ScenarioWithHoles):
    turns: Annotated[int, Field(ge=1, le=1000)] | None = None
    """The game's length."""
    attacker: SideName | None = None
    """Left out, it is a meeting engagement."""
    baselines: Mapping[SideName, Annotated[Edge, AnySpelling]] = {"mi": "south", "bugs": "north"}
    """Each side's own edge."""
    drop: Annotated[Literal["never", "may", "roll"], AnySpelling] = "never"
    """Whether the M.I. arrive by combat drop. With "roll", a die may force them to."""
    sudden_victory: bool = False
    """The M.I. win at once by closing all the holes that the Bugs began with."""
    brains: Annotated[Literal["anywhere", "on-table", "below"], AnySpelling] = "anywhere"
    """Where the Brains must start. Unless it is "anywhere", they cannot leave the table."""
    nukes: tuple[Annotated[Literal["packs", "mines", "carriers"], AnySpelling], ...] = ()
    """Those allowed: the command suits' packs, the Bugs' mines, and workers who carry them."""
    network: NetworkPlan = NetworkPlan()
    """If the file lists no holes or tunnels, a legal network is laid at random for each game."""
    holes: Annotated[tuple[BugHole, ...], Field(max_length=MOST_FIXTURES)] = ()
    """These are secret until they are found."""
    tunnels: Annotated[tuple[TunnelPlan, ...], Field(max_length=MOST_FIXTURES)] = ()
    """Each runs straight between its two `ends`: holes' names, or points."""
    mines: Annotated[tuple[Mine, ...], Field(max_length=MOST_FIXTURES)] = ()
    """Nukes that the Bugs have buried."""
    objectives: Annotated[tuple[Objective, ...], Field(max_length=MOST_FIXTURES)] = ()
    """Face-down markers on the surface. Holes and Brains have their own."""
    units: Annotated[tuple[ForcePlan, ...], Field(max_length=MOST_MODELS)] = ()
    """Each is a ready-made `squad` or a `mix`, `at` a point or `below` ground; or a list of `models`."""

    @property
    def zone(self) -> str:
        usual = {"mi": "battle-area", "bugs": "baseline", None: "rear"}[self.attacker]
        return self.network.zone or ("anywhere" if self.free_play else usual)

    def baseline(self, side: str) -> Edge:
        own = {str(name): edge for name, edge in self.baselines.items()}
        if side in own:
            return own[side]
        facing = next(iter(own.values()), "north" if side == "mi" else "south")
        return EDGES[(EDGES.index(facing) + 2) % 4]
