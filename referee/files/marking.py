"""Marking what house rules have changed, so that `rule` and `why` can show it as the user's."""

from collections.abc import Mapping
from textwrap import shorten
from typing import Any

from referee.common.frozen import Frozen
from referee.common.wording import listed
from referee.engine.book import YOURS, Book, Rule


def marked(book: Book, printed: Book) -> Book:
    sections: dict[str, Any] = {}
    for section, entries in book:
        before = getattr(printed, section)
        if isinstance(entries, Frozen):
            sections[section] = entries.but(
                **{name: _marked_rule(rule, getattr(before, name)) for name, rule in entries}
            )
        elif isinstance(entries, Mapping):
            sections[section] = {
                name: _marked_rule(entry, before.get(name)) if isinstance(entry, Rule) else entry
                for name, entry in entries.items()
            }
    return book.but(**sections)


def _marked_rule(rule: Rule, printed: Rule | None) -> Rule:
    if printed is None:
        return rule.but(basis=YOURS, house="", changed=())
    now, before = rule.model_dump(mode="json", by_alias=True), printed.model_dump(mode="json", by_alias=True)
    changed = [
        "the wording" if key in ("text", "house") else f"{key} {_shown(value)} (was {_shown(before[key])})"
        for key, value in now.items()
        if value != before[key]
    ]
    return rule.but(changed=tuple(dict.fromkeys(changed)))


def _shown(value: Any) -> str:
    match value:
        case dict():
            return shorten(listed(f"{key} {inner}" for key, inner in value.items()), 200)
        case list():
            return shorten(listed(map(str, value)), 200)
        case float():
            return f"{value:.4g}"
        case bool() | None:
            return str(value).lower()
    return str(value)
