"""Where a game stands between two lines."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from referee.engine.commands.calls import Call, Typed
from referee.engine.questions import Answer, Question
from referee.engine.rulings import Entry
from referee.engine.state import State
from referee.saves.history import History


@dataclass(frozen=True, slots=True)
class Paused:
    """A command that waits at a question. It runs again from its start with each new answer."""

    call: Call
    answers: tuple[Answer, ...]
    then: tuple[Typed, ...]
    """The rest of its line, and any commands typed since."""
    question: Question[Any]
    state: State[Any]
    """The table when it stopped to ask."""
    entries: list[Entry]
    """What it had said by then."""


class Position(NamedTuple):
    state: State[Any]
    history: History
    paused: Paused | None = None

    @property
    def table(self) -> State[Any]:
        """The table as it stands at this moment, in mid-move if need be."""
        return self.paused.state if self.paused else self.state
