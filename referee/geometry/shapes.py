"""The footprints of terrain. A circle is kept as a centre and a radius, since a polygon would be too small."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from referee.common.memo import per_thread
from referee.geometry.edge_runs import distance_to_edges, edge_runs
from referee.geometry.points import TOLERANCE, Point, Segment, closest_point, within

Span = tuple[float, float]
"""A stretch of a straight line, in inches from its start."""
TOUCHING = 0.02
"""Pieces of terrain this close together touch. Turning one rounds its corners by half as much."""
_RUN_MARGIN = 0.001
"""Keeps rounding from ruling out an edge that only just counts."""


def points_of(geometry: shapely.Geometry | NDArray[Any]) -> list[Point]:
    return [Point(x, y) for x, y in shapely.get_coordinates(geometry).tolist()]


class Shape(ABC):
    def __init__(self, geometry: shapely.Geometry, edges: Sequence[Segment]) -> None:
        self._wkb = shapely.to_wkb(geometry)
        self.edges = tuple(edges)
        self.sides = [(*start, *end) for start, end in edges]
        """The edges as bare numbers, for the innermost loops."""
        self._runs = edge_runs(self.edges, margin=_RUN_MARGIN)
        self.bounds: tuple[float, ...] = tuple(shapely.bounds(geometry).tolist())

    @per_thread
    def geometry(self) -> shapely.Geometry:
        """For drawing, and for finding corners to walk round. A circle's is too rough to measure with."""
        geometry: shapely.Geometry = shapely.from_wkb(self._wkb)
        shapely.prepare(geometry)
        return geometry

    def near(self, a: Point, b: Point, margin: float = 0.01) -> bool:
        """False when the line from a to b is certainly clear of the shape."""
        west, south, east, north = self.bounds
        return not (
            (a.x < west - margin > b.x)
            or (a.x > east + margin < b.x)
            or (a.y < south - margin > b.y)
            or (a.y > north + margin < b.y)
        )

    @cached_property
    def edge_array(self) -> NDArray[np.float64]:
        return np.array(self.edges)

    def box_meets(self, other: "Shape") -> bool:
        """False when the two certainly do not touch."""
        west, south, east, north = other.bounds
        return self.near(Point(west, south), Point(east, north), TOUCHING)

    @cached_property
    def middle(self) -> Point:
        spot = shapely.point_on_surface(self.geometry)
        return Point(spot.x, spot.y)

    @abstractmethod
    def contains(self, point: Point) -> bool: ...

    @abstractmethod
    def spans(self, a: Point, b: Point, offset: float = 0.0) -> list[Span]:
        """Where the line from a to b, shifted to its left by the offset, lies in the shape."""

    def nearest_edge(self, point: Point) -> Point:
        return min((closest_point(point, *edge) for edge in self.edges), key=point.distance)

    def edge_distance(self, point: Point) -> float:
        return distance_to_edges(point, self._runs)

    def edge_distances(self, points: Sequence[Point]) -> list[float]:
        """`edge_distance` for many points, in one call."""
        return [float(inches) for inches in shapely.distance(self._rim, shapely.points(points))]

    @per_thread
    def _rim(self) -> shapely.Geometry:
        return shapely.MultiLineString(self.edges)

    def is_within(self, inches: float, point: Point) -> bool:
        return self.near(point, point, inches + 0.01) and within(self.distance(point), inches)

    def distance(self, point: Point) -> float:
        return 0.0 if self.contains(point) else self.edge_distance(point)

    def _crossings(self, a: Point, b: Point, offset: float) -> list[float]:
        """Where edges cross the endless line through a and b, in order."""
        (ax, ay), (bx, by), length = a, b, math.dist(a, b) or math.inf
        dx, dy, found = (bx - ax) / length, (by - ay) / length, []
        across, up = abs(dx), abs(dy)
        for w, s, e, n, _, sides in self._runs:
            if abs(dx * (s + n - 2 * ay) - dy * (w + e - 2 * ax) - 2 * offset) > across * (n - s) + up * (e - w):
                continue
            for x1, y1, x2, y2 in sides:
                first = dx * (y1 - ay) - dy * (x1 - ax) - offset
                second = dx * (y2 - ay) - dy * (x2 - ax) - offset
                if (first > 0) != (second > 0):
                    share = first / (first - second)
                    found.append((x1 + share * (x2 - x1) - ax) * dx + (y1 + share * (y2 - y1) - ay) * dy)
        return sorted(found)


