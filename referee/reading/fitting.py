"""Fitting the things of one clause into a command's declared slots. Every word must be accounted for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from referee.common.errors import Refusal
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Form, Slot, Sort, Term
from referee.reading.chart import Chart, Thing
from referee.reading.language import key, language
from referee.reading.lexicon import LIGHT_VERB
from referee.reading.scanning import Scene

_DROPPED, _IMPLIED, _OUT_OF_ORDER, _NO_ACTOR = 2, 1, 1, 6
"""What each liberty adds to a reading's cost."""
_HINTS = {"reversed", "less", "times"}
"""In the word lists, these follow a verb to say how its slots are filled. english.toml explains them."""
TIMES = -1
"""In place of a term's number, for the count in `undo the last two`."""
_MOST_STEPS = 20_000
"""In one line. A search that takes more is given up, so that no line is slow."""


class Filled(NamedTuple):
    term: int
    thing: Thing
    for_each: bool = False
    """The command is given once for each member of this list."""
    is_the_goal: bool = False
    """It was said first, but is reached last."""


class Fit(NamedTuple):
    command: Command
    form: Form
    filled: tuple[Filled, ...]
    cost: int
    verb: Thing | None

    @property
    def hints(self) -> set[str]:
        return _HINTS.intersection(self.verb.plain.split()) if self.verb else set()

    def saying(self, word: str) -> "Fit":
        """With one of its form's small words as well."""
        terms = (number for number, term in enumerate(self.form.terms) if term.literal and term.argument == word)
        return self._replace(filled=(*self.filled, *(Filled(term, Thing(-1, -1, Sort.WORD, word)) for term in terms)))

    @property
    def actor(self) -> Filled | None:
        return next((filled for filled in self.filled if filled.term == 0), None) if self.form.acts else None


@dataclass
class Search:
    """One line's search, and how near it came."""

    scene: Scene
    chart: Chart
    steps: int = 0
    furthest: tuple[int, Command | None] = (-1, None)
    """The first word that no reading could use, and the command that got that far."""
    missing: tuple[Command, Term] | None = None
    _accepted: dict[tuple[int, str], bool] = field(default_factory=dict)

    def accepts(self, slot: Slot, sort: Sort, plain: str) -> bool:
        if sort not in slot.takes and (sort is not Sort.RAW or {Sort.NEW, Sort.WORD, Sort.TEXT} & set(slot.takes)):
            return False
        if (id(slot), plain) not in self._accepted:
            self._accepted[id(slot), plain] = self._reads(
                slot, sort, re.sub("<.*>", "1,1" if sort is Sort.POINT else "90deg", plain)
            )
        return self._accepted[id(slot), plain]

    def _reads(self, slot: Slot, sort: Sort, plain: str) -> bool:
        if not re.fullmatch(slot.pattern, plain, re.IGNORECASE):
            return False
        if sort is Sort.WORD and plain not in self.scene.words_of(slot):
            return False
        try:
            slot.read(self.scene.play, plain)
        except Refusal:
            # A point is still a point when it is off the table, and the command will say so.
            return sort is Sort.POINT and Sort.NAME not in slot.takes
        return True


