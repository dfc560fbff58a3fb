"""Moving a unit on a measured table: where it is told to go, and a route there for each of its models."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple
from weakref import WeakKeyDictionary

from referee.common.errors import Refusal
from referee.engine.builtin import corrections
from referee.engine.commands.names import Party, Place, on_the_table
from referee.engine.parties import called
from referee.engine.play import AnyPlay
from referee.engine.state import M
from referee.geometry import formations
from referee.geometry.effort import Effort
from referee.geometry.notation import compass, inches
from referee.geometry.paths import Walker
from referee.geometry.points import Point, Vector, centre
from referee.geometry.routes import Route

Routes = dict[str, Route]
"""By each model's name."""
_BESIDE = 4
"""A unit that is sent to another stops with their middles this far apart."""
_SHORT = 1
"""A model with this much of its move left has stopped short."""
_EFFORTS: WeakKeyDictionary[AnyPlay, Effort] = WeakKeyDictionary()


def effort_of(play: AnyPlay) -> Effort:
    """All the moves of one command share one limit on path-finding."""
    return _EFFORTS.setdefault(play, Effort())


def no_way(walker: Walker, goal: Point, obstacle: str) -> str:
    """Why a move is refused. It claims that there is no way only if the search was finished."""
    if goal in walker.gave_up:
        return f"No way was found for {walker.base.name} to {goal}, past {obstacle}: there are too many to try."
    return f"{walker.base.name} has no way to {goal}: {obstacle} is in the way."


def move_usage(ending: str = "") -> list[str]:
    """The usage lines of a `move` command: one for each kind of `Destination`."""
    return [f"move WHO {where} {ending}".strip() for where in ("to TARGET", "POINT", "VECTOR", "heading:DIR")]


class Destination(NamedTuple):
    """One of these is given. A move to a point or by a vector is exact; the others go as far as they can."""

    target: Party[Any] | Place | None = None
    point: Point | None = None
    vector: Vector | None = None
    heading: float | None = None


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

    @property
    def origin(self) -> Point:
        """Where a vector starts."""
        return self.middle

    @property
    def command_radius(self) -> float:
        """How far from the leader the rest may end."""
        return math.inf

    def warn_of_unfinished_searches(self, routes: Mapping[str, Route]) -> None:
        """Names those that have stopped short of a place to which there may be a way."""
        short = [
            walker.base.name
            for walker in self.walkers
            if walker.gave_up and routes[walker.base.name].cost < walker.allowance - _SHORT
        ]
        if short:
            who = called(self.play, [mover for mover in self.movers if mover.name in short])
            self.play.say(
                f"There are too many ways to try, so {who} may have missed a better one. Correct that with place.",
                "warning",
            )

    def routes_to(self, where: Destination) -> Routes:
        if where.target:
            return self.to(where.target)
        if where.heading is not None:
            return self.heading(where.heading)
        goal = self.origin.step(where.vector.bearing, where.vector.inches) if where.vector else where.point
        return self.exactly(on_the_table(self.play, goal or self.middle))

    def toward(self, goal: Point) -> Routes:
        """In formation, with its middle as near to the goal as it can get."""
        lead = self.movers[0].at.shifted(self.middle, goal)
        return formations.march(self.walkers, self.standing, lead, command=self.command_radius)

    def heading(self, bearing: float) -> Routes:
        return self.toward(self.middle.step(bearing, min(walker.allowance for walker in self.walkers)))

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
