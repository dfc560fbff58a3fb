"""A user's changes, laid over a ruleset. Only the values that they name change."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.frozen import Frozen
from referee.common.wording import listed, nearest_word, quoted, slug
from referee.engine.book import YOURS, Book, Rule, require
from referee.files.documents import Faulty, read_document
from referee.files.folders import bundled
from referee.files.validation import validate
from referee.rules.registry import ruleset_named

_ABOUT_THE_FILE = ("format", "ruleset", "title", "credit")


@cache
def _printed(ruleset: str) -> tuple[dict[str, Any], Book]:
    document = read_document(bundled("rulesets") / f"{ruleset}.toml")
    checked = validate(ruleset_named(ruleset).book_type, document.data)
    if checked.value:
        checked.value.check(checked.faults)
    if checked.faults or not checked.value:
        raise Faulty(*map(document.problem, checked.faults))
    return document.data, checked.value


def printed_book(ruleset: str) -> Book:
    return _printed(ruleset)[1]


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, a list included, is replaced."""
    both = {key for key, value in over.items() if isinstance(value, dict) and isinstance(under.get(key), dict)}
    return {**under, **over, **{key: merged(under[key], over[key]) for key in both}}


def only_changes(data: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in _ABOUT_THE_FILE}


def house_book(ruleset: str, changes: Mapping[str, Any], faults: Faults) -> Book:
    """The ruleset with these changes, each marked as the user's. With any fault, it is best left unused."""
    data, printed = _printed(ruleset)
    if not changes:
        return printed
    changes = dict(changes)
    for section, entries in changes.items():
        if isinstance(entries, dict) and isinstance(data.get(section), dict):
            changes[section] = _entries(printed, section, data[section], entries, faults)
    checked = validate(type(printed), merged(data, changes))
    faults += checked.faults
    if not checked.value:
        return printed
    # An entry left out for its own fault would make others seem to name nothing.
    if not checked.faults:
        checked.value.check(faults)
    return _marked(checked.value, printed)


def _entries(
    printed: Book, section: str, known: Mapping[str, Any], entries: Mapping[str, Any], faults: Faults
) -> dict[str, Any]:
    """Fills in new entries from the ones that they are `like`, and turns a bare option value into its default."""
    filled: dict[str, Any] = {}
    for name, entry in entries.items():
        with faults.at(section, name):
            if section == "options":
                filled[name] = _option(printed, name, entry)
            elif isinstance(entry, dict) and "like" in entry:
                model = slug(str(entry["like"]))
                require(model, {**known, **filled}, "entry")
                inherited = merged(known.get(model, {}), filled.get(model, {}))
                own = {key: value for key, value in entry.items() if key != "like"}
                filled[name] = merged({**inherited, "title": name} if "title" in inherited else inherited, own)
            elif (
                name not in known
                and (near := nearest_word(name, known))
                and len(entry if isinstance(entry, dict) else "") < 3
            ):
                raise Refusal(
                    f'There is no {quoted(name)} to change. Did you mean {near}? A new one needs like = "{near}".'
                )
            else:
                filled[name] = entry
    return filled


def _option(printed: Book, name: str, entry: Any) -> Any:
    require(name, printed.options, "option")
    option = printed.options[name]
    wanted = entry.get("choices", option.choices) if isinstance(entry, dict) else [entry]
    first = [option.checked(name, str(value)) for value in (wanted if isinstance(wanted, list | tuple) else [wanted])]
    return {**(entry if isinstance(entry, dict) else {}), "choices": list(dict.fromkeys([*first, *option.choices]))}


def _marked(book: Book, printed: Book) -> Book:
    sections: dict[str, Any] = {}
    for section, entries in book:
        before = getattr(printed, section)
        if isinstance(entries, Frozen):
            sections[section] = entries.but(**{name: _noted(rule, getattr(before, name)) for name, rule in entries})
        elif isinstance(entries, Mapping):
            sections[section] = {
                name: _noted(entry, before.get(name)) if isinstance(entry, Rule) else entry
                for name, entry in entries.items()
            }
    return book.but(**sections)


def _noted(rule: Rule, printed: Rule | None) -> Rule:
    if printed is None:
        return rule.but(basis=YOURS, house="", changed=())
    now, before = rule.model_dump(mode="json", by_alias=True), printed.model_dump(mode="json", by_alias=True)
    changed = [
        "the wording" if key in ("text", "house") else f"{key} {_shown(value)} (was {_shown(before[key])})"
        for key, value in now.items()
        if value != before[key] and key != "changed"
    ]
    return rule.but(changed=tuple(dict.fromkeys(changed)))


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return listed(f"{key} {inner}" for key, inner in value.items())
    if isinstance(value, list):
        return listed(map(str, value))
    return f"{value:.4g}" if isinstance(value, float) else str(value).lower() if not isinstance(value, str) else value
