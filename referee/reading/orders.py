"""Reading a line as commands: its clauses, their verbs, and the choice between readings."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby, islice, product
from typing import NamedTuple

from referee.common.errors import Malformed
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Sort
from referee.engine.commands.parsing import Vocabulary
from referee.reading.chart import Chart, Thing
from referee.reading.fitting import Clause, Fit, Fitter, Search
from referee.reading.language import language
from referee.reading.lexicon import LIGHT_VERB
from referee.reading.plain_forms import plain_form, plain_forms
from referee.reading.scanning import Scene

MOST_CHOICES = 9
"""Each is picked with one digit."""
_MOST_CLAUSES = 4
_MOST_FITS = 24
_REACH = 4
"""How much dearer than the cheapest a reading may be, and still be tried."""


class Legality(Enum):
    LEGAL = "legal"
    BREACH = "against the rules, though it could be meant"
    IMPOSSIBLE = "makes no sense"


class Trial(NamedTuple):
    """What a plain form would do, as far as its sender can know."""

    legality: Legality
    outcome: object


@dataclass
class OrderReader:
    scene: Scene
    vocabulary: Vocabulary
    chart: Chart
    attempt: Callable[[str], Trial]

    def __post_init__(self) -> None:
        self.search = Search(self.scene, self.chart)
        self.needs_confirming = False
        """The only unit that could act is not the one that is acting, which may have been meant."""
        self._troubles: list[Malformed] = []
        self._read: dict[tuple[Clause, int], list[list[Fit]]] = {}

    def readings(self) -> list[str]:
        """Each is a plain line. One is the meaning, and several are for the sender to choose from."""
        for count in range(1, _MOST_CLAUSES + 1):
            if clauses := self._clauses(Clause(0, len(self.chart.words)), count):
                clauses = list(self._without_echoes(clauses))
                choices = [
                    self._choose(self._looking_ahead(fits, after))
                    for fits, after in zip(clauses, [*clauses[1:], []], strict=True)
                ]
                return ["; ".join(parts) for parts in islice(product(*choices), MOST_CHOICES + 1)]
        return []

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
            if start == place and not self.chart.at(place, Sort.VERB):
                continue
            if not (firsts := self._clauses(words._replace(end=place), 1)):
                continue
            actor = firsts[0][0].actor
            subject = actor.thing.plain if actor else ""
            subject = subject.partition(".")[0] if subject in self.scene.names.every_part else subject
            rests = self._clauses(Clause(start, words.end, subject), count - 1)
            if rests and (not best or _cost(firsts + rests) < _cost(best)):
                best = firsts + rests
        return best

    def _clause(self, clause: Clause) -> list[Fit]:
        """The cheapest fits first. The dearer ones are kept in case those make no sense."""
        fits = list(self._with_a_verb(clause)) or list(self._with_a_verb(clause._replace(subject="")))
        if not any(len(self.chart.word(fit.verb.start)) > 1 for fit in fits if fit.verb):
            fits += [
                fit for each in dict.fromkeys([clause, clause._replace(subject="")]) for fit in self._with_no_verb(each)
            ]
        return sorted(fits, key=lambda fit: fit.cost)[:_MOST_FITS]

    def _verbs(self, clause: Clause) -> list[Thing]:
        verbs = [verb for verb in self.chart.all(Sort.VERB) if clause.start <= verb.start and verb.end <= clause.end]
        word, joining = self.chart.word, language().joining
        # `hit` is a result in `h1 at the treads, hit`.
        verbs = [
            v
            for v in verbs
            if not (
                v.end == clause.end
                and v.start - clause.start > 2
                and word(v.start - 1) in joining
                and self.chart.at(v.start, Sort.RESULT)
            )
        ]
        in_full = [verb for verb in verbs if len(word(verb.start)) > 2]
        if any(verb.start == clause.start for verb in in_full):
            return [verb for verb in verbs if len(word(verb.start)) > 1]
        # Beside a verb in full, a unit's name is not a verb's short form.
        return [verb for verb in verbs if not (in_full and word(verb.start) in self.scene.names.units)]

    def _with_a_verb(self, clause: Clause) -> Iterator[Fit]:
        for verb in self._verbs(clause):
            for command in self._commands(verb.plain.partition(" ")[0]):
                is_a_noun = self.chart.word(verb.start - 1) == "the" and command.kind is not Kind.LOOK
                if is_a_noun and not any(each.plain == LIGHT_VERB for each in self.chart.at(verb.start - 2)):
                    continue
                if command.kind is Kind.GAME and clause.start and any(form.verbatim for form in command.forms):
                    # In `b holds and saves its shots`, no file is meant.
                    continue
                for form in command.forms:
                    yield from Fitter(self.search, clause, command, form, verb).fits()

    def _with_no_verb(self, clause: Clause) -> Iterator[Fit]:
        commands = (
            () if self.chart.is_a_question else filter(None, map(self.vocabulary.get, self.scene.lexicon.implied))
        )
        for command in commands:
            for form in (form for form in command.forms if form.acts or command.kind is not Kind.ORDER):
                for fit in Fitter(self.search, clause, command, form, None).fits():
                    typed = [filled.thing for filled in fit.filled if filled.thing.start >= 0]
                    # With neither a verb nor a unit of its own, a name or a direction is too little to go on.
                    has_its_unit = fit.actor and not clause.subject
                    goes_on = clause.subject and any(thing.sort is Sort.VECTOR for thing in typed)
                    if goes_on or (
                        typed[1:] and (has_its_unit or any(thing.sort in (Sort.WORD, Sort.WORDS) for thing in typed))
                    ):
                        yield fit

    def _commands(self, verb: str) -> list[Command]:
        """A question never changes the game: `can a fire at w1?` asks for the look that previews the order."""
        command = self.vocabulary.find(verb)
        if not self.chart.is_a_question or command.kind is Kind.LOOK or command.verb in ("why", "help", "hint"):
            return [command]
        look, _, words = self.scene.play.ruleset.previews.get(verb, "").partition(" ")
        return [self.vocabulary.find(look)] if words == "{words}" else []

    def _choose(self, fits: Sequence[Fit]) -> list[str]:
        """The cheapest readings that make sense. Those that do the same count as one."""
        lacking = [fit for fit in fits if fit.form.acts and not fit.actor and not fit.form.group_of(0)]
        whole = [fit for fit in fits if fit not in lacking and fit.cost <= fits[0].cost + _REACH]
        if whole and whole[0].cost == fits[0].cost and _is_beyond_doubt(whole, lacking):
            return [self._written(whole[0])]
        refused: list[str] = []
        for _, equals in groupby(whole, key=lambda fit: fit.cost):
            tier = [fit for fit in equals if not refused or fit.command is not whole[0].command]
            trials = {text: self.attempt(text) for text in self._all_written(tier[: MOST_CHOICES + 4])}
            if found := _best(trials):
                return found
            refused += trials
        if found := self._with_the_only_actor([fit for fit in lacking if fit.cost == lacking[0].cost]) or refused[:1]:
            return found
        if self._troubles:
            raise self._troubles[0]
        raise Malformed(f"Say who is to {fits[0].command.verb}. For example: {fits[0].command.examples[0]}")

    def _all_written(self, fits: Sequence[Fit]) -> list[str]:
        """Less any that cannot be worked out."""
        texts = []
        for fit in fits:
            try:
                texts.append(self._written(fit))
            except Malformed as trouble:
                self._troubles.append(trouble)
        return list(dict.fromkeys(texts))

    def _written(self, fit: Fit) -> str:
        """An order that units can only be given one at a time is given to each in turn."""
        text, apart = "; ".join(plain_forms(self.scene, fit)), plain_forms(self.scene, fit, apart=True)
        if apart[1:] and self.attempt(text).legality is Legality.IMPOSSIBLE:
            return "; ".join(apart)
        return text

    def _with_the_only_actor(self, fits: Sequence[Fit]) -> list[str]:
        """The orders of those units that could legally give this one, if they are few enough to choose from."""
        legal: dict[str, Trial] = {}
        for fit, unit in product(fits, self.scene.view.units):
            if unit.activation != "done" and len(legal) <= MOST_CHOICES:
                text = plain_form(self.scene, fit, unit.name)
                if (trial := self.attempt(text)).legality is Legality.LEGAL:
                    legal[text] = trial
        names = self.scene.names
        acting = {names.side(name) for name in names.state.active}
        self.needs_confirming |= any(names.side(text.split()[1]) in acting for text in legal)
        return distinct(legal) if len(legal) <= MOST_CHOICES else []


def _is_beyond_doubt(whole: Sequence[Fit], lacking: Sequence[Fit]) -> bool:
    """Most lines have one reading, which then need not be tried."""
    first, others = whole[0], whole[1:]
    if lacking and not first.form.acts:
        return False
    filled = [(each.term, each.thing.plain) for each in first.filled]
    is_the_same = [fit.form is first.form and [(f.term, f.thing.plain) for f in fit.filled] == filled for fit in others]
    is_dearer = [fit.cost > first.cost and fit.command is first.command for fit in others]
    return all(map(any, zip(is_the_same, is_dearer, strict=True))) and all(fit.hints == first.hints for fit in others)


def _best(trials: Mapping[str, Trial]) -> list[str]:
    """Legality tells which of a kind was meant, but never which order: one that is out of range may well be."""
    possible = {text: trial for text, trial in trials.items() if trial.legality is not Legality.IMPOSSIBLE}
    legal = {text: trial for text, trial in possible.items() if trial.legality is Legality.LEGAL}
    is_one_order = len({text.partition(" ")[0] for text in possible}) == 1
    return distinct(legal if legal and is_one_order else possible)


def distinct(trials: Mapping[str, object]) -> list[str]:
    """The first of each set of readings that would do the same."""
    texts = list(trials)
    return [text for number, text in enumerate(texts) if all(trials[text] != trials[other] for other in texts[:number])]


def _cost(clauses: Sequence[Sequence[Fit]]) -> int:
    return sum(fits[0].cost for fits in clauses)
