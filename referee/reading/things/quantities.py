"""Numbers, lengths, directions and points, however they are said."""

import re
from collections.abc import Collection
from math import fsum

from referee.engine.commands.grammar import Sort
from referee.geometry import notation
from referee.reading.chart import Chart, Thing
from referee.reading.language import language

_NUMBER = r"[0-9]{1,9}(?:\.[0-9]+)?|\.[0-9]+"
_MOST_LEGS = 4
_BETWEEN = frozenset(
    [
        "straight",
        "directly",
        "dist",
        "distance",
        "its",
        "their",
        "full",
        "to",
        "the",
        "at",
        "by",
        "for",
        "due",
        "toward",
        "towards",
        "@",
        ",",
        "a",
        "on",
        "of",
        "further",
        "more",
        "hex",
        "hexes",
    ]
)
"""What may stand between a length and its direction."""
_AND = frozenset([",", "and", "plus", "but"])
_MOST_TALLIES = 4
TURNS = {"forward": 0, "right": 90, "back": 180, "left": 270}
"""Degrees clockwise from the way that a unit faces."""


def add_numbers(chart: Chart) -> None:
    numbers = language().numbers
    for place, word in enumerate(chart.words):
        parts = word.split("-")
        if re.fullmatch(rf"[+-]?(?:{_NUMBER})", word):
            chart.add(Thing(place, place + 1, Sort.NUMBER, word))
        elif all(part in numbers for part in parts):
            chart.add(Thing(place, place + 1, Sort.NUMBER, f"{fsum(numbers[part] for part in parts):g}"))
    for tens in chart.all(Sort.NUMBER):
        for ones in chart.after(tens, Sort.NUMBER):
            spelt = chart.word(tens.start) in numbers and chart.word(ones.start) in numbers
            if spelt and float(tens.plain) >= 20 and float(ones.plain) < 10:
                chart.join(tens, ones, Sort.NUMBER, f"{float(tens.plain) + float(ones.plain):g}")
    for whole in chart.all(Sort.NUMBER):
        for half in chart.after(whole, Sort.NUMBER, over=frozenset(["and", "a"])):
            if chart.word(half.start) == "half":
                chart.join(whole, half, Sort.NUMBER, f"{float(whole.plain) + 0.5:g}")


def add_measures(chart: Chart, *, on_hexes: bool) -> None:
    """Lengths, directions and points."""
    _add_one_word_measures(chart, on_hexes=on_hexes)
    _add_longer_measures(chart, on_hexes=on_hexes)


def _add_one_word_measures(chart: Chart, *, on_hexes: bool) -> None:
    english = language()
    for place, word in enumerate(chart.words):
        if re.fullmatch(notation.LENGTH, word):
            chart.add(Thing(place, place + 1, Sort.LENGTH, word.rstrip('"″”')))
        if word in ("a", "an") and chart.word(place + 1) in english.lengths:
            chart.add(Thing(place, place + 2, Sort.LENGTH, "1" + english.lengths[chart.word(place + 1)]))
        if re.fullmatch(notation.POINT, word) or (on_hexes and re.fullmatch("[0-9]{3,4}", word)):
            chart.add(Thing(place, place + 1, Sort.POINT, word.zfill(4) if word.isdigit() else word))
        if word[0].isdigit() and re.fullmatch(notation.DIRECTION, word):
            chart.add(Thing(place, place + 1, Sort.DIRECTION, word))


def _add_longer_measures(chart: Chart, *, on_hexes: bool) -> None:
    for number in chart.all(Sort.NUMBER):
        _add_units(chart, number)
        _add_bearing(chart, number)
        if chart.word(number.start - 1) == "double" and re.fullmatch("[1-6]", number.plain):
            chart.add(Thing(number.start - 1, number.end, Sort.RAW, f"{number.plain} {number.plain}"))
        for other in () if on_hexes else chart.after(number, Sort.NUMBER, over=frozenset([","])):
            # Two numbers with no comma are a point only if they can be nothing else.
            cost = 1 if other.start > number.end else 3
            chart.join(number, other, Sort.POINT, f"{number.plain},{other.plain}", cost)
    for x in (number for number in chart.all(Sort.NUMBER) if chart.word(number.start - 1) == "x"):
        for y in chart.after(x, Sort.NUMBER, over=frozenset([",", "y"])) if "y" in chart.words else ():
            chart.add(Thing(x.start - 1, y.end, Sort.POINT, f"{x.plain},{y.plain}"))
    for one in chart.all(Sort.POINT) if on_hexes else ():
        for other in chart.after(one, Sort.POINT, over=frozenset(["and"])):
            if chart.word(one.start - 1) == "between":
                chart.join(one, other, Sort.RAW, f"{one.plain}/{other.plain}")
    _add_diameters(chart)


