"""Which bot plays which side."""

from functools import partial
from random import Random
from typing import Any

from referee.bots.random_bot import RandomBot
from referee.chance.streams import Streams
from referee.common.errors import Refusal
from referee.engine.bot import Bot
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import State
from referee.game.executor import Executor
from referee.game.position import Position
from referee.saves.history import History, Style


def play_for_side(ruleset: AnyRuleset, table: State[Any], side: str) -> AnyPlay:
    """All that a bot is ever given: the game as its side knows it, without the dice that are to come."""
    play: AnyPlay = Play(ruleset, ruleset.played_by(table, side), viewer=side, audience=side)
    play.streams = Streams(0, {})
    return play


def bot_for(executor: Executor, side: str, style: Style = "bot", table: State[Any] | None = None) -> Bot[Any]:
    play = play_for_side(executor.ruleset, table or executor.position.table, side)
    bot = executor.ruleset.bot(play, side)
    if bot and style != "random":
        bot.look_ahead = partial(_look_ahead, executor, side)
        return bot
    # Its luck turns only on the seed and the number of steps, so that undo repeats it.
    return RandomBot(play, side, Random(f"{executor.ruleset.seed} {side} {executor.position.history.steps}"))


def _look_ahead(executor: Executor, side: str, play: AnyPlay, line: str) -> AnyPlay | None:
    """It starts from what the bot knows, so it can find out nothing more."""
    trial = executor.fork(side, Position(play.state, History()))
    trial.bots = None
    try:
        after, _ = trial.attempt(trial.vocabulary.as_call(trial.parse(line)[0]), sealed=True)
    except Refusal:
        return None
    return play_for_side(executor.ruleset, after.state, side)
