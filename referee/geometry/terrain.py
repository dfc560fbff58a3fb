"""Terrain: the kinds that a ruleset defines, the pieces on a table, and the ground that they make."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, Self

import numpy as np
import shapely
from numpy.typing import NDArray
from pydantic import BeforeValidator, Field, model_validator

from referee.common.errors import Refusal
from referee.common.fields import AnySpelling
from referee.common.frozen import Frozen
from referee.common.memo import by_identity, per_thread
from referee.geometry.notation import Length, Spot, length_field
from referee.geometry.points import TOLERANCE, Point, centre, within
from referee.geometry.shapes import Area, Disc, Line, Shape, Span, points_of

MOST_CORNERS = 200
HIGHEST_LEVEL = 20
SHORTEST_SECTION = 1
STRIP = 1.0
"""The width of an area, such as rocks, that was drawn as a line."""

Crossing = Annotated[Literal["free", "barred", "whole-move", "crush", "roof"], AnySpelling]
Along = Annotated[float, Field(ge=0), BeforeValidator(length_field)]
Corners = Annotated[tuple[Spot, ...], Field(max_length=MOST_CORNERS)]


class TerrainKind(Frozen):
    """What one kind of terrain does to sight, cover and movement."""

    linear: bool = False
    raised: bool = False
    """Models on it stand at its level."""
    shelter: bool = False
    """A building, with an inside and a roof."""
    sight: Annotated[Literal["clear", "crest", "solid", "screen", "parapet"], AnySpelling] = "clear"
    seen_within: Length = 0
    """How far back from its edge a model can still be seen."""
    cover_within: Length = 0
    thickness: Length = 0
    """A model whose centre is within half of this is on top of it."""
    slope: Length = 0
    uphill_cost: Annotated[float, Field(ge=1, le=100)] = 1
    toll: Length = 0
    """What it costs to climb over a line, or on to a roof."""
    section: Length = 0
    """The length that breaks away in one piece."""
    crossing: Mapping[str, Crossing] = {}
    """By mobility; free for any that is not named."""

    @model_validator(mode="after")
    def _suits_its_shape(self) -> Self:
        if self.linear and (self.raised or self.shelter or self.slope):
            raise Refusal("A line has no inside, so it cannot be raised, a shelter or a slope. Set linear = false.")
        if (self.section or "crush" in self.crossing.values()) and not (
            self.linear and self.section >= SHORTEST_SECTION
        ):
            raise Refusal(f"Terrain that breaks needs linear = true, and a section of {SHORTEST_SECTION} or more.")
        return self


class Terrain(Frozen):
    """One piece, with exactly one of the four outlines."""

    name: str = ""
    kind: str
    circle: Spot | None = None
    radius: Length = 0
    rect: tuple[Spot, Spot] | None = None
    poly: Corners | None = None
    line: Corners | None = None
    level: Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)] | None = None
    """The top of raised ground, or the ground under anything else. By default it follows what is beneath."""
    gaps: Annotated[tuple[tuple[Along, Along], ...], Field(max_length=5000)] = ()
    """Broken stretches of a line, in inches from its start."""

    @model_validator(mode="after")
    def _has_one_sound_outline(self) -> Self:
        if sum(outline is not None for outline in (self.circle, self.rect, self.poly, self.line)) != 1:
            raise Refusal("Terrain needs exactly one outline: circle, rect, poly or line.")
        if (self.circle is None) != (self.radius == 0):
            raise Refusal("A circle needs a radius above 0, and no other outline has one.")
        if self.line is not None and len(set(self.line)) < 2:
            raise Refusal("A line needs two different points.")
        if self.rect and (self.rect[0].x == self.rect[1].x or self.rect[0].y == self.rect[1].y):
            raise Refusal("A rect needs two opposite corners, which differ in both X and Y.")
        if self.poly is not None and (len(set(self.poly)) < 3 or not shapely.Polygon(self.poly).is_valid):
            raise Refusal("A poly needs three or more corners, in order round an edge that never crosses itself.")
        if any(start >= end for start, end in self.gaps):
            raise Refusal("A gap gives where it starts and then where it ends, like [9, 15].")
        return self

    @property
    def points(self) -> tuple[Point, ...]:
        return (self.circle,) if self.circle else self.rect or self.poly or self.line or ()

    def shifted(self, start: Point, end: Point) -> "Terrain":
        points = tuple(point.shifted(start, end) for point in self.points)
        if self.circle:
            return self.but(circle=points[0])
        return self.but(**{"rect" if self.rect else "poly" if self.poly else "line": points})

    def turned(self, degrees: float) -> "Terrain":
        """Clockwise about its middle, to a hundredth of an inch. A rect becomes a poly."""
        if self.circle:
            return self
        corners = tuple(start for start, _ in self.area().edges) if self.rect else self.points
        pivot = centre(corners)
        points = tuple(Point(*(round(part, 2) for part in corner.turned(pivot, degrees))) for corner in corners)
        return self.but(line=points) if self.line else self.but(rect=None, poly=points)

    def encloses(self, point: Point) -> bool:
        """A line that bends, such as a fence round a yard, encloses what lies between its ends too."""
        return (Area(self.line) if self.line and len(self.line) > 2 else self.area()).contains(point)

    def area(self) -> Disc | Area:
        if self.circle:
            return Disc(self.circle, self.radius)
        if self.rect:
            (x1, y1), (x2, y2) = self.rect
            return Area([Point(x1, y1), Point(x2, y1), Point(x2, y2), Point(x1, y2)])
        if self.poly:
            return Area(self.poly)
        strip = self.course().buffer(STRIP / 2, cap_style="flat", join_style="mitre")
        # A line that doubles back on itself can give a strip in several parts, or none.
        if not isinstance(strip, shapely.Polygon) or strip.is_empty:
            strip = self.course().buffer(STRIP / 2, quad_segs=2)
        return Area(points_of(strip.exterior)[:-1])

    def course(self) -> shapely.LineString:
        """The piece as one unbroken line. An area gives its edge, so a rect of fence is a pen."""
        if self.line:
            return shapely.LineString(self.line)
        edges = self.area().edges
        return shapely.LineString([edges[0][0], *(end for _, end in edges)])

    def standing_runs(self) -> list[list[Point]]:
        course, stretches, start = self.course(), [], 0.0
        for gap_start, gap_end in [*sorted(self.gaps), (course.length, course.length)]:
            if not within(min(gap_start, course.length), start):
                stretches.append((start, gap_start))
            start = max(start, gap_end)
        return _runs_along(course, stretches)

    def broken_at(self, point: Point, section: float) -> "Terrain":
        """The piece without the section that lies at this point on it."""
        course = self.course()
        sections = [(i * section, (i + 1) * section) for i in range(math.ceil(course.length / section))]
        runs = [shapely.LineString(run) for run in _runs_along(course, sections)]
        nearest_first = (sections[i] for i in shapely.distance(runs, shapely.Point(point)).argsort(kind="stable"))
        standing = ((a, b) for a, b in nearest_first if not any(start <= a and b <= end for start, end in self.gaps))
        return self.but(gaps=(*self.gaps, next(standing)))


def _runs_along(course: shapely.LineString, stretches: Sequence[Span]) -> list[list[Point]]:
    """The points of each of these stretches of a line."""
    corners = points_of(course)
    marks = [0.0, *accumulate(map(math.dist, corners, corners[1:]))][:-1]
    ends = points_of(shapely.line_interpolate_point(course, [along for stretch in stretches for along in stretch]))
    return [
        [first, *corners[bisect_right(marks, start) : bisect_left(marks, end)], last]
        for (start, end), first, last in zip(stretches, ends[::2], ends[1::2], strict=True)
    ]


@by_identity(2048)
def shape_of(piece: Terrain, linear: bool) -> Shape | None:
    """None for a line that has all been broken. It is remembered, as a change to one piece leaves the rest alone."""
    if not linear:
        return piece.area()
    runs = piece.standing_runs()
    return Line(runs) if runs else None


@dataclass(frozen=True, eq=False)
class Feature:
    """A piece of terrain, ready for measuring."""

    piece: Terrain
    kind: TerrainKind
    shape: Shape
    level: int

    @property
    def name(self) -> str:
        return self.piece.name

    def crossing(self, mobility: str) -> Crossing:
        return self.kind.crossing.get(mobility, "free")


class FeatureIndex:
    """Features by their bounding boxes, to find the few that a line or a point could touch."""

    def __init__(self, features: Iterable[Feature], margin: float = 0) -> None:
        self._boxes = []
        for feature in features:
            (west, south, east, north), out = feature.shape.bounds, margin + feature.kind.thickness + 0.01
            self._boxes.append((west - out, south - out, east + out, north + out, feature))

    def at(self, point: Point) -> list[Feature]:
        x, y = point
        return [f for west, south, east, north, f in self._boxes if west <= x <= east and south <= y <= north]

    def along(self, a: Point, b: Point) -> list[Feature]:
        (x, y), (x2, y2) = a, b
        dx, dy = x2 - x, y2 - y
        x1, x2 = (x, x2) if x < x2 else (x2, x)
        y1, y2 = (y, y2) if y < y2 else (y2, y)
        return [
            feature
            for w, s, e, n, feature in self._boxes
            if x2 >= w and x1 <= e and y2 >= s and y1 <= n
            # A slanting line may still pass it by.
            if abs(dx * (s + n - 2 * y) - dy * (w + e - 2 * x)) <= abs(dx) * (n - s) + abs(dy) * (e - w)
        ]

    def between(self, starts: NDArray[np.float64], ends: NDArray[np.float64]) -> list[Feature]:
        """Those that a line from any of the starts to any of the ends could touch."""
        hull = shapely.convex_hull(shapely.linestrings(np.concatenate([starts, ends])))
        return [self._boxes[number][-1] for number in sorted(self._tree.query(hull, "intersects"))]

    @per_thread
    def _tree(self) -> shapely.STRtree:
        return shapely.STRtree([shapely.box(*box[:4]) for box in self._boxes])


def _top_of(features: Iterable[Feature], point: Point) -> int:
    return max((f.level for f in features if f.kind.raised and f.shape.contains(point)), default=0)


class Ground:
    """A table and all that is fixed to it."""

    def __init__(self, width: float, depth: float, pieces: Sequence[Terrain], kinds: Mapping[str, TerrainKind]) -> None:
        self.width, self.depth, self.pieces, self.kinds = width, depth, pieces, kinds
        self.features: list[Feature] = []
        # Raised ground comes first, as everything else stands on it.
        for piece in sorted(pieces, key=lambda piece: not kinds[piece.kind].raised):
            kind = kinds[piece.kind]
            if shape := shape_of(piece, kind.linear):
                level = self._level_under(shape, kind) if piece.level is None else piece.level
                self.features.append(Feature(piece, kind, shape, level))

    def with_features(self, features: list[Feature]) -> "Ground":
        ground = Ground(self.width, self.depth, (), self.kinds)
        ground.pieces, ground.features = self.pieces, features
        return ground

    def _level_under(self, shape: Shape, kind: TerrainKind) -> int:
        if not kind.raised:
            return _top_of(self.features, shape.middle)
        # Only a piece set wholly on another is a step up; two that overlap make one ridge.
        around = (f for f in self.features if f.shape.box_holds(shape))
        below = (f.level for f in around if shapely.covers(f.shape.geometry, shape.geometry))
        return max(below, default=0) + 1

    @cached_property
    def footings(self) -> FeatureIndex:
        return FeatureIndex(f for f in self.features if f.kind.raised or f.kind.shelter or f.kind.thickness)

    @cached_property
    def opaque(self) -> FeatureIndex:
        return FeatureIndex(feature for feature in self.features if feature.kind.sight not in ("clear", "parapet"))

    @cached_property
    def costly(self) -> FeatureIndex:
        """What can change the price of a route."""
        return FeatureIndex(f for f in self.features if f.kind.toll or f.kind.slope or f.kind.raised)

    @cached_property
    def everything(self) -> FeatureIndex:
        """At a point, it also finds what is near enough to give cover."""
        return FeatureIndex(self.features, max((f.kind.cover_within for f in self.features), default=0))

    @property
    def middle(self) -> Point:
        return Point(self.width / 2, self.depth / 2)

    def holds(self, point: Point, margin: float = 0.0) -> bool:
        (x, y), least = point, margin - TOLERANCE
        return least <= x <= self.width - least and least <= y <= self.depth - least

    def clamp(self, point: Point, margin: float = 0.0) -> Point:
        x, y = point
        return Point(min(max(x, margin), self.width - margin), min(max(y, margin), self.depth - margin))

    def ground_level(self, point: Point) -> int:
        return _top_of(self.footings.at(point), point)

    def is_level(self, a: Point, b: Point) -> bool:
        """Whether all of the line is surely at level 0, and out of doors."""
        return not any(
            f.kind.thickness or f.shape.spans(a, b) or f.shape.contains(a) for f in self.footings.along(a, b)
        )

    def building_at(self, point: Point) -> Feature | None:
        return next((f for f in self.footings.at(point) if f.kind.shelter and f.shape.contains(point)), None)

    def footing(self, point: Point, mobility: str, *, climbed: bool = False) -> tuple[int, str | None]:
        """The level of a model with its centre here, and the building that it is inside, if any."""
        level, raised, shelter = 0, 0, None
        for feature in self.footings.at(point):
            kind, shape = feature.kind, feature.shape
            if kind.thickness:
                raised = raised or shape.is_within(kind.thickness / 2, point)
            elif shape.contains(point):
                level = max(level, feature.level)
                if kind.shelter:
                    on_roof = climbed or feature.crossing(mobility) == "roof"
                    raised, shelter = (1, None) if on_roof else (raised, feature.name)
        return level + raised, shelter

    def named(self, name: str) -> Feature | None:
        return next((feature for feature in self.features if feature.name == name), None)
