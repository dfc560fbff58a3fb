"""Opening a save. Its recorded changes are applied; finished commands are never run again."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from referee.common.errors import Refusal, Unusable
from referee.common.wording import counted, printable, reason
from referee.engine.audience import UMPIRE
from referee.engine.ruleset import Ruleset
from referee.engine.rulings import Entry, Ruling
from referee.engine.state import State
from referee.files.house_rules import printed_book
from referee.game.changes import patch
from referee.game.crashes import report_crash
from referee.game.draft import Paused, Position
from referee.game.game import Game
from referee.game.history import History
from referee.game.journal import Journal, read_header
from referee.rules.registry import ruleset_named

_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


def header_for(ruleset: Ruleset[Any, Any, Any], state: State[Any], history: History) -> dict[str, Any]:
    """Holds the scenario and the ruleset as resolved, so that later edits to either leave the game alone."""
    return {
        "title": ruleset.scenario.title,
        "seed": ruleset.seed,
        "dice": history.dice,
        "bots": dict(history.bots),
        "scenario": ruleset.scenario.model_dump(mode="json"),
        "book": ruleset.book.model_dump(mode="json"),
        "state": state.model_dump(mode="json"),
    }


@dataclass
class _Replay:
    data: dict[str, Any]
    history: History
    entries: list[Entry] = field(default_factory=list)
    last_ruled: list[dict[str, Any]] = field(default_factory=list)

    def apply(self, line: bytes) -> None:
        record = json.loads(line)
        log = record["log"]
        self.entries += [Entry(printable(e["text"]), e["tone"], e["audience"]) for e in log]
        if any(part in entry.get("ruling", ()) for entry in log for part in ("rules", "rolls")):
            self.last_ruled = log
        for event in record["events"]:
            self.history = history = self.history.after(event)
            if event["event"] in ("do", "redo") and history.done:
                patch(self.data, history.done.changes)
            elif event["event"] == "undo" and history.undone:
                patch(self.data, history.undone.changes, backward=True)
                self.last_ruled = []


def open_save(path: Path) -> Game:
    journal = Journal(path, "r+b")
    try:
        return _restore(journal)
    except BaseException:
        journal.close()
        raise


def _opening(header: dict[str, Any]) -> tuple[Ruleset[Any, Any, Any], State[Any]]:
    """The save's own rules stand. Whatever has been added to the ruleset since it was made is filled in."""
    name = header["scenario"]["ruleset"]
    rules, today = ruleset_named(name), printed_book(name).model_dump(mode="json")
    saved = header["book"]
    added = {key: today[key] | saved[key] for key in saved if isinstance(today.get(key), dict)}
    book = rules.book_type.model_validate(today | saved | added)
    defaults = {option: rule.choices[0] for option, rule in book.options.items()}
    state = rules.state_type.model_validate({**header["state"], "options": defaults | header["state"]["options"]})
    return rules(book, rules.scenario_type.model_validate(header["scenario"]), header["seed"]), state


class Save(NamedTuple):
    """A save's contents, up to its last whole step."""

    ruleset: Ruleset[Any, Any, Any]
    opening: State[Any]
    header: bytes
    lines: list[bytes]
    position: Position
    entries: list[Entry]
    damaged: int
    """How many lines at its end could not be used."""


def read_save(path: Path) -> Save:
    """Takes no lock, and changes nothing."""
    try:
        with path.open("rb") as file:
            first, *lines = list(file) or [b""]
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}. Check the file.") from None
    header = read_header(path, first)
    try:
        ruleset, opening = _opening(header)
        history = History().after({"event": "dice", "mode": header["dice"]})
        history = history.after({"event": "bots", "sides": header.get("bots", {})})
    except _DAMAGE:
        raise Unusable(f"The first line of {path} is damaged. Open a copy of it, if you have one.") from None
    whole = len(lines)
    while isinstance(outcome := _replay(opening, history, lines[:whole]), int):
        whole = outcome
    return Save(ruleset, opening, first, lines[:whole], *outcome, damaged=len(lines) - whole)


def look_at_save(path: Path) -> Game:
    """The game as it stands, cut off from its file."""
    save = read_save(path)
    game = Game(save.ruleset, save.position)
    game.entries = save.entries
    return game


def _restore(journal: Journal) -> Game:
    save = read_save(journal.path)
    game = Game(save.ruleset, save.position, journal)
    game.entries = save.entries
    if save.damaged:
        backup = journal.cut(len(save.header) + sum(map(len, save.lines)))
        game.notices.append(
            f"The save was damaged, and {counted(save.damaged, 'line')} at its end could not be used. "
            f"The game goes on from its last whole step. The damaged file is kept as {backup}."
        )
    if not [save.header, *save.lines][-1].endswith(b"\n"):
        journal.end_line()
    _resume_question(game)
    return game


def _replay(opening: State[Any], history: History, lines: list[bytes]) -> tuple[Position, list[Entry]] | int:
    """The position after these lines, or else how many of them are worth trying again."""
    replay = _Replay(opening.model_dump(mode="json"), history)
    for number, line in enumerate(lines):
        try:
            replay.apply(line)
        except _DAMAGE:
            return number
    try:
        state = type(opening).model_validate(replay.data)
        ruled = [(entry, Ruling.model_validate(entry["ruling"])) for entry in replay.last_ruled if "ruling" in entry]
    except ValidationError:
        return _first_unsound(opening, history, lines)
    rulings = tuple(Entry(entry["text"], entry["tone"], entry["audience"], ruling) for entry, ruling in ruled)
    return Position(state, replay.history, UMPIRE, last_rulings=rulings), replay.entries


def _first_unsound(opening: State[Any], history: History, lines: list[bytes]) -> int:
    """Validating after every line is slow, so it is done only once the end has proved unsound."""
    replay = _Replay(opening.model_dump(mode="json"), history)
    for number, line in enumerate(lines):
        replay.apply(line)
        try:
            type(opening).model_validate(replay.data)
        except ValidationError:
            return number
    return len(lines) - 1


def _resume_question(game: Game) -> None:
    draft, waiting = game.draft(), game.position.history.waiting
    if not waiting:
        return
    try:
        play, question = draft.rehearse(waiting)
    except Refusal:
        question = None
    except Exception:
        # A fault in one rule must not lock the umpire out of the game.
        report_crash(waiting.command)
        question = None
    if question and question.key == waiting.asks and tuple(play.answers) == waiting.answers:
        draft.update(paused=Paused(question, play.state, play.entries))
    else:
        dropped = draft.in_public(waiting.command, *waiting.then)
        game.notices.append(f"The rules have changed since '{dropped}' was left waiting. Type it again.")
        draft.wait(None)
    game.adopt(draft, "")
