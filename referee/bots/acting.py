"""Getting a bot's orders and answers carried out."""

from collections.abc import Iterator
from typing import Any

from referee.bots.roster import bot_for, play_for_side
from referee.engine.audience import PUBLIC
from referee.engine.bot import Bot, Choice, Choices
from referee.engine.questions import Question
from referee.engine.state import State
from referee.game.executor import Executor

SECRET_GOES = 4
"""One `next` allows so many secret goes for each unit in the game. A unit should need only one."""


class BotSides:
    """Plays the sides that have been handed to the program, and waits for nobody."""

    def prompt(self, executor: Executor) -> str:
        due = next((bot for bot in bots_in_play(executor) if bot.is_due()), None)
        return f"{title_of(due)} (bot) to act: type next, or give the order yourself." if due else ""

    def take_the_step(self, executor: Executor) -> bool:
        """What is done wholly in secret does not count as the step, or its very taking would give it away.

        Bots that never run out of secret orders are cut short, and the game goes on to its own next step.
        """
        for _ in range(SECRET_GOES * (len(executor.position.table.units) + 1)):
            said, bots = len(executor.log), bots_in_play(executor)
            if not (interrupt(executor, bots) or any(act(executor, bot) for bot in bots)):
                return False
            if is_seen(executor, since=said):
                return True
        return False

    def answers(self, executor: Executor, question: Question[Any], table: State[Any]) -> list[str]:
        """The default is the last resort."""
        style = executor.position.history.style_of(question.owner)
        if not style or question.owner not in executor.ruleset.sides(table) or not table.tracked:
            return []
        choices = each_choice(bot_for(executor, question.owner, style, table).answer(question))
        return [*(choice.line for choice in choices), ""]


def has_bots_in_play(executor: Executor) -> bool:
    state = executor.position.table
    return bool(executor.position.history.bots and state.turn and state.tracked and not state.result)


def bots_in_play(executor: Executor) -> list[Bot[Any]]:
    """Those whose turn it is come first."""
    if not has_bots_in_play(executor):
        return []
    history, state = executor.position.history, executor.position.table
    sides = sorted(executor.ruleset.sides(state), key=lambda side: side != state.up)
    return [bot_for(executor, side, style) for side in sides if (style := history.style_of(side))]


def title_of(bot: Bot[Any]) -> str:
    title: str = bot.play.sides[bot.side].title
    return title


def is_seen(executor: Executor, *, since: int) -> bool:
    """Whether the players have had anything to hear or to answer, since the log was this long."""
    return bool(executor.position.paused) or any(entry.audience == PUBLIC for entry in executor.log[since:])


def is_held_up(executor: Executor) -> bool:
    """By a question for a person, or by the end of the game."""
    return bool(executor.position.paused or executor.position.table.result)


def interrupt(executor: Executor, bots: list[Bot[Any]]) -> bool:
    """Returns whether any of them had an order that need not wait for its turn."""
    return any(_give(executor, bot, bot.interrupt()) for bot in bots)


def act(executor: Executor, bot: Bot[Any]) -> bool:
    """One activation, or a whole phase of them. Returns whether it changed anything."""
    if not _give(executor, bot, bot.act()):
        return False
    if bot.WHOLE_PHASES and executor.position.history.style_of(bot.side) != "slowly":
        _finish_the_phase(executor, bot)
    return True


def _finish_the_phase(executor: Executor, bot: Bot[Any]) -> None:
    """An order may itself begin the next phase, so each activation is tried on a copy first."""
    phase = bot.phase()
    while not is_held_up(executor):
        trial = executor.fork()
        if not _give(trial, bot, bot.act()) or bot.phase() != phase:
            return
        adopt(executor, trial)


def adopt(executor: Executor, trial: Executor) -> None:
    """Takes over a copy's work, with the lines that bots played in it."""
    executor.take_over(trial)
    lines = [*executor.data.get("bot", ()), *trial.data.get("bot", ())]
    executor.data |= trial.data | ({"bot": lines} if lines else {})


def _give(executor: Executor, bot: Bot[Any], orders: Iterator[Choices]) -> bool:
    """Returns whether the orders changed anything. Dice that were rolled to no effect do not count."""
    before = executor.position.table
    for choices in orders:
        if play_first(executor, bot.side, choices):
            bot.play = play_for_side(executor.ruleset, executor.position.table, bot.side)
            if is_held_up(executor):
                break
    return bool(executor.position.paused) or executor.position.table.but(streams=before.streams) != before


def each_choice(choices: Choices) -> Iterator[Choice]:
    return (Choice(choice) if isinstance(choice, str) else choice for choice in choices)


def play_first(executor: Executor, side: str, choices: Choices) -> Choice | None:
    """Returns the one that was accepted, if any was."""
    return next((choice for choice in each_choice(choices) if executor.play_for(side, choice.line)), None)
