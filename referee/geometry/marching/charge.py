"""A unit running into base contact."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain

from referee.geometry.bases import Base, nearest_first
from referee.geometry.formations import StandingBases, in_the_way, routes_to
from referee.geometry.free_spots import spots_with_room
from referee.geometry.marching.bonds import Bond
from referee.geometry.marching.march import Plan, has_no_way_to, march, unless_stuck
from referee.geometry.marching.one_way import between, way_after
from referee.geometry.paths import Walker
from referee.geometry.points import Point, within
from referee.geometry.routes import Route

_TOUCH = 0.01
"""The gap left between bases in contact."""


def can_reach(walker: Walker, target: Base) -> bool:
    """In a straight line, ignoring whatever is in the way."""
    return within(walker.base.gap(target), walker.allowance + _TOUCH)


def beside(base: Base, target: Base) -> Point:
    """Where the base would touch the target, if it went straight at it."""
    return target.at.toward(base.at, target.radius + base.radius + _TOUCH)


def charge(
    walkers: Sequence[Walker], standing: Iterable[Base], targets: Sequence[Base], bond: Bond, *, vanish: bool = False
) -> Plan:
    """Into contact, spread over as many targets as its cohesion allows. The rest get as near as they can.

    With `vanish`, a model that makes contact leaves its spot free, as when it boards a ship.
    """
    standing = in_the_way(walkers, standing)
    nearest = sorted(walkers, key=lambda walker: min(map(walker.base.gap, targets)))
    places = {w.base.name: beside(w.base, nearest_first(w.base.at, targets)[0]) for w in walkers}
    widest = _Charge(standing, targets, vanish)
    touching = [walker for walker in nearest if widest.make_contact(walker)]
    if not touching:
        return march(walkers, standing, places, bond)
    guide = min(touching, key=lambda walker: widest.routes[walker.base.name].cost)
    lead, rest = widest.routes[guide.base.name], [walker for walker in nearest if walker not in touching]
    cut_off = frozenset(walker.base.name for walker in rest if has_no_way_to(walker, guide))
    for walker in rest:
        widest.follow(walker, places[walker.base.name], lead)

    def strays(ends: dict[str, Point]) -> set[str]:
        return set(bond.strays({name: at for name, at in ends.items() if name not in cut_off}))

    best, out_already = widest, strays({walker.base.name: walker.base.at for walker in walkers})
    lost = strays(widest.ends) - out_already
    parted = any(between(walker, widest.routes[walker.base.name], lead) for walker in touching)
    if (lost or parted) and not (vanish or guide.effort.spent):
        close = _Charge(standing, targets, vanish)
        close.keep_with(guide, lead, sorted(nearest, key=lambda walker: walker.base.name != bond.leader), bond)
        best = close if len(strays(close.ends) - out_already) <= len(lost) else widest
    return Plan({walker.base.name: best.routes[walker.base.name] for walker in walkers}, {}, cut_off)


class _Charge:
    """Models being set down one at a time."""

    def __init__(self, standing: Iterable[Base], targets: Sequence[Base], vanish: bool) -> None:
        self.floor, self.targets, self.vanish = StandingBases(standing), targets, vanish
        self.routes: dict[str, Route] = {}
        self.ends: dict[str, Point] = {}
        self._engaged = Counter[str]()
        self._surrounded: set[tuple[str, float]] = set()

    def _put(self, walker: Walker, route: Route) -> None:
        self.routes[walker.base.name], self.ends[walker.base.name] = route, route.end

    def make_contact(
        self,
        walker: Walker,
        spot_suits: Callable[[Point], bool] = lambda spot: True,
        route_suits: Callable[[Route], bool] = lambda route: True,
    ) -> bool:
        """With the least engaged target that it can reach. Returns whether there was one."""
        base, near = walker.base, nearest_first(walker.base.at, self.targets)
        in_reach = [t for t in near if can_reach(walker, t) and (t.name, base.radius) not in self._surrounded]
        # Once the searches have had their share of work, each model goes for one target only.
        for target in in_reach[:1] if walker.effort.spent else sorted(in_reach, key=lambda t: self._engaged[t.name]):
            spots = self._contact_spots(base, target)
            if not (first := next(spots, None)):
                self._surrounded.add((target.name, base.radius))
            elif route := next(filter(route_suits, routes_to(walker, filter(spot_suits, chain([first], spots)))), None):
                self._engaged[target.name] += 1
                self._put(walker, route if self.vanish else self.floor.end(walker, route))
                return True
        return False

    def _contact_spots(self, base: Base, target: Base) -> Iterator[Point]:
        touching, bearing = target.radius + base.radius + _TOUCH, target.at.bearing(base.at)
        near = self.floor.around(target.at, touching + base.radius)
        return spots_with_room(target.at, [touching], base.radius, near, first=bearing)

    def follow(self, walker: Walker, wanted: Point, lead: Route) -> None:
        goal = self.floor.open_spot(walker, wanted)
        route = way_after(walker, goal, lead).afforded(walker.allowance)
        self._put(walker, self.floor.arrive(walker, unless_stuck(route, goal)))

    def keep_with(self, guide: Walker, lead: Route, walkers: Sequence[Walker], bond: Bond) -> None:
        """The guide takes its route. The rest make contact only by the same way, and where they stay in cohesion."""
        self._put(guide, self.floor.end(guide, lead))
        self._engaged[min(self.targets, key=guide.base._replace(at=lead.end).gap).name] += 1
        for walker in (walker for walker in walkers if walker is not guide):
            if not self._join_in(walker, lead, bond):
                anchor = self.ends.get(bond.leader) or min(self.ends.values(), key=walker.base.at.distance)
                self.follow(walker, anchor.toward(walker.base.at, 2 * walker.base.radius), lead)

    def _join_in(self, walker: Walker, lead: Route, bond: Bond) -> bool:
        return self.make_contact(
            walker, lambda spot: bond.holds(spot, self.ends), lambda route: not between(walker, route, lead)
        )
