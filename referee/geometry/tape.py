"""Finding a point from tape readings."""

import math
from typing import NamedTuple

from referee.geometry.points import ORIGIN, Point

_SLACK = 0.5
"""Two readings that miss each other by no more than this are taken to meet."""


class Reading(NamedTuple):
    """A distance from the origin. If `inward` is given, it is from an edge through the origin, on that bearing."""

    inches: float
    origin: Point
    inward: float | None = None

    def nearest(self, guess: Point) -> Point:
        if self.inward is None:
            return self.origin.step(self.origin.bearing(guess), self.inches)
        return guess.step(self.inward, self.inches - self._depth(guess))

    def _depth(self, point: Point) -> float:
        x, y = ORIGIN.step(self.inward or 0, 1)
        return (point.x - self.origin.x) * x + (point.y - self.origin.y) * y


def meetings(one: Reading, other: Reading) -> list[Point]:
    """The points that fit both: none, one or two."""
    if one.inward is None:
        one, other = other, one
    if one.inward is not None and other.inward is not None:
        return [other.nearest(one.nearest(one.origin))] if (one.inward - other.inward) % 180 else []
    if one.inward is not None:
        foot, along = one.nearest(other.origin), one.inward + 90
    elif apart := one.origin.distance(other.origin):
        share = (apart**2 + one.inches**2 - other.inches**2) / (2 * apart)
        foot, along = one.origin.toward(other.origin, share), one.origin.bearing(other.origin) + 90
    else:
        return []
    short = other.origin.distance(foot) - other.inches
    if short > _SLACK:
        return []
    aside = math.sqrt(max(other.inches**2 - other.origin.distance(foot) ** 2, 0))
    return [foot.step(along, aside), foot.step(along, -aside)]
