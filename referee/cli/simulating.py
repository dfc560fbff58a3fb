"""`referee simulate`."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from referee.bots.balance import CAVEAT, Balance
from referee.bots.simulation import LONGEST_GAME, GameResult, Trial, play_all, play_game
from referee.bots.variations import trials_of
from referee.common.errors import Unusable
from referee.common.wording import counted, listed, printable


def simulate(
    scenario: str,
    *,
    games: int,
    seed: int,
    jobs: int | None,
    output: Path | None,
    save: Path | None,
    as_json: bool,
    **variations: Any,
) -> None:
    trials, seeds = trials_of(scenario, **variations), range(seed, seed + games)
    if save and (games > 1 or len(trials) > 1):
        raise Unusable(f"--save keeps one game. Name it with --games 1 --seed {seed}, and leave out --vary.")
    if output:
        from referee.sheets.pages import check_page

        check_page(output)
    played = [[play_game(trials[0], seed, save)]] if save else _play(trials, seeds, jobs or os.cpu_count() or 1)
    if not played:
        raise Unusable("It was stopped before any game had finished. Let it run for longer.")
    balances = [
        Balance(trial.label, trial.opened(seed).view.sides, [outcomes[number] for outcomes in played])
        for number, trial in enumerate(trials)
    ]
    if as_json:
        varied = {"vary": [{"value": each.label, **each.as_data()} for each in balances]} if len(balances) > 1 else {}
        click.echo(json.dumps({**balances[0].as_data(), "stopped": len(played) < games, **varied}))
    else:
        click.echo(printable("\n".join(_report(trials[0], balances, games))))
    if output:
        from referee.sheets.balance import balance_html
        from referee.sheets.pages import write_page

        write_page(output, balance_html(trials, balances))
    for path, cure in ((output, "Open it in a browser."), (save, "Open it with referee play, or referee report.")):
        if path:
            click.echo(printable(f"Wrote {path}. {cure}"), err=as_json)


def _play(trials: Sequence[Trial], seeds: Sequence[int], jobs: int) -> list[list[GameResult]]:
    """Ctrl-C ends it with the games so far."""
    played, columns = [], (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty(), auto_refresh=False
    )
    with suppress(KeyboardInterrupt), bar:
        task = bar.add_task("Playing", total=len(seeds))
        for outcomes in play_all(trials, seeds, jobs):
            played.append(outcomes)
            bar.update(task, advance=1, refresh=True)
    return played


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  " + "  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def _report(trial: Trial, balances: Sequence[Balance], wanted: int) -> Iterator[str]:
    first = balances[0]
    stopped = f", stopped short of {wanted}" if first.games < wanted else ""
    at_random = f" {listed(first.sides[side] for side in trial.styles)} played at random." if trial.styles else ""
    lowest, highest = first.outcomes[0].seed, first.outcomes[-1].seed
    seeds = f"seeds {lowest} to {highest}" if first.games > 1 else f"seed {lowest}"
    if gaps := highest - lowest + 1 - first.games:
        seeds += f", less {gaps} still being played"
    yield f"{trial.scenario.title}: {counted(first.games, 'game')}{stopped}, on {seeds}.{at_random}"
    for balance in balances:
        yield f"\n{balance.label}" if balance.label else ""
        yield from _figures(balance, first)
    if len(balances) == 1:
        yield from ["", *_details(first)]
    yield ""
    yield "Wins come with a 95% interval. The rest are means, with the middle 80% of games."
    yield CAVEAT


def _figures(balance: Balance, first: Balance) -> Iterator[str]:
    rows = [["", "Wins", "Score", "Survivors", "" if balance is first else f"Change in wins from {first.label}"]]
    for side, title in balance.sides.items():
        gain = balance.gain(side, first) if balance is not first and side in first.sides else None
        change = f"{gain.mean:+.0%} ± {gain.margin:.0%}" if gain else ""
        survivors = f"{balance.survivors(side)} of {balance.fielded(side):.0f}"
        rows.append([title, str(balance.rate(side)), str(balance.scores(side)), survivors, change])
    yield from _table([*rows, ["Draws", str(balance.rate("")), "", "", ""], ["Turns", str(balance.turns), "", "", ""]])
    if late := [outcome for outcome in balance.unfinished if not outcome.fault]:
        yield f"  {counted(len(late), 'game')} had no end in {LONGEST_GAME} turns, and count as draws."
    for outcome in [outcome for outcome in balance.unfinished if outcome.fault][:3]:
        yield f"  Seed {outcome.seed} could not be finished, and counts as a draw: {outcome.fault}"


def _details(balance: Balance) -> Iterator[str]:
    items = [
        [title, what, f"{share:.0%}", f"{mean:.1f}"]
        for side, title in balance.sides.items()
        for what, share, mean in balance.items(side)
    ]
    if items:
        yield from _table([["", "Scored for", "In games", "Times a game"], *items])
    if balance.games > 1:
        best = ", ".join(f"{title} {balance.best_game(side).seed}" for side, title in balance.sides.items())
        yield f"\nEach side's best seed: {best}. Keep a game with --games 1 --seed N --save FILE."
