"""The scenarios and saves that can be opened by name."""

import os
import re
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from referee.common.errors import Unusable
from referee.common.wording import printable, quoted, reason, slug, suggestion
from referee.files.documents import read_document
from referee.files.folders import bundled, home
from referee.files.scenarios import is_rules_file
from referee.rules.registry import SCENARIOS
from referee.saves.header import SAVE_SUFFIX, read_header
from referee.saves.lines import tidied

_TAIL = 200_000
"""A save's turn is on its last line, which is shorter than this many bytes."""
_TURN = re.compile(rb'\n{"turn": ?(\d+),.*}\s*$', re.MULTILINE)


@dataclass(frozen=True, slots=True)
class SaveInfo:
    path: Path
    title: str
    turn: int
    played: datetime

    @property
    def progress(self) -> str:
        return f"turn {self.turn}" if self.turn else "set-up"


@dataclass(frozen=True, slots=True)
class ScenarioInfo:
    path: Path
    title: str
    ruleset: str = ""
    summary: str = ""
    own: bool = False


def _own(folder: str, suffix: str) -> list[Path]:
    """A data folder that cannot be read must not keep the bundled games from opening."""
    try:
        return sorted((home() / folder).glob(f"*{suffix}"))
    except OSError:
        return []


def bundled_scenarios() -> dict[str, Path]:
    """In the order in which the registry offers them."""
    return {name: bundled("scenarios") / f"{name}.toml" for name in SCENARIOS}


def scenario_files() -> dict[str, Path]:
    """The bundled ones keep their names, whatever is in the user's folder."""
    own, standard = _own("scenarios", ".toml"), bundled_scenarios()
    return standard | {path.stem: path for path in own if path.stem not in standard}


def scenarios() -> dict[str, ScenarioInfo]:
    """The bundled ones, then the user's. One with a fault is listed too, to be found."""
    found, standard = {}, bundled_scenarios()
    for name, path in scenario_files().items():
        try:
            document = read_document(path)
            data = None if is_rules_file(document) else document.data
        except Unusable:
            data = {}
        if data is not None:
            title, ruleset, summary = (printable(str(data.get(key, ""))) for key in ("title", "ruleset", "summary"))
            found[name] = ScenarioInfo(path, title or name, ruleset, summary, own=name not in standard)
    return found


def saves() -> list[SaveInfo]:
    """Those in the user's folder, latest first. One that cannot be read is left out."""
    found = filter(None, map(_save_info, _own("saves", SAVE_SUFFIX)))
    return sorted(found, key=lambda save: save.played, reverse=True)


def _save_info(path: Path) -> SaveInfo | None:
    try:
        with path.open("rb") as file:
            start = file.readline()
            # UTF-16 has zero bytes, and cannot be read from the middle.
            if b"\0" not in start:
                file.seek(max(file.tell(), path.stat().st_size - _TAIL))
            ends = tidied(start + file.read())
        header, turns = read_header(path, ends.partition(b"\n")[0]), _TURN.findall(ends)
        turn = int(turns[-1] if turns else header["state"]["turn"])
        return SaveInfo(path, printable(header["title"]), turn, datetime.fromtimestamp(path.stat().st_mtime))
    except (Unusable, OSError, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        return None


def find_game(name: str) -> Path:
    """A file, or else a scenario or a save by its name."""
    try:
        if Path(name).is_file():
            return Path(name)
    except OSError as error:
        raise Unusable(f"Cannot open {quoted(name)}: {reason(error)}. Check the name.") from None
    known = scenario_files() | {path.stem: path for path in _own("saves", SAVE_SUFFIX)}
    if path := known.get(name) or next((path for stem, path in known.items() if slug(stem) == slug(name)), None):
        return path
    raise Unusable(f"There is no scenario, save or file called {quoted(name)}. {suggestion(slug(name), known)}")


def find_rules(name: str) -> Path:
    """A file of house rules, or else one of the user's maps by its name."""
    own = {path.stem: path for path in _own("maps", ".toml")}
    return Path(name) if os.path.isfile(name) else own.get(slug(name), Path(name))  # noqa: PTH113 - It never raises.


def new_save_path(scenario: str) -> Path:
    folder = home() / "saves"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"Cannot make {folder}: {reason(error)}. Choose a file with --save.") from None
    stem = f"{scenario}-{datetime.now():%Y%m%d-%H%M}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{SAVE_SUFFIX}" for number in count(1))
    return next(path for path in paths if not os.path.lexists(path))
