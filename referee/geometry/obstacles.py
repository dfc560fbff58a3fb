"""What a moving base must keep clear of, and the corners by which it gets round."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

import shapely

from referee.geometry.edge_runs import distance_to_edges, edge_runs
from referee.geometry.pieces.joining import widened
from referee.geometry.points import TOLERANCE, Point, Segment, closest_point, comes_within, distance_to_segment
from referee.geometry.shapes import Disc, points_of
from referee.geometry.terrain import Feature, Ground

BOULDER = 2.0
"""A unit may pass on both sides of something that is no further across than this."""
_SIDES = 12
_CORNER_SCALE = 1 / math.cos(math.pi / _SIDES) + 0.001
"""Corners lie this much further out than the clearance, so that the chords between them stay clear."""


class Obstacle:
    """Edges that the moving base's centre must stay a clearance away from. A round one has a single point."""

    def __init__(self, edges: Sequence[Segment], clearance: float, feature: Feature | None = None) -> None:
        self.edges, self.clearance, self.feature = edges, clearance, feature
        self._slack = clearance * (_CORNER_SCALE * 1.05 - 1)
        """How far inside the outline through the corners a base may be."""
        self._ways_out: dict[Point, Point] = {}
        """For a base that starts too close, the spot to which it can step back."""
        self._runs = edge_runs(edges, margin=clearance)
        wests, souths, easts, norths = zip(*(run[:4] for run in self._runs), strict=True)
        self.bounds = (min(wests), min(souths), max(easts), max(norths))

    @property
    def corner_count(self) -> int:
        return len(self._corners)

    @cached_property
    def large_parts(self) -> list[list[Point]]:
        """The corners of each unbroken stretch of it that is more than a boulder. A base has none."""
        if not self.feature:
            return []
        first, second = self.edges[0]
        lines = shapely.line_merge(shapely.MultiLineString(self.feature.shape.edges if first is second else self.edges))
        parts = shapely.get_parts(lines)
        large = parts[2 * shapely.minimum_bounding_radius(parts) > BOULDER + TOLERANCE]
        return [points_of(part) for part in large]

    def distance(self, point: Point) -> float:
        return distance_to_edges(point, self._runs)

    def encloses(self, point: Point) -> bool:
        """Whether the point is in the terrain itself. On raised ground, only the rim is an obstacle."""
        return bool(self.feature and not self.feature.kind.raised and self.feature.shape.contains(point))

    def stops(self, a: Point, b: Point) -> bool:
        limit, (first, second) = self.clearance - TOLERANCE, self.edges[0]
        if first is second:
            return distance_to_segment(first, a, b) < limit
        (x, y), (end_x, end_y) = a, b
        west, east = (x, end_x) if x < end_x else (end_x, x)
        south, north = (y, end_y) if y < end_y else (end_y, y)
        dx, dy = end_x - x, end_y - y
        clear = self.clearance * math.hypot(dx, dy)
        for w, s, e, n, edges, sides in self._runs:
            if not (west < e and east > w and south < n and north > s):
                continue
            if abs(dx * (s + n - 2 * y) - dy * (w + e - 2 * x)) > abs(dx) * (n - s) + abs(dy) * (e - w):
                continue
            for number, (x1, y1, x2, y2) in enumerate(sides):
                # Most edges lie well to one side of the leg.
                one, other = dx * (y1 - y) - dy * (x1 - x), dx * (y2 - y) - dy * (x2 - x)
                aside = (one > clear and other > clear) or (one < -clear and other < -clear)
                if not aside and comes_within(a, b, *edges[number], limit):
                    return True
        return False

    def eased_for(self, start: Point) -> "Obstacle":
        """A base that starts too close may move, so long as it gets no closer."""
        west, south, east, north = self.bounds
        if west < start.x < east and south < start.y < north and self.distance(start) < self.clearance - TOLERANCE:
            eased = Obstacle(self.edges, self.distance(start), self.feature)
            eased._corners, eased.large_parts = self._corners, self.large_parts
            eased._slack = self._slack
            nearest = min((closest_point(start, *edge) for edge in self.edges), key=start.distance)
            eased._ways_out = {start: nearest.toward(start, self.clearance + self._slack)}
            return eased
        return self

    def tangents(self, start: Point) -> Iterator[Point]:
        """The corners that a line from the start would graze. A shortest path bends at no others."""
        if start in self._ways_out:
            yield from (self._ways_out[start], *(corner for corner, _, _ in self._corners))
            return
        for corner, (ax, ay), (bx, by) in self._corners:
            x, y = start.x - corner.x, start.y - corner.y
            first, second = x * ax + y * ay, x * bx + y * by
            if (first < TOLERANCE or second < TOLERANCE) and (first > -self._slack or second > -self._slack):
                yield corner

    @cached_property
    def _corners(self) -> list[tuple[Point, Point, Point]]:
        """Each convex corner, with the outward normals of the two sides that meet there."""
        return [
            (b, _outward(a, b), _outward(b, c))
            for ring in self._outlines()
            for a, b, c in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False)
            if (b.x - a.x) * (c.y - b.y) > (b.y - a.y) * (c.x - b.x)
        ]

    def _outlines(self) -> list[list[Point]]:
        """Rings just outside the clearance, each with the obstacle on its left."""
        first, second = self.edges[0]
        if first is second:
            return [[first.step(-360 / _SIDES * i, self.clearance * _CORNER_SCALE) for i in range(_SIDES)]]
        lines = shapely.line_merge(shapely.MultiLineString(self.edges))
        grown = shapely.orient_polygons(shapely.buffer(lines, self.clearance * _CORNER_SCALE * 1.05, quad_segs=2))
        rings = shapely.get_rings(shapely.get_parts(grown))
        return [points_of(ring)[:-1] for ring in rings]


def _outward(a: Point, b: Point) -> Point:
    length = a.distance(b)
    return Point((b.y - a.y) / length, (a.x - b.x) / length)


@lru_cache(maxsize=1024)
def round_obstacle(centre: Point, clearance: float, feature: Feature | None = None) -> Obstacle:
    """Cached, as a whole squad goes round the same bases."""
    return Obstacle([(centre, centre)], clearance, feature)


@lru_cache(maxsize=128)
def terrain_obstacles(ground: Ground, mobility: str, radius: float, crossings: tuple[str, ...]) -> list[Obstacle]:
    """The terrain that a model with this mobility crosses in one of these ways."""
    features = (feature for feature in ground.joined if feature.crossing(mobility) in crossings)
    return [obstacle for feature in features if (obstacle := terrain_obstacle(ground, feature, radius))]


@lru_cache(maxsize=512)
def terrain_obstacle(ground: Ground, feature: Feature, radius: float) -> Obstacle | None:
    shape = feature.shape
    if not feature.kind.raised:
        if isinstance(shape, Disc):
            return round_obstacle(shape.centre, shape.radius + radius, feature)
        return Obstacle(shape.edges, radius, feature)
    # Only the rim of a plateau is in the way, and not where ground as high runs up to it.
    rim = shapely.boundary(shape.geometry)
    for other in ground.joined:
        as_high = other is not feature and other.kind.raised and other.level >= feature.level
        if as_high and other.shape.box_meets(shape):
            rim = shapely.difference(rim, widened(other.shape.geometry))
            if rim.is_empty:
                return None
    edges = [edge for part in shapely.get_parts(rim) for edge in pairwise(points_of(part))]
    return Obstacle(edges, radius, feature) if edges else None
