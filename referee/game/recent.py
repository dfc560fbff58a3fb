"""The orders of this turn, which a later line may refer to or amend."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from referee.engine.commands.calls import Call
from referee.engine.commands.command import Kind
from referee.engine.commands.parsing import Vocabulary
from referee.engine.state import State
from referee.game.position import Position
from referee.saves.diffs import patched
from referee.saves.history import Step


class Order(NamedTuple):
    call: Call
    step: Step | None
    """None if it is still waiting at a question."""


def recent_orders(position: Position, vocabulary: Vocabulary) -> Iterator[Order]:
    """The latest first, back to the one that began the turn. Secret ones are left out."""
    if position.paused and not position.paused.call.secret and _is_an_order(position.paused.call):
        yield Order(position.paused.call, None)
    step = position.history.done
    while step:
        if isinstance(call := vocabulary.parse(step.command), Call) and _is_an_order(call):
            yield Order(call, step)
        step = None if any(change["path"] == ["turn"] for change in step.changes) else step.under


def _is_an_order(call: Call) -> bool:
    return call.command.kind is Kind.ORDER and bool(call.matches)


def state_before(position: Position, order: Order) -> State[Any]:
    state, step = position.state, position.history.done
    while order.step and step and step.number >= order.step.number:
        state, step = patched(state, step.changes, backward=True), step.under
    return state
