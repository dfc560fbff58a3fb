"""Which bot plays which side."""

from random import Random
from typing import Any

from referee.bots.random_bot import RandomBot
from referee.chance.streams import Streams
from referee.engine.bot import Bot
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import State
from referee.game.executor import Executor
from referee.saves.history import Style


def play_for_side(ruleset: AnyRuleset, table: State[Any], side: str) -> AnyPlay:
    """All that a bot is ever given: the game as its side knows it, without the dice that are to come."""
    play: AnyPlay = Play(ruleset, ruleset.played_by(table, side), viewer=side, audience=side)
    play.streams = Streams(0, {})
    return play


def bot_for(executor: Executor, side: str, style: Style = "bot", table: State[Any] | None = None) -> Bot[Any]:
    play = play_for_side(executor.ruleset, table or executor.position.table, side)
    bot = executor.ruleset.bot(play, side)
    if bot and style != "random":
        return bot
    # Its luck turns only on the seed and the number of steps, so that undo repeats it.
    return RandomBot(play, side, Random(f"{executor.ruleset.seed} {side} {executor.position.history.steps}"))
