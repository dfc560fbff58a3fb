"""Line of sight and cover. Bases block nothing."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from referee.geometry.bases import Base
from referee.geometry.notation import inches
from referee.geometry.points import Point, within
from referee.geometry.sight import Block, doubtful_lines, terrain_block
from referee.geometry.terrain import Feature, Ground
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.profiles import DirtTerrain

Posture = Literal["open", "soft", "dug_in"]


class Footing(NamedTuple):
    cover: Feature | None = None
    deep: bool = False
    """Inside a wood or a town, beyond its edge."""


def kind_of(feature: Feature) -> DirtTerrain:
    return cast(DirtTerrain, feature.kind)


@lru_cache(maxsize=4096)
def footing(ground: Ground, at: Point) -> Footing:
    found = Footing()
    for feature in ground.everything.at(at):
        kind, shape = kind_of(feature), feature.shape
        if kind.cover == "none" or not shape.near(at, at, kind.cover_within + 0.01):
            continue
        if kind.sight == "screen" and shape.contains(at):
            if not within(feature.extent.edge_distance(at), kind.seen_within):
                return Footing(feature, deep=True)
            found = Footing(feature)
        elif within(shape.distance(at), kind.cover_within):
            found = Footing(found.cover or feature)
    return found


def posture(play: DirtPlay, element: Element) -> Posture:
    """Infantry in a town or a tunnel are as hard to hurt as those who have dug in."""
    cover = footing(play.ground, element.at).cover
    if element.dug_in or element.below or (cover and kind_of(cover).cover == "urban"):
        return "dug_in"
    return "soft" if cover else "open"


def spot(play: DirtPlay, name: str, at: Point) -> Base:
    """A place, as something to see."""
    return Base(name, at, 0, play.ground.ground_level(at))


def block(play: DirtPlay, eye: Base, target: Base) -> Block | None:
    ground, reach = play.ground, play.book.rules.sight.reach
    if not within(eye.at.distance(target.at), reach):
        return Block("distance", eye.at.toward(target.at, reach), "far", depth=reach)
    ours, theirs = footing(ground, eye.at), footing(ground, target.at)
    for end, (cover, deep) in ((target, theirs), (eye, ours)):
        if cover and deep:
            return Block(cover.name, end.at, "inside", cover.piece.kind)
    if (cover := ours.cover) and theirs.cover and cover.extent is theirs.cover.extent and cover.kind.sight == "screen":
        depth = math.fsum(end - start for start, end in cover.extent.spans(eye.at, target.at))
        if not within(depth, 2 * cover.kind.seen_within):
            return Block(cover.name, eye.at.toward(target.at, depth / 2), "deep", cover.piece.kind, depth)
    return terrain_block(ground, eye, target)


def blocked(by: Block) -> str:
    match by.how:
        case "far":
            return f"beyond the limit of sight, {inches(by.depth)}"
        case "inside":
            return f"blocked: one of them is deep in {by.name}"
        case "deep":
            return f"blocked by {inches(by.depth)} of {by.name}"
    return f"blocked by {by.name}"


def clear_lines(
    play: DirtPlay, eyes: Sequence[Base], targets: Sequence[Base], wanted: Callable[[int, int], bool]
) -> Iterator[tuple[int, int]]:
    """The indexes of each eye and target that are `wanted` and see each other, in the order of the targets."""
    ground = play.ground
    rows = [i for i, eye in enumerate(eyes) if not footing(ground, eye.at).deep]
    for row, j in doubtful_lines(ground, [eyes[i] for i in rows], targets, play.book.rules.sight.reach):
        if wanted(rows[row], j) and not block(play, eyes[rows[row]], targets[j]):
            yield rows[row], j


def any_sees(play: DirtPlay, watchers: Sequence[Element], at: Point) -> bool:
    eyes = [play.base(watcher) for watcher in watchers if watcher.layer == "surface"]
    return any(not block(play, eye, spot(play, "", at)) for eye in eyes)


def sees(play: DirtPlay, element: Element, spots: Sequence[Point]) -> list[bool]:
    targets = [spot(play, "", at) for at in spots] if element.layer == "surface" else []
    clear = {number for _, number in clear_lines(play, [play.base(element)], targets, lambda eye, target: True)}
    return [number in clear for number in range(len(spots))]
