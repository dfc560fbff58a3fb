"""Losses that are given by a count or a type: `w1 loses 3`, `Bravo lost its sniper`, `take 2 bugs off w2`."""

from collections import Counter

from referee.engine.commands.grammar import Sort
from referee.reading.chart import Chart, Thing
from referee.reading.language import key, language
from referee.reading.naming import Names

_KILLED = "remove killed"


def add_losses(chart: Chart, names: Names) -> None:
    units = [thing for thing in chart.all(Sort.NAME) if thing.plain in names.units]
    for unit in units:
        if key(chart.word(unit.end)) == "lose":
            _add_what_it_loses(
                chart,
                names,
                unit,
                named_before=any(each.plain == unit.plain and each.end <= unit.start for each in units),
            )
    for count in chart.all(Sort.NUMBER):
        is_taken = key(chart.word(count.start - 1)) == "take"
        is_removed = any(verb.end == count.start and verb.plain.startswith("remove") for verb in chart.all(Sort.VERB))
        for end, kind in _nouns(chart, count) if is_taken or is_removed else ():
            joint = int(chart.word(end) in {*language().belonging, "off"})
            if not (joint or is_removed):
                continue
            for unit in chart.after(count._replace(end=end + joint), Sort.NAME, over=language().classifiers | {"the"}):
                if _add_fallen(chart, names, unit.plain, count._replace(end=unit.end), kind) and is_taken:
                    chart.add(Thing(count.start - 1, count.start, Sort.VERB, _KILLED))


def _add_what_it_loses(chart: Chart, names: Names, unit: Thing, *, named_before: bool) -> None:
    verb, found = Thing(unit.start, unit.end + 1, Sort.VERB, _KILLED), False
    one = [Thing(verb.end, verb.end + 1, Sort.NUMBER, "1")] if chart.word(verb.end) in language().articles else []
    for count in [*chart.after(verb, Sort.NUMBER), *one]:
        for end, kind in _nouns(chart, count):
            if named_before:
                # `a fires at w1, and w1 loses 2` is the result of that fire.
                chart.add(Thing(unit.start, end, Sort.RESULT, f"kill {count.plain}"))
            elif end > count.end or count not in one:
                found |= _add_fallen(chart, names, unit.plain, count._replace(end=end), kind)
    if found:
        chart.add(verb)


def _nouns(chart: Chart, count: Thing) -> list[tuple[int, str]]:
    """Where a count may end, and the kind that it then counts."""
    kinds = [(noun.end, noun.plain) for noun in chart.after(count, Sort.KIND)]
    plain = [(count.end + 1, "")] if chart.word(count.end) in language().classifiers else []
    return [(count.end, ""), *plain, *kinds]


def _add_fallen(chart: Chart, names: Names, unit: str, count: Thing, kind: str) -> bool:
    """The rank and file fall first, from the highest number down. The plain form shows who they are."""
    models = [model for model in names.units.get(unit, ()) if not kind or model.profile in names.profiles(kind)]
    if not count.plain.isdigit() or not 0 < int(count.plain) <= len(models):
        return False
    alike = Counter(model.profile for model in models)
    fallen = sorted(models, key=lambda model: (-alike[model.profile], -model.number))[: int(count.plain)]
    chart.add(
        count._replace(sort=Sort.NAME, plain=",".join(model.name for model in reversed(fallen)), only_for="remove")
    )
    return True
