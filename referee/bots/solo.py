"""A game between people and bots. The sides take turns, and no `next` costs a person a go without a warning."""

from typing import Any

from referee.bots import acting
from referee.bots.acting import BotSides, title_of
from referee.bots.roster import bot_for
from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.audience import SECRETLY, UMPIRE, may_see
from referee.engine.bot import Bot
from referee.game.executor import Executor
from referee.saves.history import Standing

_MOST_NAMED = 8
_WARNING = "going on"
"""The topic of the standing answer that records a warning."""


class SoloPlay(BotSides):
    def prompt(self, executor: Executor) -> str:
        person, up = person_to_act(executor), executor.position.table.up
        if person and _has_been_warned(executor):
            return f"{title_of(person)} to act: give an order, or type next again to go on."
        if person and person.side == up:
            # The ruleset's own prompt counts only the units that can be seen.
            is_hidden = _acts_unseen(executor, up) and not may_see(executor.viewer, up)
            return f"{title_of(person)} to act: start a secret order with /, or type next." if is_hidden else ""
        if hidden := next((bot for bot in acting.bots_in_play(executor) if _has_a_hidden_go(executor, bot)), None):
            return f"{title_of(hidden)} (bot) to act or pass: type next."
        return super().prompt(executor)

    def take_the_step(self, executor: Executor) -> bool:
        if _has_been_warned(executor):
            # The `next` that drew the warning is carried out too, so a script needs no more of them than it has.
            _go_on(executor)
            if acting.is_held_up(executor):
                return True
        if not person_to_act(executor):
            return super().take_the_step(executor)
        said = len(executor.log)
        if acting.interrupt(executor, acting.bots_in_play(executor)) and acting.is_seen(executor, since=said):
            return True
        if not (person := person_to_act(executor)):
            return super().take_the_step(executor)
        if bot := _bot_to_act(executor, person):
            _take_one_go(executor, bot, person)
        elif _would_lose_by_next(executor, person):
            _warn(executor, person)
        else:
            return False
        return True


# Whose go it is


def person_to_act(executor: Executor) -> Bot[Any] | None:
    """A person's side that has units still to act in a game against a bot, as a bot would see it."""
    if not acting.has_bots_in_play(executor) or executor.ruleset.scenario.free_play:
        return None
    sides = executor.ruleset.sides(executor.position.table)
    people = (bot_for(executor, side) for side in sides if not executor.position.history.style_of(side))
    return next((person for person in people if person.ready()), None)


def _bot_to_act(executor: Executor, person: Bot[Any]) -> Bot[Any] | None:
    """The one whose go comes before the person's."""
    bots = acting.bots_in_play(executor) if person.side != executor.position.table.up else []
    return next((bot for bot in bots if _has_a_hidden_go(executor, bot) or bot.is_due()), None)


def _acts_unseen(executor: Executor, side: str) -> bool:
    return executor.ruleset.acts_unseen and side == executor.ruleset.keeper


def _has_a_hidden_go(executor: Executor, bot: Bot[Any]) -> bool:
    """A hidden side has its go even with no units left to act, or the players could count them."""
    is_up = bot.side == executor.position.table.up and not executor.ruleset.scenario.free_play
    return is_up and _acts_unseen(executor, bot.side)


def _take_one_go(executor: Executor, bot: Bot[Any], person: Bot[Any]) -> None:
    """Where a side is hidden, a secret order and a pass look alike."""
    said, is_hidden = len(executor.log), _acts_unseen(executor, bot.side)
    acting.act(executor, bot)
    if acting.is_seen(executor, since=said):
        return
    if executor.position.table.up == bot.side:
        _pass(executor, bot.side, to=person.side)
    if is_hidden:
        executor.say(f"The {title_of(bot)} have had their go, and nothing is seen. {title_of(person)} to act.")


def _pass(executor: Executor, side: str, *, to: str) -> None:
    """By the game's own order, if it has one that is allowed here. Otherwise the go is simply handed over."""
    trial, lines = executor.fork(), ["pass", f"initiative {to}"]
    if _acts_unseen(executor, side):
        acting.play_first(trial, side, [SECRETLY + line for line in lines])
        # The rules announce a pass, which would tell the players that no secret order was given.
        trial.log = [entry._replace(audience=side) for entry in trial.log]
        trial.output, trial.clients = [*trial.log], executor.clients
    else:
        acting.play_first(trial, side, lines)
    acting.adopt(executor, trial)


# The warning


def _idle(person: Bot[Any]) -> list[str]:
    """In a turn that has phases, a unit may be done with this one and still be ready for a later one."""
    play = person.play
    return [
        unit for unit in person.ready() if play.ruleset.status(play, play.state.on_table(unit)).activation != "done"
    ]


def _would_lose_by_next(executor: Executor, person: Bot[Any]) -> bool:
    """Some steps of a turn, such as bringing on new arrivals, cost a side nothing. So the step is tried on a copy."""
    if not (idle := _idle(person)):
        return False
    trial, before = executor.fork(), executor.position.table
    try:
        after = trial.attempt(trial.vocabulary.as_call(trial.parse("next")[0]), rest_by=UMPIRE).play.state
    except Refusal:
        return False
    later = bot_for(executor, person.side, table=after)
    has_moved_on = (after.turn, after.result, later.phase()) != (before.turn, before.result, person.phase())
    return has_moved_on or not set(idle) <= set(_idle(later))


def _warn(executor: Executor, person: Bot[Any]) -> None:
    idle, is_hidden = _idle(person), _acts_unseen(executor, person.side)
    units = listed(idle) if len(idle) <= _MOST_NAMED else counted(len(idle), "unit")
    _keep_warning(executor, Standing(owner=person.side, topic=_WARNING, answer=_moment(executor), turn=0))
    if is_hidden:
        executor.say(f"Still waiting: {units}.", "warning", person.side)
    waiting = "" if is_hidden else f", with {units} still waiting"
    advice = "Give an order, or type next again to go on regardless."
    executor.say(f"{title_of(person)} to act{waiting}. {advice}", "warning")


def _moment(executor: Executor) -> str:
    """A warning holds only until the next order, undo or redo."""
    history = executor.position.history
    return "; ".join([str(history.steps), *(step.command for step in (history.done, history.undone) if step)])


def _has_been_warned(executor: Executor) -> bool:
    standing = executor.position.history.standing
    return any(each.topic == _WARNING and each.answer == _moment(executor) for each in standing)


def _keep_warning(executor: Executor, *warnings: Standing) -> None:
    """It goes in the save, as the next `next` may come from another run of the program."""
    others = [each for each in executor.position.history.standing if each.topic != _WARNING]
    executor.record("standing", answers=[each.model_dump() for each in (*others, *warnings)])


def _go_on(executor: Executor) -> None:
    _keep_warning(executor)
    step = executor.fork()
    step.bots = BotSides()
    step.run(step.parse("next"))
    acting.adopt(executor, step)
