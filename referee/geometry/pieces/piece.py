"""The kinds of terrain that a ruleset defines, and one piece as it is drawn."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Annotated, Literal, Self

import shapely
from pydantic import BeforeValidator, Field, model_validator

from referee.common.errors import Refusal
from referee.common.fields import AnySpelling
from referee.common.frozen import Frozen
from referee.common.memo import by_identity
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

    def resized(self, radius: float) -> "Terrain":
        """About its middle, so that it is twice this across at its widest, west to east or south to north."""
        if self.circle:
            return self.but(radius=radius)
        xs, ys = zip(*self.points, strict=True)
        x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        scale = 2 * radius / max(max(xs) - min(xs), max(ys) - min(ys))
        points = tuple(Point(round(x + (at.x - x) * scale, 2), round(y + (at.y - y) * scale, 2)) for at in self.points)
        gaps = tuple((start * scale, end * scale) for start, end in self.gaps)
        return self.but(**{"rect" if self.rect else "poly" if self.poly else "line": points}, gaps=gaps)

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
        return strip_along(self.course())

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
        return runs_along(course, stretches)


def strip_along(course: shapely.LineString) -> Area:
    strip = course.simplify(TOLERANCE).buffer(STRIP / 2, cap_style="flat", join_style="mitre")
    # A line that doubles back on itself can give a strip in several parts, or none.
    if not isinstance(strip, shapely.Polygon) or strip.is_empty:
        strip = course.buffer(STRIP / 2, quad_segs=2)
    return Area(strip)


def runs_along(course: shapely.LineString, stretches: Sequence[Span]) -> list[list[Point]]:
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
