"""How kind each side's dice were."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

from referee.chance.dice import read_pool
from referee.chance.odds import totals
from referee.common.fields import NAME
from referee.engine.rulings import Roll


@dataclass
class Luck:
    rolls: int = 0
    rolled: int = 0
    expected: float = 0
    variance: float = 0

    @property
    def beats(self) -> float:
        """The share of games with these dice that would roll lower in all. It is a normal approximation."""
        return NormalDist().cdf((self.rolled - self.expected) / math.sqrt(self.variance)) if self.variance else 0.5


@cache
def _mean_and_variance(pool: str) -> tuple[float, float]:
    ways = totals(read_pool(pool))
    count = sum(ways.values())
    mean = sum(total * times for total, times in ways.items()) / count
    return mean, sum((total - mean) ** 2 * times for total, times in ways.items()) / count


def luck_of(rolls: Iterable[Roll], sides: Mapping[str, str]) -> dict[str, Luck]:
    """`sides` gives the side of each unit. Only the rolls that name their model or unit are counted."""
    luck: dict[str, Luck] = {}
    for roll in rolls:
        roller = re.match(rf"\s*({NAME})", roll.what)
        if roller and roller[1] in sides:
            own, (mean, variance) = luck.setdefault(sides[roller[1]], Luck()), _mean_and_variance(roll.pool)
            own.rolls, own.rolled = own.rolls + 1, own.rolled + roll.total
            own.expected, own.variance = own.expected + mean, own.variance + variance
    return luck
