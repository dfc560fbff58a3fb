"""Round bases, one at a time and in crowds."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.common.wording import natural
from referee.table.geometry import TOLERANCE, Point, within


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


class Crowd:
    """Many bases, held as arrays so that one test covers them all."""

    def __init__(self, bases: Iterable[Base]) -> None:
        self.bases = {base.name: base for base in bases}
        self._listed = list(self.bases.values())
        rows = [(*b.at, b.radius, -1 if b.shelter else b.level) for b in self._listed]
        self._x, self._y, self._radius, self._level = np.array(rows, dtype=float).reshape(-1, 4).T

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
        hits = self._across(a.at, np.array([b.at]), np.array([max(a.level, b.level)]))[0]
        between = (self._listed[i] for i in np.flatnonzero(hits))
        others = (base for base in between if base.name not in (a.name, b.name))
        return min(others, key=lambda base: a.at.distance(base.at), default=None)

    def screens(self, a: Base, spots: list[Base]) -> list[bool]:
        """For each spot, whether some base other than a lies across the line to it."""
        levels = np.array([max(a.level, spot.level) for spot in spots])
        hits = self._across(a.at, np.array([spot.at for spot in spots]), levels)
        hits &= (self._x != a.at.x) | (self._y != a.at.y)
        return [bool(count) for count in hits.sum(axis=1)]

    def _across(self, start: Point, ends: NDArray[np.float64], levels: NDArray[np.int_]) -> NDArray[np.bool_]:
        x, y = self._x - start.x, self._y - start.y
        dx, dy = ends[:, :1] - start.x, ends[:, 1:] - start.y
        share = ((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-18)).clip(0, 1)
        cut = (x - share * dx) ** 2 + (y - share * dy) ** 2 < (self._radius - TOLERANCE) ** 2
        return np.asarray(cut & (self._level >= levels[:, None]))


def nearest_first(point: Point, bases: Iterable[Base], reach: float = float("inf")) -> list[Base]:
    """Those with centres within reach. Equal distances go to the lower name."""
    near = (base for base in bases if within(point.distance(base.at), reach))
    return sorted(near, key=lambda base: (round(point.distance(base.at), 6), natural(base.name)))


def spots_around(point: Point, reach: float, *, first: float = 0, pitch: float = 0.4) -> Iterator[Point]:
    """The point, then rings of spots round it, each ring starting on the first bearing."""
    yield point
    for ring in range(1, int(reach / pitch) + 1):
        count = min(6 * ring, 36)
        for i in range(count):
            yield point.step(first + 360 / count * ((i + 1) // 2) * (-1) ** i, ring * pitch)


def free_spot(
    wanted: Point, radius: float, others: Iterable[Base], allowed: Callable[[Point], bool], reach: float = 24
) -> Point | None:
    """The allowed spot nearest to the one wanted where a base of this radius overlaps no other."""
    near = [base for base in others if wanted.distance(base.at) < reach + radius + base.radius]
    near.sort(key=lambda base: wanted.distance(base.at))
    for spot in spots_around(wanted, reach):
        if has_room(spot, radius, near) and allowed(spot):
            return spot
    return None


def has_room(spot: Point, radius: float, others: Iterable[Base]) -> bool:
    x, y = spot
    return all((x - ox) ** 2 + (y - oy) ** 2 >= (radius + r - TOLERANCE) ** 2 for _, (ox, oy), r, _, _ in others)
