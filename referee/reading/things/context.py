"""Words that lean on what has just been said or done: `shoots it`, `the rest of Bravo`."""

from collections.abc import Iterable, Sequence
from itertools import islice

from referee.engine.commands.grammar import Sort
from referee.reading.chart import Chart, Thing
from referee.reading.known import Names, names_in
from referee.reading.language import language

_PRONOUN = 5
"""Its cost, so that a reading that needs no pronoun comes first."""


def add_references(chart: Chart, names: Names) -> None:
    english = language()
    for place in (place for place, word in enumerate(chart.words) if place and word in english.pronouns):
        before = [name for name in chart.all(Sort.NAME) if name.end <= place and name.cost < 3]
        # In `Alpha nukes the brain and kills it`, the nuker is not spoken of.
        said = [name.plain for name in before if not (name.cost > 1 and chart.at(name.start, Sort.VERB))]
        for name in said:
            chart.add(Thing(place, place + 1, Sort.NAME, name, _PRONOUN))
        for name in (name for order in islice(names.recent(), 1) for name in names_in(order) if names.models(name)):
            chart.add(Thing(place, place + 1, Sort.NAME, name, _PRONOUN + 1))
    for unit in (name for name in chart.all(Sort.NAME) if name.plain in names.units):
        rest, of = chart.word(unit.start - 2), chart.word(unit.start - 1)
        is_the_rest = rest in english.remainder and of in english.belonging
        if is_the_rest and (left := rest_of(names, unit.plain, names.actors())) != unit.plain:
            chart.add(Thing(unit.start - 2, unit.end, Sort.NAME, left, 1, tuple(left.split(",")), only_for="move"))


def add_the_others(chart: Chart, names: Names) -> None:
    """`Bravo except the sniper`, `everyone except Alpha`, `the rest of the bugs`, `the other GEVs`."""
    english = language()
    for whole in chart.all(Sort.NAME) if not english.excepting.isdisjoint(chart.words) else ():
        exception = whole._replace(end=whole.end + 1) if chart.word(whole.end) in english.excepting else None
        for some in chart.after(exception, Sort.NAME, over=frozenset(["the", "for", "its"])) if exception else ():
            members, gone = whole.plain.split(","), some.plain.split(",")
            if all(name.startswith(f"{whole.plain}.") for name in gone):
                _add(chart, whole.start, some.end, rest_of(names, whole.plain, gone).split(","))
            elif set(gone) < set(members):
                _add(chart, whole.start, some.end, [name for name in members if name not in gone])
    _add_the_rest_of_the_side(chart, names)
    for kind in chart.all(Sort.KIND):
        start = kind.start - 1
        while chart.word(start) in ("of", "the"):
            start -= 1
        are_several = chart.word(kind.end - 1).endswith("s") or kind.plain in names.view.sides
        if chart.word(start) in english.remainder and are_several:
            left = [name for name in names.of_kind(kind.plain) if name in names.ready(names.side(name))]
            _add_those_left(chart, names, start, kind.end, left)


def _add_the_rest_of_the_side(chart: Chart, names: Names) -> None:
    """`rest to lz`, after an order to a whole unit."""
    end = 2 if chart.word(0) == "the" else 1
    is_bare = chart.word(end) not in language().belonging and not chart.at(end, Sort.KIND)
    if chart.word(end - 1) in language().remainder and is_bare and (actors := names.actors()) and "." not in actors[0]:
        _add_those_left(chart, names, 0, end, names.ready(names.side(actors[0])))


def _add_those_left(chart: Chart, names: Names, start: int, end: int, units: Sequence[str]) -> None:
    """The order is for those that can take it. Counters are kept together, as they can join in one attack."""
    gone = set(names.actors())
    left = tuple(unit for unit in units if unit not in gone)
    if left[1:] and not names.view.surface.counters:
        chart.add(Thing(start, end, Sort.NAME, ",".join(left), 1, left, only_if_legal=True))
    else:
        _add(chart, start, end, left)


def _add(chart: Chart, start: int, end: int, members: Sequence[str]) -> None:
    if members:
        chart.add(Thing(start, end, Sort.NAME, ",".join(members), 1, tuple(members) if members[1:] else ()))


def rest_of(names: Names, unit: str, gone: Iterable[str]) -> str:
    """Those of a unit who are not among these."""
    named = {model.name for name in gone if "." in name for model in names.models(name)}
    everyone = [model.name for model in names.units.get(unit, ())]
    left = [name for name in everyone if name not in named]
    return ",".join(left) if 0 < len(left) < len(everyone) else unit
