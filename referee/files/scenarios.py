"""Reading a scenario with its house rules, and checking either kind of file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

from referee.common.errors import Refusal, Unusable
from referee.common.faults import Fault, Faults
from referee.common.tables import merged
from referee.common.wording import is_slip_for, quoted, slug, suggestion
from referee.engine.book import Book, require
from referee.engine.initial_state import opening_state, standing_faults
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.scenario import LARGEST_TABLE, Scenario, TableSize
from referee.engine.state import FORMAT_1_LISTS, State
from referee.files.builtin_names import is_a_name, maps_of, ruleset_file
from referee.files.documents import Document, Faulty, Problem, read_document
from referee.files.house_rules import house_book, only_changes
from referee.files.validation import validate
from referee.rules.registry import RULESETS, ruleset_named

FORMAT = 1
_HOUSE = "house-rules"
_RULE_SECTIONS = {"sides", "rules", "profiles", "weapons", "squads", "cards", "maps"}
_SCENARIO_KEYS = {"units", "table", "map", "events", "free-play", "scoring", "deployment", _HOUSE, *FORMAT_1_LISTS}


@dataclass(frozen=True)
class Opening:
    """A scenario, ready to play."""

    ruleset: AnyRuleset
    state: State[Any]


class _Source(NamedTuple):
    """House rules: a file of their own, or one key of a scenario."""

    document: Document
    key: tuple[str, ...] = ()

    @property
    def data(self) -> dict[str, Any]:
        return self.document.data[self.key[0]] if self.key else self.document.data


def read_scenario(
    path: Path, *, seed: int = 0, options: Mapping[str, str] | None = None, house_rules: Sequence[Path] = ()
) -> Opening:
    opening, problems = _open(read_document(path), seed, options or {}, house_rules, strict=False)
    if problems or not opening:
        raise Faulty(*problems)
    return opening


def check_file(path: Path) -> list[Problem]:
    """Every problem in a scenario or a rules file. A scenario must also keep its own rules for setting up."""
    try:
        document = read_document(path)
        if is_rules_file(document):
            return _house_rules(_ruleset_of(document), [_Source(document)])[2]
        return _open(document, 0, {}, (), strict=True)[1]
    except Faulty as faulty:
        return list(faulty.problems)


def force_totals(path: Path) -> dict[str, int]:
    """What each side's forces cost. Empty unless this is a playable scenario of a game with points."""
    try:
        opening = read_scenario(path)
    except Unusable:
        return {}
    totals = opening.ruleset.force_totals(Play(opening.ruleset, opening.state))
    return totals if any(totals.values()) else {}


def is_rules_file(document: Document) -> bool:
    """Told by its keys. `terrain` and `items` are tables in a rules file, but lists in a scenario."""
    data = document.data
    if _SCENARIO_KEYS & data.keys() or any(isinstance(data.get(key), list) for key in ("terrain", "items")):
        return False
    sections = [key for key, value in data.items() if isinstance(value, dict)]
    if any(is_slip_for(key, section) for key in sections for section in (*_RULE_SECTIONS, "terrain", "items")):
        return True
    return "options" in data and "title" not in data


def _ruleset_of(document: Document, expected: str = "") -> str:
    data = document.data
    name, version = slug(str(data.get("ruleset", expected))), str(data.get("format", FORMAT)).strip()
    if version != str(FORMAT):
        newer = "It was written for a newer Referee. Upgrade to open it."
        fault = Fault(("format",), newer if re.fullmatch("[1-9][0-9]*", version) else f"Write format = {FORMAT}.")
    elif "ruleset" not in data and not expected:
        fault = Fault(("ruleset",), f'It is missing. Add ruleset = "{next(iter(RULESETS))}" at the top.')
    elif name not in RULESETS:
        fault = Fault(("ruleset",), f"There is no ruleset {quoted(name)}. {suggestion(name, RULESETS)}")
    elif expected and name != expected:
        fault = Fault(("ruleset",), f"These rules are for {name}, and the scenario is for {expected}.")
    else:
        return name
    raise Faulty(document.problem(fault))


def _house_rules(ruleset: str, sources: Sequence[_Source]) -> tuple[Book, dict[str, Any], list[Problem]]:
    """Where sources disagree, the later one wins."""
    changes = only_changes(ruleset, reduce(merged, (source.data for source in sources), dict[str, Any]()))
    faults = Faults()
    book = house_book(ruleset, changes, faults)
    problems = sorted(_blame(sources, fault) for fault in faults)
    if not book:
        raise Faulty(*problems)
    return book, changes, problems


def _blame(sources: Sequence[_Source], fault: Fault) -> Problem:
    """A fault belongs to the last file that says most about its field."""
    starts = [fault.path[:length] for length in range(1, len(fault.path) + 1)]
    document, key = max(reversed(sources), key=lambda s: sum(s.document.has((*s.key, *start)) for start in starts))
    return document.problem(Fault((*key, *fault.path), fault.message))


