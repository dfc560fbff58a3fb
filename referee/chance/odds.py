"""Exact odds."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from referee.chance.dice import Pool


@dataclass(frozen=True, slots=True)
class Odds:
    win: Fraction
    tie: Fraction

    @property
    def lose(self) -> Fraction:
        return 1 - self.win - self.tie


@cache
def totals(pool: Pool) -> dict[int, int]:
    """How many of the pool's equally likely rolls give each total."""
    import icepool

    keep = [0] * pool.drop_lowest + [1] * pool.kept + [0] * pool.drop_highest
    total = icepool.Pool([icepool.d(pool.sides)] * pool.count)[keep].sum()
    return {outcome + pool.bonus: ways for outcome, ways in total.items()}


@cache
def opposed(attack: Pool, defence: Pool) -> Odds:
    attacks, defences = totals(attack), totals(defence)
    wins = ties = lower = 0
    for total in sorted(attacks.keys() | defences.keys()):
        wins += attacks.get(total, 0) * lower
        ties += attacks.get(total, 0) * defences.get(total, 0)
        lower += defences.get(total, 0)
    rolls = sum(attacks.values()) * lower
    return Odds(Fraction(wins, rolls), Fraction(ties, rolls))


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    text = f"{float(chance):.1%}"
    return text if chance in (0, 1) else {"100.0%": "over 99.9%", "0.0%": "under 0.1%"}.get(text, text)
