"""Shapes that touch or overlap, as one shape with no seams."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from referee.geometry.points import TOLERANCE
from referee.geometry.shapes import TOUCHING, Area, Disc, Line, Shape

_ROUNDNESS = 0.004
"""A circle that is joined to something becomes a polygon, whose sides come this near to it."""


def outline_of(shape: Shape) -> shapely.Geometry:
    """Its geometry, fine enough to measure with."""
    if not isinstance(shape, Disc):
        return shape.geometry
    half_a_side = math.acos(max(1 - _ROUNDNESS / shape.radius, 0))
    return shapely.buffer(shapely.Point(shape.centre), shape.radius, quad_segs=math.ceil(math.pi / 4 / half_a_side))


def widened(outline: shapely.Geometry, inches: float = TOUCHING) -> shapely.Geometry:
    """Grown on every side, with its corners kept sharp."""
    return shapely.buffer(outline, inches, join_style="mitre", mitre_limit=50)


def touching_groups(shapes: Sequence[Shape]) -> list[list[int]]:
    """The indexes of the shapes, in groups that hang together. Both keep the order given."""
    groups = {number: {number} for number in range(len(shapes))}
    if len(shapes) > 1:
        outlines = [outline_of(shape) for shape in shapes]
        pairs = shapely.STRtree(outlines).query(outlines, "dwithin", distance=TOUCHING)
        for one, other in pairs.T.tolist():
            if groups[one] is not groups[other]:
                both = groups[one] | groups[other]
                groups |= dict.fromkeys(both, both)
    return [sorted(group) for number, group in groups.items() if number == min(group)]


@lru_cache(maxsize=256)
def joined(shapes: tuple[Shape, ...]) -> Shape:
    """Of all lines, or of all areas. It is remembered, as a change to one piece leaves most groups alone."""
    if len(shapes) == 1:
        return shapes[0]
    if isinstance(shapes[0], Line):
        return Line(list(dict.fromkeys(edge for shape in shapes for edge in shape.edges)))
    outlines = [outline_of(shape) for shape in shapes]
    whole = shapely.union_all(outlines)
    for shape, outline in zip(shapes, outlines, strict=True):
        if shapely.area(whole) - shapely.area(outline) < TOLERANCE:
            # The rest add nothing to this one, so a circle stays exact.
            return shape
    # Growing and then shrinking fills the hairline cracks between pieces.
    seamless = widened(widened(whole), -TOUCHING)
    return Area(shapely.transform(shapely.simplify(seamless, TOLERANCE), lambda xy: np.round(xy, 9)))
