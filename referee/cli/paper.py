"""`referee print` and `referee report`. They only read a save, so its game can go on meanwhile."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

import click

from referee.common.errors import Unusable
from referee.common.wording import counted, slug
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.files.folders import check_file_name
from referee.game.opening.catalogue import find_game
from referee.game.opening.resuming import look_at_save
from referee.game.opening.starting import open_game, show
from referee.saves.header import is_save
from referee.saves.timeline import Timeline, read_timeline
from referee.sheets.pages import write_page
from referee.sheets.printing import sheets_html
from referee.sheets.report import report_html


def _read(path: Path) -> Timeline:
    timeline = read_timeline(path)
    if timeline.damaged:
        lines = counted(timeline.damaged, "line")
        click.echo(f"The save is damaged, and {lines} at its end could not be used.", err=True)
    return timeline


def _saved_sheets(path: Path, view: str) -> str:
    show(game := look_at_save(path), view)
    return sheets_html(game, notes=[e for turn in _read(path).turns for e in turn.entries if e.tone == "note"])


def print_sheets(
    name: str, output: Path | None, *, view: str, seed: int | None, options: Mapping[str, str], rules: Sequence[str]
) -> Path:
    path = find_game(name)
    output = output or Path(f"{path.stem}-sheets.html")
    check_file_name(output, Unusable)
    if is_save(path):
        if seed is not None or options or rules:
            raise Unusable("A saved game is printed as it stands. Leave out --seed, --set and --rules.")
        write_page(output, _saved_sheets(path, view))
        return output
    chosen = secrets.randbelow(10**9) if seed is None else seed
    game = open_game(path, seed=chosen, view=view, options=options, rules=rules)
    write_page(output, sheets_html(game, seed=chosen))
    if seed is None and game.viewer != UMPIRE and game.viewer == game.ruleset.keeper:
        # The seed would give away the dice, so it is left off a player's sheets.
        click.echo(f"To play with these same secrets, add --seed {chosen} to referee play.", err=True)
    return output


def saved_game(name: str, view: str) -> tuple[Timeline, str]:
    """With the viewer that `view` names."""
    path = find_game(name)
    if not is_save(path):
        raise Unusable(f"{name} is not a saved game. Name one of those in: referee list")
    timeline = _read(path)
    require(slug(view), dict.fromkeys([PUBLIC, UMPIRE, *timeline.ruleset.sides(timeline.last_state)]), "view")
    return timeline, slug(view)


def write_report(name: str, output: Path | None, *, view: str) -> Path:
    timeline, viewer = saved_game(name, view)
    check_file_name(output := output or Path(f"{timeline.path.stem}-report.html"), Unusable)
    write_page(output, report_html(timeline, viewer))
    return output
