"""Moving a unit on a measured table: where it is told to go, and a route there for each of its models."""

from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple
from weakref import WeakKeyDictionary

from referee.common.errors import Refusal
from referee.engine.builtin import corrections
from referee.engine.commands.names import Party, Place, on_the_table
from referee.engine.play import AnyPlay
from referee.engine.speech import opening, pointed_out, unit_named
from referee.engine.state import M
from referee.geometry import formations
from referee.geometry.bases import Base
from referee.geometry.effort import Effort
from referee.geometry.marching.bonds import Bond, Places
from referee.geometry.marching.charge import charge
from referee.geometry.marching.march import Plan, march
from referee.geometry.notation import compass, inches
from referee.geometry.paths import Walker
from referee.geometry.points import Point, Vector, centre
from referee.geometry.routes import Route
from referee.geometry.shapes import Shape

Routes = dict[str, Route]
"""By each model's name."""
_BESIDE = 4
"""A unit that is sent to another stops with their middles this far apart."""
_EFFORTS: WeakKeyDictionary[AnyPlay, Effort] = WeakKeyDictionary()


def effort_of(play: AnyPlay) -> Effort:
    """All the moves of one command share one limit on path-finding."""
    return _EFFORTS.setdefault(play, Effort())


def via_words(points: Sequence[Point]) -> str:
    """To add to an order that is suggested."""
    return " ".join([" via", *map(str, points)]) if points else ""


def move_usage(ending: str = "") -> list[str]:
    """The usage lines of a `move` command: one for each kind of `Destination`."""
    return [f"move WHO {where} {ending}".strip() for where in ("to TARGET", "POINT", "VECTOR", "heading:DIR")]


class Destination(NamedTuple):
    """One of these is given. A move to a point or by a vector is exact; the others go as far as they can."""

    target: Party[Any] | Place | None = None
    point: Point | None = None
    vector: Vector | None = None
    heading: float | None = None
    via: Sequence[Point] = ()
    """The player's own route there. A vector or a heading starts from the last of these points."""


def moved_in_set_up(
    play: AnyPlay, who: Party[Any], where: Destination, facing: float | None = None, *, roof: bool = False
) -> bool:
    """Before the first turn an exact move is free, and just places the models. Returns whether this was one."""
    if play.state.turn or not (where.point or where.vector):
        return False
    corrections.place(play, who, where.point, where.vector, facing, roof)
    return True


def refuse_move_to_itself(who: Party[Any], where: Destination) -> None:
    if isinstance(where.target, Party) and {m.name for m in where.target.models} & {m.name for m in who.models}:
        raise Refusal(f"{who.name} cannot move to itself. Name another target.")


def middle_of(routes: Mapping[str, Route]) -> Point:
    """Where the unit's middle ends up."""
    return centre(route.end for route in routes.values())


def last_heading(route: Route) -> float:
    return route.at(max(route.length - 0.01, 0)).bearing(route.end)


def displacement(start: Point, end: Point) -> str:
    """Such as `6" north to 20,16`."""
    return f"{inches(start.distance(end))} {compass(start.bearing(end))} to {end}"


