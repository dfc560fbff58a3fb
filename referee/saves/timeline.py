"""A saved game as a story: the table at the end of each turn, and what was said in it. What was undone is left out."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from referee.common.wording import printable
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Ruling
from referee.engine.state import State
from referee.saves.diffs import Change, patch
from referee.saves.reading import read_save


class _Step(NamedTuple):
    changes: list[Change]
    log: list[dict[str, Any]]


@dataclass(frozen=True)
class Turn:
    state: State[Any]
    entries: list[Entry]


@dataclass(frozen=True)
class Timeline:
    ruleset: AnyRuleset
    turns: list[Turn]
    """The first is the set-up, if there was one."""
    damaged: int
    """How many lines at the end of the save could not be used."""


def _steps(lines: list[bytes]) -> list[_Step]:
    done: list[_Step] = []
    undone: list[_Step] = []
    waiting: list[dict[str, Any]] = []
    for record in map(json.loads, lines):
        events, log = record["events"], [entry for entry in record["log"] if entry["tone"] != "order"]
        starts, finishing = [event.get("said", 0) for event in events], []
        for event, start, end in zip(events, starts, [*starts[1:], len(log)], strict=True):
            match event:
                case {"event": "wait", "waiting": None}:
                    # A command that is cancelled or dropped says so. One that finishes goes straight on.
                    finishing, waiting = waiting if start == end else [], []
                    continue
                case {"event": "wait"}:
                    waiting += log[start:end]
                case {"event": "do"}:
                    done.append(_Step(event["changes"], finishing + log[start:end]))
                    undone.clear()
                case {"event": "undo"}:
                    undone.append(done.pop())
                case {"event": "redo"}:
                    done.append(undone.pop())
            finishing = []
    return done


def _entry(data: dict[str, Any]) -> Entry:
    ruling = Ruling.model_validate(data["ruling"]) if "ruling" in data else None
    return Entry(printable(data["text"]), data["tone"], data["audience"], ruling)


def _either_side_of_new_turn(said: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """One step can both finish a turn and begin the next."""
    for number, entry in enumerate(said):
        if entry.tone == "heading" and re.fullmatch(r"Turn \d+", entry.text):
            return said[:number], said[number + 1 :]
    return [], said


def _with_last_losses(before: State[Any], after: State[Any]) -> State[Any]:
    """The step that ends a turn may cost it models, as in a rout or an air strike."""
    lost = {
        name: model.but(fate=later.fate)
        for name, model in before.models.items()
        if not model.fate and (later := after.models.get(name)) and later.fate and later.fate.turn == before.turn
    }
    return before.but(models={**before.models, **lost}, active=())


def read_timeline(path: Path) -> Timeline:
    save = read_save(path)
    data, state_of = save.opening.model_dump(mode="json"), type(save.opening).model_validate
    turns, entries = [], list[Entry]()
    for step in _steps(save.lines):
        said = [_entry(entry) for entry in step.log]
        before = state_of(data) if any(change["path"] == ["turn"] for change in step.changes) else None
        patch(data, step.changes)
        if before:
            closing, said = _either_side_of_new_turn(said)
            turns.append(Turn(_with_last_losses(before, state_of(data)), entries + closing))
            entries = []
        entries += said
    return Timeline(save.ruleset, [*turns, Turn(state_of(data), entries)], save.damaged)
