"""Words that lean on what has just been said or done: `shoots it`, `the rest of Bravo`."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from referee.engine.commands.calls import Call
from referee.engine.commands.grammar import Sort
from referee.reading.chart import Chart, Thing
from referee.reading.language import language
from referee.reading.naming import Names

_PRONOUN = 5
"""Its cost, so that a reading that needs no pronoun comes first."""


def names_in(order: Call) -> Iterator[str]:
    return (text.lower() for term, text in order.matches[0].captures if Sort.NAME in term.slot.takes)


def add_references(chart: Chart, names: Names, recent: Callable[[], Iterable[Call]]) -> None:
    english = language()
    for place in (place for place, word in enumerate(chart.words) if place and word in english.pronouns):
        said = [name.plain for name in chart.all(Sort.NAME) if name.end <= place and name.cost < 3]
        for name in said:
            chart.add(Thing(place, place + 1, Sort.NAME, name, _PRONOUN))
        for name in (name for order in islice(recent(), 1) for name in names_in(order) if names.models(name)):
            chart.add(Thing(place, place + 1, Sort.NAME, name, _PRONOUN + 1))
    for unit in (name for name in chart.all(Sort.NAME) if name.plain in names.units):
        if chart.word(unit.start - 2) in english.remainder and chart.word(unit.start - 1) in english.belonging:
            gone = (next(names_in(order), "") for order in recent() if order.matches[0].form.acts)
            if (left := rest_of(names, unit.plain, gone)) != unit.plain:
                chart.add(Thing(unit.start - 2, unit.end, Sort.NAME, left, 1, tuple(left.split(",")), only_for="move"))


def rest_of(names: Names, unit: str, gone: Iterable[str]) -> str:
    """Those of a unit who are not among these."""
    named = {model.name for name in gone if "." in name for model in names.models(name)}
    everyone = [model.name for model in names.units.get(unit, ())]
    left = [name for name in everyone if name not in named]
    return ",".join(left) if 0 < len(left) < len(everyone) else unit
