"""What happened at the table: `two dead and one stopped` is `kill 2 stop 1`. A die's face may be a result too."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import product

from referee.engine.commands.grammar import Sort
from referee.reading.chart import Chart, Thing
from referee.reading.language import key, language
from referee.reading.lexicon import KILL_ALL
from referee.reading.things import portions

_AND = frozenset([",", "and", "plus", "but"])
_IS = frozenset(["is", "are", "was", "were", "get", "gets", "got"])
_MOST_TALLIES = 4
_MOST_RUNS = 50


def add_results(chart: Chart, outcomes: Collection[str], sides: Collection[str]) -> None:
    victims = list(_victims(chart, sides))
    for outcome in (thing for thing in chart.all(Sort.WORD) if thing.plain in outcomes):
        # `wiped out` alone is all of them, though `wipes out two` is not.
        if not any(each.plain == KILL_ALL and each.end == outcome.end for each in chart.at(outcome.start)):
            chart.add(outcome._replace(sort=Sort.RESULT))
        for some in victims:
            if _only_between(chart, outcome, some, language().articles):
                chart.join(outcome, some, Sort.RESULT, f"{outcome.plain} {some.plain}", some.cost)
            elif _only_between(chart, some, outcome, _IS) and not _is_the_killer(chart, some, outcome):
                # A name costs more than the two apart, so that `fire d w1.3 dead` keeps its target.
                cost = some.cost + 3 if some.sort is Sort.NAME else some.cost
                chart.join(some, outcome, Sort.RESULT, f"{outcome.plain} {some.plain}", cost)
    for scoring in chart.all(Sort.SCORING) if "kill" in outcomes else ():
        for some in (some for some in victims if some.sort is Sort.NUMBER and some.cost < 4):
            if scoring.end == some.start:
                chart.join(scoring, some, Sort.RESULT, f"kill {some.plain}", some.cost + 1)
            elif scoring.start == some.end and chart.word(some.end) == "down":
                chart.join(some, scoring, Sort.RESULT, f"kill {some.plain}", 2)
    _add_further_victims(chart, victims)
    _add_short_forms(chart, outcomes)
    _add_faces(chart)
    _add_runs(chart)


def _only_between(chart: Chart, first: Thing, second: Thing, words: frozenset[str]) -> bool:
    return first.end <= second.start and words.issuperset(chart.words[first.end : second.start])


def _is_the_killer(chart: Chart, some: Thing, outcome: Thing) -> bool:
    """`the tanker killed one of w5`, unlike `the sniper killed and one stopped`."""
    return some.sort is not Sort.NUMBER and some.end == outcome.start and bool(chart.at(outcome.end, Sort.NUMBER))


def _victims(chart: Chart, sides: Collection[str]) -> Iterator[Thing]:
    """`two`, `two of them`, `one sniper`, `d.2`, and `13 bugs and d.2`."""
    models = (name for name in chart.all(Sort.NAME) if "." in name.plain and not name.only_for)
    # A count leaves the choice of figures open to `instead`, so it comes before the same count made into names.
    named = [name._replace(cost=name.cost + (4 if name.cost >= portions.COST else 1)) for name in models]
    counts = [some for count in chart.all(Sort.NUMBER) for some in _counted(chart, count, sides)]
    counts += _counts_of_units(chart, counts)
    # In `kills the commander and a trooper`, a is no unit.
    kinds = (
        kind for kind in chart.all(Sort.KIND) if kind.plain not in sides and chart.word(kind.start - 1) in ("a", "an")
    )
    counts += [Thing(kind.start - 1, kind.end, Sort.NUMBER, f"1 {kind.plain}") for kind in kinds]
    # `the MG` is one of that type, among those who are being shot at.
    the = (k for k in chart.all(Sort.KIND) if k.plain not in sides and chart.word(k.start - 1) in ("the", ""))
    named += [
        kind
        for kind in the
        if not chart.word(kind.end - 1).endswith("s") and chart.word(kind.end) not in language().belonging
    ]
    yield from (*named, *counts)
    # Only in a list: `the brain and 2 w6`, `the commander and two troopers`.
    units = [name for name in chart.all(Sort.NAME) if "." not in name.plain and not name.members and name.cost != 2]
    typed = [
        count._replace(end=noun.end, plain=f"{count.plain} {noun.plain}", cost=count.cost + 1)
        for count in chart.all(Sort.NUMBER)
        for noun in chart.at(count.end, Sort.KIND, Sort.NAME)
        if noun.plain not in sides and noun.cost == 1
    ]
    others = (*named, *typed, *(other for other in counts if " " in other.plain))
    for first, more in product((*counts, *named, *units), others):
        if first.end < more.start and _only_between(chart, first, more, _AND | {"the"}):
            yield first._replace(end=more.end, plain=f"{first.plain}, {more.plain}", cost=first.cost + more.cost)


def _counts_of_units(chart: Chart, counts: Sequence[Thing]) -> list[Thing]:
    """`two of w6`. It costs more than the two apart, so that `b kills two of w6` keeps its target."""
    bare = (count for count in counts if count.plain.isdigit() and chart.word(count.end) in language().belonging)
    units = (
        (count, unit)
        for count in bare
        for unit in chart.at(count.end + 1, Sort.NAME)
        if "." not in unit.plain and chart.word(unit.start) not in language().pronouns
    )
    return [
        count._replace(end=unit.end, plain=f"{count.plain} {unit.plain}", cost=unit.cost + 4) for count, unit in units
    ]


def _counted(chart: Chart, count: Thing, sides: Collection[str]) -> Iterator[Thing]:
    yield count
    if chart.word(count.start - 1) == "all":
        yield count._replace(start=count.start - 1)
    if list(chart.words[count.end : count.end + 2]) == ["of", "them"]:
        yield count._replace(end=count.end + 2)
    nouns = list(chart.after(count, Sort.KIND, over=frozenset(["of", "the"])))
    for end in dict.fromkeys(noun.end for noun in nouns):
        kind, *others = dict.fromkeys(noun.plain for noun in nouns if noun.end == end)
        # `two bugs` says no more than `two`, unless both sides have losses. `one sniper` says who.
        says_who = not others and kind not in sides
        side = next((each for each in (kind, *others) if each in sides), "") if _counts_both(chart, sides) else ""
        yield count._replace(end=end, plain=f"{count.plain} {kind if says_who else side}".strip())


def _counts_both(chart: Chart, sides: Collection[str]) -> bool:
    nouns = (noun for count in chart.all(Sort.NUMBER) for noun in chart.at(count.end, Sort.KIND))
    return len({noun.plain for noun in nouns if noun.plain in sides}) > 1


def _add_further_victims(chart: Chart, victims: Sequence[Thing]) -> None:
    """`the brain is dead, and one of w5`."""
    for name in (name for name in chart.all(Sort.NAME) if not name.members):
        for outcome in chart.after(name, Sort.RESULT, over=_IS):
            for more in victims if outcome.plain.isalpha() else ():
                if (
                    outcome.end < more.start
                    and _only_between(chart, outcome, more, _AND)
                    and not more.plain.isdigit()
                    and not chart.at(more.end, Sort.RESULT)
                ):
                    chart.join(
                        name, more, Sort.RESULT, f"{outcome.plain} {name.plain}, {more.plain}", name.cost + more.cost
                    )


def _add_short_forms(chart: Chart, outcomes: Collection[str]) -> None:
    """`k2`, unless a unit has that name."""
    for place, word in enumerate(chart.words):
        short = re.fullmatch("([a-z])([0-9]{1,3})", word)
        if short and "kill" in outcomes and not chart.at(place, Sort.NAME):
            for outcome in sorted(outcome for outcome in outcomes if outcome.startswith(short[1])):
                chart.add(Thing(place, place + 1, Sort.RESULT, f"{outcome} {short[2]}"))


def _add_faces(chart: Chart) -> None:
    for face in chart.all(Sort.NUMBER):
        before = face.start - 1
        while chart.word(before) in {"a", "an", "of", "came", "up", *_IS}:
            before -= 1
        if chart.word(before) in language().rolled:
            chart.add(face._replace(start=before, sort=Sort.RESULT))
        elif chart.word(face.start - 1) in ("a", "an") and key(chart.word(face.start - 2)) == "get":
            chart.add(face._replace(start=face.start - 2, sort=Sort.RESULT))
        elif face.end == len(chart.words) or (chart.word(face.end) == "," and chart.at(face.end + 1, Sort.NAME)):
            chart.add(face._replace(sort=Sort.RESULT, cost=3))
        elif chart.word(before) == "," and all(word in "123456" for word in chart.words[face.start :]):
            chart.add(Thing(face.start, len(chart.words), Sort.RESULT, " ".join(chart.words[face.start :]), 3))


def _add_runs(chart: Chart) -> None:
    runs = singles = chart.all(Sort.RESULT)
    for _ in range(_MOST_TALLIES - 1):
        pairs = ((run, more) for run in runs for more in chart.after(run, Sort.RESULT, over=_AND) if more in singles)
        runs = [run._replace(end=more.end, plain=_both(run, more), cost=run.cost + more.cost) for run, more in pairs]
        runs = runs[:_MOST_RUNS]
        for run in runs:
            chart.add(run)


def _both(first: Thing, second: Thing) -> str:
    """In `no kills but two stopped`, only the second counts."""
    if second.plain[0].isdigit():
        return f"{first.plain} {second.plain}"
    return " ".join(each.plain for each in (first, second) if each.plain != "miss") or "miss"
