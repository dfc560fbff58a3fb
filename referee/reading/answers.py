"""Reading a line as an answer. A question has no declared slots, so it is offered each plain form in turn."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

from referee.engine.commands.grammar import Sort
from referee.engine.questions import Question
from referee.reading.chart import Chart, Thing
from referee.reading.known import Names
from referee.reading.language import key, language
from referee.reading.lexicon import KILL_ALL, LIGHT_VERB

_SAID = (Sort.WORD, Sort.NAME, Sort.NUMBER, Sort.DIRECTION, Sort.VECTOR, Sort.POINT, Sort.RESULT, Sort.RAW)
_DEFAULT = "default"
"""In the word lists, this stands for the answer that = alone gives."""
_PASS = "pass"
_FOR_LATER = ("turn", "game", "rest")
"""These make an answer stand for later questions."""
_DROPPED, _REPEATED, _UNLIKELY = 2, 3, 4
_KEPT_AT_EACH_WORD = 24
_MOST_TRIED = 24


def plain_answers(chart: Chart, question: Question[Any], names: Names) -> Iterator[list[str]]:
    """In groups of equal cost, the most literal first."""
    asked = {key(word) for word in re.findall(r"[^\W\d_]+(?![\w.]*\d)", question.text) if word[1:]}
    asked -= {key(word) for word in question.words}
    ways: list[dict[str, int]] = [{"": 0}, *({} for _ in chart.words)]
    for place in range(len(chart.words)):
        best = sorted(ways[place].items(), key=lambda way: way[1])[:_KEPT_AT_EACH_WORD]
        for end, said, cost in _steps(chart, place, question, asked, names):
            # Once the answer has begun, a word of the question may be a part of it.
            for text, so_far in (way for way in best if cost != _REPEATED or said or not way[0]):
                longer = (
                    f"{text}{said}"
                    if said == ","
                    else text
                    if said == text and said.isalpha()
                    else f"{text} {said}".strip()
                )
                ways[end][longer] = min(so_far + cost, ways[end].get(longer, so_far + cost))
    found = sorted((cost, text) for text, cost in ways[-1].items() if text.strip(","))
    for _, group in groupby(islice(found, _MOST_TRIED), key=lambda way: way[0]):
        yield ["" if text == _DEFAULT else text for _, text in group]


def _only_steps(chart: Chart, place: int, question: Question[Any], names: Names) -> list[tuple[int, str, int]] | None:
    """Where words can be taken in just one way, or in none. Elsewhere, None."""
    sides, word = names.view.sides, chart.word(place)
    if word == "," and all(re.search("[0-9]", chart.word(beside)) for beside in (place - 1, place + 1)):
        # Between dice or chits, a comma says which belong together.
        return [(place + 1, ",", 1)]
    passes = [each for each in chart.all(Sort.WORD) if each.plain == _PASS and each.start <= place < each.end]
    if any(each.end - each.start > 1 for each in passes) and _PASS in (*question.words, question.passing):
        # No word of `holds fire` can be passed over, or it would mean the opposite.
        return [(each.end, _PASS, 1) for each in passes if each.start == place]
    if wiped_out := [thing for thing in chart.at(place) if thing.plain == KILL_ALL]:
        # Unless the question marks its victims, only the table knows how many that is.
        victims = {mark.label for mark in question.marks if mark.kind == "victim"} & names.state.models.keys()
        return [(thing.end, f"kill {len(victims)}", 1) for thing in wiped_out if victims]
    if names.side(word) not in ("", question.owner) and re.fullmatch("k[0-9]+", chart.word(place + 1)):
        # `a k2` always means that a killed two, so a cannot be passed over as the one who lost them.
        return [(place + 1, word, 1)]
    if _says_who_starts(chart, place, question, sides):
        return [(side.end, side.plain, 1) for side in chart.at(place, Sort.WORD) if side.plain in sides]
    return None


def _steps(
    chart: Chart, place: int, question: Question[Any], asked: set[str], names: Names
) -> Iterator[tuple[int, str, int]]:
    """Where each next step ends, what it says, and its cost."""
    if (only := _only_steps(chart, place, question, names)) is not None:
        yield from only
        return
    things, sides = chart.at(place), names.view.sides
    is_an_order = any(thing.sort is Sort.VERB and key(thing.plain) == key(chart.word(place)) for thing in things)
    for thing in things:
        if chart.word(place) in language().pronouns and chart.word(place + 1) == "and":
            # `kills him and the sniper` is not only the sniper.
            return
        if (
            thing.only_for
            or (chart.word(place - 1) == "the" and thing.plain not in question.words and _has_done_it(chart, thing))
            or (thing.sort is Sort.NAME and _stands_for_a_side(chart, thing, sides))
        ):
            continue
        if thing.sort is Sort.WORD and not _may_be_wanted(thing, chart, question):
            yield thing.end, thing.plain, thing.cost + _UNLIKELY
        elif thing.sort in _SAID and "<" not in thing.plain:
            yield from _spellings(thing)
        elif _is_small(thing, is_an_order=is_an_order) or (
            thing.sort is Sort.VERB and _only_repeats(thing, chart, question, asked)
        ):
            yield thing.end, "", _DROPPED
    if chart.word(place) == "k" and "k" not in names.units:
        yield place + 1, "kill", _DROPPED
    yield from _those_who_pass(chart, place)
    named = [thing for thing in things if thing.sort is not Sort.NAME or not _stands_for_a_side(chart, thing, sides)]
    yield from _names_passed_over(chart, named, question, names)
    yield from _words_passed_over(chart, place, asked, sides)


def _is_small(thing: Thing, *, is_an_order: bool) -> bool:
    """No answer asks anything, so `how` is more likely a short name."""
    is_asking = thing.plain in language().asking and thing.plain not in language().small
    return thing.sort is Sort.SMALL and not is_asking and not (thing.plain == LIGHT_VERB and is_an_order)


def _those_who_pass(chart: Chart, place: int) -> Iterator[tuple[int, str, int]]:
    """`the sniper runs, the MG is fine` need only say who fails."""
    if any(result.plain.startswith("fail ") for result in chart.all(Sort.RESULT)):
        for name in chart.at(place, Sort.NAME, Sort.KIND):
            words = chart.after(name, Sort.WORD, over=frozenset(["is", "are"]))
            yield from ((word.end, "", _DROPPED) for word in words if word.plain == _PASS)


def _says_who_starts(chart: Chart, place: int, question: Question[Any], sides: Collection[str]) -> bool:
    """In `5 mi` and `none bugs`, the side answers a later question, so it cannot be passed over."""
    is_a_side = any(word.plain in sides and word.end == len(chart.words) for word in chart.at(place, Sort.WORD))
    before = chart.word(place - 1)
    return bool(question.event) and is_a_side and place > 0 and before not in ("no", "for", "the", "of", "any", "more")


def _has_done_it(chart: Chart, name: Thing) -> bool:
    """In `w3 killed a trooper`, w3 is none of the losses."""
    results = chart.at(name.end, Sort.RESULT) if chart.at(name.end, Sort.VERB) else ()
    return any(" " in result.plain for result in results)


def _names_passed_over(
    chart: Chart, things: Sequence[Thing], question: Question[Any], names: Names
) -> Iterator[tuple[int, str, int]]:
    is_about_units = any(thing.plain in question.words for thing in things)
    for name in (thing for thing in things if thing.sort is Sort.NAME and thing.plain in question.words):
        # `Alpha holds fire`, when nobody else could.
        is_alone = len(set(question.words) & set(names.units)) == 1
        if is_alone and any(word.plain == _PASS for word in chart.at(name.end, Sort.WORD)):
            yield name.end, "", _DROPPED
    for name in (thing for thing in things if thing.sort is Sort.NAME and not is_about_units):
        # `h1 is disabled`, when h1 is what was shot at.
        is_the_only_name = all(other.start < name.end and name.start < other.end for other in _sure_names(chart))
        is_asked_about = re.search(rf"(?<![\w.]){re.escape(name.plain)}(?![\w.]\w)", question.text)
        has_losses = any(result.plain.startswith("lose ") for result in chart.at(name.end, Sort.RESULT))
        if (is_asked_about and is_the_only_name) or _has_done_it(chart, name) or has_losses:
            yield name.end, "", _DROPPED + 2


def _words_passed_over(
    chart: Chart, place: int, asked: set[str], sides: Collection[str]
) -> Iterator[tuple[int, str, int]]:
    word, things = chart.word(place), chart.at(place)
    if word == ",":
        yield place + 1, ",", _DROPPED + 1
    # A word of the question itself adds nothing: `the psychic lands at 36,8`. A unit's name always does.
    names_something = any(thing.sort in (Sort.NAME, Sort.NUMBER) and thing.cost == 1 for thing in things)
    if word in language().rolled or (word in ("facing", "looking") and chart.at(place + 1, Sort.DIRECTION)):
        yield place + 1, "", _DROPPED
    elif key(word) in asked and not names_something:
        says_nothing_else = all(thing.plain in sides for thing in things if thing.sort in (Sort.WORD, Sort.KIND))
        # `no bugs`, `rolled 3 for bugs`. In `h2, bugs first`, they are an answer.
        is_an_aside = says_nothing_else and chart.word(place - 1) != "," and chart.word(place + 1) in ("", ",")
        yield place + 1, "", _DROPPED + 3 if is_an_aside else _REPEATED


def _may_be_wanted(word: Thing, chart: Chart, question: Question[Any]) -> bool:
    """Most words have many meanings. The likely ones are those that the question offers, or that say something."""
    if word.plain in question.words or word.plain in {*language().answers, _DEFAULT, *_FOR_LATER}:
        return True
    if chart.word(word.start) in language().classifiers:
        # `1 squad` is no roll of 1.
        return True
    is_an_example = any(word.plain in example.split() for example in question.examples)
    others = (other for other in chart.at(word.start, Sort.SMALL, Sort.VERB) if other.end == word.end)
    return is_an_example or not any(others)


def _sure_names(chart: Chart) -> Iterator[Thing]:
    return (name for name in chart.all(Sort.NAME) if name.cost == 1 and chart.word(name.start) != "a")


def _stands_for_a_side(chart: Chart, name: Thing, sides: Collection[str]) -> bool:
    """In `h2, troopers go first`, the troopers are their side and not one of its units."""
    is_a_part = "." in name.plain and not name.members and name.cost == 1
    return not is_a_part and any(word.plain in sides and word.end == name.end for word in chart.all(Sort.WORD))


def _spellings(thing: Thing) -> Iterator[tuple[int, str, int]]:
    if thing.members:
        yield thing.end, " ".join(thing.members), thing.cost
    yield thing.end, thing.plain, thing.cost + 1 if thing.members else thing.cost


def _only_repeats(verb: Thing, chart: Chart, question: Question[Any], asked: set[str]) -> bool:
    """Whether the verb is what was asked about, as in `b fires` when the question is who does."""
    if verb.particle or (chart.at(verb.start, Sort.NAME) and verb.end > verb.start + 1):
        # `Bravo loses` says more than the question did.
        return False
    return any(key(word) in asked for word in (verb.plain.partition(" ")[0], chart.word(verb.start)))
