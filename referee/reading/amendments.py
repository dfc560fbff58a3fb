"""A line that puts an earlier order right: `actually 5 inches`, `that was Bravo, not Charlie`."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice, product

from referee.engine.commands.calls import Call
from referee.engine.commands.grammar import Sort, Term
from referee.geometry import notation
from referee.reading.chart import Chart, Thing
from referee.reading.fits import Search
from referee.reading.language import language
from referee.reading.lexicon import WHAT_WAS_WRONG
from referee.reading.plain_forms import worked_out
from referee.reading.scanning import Scene
from referee.reading.things.quantities import vector

Words = list[tuple[Term, str]]
"""An order's words, each with the term that it fills."""

_CHANGES = (Sort.NAME, Sort.RESULT, Sort.NUMBER, Sort.LENGTH, Sort.VECTOR, Sort.POINT, Sort.DIRECTION, Sort.WORD)
_WAYS = {Sort.VECTOR, Sort.POINT, Sort.DIRECTION, Sort.NAME}
"""Whichever of these a move has, it says where to."""
_MOST_THINGS, _MOST_COVERS, _MOST_ORDERS = 4, 60, 30


def is_a_correction(words: Sequence[str]) -> bool:
    english, line = language(), f" {' '.join(word for word in words if word != ',')} "
    starts_so = any(line.startswith(f" {phrase} ") for phrase in english.correcting)
    denies = any(f" , {word} " in f" , {' '.join(words)} " for word in english.denying)
    return (
        starts_so
        or denies
        or any(f" {word} {verb} " in line for word, verb in product(english.admitting, english.went))
    )


