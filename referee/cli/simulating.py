"""`referee simulate`."""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from referee.bots.balance import Balance
from referee.bots.findings import compare_trials, find_even_game, nudge_layout
from referee.bots.simulation import Trial, play_all, play_game
from referee.bots.variations import Bench
from referee.cli.simulation_report import report
from referee.common.errors import Unusable
from referee.common.wording import listed, printable


def simulate(
    scenario: str,
    *,
    games: int,
    seed: int,
    vary: str,
    even: str,
    nudge: str,
    jobs: int | None,
    output: Path | None,
    save: Path | None,
    as_json: bool,
    **setting: Any,
) -> None:
    bench = Bench(scenario, **setting)
    asked = [flag for flag, value in {"--vary": vary, "--even": even, "--nudge": nudge}.items() if value]
    if asked[1:]:
        raise Unusable(f"{listed(asked)} ask different questions. Give one at a time.")
    if save and (games > 1 or asked):
        flag = asked[0] if asked else "--vary"
        raise Unusable(f"--save keeps one game. Name it with --games 1 --seed {seed}, and leave out {flag}.")
    if output:
        from referee.sheets.pages import check_page

        check_page(output)
    play = partial(_play, seeds=range(seed, seed + games), jobs=jobs or os.cpu_count() or 1, save=save)
    if even:
        findings = find_even_game(bench, even, games, play)
    elif nudge:
        findings = nudge_layout(bench.plain, nudge, seed, play)
    else:
        findings = compare_trials(bench.trials(vary), play)
    if as_json:
        stopped = findings.balances[0].games < games or bool(findings.search and findings.search.was_stopped)
        click.echo(json.dumps({**findings.as_data(), "stopped": stopped}))
    else:
        click.echo(printable("\n".join(report(findings, games))))
    if output:
        from referee.sheets.balance import balance_html
        from referee.sheets.pages import write_page

        write_page(output, balance_html(findings))
    for path, cure in ((output, "Open it in a browser."), (save, "Open it with referee play, or referee report.")):
        if path:
            click.echo(printable(f"Wrote {path}. {cure}"), err=as_json)


def _play(trials: Sequence[Trial], seeds: Sequence[int], jobs: int, save: Path | None) -> list[Balance]:
    """Ctrl-C ends it with the games so far."""
    if save:
        return [Balance("", trials[0].sides, [play_game(trials[0], seeds[0], save)])]
    played, columns = [], (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty(), auto_refresh=False
    )
    with suppress(KeyboardInterrupt), bar:
        task = bar.add_task(f"Playing {'' if trials[1:] else trials[0].label}".strip(), total=len(seeds) * len(trials))
        for outcomes in play_all(trials, seeds, jobs):
            played.append(outcomes)
            bar.update(task, advance=len(trials), refresh=True)
    return [
        Balance(trial.label, trial.sides, [outcomes[number] for outcomes in played])
        for number, trial in enumerate(trials)
    ]
