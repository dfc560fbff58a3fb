"""Line of sight and cover, from base centre to base centre."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.table.bases import Base, Crowd
from referee.table.geometry import TOLERANCE, Point, within
from referee.table.terrain import Feature, Ground

_MANY = 200
"""With more targets than this, it pays to rule most of them out together."""
_JOINT = 1e-3
"""Pieces that meet the line this close together, one on each side of it, leave no gap."""


class Block(NamedTuple):
    name: str
    at: Point
    how: Literal["base", "across", "deep", "inside", "far"]
    kind: str = ""
    depth: float = 0


class Sight(NamedTuple):
    distance: float
    block: Block | None = None
    cover: Feature | None = None

    @property
    def visible(self) -> bool:
        return self.block is None


def look(ground: Ground, crowd: Crowd, eye: Base, target: Base) -> Sight:
    """Whether sight is clear is the same both ways. Cover belongs to the target."""
    distance = eye.at.distance(target.at)
    block = terrain_block(ground, eye, target)
    base = None if block and block.how == "inside" else crowd.blocker(eye, target)
    if base and (not block or eye.at.distance(base.at) < eye.at.distance(block.at)):
        block = Block(base.name, base.at, "base")
    if block:
        return Sight(distance, block)
    return Sight(distance, cover=cover_of(ground, eye, target))


def look_around(ground: Ground, crowd: Crowd, eye: Base, spots: Sequence[Base] | None = None) -> list[Base]:
    """What `look` would find visible, among these spots or else among the rest of the crowd."""
    unscreened = [target for target in crowd.unscreened(eye, spots) if target.name != eye.name]
    hidden = surely_hidden(ground, [eye], unscreened)[0] if unscreened[_MANY:] else [False] * len(unscreened)
    doubtful = (target for target, gone in zip(unscreened, hidden, strict=True) if not gone)
    return [target for target in doubtful if not terrain_block(ground, eye, target)]


def cover_of(ground: Ground, eye: Base, target: Base) -> Feature | None:
    return next((feature for feature in ground.covering if _covers(feature, eye, target)), None)


def terrain_block(ground: Ground, eye: Base, target: Base) -> Block | None:
    if eye.shelter != target.shelter:
        inside = eye if eye.shelter else target
        building = ground.named(inside.shelter or "")
        return Block(inside.shelter or "", inside.at, "inside", building.piece.kind if building else "")
    high, low = max(eye.level, target.level), min(eye.level, target.level)
    opaque = []
    for feature in ground.opaque.along(eye.at, target.at):
        sight = feature.kind.sight
        if high > feature.level:
            continue
        on_it = [end for end in (eye, target) if feature.shape.contains(end.at)]
        if not on_it and (sight != "crest" or high < feature.level):
            opaque.append(feature)
        hides = len(on_it) == 1 and (sight == "screen" or (sight == "crest" and low < feature.level))
        if hides and (block := _too_deep(feature, on_it[0], target if on_it[0] is eye else eye)):
            return block
    return _across(opaque, eye.at, target.at) if opaque else None


def _too_deep(feature: Feature, inside: Base, outside: Base) -> Block | None:
    spans = feature.shape.spans(inside.at, outside.at)
    depth = sum(end - start for start, end in spans)
    if within(depth, feature.kind.seen_within):
        return None
    return Block(feature.name, inside.at.toward(outside.at, spans[-1][1]), "deep", feature.piece.kind, depth)


def _across(opaque: list[Feature], a: Point, b: Point) -> Block | None:
    """The first place where the line is hemmed in on both sides.

    Testing a hair to the left and to the right lets a line graze a corner, but not slip along a seam
    or between two corners that touch.
    """
    left = [(span, feature) for feature in opaque for span in feature.shape.spans(a, b, TOLERANCE)]
    if not left:
        return None
    right = [span for feature in opaque for span in feature.shape.spans(a, b, -TOLERANCE)]
    for (start, end), feature in sorted(left, key=lambda hit: hit[0]):
        for other_start, other_end in right:
            if start - _JOINT <= other_end and other_start <= end + _JOINT:
                return Block(feature.name, a.toward(b, max(start, other_start)), "across", feature.piece.kind)
    return None


def stays_hidden(ground: Ground, eye: Base, start: Point, end: Point) -> bool:
    """Whether terrain plainly hides the whole of a straight move on level ground. Close calls give False.

    The shadow of one edge is convex, so a move that starts and ends in it never leaves it.
    """
    for feature in ground.opaque.along(eye.at, start):
        shape, overlooked = feature.shape, eye.level > feature.level - (feature.kind.sight == "crest")
        cuts = (_parts(eye.at, start, *edge) and _parts(eye.at, end, *edge) for edge in shape.edges)
        if not overlooked and any(cuts) and not (shape.spans(start, end) or any(map(shape.contains, (eye.at, start)))):
            return True
    return False


def _parts(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the line from a to b passes cleanly through the edge from c to d."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a, b, c, d
    c_side, d_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    if c_side * d_side >= 0 or min(abs(c_side), abs(d_side)) <= _JOINT:
        return False
    return ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx)) < 0


def surely_hidden(ground: Ground, eyes: Sequence[Base], targets: Sequence[Base]) -> NDArray[np.bool_]:
    """For each eye and target, whether terrain plainly lies between them. Close calls are left to `terrain_block`."""
    a, b = np.array([eye.at for eye in eyes])[:, None], np.array([target.at for target in targets])[None]
    high = np.maximum.outer([eye.level for eye in eyes], [target.level for target in targets])
    ends = np.concatenate([a[:, 0], b[0]])
    corners, hidden = (Point(*ends.min(axis=0)), Point(*ends.max(axis=0))), np.zeros(high.shape, dtype=bool)
    for feature in ground.features:
        if feature.kind.sight in ("clear", "parapet") or not feature.shape.near(*corners):
            continue
        outside = np.array([not feature.shape.contains(base.at) for base in (*eyes, *targets)])
        low = high < feature.level if feature.kind.sight == "crest" else high <= feature.level
        rows, columns = np.nonzero(low & ~hidden & outside[: len(eyes), None] & outside[None, len(eyes) :])
        hidden[rows, columns] = _cut(a[rows, 0], b[0, columns], np.array(feature.shape.edges))
    return hidden


def _cut(a: NDArray[np.float64], b: NDArray[np.float64], edges: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each line from a to b passes cleanly through any of the edges."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a.T[:, :, None], b.T[:, :, None], edges[:, 0].T, edges[:, 1].T
    parts_line = ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx))
    c_side, d_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    clean = (c_side * d_side < 0) & (np.minimum(abs(c_side), abs(d_side)) > _JOINT)
    return np.asarray((clean & (parts_line < 0)).any(axis=1))


def _covers(feature: Feature, eye: Base, target: Base) -> bool:
    kind, shape = feature.kind, feature.shape
    if kind.sight == "screen":
        return shape.contains(target.at)
    if not kind.cover_within or target.level > feature.level or not shape.near(eye.at, target.at):
        return False
    return within(shape.distance(target.at), kind.cover_within) and bool(shape.spans(eye.at, target.at))
