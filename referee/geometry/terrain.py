"""Terrain: the ground that the pieces on a table make."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from referee.common.memo import per_thread
from referee.geometry.pieces.joining import joined, touching_groups
from referee.geometry.pieces.levels import Relief
from referee.geometry.pieces.piece import (
    HIGHEST_LEVEL,
    MOST_CORNERS,
    Crossing,
    Terrain,
    TerrainKind,
    shape_of,
    strip_along,
)
from referee.geometry.points import TOLERANCE, Point
from referee.geometry.shapes import Shape

__all__ = [
    "HIGHEST_LEVEL",
    "MOST_CORNERS",
    "Feature",
    "FeatureIndex",
    "Ground",
    "Terrain",
    "TerrainKind",
    "joined_shapes",
]


@dataclass(frozen=True, eq=False)
class Feature:
    """Terrain, ready for measuring: one piece, or several that are joined and go by the name of the first."""

    piece: Terrain
    kind: TerrainKind
    shape: Shape
    level: int
    extent: Shape
    """Its shape, with any other kinds that touch it and hide models in the same way. Its true edge is this one's."""
    parts: tuple[Terrain, ...]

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


def _levelled(pieces: Sequence[Terrain], kinds: Mapping[str, TerrainKind]) -> list[Feature]:
    """Raised ground comes first, as everything else stands on it."""
    shaped = ((piece, kinds[piece.kind], shape_of(piece, kinds[piece.kind].linear)) for piece in pieces)
    features = [
        Feature(piece, kind, shape, piece.level or 0, shape, (piece,)) for piece, kind, shape in shaped if shape
    ]
    relief, rest = Relief(), [f for f in features if not f.kind.raised]
    levels: dict[Feature, int] = {}
    raised = [replace(f, level=relief.lay(f.piece.kind, f.shape, f.piece.level)) for f in features if f.kind.raised]
    for parts in _groups([f for f in rest if raised and f.piece.level is None], lambda f: f.piece.kind):
        levels |= dict.fromkeys(parts, _top_of(raised, _as_one(parts).shape.middle))
    return [*raised, *(replace(feature, level=levels.get(feature, feature.level)) for feature in rest)]


def _groups(features: Sequence[Feature], likeness: Callable[[Feature], Hashable]) -> list[list[Feature]]:
    """Those that are alike and touch, in the order of each group's first."""
    alike: dict[Hashable, list[Feature]] = {}
    for feature in features:
        alike.setdefault(likeness(feature), []).append(feature)
    groups = ([some[i] for i in group] for some in alike.values() for group in touching_groups([f.shape for f in some]))
    by_first = {group[0]: group for group in groups}
    return [by_first[feature] for feature in features if feature in by_first]


def _as_one(parts: list[Feature]) -> Feature:
    shapes = [part.shape for part in parts]
    if not parts[0].kind.linear and len(lines := dict.fromkeys(p.piece.line for p in parts if p.piece.line)) > 1:
        # Strips laid end to end would leave a notch outside each bend.
        shapes = [part.shape for part in parts if not part.piece.line]
        shapes += map(strip_along, shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(lines)))))
    return replace(parts[0], shape=joined(tuple(shapes)), parts=tuple(part.piece for part in parts))


def joined_shapes(
    features: Sequence[Feature], likeness: Callable[[Feature], Hashable] = lambda feature: True
) -> dict[Feature, Shape]:
    """For each area, the shape that it makes with those others that are like it and touch it."""
    groups = _groups([feature for feature in features if not feature.kind.linear], likeness)
    return {feature: joined(tuple(other.shape for other in group)) for group in groups for feature in group}


class Ground:
    """A table and all that is fixed to it. Pieces of one kind and level that touch or overlap are one feature."""

    def __init__(
        self,
        width: float,
        depth: float,
        pieces: Sequence[Terrain],
        kinds: Mapping[str, TerrainKind],
        depth_from_edge: bool = False,
    ) -> None:
        self.width, self.depth, self.pieces, self.kinds = width, depth, pieces, kinds
        self.depth_from_edge = depth_from_edge
        """Whether a model's depth in a wood is taken from its nearest edge, and not along the line of sight."""
        self.features = _levelled(pieces, kinds)
        """Each piece by itself, to draw, name and move."""
        self._high_ground: dict[int, dict[Feature, Shape]] = {}

    @cached_property
    def joined(self) -> list[Feature]:
        """What the rules measure."""
        wholes = [_as_one(parts) for parts in _groups(self.features, lambda f: (f.piece.kind, f.level))]
        hiding = [feature for feature in wholes if feature.kind.sight in ("crest", "screen")]
        extents = joined_shapes(hiding, lambda f: (f.kind.sight, f.level))
        return [replace(feature, extent=extents.get(feature, feature.shape)) for feature in wholes]

    def with_joined(self, features: list[Feature]) -> "Ground":
        ground = Ground(self.width, self.depth, (), self.kinds, self.depth_from_edge)
        ground.pieces, ground.features, ground.joined = self.pieces, self.features, features
        return ground

    @cached_property
    def footings(self) -> FeatureIndex:
        return FeatureIndex(f for f in self.joined if f.kind.raised or f.kind.shelter or f.kind.thickness)

    @cached_property
    def opaque(self) -> FeatureIndex:
        return FeatureIndex(feature for feature in self.joined if feature.kind.sight not in ("clear", "parapet"))

    @cached_property
    def costly(self) -> FeatureIndex:
        """What can change the price of a route."""
        return FeatureIndex(f for f in self.joined if f.kind.toll or f.kind.slope or f.kind.raised)

    @cached_property
    def everything(self) -> FeatureIndex:
        """At a point, it also finds what is near enough to give cover."""
        return FeatureIndex(self.joined, max((f.kind.cover_within for f in self.joined), default=0))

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

    def whole(self, piece: Feature) -> Feature:
        """All that a piece is joined to."""
        return next(feature for feature in self.joined if piece.piece in feature.parts)

    def high_ground(self, hill: Feature) -> Shape:
        """A hill, with all the ground as high that it runs into. Only the edge of that is a slope."""
        if hill.level not in self._high_ground:
            as_high = [feature for feature in self.joined if feature.kind.raised and feature.level >= hill.level]
            self._high_ground[hill.level] = joined_shapes(as_high)
        return self._high_ground[hill.level][hill]
