"""The results of a simulation, with charts and maps of where the models died."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from referee.bots.balance import CAVEAT, Balance
from referee.bots.simulation import Trial
from referee.engine.audience import PUBLIC
from referee.engine.rulings import mark
from referee.engine.viewing import view_of
from referee.engine.views import View
from referee.geometry.points import Point
from referee.sheets.charts import histograms, interval_chart
from referee.sheets.maps import map_svg
from referee.sheets.pages import render
from referee.sheets.themes import PAPER

_SQUARES = 24
"""Along the table's longer side."""


def death_map(table: View, deaths: Sequence[Point]) -> Markup:
    """A disc's area is in proportion to the deaths in its square or hex."""
    pitch, counts = table.surface.cell_size(_SQUARES), Counter(table.surface.cell_middle(at, _SQUARES) for at in deaths)
    most = max(counts.values(), default=1)
    discs = [mark("toll", at, radius=pitch / 2 * math.sqrt(count / most)) for at, count in sorted(counts.items())]
    return map_svg(replace(table, units=()), discs, PAPER)


def balance_html(trials: Sequence[Trial], balances: Sequence[Balance]) -> str:
    rates = [
        (f"{balance.label} {title}".strip(), number, balance.rate(side))
        for balance in balances
        for number, (side, title) in enumerate(balance.sides.items())
    ]
    parts = []
    for trial, balance in zip(trials, balances, strict=True):
        table, games = view_of(trial.opened(balance.outcomes[0].seed).looking(PUBLIC)), balance.outcomes
        deaths = {side: [at for game in games for its, at in game.deaths if its == side] for side in balance.sides}
        scores = {title: [game.scores[side] for game in games] for side, title in balance.sides.items()}
        maps = [(balance.sides[side], len(points), death_map(table, points)) for side, points in deaths.items()]
        parts.append((balance, histograms("How many games had each score", scores), maps))
    return render(
        "balance.html",
        scenario=trials[0].scenario,
        book=trials[0].book,
        at_random=[balances[0].sides[side] for side in trials[0].styles],
        first=balances[0],
        wins=interval_chart("Each side's share of wins", rates),
        parts=parts,
        caveat=CAVEAT,
    )
