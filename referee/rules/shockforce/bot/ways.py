"""A group's way to a goal, by the rules' own path-finding, and the spots along it at which it could stop."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from referee.geometry.bases import Base
from referee.geometry.paths import Walker
from referee.geometry.points import Point
from referee.geometry.routes import Route
from referee.geometry.terrain import Feature, Ground
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import ramp
from referee.rules.shockforce.state import ShockPlay
from referee.rules.shockforce.units.figures import mobility_of

_RINGS = (0, 0.1, 0.25, 0.5, 1)
"""Where to look for standing room round a goal that has none, in shares of the way back to the group."""


class _Guide(NamedTuple):
    """The figure nearest to a group's middle. Other figures are no obstacle to it, since they will move."""

    ground: Ground
    base: Base
    mobility: str
    move: float
    climb_within: float

    def walker(self) -> Walker:
        return Walker(
            self.ground, self.base, mobility=self.mobility, allowance=self.move, climb_within=self.climb_within
        )


def _guide_of(play: ShockPlay, group: Group) -> _Guide:
    figure = min(group.figures, key=lambda each: math.dist(each.at, group.middle))
    return _Guide(
        play.ground, play.base(figure), mobility_of(play, figure), group.move, play.book.rules.movement.climb_within
    )


@lru_cache(maxsize=64)
def _footwork(guide: _Guide) -> Callable[[Point], bool]:
    return guide.walker().can_step_to


def clear_spots(play: ShockPlay, group: Group, spots: Iterable[Point]) -> list[Point]:
    """Those of these spots, brought within a move and on to the table, to which the group can go straight."""
    guide, middle = _guide_of(play, group), group.middle
    near = (middle.toward(spot, min(math.dist(middle, spot), group.move)) for spot in spots)
    on_table, can_step_to = (guide.ground.clamp(spot, group.spread) for spot in near), _footwork(guide)
    return [spot for spot in on_table if can_step_to(guide.base.at.shifted(middle, spot))]


@lru_cache(maxsize=256)
def _route(guide: _Guide, wanted: Point) -> tuple[Point, Route, bool]:
    """A goal with standing room, the way to it, and whether that gets there. A group that stands will ask again."""
    walker, start = guide.walker(), guide.base.at
    near = (wanted.toward(start, share * min(guide.move, wanted.distance(start))) for share in _RINGS)
    route = walker.way(goal := next(filter(walker.can_stand, near), wanted))
    return goal, route, walker.has_route(route)


class Way:
    """One that does not get there climbs something first, or stops at it."""

    def __init__(self, play: ShockPlay, group: Group, goal: Point) -> None:
        self.group, self._guide, self._aim = group, _guide_of(play, group), goal
        self.goal, self.route, self.gets_there = _route(self._guide, Point(round(goal.x), round(goal.y)))
        start, stride = self.route.start, self.route.afforded(group.move)
        self._detour = self.route.cost + self.route.end.distance(self.goal) - start.distance(self.goal)
        self._stride = Point(stride.end.x - start.x, stride.end.y - start.y)
        self._saving = max(stride.cost - (start.distance(self.goal) - stride.end.distance(self.goal)), 0)
        """How much of the detour one move puts behind it."""

    def along(self, inches: float) -> Point:
        """Where the group's middle is once it has spent so much of its move."""
        return self.group.middle.shifted(self.route.start, self.route.afforded(max(inches, 0)).end)

    def left(self, spot: Point) -> float:
        """Roughly how far the group would still have to go, with its middle on this spot."""
        (x, y), (dx, dy), middle = spot, self._stride, self.group.middle
        share = ramp((x - middle.x) * dx + (y - middle.y) * dy, 0, dx * dx + dy * dy)
        return math.dist(spot, self._aim) + self._detour - share * self._saving

    def barrier(self) -> Feature | None:
        """The first terrain that stops a straight move to the goal."""
        return self._guide.walker().barrier(self.goal)
