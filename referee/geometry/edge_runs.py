"""The edges of a long outline in short runs, so that most of them can be passed over together."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from referee.geometry.points import Point, Segment, distance_to_segment

_LONGEST_RUN = 12


class EdgeRun(NamedTuple):
    """Some edges, and the box that holds them."""

    west: float
    south: float
    east: float
    north: float
    edges: Sequence[Segment]
    sides: Sequence[tuple[float, float, float, float]]
    """The edges as bare numbers, for the innermost loops."""

    def box_distance(self, point: Point) -> float:
        x, y = point
        return math.hypot(max(self.west - x, 0, x - self.east), max(self.south - y, 0, y - self.north))


def edge_runs(edges: Sequence[Segment], margin: float) -> list[EdgeRun]:
    runs = []
    for first in range(0, len(edges), _LONGEST_RUN):
        some = edges[first : first + _LONGEST_RUN]
        xs, ys = zip(*(end for edge in some for end in edge), strict=True)
        box = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
        runs.append(EdgeRun(*box, some, [(*start, *end) for start, end in some]))
    return runs


def distance_to_edges(point: Point, runs: Sequence[EdgeRun]) -> float:
    least = math.inf
    for gap, run in sorted((run.box_distance(point), run) for run in runs):
        if gap > least:
            break
        least = min(least, *[distance_to_segment(point, start, end) for start, end in run.edges])
    return least
