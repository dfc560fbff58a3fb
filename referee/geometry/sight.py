"""Line of sight and cover, from base centre to base centre."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from referee.geometry.bases import Base, Crowd
from referee.geometry.points import TOLERANCE, Point, centre, within
from referee.geometry.shapes import Shape
from referee.geometry.terrain import Feature, Ground

_MANY = 200
"""With more targets than this, it pays to rule most of them out together."""
_FIRST_BATCH = 40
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
    hidden = surely_hidden(ground, [eye], unscreened)[0] if len(unscreened) > _MANY else [False] * len(unscreened)
    doubtful = (target for target, gone in zip(unscreened, hidden, strict=True) if not gone)
    return [target for target in doubtful if not terrain_block(ground, eye, target)]


def cover_of(ground: Ground, eye: Base, target: Base) -> Feature | None:
    return next((feature for feature in ground.everything.at(target.at) if _covers(ground, feature, eye, target)), None)


def terrain_block(ground: Ground, eye: Base, target: Base) -> Block | None:
    if eye.shelter != target.shelter:
        inside = eye if eye.shelter else target
        building = ground.named(inside.shelter or "")
        return Block(inside.shelter or "", inside.at, "inside", building.piece.kind if building else "")
    high, low = (eye.level, target.level) if eye.level > target.level else (target.level, eye.level)
    opaque, a, b = [], eye.at, target.at
    for feature in ground.opaque.along(a, b):
        if high > feature.level:
            continue
        sight, holds_eye, holds_target = feature.kind.sight, feature.extent.contains(a), feature.extent.contains(b)
        if not (holds_eye or holds_target) and (sight != "crest" or high < feature.level):
            opaque.append(feature)
        hides = holds_eye != holds_target and (sight == "screen" or (sight == "crest" and low < feature.level))
        if hides and (block := _too_deep(ground, feature, *((eye, target) if holds_eye else (target, eye)))):
            return block
    return _across(opaque, a, b) if opaque else None


def _too_deep(ground: Ground, feature: Feature, inside: Base, outside: Base) -> Block | None:
    if not feature.shape.contains(inside.at):
        return None
    spans = feature.extent.spans(inside.at, outside.at)
    depth = math.fsum(end - start for start, end in spans)
    if feature.kind.sight == "screen" and ground.depth_from_edge and not within(depth, feature.kind.seen_within):
        depth = feature.extent.edge_distance(inside.at)
    if within(depth, feature.kind.seen_within):
        return None
    return Block(feature.name, inside.at.toward(outside.at, spans[-1][1]), "deep", feature.piece.kind, depth)


def _across(opaque: list[Feature], a: Point, b: Point) -> Block | None:
    """The first place where the line is hemmed in on both sides.

    Testing slightly to the left and to the right lets a line graze a corner, but not slip along a seam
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


def hidden_for(feature: Feature, eye: Base, start: Point, end: Point) -> float:
    """How many inches of a straight, level move the feature certainly hides from the eye. Infinite, if all of it.

    The shadow of one edge is convex, so a move that starts in it stays there until it crosses one of three lines.
    """
    shape = feature.extent
    sees_over = eye.level >= feature.level if feature.kind.sight == "crest" else eye.level > feature.level
    if sees_over or shape.contains(eye.at) or shape.contains(start):
        return 0
    (x, y), (x1, y1), (x2, y2), longest = eye.at, start, end, 0.0
    x1, y1, x2, y2 = x1 - x, y1 - y, x2 - x, y2 - y
    for cx, cy, dx, dy in shape.sides:
        cx, cy, dx, dy = cx - x, cy - y, dx - x, dy - y
        if (facing := cx * dy - cy * dx) < 0:
            cx, cy, dx, dy, facing = dx, dy, cx, cy, -facing
        # How far inside each line it starts and ends: the rays past the edge's two ends, and the edge itself.
        if (right := cx * y1 - cy * x1) > _JOINT and (left := x1 * dy - y1 * dx) > _JOINT:
            right_end, left_end = cx * y2 - cy * x2, x2 * dy - y2 * dx
            lines = (right, right_end), (left, left_end), (right + left - facing, right_end + left_end - facing)
            longest = max(longest, min(_share_above(_JOINT, *line) for line in lines))
    entries = [entry for entry, _ in shape.spans(start, end)] if longest else []
    return min([longest * start.distance(end) if longest <= 1 else math.inf, *entries])


