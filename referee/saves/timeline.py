"""A saved game as a story: each step with the table after it, and each turn. What was undone is left out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from referee.common import collector
from referee.common.wording import printable
from referee.engine.audience import PUBLIC
from referee.engine.commands.calls import MASKED
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Ruling
from referee.engine.state import State
from referee.saves.diffs import Change, patch
from referee.saves.lines import parsed
from referee.saves.reading import read_save

Data = dict[str, Any]
"""An event or a log entry, as the save holds it."""


class Record(NamedTuple):
    """A finished command, as the save holds it."""

    event: Data
    echo: Data | None
    """The line that gave it, as it was typed."""
    log: list[Data]
    settings: Mapping[str, Data]
    """The latest event of each kind that undo does not take back, such as who rolls the dice."""

    @property
    def order(self) -> Data | None:
        """The command as an entry of the log. A secret one is known only from its line, by whoever typed that."""
        command = self.event["command"]
        was_heard = any(entry["audience"] == PUBLIC for entry in self.log) if self.log else bool(self.event["changes"])
        if was_heard and command != MASKED:
            return {"text": command, "tone": "order", "audience": PUBLIC}
        return self.echo if self.echo and self.echo["audience"] != PUBLIC else None


@dataclass(frozen=True)
class Step:
    record: Record
    state: State[Any]
    """The table after it."""

    @cached_property
    def entries(self) -> list[Entry]:
        return [entry_from(data) for data in self.record.log]

    def changes(self, field: str) -> bool:
        return any(change["path"][0] == field for change in self.record.event["changes"])

    def either_side_of_new_turn(self) -> tuple[list[Entry], list[Entry]]:
        """One step can both finish a turn and begin the next. A new turn's is the only heading with no ruling."""
        for number, entry in enumerate(self.entries if self.changes("turn") else ()):
            if entry.tone == "heading" and not entry.ruling:
                return self.entries[:number], self.entries[number + 1 :]
        return [], self.entries


@dataclass(frozen=True)
class Turn:
    state: State[Any]
    entries: list[Entry]


@dataclass(frozen=True)
class Timeline:
    path: Path
    header: bytes
    """The save's first line."""
    ruleset: AnyRuleset
    opening: State[Any]
    steps: list[Step]
    dice: str
    damaged: int
    """How many lines at the end of the save could not be used."""

    @property
    def last_state(self) -> State[Any]:
        return self.steps[-1].state if self.steps else self.opening

    @cached_property
    def turns(self) -> list[Turn]:
        """The first is the set-up, if there was one."""
        turns, entries, before = [], list[Entry](), self.opening
        for step in self.steps:
            closing, said = step.either_side_of_new_turn()
            if step.changes("turn"):
                turns.append(Turn(_with_last_losses(before, step.state), entries + closing))
                entries = []
            entries += said
            before = step.state
        return [*turns, Turn(before, entries)]


def entry_from(data: Data) -> Entry:
    ruling = None
    # A ruling serves only to explain, which is no reason to lose its step.
    with suppress(ValidationError):
        ruling = Ruling.model_validate(data["ruling"]) if "ruling" in data else None
    return Entry(printable(data["text"]), data["tone"], data["audience"], ruling, bool(data.get("is_outcome")))


def _events(line: bytes) -> Iterator[tuple[Data, Data | None, list[Data]]]:
    """Each with the last order before it, and with what it said."""
    record, said, orders = parsed(line), list[Data](), dict[int, Data]()
    for entry in record["log"]:
        if entry["tone"] == "order":
            orders[len(said)] = entry
        else:
            said.append(entry)
    starts, echo = [event.get("said", 0) for event in record["events"]], orders.get(0)
    for event, start, end in zip(record["events"], starts, [*starts[1:], len(said)], strict=False):
        echo = orders.get(start, echo)
        yield event, echo, said[start:end]


def _deed(event: Data) -> tuple[str, list[Change]]:
    return event["command"], event["changes"]


def _records(lines: Sequence[bytes]) -> list[Record]:
    done, undone, settings = list[Record](), list[Record](), dict[str, Data]()
    waiting: list[Data] = []
    waiting_echo: Data | None = None
    for line in lines:
        finishing, finishing_echo, just_undone = list[Data](), None, list[Record]()
        for event, echo, log in _events(line):
            match event:
                case {"event": "wait", "waiting": None}:
                    # A command that is cancelled or dropped says so. One that finishes goes straight on.
                    finishing, finishing_echo = ([], None) if log else (waiting, waiting_echo)
                    waiting, waiting_echo = [], None
                    continue
                case {"event": "wait"}:
                    waiting, waiting_echo = waiting + log, waiting_echo or echo
                case {"event": "do"}:
                    # To take back a side's own order, later secret steps are undone and then done again in silence.
                    again = (r for r in just_undone if not log and _deed(r.event) == _deed(event))
                    done.append(next(again, None) or Record(event, finishing_echo or echo, finishing + log, settings))
                    undone.clear()
                case {"event": "undo"}:
                    undone.append(done.pop())
                    just_undone.append(undone[-1])
                case {"event": "redo"}:
                    done.append(undone.pop())
                case {"event": kind}:
                    settings = {**settings, kind: event}
            finishing, finishing_echo = [], None
    return done


def _states(opening: State[Any], steps: Sequence[Sequence[Change]]) -> Iterator[State[Any]]:
    """Only what a step changed is validated again, and the rest is shared with the state before."""
    data, state, paths = opening.model_dump(mode="json"), opening, set[tuple[str, ...]]()
    for changes in steps:
        patch(data, changes)
        paths |= {tuple(change["path"][:2]) for change in changes}
        fields = {**vars(state), **{path[0]: data[path[0]] for path in paths if path[0] in data}}
        if ("models",) not in paths and fields["models"] is data["models"]:
            changed = {path[1] for path in paths if path[0] == "models"}
            fields["models"] = {
                name: m if name in changed else state.models[name] for name, m in data["models"].items()
            }
        # Loading vouches only for the last state. After a hand's edit, an earlier one may be unsound.
        with suppress(ValidationError):
            state, paths = type(state).model_validate(fields), set()
        yield state


def _with_last_losses(before: State[Any], after: State[Any]) -> State[Any]:
    """The step that ends a turn may cost it models, as in a rout or an air strike."""
    lost = {
        name: model.but(fate=later.fate)
        for name, model in before.models.items()
        if not model.fate and (later := after.models.get(name)) and later.fate and later.fate.turn == before.turn
    }
    return before.but(models={**before.models, **lost}, active=())


@collector.not_collecting()
def read_timeline(path: Path) -> Timeline:
    save = read_save(path)
    records = _records(save.lines)
    states = _states(save.opening, [record.event["changes"] for record in records])
    steps = [Step(record, state) for record, state in zip(records, states, strict=True)]
    header = save.whole.splitlines()[0] + b"\n"
    return Timeline(path, header, save.ruleset, save.opening, steps, save.history.dice, save.damaged)
