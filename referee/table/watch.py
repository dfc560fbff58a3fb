"""Watching a move: the first point on a route at which the mover can be seen."""

import math
from collections.abc import Callable

from referee.table.bases import Base, Crowd
from referee.table.routes import Route
from referee.table.sight import terrain_block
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

    def in_view(along: float) -> bool:
        mover = mover_at(along)
        return wanted(mover) and not crowd.screens(eye, [mover])[0] and not terrain_block(ground, eye, mover)

    for start, end in route.stretches_within(eye.at, reach):
        start = max(start, min(after, route.length))
        if start > end:
            continue
        # Marks on a common grid let every watcher share the mover's positions.
        grid = range(math.floor(start / STEP) + 1, math.ceil(end / STEP))
        marks = [start, *(i * STEP for i in grid), end]
        movers = [mover_at(mark) for mark in marks]
        for i, (mover, screened) in enumerate(zip(movers, crowd.screens(eye, movers), strict=True)):
            if not screened and wanted(mover) and not terrain_block(ground, eye, mover):
                hidden, seen = marks[max(i - 1, 0)], marks[i]
                while seen - hidden > 0.02:
                    middle = (hidden + seen) / 2
                    hidden, seen = (hidden, middle) if in_view(middle) else (middle, seen)
                return seen
    return None
