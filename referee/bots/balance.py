"""What a run of games says about a scenario."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from statistics import fmean, stdev
from typing import Any, NamedTuple

from referee.bots.evidence import Z
from referee.bots.simulation import GameResult

CAVEAT = "These are bots' results, not people's. Use them to compare, not to predict a game at your table."


class Rate(NamedTuple):
    """With its 95% interval, by Wilson's method, which holds near 0 and 1 too."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: int, games: int) -> "Rate":
        share, stretch = count / games, Z**2 / games
        middle, half = share + stretch / 2, Z * math.sqrt(share * (1 - share) / games + stretch / (4 * games))
        return cls(share, max((middle - half) / (1 + stretch), 0), min((middle + half) / (1 + stretch), 1))

    def __str__(self) -> str:
        return f"{self.share:.0%} ({self.low:.0%} to {self.high:.0%})"


@dataclass(frozen=True)
class Spread:
    mean: float
    deviation: float
    least: float
    tenth: float
    median: float
    ninetieth: float
    most: float

    @classmethod
    def of(cls, values: Iterable[float]) -> "Spread":
        ranked = sorted(values)
        tenth, median, ninetieth = (ranked[round(share * (len(ranked) - 1))] for share in (0.1, 0.5, 0.9))
        return cls(fmean(ranked), stdev(ranked) if ranked[1:] else 0, ranked[0], tenth, median, ninetieth, ranked[-1])

    def __str__(self) -> str:
        return f"{self.mean:.1f} ({self.tenth:g} to {self.ninetieth:g})"


@dataclass(frozen=True)
class Balance:
    label: str
    sides: Mapping[str, str]
    """Their titles, by name."""
    outcomes: Sequence[GameResult]

    @property
    def games(self) -> int:
        return len(self.outcomes)

    def wins(self, side: str) -> int:
        """With no side, the draws."""
        return sum(outcome.winner == side for outcome in self.outcomes)

    def rate(self, side: str) -> Rate:
        return Rate.of(self.wins(side), self.games)

    def scores(self, side: str) -> Spread:
        return Spread.of(outcome.scores[side] for outcome in self.outcomes)

    def survivors(self, side: str) -> Spread:
        return Spread.of(outcome.survivors[side] for outcome in self.outcomes)

    def fielded(self, side: str) -> float:
        return fmean(outcome.fielded[side] for outcome in self.outcomes)

    @property
    def turns(self) -> Spread:
        return Spread.of(outcome.turns for outcome in self.outcomes)

    def items(self, side: str) -> list[tuple[str, float, float]]:
        """Each line of its score, with the share of games that have it, and its mean count."""
        counts = [
            {what: n for (its, what), n in outcome.items.items() if its == side and n} for outcome in self.outcomes
        ]
        seen = Counter(what for some in counts for what in some)
        return [
            (what, n / self.games, sum(some.get(what, 0) for some in counts) / self.games)
            for what, n in sorted(seen.items())
        ]

    @property
    def unfinished(self) -> list[GameResult]:
        return [outcome for outcome in self.outcomes if not outcome.result]

    def best_game(self, side: str) -> GameResult:
        return max(
            self.outcomes, key=lambda game: (game.winner == side, 2 * game.scores[side] - sum(game.scores.values()))
        )

    def as_data(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "wins": {side: self.wins(side) for side in self.sides},
            "draws": self.wins(""),
            "win_rates": {side: self.rate(side)._asdict() for side in self.sides},
            "scores": {side: asdict(self.scores(side)) for side in self.sides},
            "survivors": {side: asdict(self.survivors(side)) for side in self.sides},
            "turns": asdict(self.turns),
            "items": {
                s: {what: {"share": share, "mean": mean} for what, share, mean in self.items(s)} for s in self.sides
            },
            "unfinished": [outcome.seed for outcome in self.unfinished],
            "results": [
                {"seed": o.seed, "winner": o.winner or None, "score": dict(o.scores), "turns": o.turns}
                for o in self.outcomes
            ],
        }
