"""Bug holes and landing points: what they add to a game's state, scenarios, commands and views."""

from collections.abc import Collection
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast

from pydantic import Field

from referee.engine.book import Book, require
from referee.engine.builtin.layout import lay_fixture, replace_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import new_name, spare_name
from referee.engine.commands.rights import keeper_in_set_up
from referee.engine.play import Play
from referee.engine.ruleset import Ruleset
from referee.engine.scenario import MOST_FIXTURES, Scenario
from referee.engine.state import Fixture, M, State
from referee.engine.views import FixtureView, xy
from referee.geometry.notation import Direction
from referee.geometry.points import Point, centre, distance_to_segment, within
from referee.geometry.shapes import Disc
from referee.geometry.terrain import Ground

P = TypeVar("P")
_IN_THE_FACE = 1
"""A hole this near to the edge of a cliff is in it."""


def _cliff_face(ground: Ground, point: Point) -> tuple[str, float | None]:
    """The cliff at this point, if there is one, and the bearing straight out from it."""
    cliffs = (f for f in ground.joined if f.kind.raised and "barred" in f.kind.crossing.values())
    cliff = min(cliffs, key=lambda feature: feature.shape.edge_distance(point), default=None)
    if not cliff or not within(cliff.shape.edge_distance(point), _IN_THE_FACE):
        return "", None
    shape = cliff.shape
    if isinstance(shape, Disc):
        return cliff.name, round(shape.centre.bearing(point), 6)
    start, end = min(shape.edges, key=lambda edge: distance_to_segment(point, *edge))
    across = start.bearing(end) + 90
    leads_in = shape.contains(centre([start, end]).step(across, 0.001))
    return cliff.name, round(across + 180 if leads_in else across, 6) % 360


class Hole(Fixture):
    facing: Direction | None = None
    """Straight out from its cliff. A hole in flat ground has none."""
    open: bool = True

    def faced(self, bearing: float) -> Self:
        return self.but(facing=bearing)

    def carried_to(self, point: Point, ground: Ground) -> Self:
        """It faces out from the cliff that it is put in. Along the same face, a facing that was given is kept."""
        before, after = _cliff_face(ground, self.at), _cliff_face(ground, point)
        return self.moved_to(point).but(facing=self.facing if before == after else after[1])

    def turned(self, degrees: float) -> Self:
        return self.faced(((self.facing or 0) + degrees) % 360)


class Landmark(Fixture):
    landing: bool = False


class StateWithHoles(State[M]):
    holes: tuple[Hole, ...] = ()
    landmarks: tuple[Landmark, ...] = ()


class ScenarioWithHoles(Scenario):
    FIXTURES = ("holes", "landmarks")

    holes: Annotated[tuple[Hole, ...], Field(max_length=MOST_FIXTURES)] = ()
    """A hole in a cliff faces straight out from it."""
    landmarks: Annotated[tuple[Landmark, ...], Field(max_length=MOST_FIXTURES)] = ()
    """Named points. A ship may come down on those marked `landing`."""


PlayWithHoles = Play[StateWithHoles[Any], Book, Scenario]


@command(
    Kind.CORRECTION,
    "hole NAME POINT [facing facing:DIR]",
    "hole POINT [facing facing:DIR]",
    "hole NAME open",
    "hole NAME sealed",
    examples=["hole h4 40,48 facing s", "hole h1 sealed"],
    by=keeper_in_set_up,
)
def hole(
    play: PlayWithHoles, name: str = "", point: Point | None = None, facing: float | None = None, sealed: bool = False
) -> None:
    """Add a bug hole, or correct whether one is open. A hole in a cliff faces straight out from it.

    `place`, `remove`, `rotate` and `rename` take a hole too. One that is placed in another cliff face turns to suit it.
    """
    if point:
        name = name or spare_name(play, "h")
        hole_type = cast(RulesetWithHoles[Any], play.ruleset).hole_type
        lay_fixture(play, "holes", hole_type(name=new_name(play, name), at=point, facing=facing))
        play.say(f"Added hole {name} at {point}.")
        return
    holes = {hole.name: hole for hole in play.state.holes}
    require(name, holes, "hole")
    replace_fixture(play, name, holes[name].but(open=not sealed))
    play.say(f"{name} is {'sealed' if sealed else 'open'}.")


@command(Kind.CORRECTION, "landmark NAME POINT [landing]", examples=["landmark lz2 50,12 landing"])
def landmark(play: PlayWithHoles, name: str, point: Point, landing: bool = False) -> None:
    """Name a point on the table. With `landing`, a ship may come down there."""
    lay_fixture(play, "landmarks", Landmark(name=new_name(play, name), at=point, landing=landing))
    play.say(f"Added {'landing point' if landing else 'landmark'} {name} at {point}.")


def _hole_view(hole: Hole, *, hidden: bool) -> FixtureView:
    shown = FixtureView(
        name=hole.name,
        at=hole.at,
        kind="hole",
        sign="◌" if hidden else "◎",
        look="opening",
        summary="open hole",
        facing=hole.facing,
        hidden=hidden,
    )
    return shown if hole.open else shown._replace(kind="closed hole", sign="⊗", look="closed", summary="sealed hole")


def _landmark_view(landmark: Landmark) -> FixtureView:
    if landmark.landing:
        return FixtureView(landmark.name, landmark.at, "landing point", "⊕", "target")
    return FixtureView(landmark.name, landmark.at, "landmark")


class RulesetWithHoles(Ruleset[P]):
    scenario_type: ClassVar[type[Scenario]] = ScenarioWithHoles
    state_type: ClassVar[type[State[Any]]] = StateWithHoles
    hole_type: ClassVar[type[Hole]] = Hole
    fixture_commands = (hole, landmark)
    fixture_nouns = ("a hole",)
    opening_signs = ("◎ hole", "⊗ sealed hole")
    point_signs = ("⊕ landing point", "◊ landmark")
    naming_hint = "Give it a name with landmark."

    def fixture_views(self, state: StateWithHoles[Any], unseen: Collection[str]) -> list[FixtureView]:
        holes = [_hole_view(hole, hidden=hole.name in unseen) for hole in state.holes]
        return [*holes, *map(_landmark_view, state.landmarks)]

    def fixture_data(self, state: StateWithHoles[Any]) -> dict[str, Any]:
        return {
            "holes": [{"name": hole.name, **xy(hole.at), "open": hole.open} for hole in state.holes],
            "landmarks": [{"name": each.name, **xy(each.at), "landing": each.landing} for each in state.landmarks],
        }
