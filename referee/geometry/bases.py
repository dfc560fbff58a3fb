"""Round bases, one at a time and in crowds."""

import math
from bisect import bisect_left, bisect_right, insort
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.common.wording import natural
from referee.geometry.points import ORIGIN, TOLERANCE, Point, closest_point, distance_to_segment, within

_BATCHES = (0, 12, 48, 192, 768, None)
"""Where each batch of bases starts, counting outward from the eye."""
_X = itemgetter(0)


class Base(NamedTuple):
    name: str
    at: Point
    radius: float
    level: int = 0
    shelter: str | None = None
    """The building that the model is inside."""

    def gap(self, other: "Base") -> float:
        """Edge to edge; below zero when the bases overlap."""
        return self.at.distance(other.at) - self.radius - other.radius

    def overlaps(self, other: "Base") -> bool:
        return self.gap(other) < -TOLERANCE


Shadow = tuple[float, float, float, int]
"""A base that may block sight: its x and y relative to the eye, its radius squared, and its level.

It is a plain tuple because those unpack faster, and checking sight along a move unpacks very many.
"""


def shadow_on(shadows: Iterable[Shadow], eye: Point, spot: Point, level: int) -> Shadow | None:
    """The first that hides a model at this spot and level."""
    dx, dy = spot[0] - eye[0], spot[1] - eye[1]
    length_squared = dx * dx + dy * dy or 1e-18
    for shadow in shadows:
        across, up, radius_squared, height = shadow
        aside = across * dy - up * dx
        if aside * aside < radius_squared * length_squared and height >= level:
            x, y = closest_point(Point(across, up), ORIGIN, Point(dx, dy))
            if (across - x) ** 2 + (up - y) ** 2 < radius_squared:
                return shadow
    return None


class BaseIndex:
    """Bases in order from west to east, so that those in one part of the table are found without trying the rest."""

    def __init__(self, bases: Iterable[Base]) -> None:
        self.standing = list(bases)
        self._rows = sorted([(*base.at, base.radius, number) for number, base in enumerate(self.standing)])
        self._widest = max([row[2] for row in self._rows], default=0.0)

    def _between(self, west: float, east: float) -> list[tuple[float, float, float, int]]:
        """The x, y, radius and number of every base that could reach into this strip."""
        rows, margin = self._rows, self._widest
        return rows[bisect_left(rows, west - margin, key=_X) : bisect_right(rows, east + margin, key=_X)]

    def around(self, point: Point, reach: float) -> list[Base]:
        """The bases of which any part is nearer to the point than the reach, in the order that they were added."""
        (x, y), reach = point, reach - TOLERANCE
        near = [n for bx, by, r, n in self._between(x - reach, x + reach) if math.hypot(bx - x, by - y) - r < reach]
        return [self.standing[number] for number in sorted(near)]

    def has_room(self, spot: Point, radius: float) -> bool:
        return not self.around(spot, radius)

    def _add(self, base: Base) -> None:
        insort(self._rows, (*base.at, base.radius, len(self.standing)))
        self.standing.append(base)
        self._widest = max(self._widest, base.radius)


