"""Points, bearings and limits. Inches run from the south-west corner, and north is +Y."""

import math
from collections.abc import Iterable
from typing import NamedTuple

TOLERANCE = 1e-6
"""Every limit is inclusive by this much, since a point 6" away often computes as a hair further."""


class Point(NamedTuple):
    x: float
    y: float

    def distance(self, other: "Point") -> float:
        return math.dist(self, other)

    def bearing(self, other: "Point") -> float:
        """Degrees clockwise from north."""
        return math.degrees(math.atan2(other.x - self.x, other.y - self.y)) % 360

    def step(self, bearing: float, inches: float) -> "Point":
        angle = math.radians(bearing)
        # Rounding keeps a move due east on its own line.
        return Point(round(self.x + inches * math.sin(angle), 9), round(self.y + inches * math.cos(angle), 9))

    def toward(self, other: "Point", inches: float) -> "Point":
        share = inches / (self.distance(other) or math.inf)
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)

    def shifted(self, start: "Point", end: "Point") -> "Point":
        """This point, carried along as `start` goes to `end`."""
        return Point(end.x + (self.x - start.x), end.y + (self.y - start.y))

    def turned(self, pivot: "Point", degrees: float) -> "Point":
        """This point, swung clockwise about the pivot."""
        return pivot.step(pivot.bearing(self) + degrees, pivot.distance(self))

    def __str__(self) -> str:
        return f"{round(self.x, 1) + 0:g},{round(self.y, 1) + 0:g}"


class Vector(NamedTuple):
    inches: float
    bearing: float


Segment = tuple[Point, Point]


def within(measure: float, limit: float) -> bool:
    return measure <= limit + TOLERANCE


def off_axis(bearing: float, facing: float) -> float:
    """The angle between two bearings, from 0 to 180."""
    return abs((bearing - facing + 180) % 360 - 180)


def centre(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return Point(sum(xs) / len(xs), sum(ys) / len(ys))


def closest_point(point: Point, start: Point, end: Point) -> Point:
    dx, dy = end.x - start.x, end.y - start.y
    share = ((point.x - start.x) * dx + (point.y - start.y) * dy) / (dx * dx + dy * dy or math.inf)
    share = min(1.0, max(0.0, share))
    return Point(start.x + share * dx, start.y + share * dy)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    # The innermost loop of path-finding, so it builds no points.
    (x, y), (x1, y1), (x2, y2) = point, start, end
    dx, dy = x2 - x1, y2 - y1
    share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or math.inf)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return math.hypot(x1 + share * dx - x, y1 + share * dy - y)


def gap_between(a: Point, b: Point, c: Point, d: Point) -> float:
    """The least distance between the segments ab and cd."""
    if _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0:
        return 0.0
    if a is b:
        return distance_to_segment(a, c, d)
    return min(
        distance_to_segment(a, c, d),
        distance_to_segment(b, c, d),
        distance_to_segment(c, a, b),
        distance_to_segment(d, a, b),
    )


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
