"""The questions that a writer can put to the bots, and what comes of each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from referee.bots.balance import Balance
from referee.bots.comparisons import Comparison, compare
from referee.bots.even_game import Search, search
from referee.bots.nudges import Nudging, nudged_trials
from referee.bots.simulation import Trial
from referee.bots.variations import Bench
from referee.common.errors import Unusable

Player = Callable[[Sequence[Trial]], list[Balance]]
"""Plays trials on the same seeds. If the user stops it, each has fewer games, and perhaps none."""


@dataclass(frozen=True)
class Findings:
    trials: Sequence[Trial]
    balances: Sequence[Balance]
    """Those that are reported in full, one for each trial."""
    comparisons: Sequence[Comparison] = ()
    """Each against the first balance."""
    search: Search | None = None
    nudging: Nudging | None = None

    @property
    def verdict(self) -> str:
        """Empty where each comparison has its own."""
        answer = self.search or self.nudging
        return answer.verdict if answer else ""

    def as_data(self) -> dict[str, Any]:
        data = self.balances[0].as_data()
        if self.search:
            data["even"] = self.search.as_data()
        elif self.nudging:
            data["nudge"] = self.nudging.as_data()
        elif self.comparisons:
            differences = [None, *(each.as_data() for each in self.comparisons)]
            data["vary"] = [
                {"value": balance.label, **balance.as_data(), "difference": difference}
                for balance, difference in zip(self.balances, differences, strict=True)
            ]
        return data


def compare_trials(trials: Sequence[Trial], play: Player) -> Findings:
    first, *others = _with_games(play(trials))
    return Findings(trials, [first, *others], compare(first, others))


def nudge_layout(plain: Trial, what: str, seed: int, play: Player) -> Findings:
    nudged, stuck = nudged_trials(plain, what, seed)
    first, *others = _with_games(play([plain, *nudged]))
    nudging = Nudging(nudged, first, others, stuck)
    return Findings([plain], [first], nudging.comparisons, nudging=nudging)


def find_even_game(bench: Bench, wanted: str, games: int, play: Player) -> Findings:
    what, values = bench.range_of(wanted)
    # Both ends are checked before any game is played.
    ends = [bench.varied(what, value) for value in (values[0], values[-1])]
    if any(len(end.sides) != 2 for end in ends):
        raise Unusable("--even is for a game of two sides. Compare values with --vary instead.")
    trials, was_stopped = dict[str, Trial](), False

    def play_value(place: int) -> Balance | None:
        """A value that has had fewer games than the rest cannot be set beside them."""
        nonlocal was_stopped
        if was_stopped:
            return None
        trial = bench.varied(what, values[place])
        (balance,) = play([trial]) if trials else _with_games(play([trial]))
        was_stopped = balance.games < games
        if was_stopped and trials:
            return None
        trials[trial.label] = trial
        return balance

    found = search(len(values), play_value)
    return Findings([trials[found.nearest.label]], [found.nearest], search=found)


def _with_games(balances: list[Balance]) -> list[Balance]:
    if not balances[0].games:
        raise Unusable("It was stopped before any game had finished. Let it run for longer.")
    return balances
