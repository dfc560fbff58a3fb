"""Rebuilding a game from its save's lines, as far as they can be trusted."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from pydantic import ValidationError

from referee.common import collector
from referee.common.frozen import Frozen
from referee.common.wording import printable
from referee.engine.rulings import Entry, Ruling, Tone
from referee.engine.state import State
from referee.saves.diffs import Change, follows, patch
from referee.saves.history import History
from referee.saves.lines import is_intact, parsed

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
_STRIDE = 200
"""In the search for an unsound step, the state is first validated once in this many lines."""


class _Said(Frozen):
    text: str
    tone: Tone
    audience: str
    ruling: Ruling | None = None
    is_outcome: bool = False


class Replay:
    def __init__(self, opening: State[Any], history: History) -> None:
        self.history, self.entries = history, list[Entry]()
        self.lines = self.size = 0
        """How many lines have been applied, and their bytes."""
        self._state_type, self._data = type(opening), opening.model_dump(mode="json")
        self._last_ruled: list[dict[str, Any]] = []

    def apply_all(self, lines: Iterable[bytes]) -> bool:
        """Returns False at the first that is damaged, which may have been half applied."""
        try:
            for line in lines:
                self._apply(line)
                self.lines, self.size = self.lines + 1, self.size + len(line)
        except _DAMAGE:
            return False
        return True

    def _apply(self, line: bytes) -> None:
        intact = is_intact(line, self.lines + 1)
        if intact is False:
            raise ValueError("the line fails its check")
        record = parsed(line)
        log = record["log"]
        for entry in log:
            if not intact:
                _Said.model_validate(entry)
            self.entries.append(
                Entry(printable(entry["text"]), entry["tone"], entry["audience"], is_outcome="is_outcome" in entry)
            )
            if (ruling := entry.get("ruling")) and ("rules" in ruling or "rolls" in ruling):
                self._last_ruled = log
        for event in record["events"]:
            self.history = history = self.history.after(event)
            if event["event"] == "do" and not intact:
                self._scrutinise(event["command"], event["changes"])
            if event["event"] in ("do", "redo") and history.done:
                patch(self._data, history.done.changes)
            elif event["event"] == "undo" and history.undone:
                patch(self._data, history.undone.changes, backward=True)
                self._last_ruled = []

    def _scrutinise(self, command: object, changes: list[Change]) -> None:
        if not isinstance(command, str) or not all(follows(self._data, change) for change in changes):
            raise ValueError("the step does not follow from the one before")

    def state(self) -> State[Any] | None:
        """None if it is unsound."""
        try:
            return self._state_type.model_validate(self._data)
        except _DAMAGE:
            return None

    def last_rulings(self) -> tuple[Entry, ...]:
        try:
            said = [_Said.model_validate(entry) for entry in self._last_ruled if "ruling" in entry]
        except ValidationError:
            # They serve only `why`, which is no reason to lose a step.
            return ()
        return tuple(Entry(each.text, each.tone, each.audience, each.ruling) for each in said)


@collector.not_collecting()
def replayed(opening: State[Any], history: History, lines: Callable[[], Iterator[bytes]]) -> tuple[Replay, State[Any]]:
    """Up to the last whole step. Whatever the damage, the lines are gone through at most five times."""
    replay = Replay(opening, history)
    if not replay.apply_all(lines()):
        whole, replay = replay.lines, Replay(opening, history)
        replay.apply_all(islice(lines(), whole))
    if state := replay.state():
        return replay, state
    sound, whole, replay = 0, replay.lines, Replay(opening, history)
    for stride in (_STRIDE, 1):
        sound = _sound_lines(Replay(opening, history), islice(lines(), whole), sound, stride)
    replay.apply_all(islice(lines(), sound))
    return replay, replay.state() or opening


def _sound_lines(replay: Replay, lines: Iterator[bytes], sound: int, stride: int) -> int:
    """Goes on in strides from a count of lines that is known to leave the state sound, until one does not."""
    replay.apply_all(islice(lines, sound))
    while replay.apply_all(islice(lines, stride)) and replay.lines > sound and replay.state():
        sound = replay.lines
    return sound