class Amender:
    """Works on the table as it was before the last order, so that those who fell to it still have their names."""

    def __init__(self, scene: Scene, chart: Chart, fallen: Sequence[str]) -> None:
        self._scene, self._chart, self._fallen = scene, chart, fallen
        self._accepts = Search(scene, chart).accepts
        denials = (place for place, word in enumerate(chart.words) if word in language().denying)
        self._denial = next(denials, len(chart.words))

    def readings(self) -> Iterator[list[str]]:
        """In groups that are equally likely, the likeliest first."""
        orders = list(islice(self._scene.names.recent(), _MOST_ORDERS))
        for order in orders:
            wrong = [None] if self._denial == len(self._chart.words) else self._denied(order)
            covers = sorted(self._covers(0, self._denial, order), key=lambda cover: cover[0])
            for _, equals in groupby(covers, key=lambda cover: cover[0]):
                pairs = product((things for _, things in equals if things), wrong)
                lines = [line for things, old in pairs if (line := self._line(order, orders[0], things, old))]
                if lines:
                    yield list(dict.fromkeys(lines))

    def _denied(self, order: Call) -> list[Thing]:
        covers = self._covers(self._denial + 1, len(self._chart.words), order)
        return [things[0] for _, things in covers if len(things) == 1]

    def _covers(self, start: int, end: int, order: Call) -> list[tuple[int, tuple[Thing, ...]]]:
        """Each way of accounting for all of these words, with its cost."""
        chart, english = self._chart, language()
        ways: dict[int, list[tuple[int, tuple[Thing, ...]]]] = {start: [(0, ())]}
        for place in range(start, end):
            so_far = sorted(ways.get(place, []), key=lambda way: way[0])[:_MOST_COVERS]
            idle = [thing.end for thing in chart.at(place) if self._is_idle(thing, order.command.verb)]
            if any(chart.word(place) in phrase.split() for phrase in english.correcting):
                idle.append(place + 1)
            for after in set(idle):
                ways.setdefault(after, []).extend((cost + 2, things) for cost, things in so_far)
            for thing in (thing for thing in chart.at(place, *_CHANGES) if self._could_be_in(order, thing)):
                longer = [(cost + thing.cost, (*some, thing)) for cost, some in so_far if len(some) < _MOST_THINGS]
                ways.setdefault(thing.end, []).extend(longer)
        return ways.get(end, [])

    def _could_be_in(self, order: Call, thing: Thing) -> bool:
        slots = (term.slot for term in order.matches[0].form.terms if not term.literal)
        return thing.sort is not Sort.WORD or any(self._accepts(slot, thing.sort, thing.plain) for slot in slots)

    def _is_idle(self, thing: Thing, verb: str) -> bool:
        if thing.sort is Sort.VERB:
            return thing.plain.partition(" ")[0] in (verb, "amend", "undo")
        return (
            thing.sort is Sort.SMALL
            and thing.plain != WHAT_WAS_WRONG
            and not (thing.plain == "a" and self._chart.at(thing.end, Sort.VERB))
        )

    def _line(self, order: Call, last: Call, things: Sequence[Thing], old: Thing | None) -> str:
        if old and order is last and (swap := self._other_casualty(things, old)):
            return swap
        if order is last and not old and self._is_who_fell(things):
            is_a_comrade = any(name.partition(".")[0] == things[0].plain.partition(".")[0] for name in self._fallen)
            return f"instead {things[0].plain}" if is_a_comrade else ""
        if not things[1:] and things[0].sort in (Sort.RESULT, Sort.NUMBER) and order.command.verb != "move":
            return f"amend {things[0].plain}" if order is last else ""
        words: Words | None = list(order.matches[0].captures)
        for thing in things:
            words = words and self._changed(order, words, thing, old)
        if not words:
            return ""
        said = {thing.plain for thing in (*things, old) if thing}
        is_meant = order is last or words[0][1] in said or _actor(order) == _actor(last)
        line = " ".join([order.command.verb, *(text for _, text in words)])
        is_new = line != order.text.rstrip("! ") and (order is last or _actor(order) == words[0][1])
        return f"amend {worked_out(self._scene, words[0][1], line)}" if is_meant and is_new else ""

    def _is_who_fell(self, things: Sequence[Thing]) -> bool:
        """`no, it was the sniper` picks out a figure by its type, on the side that has just had losses."""
        names, figure = self._scene.names, things[0]
        is_one_by_type = not things[1:] and figure.sort is Sort.NAME and figure.cost > 1 and not figure.members
        has_losses = any(names.side(name) == names.side(figure.plain) for name in self._fallen)
        can_be_changed = has_losses and "instead" in self._scene.view.words["verb"]
        return is_one_by_type and figure.plain in names.state.models and can_be_changed

    def _other_casualty(self, things: Sequence[Thing], old: Thing) -> str:
        """`it was the MG, not the sniper`."""
        names = self._scene.names
        really, spared = names.models(things[-1].plain), names.models(old.plain)
        if things[1:] or len(really) != 1 or len(spared) != 1 or really[0].unit != spared[0].unit:
            return ""
        is_a_slip = spared[0].name in self._fallen and really[0].name not in self._fallen
        return f"revive {spared[0].name}; remove {really[0].name} killed" if is_a_slip else ""

    def _changed(self, order: Call, words: Words, thing: Thing, old: Thing | None) -> Words | None:
        if thing.sort is Sort.NAME:
            is_comparable = not old or old.sort is Sort.NAME or any(text == thing.plain for _, text in words)
            return self._with_name(words, thing.plain, old.plain if old else "") if is_comparable else None
        if order.command.verb == "move":
            return self._with_way(order, words, thing)
        for term in order.matches[0].form.terms:
            is_a_count = thing.sort is Sort.NUMBER and not re.fullmatch(term.slot.pattern, thing.plain)
            sort, plain = (Sort.RESULT, f"kill {thing.plain}") if is_a_count else (thing.sort, thing.plain)
            if Sort.RESULT in term.slot.takes and self._accepts(term.slot, sort, plain):
                return [*(each for each in words if Sort.RESULT not in each[0].slot.takes), (term, plain)]
        for number, (term, _) in enumerate(words):
            if not term.literal and self._accepts(term.slot, thing.sort, thing.plain):
                return [*words[:number], (term, thing.plain), *words[number + 1 :]]
        return None

    def _with_name(self, words: Words, new: str, old: str) -> Words | None:
        """In place of the one that is denied, or else of the one on the same side."""
        side = self._scene.names.side
        named = [(number, term, text) for number, (term, text) in enumerate(words) if Sort.NAME in term.slot.takes]
        if any(text == new for _, _, text in named):
            return words
        for number, term, text in named:
            members = text.split(",")
            if side(text) == side(new) and (old in members or (not old and not members[1:])):
                changed = ",".join(new if member == old or not old else member for member in members)
                return [*words[:number], (term, changed), *words[number + 1 :]]
        return None

    def _with_way(self, order: Call, words: Words, thing: Thing) -> Words | None:
        term, way = next((term, text) for term, text in words[1:] if _WAYS.intersection(term.slot.takes))
        length = re.match(notation.LENGTH, way) if Sort.VECTOR in term.slot.takes else None
        if thing.sort is Sort.LENGTH:
            heading = way[length.end() :].lstrip("@ ") if length else way
            is_a_place = {Sort.NAME, Sort.POINT}.intersection(term.slot.takes)
            if is_a_place and self._scene.view.surface.counters:
                return None
            new = vector(thing.plain, f"<toward {way}>" if is_a_place else heading)
        elif thing.sort is Sort.DIRECTION:
            new = vector(length[0], thing.plain) if length else thing.plain
        elif thing.sort in (Sort.VECTOR, Sort.POINT):
            new = thing.plain
        else:
            return None
        kept = (each for each in words[1:] if order.matches[0].form.group_of(_number(order, each[0])))
        return [words[0], (term, new), *kept]


def _actor(order: Call) -> str:
    return order.words.partition(" ")[0]


def _number(order: Call, term: Term) -> int:
    return next(number for number, each in enumerate(order.matches[0].form.terms) if each is term)