class Crowd(BaseIndex):
    """Bases that stand still, and what they hide."""

    def __init__(self, bases: Iterable[Base]) -> None:
        super().__init__(bases)
        self._shadows: dict[tuple[Base, float], list[Shadow]] = {}

    def __iter__(self) -> Iterator[Base]:
        return iter(self.standing)

    def without(self, names: Collection[str]) -> "Crowd":
        return _crowd_of(tuple(base for base in self.standing if base.name not in names))

    def blocker(self, a: Base, b: Base) -> Base | None:
        """The third base nearest to a that lies across the line to b and is not below either of them."""
        (x1, y1), (x2, y2), level = a.at, b.at, max(a.level, b.level)
        dx, dy, length = x2 - x1, y2 - y1, math.dist(a.at, b.at)
        strip = self._between(min(x1, x2), max(x1, x2))
        in_line = sorted([n for x, y, r, n in strip if abs((x - x1) * dy - (y - y1) * dx) <= r * length])
        between = (
            base
            for base in map(self.standing.__getitem__, in_line)
            if base.name not in (a.name, b.name) and not base.shelter and base.level >= level
            if distance_to_segment(base.at, a.at, b.at) < base.radius - TOLERANCE
        )
        return min(between, key=lambda base: a.at.distance(base.at), default=None)

    def shadows(self, eye: Base, reach: float) -> list[Shadow]:
        """Of the bases that could hide something within reach, the nearest first."""
        if (eye, reach) not in self._shadows:
            (x, y), standing, near = eye.at, self.standing, []
            for bx, by, radius, number in self._between(x - reach, x + reach):
                if 0 < (away := math.hypot(bx - x, by - y)) <= reach + radius:
                    base = standing[number]
                    if base.level >= eye.level and not base.shelter:
                        near.append((away, (bx - x, by - y, (radius - TOLERANCE) ** 2, base.level)))
            self._shadows[eye, reach] = [shadow for _, shadow in sorted(near)]
        return self._shadows[eye, reach]

    @cached_property
    def _columns(self) -> NDArray[np.float64]:
        """Each base's x, y, radius and level, so that one test covers them all. Those indoors hide nothing."""
        rows = [(*base.at, base.radius, -1 if base.shelter else base.level) for base in self.standing]
        return np.array(rows, dtype=float).reshape(-1, 4).T

    def unscreened(self, eye: Base, spots: Sequence[Base] | None = None) -> list[Base]:
        """Of these spots, or else of the crowd itself, those with no third base across the line from the eye.

        The nearest bases hide the most, so they are tried first, and what they hide is dropped.
        """
        targets, (x, y, radius, level) = self.standing if spots is None else spots, self._columns
        if spots is None:
            xs, ys, levels = x, y, level.clip(0)
        else:
            xs, ys, levels = np.array([(*spot.at, spot.level) for spot in spots]).reshape(-1, 3).T
        left, levels = np.arange(len(targets)), levels.clip(eye.level)
        gaps, ranges = np.hypot(x - eye.at.x, y - eye.at.y), np.hypot(xs - eye.at.x, ys - eye.at.y)
        nearest, seen = np.argsort(gaps)[np.count_nonzero(gaps == 0) :], list[int]()
        for start, end in pairwise(_BATCHES):
            if not (len(some := nearest[start:end]) and len(left)):
                break
            # No base from here on is near enough to hide these.
            clear = ranges[left] < gaps[some[0]] - radius.max()
            seen, left = seen + left[clear].tolist(), left[~clear]
            hits = self._across(eye.at, xs[left], ys[left], levels[left], some)
            own = (x[some, None] == xs[left]) & (y[some, None] == ys[left])
            left = left[~(hits & ~own).any(axis=0)]
        return [targets[number] for number in sorted(seen + left.tolist())]

    def _across(self, start: Point, xs: Any, ys: Any, levels: Any, some: Any) -> Any:
        """Whether each of some bases (rows) cuts the line to each end (columns): `closest_point` on whole arrays."""
        x, y, radius, level = self._columns[:, some, None]
        x, y, dx, dy = x - start.x, y - start.y, xs - start.x, ys - start.y
        share = np.minimum(np.maximum((x * dx + y * dy) / (dx * dx + dy * dy + 1e-18), 0), 1)
        return ((x - share * dx) ** 2 + (y - share * dy) ** 2 < (radius - TOLERANCE) ** 2) & (level >= levels)


_crowd_of = lru_cache(maxsize=2)(Crowd)
"""A paused move is run again after each answer, among the same bystanders with the same shadows."""


def nearest_first(point: Point, bases: Iterable[Base], reach: float = float("inf")) -> list[Base]:
    """Those with centres within reach. Equal distances go to the lower name."""
    by_distance: dict[float, list[Base]] = {}
    for base in bases:
        if within(distance := math.dist(point, base.at), reach):
            by_distance.setdefault(round(distance, 6), []).append(base)
    ordered = []
    for distance in sorted(by_distance):
        tied = by_distance[distance]
        ordered += tied if len(tied) == 1 else sorted(tied, key=lambda base: natural(base.name))
    return ordered
