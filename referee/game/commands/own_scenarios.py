"""Scenarios of the user's own: saved from the table, or started from a copy."""

import os
import re
from pathlib import Path
from typing import Any

from referee.common.errors import Refusal, Unusable
from referee.common.wording import counted, printable, quoted, reason, slug
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.rights import LAPTOP
from referee.files.documents import read_document
from referee.files.folders import check_file_name, home
from referee.files.scenarios import check_file, read_scenario
from referee.game.executor import Executor
from referee.game.opening.catalogue import bundled_scenarios, find_game
from referee.saves.header import is_save


def _destination(name: str, sort: str = "scenarios") -> tuple[Path, str]:
    """The file, and the title. A bare name goes in the user's folder, where the start screen looks."""
    if re.search(r"[/\\]|\.toml$", name, re.IGNORECASE):
        path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own fails on an unknown ~user.
        if name.endswith(("/", "\\")) or path.name.lower() in ("", "..", ".toml"):
            raise Refusal(f"{quoted(name)} names no file. End it with a name, such as tables/mine.toml.")
        path = path if path.suffix.lower() == ".toml" else Path(f"{path}.toml")
        return path, _title(path.stem)
    if not re.fullmatch(r"\w[\w '-]{0,59}", name):
        raise Refusal(f"{quoted(name)} cannot name a {sort[:-1]}. Use up to 60 letters, digits, spaces and hyphens.")
    stem, folder = slug(name.replace("'", "")), home() / sort
    if stem in bundled_scenarios():
        raise Refusal(f"{stem} comes with Referee. Give yours another name.")
    return folder / f"{stem}.toml", _title(name)


def _title(name: str) -> str:
    words = printable(name if " " in name else re.sub("[-_]", " ", name))[:80]
    return words[:1].upper() + words[1:]


def _exists(path: Path) -> bool:
    try:
        return path.exists() or path.is_symlink()
    except (OSError, ValueError):
        raise Refusal(f"{quoted(str(path))} cannot be a file's name. Choose another.") from None


def _vacant(executor: Executor, text: str, folder: str) -> tuple[Path, str]:
    """Finds out now whatever would stop the file being written, so that the whole line can be refused."""
    path, title = _destination(text.rstrip("! "), folder)
    check_file_name(path, Refusal)
    if (_exists(path) or executor.planned.get(path)) and not text.endswith("!"):
        raise Refusal(f"{path} already exists. Choose another name, or add ! to replace it.")
    if path.parent != home() / folder and (
        path.is_dir() or not (path.parent.is_dir() and os.access(path.parent, os.W_OK))
    ):
        raise Refusal(f"Cannot write {path}. Choose a file in a folder that exists and can be written to.")
    executor.planned[path] = True
    return path, title


def _write(path: Path, text: str) -> None:
    from referee.files.writing import write_file

    if path.parent.parent == home():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cure = "Name a file instead, such as mine.toml."
            raise Refusal(f"Cannot make {path.parent}: {reason(error)}. {cure}") from None
    write_file(path, text)


@command(Kind.GAME, "save [TEXT]", examples=["save club-night", "save tables/club.toml"], by=LAPTOP)
def save(executor: Executor, text: str = "") -> None:
    """Keep the table, forces and options as a scenario of your own.

    The start screen then lists it. End with ! to replace one of the same name. The game itself needs no
    saving: it is written after every line.
    """
    if not text:
        executor.tell("A game is saved after every line. To keep this table as a scenario, type save and a name.")
        return
    path, title = _vacant(executor, text, "scenarios")
    from referee.files.writing import scenario_of, scenario_text

    contents = scenario_text(scenario_of(executor.playing(), title))

    def write(data: dict[str, Any]) -> str:
        _write(path, contents)
        data["path"], faults = str(path), len(check_file(path))
        more = f"\nIt has {counted(faults, 'fault')}. List them with referee check." if faults else ""
        return f"Saved this table as the scenario {path}.{more}"

    executor.later(write)


@command(Kind.GAME, "save map TEXT", "save [TEXT]", examples=["save club-night", "save map my-map"], by=LAPTOP)
def save_with_map(executor: Executor, text: str = "", map: bool = False) -> None:
    """Keep the map, forces and options as a scenario of your own, or keep just the map.

    The start screen lists such a scenario. A map is for any scenario that is played on it: name it after
    `--map`. End with ! to replace a file of the same name. The game itself is saved after every line.
    """
    if not map:
        save(executor, text)
        return
    path, _ = _vacant(executor, text, "maps")
    from referee.files.writing import map_text

    contents = map_text(executor.playing())

    def write(data: dict[str, Any]) -> str:
        _write(path, contents)
        data["path"] = str(path)
        return f'Saved the map as {path}. To play on it, add --map "{path if "." in text else path.stem}".'

    executor.later(write)


def new_scenario(name: str, source: str) -> Path:
    """Copies a scenario's file, comments and all."""
    original = find_game(source)
    if is_save(original):
        raise Unusable(f"{source} is a saved game. Open it, and type save and a name to keep its table.")
    scenario, document = read_scenario(original).ruleset.scenario, read_document(original)
    path, title = _destination(name)
    if _exists(path):
        raise Unusable(f"{path} already exists. Choose another name.")
    from referee.files.writing import copied_text

    _write(path, copied_text(document.text, title, scenario.house_rules))
    return path
