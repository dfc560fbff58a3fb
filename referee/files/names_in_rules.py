"""Names in a user's rules that only make sense if the game knows them: mobilities, audiences and plain forms."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache

from referee.common.faults import Faults, KeyPath
from referee.common.wording import listed, nearest_word, quoted, slug, suggestion
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import Book, Rule
from referee.engine.builtin import corrections, customising, hex_layout, layout, looks, positions
from referee.engine.commands.command import Command
from referee.engine.initial_state import opening_state
from referee.engine.ruleset import AnyRuleset
from referee.engine.viewing import view_for
from referee.files.documents import read_document
from referee.files.folders import bundled
from referee.rules.registry import ruleset_named

_PROGRAM_WORDS = """allow amend ask auto bot dice help hint key keys lan layer links note overlay pages pan photo photos
pin quit redo report revoke save secret select serve setup signs sit spot tape trace undo unpin view why zoom"""
"""The words of commands that belong to the program around a game, which the layers above this one declare."""


def check_names(book: Book, printed: Book, faults: Faults) -> None:
    _check_mobilities(book, printed, faults)
    audiences = dict.fromkeys([PUBLIC, UMPIRE, *book.sides])
    for section, name, entry in _entries(book):
        if (audience := getattr(entry, "audience", PUBLIC)) not in audiences:
            message = f"There is no audience {quoted(audience)}. {suggestion(audience, audiences)}"
            faults.add(message, section, name, "audience")
    if book.words != printed.words:
        _check_plain_forms(book, printed, faults)


def _entries(book: Book) -> Iterator[tuple[str, str, object]]:
    yield from (("rules", slug(name), rule) for name, rule in book.rules)
    for section, table in book:
        yield from ((section, *entry) for entry in (table.items() if isinstance(table, Mapping) else ()))


def _names_listed(book: Book) -> Iterator[tuple[tuple[str, str], str, KeyPath]]:
    """Each name in a list or a table of a rule or a kind of terrain, after the section and key that hold it."""
    for section, name, rule in _entries(book):
        for field, names in rule if section in ("rules", "terrain") and isinstance(rule, Rule) else ():
            if field not in Rule.model_fields and isinstance(names, Mapping | tuple):
                for each in (each for each in names if isinstance(each, str)):
                    path = (section, name, slug(field), *([each] if isinstance(names, Mapping) else []))
                    yield (name if section == "rules" else section, field), each, path


def _check_mobilities(book: Book, printed: Book, faults: Faults) -> None:
    """A new mobility needs both a profile that has it and terrain that says how it moves."""
    known = {profile.mobility for profile in printed.profiles.values()}
    # The keys that take mobilities are those that hold one in the printed rules.
    keys = {key for key, name, _ in _names_listed(printed) if name in known}
    known |= {name for key, name, _ in _names_listed(printed) if key in keys}
    on_terrain = [(name, path) for key, name, path in _names_listed(book) if key in keys]
    of_profiles = [(profile.mobility, ("profiles", name, "mobility")) for name, profile in book.profiles.items()]
    known |= {name for name, _ in on_terrain} & {name for name, _ in of_profiles}
    for name, path in (*of_profiles, *on_terrain):
        if name not in known:
            near, other = nearest_word(name, known), "on some terrain" if path[0] == "profiles" else "in a profile"
            cure = f"Did you mean {near}?" if near else f"Choose {listed(sorted(known), 'or')}, or name it {other} too."
            faults.add(f"There is no mobility {quoted(name)}. {cure}", *path)


def _check_plain_forms(book: Book, printed: Book, faults: Faults) -> None:
    blank = _blank_game(printed)
    commands, synonyms = _commands(blank), _synonyms(book.ruleset)
    verbs = {command.verb for command in commands} | set(_PROGRAM_WORDS.split())
    words = {*verbs, *synonyms, *_slot_words(blank)}
    for section, name, entry in _entries(book):
        if section != "words":
            words |= {name, *getattr(entry, "roles", ()), *getattr(entry, "choices", ())}
    other_ways = {other: plain for plain, phrases in synonyms.items() for other in map(slug, phrases)}
    other_ways |= {alias: command.verb for command in commands for alias in command.aliases}
    for written in book.words:
        verb, _, rest = (plain := slug(written)).partition("-")
        goes_on = rest in words or all(word in words or word.isdigit() for word in rest.split("-"))
        if plain not in words and not (verb in verbs and goes_on):
            meant = other_ways.get(plain) or nearest_word(plain, words)
            cure = f"Did you mean {meant}?" if meant else "Name a command, or a word that one takes."
            faults.add(f"{quoted(written)} is not a plain form of this game. {cure}", "words", written)


def _commands(ruleset: AnyRuleset) -> list[Command]:
    shared = [*looks.COMMANDS, *corrections.COMMANDS, *customising.COMMANDS]
    measured = [*corrections.MEASURED, *positions.COMMANDS, *customising.MEASURED, layout.terrain]
    own = [*ruleset.commands, *ruleset.extensions, *ruleset.fixture_commands]
    return [*own, *shared, *(hex_layout.COMMANDS if ruleset.surface_type.counters else measured)]


@cache
def _synonyms(ruleset: str) -> dict[str, list[str]]:
    """The program's own words, by plain form."""
    paths = (bundled("rulesets") / "words" / f"{name}.toml" for name in ("english", ruleset))
    tables = (tomllib.loads(path.read_text(encoding="utf-8")).get("words", {}) for path in paths if path.exists())
    return {slug(plain): phrases for table in tables for plain, phrases in table.items()}


def _blank_game(printed: Book) -> AnyRuleset:
    kind = ruleset_named(printed.ruleset)
    blank = bundled("scenarios") / f"{printed.ruleset}-blank.toml"
    plan = read_document(blank).data if blank.exists() else {"ruleset": printed.ruleset, "title": printed.title}
    return kind(printed, kind.scenario_type.model_validate(plan), 0)


def _slot_words(ruleset: AnyRuleset) -> set[str]:
    """What the commands' slots offer before play."""
    view = view_for(opening_state(ruleset, {}, Faults()), ruleset, UMPIRE)
    terms = (term for command in _commands(ruleset) for form in command.forms for term in form.terms)
    return {word for term in terms for word in term.slot.words(view)}
