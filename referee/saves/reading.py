"""What a save holds. Its recorded changes are applied; finished commands are never run again."""

from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from referee.common.errors import Unusable
from referee.common.wording import reason
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry
from referee.engine.state import State
from referee.files.house_rules import printed_book
from referee.rules.registry import ruleset_named
from referee.saves.header import read_header
from referee.saves.history import History
from referee.saves.lines import is_intact, tidied
from referee.saves.loading import replayed


def header_for(ruleset: AnyRuleset, state: State[Any], history: History) -> dict[str, Any]:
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


@cache
def _todays_rules(ruleset: str) -> dict[str, Any]:
    return printed_book(ruleset).model_dump(mode="json")


def _opening(header: dict[str, Any]) -> tuple[AnyRuleset, State[Any]]:
    """The save's own rules stand. Whatever has been added to the ruleset since it was made is filled in."""
    name = header["scenario"]["ruleset"]
    rules, today, saved = ruleset_named(name), _todays_rules(name), header["book"]
    added = {key: today[key] | saved[key] for key in saved if isinstance(today.get(key), dict)}
    merged = today | saved | added
    book = printed_book(name) if merged == today else rules.book_type.model_validate(merged)
    defaults = {option: rule.choices[0] for option, rule in book.options.items()}
    state = rules.state_type.model_validate({**header["state"], "options": defaults | header["state"]["options"]})
    return rules(book, rules.scenario_type.model_validate(header["scenario"]), header["seed"]), state


class Save(NamedTuple):
    """A save's contents, up to its last whole step."""

    path: Path
    ruleset: AnyRuleset
    opening: State[Any]
    state: State[Any]
    history: History
    last_rulings: tuple[Entry, ...]
    entries: list[Entry]
    whole: bytes
    """The lines that could be used, the first included."""
    damaged: int
    """How many lines at its end could not."""
    altered: bool
    """Whether its first line fails its check."""

    @property
    def lines(self) -> list[bytes]:
        """The whole ones after the first."""
        return self.whole.splitlines()[1:]


def read_save(path: Path) -> Save:
    """Takes no lock, and changes nothing."""
    try:
        return save_from(path, path.read_bytes())
    except OSError as error:
        raise Unusable(f"Cannot read {path}: {reason(error)}. Check the file.") from None


def save_from(path: Path, contents: bytes) -> Save:
    contents = tidied(contents)
    file = BytesIO(contents)
    first = file.readline()
    header, intact = read_header(path, first), is_intact(first, 0)
    try:
        ruleset, opening = _opening(header)
        history = History().after({"event": "dice", "mode": header["dice"]})
        history = history.after({"event": "bots", "sides": header.get("bots", {})})
    except Exception:
        if intact:
            raise Unusable(f"{path} has rules that only a newer Referee knows. Upgrade to open it.") from None
        raise unreadable(path) from None

    def lines(after: int = 0) -> Iterator[bytes]:
        file.seek(len(first) + after)
        return iter(file)

    replay, state = replayed(opening, history, lines)
    return Save(
        path,
        ruleset,
        opening,
        state,
        replay.history,
        replay.last_rulings(),
        replay.entries,
        whole=contents[: len(first) + replay.size],
        damaged=sum(1 for _ in lines(after=replay.size)),
        altered=intact is False,
    )


def unreadable(path: Path) -> Unusable:
    return Unusable(f"The first line of {path} is damaged. Open a copy of it, if you have one.")
