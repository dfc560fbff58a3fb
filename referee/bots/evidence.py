"""Whether games on the same seeds differ by more than chance explains."""

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple

import numpy as np

LEVEL = 0.05
"""The risk of seeing a difference where there is none."""
Z = NormalDist().inv_cdf(1 - LEVEL / 2)
_DEALS = 1999
_AS_GOOD_AS_NORMAL = 2000
"""Tosses, or degrees of freedom. Beyond so many, the exact sums are slow and the normal curve agrees with them."""


class Difference(NamedTuple):
    """A mean difference, with its 95% interval."""

    mean: float
    low: float
    high: float
    p: float
    """The chance of one so large, if there were really none."""

    def is_evident(self, among: int = 1) -> bool:
        """Each of several comparisons gets its share of the risk, by Bonferroni's rule."""
        return self.p * among < LEVEL


def difference_in_share(differences: Sequence[int]) -> Difference:
    """Each is 1 for a game gained, -1 for one lost, or 0.

    The test is McNemar's exact one. The interval is Bonett and Price's, which adds one game gained and one lost, and
    so does not shrink to nothing when few games differ.
    """
    gained, lost, games = differences.count(1), differences.count(-1), len(differences)
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    margin = Z * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    low, high = max(up - down - margin, -1), min(up - down + margin, 1)
    return Difference((gained - lost) / games, low, high, chance_of_split(gained, lost))


def difference_in_mean(differences: Sequence[float]) -> Difference | None:
    """By Student's paired t. One game says nothing of the spread, and so gives None."""
    if len(differences) < 2:
        return None
    mean, freedom = fmean(differences), len(differences) - 1
    error = stdev(differences) / math.sqrt(len(differences))
    if not error:
        # With no spread to judge by, all that is known is that each game went the same way.
        return Difference(mean, mean, mean, chance_of_split(len(differences), 0) if mean else 1)
    margin = _critical_t(freedom) * error
    return Difference(mean, mean - margin, mean + margin, _chance_beyond(abs(mean) / error, freedom))


def chance_of_split(heads: int, tails: int) -> float:
    """That a fair coin would fall at least so unevenly, either way."""
    tosses = heads + tails
    if tosses > _AS_GOOD_AS_NORMAL:
        return min(2 * NormalDist().cdf((1 - abs(heads - tails)) / math.sqrt(tosses)), 1)
    ways = sum(math.comb(tosses, count) for count in range(min(heads, tails) + 1))
    return min(2 * ways / (1 << tosses), 1)


def chance_of_spread(runs: Sequence[Sequence[bool]]) -> float:
    """That runs which were really alike would differ so much in their wins. Each run has a result for each seed.

    This is Cochran's Q, judged by dealing each seed's results among the runs at random, which holds for few games too.
    """
    wins, luck = np.array(runs, dtype=int), np.random.default_rng(0)
    spread = np.square(wins.sum(axis=1)).sum()
    as_wide = sum(np.square(luck.permuted(wins, axis=0).sum(axis=1)).sum() >= spread for _ in range(_DEALS))
    return (int(as_wide) + 1) / (_DEALS + 1)


def _chance_beyond(t: float, freedom: int) -> float:
    """Both tails of Student's t. For whole degrees of freedom, its integral is a finite series of cosines."""
    if freedom > _AS_GOOD_AS_NORMAL:
        return 2 * NormalDist().cdf(-t)
    angle, is_odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    series, term = 0.0, math.cos(angle) if is_odd else 1.0
    for power in range(is_odd, freedom - 1, 2):
        series += term
        term *= math.cos(angle) ** 2 * (power + 1) / (power + 2)
    within = (angle + math.sin(angle) * series) * 2 / math.pi if is_odd else math.sin(angle) * series
    return max(1 - within, 0)


def _critical_t(freedom: int) -> float:
    """Found by halving. It is largest with one degree of freedom, at 12.7."""
    low, high = 0.0, 13.0
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if _chance_beyond(middle, freedom) > LEVEL else (low, middle)
    return high