def _share_above(least: float, first: float, last: float) -> float:
    """How much of its way from the first value to the last a steady change stays above the least."""
    return 0 if first <= least else math.inf if last > least else (first - least) / (first - last)


def doubtful_lines(
    ground: Ground, eyes: Sequence[Base], targets: Sequence[Base], reach: float
) -> Iterator[tuple[int, int]]:
    """The indexes of each eye and target that may be in reach and in sight, in the order of the targets.

    The targets are taken in growing batches, as the first clear line is often all that is wanted.
    """
    if not eyes:
        return
    middle = centre(eye.at for eye in eyes)
    furthest = reach + max(middle.distance(eye.at) for eye in eyes) + _JOINT
    near = (number for number, target in enumerate(targets) if math.dist(middle, target.at) <= furthest)
    size = _FIRST_BATCH
    while batch := list(islice(near, size)):
        hidden = surely_hidden(ground, eyes, [targets[number] for number in batch])
        yield from ((row, batch[column]) for column, row in np.argwhere(~hidden.T).tolist())
        size *= 4


def surely_hidden(ground: Ground, eyes: Sequence[Base], targets: Sequence[Base]) -> NDArray[np.bool_]:
    """For each eye and target, whether terrain certainly lies between them. `terrain_block` decides the rest."""
    a, b = np.array([eye.at for eye in eyes])[:, None], np.array([target.at for target in targets])[None]
    high = np.maximum.outer([eye.level for eye in eyes], [target.level for target in targets])
    ends, hidden = np.concatenate([a[:, 0], b[0]]), np.zeros(high.shape, dtype=bool)
    for feature in ground.opaque.between(a[:, 0], b[0]):
        low = high < feature.level if feature.kind.sight == "crest" else high <= feature.level
        rows, columns = np.nonzero(low & ~hidden & _passes_box(a, b, feature.shape.bounds))
        if len(rows):
            outside = ~_inside(feature.extent, ends)
            both = outside[rows] & outside[len(eyes) + columns]
            rows, columns = rows[both], columns[both]
            hidden[rows, columns] = _cut(a[rows, 0], b[0, columns], feature.shape.edge_array)
            if hidden.all():
                break
    return hidden


def _passes_box(a: NDArray[np.float64], b: NDArray[np.float64], bounds: tuple[float, ...]) -> NDArray[np.bool_]:
    """Whether the endless line through each a and b meets the box."""
    (west, south, east, north), x, y = bounds, a[..., 0], a[..., 1]
    dx, dy = b[..., 0] - x, b[..., 1] - y
    aside = abs(dx * (south + north - 2 * y) - dy * (west + east - 2 * x))
    return np.asarray(aside <= abs(dx) * (north - south) + abs(dy) * (east - west))


def _inside(shape: Shape, points: NDArray[np.float64]) -> NDArray[np.bool_]:
    (west, south, east, north), (xs, ys) = shape.bounds, points.T
    inside = (west - _JOINT <= xs) & (xs <= east + _JOINT) & (south - _JOINT <= ys) & (ys <= north + _JOINT)
    inside[inside] = [shape.contains(Point(x, y)) for x, y in points[inside].tolist()]
    return np.asarray(inside)


def _cut(a: NDArray[np.float64], b: NDArray[np.float64], edges: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Whether each line from a to b passes cleanly through any of the edges."""
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = a.T[:, :, None], b.T[:, :, None], edges[:, 0].T, edges[:, 1].T
    parts_line = ((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx)) * ((dx - cx) * (by - cy) - (dy - cy) * (bx - cx))
    c_side, d_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    clean = (c_side * d_side < 0) & (np.minimum(abs(c_side), abs(d_side)) > _JOINT)
    return np.asarray((clean & (parts_line < 0)).any(axis=1))


def _covers(ground: Ground, feature: Feature, eye: Base, target: Base) -> bool:
    kind, shape = feature.kind, feature.shape
    if kind.sight == "screen":
        return shape.contains(target.at)
    if not (kind.cover_within and shape.is_within(kind.cover_within, target.at) and shape.spans(eye.at, target.at)):
        return False
    # A wall may run up hill and down.
    follows_ground = kind.linear and feature.piece.level is None
    return target.level <= (ground.ground_level(shape.nearest_edge(target.at)) if follows_ground else feature.level)
