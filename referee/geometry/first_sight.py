"""Watching a move: the first point on a route at which the mover can be seen."""

import math
from bisect import bisect_left
from collections.abc import Callable
from typing import Literal

from referee.geometry.bases import Base, Crowd, Shadow, shadow_on
from referee.geometry.routes import Route
from referee.geometry.sight import Block, hidden_for, terrain_block
from referee.geometry.terrain import Ground

STEP = 0.25
"""Sight is tried at this spacing, so a glimpse through a narrower gap can be missed."""
_Hider = Shadow | Block | Literal[True] | None
"""Why a mover is not a target: a base hides it, terrain hides it, or (True) `wanted` rejects it. Otherwise None."""


def first_glimpse(
    ground: Ground,
    crowd: Crowd,
    eye: Base,
    route: Route,
    mover_at: Callable[[float], Base],
    *,
    reach: float,
    after: float = 0,
    wanted: Callable[[Base], bool] = lambda _: True,
) -> float | None:
    """How far along its route the mover first stands within reach, in sight, and as otherwise wanted."""

    def hider_at(along: float) -> _Hider:
        mover = mover_at(along)
        shadow = shadow_on(crowd.shadows(eye, reach), eye.at, mover.at, mover.level)
        return shadow or terrain_block(ground, eye, mover) or (None if wanted(mover) else True)

    for start, end in route.stretches_within(eye.at, reach):
        start = max(start, min(after, route.length))
        if start > end:
            continue
        if not (hider := hider_at(start)):
            return start
        level = ground.is_level(route.at(start), route.at(end))
        # Marks on a common grid let every watcher share the mover's positions.
        marks = [start, *[i * STEP for i in range(math.floor(start / STEP) + 1, math.ceil(end / STEP))], end]
        number = 0
        while (number := _next_mark(ground, hider, eye, route, marks, number) if level else number + 1) < len(marks):
            if not (hider := hider_at(marks[number])):
                hidden, seen = marks[number - 1], marks[number]
                while seen - hidden > 0.02:
                    middle = (hidden + seen) / 2
                    hidden, seen = (middle, seen) if hider_at(middle) else (hidden, middle)
                return seen
    return None


def _next_mark(ground: Ground, hider: _Hider, eye: Base, route: Route, marks: list[float], number: int) -> int:
    """The next mark that this hider may no longer hide. Skipping is safe, as a straight move leaves a shadow once."""
    if isinstance(hider, Block):
        across = ground.opaque.at(hider.at) if hider.how == "across" else []
        feature = next((feature for feature in across if feature.name == hider.name), None)
        inches = hidden_for(feature, eye, route.at(marks[number]), route.at(marks[-1])) if feature else 0
        return bisect_left(marks, marks[number] + inches, number + 1)
    if hider is True or not hider:
        return number + 1
    return bisect_left(marks, True, number + 1, key=lambda along: not shadow_on([hider], eye.at, route.at(along), 0))
