"""Handing sides to bots."""

from referee.bots.hints import hint_command
from referee.bots.roster import bot_for
from referee.bots.solo import SoloPlay
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.drift import require_tracking
from referee.game.executor import Executor
from referee.game.game import Game
from referee.saves.history import EVERY_SIDE, Style

_STYLES = {"on": "bot", "slowly": "slowly", "random": "random", "off": None}
_STYLE = Slot("on, off, slowly or random", "|".join(_STYLES), lambda play, word: _STYLES[word], lambda view: _STYLES)


class Autoplay(SoloPlay):
    """Gives a game its bots, and the commands that go with them."""

    def __init__(self, game: Game) -> None:
        game.bots = self
        game.learn([bot, hint_command(game)])


def ways_to_hand_over(game: Game) -> list[str]:
    """What may follow `bot`. Playing slowly is offered only where it makes a difference."""
    sides = list(game.ruleset.sides(game.position.table))
    has_phases = any(bot_for(game.executor(), side).WHOLE_PHASES for side in sides)
    whom = [*sides, "all"]
    return [*whom, *(f"{each} slowly" for each in whom if has_phases)]


@command(
    Kind.GAME,
    "bot all [STYLE]",
    "bot [SIDE] [STYLE]",
    aliases=["bots"],
    examples=["bot {side}", "bot {side} off", "bot"],
    slots={"STYLE": _STYLE},
)
def bot(executor: Executor, side: str = "", style: Style | None = "bot", all: bool = False) -> None:
    """Hand a side to the program, or take it back with `off`. Alone, it says who plays each side.

    `next` then plays one of its activations, and it answers its own questions. You can still undo its orders,
    or give its units yours. In Ogre, `next` plays a whole phase, or with `slowly` one unit. With `random`, it makes
    legal moves at random.
    """
    sides, history = executor.looking().sides, executor.position.history
    if side or all or style != "bot":
        if style:
            require_tracking(executor.position.table, "A bot needs that to play. Let a person take the side")
        styles = {each: history.style_of(each) for each in sides} | {side: style} if side else {EVERY_SIDE: style}
        executor.record("bots", sides={each: its for each, its in styles.items() if its})
    players = {
        "bot": "the bot",
        "slowly": "the bot, one unit at a time",
        "random": "the bot, at random",
        None: "a person",
    }
    text = "; ".join(
        f"{each.title}: {players[executor.position.history.style_of(name)]}" for name, each in sides.items()
    )
    (executor.say if executor.events else executor.tell)(f"{text}.")
    if executor.events:
        executor.restart()
    executor.data["bots"] = {name: executor.position.history.style_of(name) for name in sides}
