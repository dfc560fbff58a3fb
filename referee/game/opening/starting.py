"""Starting a game, or carrying one on."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path

from referee.common.errors import Refusal, Unusable
from referee.common.wording import reason, slug
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.files.folders import check_file_name
from referee.files.scenarios import checked_options, read_scenario
from referee.game.game import Game
from referee.game.opening.catalogue import find_game, find_rules, new_save_path
from referee.game.opening.resuming import open_save
from referee.game.position import Position
from referee.saves.disk import write_new
from referee.saves.header import is_save
from referee.saves.history import DiceMode, History
from referee.saves.journal import Journal
from referee.saves.reading import header_for


def open_game(
    game: str | Path,
    *,
    seed: int | None = None,
    dice: DiceMode | None = None,
    view: str = "umpire",
    save: str | Path | None = None,
    options: Mapping[str, str] | None = None,
    rules: Sequence[str | Path] = (),
    autosave: bool = False,
    prepare: Callable[[Game], None] = lambda game: None,
) -> Game:
    """`prepare` may send lines, or refuse the game, in which case no new file is left behind."""
    path = find_game(str(game))
    if is_save(path):
        if seed is not None:
            raise Unusable("A saved game keeps its own seed. Leave out --seed.")
        if rules:
            raise Unusable("A saved game keeps the rules that it began with. Leave out --rules.")
        return _carry_on(path, Path(save) if save else None, dice, view, options or {}, prepare)
    opening = read_scenario(
        path,
        seed=secrets.randbits(48) if seed is None else seed,
        options=options,
        house_rules=[find_rules(str(file)) for file in rules],
    )
    ruleset, state = opening.ruleset, opening.state
    opened = Game(ruleset, Position(state, History(dice=dice or "auto")))
    show(opened, view)
    prepare(opened)
    if save or autosave:
        target = Path(save) if save else new_save_path(path.stem)
        opened.journal = Journal.create(target, header_for(ruleset, state, opened.position.history))
    return opened


def _carry_on(
    path: Path,
    copy: Path | None,
    dice: DiceMode | None,
    view: str,
    options: Mapping[str, str],
    prepare: Callable[[Game], None],
) -> Game:
    with ExitStack() as on_failure:
        if copy:
            check_file_name(copy, Unusable)
            try:
                write_new(copy, path.read_bytes())
            except OSError as error:
                raise Unusable(f"Cannot copy the game to {copy}: {reason(error)}. Save under another name.") from None
            # A copy left behind would block the same command once it is mended.
            on_failure.callback(copy.unlink)
        game = on_failure.enter_context(open_save(copy or path))
        chosen, current = checked_options(game.ruleset, options), game.position.state.options
        show(game, view)
        lines = [f"set {name} {value}" for name, value in chosen.items() if current.get(name) != value]
        if lines := [*lines, *([f"dice {dice}"] if dice and dice != game.dice else [])]:
            # Either can finish a waiting command, and the umpire must hear how.
            game.notices.append(_send(game, "; ".join(lines)))
        prepare(game)
        on_failure.pop_all()
    return game


def show(game: Game, view: str) -> None:
    try:
        require(slug(view), dict.fromkeys([PUBLIC, UMPIRE, *game.ruleset.sides(game.position.table)]), "view")
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
    _send(game, f"view {slug(view)}")


def _send(game: Game, line: str) -> str:
    reply = game.send(line)
    if not reply.ok:
        raise Unusable(reply.text)
    return reply.text
