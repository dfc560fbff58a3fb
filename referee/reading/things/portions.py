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
        named_before = any(each.plain == unit.plain and each.end <= unit.start for each in units)
        _add_what_it_loses(chart, names, unit, named_before=named_before)
        _add_losses_in(chart, names, unit)
        if unit.cost < 3:
            _add_around(chart, names, unit, names.units[unit.plain])
    for kind in chart.all(Sort.KIND):
        # `a VIP`, when only one unit has any.
        owners = {name.partition(".")[0] for name in names.of_kind(kind.plain)} & names.units.keys()
        if len(owners) == 1 and kind.start and kind.plain not in names.view.sides:
            for end, some in _items(chart, names, names.units[owners.pop()], kind.start - 1):
                if end == kind.end and chart.word(kind.start - 1) != "the":
                    _add(chart, kind.start - 1, end, some, COST)


def _named(start: int, end: int, some: Sequence[Model], cost: int) -> Thing:
    members = tuple(model.name for model in sorted(some, key=lambda model: model.number))
    return Thing(start, end, Sort.NAME, ",".join(members), cost, members if members[1:] else ())


def _add(chart: Chart, start: int, end: int, some: Sequence[Model], cost: int) -> None:
    chart.add(_named(start, end, some, cost))


def _add_to_remove(chart: Chart, names: Names, start: int, end: int, some: Sequence[Model]) -> None:
    is_a_bare_count = tuple(some) == _rank_and_file(names.units[some[0].unit], len(some))
    chart.add(_named(start, end, some, 1)._replace(only_for="remove", is_a_bare_count=is_a_bare_count))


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
            _add_if_removed(chart, names, start, unit.end, some)
    _add_bare_counts(chart, names, unit, joint)


def _add_bare_counts(chart: Chart, names: Names, unit: Thing, before: int) -> None:
    """`kill 2 w1`, `kill w1 2`."""
    models = names.units[unit.plain]
    for end, some in _items(chart, names, models, before) if before > 0 and chart.at(before, Sort.NUMBER) else ():
        if end == unit.start:
            _add_if_removed(chart, names, before, unit.end, some, unless_taken=True)
    for end, some in _items(chart, names, models, unit.end) if chart.at(unit.end, Sort.NUMBER) else ():
        _add_if_removed(chart, names, unit.start, end, some, unless_taken=True)


def _add_if_removed(
    chart: Chart, names: Names, start: int, end: int, some: Sequence[Model], *, unless_taken: bool = False
) -> None:
    is_taken = key(chart.word(start - 1)) == "take" and not unless_taken
    if is_taken:
        chart.add(Thing(start - 1, start, Sort.VERB, _KILLED))
    # `Bravo loses` is a verb too, but only for Bravo's own.
    verbs = (verb for verb in chart.all(Sort.VERB) if verb.end == start and not chart.at(verb.start, Sort.NAME))
    if is_taken or any(verb.plain.startswith("remove") for verb in verbs):
        _add_to_remove(chart, names, start, end, some)


def _add_what_it_loses(chart: Chart, names: Names, unit: Thing, *, named_before: bool) -> None:
    """`w1 loses 3`, `Bravo has just lost its MG`, `b took two casualties`."""
    place = unit.end
    while chart.word(place) in language().helping:
        place += 1
    is_losing = _is_one_of(chart.word(place), language().losing)
    if not is_losing and key(chart.word(place)) != "take":
        return
    verb = Thing(unit.start, place + 1, Sort.VERB, _KILLED)
    for last, some in _portions(chart, names, names.units[unit.plain], verb.end):
        end = last + 1 if _is_one_of(chart.word(last), language().fallen) else last
        is_a_part = any(f"{unit.plain}.{word.plain}" in names.every_part for word in chart.at(end, Sort.WORD))
        if is_a_part or (not is_losing and end == last):
            continue
        if named_before:
            # `a fires at w1, and w1 loses 2` is the result of that fire.
            chart.add(Thing(unit.start, end, Sort.RESULT, f"kill {len(some)}"))
        else:
            _add_to_remove(chart, names, verb.end, end, some)
            chart.add(verb)


def _add_losses_in(chart: Chart, names: Names, unit: Thing) -> None:
    """`two casualties in Bravo`, as a whole line. After an order, it is that order's result."""
    is_at_the_end = unit.end == len(chart.words) and chart.word(unit.start - 1) in ("in", "on", "to", "for", "from")
    if is_at_the_end and _is_one_of(chart.word(unit.start - 2), language().fallen):
        for end, some in _portions(chart, names, names.units[unit.plain], 0):
            if end == unit.start - 2:
                _add_to_remove(chart, names, 0, end, some)
                chart.add(Thing(end, unit.end, Sort.VERB, _KILLED))


def _is_one_of(word: str, words: frozenset[str]) -> bool:
    return key(word) in map(key, words)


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
        is_bare = chart.at(start, Sort.NUMBER) or _is_one_of(chart.word(end), english.fallen)
        nouns += [(end, set())] if count and is_bare else []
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
