"""Breaking a section out of a fence, however many pieces it was drawn in."""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise

import shapely

from referee.geometry.pieces.piece import Terrain, runs_along
from referee.geometry.points import Point
from referee.geometry.shapes import TOUCHING, Area, Span, merged, points_of

_ALONGSIDE = 0.2
"""A piece that lies in a section for less than this only crosses it."""


def broken_at(pieces: Sequence[Terrain], point: Point, section: float) -> list[Terrain]:
    """The pieces, without the section that stands at this point. Sections run on from one piece into the next."""
    spot = shapely.Point(point)
    near = [piece for piece in pieces if shapely.dwithin(piece.course(), spot, section + TOUCHING)]
    standing = [piece for piece in near if piece.standing_runs()]
    nearest = min(standing, key=lambda piece: shapely.MultiLineString(piece.standing_runs()).distance(spot))
    course = _run_through(nearest, pieces)
    stretches = [(i * section, (i + 1) * section) for i in range(math.ceil(course.length / section - 1e-6))]
    sections = [shapely.LineString(run) for run in runs_along(course, stretches)]
    for number in shapely.distance(sections, spot).argsort(kind="stable"):
        strip = Area(shapely.buffer(sections[number], TOUCHING, cap_style="flat", join_style="mitre"))
        if _without(nearest, strip) is not nearest:
            return [_without(piece, strip) if piece in near else piece for piece in pieces]
    # Only a scrap of it was left.
    return [piece.but(gaps=((0, piece.course().length),)) if piece is nearest else piece for piece in pieces]


def _run_through(piece: Terrain, pieces: Sequence[Terrain]) -> shapely.LineString:
    """The piece's course, carried on by those laid end to end with it. It runs the way that the earliest does."""
    lines = {number: other.line for number, other in enumerate(pieces) if other.line and other.line != piece.line}
    run, earliest, backward = points_of(piece.course()), pieces.index(piece), False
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
