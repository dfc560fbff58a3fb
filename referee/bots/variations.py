"""From a scenario and a writer's question about it to the trials that answer it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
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

MOST_VALUES, MOST_COPIES, MOST_SEARCHED = 12, 10, 1000
_NUMBER = r"-?[0-9]{1,6}(?:\.[0-9]{1,2})?"


class Bench:
    """A scenario with its options and house rules, from which to make trials."""

    def __init__(
        self, name: str, *, options: Mapping[str, str], rules: Sequence[str] = (), at_random: Sequence[str] = ()
    ) -> None:
        self._path, self._files = find_game(name), [find_rules(file) for file in rules]
        if is_save(self._path):
            raise Unusable(f"{name} is a saved game. Name a scenario: referee list")
        opening = read_scenario(self._path, options=options, house_rules=self._files)
        ruleset, sides = opening.ruleset, opening.ruleset.sides(opening.state)
        if ruleset.scenario.free_play:
            raise Unusable(
                f"{name} is free play, with no forces and no end. Name a scenario that has both: referee list"
            )
        for side in map(slug, at_random):
            if side not in (*sides, "all"):
                raise Unusable(f"There is no side {quoted(side)}. {suggestion(side, sides)}")
        chancers = [side for side in sides if {side, "all"} & set(map(slug, at_random))]
        self._ruleset, self._units = ruleset, opening.state.units
        self.plain = Trial(
            ruleset.book, ruleset.scenario, checked_options(ruleset, options), dict.fromkeys(chancers, "random")
        )

    def trials(self, vary: str = "") -> list[Trial]:
        """One, or else one for each value that `vary` gives."""
        if not vary:
            return [self.plain]
        what, values = _read(vary)
        return [self.varied(what, value) for value in values]

    def varied(self, what: str, value: str) -> Trial:
        """With another value for an option, for the number of a unit, or for a rule."""
        plain = self.plain
        if what in self._ruleset.options:
            trial = replace(plain, options={**plain.options, **checked_options(self._ruleset, {what: value})})
        elif what in self._units:
            trial = _with_copies(plain, what, value)
        elif "." in what:
            trial = _with_rule(plain, self._path, self._files, what, value)
        else:
            known = [*self._ruleset.options, *self._units]
            raise Unusable(f"There is no option or unit called {quoted(what)} to vary. {suggestion(what, known)}")
        return replace(trial, label=f"{what}={value}")

    def range_of(self, wanted: str) -> tuple[str, list[str]]:
        """What `turns=4..12` names, and all its values. They go up by one in the last decimal place that is given."""
        name, _, span = wanted.partition("=")
        what, ends = slug(name), re.fullmatch(rf"\s*({_NUMBER})\s*\.\.\s*({_NUMBER})\s*", span)
        if not ends or Decimal(ends[1]) == Decimal(ends[2]):
            raise Unusable(f"--even searches between two numbers. Write it like: --even {what or 'turns'}=1..6")
        low, high = sorted(map(Decimal, ends.groups()))
        step = Decimal(10) ** -max(len(end.partition(".")[2]) for end in ends.groups())
        if (count := int((high - low) / step) + 1) > MOST_SEARCHED:
            raise Unusable(f"--even searches at most {MOST_SEARCHED} values, and that is {count}. Narrow the range.")
        return what, [str(low + step * place) for place in range(count)]


def trials_of(
    name: str, *, options: Mapping[str, str], rules: Sequence[str] = (), at_random: Sequence[str] = (), vary: str = ""
) -> list[Trial]:
    return Bench(name, options=options, rules=rules, at_random=at_random).trials(vary)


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
