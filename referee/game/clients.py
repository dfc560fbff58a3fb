"""What belongs to one sender, and not to the game: a view, and what `why` would explain."""

from collections.abc import Sequence
from typing import NamedTuple

from referee.engine.audience import may_see
from referee.engine.questions import Answer
from referee.engine.rulings import Entry
from referee.saves.history import Step


class Client(NamedTuple):
    viewer: str
    """A side always has its own view. The umpire chooses one."""
    last_rulings: tuple[Entry, ...] = ()
    ruled_on: Step | None = None
    """The step that made the last rulings, if a finished command made them."""
    refused: str = ""
    """The line that the last rulings refused, if they were a refusal."""
    last_answers: tuple[Step | None, tuple[Answer, ...]] = (None, ())
    """A step and the answers that it had, for `amend` to use again."""

    def after_rulings(self, entries: Sequence[Entry], step: Step | None = None) -> "Client":
        rulings = [entry for entry in entries if entry.ruling]
        worked = [entry for entry in rulings if entry.ruling and (entry.ruling.rules or entry.ruling.rolls)]
        if any(may_see(self.viewer, entry.audience) for entry in worked):
            return self._replace(last_rulings=tuple(rulings), ruled_on=step, refused="")
        return self.after_secret_rulings(rulings) if worked else self

    def after_secret_rulings(self, rulings: Sequence[Entry]) -> "Client":
        """They are kept for a change of view. In this one, `why` must not show that there have been any."""
        secret = (entry for entry in rulings if not may_see(self.viewer, entry.audience))
        shown = (entry for entry in self.last_rulings if may_see(self.viewer, entry.audience))
        return self._replace(last_rulings=(*secret, *shown))