def _add_bearing(chart: Chart, number: Thing) -> None:
    """`bearing 70`, `on a heading of 070`."""
    start = number.start - (2 if chart.word(number.start - 1) == "of" else 1)
    if chart.word(start) in ("bearing", "heading") and re.fullmatch("[0-9]{2,3}", number.plain):
        start -= 2 if list(chart.words[max(start - 2, 0) : start]) == ["on", "a"] else 0
        chart.add(Thing(start, number.end, Sort.DIRECTION, f"{int(number.plain)}deg", 2))


def _add_diameters(chart: Chart) -> None:
    """A circle is given by its radius."""
    for length in chart.all(Sort.LENGTH):
        after, before = (chart.word(place) in language().across for place in (length.end, length.start - 1))
        if after or before:
            start, end = (length.start, length.end + 1) if after else (length.start - 1, length.end)
            chart.add(Thing(start, end, Sort.LENGTH, f"{notation.read_length(length.plain) / 2:g}"))


def add_vectors(chart: Chart) -> None:
    for length in chart.all(Sort.LENGTH):
        for direction in chart.after(length, Sort.DIRECTION, over=_BETWEEN):
            chart.join(length, direction, Sort.VECTOR, vector(length.plain, direction.plain), direction.cost)
        for other in chart.after(length, Sort.LENGTH, over=frozenset(["x", "×", "by"])):
            if other.start > length.end:
                chart.join(length, other, Sort.RAW, f"{length.plain} x {other.plain}")
    for direction in chart.all(Sort.DIRECTION):
        for length in chart.after(direction, Sort.LENGTH, over=_BETWEEN):
            chart.join(direction, length, Sort.VECTOR, vector(length.plain, direction.plain), direction.cost)


def add_legs(chart: Chart) -> None:
    """`4 east and 3 south` is one move. Where it ends is worked out once it is known who moves."""
    vectors = [thing for thing in chart.all(Sort.VECTOR, Sort.RAW) if re.fullmatch(notation.VECTOR, thing.plain)]
    routes = [[vector] for vector in vectors]
    for _ in range(_MOST_LEGS - 1):
        nexts = ((legs, chart.after(legs[-1], Sort.VECTOR, over=frozenset([",", "and", "then"]))) for legs in routes)
        routes = [[*legs, leg] for legs, following in nexts for leg in following if leg in vectors]
        for legs in routes:
            way = "via" if "then" in chart.words[legs[0].end : legs[-1].start] else "sum"
            chart.join(legs[0], legs[-1], Sort.POINT, f"<{way} {'+'.join(leg.plain for leg in legs)}>")


def _add_units(chart: Chart, number: Thing) -> None:
    english, unit = language(), chart.word(number.end).replace("'c", "c")
    chart.add(number._replace(sort=Sort.LENGTH))
    if unit in english.lengths:
        chart.add(Thing(number.start, number.end + 1, Sort.LENGTH, number.plain + english.lengths[unit]))
    if unit in english.bearings:
        chart.add(Thing(number.start, number.end + 1, Sort.DIRECTION, number.plain + english.bearings[unit]))


def vector(length: str, direction: str) -> str:
    if direction.isalpha():
        return length + direction if length[-1].isdigit() else f"{length} {direction}"
    return f"{length}@{direction}"


def add_counts(chart: Chart, parts: Collection[str]) -> None:
    """`two secondaries`, and lists of such things. `parts` are those that a unit can have several of."""
    for word in (word for word in chart.all(Sort.WORD) if word.plain in parts and not word.plain.endswith("s")):
        if chart.word(word.end - 1).endswith("s") and not chart.at(word.start - 1, Sort.NUMBER):
            chart.add(word._replace(sort=Sort.WORDS, plain=f"all {word.plain}", cost=word.cost - 1))
    for count in [*chart.all(Sort.NUMBER), *(thing for thing in chart.all(Sort.WORD) if thing.plain == "all")]:
        for word in chart.after(count, Sort.WORD, over=frozenset(["of", "its", "the", "x"])):
            chart.add(Thing(count.start, word.end, Sort.WORDS, f"{count.plain} {word.plain}"))
    lists = chart.all(Sort.WORD, Sort.WORDS)
    for _ in range(_MOST_TALLIES - 1):
        lists = [
            Thing(first.start, more.end, Sort.WORDS, f"{first.plain} {more.plain}", first.cost + 1)
            for first in lists
            if chart.word(first.end) in _AND
            for more in chart.after(first, Sort.WORD, Sort.WORDS, over=_AND | {"the", "its", "a", "other", "last"})
        ]
        for thing in lists:
            chart.add(thing)
