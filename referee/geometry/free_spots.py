"""Finding room for a base among others."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from referee.geometry.bases import Base
from referee.geometry.points import TOLERANCE, Point

_RING_GAP = 0.4
"""Inches between the rings of spots that a base tries when it needs room."""


def spots_with_room(
    middle: Point, distances: Sequence[float], radius: float, others: Iterable[Base], *, first: float = 0
) -> Iterator[Point]:
    """Spots on rings at these distances where a base of this radius overlaps no other.

    The rings come in order, and each starts on the first bearing and works outward both ways.
    """
    (x, y), reach = middle, distances[-1]
    near = [
        (away, base.at[0] - x, base.at[1] - y, room)
        for base in others
        if (away := math.dist(base.at, middle)) < reach + (room := radius + base.radius - TOLERANCE)
    ]
    for out in distances:
        on_the_ring = [(dx, dy, room * room) for away, dx, dy, room in near if -room < away - out < room]
        for turn in _turns(out):
            angle = math.radians(first + turn)
            across, up = out * math.sin(angle), out * math.cos(angle)
            for dx, dy, least in on_the_ring:
                if (across - dx) * (across - dx) + (up - dy) * (up - dy) < least:
                    break
            else:
                yield middle.step(first + turn, out) if out else middle


@lru_cache(maxsize=256)
def _turns(distance: float) -> list[float]:
    """The angle to each spot on a ring of this radius: 0, then alternately left and right."""
    count = max(min(round(15 * distance), 36), 1)
    return [360 / count * ((i + 1) // 2) * (-1) ** i for i in range(count)]


def rings_to(reach: float) -> list[float]:
    return [ring * _RING_GAP for ring in range(int(reach / _RING_GAP) + 1)]


def free_spot(
    wanted: Point, radius: float, others: Iterable[Base], allowed: Callable[[Point], bool], reach: float = 24
) -> Point | None:
    """The allowed spot nearest to the one wanted where a base of this radius overlaps no other."""
    return next(filter(allowed, spots_with_room(wanted, rings_to(reach), radius, others)), None)


def has_room(spot: Point, radius: float, others: Iterable[Base]) -> bool:
    return not overlap(spot, radius, others)


def overlap(spot: Point, radius: float, others: Iterable[Base]) -> float:
    """How deep a base here would cut into the first of the others that it overlaps, or 0."""
    for other in others:
        if (depth := radius + other.radius - math.dist(spot, other.at)) > TOLERANCE:
            return depth
    return 0
