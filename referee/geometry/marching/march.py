"""A unit on the move. One model finds the way, and the rest keep their places round it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from statistics import median_high
from typing import NamedTuple

from referee.geometry.bases import Base
from referee.geometry.effort import MOST_WORK
from referee.geometry.formations import StandingBases, in_the_way
from referee.geometry.marching.bonds import Bond, Places
from referee.geometry.marching.one_way import way_after
from referee.geometry.paths import Walker
from referee.geometry.points import ORIGIN, Point, centre, within
from referee.geometry.routes import Route

LEAST_MOVE = 0.25
"""A model that is stopped within this distance stays where it is."""
_ARRIVED = 0.01
_HAIR = 0.05
_SAME_PACE = 1.5
"""Moves that differ by no more than this are alike."""
_PACES = (0.75, 0.5, 0.25, 0)
"""The shares of its move that a unit tries, when it must hold back."""
_SPREADS = (math.inf, 0.75, 0.4)
"""How far from the guide the rest may aim, in shares of the reach of their cohesion."""


class Plan(NamedTuple):
    routes: dict[str, Route]
    places: Places
    """Where each was meant to go."""
    cut_off: frozenset[str] = frozenset()
    """Those with no way to go along with the rest."""
    held_together: bool = False
    """It has slowed or closed up for the sake of its cohesion."""


def unless_stuck(route: Route, wanted: Point) -> Route:
    """A model is not shuffled along by a hair, which would spend its move."""
    least = LEAST_MOVE if route.end.distance(wanted) > LEAST_MOVE else _HAIR
    return route.cut(0) if route.length < least else route


def has_no_way_to(walker: Walker, mate: Walker) -> bool:
    """Whether it is boxed in, or on the wrong side of something that it cannot cross."""
    there = mate.base.at
    unreachable = walker.can_stand(there) and not walker.route(there) and there not in walker.gave_up
    return walker.allowance < _ARRIVED or (unreachable and not walker.could_climb(there))


def march(
    walkers: Sequence[Walker],
    standing: Iterable[Base],
    places: Places,
    bond: Bond,
    *,
    exact: bool = False,
    bearing: float | None = None,
) -> Plan:
    """Each model toward its place, all by one way. The unit closes up or holds back rather than lose its cohesion.

    Stragglers rejoin if they can. Unless the move is `exact`, they draw nearer even if they cannot.
    With a bearing, it goes round an obstacle only if that takes it further on that bearing.
    """
    unit = _March(walkers, in_the_way(walkers, standing), places, bond, bearing)
    out_already = unit.strays({walker.base.name: walker.base.at for walker in walkers})
    fewest, best = math.inf, unit.standing_still()
    for plan, at_full_pace in unit.plans(closing_up=bool(out_already) and not exact):
        if fewest == 0 and not at_full_pace:
            # It holds back to keep its cohesion, but not to regain it.
            break
        if any(route.length for route in plan.routes.values()) and not unit.gains_nothing(plan):
            if not (out := unit.strays({name: route.end for name, route in plan.routes.items()})):
                return plan
            if len(out - out_already) < fewest:
                fewest, best = len(out - out_already), plan
        elif not out_already and not unit.gains_nothing(plan):
            # Nobody can get any nearer, and bunching up would not help.
            break
        if walkers[0].effort.spent:
            break
    return best


class _March:
    def __init__(
        self, walkers: Sequence[Walker], standing: list[Base], places: Places, bond: Bond, bearing: float | None
    ) -> None:
        self.walkers, self.standing, self.places, self.bond = walkers, standing, places, bond
        self.guide, self.lead = self._find_the_way()
        self.is_blocked = not self.guide.has_route(self.lead)
        """The guide goes straight at an obstacle, or over it, and so nobody goes round."""
        self.bearing = bearing
        if bearing is not None:
            straight = self.guide.straight(places[self.guide.base.name])
            round_it, up_to_it = (self._gain(self.guide, way, bearing) for way in (self.lead, straight))
            if len(self.lead.points) > 2 and not self.guide.via and round_it < up_to_it + LEAST_MOVE:
                self.lead, self.is_blocked = straight, True
        self.cut_off = frozenset(w.base.name for w in walkers if w is not self.guide and self._is_cut_off(w))

    @staticmethod
    def _gain(walker: Walker, way: Route, bearing: float) -> float:
        return _along(way.start, way.afforded(walker.allowance).end, bearing)

    def _find_the_way(self) -> tuple[Walker, Route]:
        """The guide is the model nearest the middle that has a way, among those that go at the usual pace."""
        middle, floor = centre(walker.base.at for walker in self.walkers), StandingBases(self.standing)
        usual, tried = median_high(walker.allowance for walker in self.walkers), []
        routed = max(len(walker.via) for walker in self.walkers)
        for walker in sorted(
            (walker for walker in self.walkers if len(walker.via) == routed),
            key=lambda w: (abs(w.allowance - usual) > _SAME_PACE, round(middle.distance(w.base.at), 6)),
        ):
            goal = self.places[walker.base.name]
            # It needs no room at a place that is still out of reach.
            if within(walker.base.at.distance(goal), walker.allowance) or not walker.route(goal):
                goal = floor.open_spot(walker, goal)
            tried.append((walker, way := walker.way(goal)))
            if walker.route(goal) or walker.climb(goal):
                return walker, way
            if walker.gave_up or walker.effort.done > MOST_WORK / 2:
                break
        return max(tried, key=lambda found: round(found[1].afforded(found[0].allowance).length, 1))

    def _is_cut_off(self, walker: Walker) -> bool:
        if self.guide.via:
            return len(walker.via) < len(self.guide.via)
        return has_no_way_to(walker, self.guide) and not (
            walker.allowance and walker.route(self.places[walker.base.name])
        )

    def strays(self, places: Places) -> set[str]:
        """Those who are cut off do not hold up the rest."""
        return set(self.bond.strays({name: at for name, at in places.items() if name not in self.cut_off}))

    def plans(self, *, closing_up: bool) -> Iterator[tuple[Plan, bool]]:
        """From the boldest to the most careful, each with whether it is at full pace."""
        lead = self.lead.afforded(self.guide.allowance)
        free = (walker.allowance for walker in self.walkers if walker.base.name not in self.cut_off)
        slowest = min(min(free) / (lead.cost or 1), 1)
        is_uneven = lead.cost * (1 - slowest) > _SAME_PACE
        paces = [slowest, *(pace for pace in _PACES if pace < slowest)] if is_uneven else _PACES
        if self.guide.via:
            yield from ((self._in_file(pace), pace == 1) for pace in (1, *paces))
            return
        in_reach = any(within(w.base.at.distance(self.places[w.base.name]), w.allowance) for w in self.walkers)
        if in_reach and not closing_up and (plan := self._each_to_its_place()):
            yield plan, True
        for pace in (1, *paces):
            for spread in _SPREADS[1:] if closing_up and pace == 1 else _SPREADS:
                plan = self._round_the_guide(lead.cut(lead.length * pace), spread * self.bond.reach)
                yield plan._replace(held_together=pace < 1 or spread < math.inf), pace == 1

    def _way_for(self, walker: Walker, goal: Point, lead: Route) -> Route:
        if walker.base.name in self.cut_off:
            return walker.straight(goal)
        if self.is_blocked and walker.divider(walker.base.at, goal):
            return walker.climb(goal) or walker.straight(goal)
        return way_after(walker, goal, lead)

    def _each_to_its_place(self) -> Plan | None:
        """None if that would leave the unit on both sides of an obstacle."""
        floor, ways, upset = StandingBases(self.standing), {}, False
        for walker in self.walkers:
            wanted = self.places[walker.base.name]
            floor.put(walker.base, goal := floor.open_spot(walker, wanted))
            ways[walker.base.name] = way = self._way_for(walker, goal, self.lead)
            falls_short = way.afforded(walker.allowance).end.distance(wanted) > _ARRIVED
            is_free = walker.base.name not in self.cut_off
            upset |= is_free and falls_short and bool(walker.divider(walker.base.at, wanted))
        plan = self._set_down(ways, self.places)
        end = plan.routes[self.guide.base.name].end
        divided = (
            w.divider(end, plan.routes[w.base.name].end) for w in self.walkers if w.base.name not in self.cut_off
        )
        return None if (upset and not self.is_blocked and any(divided)) else plan

    def gains_nothing(self, plan: Plan) -> bool:
        """Whether it was given a bearing, and would only shuffle about or go back."""
        gains = [_along(route.start, route.end, self.bearing or 0) for route in plan.routes.values() if route.length]
        return self.bearing is not None and not self.guide.via and math.fsum(gains) <= LEAST_MOVE * len(gains)

    def standing_still(self) -> Plan:
        return Plan({w.base.name: Route([w.base.at]) for w in self.walkers}, self.places, self.cut_off)

    def _round_the_guide(self, lead: Route, spread: float) -> Plan:
        """The guide takes this route. The rest keep their places round it, on its side of any obstacle."""
        floor, ways, wanted = StandingBases(self.standing), {self.guide.base.name: lead}, dict(self.places)
        floor.put(self.guide.base, lead.end)
        for walker in self.walkers:
            if walker is not self.guide:
                goal = self._spot_for(walker, lead, spread, floor)
                floor.put(walker.base, goal)
                ways[walker.base.name], wanted[walker.base.name] = self._way_for(walker, goal, lead), goal
        return self._set_down(ways, wanted)

    def _spot_for(self, walker: Walker, lead: Route, spread: float, floor: StandingBases) -> Point:
        start, anchor, radius = walker.base.at, lead.end, walker.base.radius
        if anchor.distance(self.lead.end) <= _ARRIVED and not self.is_blocked:
            place = self.places[walker.base.name].shifted(self.places[self.guide.base.name], anchor)
        else:
            place = start.shifted(lead.start, anchor)
        if walker.base.name in self.cut_off:
            return floor.open_spot(walker, place)
        if anchor.distance(place) > spread:
            place, onward = (
                anchor.toward(place, spread),
                lead.start.bearing(anchor) if self.bearing is None else self.bearing,
            )
            # One that is ahead waits for the rest, and does not come back.
            place = place.step(onward, max(-_along(start, place, onward), 0)) if lead.length else place
        place = place if walker.ground.holds(place) else walker.ground.clamp(place, radius)
        nearer = (anchor.toward(place, anchor.distance(place) * share) for share in (1, 0.7, 0.4))
        place = next((spot for spot in nearer if not walker.divider(anchor, spot)), anchor)
        spot = floor.free_spot(
            place, radius, lambda at: walker.can_stand(at) and not walker.divider(anchor, at), reach=4
        )
        return spot or floor.open_spot(walker, place)

    def _in_file(self, pace: float) -> Plan:
        """Along the player's own route, with nobody further along it than the pace allows."""
        floor, ways = StandingBases(self.standing), {}
        furthest = self.lead.afforded(self.guide.allowance).length * pace if pace < 1 else math.inf
        for walker in self.walkers:
            floor.put(walker.base, goal := floor.open_spot(walker, self.places[walker.base.name]))
            is_free = walker.base.name not in self.cut_off
            ways[walker.base.name] = walker.way(goal).cut(furthest) if is_free else Route([walker.base.at])
        return self._set_down(ways, self.places)._replace(held_together=pace < 1)

    def _set_down(self, ways: dict[str, Route], wanted: Places) -> Plan:
        """Those who stay where they are keep their spots, and the rest make way."""
        floor, made = StandingBases(self.standing), {}
        routes = {
            w.base.name: unless_stuck(ways[w.base.name].afforded(w.allowance), wanted[w.base.name])
            for w in self.walkers
        }
        for walker in sorted(self.walkers, key=lambda w: min(routes[w.base.name].length, 4 * w.base.radius)):
            made[walker.base.name] = floor.arrive(walker, routes[walker.base.name])
        return Plan({name: made[name] for name in routes}, self.places, self.cut_off)


def _along(start: Point, end: Point, bearing: float) -> float:
    """How much further on the bearing the end is than the start."""
    x, y = ORIGIN.step(bearing, 1)
    return (end.x - start.x) * x + (end.y - start.y) * y
