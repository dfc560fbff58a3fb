"""Fitting the things of one clause into a command's declared slots. Every word must be accounted for."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Form, Sort, Term
from referee.reading.chart import Thing
from referee.reading.fits import HINTS, TIMES, Clause, Filled, Fit, Search
from referee.reading.language import key, language
from referee.reading.things.context import rest_of
from referee.reading.word_order import WordOrder

_DROPPED, _IMPLIED, _OUT_OF_ORDER, _NO_VERB, _NO_ACTOR, _AT_A_FRIEND = 2, 1, 1, 2, 6, 8
"""What each liberty adds to a reading's cost."""
_GIVEN = (Sort.WORD, Sort.NUMBER, Sort.RESULT, Sort.RAW, Sort.NAME)
"""What a word that comes with a verb may be."""


class _Progress(NamedTuple):
    place: int
    filled: tuple[Filled, ...] = ()
    cost: int = 0
    marker: str = ""
    """The last small word that says what the next thing is for."""
    bound: int | None = None
    """The term that must come next, as its own word has just been read."""
    particle: str = ""


class Fitter:
    """Tries one form of one command. With no `verb`, the verb has been left out."""

    def __init__(self, search: Search, clause: Clause, command: Command, form: Form, verb: Thing | None) -> None:
        self.search, self.chart, self.clause = search, search.chart, clause
        self.command, self.form, self.terms, self.verb = command, form, form.terms, verb
        self._order = WordOrder(search, clause, command, form, verb)
        self._given = verb.plain.split()[1:] if verb else []
        """The words that come with the verb, as `killed` does with `dies`."""

    def fits(self) -> Iterator[Fit]:
        if not self._could_be_filled():
            return
        start = _Progress(self.clause.start, cost=self._order.cost_of_the_verb() if self.verb else _NO_VERB)
        if self.clause.subject:
            who = self.clause.subject
            if self.clause.without and self.command.verb == "move":
                who = rest_of(self.search.scene.names, who, [self.clause.without])
            subject = Thing(-1, -1, Sort.NAME, who, 0, tuple(who.split(",")))
            taken = self.form.acts and self._filling(0, subject)
            if not taken:
                return
            start = start._replace(filled=(taken,))
        starts = [start, *self._aimed_as_before(start)]
        for word in (word for word in self._given if word not in HINTS):
            given = [Thing(-1, -1, sort, word, 0) for sort in _GIVEN]
            uses = (more for one in starts for thing in given for more in self._use(one, thing))
            starts = [more._replace(place=start.place, bound=None) for more in uses]
        for one in starts:
            yield from self._go_on(one)

    def _could_be_filled(self) -> bool:
        """A quick test that rules out most forms. With no verb, a form that fails is of no help in a refusal either."""
        sorts = self.search.sorts_in(self.clause)
        required = (term for number, term in enumerate(self.terms) if number and not self.form.group_of(number))
        return bool(self.verb) or all(
            term.literal or Sort.RAW in sorts or not sorts.isdisjoint(term.slot.takes) for term in required
        )

    def _aimed_as_before(self, start: _Progress) -> Iterator[_Progress]:
        is_an_attack = self.verb and self.command.verb in language().hostile and self.terms[1:]
        target = Thing(-1, -1, Sort.NAME, self.clause.target)
        if is_an_attack and target.plain and (taken := self._filling(1, target)):
            yield start._replace(filled=(*start.filled, taken), cost=start.cost + _NO_ACTOR)

    def _go_on(self, done: _Progress) -> Iterator[Fit]:
        self.search.step()
        if self.verb and self.verb.end <= done.place > self.search.furthest[0]:
            self.search.furthest = (done.place, self.command)
        if done.place == self.clause.end:
            yield from self._finished(done)
        else:
            for more in self._steps(done):
                yield from self._go_on(more)

    def _steps(self, done: _Progress) -> Iterator[_Progress]:
        """Each way of accounting for the next words."""
        if self.verb and done.place == self.verb.start:
            yield done._replace(place=self.verb.end, marker="", particle=self.verb.particle)
            return
        limit = self.verb.start if self.verb and done.place < self.verb.start else self.clause.end
        end = done.place + done.particle.count("-") + 1
        if done.particle and end <= limit and key(" ".join(self.chart.words[done.place : end])) == done.particle:
            yield done._replace(place=end, particle="")
        for thing in (thing for thing in self.chart.at(done.place) if thing.end <= limit):
            if self._order.is_only_asked_about(thing) or self._order.repeats_the_verb(thing):
                yield done._replace(place=thing.end, cost=done.cost + _DROPPED + 1)
            elif thing.sort is not Sort.SMALL:
                yield from self._use(done, thing)
            elif self._order.can_drop(thing):
                marker = thing.plain if self._order.is_a_marker(thing.plain) else done.marker
                yield done._replace(place=thing.end, cost=done.cost + _DROPPED + thing.cost - 1, marker=marker)

    def _use(self, done: _Progress, thing: Thing) -> Iterator[_Progress]:
        is_a_count = "times" in self._given and thing.sort is Sort.NUMBER and re.fullmatch("[1-9]", thing.plain)
        if is_a_count and not done.filled:
            yield done._replace(place=thing.end, filled=(Filled(TIMES, thing),))
        if not (fillings := self._fillings(thing)):
            return
        used, cost = {filled.term for filled in done.filled}, done.cost + thing.cost
        for filled in fillings:
            number, term = filled.term, self.terms[filled.term]
            if number == 0 and self._narrows_the_actor(done, thing):
                yield done._replace(place=thing.end, filled=(filled,), cost=cost + _DROPPED, marker="")
            if (number in used and not term.repeats) or done.bound not in (None, number):
                continue
            if not self._may_fill(done, number, thing):
                continue
            # `add a trooper at 5,5` may be for unit a, or for a new one, so the two must cost the same.
            may_be_an_article = (thing.sort, thing.plain) == (Sort.NAME, "a") and Sort.NEW in term.slot.takes
            introduces = term.literal and self.form.introduces(number) and thing.start >= 0
            yield done._replace(
                place=thing.end,
                filled=(*done.filled, filled),
                cost=cost + _DROPPED if may_be_an_article else cost,
                marker=done.marker if term.literal and not introduces else "",
                bound=number + 1 if introduces and self.form.group_of(number) else None,
            )
            cost += _OUT_OF_ORDER

    def _narrows_the_actor(self, done: _Progress, part: Thing) -> bool:
        """`Charlie fires, the MG and the sniper at w2`."""
        if not (self.form.acts and part.sort is Sort.NAME and [filled.term for filled in done.filled] == [0]):
            return False
        unit = done.filled[0].thing
        is_its_own = all(member.startswith(f"{unit.plain}.") for member in part.plain.split(","))
        return is_its_own and unit.start >= 0 and not done.marker and self._order.can_use(part, 0)

    def _fillings(self, thing: Thing) -> list[Filled]:
        """The search meets each thing many times, in this clause and in others."""
        known, meeting = self.search.fillings, (self.form, thing)
        if meeting not in known:
            known[meeting] = [filled for number in range(len(self.terms)) if (filled := self._filling(number, thing))]
        return known[meeting]

    def _filling(self, number: int, thing: Thing) -> Filled | None:
        term, accepts = self.terms[number], self.search.accepts
        if term.literal:
            return Filled(number, thing) if (thing.sort, thing.plain) == (Sort.WORD, term.argument) else None
        # `2 secondaries each at h3 and m3`.
        is_at_each = number == 1 and self.command.verb in language().hostile and "each" in self.chart.words
        if thing.together and not (is_at_each and thing.members) and accepts(term.slot, thing.sort, thing.plain):
            return Filled(number, thing, is_the_goal=self.chart.word(thing.end) in ("via", "through", "by"))
        if (
            (number == 0 or is_at_each)
            and thing.members
            and all(accepts(term.slot, thing.sort, one) for one in thing.members)
        ):
            return Filled(number, thing, for_each=True)
        return None

    def _may_fill(self, done: _Progress, number: int, thing: Thing) -> bool:
        if not self._order.can_use(thing, number):
            return False
        has_a_part = thing.sort is Sort.NAME and done.bound is None
        return not has_a_part or self._order.can_play_the_part(thing, number, done.marker, done.filled)

    def _finished(self, done: _Progress) -> Iterator[Fit]:
        used, cost = {filled.term: filled.thing for filled in done.filled}, done.cost
        is_too_far = (not self._order.is_the_nearest(name, done.filled) for name in used.values() if name.nearest_of)
        if done.particle or done.bound is not None or any(is_too_far):
            return
        for number, term in enumerate(self.terms):
            group = self.form.group_of(number)
            if number in used or (group and not any(other in used for other in group)):
                continue
            if term.literal and self._can_be_implied(number, used):
                # With no verb, `a w1` is as much a move to w1 as fire at it.
                is_a_whole_unit = used[number + 1].sort is Sort.NAME and "." not in used[number + 1].plain
                # But `a e` is east, as it is in `move a e`, though a unit may be called e.
                is_a_way = bool(self.chart.at(used[number + 1].start, Sort.DIRECTION))
                cost += 0 if is_a_whole_unit and not (self.verb or is_a_way) else _IMPLIED
            elif number == 0 and self._can_be_found(term, used):
                cost += _NO_ACTOR if self.form.acts else _IMPLIED
            else:
                if self.verb and not term.literal:
                    self.search.missing = self.search.missing or (self.command, term)
                return
        cost += _AT_A_FRIEND if self._order.is_aimed_at_a_friend(done.filled) else 0
        yield Fit(self.command, self.form, done.filled, cost, self.verb, "each" in self.chart.words)

    def _can_be_found(self, first: Term, used: dict[int, Thing]) -> bool:
        """An order may leave out who acts, if only one could. A new unit may be left to take a spare name."""
        if self.form.acts:
            return bool(used) and self.command.kind is Kind.ORDER
        is_a_new_unit = any(thing.plain in self.search.scene.names.recruits for thing in used.values())
        return bool(self.verb) and Sort.NEW in first.slot.takes and is_a_new_unit

    def _can_be_implied(self, number: int, used: dict[int, Thing]) -> bool:
        """`with` before a weapon can be, but not `facing` before a direction, which could as well be a slip."""
        if not self.form.introduces(number) or number + 1 not in used:
            return False
        meanings = self.search.scene.lexicon.meanings.get(key(self.terms[number].argument), ())
        is_small = any(meaning.sort is Sort.SMALL for meaning in meanings)
        is_a_new_name = used[number + 1].sort is Sort.NEW and used[number + 1].plain[-1].isdigit()
        is_named = is_a_new_name or used[number + 1].sort in (Sort.WORD, Sort.WORDS, Sort.NAME)
        if not self.form.group_of(number):
            # `2 north` is a vector, and never `2 from north`.
            return used[number + 1].sort is not Sort.DIRECTION
        return (is_small and is_named) or self._order.is_how_many_fire(used[number + 1])
