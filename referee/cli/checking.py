"""`referee check`."""

import json
from collections.abc import Sequence
from dataclasses import asdict

import click

from referee.common.errors import Unusable
from referee.common.wording import counted, printable
from referee.files.scenarios import check_file, force_totals
from referee.game.opening.catalogue import find_game
from referee.saves.header import is_save


def check_files(names: Sequence[str], *, as_json: bool) -> bool:
    """Reports every problem. Returns whether there were none."""
    paths = [find_game(name) for name in names]
    if saves := [path for path in paths if is_save(path)]:
        raise Unusable(f"{saves[0]} is a saved game, and is checked as it opens. Name a scenario or rules file.")
    reports = [(path, check_file(path)) for path in paths]
    problems = [problem for _, found in reports for problem in found]
    totals = {path: force_totals(path) for path in paths}
    if as_json:
        faults, points = [asdict(problem) for problem in problems], {str(p): some for p, some in totals.items() if some}
        click.echo(json.dumps({"ok": not problems, "faults": faults, **({"points": points} if points else {})}))
        return not problems
    for path, found in reports:
        summary = printable(f"{path}: {counted(len(found), 'fault') if found else 'no faults'}.")
        if totals[path]:
            summary += f" Points: {', '.join(f'{side} {points}' for side, points in totals[path].items())}."
        click.echo("\n".join([*map(str, found), summary]))
    return not problems
