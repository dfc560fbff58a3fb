"""A user's changes, laid over a ruleset. Only the values that they name change."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from referee.common.errors import Refusal
from referee.common.faults import Faults, KeyPath
from referee.common.tables import Table, merged
from referee.common.wording import is_slip_for, listed, nearest_word, quoted, slug, suggestion
from referee.engine.book import Book, require
from referee.files.documents import Faulty, read_document
from referee.files.folders import bundled
from referee.files.marking import marked
from referee.files.names_in_rules import check_names
from referee.files.validation import fields_at, validate
from referee.rules.registry import ruleset_named

MOST_ENTRIES = 100
"""In each section."""

_ABOUT_THE_FILE = ("format", "ruleset", "title", "credit")
_CLOSED = ("options", "rules", "sides")
"""Sections that take no new entries."""


@cache
def _printed(ruleset: str) -> tuple[Table, Book]:
    kind = ruleset_named(ruleset)
    document = read_document(kind.book_file or bundled("rulesets") / f"{ruleset}.toml")
    checked = validate(kind.book_type, document.data)
    if checked.value:
        checked.value.check(checked.faults)
    if checked.faults or not checked.value:
        raise Faulty(*map(document.problem, checked.faults))
    return document.data, checked.value


def printed_book(ruleset: str) -> Book:
    return _printed(ruleset)[1]


def only_changes(ruleset: str, data: Mapping[str, Any]) -> Table:
    """Of a whole ruleset that was copied and edited, this leaves just the edits."""
    return _differences(_printed(ruleset)[0], {key: data[key] for key in data if key not in _ABOUT_THE_FILE})


def _differences(printed: Table, own: Table) -> Table:
    differences = {}
    for key, value in own.items():
        before = printed.get(key)
        if isinstance(value, dict) and isinstance(before, dict):
            if inner := _differences(before, value):
                differences[key] = inner
        # In Python True == 1, so the types are compared too.
        elif value != before or isinstance(value, bool) != isinstance(before, bool):
            differences[key] = value
    return differences


def house_book(ruleset: str, changes: Table, faults: Faults) -> Book | None:
    """The ruleset with these changes, each marked as the user's.

    Faulty values are left out and every entry is kept, so that a scenario can still be checked against the
    result. None if even that cannot be made to hold together.
    """
    data, printed = _printed(ruleset)
    if not changes:
        return printed
    sound = changes
    # The first attempt finds bad values, the second finds bad names, and the third has neither.
    for attempt in range(3):
        whole = _Expander(data, printed, sound, Faults() if attempt else faults).whole()
        checked = validate(type(printed), whole)
        if checked.value and not checked.faults:
            checked.value.check(checked.faults)
            check_names(checked.value, printed, checked.faults)
            if not checked.faults:
                return marked(checked.value, printed)
        faults += [fault for fault in checked.faults if fault not in faults and not _is_inherited(changes, fault.path)]
        sound = _without(sound, {fault.path[:3] for fault in checked.faults})
    return None


def _is_inherited(changes: Table, path: KeyPath) -> bool:
    """A fault that came by `like` is reported once, where it is written."""
    if len(path) < 3 or not isinstance(entries := changes.get(str(path[0])), dict):
        return False
    entry = entries.get(path[1])
    return isinstance(entry, dict) and path[2] not in entry and slug(str(entry.get("like", ""))) in entries


def _without(table: Table, paths: Collection[KeyPath], at: KeyPath = ()) -> Table:
    kept = {key: value for key, value in table.items() if (*at, key) not in paths}
    return {key: _without(v, paths, (*at, key)) if isinstance(v, dict) else v for key, v in kept.items()}


class _Expander:
    """Turns the user's shorthand into whole entries."""

    def __init__(self, data: Table, printed: Book, changes: Table, faults: Faults) -> None:
        self._data, self._printed, self._changes, self._faults = data, printed, changes, faults
        self._keys = {section: fields_at(type(printed), (section, "")) for section in data}

    def whole(self) -> Table:
        whole = dict(self._data)
        for section, entries in self._changes.items():
            known = self._data.get(section)
            if not (isinstance(entries, dict) and isinstance(known, dict)):
                whole[section] = entries
            elif len(entries) > MOST_ENTRIES:
                self._faults.add(f"There are too many. A section holds at most {MOST_ENTRIES} entries.", section)
            else:
                whole[section] = known | self._section(section)
        return whole

    def _section(self, section: str) -> Table:
        known, filled = self._data[section], {}
        for name, entry in self._changes[section].items():
            given = entry if isinstance(entry, dict) else {}
            self._note_misplaced(section, name, given)
            if name not in known and section not in _CLOSED:
                # A placeholder, so that a fault here is not reported again wherever this entry is named.
                filled[name] = next(iter(known.values())) | self._own(section, given)
            with self._faults.at(section, name):
                filled[name] = self._option(name, entry) if section == "options" else self._entry(section, name)
        return filled

    def _own(self, section: str, entry: Table) -> Table:
        return {key: value for key, value in entry.items() if key != "like" and not self._right_section(section, key)}

    def _option(self, name: str, entry: Any) -> Table:
        """A bare value becomes the default, which is the first choice."""
        require(name, self._printed.options, "option")
        option, own = self._printed.options[name], entry if isinstance(entry, dict) else {"choices": [entry]}
        wanted = own.get("choices", [])
        first = [option.checked(name, str(value)) for value in (wanted if isinstance(wanted, list) else [wanted])]
        return {**self._data["options"][name], **own, "choices": list(dict.fromkeys([*first, *option.choices]))}

    def _entry(self, section: str, name: str, copiers: tuple[str, ...] = ()) -> Any:
        known, entries = self._data[section], self._changes[section]
        entry = entries.get(name, {})
        if name not in known and section in _CLOSED:
            raise Refusal(f"There is no {quoted(name)} to change. {suggestion(name, known)}")
        if not isinstance(entry, dict):
            raise Refusal(f"This needs its own section. Write [{section}.{name}], and its values below that.")
        own = self._own(section, entry)
        if name in known and not ("like" in entry and known[name].get("gives-way")):
            if "like" in entry:
                raise Refusal(f"{name} already exists, and only a new entry takes like. Remove that, or rename it.")
            return merged(known[name], own)
        if "like" not in entry:
            # If another entry is like this one, the fault is reported here only.
            if not copiers:
                self._require_whole(section, name, own)
            return own
        model = slug(str(entry["like"]))
        require(model, known | entries, "entry")
        if model in (*copiers, name):
            raise Refusal(f"{name} is like itself, by way of {model}. Name one of the ruleset's own entries.")
        inherited = self._entry(section, model, (*copiers, name))
        if "title" in inherited:
            inherited["title"] = name
        # Scenarios list points by profile, and cannot know of this one.
        if "counts-as" in self._keys[section]:
            inherited.setdefault("counts-as", model)
        return merged(inherited, own)

    def _require_whole(self, section: str, name: str, entry: Table) -> None:
        """A misspelt name must not quietly make a new entry."""
        known, fields = self._data[section], self._keys[section]
        missing = [key for key, field in fields.items() if field.is_required() and key not in entry]
        near = nearest_word(name, known)
        if near and is_slip_for(name, near):
            raise Refusal(
                f'There is no {quoted(name)} to change. Did you mean {near}? A new one needs like = "{near}".'
            )
        # A misspelt key is reported by itself.
        if missing and entry.keys() <= fields.keys():
            model = near or next(iter(known))
            raise Refusal(
                f'{name} is new, and has no {listed(missing, "or")}. Add that, or copy with like = "{model}".'
            )

    def _right_section(self, section: str, key: str) -> str:
        """The section that a key belongs in, if that is not this one. A common key, such as title, has none."""
        homes = [other for other, keys in self._keys.items() if key in keys]
        return homes[0] if 1 <= len(homes) <= 2 and section not in (*homes, *_CLOSED) else ""

    def _note_misplaced(self, section: str, name: str, entry: Table) -> None:
        for key in entry:
            if home := self._right_section(section, key):
                named = entry.get(home) or self._data[section].get(name, {}).get(home)
                where = f"[{home}.{named[0] if named and isinstance(named, list) else 'NAME'}]"
                self._faults.add(f"{key} belongs to {home}, not {section}. Set it under {where}.", section, name, key)
            elif key == "changed":
                self._faults.add("Referee works this out for itself. Remove it.", section, name, key)
