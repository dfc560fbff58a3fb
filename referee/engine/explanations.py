"""Putting rules and rulings into words."""

from collections.abc import Sequence

from referee.chance.dice import Throw
from referee.common.wording import listed
from referee.engine.audience import may_see
from referee.engine.book import YOURS, Book, Rule
from referee.engine.rulings import Measurement, Ruling
from referee.geometry.notation import inches


def explain_rule(name: str, rule: Rule) -> list[str]:
    """The rule under its name, each part after its basis."""
    printed = " ".join(filter(None, [rule.figures(), rule.worded(rule.text)]))
    return [
        f"{name} [{rule.basis}{', with your changes' if rule.changed else ''}]: {printed}",
        *([f"{name} [house]: {rule.worded(rule.house)}"] if rule.house else []),
        *([f"{name} [{YOURS}]: You changed {listed(rule.changed)}."] if rule.changed else []),
    ]


def explain_rulings(book: Book, rulings: Sequence[Ruling], viewer: str) -> str:
    lines = []
    for ruling in rulings:
        lines.append(ruling.verdict)
        lines += [f"  {_measured(measurement)}" for measurement in ruling.measurements]
        lines += [f"  {modifier.who}: {modifier.effect} ({modifier.rule})" for modifier in ruling.modifiers]
        lines += [f"  {roll.what}, {roll.pool}: {Throw(roll.total, roll.faces)}" for roll in ruling.rolls]
    cited = [name for r in rulings for name in (*r.rules, *(modifier.rule for modifier in r.modifiers))]
    topics = book.topics()
    known = [name for name in dict.fromkeys(cited) if name in topics and may_see(viewer, topics[name].audience)]
    if known:
        lines += ["Basis", *(f"  {line}" for name in known for line in explain_rule(name, topics[name]))]
    return "\n".join(lines)


def _measured(measurement: Measurement) -> str:
    value, limit, unit = measurement.value, measurement.limit, measurement.unit
    text = f"{measurement.what}: {inches(value, limit)[:-1]}{unit}"
    return text if limit is None else f"{text} (limit {limit:.4g}{unit})"
