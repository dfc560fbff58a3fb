"""Where a game stands in its own record: the steps done and undone, and any command that is waiting."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from referee.common.frozen import Frozen
from referee.engine.questions import Answer
from referee.saves.diffs import Change

DiceMode = Literal["auto", "table"]
Style = Literal["bot", "slowly", "random"]
EVERY_SIDE = "*"


class Waiting(Frozen):
    """A command paused at a question. It runs again from its start with each new answer."""

    command: str
    answers: tuple[Answer, ...] = ()
    asks: str = ""
    """The key of the open question."""
    then: tuple[str, ...] = ()
    """The rest of its `;` chain."""
    senders: tuple[str, ...] = ()
    """Who sent the command, and each of the rest. Empty if the umpire sent them all."""


class Standing(Frozen):
    """An answer that is given without its question being asked."""

    owner: str
    topic: str
    answer: str
    turn: int
    """The one in which it holds, or 0 for all."""


class Step(NamedTuple):
    """A finished command, on a stack of them."""

    command: str
    changes: list[Change]
    under: "Step | None"
    number: int


@dataclass(frozen=True, slots=True)
class History:
    done: Step | None = None
    undone: Step | None = None
    waiting: Waiting | None = None
    dice: DiceMode = "auto"
    bots: Mapping[str, Style] = field(default_factory=dict)
    standing: tuple[Standing, ...] = ()

    @property
    def steps(self) -> int:
        return self.done.number if self.done else 0

    def style_of(self, side: str) -> Style | None:
        """None for a side that a person plays."""
        return self.bots.get(side) or self.bots.get(EVERY_SIDE)

    def after(self, event: dict[str, Any]) -> "History":
        """The history once an event of the journal has happened. Play and loading both come through here."""
        match event, self.done, self.undone:
            case {"event": "do", "command": command, "changes": changes}, _, _:
                return replace(self, done=Step(command, changes, self.done, self.steps + 1), undone=None)
            case {"event": "undo"}, Step() as step, _:
                return replace(self, done=step.under, undone=step._replace(under=self.undone))
            case {"event": "redo"}, _, Step() as step:
                return replace(self, done=step._replace(under=self.done), undone=step.under)
            case {"event": "wait", "waiting": waiting}, _, _:
                return replace(self, waiting=waiting and Waiting.model_validate(waiting))
            case {"event": "dice", "mode": "auto" | "table" as mode}, _, _:
                return replace(self, dice=mode)
            case {"event": "bots", "sides": dict(sides)}, _, _:
                return replace(self, bots=sides)
            case {"event": "standing", "answers": list(answers)}, _, _:
                return replace(self, standing=tuple(map(Standing.model_validate, answers)))
        raise ValueError(f"impossible event: {event.get('event')}")
