"""What keeps a unit together."""

import math
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from referee.geometry.points import Point, within

Places = Mapping[str, Point]
"""By each model's name."""


class Bond(NamedTuple):
    """A game's rule of cohesion. By default there is none."""

    reach: float = math.inf
    leader: str = ""
    """Whom each must be within reach of. With no leader, any other will do."""
    strays: Callable[[Places], Collection[str]] = lambda places: ()
    """Those who would be out of cohesion, if just these models stood at these places."""

    def holds(self, spot: Point, others: Places) -> bool:
        """Whether a model on this spot would be with those already placed."""
        anchors = [others[self.leader]] if self.leader in others else others.values()
        return not others or any(within(spot.distance(anchor), self.reach) for anchor in anchors)


def round_leader(leader: str, radius: float) -> Bond:
    def strays(places: Places) -> list[str]:
        return [name for name, at in places.items() if not within(at.distance(places.get(leader, at)), radius)]

    return Bond(radius, leader, strays)