class Disc(Shape):
    def __init__(self, centre: Point, radius: float) -> None:
        self.centre, self.radius = centre, radius
        outline = shapely.Point(centre).buffer(radius, quad_segs=12)
        super().__init__(outline, list(pairwise(points_of(outline))))

    @cached_property
    def middle(self) -> Point:
        return self.centre

    def contains(self, point: Point) -> bool:
        return self.centre.distance(point) <= self.radius + TOLERANCE

    def nearest_edge(self, point: Point) -> Point:
        return self.centre.step(self.centre.bearing(point), self.radius)

    def edge_distance(self, point: Point) -> float:
        return abs(self.centre.distance(point) - self.radius)

    def edge_distances(self, points: Sequence[Point]) -> list[float]:
        return [self.edge_distance(point) for point in points]

    def spans(self, a: Point, b: Point, offset: float = 0.0) -> list[Span]:
        length = a.distance(b)
        if not length:
            return []
        dx, dy, x, y = (b.x - a.x) / length, (b.y - a.y) / length, self.centre.x - a.x, self.centre.y - a.y
        along, aside = dx * x + dy * y, dx * y - dy * x - offset
        if abs(aside) >= self.radius:
            return []
        half = math.sqrt(self.radius**2 - aside**2)
        return _clipped([along - half, along + half], length)


class Area(Shape):
    def __init__(self, outline: Sequence[Point] | shapely.Geometry) -> None:
        """From its corners, or from polygons that may have holes."""
        geometry = outline if isinstance(outline, shapely.Geometry) else shapely.Polygon(outline)
        rings = shapely.get_rings(shapely.get_parts(geometry))
        super().__init__(geometry, [edge for ring in rings for edge in pairwise(points_of(ring))])

    def contains(self, point: Point) -> bool:
        """Counts the edges to the east of the point. Shapely is slower, so it decides only the borderline cases."""
        (x, y), (west, south, east, north), inside = point, self.bounds, False
        if not (west <= x <= east and south <= y <= north):
            return False
        for x1, y1, x2, y2 in self.sides:
            if y1 <= y <= y2 or y2 <= y <= y1:
                if y in (y1, y2) or abs(aside := x1 + (y - y1) * (x2 - x1) / (y2 - y1) - x) < TOLERANCE:
                    return bool(shapely.intersects_xy(self.geometry, x, y))
                inside ^= aside > 0
        return inside

    def spans(self, a: Point, b: Point, offset: float = 0.0) -> list[Span]:
        return _clipped(self._crossings(a, b, offset), math.dist(a, b))


class Line(Shape):
    """One or more runs of wall or fence, with no thickness."""

    def __init__(self, runs: Sequence[Sequence[Point]]) -> None:
        super().__init__(shapely.MultiLineString(runs), [edge for run in runs for edge in pairwise(run)])

    def contains(self, point: Point) -> bool:
        return False

    def spans(self, a: Point, b: Point, offset: float = 0.0) -> list[Span]:
        # Runs that lie on top of each other are crossed once.
        crossings = pairwise([-math.inf, *self._crossings(a, b, offset)])
        return [(at, at) for last, at in crossings if at - last > TOUCHING and 0 < at <= a.distance(b)]


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that meet or overlap made into one."""
    whole: list[Span] = []
    for start, end in sorted(spans):
        if whole and start <= whole[-1][1] + TOLERANCE:
            whole[-1] = (whole[-1][0], max(whole[-1][1], end))
        else:
            whole.append((start, end))
    return whole


def _clipped(crossings: list[float], length: float) -> list[Span]:
    """The line goes in at every other crossing, and out at the next."""
    spans = []
    for number in range(0, len(crossings), 2):
        start, end = crossings[number], crossings[number + 1]
        start, end = start if start > 0 else 0.0, end if end < length else length
        if end > start:
            spans.append((start, end))
    return spans
