"""Comparing runs of games with a first one, seed by seed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from referee.bots.balance import Balance
from referee.bots.evidence import Difference, difference_in_mean, difference_in_share
from referee.common.wording import counted, listed


@dataclass(frozen=True)
class Change:
    """In one side's wins or score."""

    difference: Difference
    is_evident: bool
    """Whether it is more than chance explains, given how many comparisons were made."""
    is_share: bool

    def __str__(self) -> str:
        mean, low, high = map(self.in_words, self.difference[:3])
        return f"{mean} ({low} to {high})"

    def in_words(self, amount: float) -> str:
        return f"{amount:+z.0%}" if self.is_share else f"{amount:+z.1f}"

    def as_data(self) -> dict[str, Any]:
        return {**self.difference._asdict(), "evident": self.is_evident}


@dataclass(frozen=True)
class Comparison:
    balance: Balance
    wins: Mapping[str, Change]
    scores: Mapping[str, Change]
    """By side. It is empty if there was only one game."""
    judged: Sequence[str]
    """The sides whose wins are worth showing. With two sides and no draws, the second only mirrors the first."""

    @property
    def changes_wins(self) -> bool:
        return any(change.is_evident for change in self.wins.values())

    @property
    def verdict(self) -> str:
        wins = self._moved(self.wins, "more wins", "fewer wins")
        scores = self._moved(self.scores, "a higher score", "a lower score")
        if wins:
            return _sentence(f"Evidence of a difference: {listed([*wins, *scores])}")
        if scores:
            return _sentence(f"No evidence of a difference in wins. There is evidence of {listed(scores)}")
        return "No evidence of a difference."

    def _moved(self, changes: Mapping[str, Change], more: str, less: str) -> list[str]:
        return [
            f"{more if change.difference.mean > 0 else less} for {self.balance.sides[side]}"
            for side, change in changes.items()
            if change.is_evident
        ]

    def as_data(self) -> dict[str, Any]:
        return {
            "wins": {side: change.as_data() for side, change in self.wins.items()},
            "scores": {side: change.as_data() for side, change in self.scores.items()},
            "verdict": self.verdict,
        }


def _sentence(words: str) -> str:
    """It may end in a title that has its own full stop."""
    return f"{words.removesuffix('.')}."


def compare(first: Balance, others: Sequence[Balance], *, tests: int = 1) -> list[Comparison]:
    """Wins are judged as one family of comparisons, and scores as another.

    `tests` is the number of ways in which the wins are being tested, this one included. They share the risk.
    """
    shared = [side for side in first.sides if all(side in other.sides for other in others)]
    is_mirrored = all(len(each.sides) == len(shared) == 2 and not each.wins("") for each in (first, *others))
    judged = shared[:1] if is_mirrored else shared

    def comparison(other: Balance) -> Comparison:
        pairs = list(zip(other.outcomes, first.outcomes, strict=True))
        wins, scores = {}, {}
        for side in shared:
            won = difference_in_share([(new.winner == side) - (old.winner == side) for new, old in pairs])
            wins[side] = Change(won, won.is_evident(tests * len(others) * len(judged)), is_share=True)
            if scored := difference_in_mean([new.scores[side] - old.scores[side] for new, old in pairs]):
                scores[side] = Change(scored, scored.is_evident(len(others) * len(shared)), is_share=False)
        return Comparison(other, wins, scores, judged)

    return [comparison(other) for other in others]


def how_to_read(comparisons: Sequence[Comparison]) -> str:
    count = sum(len(each.judged) for each in comparisons)
    allowing = f", allowing for {counted(count, 'comparison')} of wins" if count > 1 else ""
    return f"A change comes with its 95% interval. A * marks one that chance does not explain{allowing}."
