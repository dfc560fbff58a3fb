"""Where a game stands in its own record: the steps done and undone, and any command that is waiting."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from referee.common.frozen import Frozen
from referee.engine.questions import Answer
from referee.game.changes import Change

DiceMode = Literal["auto", "table"]


class Waiting(Frozen):
    """A command paused at a question. It runs again from its start with each new answer."""

    command: str
    answers: tuple[Answer, ...] = ()
    asks: str = ""
    """The key of the open question."""
    then: tuple[str, ...] = ()
    """The rest of its `;` chain."""


class Step(NamedTuple):
    """A finished command, on a stack of them."""

    command: str
    changes: list[Change]
    under: "Step | None"


@dataclass(frozen=True, slots=True)
class History:
    done: Step | None = None
    undone: Step | None = None
    waiting: Waiting | None = None
    dice: DiceMode = "auto"

    def after(self, event: dict[str, Any]) -> "History":
        """The history once an event of the journal has happened. Play and loading both come through here."""
        match event, self.done, self.undone:
            case {"event": "do", "command": command, "changes": changes}, _, _:
                return replace(self, done=Step(command, changes, self.done), undone=None)
            case {"event": "undo"}, Step() as step, _:
                return replace(self, done=step.under, undone=step._replace(under=self.undone))
            case {"event": "redo"}, _, Step() as step:
                return replace(self, done=step._replace(under=self.done), undone=step.under)
            case {"event": "wait", "waiting": waiting}, _, _:
                return replace(self, waiting=waiting and Waiting.model_validate(waiting))
            case {"event": "dice", "mode": "auto" | "table" as mode}, _, _:
                return replace(self, dice=mode)
        raise ValueError(f"impossible event: {event.get('event')}")
