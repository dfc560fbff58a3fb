"""Opening a save. Its recorded changes are applied; finished commands are never run again."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from referee.common.errors import Refusal, Unusable
from referee.common.wording import counted, printable, reason
from referee.engine.audience import UMPIRE
from referee.engine.ruleset import Ruleset
from referee.engine.rulings import Entry
from referee.engine.state import State
from referee.files.house_rules import printed_book
from referee.game.crashes import report_crash
from referee.game.game import Game
from referee.game.history import History
from referee.game.journal import Journal, read_header
from referee.game.position import Paused, Position
from referee.game.records import is_intact
from referee.game.replay import replayed
from referee.rules.registry import ruleset_named

_ALTERED = (
    "The first line of the save, which holds its rules and its set-up, has been edited or damaged. "
    "The game goes on with it as it is, so check any number that looks wrong."
)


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


def open_save(path: Path) -> Game:
    journal = Journal(path, "r+b")
    try:
        return _restore(journal)
    except BaseException as fault:
        journal.close()
        if isinstance(fault, Refusal):
            raise Unusable(str(fault)) from None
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

    path: Path
    ruleset: Ruleset[Any, Any, Any]
    opening: State[Any]
    position: Position
    entries: list[Entry]
    whole: int
    """How many lines could be used, the first included."""
    size: int
    """Their bytes."""
    damaged: int
    """How many lines at its end could not."""
    altered: bool
    """Whether its first line fails its check."""

    @property
    def lines(self) -> list[bytes]:
        """The whole ones after the first. They are not kept, as a long game's would fill the memory."""
        with self.path.open("rb") as file:
            return file.readlines()[1 : self.whole]


def read_save(path: Path) -> Save:
    """Takes no lock, and changes nothing."""
    try:
        with path.open("rb") as file:
            return _read(path, file)
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}. Check the file.") from None


def _read(path: Path, file: BinaryIO) -> Save:
    first = file.readline()
    header, intact = read_header(path, first), is_intact(first, 0)
    try:
        ruleset, opening = _opening(header)
        history = History().after({"event": "dice", "mode": header["dice"]})
        history = history.after({"event": "bots", "sides": header.get("bots", {})})
    except Exception:
        if intact:
            raise Unusable(f"{path} has rules that only a newer Referee knows. Upgrade to open it.") from None
        raise _unreadable(path) from None

    def lines(after: int = 0) -> Iterator[bytes]:
        file.seek(len(first) + after)
        return iter(file)

    replay, state = replayed(opening, history, lines)
    return Save(
        path,
        ruleset,
        opening,
        Position(state, replay.history, UMPIRE, last_rulings=replay.last_rulings()),
        replay.entries,
        whole=1 + replay.lines,
        size=len(first) + replay.size,
        damaged=sum(1 for _ in lines(after=replay.size)),
        altered=intact is False,
    )


def _unreadable(path: Path) -> Unusable:
    return Unusable(f"The first line of {path} is damaged. Open a copy of it, if you have one.")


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
    if save.altered:
        try:
            game.view  # noqa: B018
        except Exception:
            raise _unreadable(save.path) from None
        game.notices.append(_ALTERED)
    if save.damaged:
        game.notices.append(_what_was_lost(save, journal.cut(save.size)))
    journal.go_on_after(save.whole)
    _resume_question(game)
    return game


def _what_was_lost(save: Save, backup: Path) -> str:
    step, turn = save.position.history.done, save.position.state.turn
    last = f"its last whole step, '{printable(step.command)}'" if step else "its start"
    return (
        f"The save was damaged, and {counted(save.damaged, 'line')} at its end could not be used. "
        f"The game goes on from {last}, in {f'turn {turn}' if turn else 'set-up'}. "
        f"The damaged file is kept as {backup}."
    )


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
