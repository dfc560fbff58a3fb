"""`referee print` and `referee report`. They only read a save, so its game can go on meanwhile."""

import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from referee.common.errors import Unusable
from referee.common.wording import slug
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.game.catalogue import find_game
from referee.game.chronicle import read_chronicle
from referee.game.journal import is_save
from referee.game.saves import look_at_save
from referee.game.starting import open_game, show
from referee.sheets.pages import write_page
from referee.sheets.printing import sheets_html
from referee.sheets.report import report_html


def print_sheets(
    name: str, output: Path | None, *, view: str, seed: int | None, options: Mapping[str, str], rules: Sequence[str]
) -> Path:
    path = find_game(name)
    if is_save(path):
        if seed is not None or options or rules:
            raise Unusable("A saved game is printed as it stands. Leave out --seed, --set and --rules.")
        show(game := look_at_save(path), view)
    else:
        seed = secrets.randbelow(10**9) if seed is None else seed
        game = open_game(path, seed=seed, view=view, options=options, rules=rules)
    write_page(output := output or Path(f"{path.stem}-sheets.html"), sheets_html(game, seed=seed))
    return output


def write_report(name: str, output: Path | None, *, view: str) -> Path:
    path = find_game(name)
    if not is_save(path):
        raise Unusable(f"{name} is not a saved game. Name one of those in: referee list")
    chronicle = read_chronicle(path)
    require(slug(view), dict.fromkeys([PUBLIC, UMPIRE, *chronicle.ruleset.book.sides]), "view")
    write_page(output := output or Path(f"{path.stem}-report.html"), report_html(chronicle, slug(view)))
    return output