class Clause(NamedTuple):
    start: int
    end: int
    subject: str = ""
    """The actor of the clause before, who acts again."""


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
        self.english = language()
        self._stand_ins = search.scene.lexicon.implied.get(command.verb, ())
        self._given = verb.plain.split()[1:] if verb else []
        self._has_actor = any(other.acts for other in command.forms)
        self._is_passive = any(self.chart.word(place) in self.english.by for place in range(clause.start, clause.end))

    def fits(self) -> Iterator[Fit]:
        start = _Progress(self.clause.start, cost=self.verb.cost if self.verb else 2)
        if self.clause.subject:
            subject = Thing(-1, -1, Sort.NAME, self.clause.subject, 0, tuple(self.clause.subject.split(",")))
            taken = self.form.acts and self._filling(0, subject)
            if not taken:
                return
            start = start._replace(filled=(taken,))
        starts = [start]
        for word in (word for word in self._given if word not in _HINTS):
            given = [Thing(-1, -1, sort, word, 0) for sort in (Sort.WORD, Sort.NUMBER, Sort.RESULT, Sort.RAW)]
            uses = (more for one in starts for thing in given for more in self._use(one, thing))
            starts = [more._replace(place=start.place, bound=None) for more in uses]
        for one in starts:
            yield from self._go_on(one)

    def _go_on(self, done: _Progress) -> Iterator[Fit]:
        self.search.steps += 1
        if self.search.steps > _MOST_STEPS:
            return
        if self.verb and self.verb.end <= done.place > self.search.furthest[0]:
            self.search.furthest = (done.place, self.command)
        if done.place == self.clause.end:
            yield from self._finished(done)
            return
        if self.verb and done.place == self.verb.start:
            yield from self._go_on(done._replace(place=self.verb.end, marker="", particle=self.verb.particle))
            return
        limit = self.verb.start if self.verb and done.place < self.verb.start else self.clause.end
        if done.particle:
            end = done.place + done.particle.count("-") + 1
            if end <= limit and key(" ".join(self.chart.words[done.place : end])) == done.particle:
                yield from self._go_on(done._replace(place=end, particle=""))
        for thing in self.chart.at(done.place):
            if thing.end <= limit and self._is_only_asked_about(thing):
                yield from self._go_on(done._replace(place=thing.end, cost=done.cost + _DROPPED + 1))
            elif thing.end <= limit:
                for more in self._drop(done, thing) if thing.sort is Sort.SMALL else self._use(done, thing):
                    yield from self._go_on(more)

    def _is_only_asked_about(self, thing: Thing) -> bool:
        """In `the odds of a hitting w1`, nobody fires."""
        if thing.sort is not Sort.VERB or self.command.kind is not Kind.LOOK or self.chart.word(thing.start)[1:] == "":
            return False
        look = self.search.scene.play.ruleset.previews.get(thing.plain, "").partition(" ")[0]
        is_joined = self.chart.word(thing.start - 1) in self.english.joining
        return not is_joined and (self.chart.is_a_question or look == self.command.verb)

    def _drop(self, done: _Progress, small: Thing) -> Iterator[_Progress]:
        english, word = self.english, small.plain
        marks = word in english.aiming or word in english.by or word in english.using
        means_something = marks or word in english.particles or word in english.joining - {","}
        if means_something and not self.verb and word not in self._stand_ins:
            return
        if word in english.idle and word not in english.particles and self.command.kind is Kind.ORDER:
            return
        stands_alone = self.chart.word(small.end) in english.joining | {""} and not self.chart.is_a_question
        if word == LIGHT_VERB and (not self.verb or stands_alone):
            return
        # Anywhere but before a noun, a is a unit, even if there is none of that name.
        is_before_a_noun = self.chart.at(
            small.end, Sort.WORD, Sort.RAW, *([Sort.VERB] if small.start else [])
        ) or self.chart.word(small.end) in english.classifiers | {"new", "shot"}
        if word == "a" and not is_before_a_noun:
            return
        if (
            word in ("a", "an", "some")
            and self.chart.word(small.end) in english.classifiers
            and self.command.verb == "remove"
        ):
            # `kill a model of w1` is not the whole of w1.
            return
        yield done._replace(
            place=small.end, cost=done.cost + _DROPPED + small.cost - 1, marker=word if marks else done.marker
        )

    def _use(self, done: _Progress, thing: Thing) -> Iterator[_Progress]:
        if (
            "times" in self._given
            and thing.sort is Sort.NUMBER
            and re.fullmatch("[1-9]", thing.plain)
            and not done.filled
        ):
            yield done._replace(place=thing.end, filled=(Filled(TIMES, thing),))
        used, passed_over = {filled.term for filled in done.filled}, 0
        for number, term in enumerate(self.terms):
            if (number in used and not term.repeats) or done.bound not in (None, number):
                continue
            if not (filled := self._filling(number, thing)) or not self._may_fill(done, number, thing):
                continue
            cost = done.cost + thing.cost + passed_over
            if (thing.sort, thing.plain) == (Sort.NAME, "a") and Sort.NEW in term.slot.takes:
                # `add a trooper at 5,5` may be for unit a, or for a new one.
                cost += _DROPPED
            introduces = term.literal and self.form.introduces(number) and thing.start >= 0
            bound = number + 1 if introduces and self.form.group_of(number) else None
            marker = done.marker if term.literal and not introduces else ""
            yield _Progress(thing.end, (*done.filled, filled), cost, marker, bound, done.particle)
            passed_over += _OUT_OF_ORDER

    def _filling(self, number: int, thing: Thing) -> Filled | None:
        term, accepts = self.terms[number], self.search.accepts
        if thing.only_for not in ("", self.command.verb):
            return None
        if term.literal:
            # With no verb, `g1 on o1` is not a move, though `on` can mean `to`.
            is_loose = not self.verb and term.argument == "to" and self.chart.word(thing.start) not in self._stand_ins
            return (
                Filled(number, thing)
                if (thing.sort, thing.plain) == (Sort.WORD, term.argument) and not is_loose
                else None
            )
        if thing.together and accepts(term.slot, thing.sort, thing.plain):
            return Filled(number, thing, is_the_goal=self.chart.word(thing.end) in ("via", "through"))
        if number == 0 and thing.members and all(accepts(term.slot, thing.sort, one) for one in thing.members):
            return Filled(number, thing, for_each=True)
        return None

    def _may_fill(self, done: _Progress, number: int, thing: Thing) -> bool:
        """Who does it, and to whom, is told by the order of the words and by the small ones between."""
        if self.command.kind is Kind.CORRECTION and self.search.scene.names.every_part & {*thing.plain.split(",")}:
            # A correction would take a part for the whole, and remove an Ogre that has only lost a gun.
            return False
        if (thing.sort, thing.plain) == (Sort.WORD, "all") and self.chart.at(thing.end, Sort.WORD):
            return False
        if thing.sort is Sort.NAME and thing.cost > 1 and self.command.kind is Kind.CORRECTION:
            # `put a tanker at 5,5` is not about the tanker that is already there.
            before = {self.chart.word(thing.start - 1), self.chart.word(thing.start - 2)}
            if before & {"a", "an"} or Sort.NEW in self.terms[number].slot.takes:
                return False
        if thing.sort is not Sort.NAME or not self._has_actor or done.bound is not None:
            return True
        english, is_actor = self.english, self.form.acts and number == 0
        if done.marker in english.by:
            return is_actor
        if done.marker in english.aiming and (self.command.kind is Kind.ORDER or self.terms[1:]):
            return not is_actor
        if self.verb and thing.end <= self.verb.start:
            return is_actor != self._is_passive or any(filled.term == 0 for filled in done.filled)
        if done.marker in english.using and not is_actor:
            # `join a with b`, but not `attack w1 with b`.
            side, actors = self.search.scene.names.side, [filled.thing for filled in done.filled if filled.term == 0]
            is_the_subject = self.verb and actors and actors[0].end <= self.verb.start
            return self.form.acts and bool(is_the_subject or (actors and side(actors[0].plain) == side(thing.plain)))
        return True

    def _finished(self, done: _Progress) -> Iterator[Fit]:
        if (
            done.particle
            or done.bound is not None
            or not all(self._is_nearest(done, each.thing) for each in done.filled)
        ):
            return
        used, cost = {filled.term: filled.thing for filled in done.filled}, done.cost
        for number, term in enumerate(self.terms):
            group = self.form.group_of(number)
            if number in used or (group and not any(other in used for other in group)):
                continue
            if term.literal and self._can_be_implied(number, used):
                # With no verb, `a w1` is as much a move to w1 as fire at it.
                is_a_whole_unit = used[number + 1].sort is Sort.NAME and "." not in used[number + 1].plain
                cost += 0 if is_a_whole_unit and not self.verb else _IMPLIED
            elif number == 0 and self._can_be_found(term, used):
                cost += _NO_ACTOR if self.form.acts else _IMPLIED
            else:
                if self.verb and not term.literal:
                    self.search.missing = self.search.missing or (self.command, term)
                return
        yield Fit(self.command, self.form, done.filled, cost, self.verb)

    def _is_nearest(self, done: _Progress, thing: Thing) -> bool:
        if not thing.nearest_of:
            return True
        names, actor = self.search.scene.names, next((each.thing for each in done.filled if each.term == 0), thing)
        rivals = [name for name in thing.nearest_of if names.side(name) != names.side(actor.plain)]
        return actor.sort is Sort.NAME and thing.plain == min(rivals, key=partial(names.gap, actor.plain), default="")

    def _can_be_found(self, first: Term, used: dict[int, Thing]) -> bool:
        """An order may leave out who acts, if only one could. A new unit may be left to take a spare name."""
        if self.form.acts:
            return bool(used) and self.command.kind is Kind.ORDER
        return (
            bool(self.verb)
            and Sort.NEW in first.slot.takes
            and any(thing.plain in self.search.scene.names.recruits for thing in used.values())
        )

    def _can_be_implied(self, number: int, used: dict[int, Thing]) -> bool:
        """`with` before a weapon can be, but not `facing` before a direction, which could as well be a slip."""
        if not self.form.introduces(number) or number + 1 not in used:
            return False
        is_small = any(
            meaning.sort is Sort.SMALL
            for meaning in self.search.scene.lexicon.meanings[key(self.terms[number].argument)]
        )
        return not self.form.group_of(number) or (
            is_small and used[number + 1].sort in (Sort.WORD, Sort.WORDS, Sort.NAME)
        )
