"""The results of a simulation, with charts and maps of where the models died."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from markupsafe import Markup

from referee.bots.balance import CAVEAT, Balance
from referee.bots.comparisons import how_to_read
from referee.bots.findings import Findings
from referee.bots.simulation import Trial
from referee.engine.audience import PUBLIC
from referee.engine.rulings import mark
from referee.engine.viewing import view_of
from referee.engine.views import View
from referee.geometry.points import Point
from referee.sheets.charts import INKS
from referee.sheets.maps import map_svg
from referee.sheets.pages import render
from referee.sheets.themes import PAPER

_SQUARES = 24
"""Along the table's longer side."""
_MOST_BARS = 10
"""So that each has room for its count and its score on a phone."""


class Histogram(NamedTuple):
    step: int
    starts: Sequence[int]
    """The lowest score of each bar."""
    counts: Mapping[str, Sequence[int]]
    """By side, the games in each bar."""

    @classmethod
    def of(cls, scores: Mapping[str, Sequence[int]]) -> "Histogram":
        """All the sides are on one scale, whose step is a round number."""
        least, most = min(map(min, scores.values())), max(map(max, scores.values()))
        steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in steps if most // step - least // step < _MOST_BARS)
        starts = range(least // step * step, most + 1, step)
        tallies = {side: Counter(score // step * step for score in some) for side, some in scores.items()}
        return cls(step, starts, {side: [tally[start] for start in starts] for side, tally in tallies.items()})

    @property
    def tallest(self) -> int:
        return max(map(max, self.counts.values()))


def death_map(table: View, deaths: Sequence[Point]) -> Markup:
    """A disc's area is in proportion to the deaths in its square or hex."""
    pitch, counts = table.surface.cell_size(_SQUARES), Counter(table.surface.cell_middle(at, _SQUARES) for at in deaths)
    most = max(counts.values(), default=1)
    discs = [mark("toll", at, radius=pitch / 2 * math.sqrt(toll / most)) for at, toll in sorted(counts.items())]
    return map_svg(replace(table, units=()), discs, PAPER)


def _in_full(trial: Trial, balance: Balance) -> tuple[Balance, Histogram, list[tuple[str, int, Markup]]]:
    table, games = view_of(trial.opened(balance.outcomes[0].seed).looking(PUBLIC)), balance.outcomes
    deaths = {side: [at for game in games for its, at in game.deaths if its == side] for side in balance.sides}
    scores = Histogram.of({side: [game.scores[side] for game in games] for side in balance.sides})
    maps = [(balance.sides[side], len(points), death_map(table, points)) for side, points in deaths.items()]
    return balance, scores, maps


def balance_html(findings: Findings) -> str:
    trial, comparisons = findings.trials[0], findings.comparisons
    sides = dict.fromkeys(side for balance in findings.balances for side in balance.sides)
    ends = (abs(end) for each in comparisons for change in each.wins.values() for end in change.difference[:3])
    return render(
        "balance.html",
        scenario=trial.scenario,
        book=trial.book,
        findings=findings,
        at_random=[findings.balances[0].sides[side] for side in trial.styles],
        inks={side: INKS[number % len(INKS)] for number, side in enumerate(sides)},
        widest_change=math.ceil(max(ends, default=0) * 10) / 10,
        how_to_read=how_to_read(comparisons),
        parts=[_in_full(*pair) for pair in zip(findings.trials, findings.balances, strict=True)],
        caveat=CAVEAT,
    )
