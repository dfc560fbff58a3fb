"""A spoken line that answers several questions in turn: `air support on the brain, no bugs, M.I. first`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from referee.common.errors import Refusal
from referee.engine.commands.calls import Call
from referee.engine.questions import Answer, Question
from referee.engine.rulings import Breach
from referee.game.steps import StepRunner
from referee.reading.reader import Reader

_MOST_TRIALS = 150
"""Each runs the waiting command again."""


class Answered(NamedTuple):
    answers: tuple[str, ...]
    """In plain form."""
    rest: str = ""
    """What follows a comma, once no question is left."""


class AnswerSplitter:
    def __init__(self, runner: StepRunner, reader: Reader, call: Call, text: str, *, secret: bool) -> None:
        self._runner, self._reader, self._call, self._secret = runner, reader, call, secret
        self._words, self._trials = text.split(), 0
        self.breach: Breach | None = None
        """The first answer that was understood, but is against the rules."""

    def split(self, question: Question[Any], given: Sequence[Answer], start: int = 0) -> Answered | None:
        for end in self._ends(question, start):
            is_a_pause = self._words[end - 1].endswith(",")
            said, rest = " ".join(self._words[start:end]).rstrip(","), " ".join(self._words[end:])
            if not (found := self._only_answer(said, question, given)):
                continue
            answer, so_far, following = found
            if not rest or (is_a_pause and not following and len(self._words[end:]) > 1):
                return Answered((answer,), rest)
            goes_on = following and (is_a_pause or following.event == question.event)
            if following and goes_on and (later := self.split(following, so_far, end)):
                return later._replace(answers=(answer, *later.answers))
        return None

    def _ends(self, question: Question[Any], start: int) -> Iterator[int]:
        """At the next comma, or before it within one event, or else at a later one."""
        commas = [end for end, word in enumerate(self._words, 1) if end > start and word.endswith(",")]
        first, *later = dict.fromkeys([*commas, len(self._words)])
        yield first
        yield from range(first - 1, start, -1) if question.event else ()
        yield from later

    def _only_answer(
        self, said: str, question: Question[Any], given: Sequence[Answer]
    ) -> tuple[str, Sequence[Answer], Question[Any] | None] | None:
        # Outside an event, a loose reading of a few words is more likely to be wrong than meant.
        readings = islice(self._reader.answers(said, question), None if question.event else 2)
        for answers in ([said], *readings) if said else ():
            taken = [(answer, *after) for answer in answers if (after := self._after(answer, question, given))]
            if taken:
                answer, state, so_far, following = taken[0]
                return (answer, so_far, following) if all(each[1] == state for each in taken) else None
        return None

    def _after(
        self, answer: str, question: Question[Any], given: Sequence[Answer]
    ) -> tuple[object, Sequence[Answer], Question[Any] | None] | None:
        self._trials += 1
        if self._trials > _MOST_TRIALS:
            return None
        try:
            play, following = self._runner.attempt(
                self._call, (*given, Answer.of(question, answer, secret=self._secret))
            )
        except Refusal as refusal:
            self.breach = self.breach or (refusal if isinstance(refusal, Breach) else None)
            return None
        return play.state, tuple(play.answers), following
