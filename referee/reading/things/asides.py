"""Words that add nothing where they stand, though elsewhere they have a meaning."""

from collections.abc import Collection

from referee.engine.commands.grammar import Sort
from referee.reading.chart import Chart, Thing
from referee.reading.language import language
from referee.reading.lexicon import WHAT_WAS_WRONG


def add_asides(chart: Chart, sides: Collection[str]) -> None:
    _add_idle_words(chart, sides)
    _add_openings(chart)
    _add_what_is_said_twice(chart)
    end = len(chart.words) - (chart.words[-1] == ",")
    sorts = (Sort.NUMBER, Sort.POINT, *([Sort.WORD] if chart.word(end - 3) == "," else []))
    if chart.word(end - 2) in language().denying and chart.at(end - 1, *sorts):
        # `21 treads, not 20`, `dead, not damaged`.
        chart.add(Thing(end - 2, end, Sort.SMALL, WHAT_WAS_WRONG))
    for verb in chart.all(Sort.VERB):
        if chart.word(verb.start - 1) in ("new", "another", "extra", *language().ordinals):
            chart.add(Thing(verb.start - 1, verb.start, Sort.SMALL, ""))


def _add_idle_words(chart: Chart, sides: Collection[str]) -> None:
    """`the bugs are done`, `forward to 0809`, `a and b are both holding`."""
    english, lists = language(), [name for name in chart.all(Sort.NAME) if name.members and name.cost < 4]
    for thing in chart.all(Sort.WORD, Sort.RELATIVE):
        is_a_verb = bool(chart.at(thing.start, Sort.VERB)) and chart.word(thing.start) != "back"
        is_idle = thing.plain in (*sides, "forward", "back") and not is_a_verb
        start = thing.start - 1 if chart.word(thing.start - 1) in english.helping else thing.start
        is_beside_a_list = any(names.end == start or names.start == thing.end for names in lists)
        if is_idle or chart.word(thing.start - 1) == "many" or (thing.plain == "all" and is_beside_a_list):
            chart.add(thing._replace(sort=Sort.SMALL, plain="", cost=3))
        if thing.plain == "all" and chart.word(thing.end) in english.belonging and chart.at(thing.end + 1, Sort.NAME):
            chart.add(thing._replace(sort=Sort.SMALL, plain=""))


def _add_openings(chart: Chart) -> None:
    if chart.word(1) and (chart.word(0) in language().openers or chart.words[:2] == ["no", ","]):
        chart.add(Thing(0, 1, Sort.SMALL, ""))
    for place, word in enumerate(chart.words):
        # An order to a unit is for those who have yet to act, so `the rest of b` is just b.
        if word in language().remainder:
            chart.add(Thing(place, place + 1, Sort.SMALL, ""))


def _add_what_is_said_twice(chart: Chart) -> None:
    """The place says it all in `from 0812 to 0813`, and in `one hex south to 0813`."""
    for point in chart.all(Sort.POINT):
        if (chart.word(point.start - 1), chart.word(point.end)) == ("from", "to"):
            chart.add(Thing(point.start - 1, point.end, Sort.SMALL, "", 6))
    lengths = (length for length in chart.all(Sort.LENGTH) if length.end > length.start + 1)
    for way in (*chart.all(Sort.VECTOR, Sort.DIRECTION), *lengths):
        if chart.word(way.end) == "to" and chart.at(way.end + 1, Sort.POINT):
            chart.add(way._replace(sort=Sort.SMALL, plain="", cost=6))
