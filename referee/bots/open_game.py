"""Opening a game with all that the layers above it add: photographs and bots."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from referee.bots.autoplay import Autoplay
from referee.common.errors import Unusable
from referee.game.game import Game
from referee.game.opening import starting
from referee.photos.commands import add_photos
from referee.saves.history import DiceMode


def open_game(
    game: str | Path,
    *,
    seed: int | None = None,
    dice: DiceMode | None = None,
    view: str = "umpire",
    save: str | Path | None = None,
    options: Mapping[str, str] | None = None,
    rules: Sequence[str | Path] = (),
    bots: Sequence[str] = (),
    autosave: bool = False,
) -> Game:
    """Opens a scenario, by name or file, or a save.

    A save carries on in its own file, or in a copy if `save` names one. A new game is saved if `save`
    names a file, or with `autosave` in the user's folder. `rules` names house-rules files, and `bots` the
    sides that the program plays. Raises `Unusable` with a message for the user.
    """

    def hand_over(opened: Game) -> None:
        add_photos(opened)
        Autoplay(opened)
        if bots and not (reply := opened.send("; ".join(f"bot {side}" for side in bots))).ok:
            raise Unusable(reply.text)

    return starting.open_game(
        game,
        seed=seed,
        dice=dice,
        view=view,
        save=save,
        options=options,
        rules=rules,
        autosave=autosave,
        prepare=hand_over,
    )