def _rule_sources(scenario: Document, ruleset: str, files: Sequence[Path]) -> list[_Source]:
    own, documents = scenario.data.get(_HOUSE, {}), [read_document(path) for path in files]
    if not isinstance(own, dict):
        try:
            documents.insert(0, read_document(scenario.path.parent / str(own)))
        except Faulty:
            raise
        except (Unusable, ValueError) as fault:
            raise Faulty(scenario.problem(Fault((_HOUSE,), str(fault)))) from None
    for document in documents:
        _ruleset_of(document, ruleset)
        if _SCENARIO_KEYS & document.data.keys():
            raise Faulty(document.problem(Fault((), "This is a scenario. Name a file of house rules.")))
    return [*([_Source(scenario, (_HOUSE,))] if own and isinstance(own, dict) else []), *map(_Source, documents)]


def _open(
    document: Document, seed: int, options: Mapping[str, str], rule_files: Sequence[Path], *, strict: bool
) -> tuple[Opening | None, list[Problem]]:
    if is_rules_file(document):
        raise Unusable(f"{document.path} holds rules, not a scenario. Use it with --rules.")
    name = _ruleset_of(document)
    rules = ruleset_named(name)
    rule_files, map_names = _files_and_map_names(rule_files)
    data = {
        **document.data,
        "title": document.data.get("title") or document.path.stem[:80],
        "format": FORMAT,
        _HOUSE: {},
    }
    checked = validate(rules.scenario_type, data)
    problems = [document.problem(_with_rules_cure(fault)) for fault in checked.faults]
    try:
        book, changes, house_problems = _house_rules(name, _rule_sources(document, name, rule_files))
    except Faulty as unread:
        # The scenario may name things that only those rules define, so its names go unchecked.
        return None, [*unread.problems, *sorted(problems)]
    if not (scenario := checked.value):
        return None, [*house_problems, *sorted(problems)]
    for map_name in map_names:
        scenario = _on_map(scenario, book, map_name)
    if _touches(checked.faults, "table"):
        # With its size unknown, nothing can be said to be off the table.
        scenario = scenario.but(table=TableSize(width=LARGEST_TABLE, depth=LARGEST_TABLE))
    faults, ruleset = Faults(), rules(book, scenario.but(house_rules=changes), seed)
    state = opening_state(ruleset, checked_options(ruleset, options), faults)
    # Measuring with faulty rules, or on part of a table, would find faults that are not there.
    if (
        strict
        and not house_problems
        and not _touches([*checked.faults, *faults], "table", "terrain", *scenario.FIXTURES)
    ):
        play: AnyPlay = Play(ruleset, state)
        if not ruleset.surface_type.counters and not _touches(faults, "units"):
            faults += standing_faults(play)
        faults += ruleset.set_up_faults(play)
    problems += [document.problem(Fault(checked.in_file(path), message)) for path, message in faults]
    return Opening(ruleset, state), [*house_problems, *sorted(problems)]


def _files_and_map_names(given: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """A ruleset's name stands for its file. Any other name can only be a map's."""
    paths = [
        ruleset_file(slug(path.name)) if is_a_name(path) and slug(path.name) in RULESETS else path for path in given
    ]
    return [path for path in paths if not is_a_name(path)], [path.name for path in paths if is_a_name(path)]


def _on_map(scenario: Scenario, book: Book, name: str) -> Scenario:
    """The chosen map also takes the place of any that a variant names."""
    if not (maps := maps_of(book)):
        raise Unusable(f"There is no file called {quoted(name)}, and this game has no hex maps. Check the name.")
    if (chosen := slug(name)) not in maps:
        raise Unusable(f"There is no file or map called {quoted(name)}. {suggestion(chosen, maps)}")
    if variants := getattr(scenario, "variants", None):
        scenario = scenario.but(variants={key: {**changes, "map": chosen} for key, changes in variants.items()})
    return scenario.but(map=chosen)


def _touches(faults: Sequence[Fault], *sections: str) -> bool:
    """Whether any fault is in one of these sections, even under a misspelt name."""
    keys = {str(fault.path[0]) for fault in faults if fault.path}
    return any(is_slip_for(key, section) for key in keys for section in sections)


def _with_rules_cure(fault: Fault) -> Fault:
    if len(fault.path) == 1 and (section := fault.path[0]) in _RULE_SECTIONS:
        return Fault(fault.path, f"In a scenario, rules go under {_HOUSE}. Write [{_HOUSE}.{section}.NAME].")
    return fault


def checked_options(ruleset: AnyRuleset, options: Mapping[str, str]) -> dict[str, str]:
    try:
        for name in options:
            require(slug(name), ruleset.options, "option")
        return dict(ruleset.book.option(name, value) for name, value in options.items())
    except Refusal as refusal:
        raise Unusable(str(refusal)) from None
