"""How high a hill stands, when it is not told."""

import shapely

from referee.geometry.pieces.joining import outline_of, widened
from referee.geometry.shapes import TOUCHING, Shape


class Relief:
    """The raised ground laid so far."""

    def __init__(self) -> None:
        self._pieces: list[tuple[str, int, Shape]] = []

    def lay(self, kind: str, shape: Shape, level: int | None) -> int:
        """Adds a piece, and returns its level."""
        level = self._level_for(kind, shape) if level is None else level
        self._pieces.append((kind, level, shape))
        return level

    def _level_for(self, kind: str, shape: Shape) -> int:
        """Only a piece set wholly on others is a step up. Two that overlap make one ridge."""
        near = [piece for piece in self._pieces if piece[2].box_meets(shape)]
        outline = outline_of(shape)
        for level in sorted({level for _, level, _ in near}, reverse=True):
            if _cover([other for _, height, other in near if height >= level], outline):
                alike = (other for sort, height, other in near if (sort, height) == (kind, level))
                under_it = [other for other in alike if _cover([shape], outline_of(other))]
                # It is the same ground entered again, and not a step, if it is made of pieces that are there already.
                return level if _cover(under_it, outline) else level + 1
        return 1


def _cover(shapes: list[Shape], outline: shapely.Geometry) -> bool:
    outlines = [outline_of(shape) for shape in shapes]
    corners = shapely.get_coordinates(outline)
    # Trying its corners first is much quicker, and settles most cases.
    held = shapely.STRtree(outlines).query(shapely.points(corners), "dwithin", distance=TOUCHING)[0]
    return len(set(held.tolist())) == len(corners) and bool(
        shapely.covers(widened(shapely.union_all(outlines)), outline)
    )
