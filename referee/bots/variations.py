"""From a scenario and a writer's question about it to the trials that answer it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from referee.bots.simulation import Trial
from referee.common.errors import Unusable
from referee.common.faults import Faults
from referee.common.wording import quoted, slug, suggestion
from referee.engine.initial_state import opening_state
from referee.files.documents import Faulty
from referee.files.scenarios import checked_options, read_scenario
from referee.game.opening.catalogue import find_game, find_rules
from referee.rules.registry import ruleset_named
from referee.saves.header import is_save

MOST_VALUES, MOST_COPIES = 12, 10


def trials_of(
    name: str, *, options: Mapping[str, str], rules: Sequence[str] = (), at_random: Sequence[str] = (), vary: str = ""
) -> list[Trial]:
    """One, or else one for each value that `vary` gives."""
    path, files = find_game(name), [find_rules(file) for file in rules]
    if is_save(path):
        raise Unusable(f"{name} is a saved game. Name a scenario: referee list")
    opening = read_scenario(path, options=options, house_rules=files)
    ruleset, sides = opening.ruleset, opening.ruleset.sides(opening.state)
    if ruleset.scenario.free_play:
        raise Unusable(f"{name} is free play, with no forces and no end. Name a scenario that has both: referee list")
    for side in map(slug, at_random):
        if side not in (*sides, "all"):
            raise Unusable(f"There is no side {quoted(side)}. {suggestion(side, sides)}")
    chancers = [side for side in sides if {side, "all"} & set(map(slug, at_random))]
    plain = Trial(ruleset.book, ruleset.scenario, checked_options(ruleset, options), dict.fromkeys(chancers, "random"))
    if not vary:
        return [plain]
    what, values = _read(vary)
    if what in ruleset.options:
        varied = [
            replace(plain, options={**plain.options, **checked_options(ruleset, {what: value})}) for value in values
        ]
    elif what in opening.state.units:
        varied = [_with_copies(plain, what, value) for value in values]
    elif "." in what:
        varied = [_with_rule(plain, path, files, what, value) for value in values]
    else:
        known = [*ruleset.options, *opening.state.units]
        raise Unusable(f"There is no option or unit called {quoted(what)} to vary. {suggestion(what, known)}")
    return [replace(trial, label=f"{what}={value}") for trial, value in zip(varied, values, strict=True)]


def _read(vary: str) -> tuple[str, list[str]]:
    what, _, listed = vary.partition("=")
    values = list(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))
    if not 2 <= len(values) <= MOST_VALUES:
        raise Unusable(
            f"--vary compares 2 to {MOST_VALUES} values. Write it like: --vary {slug(what) or 'turns'}=8,10,12"
        )
    return slug(what), values


def _with_copies(trial: Trial, unit: str, count: str) -> Trial:
    if not re.fullmatch("[0-9]{1,2}", count) or int(count) > MOST_COPIES:
        raise Unusable(f"{quoted(count)} is not a number of units like {unit}. Give 0 to {MOST_COPIES}.")
    scenario, faults = trial.scenario.with_copies(unit, int(count)), Faults()
    opening_state(ruleset_named(trial.book.ruleset)(trial.book, scenario, 0), trial.options, faults)
    if faults:
        raise Unusable(f"The scenario cannot be laid out with {count} of {unit}. {faults[0].message}")
    return replace(trial, scenario=scenario)


def _with_rule(trial: Trial, scenario: Path, files: Sequence[Path], key: str, value: str) -> Trial:
    """As if from one more file of house rules."""
    with TemporaryDirectory() as folder:
        file = Path(folder, "vary.toml")
        file.write_text(f"{'.'.join(map(json.dumps, key.split('.')))} = {json.dumps(value)}\n", encoding="utf-8")
        try:
            ruleset = read_scenario(scenario, options=trial.options, house_rules=[*files, file]).ruleset
        except Faulty as faulty:
            raise Unusable(f"{key} cannot be {value}. {faulty.problems[0].message}") from None
    return replace(trial, book=ruleset.book, scenario=ruleset.scenario)
