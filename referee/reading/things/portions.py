"""Some of a unit, by count or by type: `half of Charlie`, `Bravo's MG and a trooper`, `w1 loses 3`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from referee.engine.commands.grammar import Sort
from referee.engine.state import Model
from referee.reading.chart import Chart, Thing
from referee.reading.known import Names
from referee.reading.language import key, language

_KILLED = "remove killed"
_MOST_ITEMS, _LONGEST = 3, 8
COST = 6
"""So that `kills two of w3` is first of all a result and its target."""

Portion = tuple[int, tuple[Model, ...]]
"""Where its words end, and who is meant."""


def add_portions(chart: Chart, names: Names) -> None:
    units = [thing for thing in chart.all(Sort.NAME) if thing.plain in names.units and not thing.members]
    for unit in units:
        if key(chart.word(unit.end)) == "lose":
            named_before = any(each.plain == unit.plain and each.end <= unit.start for each in units)
            _add_what_it_loses(chart, names, unit, named_before=named_before)
        if unit.cost < 3:
            _add_around(chart, names, unit, names.units[unit.plain])
    for kind in chart.all(Sort.KIND):
        # `a VIP`, when only one unit has any.
        owners = {name.partition(".")[0] for name in names.of_kind(kind.plain)} & names.units.keys()
        if len(owners) == 1 and kind.start and kind.plain not in names.view.sides:
            for end, some in _items(chart, names, names.units[owners.pop()], kind.start - 1):
                if end == kind.end and chart.word(kind.start - 1) != "the":
                    _add(chart, kind.start - 1, end, some, COST)


def _add(chart: Chart, start: int, end: int, some: Sequence[Model], cost: int, only_for: str = "") -> None:
    members = tuple(model.name for model in sorted(some, key=lambda model: model.number))
    chart.add(Thing(start, end, Sort.NAME, ",".join(members), cost, members if members[1:] else (), only_for=only_for))


def _add_around(chart: Chart, names: Names, unit: Thing, models: Sequence[Model]) -> None:
    english = language()
    start = unit.end + 1 if chart.word(unit.end) in ("'s", ",") else unit.end
    is_followed_by_some = chart.word(unit.end) == "'s" or chart.at(start, Sort.KIND)
    for end, some in _portions(chart, names, models, start) if is_followed_by_some else ():
        if some[1:]:
            _add(chart, unit.start, end, some, COST)
    for noun in chart.at(unit.end, Sort.KIND) if unit.start else ():
        # `a Charlie trooper`, `two Bravo troopers`.
        for count in (count for count in _counts(chart, unit.start - 1, len(models)) if count[0] == unit.start):
            if some := _rank_and_file([m for m in models if m.profile in names.profiles(noun.plain)], count[1]):
                _add(chart, unit.start - 1, noun.end, some, COST)
    joint = unit.start - 1
    while chart.word(joint) in english.classifiers | {"the"}:
        joint -= 1
    is_joined = chart.word(joint) in {*english.belonging, "off"} and chart.word(unit.end) != "'s"
    for start in range(max(joint - _LONGEST, 0), joint) if is_joined else ():
        for some in (some for end, some in _portions(chart, names, models, start) if end == joint):
            # In `Alpha got 4 of w1`, the number is the result.
            if not any(scoring.end == start for scoring in chart.all(Sort.SCORING)):
                _add(chart, start, unit.end, some, COST)
            _add_if_removed(chart, start, unit.end, some)
    for some in (some for end, some in _items(chart, names, models, joint) if end == unit.start) if joint > 0 else ():
        # `kill 2 w1`.
        if chart.at(joint, Sort.NUMBER):
            _add_if_removed(chart, joint, unit.end, some, unless_taken=True)


def _add_if_removed(chart: Chart, start: int, end: int, some: Sequence[Model], *, unless_taken: bool = False) -> None:
    is_taken = key(chart.word(start - 1)) == "take" and not unless_taken
    if is_taken:
        chart.add(Thing(start - 1, start, Sort.VERB, _KILLED))
    if is_taken or any(verb.end == start and verb.plain.startswith("remove") for verb in chart.all(Sort.VERB)):
        _add(chart, start, end, some, 1, "remove")


def _add_what_it_loses(chart: Chart, names: Names, unit: Thing, *, named_before: bool) -> None:
    verb = Thing(unit.start, unit.end + 1, Sort.VERB, _KILLED)
    for end, some in _portions(chart, names, names.units[unit.plain], verb.end):
        if named_before:
            # `a fires at w1, and w1 loses 2` is the result of that fire.
            chart.add(Thing(unit.start, end, Sort.RESULT, f"kill {len(some)}"))
        else:
            _add(chart, verb.end, end, some, 1, "remove")
            chart.add(verb)


def _portions(
    chart: Chart, names: Names, models: Sequence[Model], start: int, most: int = _MOST_ITEMS
) -> Iterator[Portion]:
    """One item, or a list of them."""
    for end, some in _items(chart, names, models, start):
        yield end, some
        if most > 1 and chart.word(end) in (",", "and", "plus"):
            others = [model for model in models if model not in some]
            yield from ((last, (*some, *more)) for last, more in _portions(chart, names, others, end + 1, most - 1))


def _items(chart: Chart, names: Names, models: Sequence[Model], start: int) -> Iterator[Portion]:
    """`two`, `a trooper`, `the MG`, `the last squad`."""
    english = language()
    if chart.word(start) in english.articles - {"a", "an"}:
        start += 1
    counts = list(_counts(chart, start, len(models)))
    for end, count in [*counts, (start, 0)]:
        nouns = [(noun.end, names.profiles(noun.plain)) for noun in chart.at(end, Sort.KIND)]
        nouns += [(end + 1, set())] if chart.word(end) in english.classifiers and count else []
        nouns += [(end, set())] if count and chart.at(start, Sort.NUMBER) else []
        for last, profiles in nouns:
            among = [model for model in models if not profiles or model.profile in profiles]
            if (count or len(among) == 1) and (some := _rank_and_file(among, count or 1)):
                yield last, some


def _counts(chart: Chart, start: int, whole: int) -> Iterator[tuple[int, int]]:
    if chart.word(start) in ("a", "an", "last"):
        yield start + 1, 1
    for number in chart.at(start, Sort.NUMBER):
        if number.plain.isdigit():
            yield number.end, int(number.plain)
        elif chart.word(start) == "half":
            yield number.end, whole // 2


def _rank_and_file(models: Sequence[Model], count: int) -> tuple[Model, ...]:
    """The commonest type first, from the highest number down. The plain form shows who they are."""
    alike = Counter(model.profile for model in models)
    ranked = sorted(models, key=lambda model: (-alike[model.profile], -model.number))
    return tuple(ranked[:count]) if count <= len(models) else ()
