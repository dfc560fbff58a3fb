"""A path across the table, and what it costs to follow."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from referee.geometry.points import TOLERANCE, Point
from referee.geometry.shapes import Shape, Span, merged
from referee.geometry.terrain import Feature, Ground

_SLOPE_STEP = 0.25


@dataclass(frozen=True, slots=True)
class Toll:
    """Movement paid on top of the distance, spread over a stretch of the route or due at one point."""

    start: float
    end: float
    inches: float
    feature: Feature


class Route:
    def __init__(self, points: Sequence[Point], tolls: Sequence[Toll] = ()) -> None:
        self.points, self.tolls = tuple(points), tuple(tolls)
        self.start, self.end = points[0], points[-1]
        self._marks = [0.0, *accumulate(map(math.dist, points, points[1:]))]
        self.length = self._marks[-1]
        self._stretches: dict[tuple[Point, float], list[tuple[float, float]]] = {}

    @property
    def cost(self) -> float:
        return self.length + math.fsum(toll.inches for toll in self.tolls) if self.tolls else self.length

    def legs(self) -> Iterator[tuple[float, Point, Point]]:
        """For each straight leg: how far along the route it starts, its start, and its end."""
        return zip(self._marks, self.points, self.points[1:], strict=False)

    def at(self, along: float) -> Point:
        if along >= self.length:
            return self.end
        leg = bisect_right(self._marks, along) - 1
        return self.points[leg].toward(self.points[leg + 1], along - self._marks[leg])

    def cut(self, along: float) -> "Route":
        """The first so many inches of the route."""
        if along >= self.length:
            return self
        tolls = [_part(toll, along) for toll in self.tolls if toll.start < along]
        return Route([*self.points[: bisect_left(self._marks, along)], self.at(along)], tolls)

    def afforded(self, allowance: float) -> "Route":
        """As much of the route as this much movement pays for."""
        if self.cost <= allowance + TOLERANCE:
            return self
        along, left = 0.0, allowance
        for mark in sorted({self.length, *(edge for toll in self.tolls for edge in (toll.start, toll.end))}):
            slopes = (t.inches / (t.end - t.start) for t in self.tolls if t.start <= along < mark <= t.end)
            rate = 1 + math.fsum(slopes)
            if left < (mark - along) * rate:
                return self.cut(along + left / rate)
            left -= (mark - along) * rate + math.fsum(t.inches for t in self.tolls if t.start == t.end == mark)
            along = mark
            if left < 0:
                # Short of the wall or roof, not on it.
                return self.cut(max(0.0, mark - 0.3))
        return self

    def stretches_within(self, point: Point, reach: float) -> list[tuple[float, float]]:
        """The parts of the route that are within reach of a point."""
        if (found := self._stretches.get((point, reach))) is None:
            found = self._stretches[point, reach] = self._within(point, reach)
        return found

    def _within(self, point: Point, reach: float) -> list[tuple[float, float]]:
        found: list[tuple[float, float]] = []
        if math.dist(point, self.end) > reach + self.length + TOLERANCE:
            return found
        if not self.length:
            return [(0.0, 0.0)]
        for mark, a, b in self.legs():
            if length := math.dist(a, b):
                (ax, ay), (bx, by) = a, b
                x, y, dx, dy = point[0] - ax, point[1] - ay, (bx - ax) / length, (by - ay) / length
                along, aside = x * dx + y * dy, abs(x * dy - y * dx)
                if aside <= reach + TOLERANCE:
                    half = math.sqrt(reach**2 - aside**2) if aside < reach else 0.0
                    start, end = max(along - half, 0.0), min(along + half, length)
                    if start <= end + TOLERANCE:
                        found.append((mark + min(start, end), mark + end))
        return found


def _part(toll: Toll, along: float) -> Toll:
    if toll.end <= along:
        return toll
    return Toll(toll.start, along, toll.inches * (along - toll.start) / (toll.end - toll.start), toll.feature)


def priced(ground: Ground, points: Sequence[Point], *, climbs_roofs: bool) -> Route:
    """The route through these points, with the tolls of the walls, roofs and slopes on it."""
    route, tolls = Route(points), []
    for mark, a, b in route.legs():
        # Only the topmost ground is climbed, so the highest is taken first.
        raised: list[Span] = []
        for feature in sorted(ground.costly.along(a, b), key=lambda feature: (-feature.level, not feature.kind.slope)):
            kind, spans = feature.kind, [(mark + start, mark + end) for start, end in feature.shape.spans(a, b)]
            for start, end in spans:
                if kind.slope:
                    for foot, top in _outside((start, end), raised):
                        tolls += _climbs(feature, ground.high_ground(feature), route, foot, top)
                elif kind.toll and (kind.linear or (climbs_roofs and start > mark)):
                    tolls.append(Toll(start, start, kind.toll, feature))
            if kind.raised:
                raised = merged([*raised, *spans])
    return Route(points, tolls) if tolls else route


def _outside(span: Span, others: list[Span]) -> Iterator[Span]:
    """The parts of a span that none of the others covers. Those are in order."""
    start, end = span
    for first, last in [*others, (end, end)]:
        if min(first, end) - start > TOLERANCE:
            yield start, min(first, end)
        start = max(start, last)


def _climbs(hill: Feature, high_ground: Shape, route: Route, start: float, end: float) -> list[Toll]:
    """A model climbs while it gets further in from the edge of the high ground, until it is past the slope."""
    steps = math.ceil((end - start) / _SLOPE_STEP) or 1
    marks = [start + (end - start) * i / steps for i in range(steps + 1)]
    (x1, y1), (x2, y2) = route.at(start), route.at(end)
    points = [Point(x1 + (x2 - x1) * i / steps, y1 + (y2 - y1) * i / steps) for i in range(steps + 1)]
    depths = high_ground.edge_distances(points)
    climbs: list[tuple[float, float]] = []
    for (foot, top), (low, high) in zip(pairwise(marks), pairwise(depths), strict=True):
        if high > low + TOLERANCE and low < hill.kind.slope:
            if high > hill.kind.slope:
                top = foot + (top - foot) * (hill.kind.slope - low) / (high - low)
            climbs.append((climbs.pop()[0] if climbs and climbs[-1][1] == foot else foot, top))
    return [Toll(foot, top, (top - foot) * (hill.kind.uphill_cost - 1), hill) for foot, top in climbs]
