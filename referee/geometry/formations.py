"""Standing several models together: in ranks, in a ring, in an area, or wherever there is room."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from referee.geometry.bases import Base, BaseIndex
from referee.geometry.free_spots import free_spot, has_room, overlap, rings_to, spots_with_room
from referee.geometry.paths import Walker
from referee.geometry.points import ORIGIN, Point, centre, off_axis, within
from referee.geometry.routes import Route
from referee.geometry.shapes import Shape

_BACK_OFF = 0.1
"""The step by which a move is shortened until its end has room."""
_SEARCH_MARGIN = 6.0
"""How far beyond the reach of a move other bases can still affect where it ends."""
_MOST_SPOTS = 4
"""How many open spots a model tries to reach before it settles for getting nearer."""


class StandingBases(BaseIndex):
    """The bases standing on the table while a group of them is put down one by one."""

    def put(self, base: Base, at: Point) -> None:
        self._add(Base(base.name, at, base.radius))

    def free_spot(
        self, wanted: Point, radius: float, allowed: Callable[[Point], bool], reach: float = 24
    ) -> Point | None:
        """The allowed spot with room that is nearest to the one wanted."""
        if self.has_room(wanted, radius) and allowed(wanted):
            return wanted
        return free_spot(wanted, radius, self.around(wanted, reach + radius), allowed, reach)

    def end(self, walker: Walker, route: Route) -> Route:
        """Ends a move at the last spot on the route that has room, or else at an open one near its start."""
        base = walker.base
        if self.has_room(route.end, base.radius):
            self.put(base, route.end)
            return route
        near, along = self.around(route.end, route.length + base.radius), route.length
        # Trying the nearest first finds an overlap soonest.
        near.sort(key=lambda other: math.dist(other.at, route.end))
        while along > 0 and (depth := overlap(route.at(along), base.radius, near)):
            # No shorter step could get it clear.
            along -= math.ceil(depth / _BACK_OFF - 1e-3) * _BACK_OFF or _BACK_OFF
        route = route.cut(max(along, 0.0))
        if not has_room(route.end, base.radius, near):
            # A friend has taken the spot that it started from.
            spot = self.free_spot(route.end, base.radius, walker.can_step_to)
            route = Route([route.start, spot or route.end])
        self.put(base, route.end)
        return route

    def walk(self, walker: Walker, wanted: Point) -> Route:
        """To the spot wanted, or a free one beside it, or else as near as the model can get."""
        return self.arrive(walker, walker.toward(self.open_spot(walker, wanted)))

    def arrive(self, walker: Walker, route: Route) -> Route:
        """Ends a move at the end of the route or, if that is taken, beside it."""
        if not self.has_room(route.end, walker.base.radius):
            route = self._beside(walker, route.end) or route
        return self.end(walker, route)

    def open_spot(self, walker: Walker, wanted: Point) -> Point:
        radius, ground = walker.base.radius, walker.ground
        wanted = wanted if ground.holds(wanted) else ground.clamp(wanted, radius)
        spot = self.free_spot(wanted, radius, walker.can_stand, reach=4)
        if spot and not walker.can_stand(wanted):
            # Free spots are tried in steps, so going straight up to the obstacle may get nearer.
            stop = walker.straight(wanted).end
            return stop if stop.distance(wanted) < spot.distance(wanted) and self.has_room(stop, radius) else spot
        return spot or wanted

    def _beside(self, walker: Walker, taken: Point) -> Route | None:
        first, radius = taken.bearing(walker.base.at) + 90, walker.base.radius
        spots = spots_with_room(taken, rings_to(3), radius, self.around(taken, 3 + radius), first=first)
        return next(routes_to(walker, (spot for spot in spots if not walker.divider(taken, spot))), None)


def routes_to(walker: Walker, spots: Iterable[Point]) -> Iterator[Route]:
    """To those that it can reach, among the first few of these spots that it could stand on."""
    in_reach = (spot for spot in spots if within(walker.base.at.distance(spot), walker.allowance))
    return filter(None, map(walker.reach, islice(filter(walker.can_stand, in_reach), _MOST_SPOTS)))


def in_the_way(walkers: Sequence[Walker], standing: Iterable[Base]) -> list[Base]:
    """The bases that any of them could end up near."""
    middle = centre(walker.base.at for walker in walkers)
    reach = max(middle.distance(w.base.at) + w.allowance + w.base.radius for w in walkers) + _SEARCH_MARGIN
    return [base for base in standing if math.dist(middle, base.at) - base.radius < reach]


def gather(bases: Sequence[Base], standing: Iterable[Base], allowed: Callable[[Base, Point], bool]) -> dict[str, Point]:
    """Stands each base on the free, allowed spot nearest to where it is wanted."""
    floor = StandingBases(standing)
    spots = {}
    for base in bases:
        spot = floor.free_spot(base.at, base.radius, partial(allowed, base))
        spots[base.name] = spot or base.at
        floor.put(base, spots[base.name])
    return spots


def rank(middle: Point, count: int, *, facing: float, pitch: float, abreast: int) -> list[Point]:
    """Places in ranks about a middle point. Each rank covers the gaps of the one in front."""
    rows = math.ceil(count / abreast)
    places = []
    for i in range(count):
        row, column = divmod(i, abreast)
        width = min(abreast, count - row * abreast)
        stagger = (row % 2 - 0.5) / 2 if rows > 1 else 0
        aside, back = (column - (width - 1) / 2 + stagger) * pitch, (row - (rows - 1) / 2) * pitch * 0.75
        places.append(middle.step(facing + 90, aside).step(facing + 180, back))
    return places


def places_in(shape: Shape, bases: Sequence[Base], standing: Iterable[Base]) -> dict[str, Point]:
    """For each, the nearest free spot in an area. The hindmost choose first, so that most arrive."""
    floor, places = StandingBases(standing), {}
    for base in sorted(bases, key=lambda base: (not shape.contains(base.at), -shape.distance(base.at))):
        door = base.at if shape.contains(base.at) else shape.nearest_edge(base.at)
        spot = floor.free_spot(door, base.radius, partial(_well_inside, shape, base.radius), reach=10)
        places[base.name] = spot or shape.middle
        floor.put(base, places[base.name])
    return places


def _well_inside(shape: Shape, radius: float, spot: Point) -> bool:
    return shape.near(spot, spot, -radius * 0.99) and shape.contains(spot) and within(radius, shape.edge_distance(spot))


def ring(middle: Point, count: int, *, facing: float, radius: float) -> list[Point]:
    """Places round a ring: the first at the back, then the rest from the front.

    It is turned a quarter of a step, so that no two are in line along or across its facing.
    """
    turns = sorted((360 / count * (i + 0.25) for i in range(count)), key=lambda turn: off_axis(turn, 0))
    # Rounded, to read well in a saved scenario.
    offsets = (ORIGIN.step(facing + turn, radius) for turn in (turns[-1], *turns[:-1]))
    return [Point(middle.x + round(x, 2), middle.y + round(y, 2)) for x, y in offsets]
