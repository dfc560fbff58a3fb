"""A limit on path-finding. It counts work and not time, so a seed gives one game on any machine."""

from referee.geometry.points import Point

MOST_WORK = 2_000_000
"""For one command. A unit of work is about that of comparing two bounding boxes."""
LEAST_WORK = 3_000
"""What one search may always do, so that a model can still step round its neighbour."""


class Effort:
    """The work that some searches share, and what they have learned."""

    def __init__(self) -> None:
        self.done = 0
        self.last_way: list[Point] = []
        """The latest way round anything. A search that gives up tries to follow it."""

    @property
    def spent(self) -> bool:
        return self.done >= MOST_WORK

    def next_limit(self) -> int:
        """When a search that starts now must give up. It leaves most of the work for those that come after it."""
        return self.done + max((MOST_WORK - self.done) // 3, LEAST_WORK)