class Move(Generic[M]):
    """Some models of one unit, about to move. The first leads. A game overrides what its own rules change."""

    walkers: Sequence[Walker]
    """One for each mover. Whoever makes the move sets these."""

    def __init__(self, play: AnyPlay, movers: Sequence[M]) -> None:
        self.play, self.movers = play, list(movers)
        self.names = {mover.name for mover in movers}
        self.standing = [base for base in play.crowd if base.name not in self.names]
        self.middle = centre(mover.at for mover in movers)
        self.via: Sequence[Point] = ()
        self.goal: Point | None = None
        """Where its middle must end, in an exact move."""
        self.plan = Plan({}, {})
        """The latest that was made, which the reply explains."""
        self.is_at_the_edge = False
        """It was sent in a direction that leads straight off the table."""

    @property
    def origin(self) -> Point:
        """Where a vector starts."""
        return self.middle

    @property
    def bond(self) -> Bond:
        """What keeps the movers together."""
        return Bond()

    def unit_of(self, model: str) -> str:
        return model and unit_named(self.play, self.play.state.models[model].unit)

    def obstacle(self, walker: Walker, goal: Point) -> str:
        """The terrain or the unit that first stops a straight move to the goal, if any does."""
        blocker = walker.blocker(goal)
        return self.unit_of(blocker.name) if isinstance(blocker, Base) else blocker.name if blocker else ""

    def named(self, walker: Walker) -> str:
        return pointed_out(self.play, self.play.state.models[walker.base.name])

    def no_way(self, walker: Walker, goal: Point) -> str:
        """Why a move is refused. It claims that there is no way only if the search was finished."""
        who, obstacle = self.named(walker), self.obstacle(walker, goal) or "the terrain"
        if goal in walker.gave_up:
            return f"No way was found for {who} to {goal}, past {obstacle}: there are too many to try."
        return opening(f"{who} has no way to {goal}: {obstacle} is in the way.")

    def _go_by(self, points: Sequence[Point]) -> None:
        """Each keeps its place in the formation at every point, or passes through the point itself if it cannot."""
        for point in points:
            on_the_table(self.play, point)
            routed = []
            for walker in self.walkers:
                own = walker.base.at.shifted(self.middle, point)
                keeps_up = len(walker.via) == len(self.via)
                choices = ([point] if walker.divider(point, own) else [own, point]) if keeps_up else []
                routed.append(next(filter(None, (walker.by_way_of([spot]) for spot in choices)), None))
            if not any(routed):
                raise Refusal(f"{self.no_way(self.walkers[0], point)} Choose another point to go by.")
            self.walkers = [new or old for new, old in zip(routed, self.walkers, strict=True)]
            self.via = [*self.via, point]

    def routes_to(self, where: Destination) -> Routes:
        self._go_by(where.via)
        if where.target:
            return self.to(where.target)
        if where.heading is not None:
            return self.heading(where.heading)
        start = self.via[-1] if self.via else self.origin
        goal = start.step(where.vector.bearing, where.vector.inches) if where.vector else where.point
        self.goal = on_the_table(self.play, goal or self.middle)
        return self.exactly(self.goal)

    def places(self, goal: Point) -> dict[str, Point]:
        """The formation, with its middle on the goal."""
        return {mover.name: mover.at.shifted(self.middle, goal) for mover in self.movers}

    def to_places(self, places: Places, bearing: float | None = None) -> Routes:
        self.plan = march(self.walkers, self.standing, places, self.bond, exact=bool(self.goal), bearing=bearing)
        return self.plan.routes

    def charging(self, targets: Sequence[Base], *, vanish: bool = False) -> Routes:
        self.plan = charge(self.walkers, self.standing, targets, self.bond, vanish=vanish)
        return self.plan.routes

    def into(self, area: Shape) -> Routes:
        return self.to_places(formations.places_in(area, [walker.base for walker in self.walkers], self.standing))

    def toward(self, goal: Point, bearing: float | None = None) -> Routes:
        """In formation, with its middle as near to the goal as it can get."""
        return self.to_places(self.places(goal), bearing)

    @property
    def pace(self) -> float:
        """How far it tries to go when it is given only a direction."""
        return min((walker.allowance for walker in self.walkers if walker.allowance), default=0)

    def heading(self, bearing: float) -> Routes:
        goal = (self.via[-1] if self.via else self.middle).step(bearing, self.pace)
        self.is_at_the_edge = not all(self.play.ground.holds(m.at.shifted(self.middle, goal)) for m in self.movers)
        return self.toward(goal, bearing)

    def beside(self, other: Party[M]) -> Routes:
        return self.toward(other.at.toward(self.middle, min(_BESIDE, other.at.distance(self.middle))))

    def to(self, target: Party[M] | Place) -> Routes:
        return self.beside(target) if isinstance(target, Party) else self.toward(target.at)

    def exactly(self, goal: Point) -> Routes:
        """With its middle on the goal. It is a breach if any of it cannot get to its place there."""
        routes = {}
        for walker in self.walkers:
            name, spot = walker.base.name, self.play.ground.clamp(walker.base.at.shifted(self.middle, goal))
            if not (route := walker.reach(spot)):
                verdict = f"{name} cannot get to {spot} with a move of {inches(walker.allowance)}."
                self.play.breach(verdict, cure=f"Go as far as possible with to {goal}")
            routes[name] = route or Route([walker.base.at, spot])
        floor = formations.StandingBases(self.standing)
        return {walker.base.name: floor.end(walker, routes[walker.base.name]) for walker in self.walkers}
