"""Moving several models at once: in formation, into contact, or out from an entry point."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from referee.geometry.bases import Base, BaseIndex, nearest_first
from referee.geometry.free_spots import free_spot, has_room, overlap, rings_to, spots_with_room
from referee.geometry.paths import Walker
from referee.geometry.points import ORIGIN, Point, centre, off_axis, within
from referee.geometry.routes import Route
from referee.geometry.shapes import Shape

_BACK_OFF = 0.1
"""The step by which a move is shortened until its end has room."""
_TOUCH = 0.01
"""The gap left between bases in contact."""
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
        base = walker.base
        goal = self.open_spot(walker, wanted)
        route = walker.toward(goal)
        if not self.has_room(route.end, base.radius):
            route = self._beside(walker, route.end) or route
        return self.end(walker, route)

    def open_spot(self, walker: Walker, wanted: Point) -> Point:
        radius, ground = walker.base.radius, walker.ground
        wanted = wanted if ground.holds(wanted) else ground.clamp(wanted, radius)
        return self.free_spot(wanted, radius, walker.can_stand, reach=4) or wanted

    def _beside(self, walker: Walker, taken: Point) -> Route | None:
        first, radius = taken.bearing(walker.base.at) + 90, walker.base.radius
        return _first_reached(
            walker, spots_with_room(taken, rings_to(3), radius, self.around(taken, 3 + radius), first=first)
        )


def _first_reached(walker: Walker, spots: Iterable[Point]) -> Route | None:
    in_reach = (spot for spot in spots if within(walker.base.at.distance(spot), walker.allowance))
    open_spots = filter(walker.can_stand, in_reach)
    return next(filter(None, map(walker.reach, islice(open_spots, _MOST_SPOTS))), None)


def in_the_way(walkers: Sequence[Walker], standing: Iterable[Base]) -> list[Base]:
    """The bases that any of them could end up near."""
    middle = centre(walker.base.at for walker in walkers)
    reach = max(middle.distance(w.base.at) + w.allowance + w.base.radius for w in walkers) + _SEARCH_MARGIN
    return [base for base in standing if math.dist(middle, base.at) - base.radius < reach]


def march(
    walkers: Sequence[Walker], standing: Iterable[Base], goal: Point, *, command: float = math.inf
) -> dict[str, Route]:
    """The first walker leads to the goal, and the rest keep their places round him.

    Stragglers close up to within the command radius. If terrain would still strand somebody, the
    leader holds back for him.
    """
    leader, *followers = walkers
    standing = in_the_way(walkers, standing)
    lead = StandingBases(standing).walk(leader, goal)
    in_command = [w.base.name for w in followers if within(w.base.at.distance(leader.base.at), command)]
    attempts = []
    for share in (1, 0.75, 0.5):
        floor = StandingBases(standing)
        routes = {leader.base.name: floor.end(leader, lead.cut(lead.length * share))}
        end = routes[leader.base.name].end
        for walker in followers:
            place = walker.base.at.shifted(leader.base.at, end)
            if not within(end.distance(place), command):
                place = end.toward(place, command * 0.8)
            routes[walker.base.name] = floor.walk(walker, place)
        attempts.append(routes)
        if all(within(routes[name].end.distance(end), command) for name in in_command):
            return routes
    return attempts[0]


def can_reach(walker: Walker, target: Base) -> bool:
    """In a straight line, ignoring whatever is in the way."""
    return within(walker.base.gap(target), walker.allowance + _TOUCH)


def beside(base: Base, target: Base) -> Point:
    """Where the base would touch the target, if it went straight at it."""
    return target.at.toward(base.at, target.radius + base.radius + _TOUCH)


def charge(
    walkers: Sequence[Walker], standing: Iterable[Base], targets: Sequence[Base], *, vanish: bool = False
) -> dict[str, Route]:
    """Into base contact, spread over as many targets as can be reached. The rest get as near as they can.

    With `vanish`, a model that makes contact leaves its spot free, as when it boards a ship.
    """
    floor, routes, engaged = StandingBases(in_the_way(walkers, standing)), {}, Counter[str]()
    surrounded: set[tuple[str, float]] = set()
    for walker in sorted(walkers, key=lambda walker: min(map(walker.base.gap, targets))):
        base, near = walker.base, nearest_first(walker.base.at, targets)
        in_reach = [
            target for target in near if can_reach(walker, target) and (target.name, base.radius) not in surrounded
        ]
        choices = sorted(in_reach, key=lambda target: engaged[target.name])
        # Once the searches have had their share of work, each model goes for one target only.
        for target in in_reach[:1] if walker.effort.spent else choices:
            spots = _contact_spots(base, floor, target)
            if not (first := next(spots, None)):
                surrounded.add((target.name, base.radius))
            elif route := _first_reached(walker, chain([first], spots)):
                engaged[target.name] += 1
                routes[base.name] = route if vanish else floor.end(walker, route)
                break
        else:
            routes[base.name] = floor.walk(walker, beside(base, near[0]))
    return {walker.base.name: routes[walker.base.name] for walker in walkers}


def _contact_spots(base: Base, floor: StandingBases, target: Base) -> Iterator[Point]:
    touching, bearing = target.radius + base.radius + _TOUCH, target.at.bearing(base.at)
    return spots_with_room(
        target.at, [touching], base.radius, floor.around(target.at, touching + base.radius), first=bearing
    )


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


def file_into(walkers: Sequence[Walker], standing: Iterable[Base], shape: Shape) -> dict[str, Route]:
    """Into an area, each to the nearest free spot in it. The hindmost choose first, so that most arrive."""
    floor, routes = StandingBases(standing), {}
    for walker in sorted(walkers, key=lambda walker: -shape.distance(walker.base.at)):
        base = walker.base
        door = base.at if shape.contains(base.at) else shape.nearest_edge(base.at)
        spot = floor.free_spot(door, base.radius, partial(_well_inside, shape, base.radius), reach=10)
        routes[base.name] = floor.walk(walker, spot or shape.middle)
    return {walker.base.name: routes[walker.base.name] for walker in walkers}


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
