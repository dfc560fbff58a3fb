"""Splitting a line into clauses, and finding the verb of each."""

from collections.abc import Iterator, Sequence
from itertools import product

from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Sort
from referee.engine.commands.parsing import Vocabulary
from referee.reading.chart import Chart, Thing
from referee.reading.fits import Clause, Fit, Search
from referee.reading.fitting import Fitter
from referee.reading.language import language
from referee.reading.lexicon import LIGHT_VERB
from referee.reading.scanning import Scene

_MOST_CLAUSES = 6
_MOST_FITS = 24


class ClauseFinder:
    def __init__(self, scene: Scene, vocabulary: Vocabulary, chart: Chart) -> None:
        self.scene, self.vocabulary, self.chart = scene, vocabulary, chart
        self.search = Search(scene, chart)
        self._read: dict[tuple[Clause, int], list[list[Fit]]] = {}

    def clauses(self) -> list[list[Fit]]:
        """The fits of each clause, for as few clauses as will do. Empty if the line cannot be read."""
        for line in self._whole_lines():
            for count in range(1, _MOST_CLAUSES + 1):
                if found := self._clauses(line, count):
                    more = self._clauses(line, count + 1) if self._passes_over_a_verb(found) else []
                    found = list(self._without_echoes(more if more and _cost(more) < _cost(found) else found))
                    return list(map(self._looking_ahead, found, [*found[1:], []]))
        return []

    def _passes_over_a_verb(self, clauses: Sequence[Sequence[Fit]]) -> bool:
        """Then it may be better read as one more clause."""
        used = [
            thing for fits in clauses for thing in (fits[0].verb, *(each.thing for each in fits[0].filled)) if thing
        ]
        verbs = (verb for verb in self.chart.all(Sort.VERB) if len(self.chart.word(verb.start)) > 2)
        # `stands still and fires` and `goes on reserve` are each one order.
        verbs = (verb for verb in verbs if not self.chart.at(verb.start, Sort.SMALL) or self._is_a_whole_order(verb))
        is_joined = not language().joining.isdisjoint(self.chart.words)
        return is_joined and any(not any(each.start <= verb.start < each.end for each in used) for verb in verbs)

    def _is_a_whole_order(self, verb: Thing) -> bool:
        """As `out` is in `w4 out, fire at e`."""
        is_a_particle = self.chart.word(verb.start) in language().particles
        return is_a_particle and verb.start == 1 and self.chart.word(verb.end) in language().joining

    def _whole_lines(self) -> Iterator[Clause]:
        """As it stands, and then for or at whoever acted last: `one more north`, `Alpha returns fire`."""
        yield (line := Clause(0, len(self.chart.words)))
        if not language().repeating.isdisjoint(self.chart.words) and (actor := self.scene.last_actor()):
            yield line._replace(subject=actor)
        if not language().replying.isdisjoint(self.chart.words) and (actor := self.scene.last_actor()):
            yield line._replace(target=actor)

    def _looking_ahead(self, fits: list[Fit], after: list[Fit]) -> list[Fit]:
        """`b fires and then falls back` is fire on the move."""
        first, second = fits[0], after[0] if after else fits[0]
        word = self.scene.lexicon.followed.get(first.command.verb, {}).get(second.command.verb)
        if not (word and first.actor and second.actor and first.actor.thing.plain == second.actor.thing.plain):
            return fits
        return [fit.saying(word) for fit in fits]

    def _without_echoes(self, clauses: list[list[Fit]]) -> Iterator[list[Fit]]:
        """`oops, undo that` is one undo, though `undo, undo` is two."""
        for before, fits in zip([None, *clauses], clauses, strict=False):
            is_said_again = any(other[0].filled and other[0].command is fits[0].command for other in clauses)
            if is_said_again and not fits[0].filled:
                continue
            verbs = [each[0].verb for each in (before, fits) if each and not each[0].filled]
            said = {(verb.plain, self.chart.word(verb.start)) for verb in verbs if verb}
            if len(said) < 2 or len({plain for plain, _ in said}) == 2:
                yield fits

    def _clauses(self, words: Clause, count: int) -> list[list[Fit]]:
        """Each clause's fits, for the cheapest way to read some words as so many clauses. Empty if there is none."""
        if (words, count) not in self._read:
            self._read[words, count] = (
                list(filter(None, [self._clause(words)])) if count == 1 else self._split(words, count)
            )
        return self._read[words, count]

    def _split(self, words: Clause, count: int) -> list[list[Fit]]:
        best: list[list[Fit]] = []
        for place in range(words.start + 1, words.end):
            start = place
            while self.chart.word(start) in language().joining and start < words.end - 1:
                start += 1
            is_a_new_unit = (
                self.chart.word(place) in self.scene.names.units and self.chart.word(place - 1)[:1].isdigit()
            )
            is_a_new_verb = self.chart.at(place, Sort.VERB) and self.chart.word(place) != "'s"
            # In `w7 out h1 6s`, the move needs no verb.
            is_a_new_verb = is_a_new_verb or self._is_a_way_on(place)
            is_a_last_name = place == words.end - 1 and self.chart.word(place) in self.scene.names.units
            if start == place and (is_a_last_name or not (is_a_new_unit or is_a_new_verb)):
                continue
            if not (firsts := self._clauses(words._replace(end=place), 1)):
                continue
            # With nothing to part them, `goes in` is only the start of `goes in hand to hand`.
            if start == place and not is_a_new_unit and firsts[0][0].is_bare and len(self.chart.word(place)) > 2:
                continue
            rests = self._clauses(self._following(firsts[0][0], words._replace(end=place), start, words.end), count - 1)
            if rests and (not best or _cost(firsts + rests) < _cost(best)):
                best = firsts + rests
        return best

    def _is_a_way_on(self, place: int) -> bool:
        is_a_way = self.chart.at(place, Sort.VECTOR) or self.chart.word(place) in ("toward", "towards")
        return bool(is_a_way) and any(name.end == place for name in self.chart.all(Sort.NAME))

    def _following(self, fit: Fit, before: Clause, start: int, end: int) -> Clause:
        """What the next clause may take over from this one."""
        names = [each.thing.plain for each in fit.filled if each.thing.sort is Sort.NAME and each.term]
        clause = Clause(start, end, fit.actor.thing.plain if fit.actor else "", "".join(names[:1]))
        if self._is_for_the_rest(start):
            clause = clause._replace(subject=clause.subject.partition(".")[0], without=clause.subject)
        elif clause.subject in self.scene.names.every_part:
            clause = clause._replace(subject=clause.subject.partition(".")[0])
        if not fit.verb or fit.command.kind is Kind.GAME:
            return clause
        said, words = self.chart.words[before.start : before.end], self.chart.words[start:end]
        first_marker = next((word for word in words if word in language().aiming), None)
        is_parallel = first_marker in said if first_marker else language().aiming.isdisjoint(said)
        return clause._replace(verb=fit.verb.plain) if is_parallel else clause

    def _is_for_the_rest(self, start: int) -> bool:
        return not language().remainder.isdisjoint(self.chart.words[start : start + 2])

    def _clause(self, clause: Clause) -> list[Fit]:
        """The cheapest fits first. The dearer ones are kept in case those make no sense."""
        fits = list(self._with_a_verb(clause)) or list(self._with_a_verb(clause._replace(subject="")))
        # A lone letter, or a word such as `into`, may well be no verb at all.
        said = (self.chart.word(fit.verb.start) for fit in fits if fit.verb)
        if not any(len(word) > 1 and word not in language().aiming for word in said):
            fits += list(self._with_the_same_verb(clause)) or [
                fit for each in dict.fromkeys([clause, clause._replace(subject="")]) for fit in self._with_no_verb(each)
            ]
        return sorted(fits, key=lambda fit: fit.cost)[:_MOST_FITS]

    def _verbs(self, clause: Clause) -> list[Thing]:
        word = self.chart.word
        verbs = [verb for verb in self.chart.all(Sort.VERB) if clause.start <= verb.start and verb.end <= clause.end]
        verbs = [verb for verb in verbs if not self._is_a_result(verb, clause)]
        # `d s` is south, though s is short for a verb.
        ways = {way.start for way in self.chart.all(Sort.DIRECTION) if way.start > clause.start}
        verbs = [verb for verb in verbs if len(word(verb.start)) > 1 or verb.start not in ways]
        # `stay put` is one verb.
        phrases = [verb for verb in verbs if word(verb.start) not in language().small]
        verbs = [verb for verb in verbs if not any(each.start < verb.start < verb.end <= each.end for each in phrases)]
        # `next to` is one word, and no verb.
        verbs = [
            verb for verb in verbs if all(to.end <= verb.end for to in self.chart.at(verb.start) if to.plain == "to")
        ]
        in_full = [verb for verb in verbs if len(word(verb.start)) > 2]
        # `into` is a charge only where there is no other verb.
        verbs = [
            verb
            for verb in verbs
            if word(verb.start) not in language().aiming or all(other.start >= verb.start for other in in_full)
        ]
        if any(verb.start == clause.start for verb in in_full):
            return [verb for verb in verbs if len(word(verb.start)) > 1]
        # Beside a verb in full, a unit's name is not a verb's short form.
        names = [verb for verb in verbs if verb.end == verb.start + 1 and word(verb.start) in self.scene.names.units]
        return [verb for verb in verbs if not (in_full and verb in names)]

    def _is_a_result(self, verb: Thing, clause: Clause) -> bool:
        """As `hit` is in `h1 at the treads, hit`."""
        is_tacked_on = verb.end == clause.end and self.chart.word(verb.start - 1) in language().joining
        return is_tacked_on and verb.start - clause.start > 2 and bool(self.chart.at(verb.start, Sort.RESULT))

    def _is_a_noun(self, verb: Thing) -> bool:
        """As `tunnel` is in `w3 through the tunnel`. In `c fires the nuke`, it still names the order."""
        follows_a_light_verb = any(each.plain == LIGHT_VERB for each in self.chart.at(verb.start - 2))
        before, word = self.chart.word(verb.start - 1), self.chart.word(verb.start)
        is_introduced = before == "the" or (before in language().aiming and word in language().classifiers)
        return is_introduced and verb.end == verb.start + 1 and not follows_a_light_verb

    def _with_a_verb(self, clause: Clause) -> Iterator[Fit]:
        for verb in self._verbs(clause):
            for command in self._commands(verb.plain.partition(" ")[0]):
                # In `b holds and saves its shots`, no file is meant.
                is_too_late = command.kind is Kind.GAME and clause.start and any(f.verbatim for f in command.forms)
                if not is_too_late and (command.kind is Kind.LOOK or not self._is_a_noun(verb)):
                    for form in command.forms:
                        yield from Fitter(self.search, clause, command, form, verb).fits()

    def _with_the_same_verb(self, clause: Clause) -> Iterator[Fit]:
        verb = Thing(-1, -1, Sort.VERB, clause.verb)
        for command in self._commands(verb.plain.partition(" ")[0]) if clause.verb else ():
            for each, form in product(dict.fromkeys([clause, clause._replace(subject="")]), command.forms):
                fits = Fitter(self.search, each._replace(target=""), command, form, verb).fits()
                yield from (fit for fit in fits if sum(filled.thing.start >= 0 for filled in fit.filled) > 1)

    def _with_no_verb(self, clause: Clause) -> Iterator[Fit]:
        is_for_the_rest = clause.subject and self._is_for_the_rest(clause.start)
        verbs = () if self.chart.is_a_question else self.scene.lexicon.implied
        for command in filter(None, map(self.vocabulary.get, verbs)):
            for form in (form for form in command.forms if form.acts or command.kind is not Kind.ORDER):
                fits = Fitter(self.search, clause, command, form, None).fits()
                yield from (
                    fit for fit in fits if (is_for_the_rest and fit.filled[1:]) or _is_enough_to_go_on(fit, clause)
                )

    def _commands(self, verb: str) -> list[Command]:
        """A question never changes the game: `can a fire at w1?` asks for the look that previews the order."""
        command = self.vocabulary.find(verb)
        if not self.chart.is_a_question or command.kind is Kind.LOOK or command.verb in ("why", "help", "hint"):
            return [command]
        look, _, words = self.scene.play.ruleset.previews.get(verb, "").partition(" ")
        return [self.vocabulary.find(look)] if words == "{words}" else []


def _is_enough_to_go_on(fit: Fit, clause: Clause) -> bool:
    """With no verb, a clause needs two things: its own unit or a telling word, and one more. Or else a second move."""
    sorts = [filled.thing.sort for filled in fit.filled if filled.thing.start >= 0]
    if clause.subject and Sort.VECTOR in sorts:
        return True
    if Sort.NEW in sorts and Sort.POINT not in sorts:
        return False
    has_its_unit = bool(fit.actor) and not clause.subject
    return len(sorts) > 1 and (has_its_unit or Sort.WORD in sorts or Sort.WORDS in sorts)


def _cost(clauses: Sequence[Sequence[Fit]]) -> int:
    return sum(fits[0].cost for fits in clauses)
