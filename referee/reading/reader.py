"""The reader: what was typed goes in, and its plain form comes out. It never guesses, and it changes nothing."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any

from referee.common.errors import Malformed, Refusal
from referee.common.wording import slug
from referee.engine.commands.calls import Call
from referee.engine.commands.grammar import Sort
from referee.engine.commands.parsing import Vocabulary
from referee.engine.play import AnyPlay
from referee.engine.questions import Question
from referee.engine.viewing import view_for
from referee.reading import troubles
from referee.reading.amendments import Amender
from referee.reading.answers import plain_answers
from referee.reading.chart import Chart
from referee.reading.choosing import MOST_CHOICES, Chooser, Legality, Trial, best_of
from referee.reading.clauses import ClauseFinder
from referee.reading.lexicon import lexicon_of
from referee.reading.scanning import Scene, split_words

MOST_WORDS = 40
_WITH_DICE = re.compile(r"(.+?)(?:,|,? (?:and )?roll(?:s|ed|ing)?) ([0-9 ]+) (?:v|vs|against) ([0-9 ]+)", re.IGNORECASE)
"""An order, and the answer to the question that it will ask."""
_WITH_ROLLS = re.compile(r"(.+?),? ((?:[0-9]{1,2}v[0-9]{1,2},? ?)+)", re.IGNORECASE)
"""The same, shot by shot: `f d w8 9v2 3v3`."""
_WITH_FACES = re.compile(r"(.*?[^\W\d]\S*),? ([1-6](?: [1-6])+)")
"""The same, with a die for each figure: `confused w3 2 1 5`."""
_WRONG_ONE_FIRST = re.compile(r"^(?:\w+, )?not (.+?)(?:,| but) (?:but )?(.+)", re.IGNORECASE)
"""`not 0513, 0512`."""


class Unread(Malformed):
    """The reader has no more to say of a line than the plain grammar has."""


class Reader:
    """`play` is the table as the sender knows it, so no reading can confirm a secret."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        play: AnyPlay,
        attempt: Callable[[str], Trial],
        recent: Callable[[], Iterable[Call]],
    ) -> None:
        view = view_for(play.state, play.ruleset, play.viewer)
        view = replace(view, words={**view.words, "verb": [command.verb for command in vocabulary.commands]})
        self._scene = Scene(lexicon_of(play.book, vocabulary), play, view, recent)
        self._vocabulary, self._attempt = vocabulary, attempt

    def _chart(self, text: str, question: Question[Any] | None = None) -> Chart:
        if not 0 < len(split_words(text)[0]) <= MOST_WORDS:
            raise Unread
        return self._scene.scan(text, question.words if question else ())

    def _finder(self, text: str) -> ClauseFinder:
        return ClauseFinder(self._scene, self._vocabulary, self._chart(text))

    def commands(self, text: str, *, with_an_offer: bool = True) -> str:
        """A plain line, which may hold several commands."""
        if with_dice := _WITH_DICE.fullmatch(text):
            return f"{self.commands(with_dice[1])}; = {with_dice[2]} v {with_dice[3]}"
        if with_rolls := _WITH_ROLLS.fullmatch(text):
            return f"{self.commands(with_rolls[1])}; = {', '.join(with_rolls[2].replace(',', ' ').split())}"
        finder, chooser = self._finder(text), Chooser(self._scene, self._attempt)
        if not (clauses := finder.clauses()):
            if (with_faces := _WITH_FACES.fullmatch(text)) and self._finder(with_faces[1]).clauses():
                return f"{self.commands(with_faces[1])}; = {with_faces[2]}"
            if name := _asked_about(finder.chart):
                return f"state {name}"
            if with_an_offer and (attacks := self._at_each_enemy(finder.chart)):
                raise troubles.Ambiguous(attacks, "Say at whom.")
            trouble = self._trouble(finder)
            raise self._with_an_offer(trouble) if with_an_offer else trouble
        readings = ["; ".join(parts) for parts in islice(product(*map(chooser.choose, clauses)), MOST_CHOICES + 1)]
        if len(readings) > MOST_CHOICES:
            raise Malformed(f"That could mean many things, such as {readings[0]}. Name the one that you mean.")
        if readings[1:] or chooser.needs_confirming:
            raise troubles.Ambiguous(readings)
        return readings[0]

    def is_legal(self, line: str) -> bool:
        return self._attempt(line).legality is Legality.LEGAL

    def amendment(self, text: str, fallen: Sequence[str]) -> str:
        """The plain line that puts an earlier order right, or nothing. `fallen` were lost to the last one."""
        text = _WRONG_ONE_FIRST.sub(r"\2, not \1", text)
        for readings in Amender(self._scene, self._chart(text), fallen).readings():
            if readings[1:]:
                trials = {line: self._attempt(line.removeprefix("amend ")) for line in readings}
                readings = best_of(trials)[:MOST_CHOICES]
            if readings[1:]:
                raise troubles.Ambiguous(readings)
            if readings:
                return readings[0]
        return ""

    def _at_each_enemy(self, chart: Chart) -> list[str]:
        """`a k2` has a firer and a result, and lacks only its target. The nearest come first."""
        names, actor = self._scene.names, chart.word(0)
        if actor not in names.units or not any(each.end == len(chart.words) for each in chart.at(1, Sort.RESULT)):
            return []
        enemies = (unit for unit in names.units if names.side(unit) != names.side(actor))
        attacks = []
        for enemy in sorted(enemies, key=partial(names.gap, actor))[:MOST_CHOICES]:
            with suppress(Refusal):
                attacks.append(self.commands(f"{actor} fires at {enemy} {chart.typed[1]}", with_an_offer=False))
        return [attack for attack in attacks if self.is_legal(attack)]

    def _with_an_offer(self, trouble: Refusal) -> Refusal:
        """A line that is one word away from a legal one can be put right with a key."""
        if not (isinstance(trouble, troubles.UnknownWord) and trouble.otherwise):
            return trouble
        with suppress(Malformed):
            if self.is_legal(line := self.commands(trouble.otherwise, with_an_offer=False)):
                return troubles.Ambiguous([line], f"{trouble} That may mean this.")
        has_a_cure = "?" in str(trouble)
        return trouble if has_a_cure else troubles.UnknownWord(trouble.word, f"{trouble} Type help for the list.")

    def _trouble(self, finder: ClauseFinder) -> Refusal:
        if (place := troubles.unknown_word(self._scene, finder.chart)) is None:
            return troubles.no_fit(finder.search)
        verbs = sorted(
            finder.chart.all(Sort.VERB),
            key=lambda verb: (len(finder.chart.word(verb.start)) < 2, -verb.end + verb.start),
        )
        example = self._vocabulary.find(verbs[0].plain.split()[0]).examples[0] if verbs else ""
        return troubles.not_understood(self._scene, finder.chart, place, self._makes_sense, example)

    def _makes_sense(self, text: str) -> bool:
        finder = self._finder(text)
        return bool(finder.clauses() or finder.search.missing)

    def knows(self, call: Call) -> bool:
        """Whether its words are their slots' own. `set off the mine` fits `set OPTION VALUE` only by its shape."""
        captures = (capture for match in call.matches[:1] for capture in match.captures)
        closed = ((term.slot, text) for term, text in captures if term.slot.takes == (Sort.WORD,))
        return all(slug(text) in self._scene.words_of(slot) for slot, text in closed)

    def answers(self, text: str, question: Question[Any]) -> Iterator[list[str]]:
        """Plain answers to offer the question, in groups that are equally literal."""
        return plain_answers(self._chart(text, question), question, self._scene.names)


def _asked_about(chart: Chart) -> str:
    """A name alone asks how it stands."""
    names = {name.plain for name in chart.at(0, Sort.NAME) if name.end == len(chart.words) and not name.members}
    return names.pop() if len(names) == 1 else ""
