"""Breaking a section out of a fence, however many pieces it was drawn in."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import shapely

from referee.geometry.pieces.piece import Terrain, runs_along, shape_of
from referee.geometry.points import Point
from referee.geometry.shapes import TOUCHING, Area, Span, merged, points_of

_ALONGSIDE = 0.2
"""A piece that lies in a section for less than this only crosses it."""


def broken_at(pieces: Sequence[Terrain], point: Point, section: float) -> list[Terrain]:
    """The pieces, without the section that stands at this point. Sections run on from one piece into the next."""
    spot = shapely.Point(point)
    shapes = {number: shape for number, piece in enumerate(pieces) if (shape := shape_of(piece, True))}
    near = {number: shape for number, shape in shapes.items() if shape.near(point, point, section + TOUCHING)}
    nearest = min(near, key=lambda number: near[number].edge_distance(point))
    course = _run_through(nearest, pieces)
    stretches = [(i * section, (i + 1) * section) for i in range(math.ceil(course.length / section - 1e-6))]
    sections = [shapely.LineString(run) for run in runs_along(course, stretches)]
    for number in shapely.distance(sections, spot).argsort(kind="stable"):
        strip = Area(shapely.buffer(sections[number], TOUCHING, cap_style="flat", join_style="mitre"))
        if _without(pieces[nearest], strip) is not pieces[nearest]:
            return [
                _without(piece, strip) if i in near and near[i].box_meets(strip) else piece
                for i, piece in enumerate(pieces)
            ]
    # Only a scrap of it was left.
    return [piece.but(gaps=((0, piece.course().length),)) if i == nearest else piece for i, piece in enumerate(pieces)]


def _run_through(first: int, pieces: Sequence[Terrain]) -> shapely.LineString:
    """The piece's course, carried on by those laid end to end with it. It runs the way that the earliest does."""
    piece = pieces[first]
    lines = {number: other.line for number, other in enumerate(pieces) if other.line and other.line != piece.line}
    run, earliest, backward = points_of(piece.course()), first, False
    for _ in ("one end", "the other"):
        while piece.line and (found := _next_piece(run, lines)):
            number, onward = found
            if number < earliest:
                earliest, backward = number, onward != list(lines[number])
            run += onward[1:]
            lines = {other: line for other, line in lines.items() if line != pieces[number].line}
        run, backward = run[::-1], not backward
    return shapely.LineString(run[::-1] if backward else run)


def _next_piece(run: list[Point], lines: dict[int, tuple[Point, ...]]) -> tuple[int, list[Point]] | None:
    for number, line in lines.items():
        if min(math.dist(line[0], run[-1]), math.dist(line[-1], run[-1])) > TOUCHING:
            continue
        for onward in (list(line), list(line[::-1])):
            if onward[0].distance(run[-1]) <= TOUCHING < onward[1].distance(run[-2]):
                return number, onward
    return None


def _without(piece: Terrain, strip: Area) -> Terrain:
    corners = points_of(piece.course())
    marks = accumulate(map(math.dist, corners, corners[1:]), initial=0.0)
    inside: list[Span] = [
        (round(mark + start, 6), round(mark + end, 6))
        for mark, (a, b) in zip(marks, pairwise(corners), strict=False)
        for start, end in strip.spans(a, b)
    ]
    gone = merged(piece.gaps)
    gaps = [
        (start, end)
        for start, end in merged(inside)
        if end - start > _ALONGSIDE and not any(a - TOUCHING <= start and end <= b + TOUCHING for a, b in gone)
    ]
    return piece.but(gaps=(*piece.gaps, *gaps)) if gaps else piece
