"""Starting a game, or carrying one on."""

import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from referee.common.errors import Refusal, Unusable
from referee.engine.opening import opening_state
from referee.game.catalogue import find_game, new_save_path
from referee.game.draft import Position
from referee.game.files import read_book, read_scenario
from referee.game.game import Game
from referee.game.history import DiceMode, History
from referee.game.journal import Journal, is_save, reason
from referee.game.saves import header_for, open_save
from referee.rules.registry import ruleset_named


def open_game(
    game: str | Path,
    *,
    seed: int | None = None,
    dice: DiceMode | None = None,
    view: str = "umpire",
    save: str | Path | None = None,
    options: Mapping[str, str] | None = None,
    autosave: bool = False,
) -> Game:
    """Opens a scenario, by name or file, or a save.

    A save carries on in its own file, or in a copy if `save` names one. A new game is saved if `save`
    names a file, or with `autosave` in the user's folder. Raises `Unusable` with a message for the user.
    """
    try:
        path = find_game(str(game))
    except OSError as error:
        raise Unusable(f"Cannot open that game: {reason(error)}.") from None
    if is_save(path):
        if seed is not None:
            raise Unusable("A saved game keeps its own seed. Leave out --seed.")
        return _carry_on(path, Path(save) if save else None, dice, view, options or {})
    scenario = read_scenario(path)
    book = read_book(scenario.ruleset)
    ruleset = ruleset_named(scenario.ruleset)(book, scenario, secrets.randbits(48) if seed is None else seed)
    try:
        state = opening_state(ruleset, options or {})
    except Refusal as refusal:
        raise Unusable(f"{path.name}: {refusal}") from None
    opened = Game(ruleset, Position(state, History(dice=dice or "auto"), "umpire"))
    _send(opened, [f"view {view}"])
    if save or autosave:
        target = Path(save) if save else new_save_path(path.stem)
        opened.journal = Journal.create(target, header_for(ruleset, state, opened.dice))
    return opened


def _carry_on(
    path: Path, copy: Path | None, dice: DiceMode | None, view: str, options: Mapping[str, str]
) -> Game:
    if copy:
        try:
            with path.open("rb") as source, copy.open("xb") as target:
                shutil.copyfileobj(source, target)
        except OSError as error:
            raise Unusable(
                f"Cannot copy the game to {copy}: {reason(error)}. Save under another name."
            ) from None
    game = open_save(copy or path)
    try:
        lines = [f"view {view}", *(f"set {name} {value}" for name, value in options.items())]
        _send(game, [*lines, *([f"dice {dice}"] if dice and dice != game.dice else [])])
    except Unusable:
        game.close()
        raise
    return game


def _send(game: Game, lines: list[str]) -> None:
    reply = game.send("; ".join(lines))
    if not reply.ok:
        raise Unusable(reply.text)
