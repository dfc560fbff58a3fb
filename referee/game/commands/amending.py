"""Changing the result of the last order, without typing the order again."""

import re

from referee.common.errors import Refusal
from referee.engine.commands.calls import Call
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.game.commands.undo import take_back
from referee.game.executor import Executor

_RESULT = Slot("the right result (kill 1, miss)", r".+", takes=(Sort.RESULT, Sort.NUMBER))


@command(Kind.GAME, "amend RESULT", examples=["amend miss"], slots={"RESULT": _RESULT})
def amend(executor: Executor, result: str) -> None:
    """Undo the last attack, and give it again with this result.

    "No, that was a miss" and "only one died" do the same. A bare number is the kills, in a game that counts them.
    """
    step = None if executor.position.paused else executor.position.history.done
    last = executor.vocabulary.parse(step.command) if step else None
    matches = last.matches if isinstance(last, Call) else ()
    slots = [term.slot for match in matches for term in match.form.terms if Sort.RESULT in term.slot.takes]
    if not isinstance(last, Call) or not slots:
        raise Refusal("The last command was no open attack, so it has no result to amend. Use undo, or a correction.")
    words = [text for term, text in matches[0].captures if Sort.RESULT not in term.slot.takes]
    is_a_count = result.isdigit() and not re.fullmatch(slots[0].pattern, result)
    again = " ".join([last.command.verb, *words, f"kill {result}" if is_a_count else result])
    take_back(executor)
    rest = executor.fork()
    rest.run(rest.parse(f"{again}!" if last.forced else again))
    executor.data |= rest.data
    executor.take_over(rest)
