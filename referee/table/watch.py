"""Watching a move: the first point on a route at which the mover can be seen."""

import math
from bisect import bisect_left
from collections.abc import Callable

from referee.table.bases import Base, Crowd, Shadow, shadow_on
from referee.table.routes import Route
from referee.table.sight import stays_hidden, terrain_block
from referee.table.terrain import Ground

STEP = 0.25
"""Sight is tried at this spacing, so a glimpse through a narrower gap can be missed."""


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

    def is_clear(mover: Base) -> bool:
        return wanted(mover) and not terrain_block(ground, eye, mover)

    def shadow_over(mover: Base) -> Shadow | None:
        return shadow_on(crowd.shadows(eye, reach), eye.at, mover.at, mover.level)

    for start, end in route.stretches_within(eye.at, reach):
        start = max(start, min(after, route.length))
        if start > end:
            continue
        if not shadow_over(first := mover_at(start)) and is_clear(first):
            return start
        level = ground.is_level(first.at, last := route.at(end))
        if level and stays_hidden(ground, eye, first.at, last):
            continue
        # Marks on a common grid let every watcher share the mover's positions.
        marks, number = [start, *(i * STEP for i in range(math.floor(start / STEP) + 1, math.ceil(end / STEP))), end], 1
        while number < len(marks):
            shadow = shadow_over(mover := mover_at(marks[number]))
            if not shadow and is_clear(mover):
                hidden, seen = marks[number - 1], marks[number]
                while seen - hidden > 0.02:
                    mover = mover_at(middle := (hidden + seen) / 2)
                    hidden, seen = (hidden, middle) if not shadow_over(mover) and is_clear(mover) else (middle, seen)
                return seen
            number = _leaving(shadow, eye, route, marks, number + 1) if shadow and level else number + 1
    return None


def _leaving(shadow: Shadow, eye: Base, route: Route, marks: list[float], first: int) -> int:
    """The first mark that is out of a shadow. A straight move that has left one never enters it again."""
    return bisect_left(marks, True, first, key=lambda along: not shadow_on([shadow], eye.at, route.at(along), 0))
