"""Round bases, one at a time and in crowds."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.common.wording import natural
from referee.table.geometry import TOLERANCE, Point, within

_STAGES = (0, 12, 48, 192, 768, None)
_PITCH = 0.4
"""How far apart the spots are that a base tries when it needs room."""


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


class Shadow(NamedTuple):
    """A base as seen from an eye. What it hides is convex."""

    across: float
    up: float
    radius_squared: float
    level: int


def shadow_on(shadows: Iterable[Shadow], eye: Point, spot: Point, level: int) -> Shadow | None:
    """The first that hides a model at this spot and level."""
    dx, dy = spot[0] - eye[0], spot[1] - eye[1]
    length = dx * dx + dy * dy or 1e-18
    for shadow in shadows:
        across, up, room, height = shadow
        aside = across * dy - up * dx
        if aside * aside < room * length and height >= level:
            share = (across * dx + up * dy) / length
            share = 0 if share < 0 else 1 if share > 1 else share
            if (across - share * dx) ** 2 + (up - share * dy) ** 2 < room:
                return shadow
    return None


class Crowd:
    """Many bases, held as arrays so that one test covers them all."""

    def __init__(self, bases: Iterable[Base]) -> None:
        self.bases = {base.name: base for base in bases}
        self._listed = list(self.bases.values())
        rows = [(*b.at, b.radius, -1 if b.shelter else b.level) for b in self._listed]
        self._x, self._y, self._radius, self._level = np.array(rows, dtype=float).reshape(-1, 4).T
        self._shadows: dict[tuple[Base, float], list[Shadow]] = {}

    def __iter__(self) -> Iterator[Base]:
        return iter(self._listed)

    def without(self, names: Collection[str]) -> "Crowd":
        return Crowd(base for base in self._listed if base.name not in names)

    def around(self, point: Point, reach: float) -> list[Base]:
        """The bases of which any part is nearer to the point than the reach."""
        gaps = np.hypot(self._x - point.x, self._y - point.y) - self._radius
        return [self._listed[i] for i in np.flatnonzero(gaps < reach - TOLERANCE)]

    def blocker(self, a: Base, b: Base) -> Base | None:
        """The third base nearest to a that lies across the line to b and is not below either of them."""
        hits = self._across(a.at, *b.at, max(a.level, b.level))
        between = (self._listed[i] for i in np.flatnonzero(hits))
        others = (base for base in between if base.name not in (a.name, b.name))
        return min(others, key=lambda base: a.at.distance(base.at), default=None)

    def unscreened(self, eye: Base, spots: Sequence[Base] | None = None) -> list[Base]:
        """Of these spots, or else of the crowd itself, those with no third base across the line from the eye.

        The nearest bases hide the most, so they are tried first, and what they hide is dropped.
        """
        targets = self._listed if spots is None else spots
        if spots is None:
            xs, ys, levels = self._x, self._y, self._level.clip(0)
        else:
            xs, ys, levels = np.array([(*spot.at, spot.level) for spot in spots]).reshape(-1, 3).T
        left, levels = np.arange(len(targets)), levels.clip(eye.level)
        gaps, ranges = np.hypot(self._x - eye.at.x, self._y - eye.at.y), np.hypot(xs - eye.at.x, ys - eye.at.y)
        nearest, seen = np.argsort(gaps)[np.count_nonzero(gaps == 0) :], list[int]()
        for start, end in pairwise(_STAGES):
            if not (len(some := nearest[start:end]) and len(left)):
                break
            # No base from here on is near enough to hide these.
            clear = ranges[left] < gaps[some[0]] - self._radius.max()
            seen, left = seen + left[clear].tolist(), left[~clear]
            hits = self._across(eye.at, xs[left], ys[left], levels[left], some[:, None])
            own = (self._x[some, None] == xs[left]) & (self._y[some, None] == ys[left])
            left = left[~(hits & ~own).any(axis=0)]
        return [targets[number] for number in sorted(seen + left.tolist())]

    def shadows(self, eye: Base, reach: float) -> list["Shadow"]:
        """Of the bases that could hide something within reach, the nearest first."""
        if (eye, reach) not in self._shadows:
            near = sorted(self.around(eye.at, reach + 0.01), key=lambda base: math.dist(base.at, eye.at))
            self._shadows[eye, reach] = [
                Shadow(base.at.x - eye.at.x, base.at.y - eye.at.y, (base.radius - TOLERANCE) ** 2, base.level)
                for base in near
                if base.at != eye.at and not base.shelter and base.level >= eye.level
            ]
        return self._shadows[eye, reach]

    def _across(self, start: Point, xs: Any, ys: Any, levels: Any, some: Any = slice(None)) -> Any:
        """Whether each of some bases cuts the line to an end. A column of bases gives a row for each, of all ends."""
        x, y, dx, dy = self._x[some] - start.x, self._y[some] - start.y, xs - start.x, ys - start.y
        share = np.minimum(np.maximum((x * dx + y * dy) / (dx * dx + dy * dy + 1e-18), 0), 1)
        cut = (x - share * dx) ** 2 + (y - share * dy) ** 2 < (self._radius[some] - TOLERANCE) ** 2
        return cut & (self._level[some] >= levels)


def nearest_first(point: Point, bases: Iterable[Base], reach: float = float("inf")) -> list[Base]:
    """Those with centres within reach. Equal distances go to the lower name."""
    near = (base for base in bases if within(point.distance(base.at), reach))
    return sorted(near, key=lambda base: (round(point.distance(base.at), 6), natural(base.name)))


def spots_with_room(
    middle: Point, distances: Sequence[float], radius: float, others: Iterable[Base], *, first: float = 0
) -> Iterator[Point]:
    """Spots on rings at these distances where a base of this radius overlaps no other.

    The rings come in order, and each starts on the first bearing and works outward both ways.
    """
    x, y = middle
    reach = distances[-1] + radius
    near = np.array([(at[0] - x, at[1] - y, r) for _, at, r, _, _ in others if math.dist(at, middle) < reach + r])
    dx, dy, room = (near.reshape(-1, 3) + np.array([0, 0, radius - TOLERANCE])).T
    # A few rings at a time: the nearest nearly always do.
    for start in range(0, len(distances), 5):
        inches, turns = _rings(tuple(distances[start : start + 5]))
        angles = np.radians(first + turns)
        across, up = inches * np.sin(angles), inches * np.cos(angles)
        free = ((across[:, None] - dx) ** 2 + (up[:, None] - dy) ** 2 >= room**2).all(axis=1)
        for turn, out in zip(turns[free].tolist(), inches[free].tolist(), strict=True):
            yield middle.step(first + turn, out) if out else middle


@lru_cache(maxsize=256)
def _rings(distances: tuple[float, ...]) -> NDArray[np.float64]:
    """The distance and the turn, in degrees, of each spot."""
    counts = (max(min(round(15 * distance), 36), 1) for distance in distances)
    rings = zip(distances, counts, strict=True)
    return np.array([(d, 360 / n * ((i + 1) // 2) * (-1) ** i) for d, n in rings for i in range(n)]).T


def rings_to(reach: float) -> list[float]:
    return [ring * _PITCH for ring in range(int(reach / _PITCH) + 1)]


def free_spot(
    wanted: Point, radius: float, others: Iterable[Base], allowed: Callable[[Point], bool], reach: float = 24
) -> Point | None:
    """The allowed spot nearest to the one wanted where a base of this radius overlaps no other."""
    others = list(others)
    if has_room(wanted, radius, others) and allowed(wanted):
        return wanted
    return next(filter(allowed, spots_with_room(wanted, rings_to(reach), radius, others)), None)


def has_room(spot: Point, radius: float, others: Iterable[Base]) -> bool:
    return not overlap(spot, radius, others)


def overlap(spot: Point, radius: float, others: Iterable[Base]) -> float:
    """How deep a base here would cut into the first of the others that it overlaps, or 0."""
    for _, at, other_radius, _, _ in others:
        if (depth := radius + other_radius - math.dist(spot, at)) > TOLERANCE:
            return depth
    return 0
