"""Putting right an order that has been given, without undoing it by hand."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from referee.common.errors import Refusal
from referee.engine.commands.calls import Call
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import find_party
from referee.engine.questions import Answer
from referee.engine.viewing import view_of
from referee.game.commands.undo import step_back
from referee.game.executor import Executor
from referee.game.position import Position
from referee.game.recent import Order, recent_orders, state_before
from referee.geometry.points import centre
from referee.saves.history import History

_CHANGE = Slot("the right result (kill 1, miss), or the whole order", r".+", takes=(Sort.RESULT, Sort.NUMBER))


@command(Kind.GAME, "amend CHANGE", examples=["amend miss"], slots={"CHANGE": _CHANGE})
def amend(executor: Executor, change: str) -> None:
    """Give the last order again, with another result or as it should have been.

    "Only one died", "that was Bravo, not Charlie" and "actually 5 inches" do the same. The dice that were typed for it
    are used again. A bare number is the kills, in a game that counts them. An earlier move of this turn can be amended
    too: its figures are put where it would have taken them, and nothing else changes.
    """
    orders, given = list(recent_orders(executor.position, executor.vocabulary)), executor.vocabulary.parse(change)
    last = orders[0] if orders and _is_the_last_step(executor.position, orders[0]) else None
    if not (isinstance(given, Call) and given.command.kind is Kind.ORDER and given.words):
        if not (last and _answer_again(executor, last, change)):
            _give_again(executor, last, _with_result(last, change))
        return
    same = next((order for order in orders if _subject(order.call) == _subject(given)), last)
    if same and same is not last and given.command.verb == "move":
        _move_again(executor, same, given)
    elif same is last:
        _give_again(executor, last, change)
    else:
        raise Refusal("Other orders have followed that one. Put its result right with revive, or remove with killed.")


def _is_the_last_step(position: Position, order: Order) -> bool:
    return order.step is (None if position.paused else position.history.done)


def _subject(call: Call) -> tuple[str, str]:
    return call.command.verb, call.words.partition(" ")[0].lower()


def _with_result(order: Order | None, result: str) -> str:
    matches = order.call.matches if order else ()
    slots = [term.slot for match in matches for term in match.form.terms if Sort.RESULT in term.slot.takes]
    if not (order and slots):
        raise Refusal("The last command was no open attack, so it has no result to amend. Use undo, or a correction.")
    words = [text for term, text in matches[0].captures if Sort.RESULT not in term.slot.takes]
    is_a_count = result.isdigit() and not re.fullmatch(slots[0].pattern, result)
    return " ".join([order.call.command.verb, *words, f"kill {result}" if is_a_count else result])


def _answers_to(executor: Executor, order: Order) -> tuple[Answer, ...]:
    paused, (step, answers) = executor.position.paused, executor.client.last_answers
    return paused.answers if paused else answers if step is order.step else ()


def _answer_again(executor: Executor, order: Order, text: str) -> bool:
    """In place of the latest typed answer that it suits. Returns whether there was one."""
    answers = _answers_to(executor, order)
    for place in reversed([place for place, answer in enumerate(answers) if answer.words]):
        # A bare number puts another number right. After any other answer, it is the kills.
        if text.isdigit() == answers[place].words.isdigit():
            with suppress(Refusal), executor.all_or_nothing():
                answer = answers[place].but(text=_by_the_same_units(executor, answers[place].words, text))
                changed = (*answers[:place], answer, *answers[place + 1 :])
                _replace(executor, order.call, changed)
                return True
    return text.isdigit() and _answer_again(executor, order, f"kill {text}")


def _by_the_same_units(executor: Executor, old: str, new: str) -> str:
    """After `c kill 3`, `kill 2` is still c's fire alone."""
    units = executor.playing().state.units

    def names(answer: str) -> list[str]:
        return list(takewhile(lambda word: re.split("[.,]", word)[0] in units, answer.split()))

    return new if names(new) else " ".join([*names(old), new])


def _give_again(executor: Executor, order: Order | None, line: str) -> None:
    if not order:
        raise Refusal("The last command was no open order, so there is nothing to amend. Use undo, or a correction.")
    call = executor.vocabulary.as_call(executor.vocabulary.parse(f"{line}!" if order.call.forced else line))
    _replace(executor, call, _answers_to(executor, order))


def _replace(executor: Executor, call: Call, answers: Sequence[Answer]) -> None:
    with step_back(executor):
        executor.give(call, answers)


def _move_again(executor: Executor, order: Order, call: Call) -> None:
    trial = executor.fork(position=Position(state_before(executor.position, order), History()))
    trial.bots = None
    moved, _ = trial.attempt(call, rest_by=executor.sender)
    who = _subject(call)[1]
    ends = (moved.state.models[model.name].at for model in find_party(executor.playing(), who).models)
    executor.run_aside(f"place {who} {view_of(executor.looking()).place(centre(ends))}")
