"""Points, bearings and limits. Inches run from the south-west corner, and north is +Y."""

import math
from collections.abc import Iterable
from typing import NamedTuple

TOLERANCE = 1e-6
"""Every limit is inclusive by this much, since a point 6" away is often computed as slightly further."""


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
        (x, y), share = self, inches / (math.dist(self, other) or math.inf)
        return Point(x + (other[0] - x) * share, y + (other[1] - y) * share)

    def shifted(self, start: "Point", end: "Point") -> "Point":
        """This point, carried along as `start` goes to `end`."""
        return Point(end.x + (self.x - start.x), end.y + (self.y - start.y))

    def turned(self, pivot: "Point", degrees: float) -> "Point":
        """This point, swung clockwise about the pivot."""
        return pivot.step(pivot.bearing(self) + degrees, pivot.distance(self))

    def __str__(self) -> str:
        # Adding 0 turns -0.0 into 0.0.
        return f"{round(self.x, 1) + 0:g},{round(self.y, 1) + 0:g}"


class Vector(NamedTuple):
    inches: float
    bearing: float


Segment = tuple[Point, Point]
ORIGIN = Point(0, 0)


def within(measure: float, limit: float) -> bool:
    return measure <= limit + TOLERANCE


def off_axis(bearing: float, facing: float) -> float:
    """The angle between two bearings, from 0 to 180."""
    return abs((bearing - facing + 180) % 360 - 180)


def centre(points: Iterable[Point]) -> Point:
    xs, ys = zip(*points, strict=True)
    return Point(math.fsum(xs) / len(xs), math.fsum(ys) / len(ys))


def closest_point(point: Point, start: Point, end: Point) -> Point:
    """On the segment from start to end."""
    (x, y), (x1, y1), (x2, y2) = point, start, end
    dx, dy = x2 - x1, y2 - y1
    share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or math.inf)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return Point(x1 + share * dx, y1 + share * dy)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    """As `closest_point`, written out because path-finding calls it so often."""
    (x, y), (x1, y1), (x2, y2) = point, start, end
    dx, dy = x2 - x1, y2 - y1
    share = ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy or math.inf)
    share = 0.0 if share < 0 else 1.0 if share > 1 else share
    return math.hypot(x - (x1 + share * dx), y - (y1 + share * dy))


def comes_within(a: Point, b: Point, c: Point, d: Point, limit: float) -> bool:
    """Whether the segments ab and cd are anywhere less than this far apart."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    a_side, b_side = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx), (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    # Most often, both ends of one lie well to one side of the other.
    clear = limit * math.dist(c, d)
    if (a_side > clear and b_side > clear) or (a_side < -clear and b_side < -clear):
        return False
    c_side, d_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if a_side * b_side < 0 and c_side * d_side < 0:
        return limit > 0
    if a is b:
        return distance_to_segment(a, c, d) < limit
    # An end can be near the other segment only if it is near that segment's line.
    wide = limit * math.dist(a, b)
    return (
        (abs(c_side) <= wide and distance_to_segment(c, a, b) < limit)
        or (abs(d_side) <= wide and distance_to_segment(d, a, b) < limit)
        or (abs(b_side) <= clear and distance_to_segment(b, c, d) < limit)
        or (abs(a_side) <= clear and distance_to_segment(a, c, d) < limit)
    )
