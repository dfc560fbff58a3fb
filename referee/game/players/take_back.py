"""A player's `undo`: of his own last line only, and only if it rolled and revealed nothing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, may_see
from referee.engine.commands.calls import Call, Typed
from referee.engine.commands.grammar import Sort
from referee.engine.rulings import Entry
from referee.engine.viewing import view_for
from referee.game.commands.undo import take_back, undo
from referee.game.executor import Executor
from referee.game.position import Position
from referee.saves.diffs import patched
from referee.saves.history import Step

_ASK = "Ask the umpire to undo it."


class LastLine(NamedTuple):
    before: Position
    after: Position
    was_public: bool
    rolled: bool

    @classmethod
    def of(cls, before: Position, executor: Executor) -> "LastLine":
        was_public = any(entry.audience == PUBLIC for entry in executor.log)
        return cls(before, executor.position, was_public, _has_rolled(before, executor))


def _has_rolled(before: Position, executor: Executor) -> bool:
    """Whether the table or the program has rolled or drawn anything. A result stands for dice."""
    paused, seen = executor.position.paused, [e for e in executor.log if may_see(executor.sender, e.audience)]
    answers = [text for event in executor.events for text in event.get("answers", ())]
    answers += [answer.text for answer in paused.answers] if paused else []
    matches = (match for part in executor.read_as if isinstance(part, Call) for match in part.matches[:1])
    terms = (term for match in matches for term, _ in match.captures)
    return (
        bool(before.paused and before.paused.question.rolled is None)
        # The program's own rolls are recorded as empty answers.
        or "" in answers[len(before.paused.answers) if before.paused else 0 :]
        or any(entry.tone == "card" or (entry.ruling and entry.ruling.rolls) for entry in seen)
        or any(Sort.RESULT in term.slot.takes for term in terms)
    )


def is_undo(parts: Sequence[Typed]) -> bool:
    return len(parts) == 1 and isinstance(parts[0], Call) and parts[0].command.verb == undo.verb and not parts[0].words


def obstacle(executor: Executor, last: LastLine | None) -> str:
    """Why the sender cannot take that line back. Empty if he can."""
    if not last or _steps_since(executor, last) is None:
        return f"You can take back only your own last line, before anything else happens. {_ASK}"
    if last.rolled:
        return f"Dice or cards have decided that line. {_ASK}"
    # The keeper of the secrets learns nothing by his own orders, but the others may.
    viewer = PUBLIC if executor.sender == executor.ruleset.keeper else executor.sender
    if not _known(executor, last.after, viewer) <= _known(executor, last.before, viewer):
        return f"That line revealed something. {_ASK}"
    return ""


def _known(executor: Executor, position: Position, viewer: str) -> set[Any]:
    view = view_for(executor.ruleset.known_to(position.table, viewer), executor.ruleset, viewer)
    models = ((model.name, model.profile) for model in view.models)
    return {*models, *(fixture.name for fixture in view.fixtures), *view.underground, *view.markers, *view.drawn}


def _steps_since(executor: Executor, last: LastLine) -> list[Step] | None:
    """Others' secret steps, the oldest first. None if anything that the sender could notice has happened.

    Those must not stand in his way, or his refusal would tell him of them.
    """
    now, then, steps = executor.position, last.after, list[Step]()
    step = now.history.done
    while step and step.number > then.history.steps:
        steps.insert(0, step)
        step = step.under
    known, was_known = (executor.ruleset.known_to(each.table, executor.sender) for each in (now, then))
    is_the_same = step is then.history.done and now.history.waiting == then.history.waiting and known == was_known
    return steps if is_the_same else None


def take_back_own(executor: Executor, last: LastLine | None) -> None:
    if (why := obstacle(executor, last)) or not last:
        raise Refusal(why)
    undoing, secret_steps = executor.fork(), _steps_since(executor, last) or []
    if undoing.position.paused:
        take_back(undoing)
    for step in reversed(secret_steps):
        undoing.record("undo")
        undoing.update(state=patched(undoing.position.state, step.changes, backward=True))
    while undoing.position.history.steps > last.before.history.steps:
        take_back(undoing)
    for step in secret_steps:
        undoing.record("do", command=step.command, answers=[], changes=step.changes)
        undoing.update(state=patched(undoing.position.state, step.changes))
    # The steps that report themselves would say that the whole waiting command had gone.
    said: list[Entry] = [Entry("The answer is taken back.", "warning")] if last.before.paused else undoing.log
    if not last.was_public:
        said, executor.secret = [entry._replace(audience=executor.sender) for entry in said], True
    undoing.log, undoing.output = [], []
    executor.take_over(undoing)
    executor.note_down(said)
    if last.before.paused:
        executor.wait(last.before.paused)
        if secret_steps:
            executor.restart()
