"""Movement that is paid for in factors, at so many an inch for each grade of going."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely

from referee.geometry.bases import Base
from referee.geometry.effort import Effort
from referee.geometry.paths import Walker
from referee.geometry.points import TOLERANCE, Point, within
from referee.geometry.routes import Route
from referee.geometry.shapes import Area, Shape
from referee.geometry.terrain import Feature, FeatureIndex, Ground, joined_shapes

_CLEARANCE = 0.02
"""A base's centre decides what terrain it is in, so it may pass this close to what it cannot enter."""
_EDGE_STEP = 0.1

Rate = Callable[[Sequence[Feature]], tuple[float, str]]
"""Given the terrain at a spot, returns the factors that an inch costs there, and the name of the going."""


class Stretch(NamedTuple):
    start: float
    end: float
    rate: float
    name: str


class FactorRoute(Route):
    """A route that is paid for in factors. If it ends in slow going, factors that do not buy a whole inch are lost."""

    def __init__(self, points: Sequence[Point], stretches: Sequence[Stretch], best: float) -> None:
        super().__init__(points)
        self.stretches, self._best = stretches, best

    @property
    def factors(self) -> float:
        paid = [(stretch.end - stretch.start, stretch.rate) for stretch in self.stretches]
        if paid and paid[-1][1] > 1:
            paid[-1] = (math.ceil(paid[-1][0] - TOLERANCE), paid[-1][1])
        return math.fsum(inches * rate for inches, rate in paid if inches > TOLERANCE)

    @property
    def cost(self) -> float:
        """In inches of the best going, so that it is never less than the length."""
        return self.factors / self._best

    def cut(self, along: float) -> "FactorRoute":
        kept = [stretch._replace(end=min(stretch.end, along)) for stretch in self.stretches if stretch.start < along]
        return self if along >= self.length else FactorRoute(super().cut(along).points, kept, self._best)

    def paid_with(self, factors: float) -> "FactorRoute":
        return self.afforded(factors / self._best)

    def afforded(self, allowance: float) -> "FactorRoute":
        if within(self.cost, allowance):
            return self
        left = allowance * self._best
        for stretch in self.stretches:
            inches = stretch.end - stretch.start
            if stretch is self.stretches[-1] or not within(inches * stretch.rate, left):
                bought = max(left, 0) / stretch.rate
                return self.cut(stretch.start + (math.floor(bought + TOLERANCE) if stretch.rate > 1 else bought))
            left -= inches * stretch.rate
        return self


class FactorWalker(Walker):
    """A walker that pays in factors. It passes over other bases, and may enter the edge of a wood that bars it."""

    def __init__(
        self,
        ground: Ground,
        base: Base,
        *,
        mobility: str,
        factors: float,
        rate: Rate,
        best: float,
        effort: Effort | None = None,
    ) -> None:
        super().__init__(ground, base, mobility=mobility, allowance=factors / best, clearance=_CLEARANCE, effort=effort)
        self.factors, self._rate, self._best = factors, rate, best

    def _edge_at(self, spot: Point) -> Shape | None:
        """The wood that bars it, if the spot is in the edge of one."""
        woods = _barred_woods(self.ground, self.mobility)
        inside = (f for f in self.ground.everything.at(spot) if f in woods and f.shape.contains(spot))
        return next((woods[f] for f in inside if within(woods[f].edge_distance(spot), f.kind.seen_within)), None)

    def can_stand(self, spot: Point) -> bool:
        return super().can_stand(spot) or (self.ground.holds(spot) and self._edge_at(spot) is not None)

    def straight(self, goal: Point) -> Route:
        """One that starts in the edge of a wood may not drive on into it."""
        route, wood = super().straight(goal), None if self.via else self._edge_at(self.base.at)
        spots = (step * _EDGE_STEP for step in range(int(route.length / _EDGE_STEP) + 2)) if wood else ()
        too_deep = (along for along in spots if wood and wood.contains(at := route.at(along)) and not self._edge_at(at))
        return route.cut(max(next(too_deep, math.inf) - _EDGE_STEP, 0))

    def _find(self, goal: Point, longest: float) -> Route | None:
        start, last = self.base.at, []
        if screen := self._edge_at(goal):
            goal, last = _just_outside(screen, goal), [goal]
        if screen := self._edge_at(start):
            outside = Walker(
                self.ground,
                self.base._replace(at=_just_outside(screen, start)),
                mobility=self.mobility,
                allowance=self.allowance,
                clearance=_CLEARANCE,
                effort=self.effort,
            )
            way = outside.route(goal, longest=longest)
            self.gave_up |= outside.gave_up
            return way and self.price([start, *way.points, *last])
        way = super()._find(goal, longest)
        return self.price([*way.points, *last]) if way and last else way

    def _priced_terrain(self) -> FeatureIndex:
        return self.ground.everything

    def price(self, points: Sequence[Point]) -> FactorRoute:
        stretches: list[Stretch] = []
        for mark, a, b in Route(points).legs():
            spans = [(span, f) for f in self.ground.everything.along(a, b) for span in f.shape.spans(a, b)]
            for start, end in pairwise(sorted({0.0, a.distance(b), *(edge for span, _ in spans for edge in span)})):
                rate, name = self._rate([feature for (low, high), feature in spans if low <= start and end <= high])
                if stretches and stretches[-1].rate == rate:
                    stretches[-1] = stretches[-1]._replace(end=mark + end)
                else:
                    stretches.append(Stretch(mark + start, mark + end, rate, name))
        return FactorRoute(points, stretches, self._best)


def cut_through(ground: Ground, barriers: Sequence[Feature], ways: Sequence[Feature]) -> Ground:
    """The same ground, with a gap in each of the barriers wherever one of the ways crosses it."""
    paving = shapely.union_all([way.shape.geometry for way in ways])
    crossed = [barrier for barrier in barriers if shapely.intersects(barrier.shape.geometry, paving)]
    if not crossed:
        return ground
    features = [feature for feature in ground.joined if feature not in crossed]
    for barrier in crossed:
        parts = shapely.get_parts(shapely.difference(barrier.shape.geometry, paving))
        features += [replace(barrier, shape=Area(part)) for part in parts if part.area]
    return ground.with_joined(features)


@lru_cache(maxsize=16)
def _barred_woods(ground: Ground, mobility: str) -> dict[Feature, Shape]:
    return joined_shapes([f for f in ground.joined if f.crossing(mobility) == "barred" and f.kind.sight == "screen"])


def _just_outside(wood: Shape, inside: Point) -> Point:
    edge = wood.nearest_edge(inside)
    outward = inside.bearing(edge) if edge != inside else wood.middle.bearing(edge)
    return edge.step(outward, 3 * _CLEARANCE)
