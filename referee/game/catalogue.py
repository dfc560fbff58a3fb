"""The scenarios and saves that can be opened by name."""

import json
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from referee.common.errors import Unusable
from referee.common.wording import printable, quoted, slug, suggestion
from referee.engine.scenario import Scenario
from referee.game.files import read_scenario
from referee.game.folders import bundled, home
from referee.game.journal import read_header, reason

SAVE_SUFFIX = ".referee"
_TAIL = 200_000
"""A save's turn is on its last line, which is shorter than this many bytes."""


@dataclass(frozen=True, slots=True)
class SaveInfo:
    path: Path
    title: str
    turn: int
    played: datetime

    @property
    def progress(self) -> str:
        return f"turn {self.turn}" if self.turn else "set-up"


def scenario_files() -> dict[str, Path]:
    return {path.stem: path for path in sorted(bundled("scenarios").glob("*.toml"))}


def scenarios() -> dict[str, Scenario]:
    """Real games first, blank tables last."""
    found = {name: read_scenario(path) for name, path in scenario_files().items()}
    return dict(sorted(found.items(), key=lambda item: item[1].free_play))


def saves() -> list[SaveInfo]:
    """Those in the user's folder, latest first. One that cannot be read is left out."""
    found = filter(None, map(_save_info, (home() / "saves").glob(f"*{SAVE_SUFFIX}")))
    return sorted(found, key=lambda save: save.played, reverse=True)


def _save_info(path: Path) -> SaveInfo | None:
    try:
        with path.open("rb") as file:
            header = read_header(path, file.readline())
            file.seek(max(file.tell(), path.stat().st_size - _TAIL))
            last = file.read().rpartition(b"\n")[0].rpartition(b"\n")[2]
        turn = int(json.loads(last)["turn"] if last else header["state"]["turn"])
        return SaveInfo(path, printable(header["title"]), turn, datetime.fromtimestamp(path.stat().st_mtime))
    except (Unusable, OSError, ValueError, KeyError, TypeError):
        return None


def find_game(name: str) -> Path:
    """A file, or else a scenario or a save by its name."""
    try:
        if Path(name).is_file():
            return Path(name)
    except OSError as error:
        raise Unusable(f"Cannot open {quoted(name)}: {reason(error)}. Check the name.") from None
    known = scenario_files() | {path.stem: path for path in (home() / "saves").glob(f"*{SAVE_SUFFIX}")}
    if path := known.get(name) or known.get(slug(name)):
        return path
    raise Unusable(
        f"There is no scenario, save or file called {quoted(name)}. {suggestion(slug(name), known)}"
    )


def new_save_path(scenario: str) -> Path:
    folder = home() / "saves"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Unusable(f"Cannot make {folder}: {reason(error)}. Choose a file with --save.") from None
    stem = f"{scenario}-{datetime.now():%Y%m%d-%H%M}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{SAVE_SUFFIX}" for number in count(1))
    return next(path for path in paths if not path.exists())
