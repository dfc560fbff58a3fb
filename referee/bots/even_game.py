"""Searching for the number at which two sides win equally often."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from referee.bots.balance import Balance
from referee.bots.evidence import LEVEL, chance_of_split
from referee.common.wording import listed


def _lead(balance: Balance) -> int:
    """The first side's wins, less the second's."""
    first, second = map(balance.wins, balance.sides)
    return first - second


def _could_be_even(balance: Balance) -> bool:
    return chance_of_split(*map(balance.wins, balance.sides)) >= LEVEL


def _leader(balance: Balance) -> str:
    first, second = balance.sides.values()
    return first if _lead(balance) > 0 else second


@dataclass(frozen=True)
class Search:
    tried: Sequence[Balance]
    """From the lowest value to the highest."""
    was_stopped: bool = False

    @property
    def nearest(self) -> Balance:
        return min(self.tried, key=lambda balance: abs(_lead(balance)))

    @property
    def could_be_even(self) -> list[Balance]:
        return [balance for balance in self.tried if _could_be_even(balance)]

    @property
    def verdict(self) -> str:
        nearest = self.nearest
        rates = ", ".join(f"{title} {nearest.rate(side)}" for side, title in nearest.sides.items())
        return f"The nearest to an even game is {nearest.label}: {rates}. {self._how_near()}"

    def _how_near(self) -> str:
        if self.was_stopped:
            return "The search was stopped, so a value that was not tried may be nearer."
        if self.nearest.wins("") == self.nearest.games:
            return "But every one of its games was a draw."
        if _could_be_even(self.nearest):
            others = [each.label for each in self.could_be_even if each is not self.nearest]
            also = f" So could {listed(others)}: more games would tell them apart." if others else ""
            return f"It could be even.{also}"
        for low, high in pairwise(self.tried):
            if _leader(low) != _leader(high):
                passing = f"from {_leader(low)} at {low.label} to {_leader(high)} at {high.label}"
                return f"It is not even: the advantage passes straight {passing}."
        return f"It is not even: the range favours {_leader(self.nearest)} at both ends. Try a wider one."

    def as_data(self) -> dict[str, Any]:
        return {
            "nearest": self.nearest.label,
            "could_be_even": [each.label for each in self.could_be_even],
            "verdict": self.verdict,
            "tried": [{"value": each.label, **each.as_data()} for each in self.tried],
        }


def search(count: int, play: Callable[[int], Balance | None]) -> Search:
    """Plays both ends of a range of `count` values, and then halves the part in which the advantage changes sides.

    `play` takes a value's place in the range, and gives None once the user has stopped it.
    """
    tried: dict[int, Balance] = {}
    while (place := _next_to_try(tried, count)) is not None and (balance := play(place)):
        tried[place] = balance
    return Search([tried[each] for each in sorted(tried)], was_stopped=place is not None)


def _next_to_try(tried: dict[int, Balance], count: int) -> int | None:
    if untried := [end for end in (0, count - 1) if end not in tried]:
        return untried[0]
    places = sorted(tried)
    for low, high in pairwise(places):
        if high - low > 1 and _lead(tried[low]) * _lead(tried[high]) < 0:
            return (low + high) // 2
    return None
