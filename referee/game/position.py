"""Where a game stands between two lines."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from referee.engine.questions import Question
from referee.engine.rulings import Entry
from referee.engine.state import State
from referee.saves.history import History, Step


@dataclass(frozen=True, slots=True)
class Paused:
    """The waiting command's work so far."""

    question: Question[Any]
    state: State[Any]
    entries: list[Entry]


class Position(NamedTuple):
    state: State[Any]
    history: History
    viewer: str
    paused: Paused | None = None
    last_rulings: tuple[Entry, ...] = ()
    ruled_on: Step | None = None
    """The step that those belong to, if they do."""
    refused: str = ""
    """The line that those refused, if they did."""

    @property
    def table(self) -> State[Any]:
        """The table as it stands at this moment, in mid-move if need be."""
        return self.paused.state if self.paused else self.state
