"""Reading a refused part as the answer to a question, or to several."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.common.errors import Refusal
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.parsing import Vocabulary
from referee.engine.questions import Answer, Question
from referee.engine.rulings import Breach
from referee.game import running_on, standing
from referee.game.position import Paused
from referee.game.rereading.answers_in_turn import AnswerSplitter
from referee.game.rereading.as_commands import plain_commands
from referee.game.rereading.readers import plain_parts, reader_for
from referee.game.steps import Attempt, StepRunner
from referee.reading.choosing import MOST_CHOICES, distinct
from referee.reading.reader import MOST_WORDS, Unread
from referee.reading.troubles import Ambiguous

REST = "rest"
"""The answer that leaves all of a command's remaining questions to the program."""


def as_an_answer(runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused) -> list[Typed]:
    """Commas part the answers of an event, but elsewhere are more likely within one answer."""
    ways = [plain_answer, answers_in_turn]
    for way in reversed(ways) if paused.question.event and ", " in part.text else ways:
        if answer := way(runner, vocabulary, part, paused):
            return answer
    return []


def answers_in_turn(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused, fewest: int = 1
) -> list[Typed]:
    text = part.text.lstrip("= ")
    if not (paused.question.event or ", " in text) or text.endswith("!") or len(text.split()) > MOST_WORDS:
        return []
    splitter = AnswerSplitter(runner, reader_for(runner, vocabulary, part), paused.call, text, secret=part.secret)
    if not (found := splitter.split(paused.question, paused.answers)):
        if splitter.breach and (", " in text or fewest > 1):
            raise splitter.breach
        return []
    if len(answers := list(found.answers)) < fewest:
        return []
    with suppress(Refusal):
        # If they can be run together, that is the quick way to learn.
        answers = [" ".join(answers)] if running_on.split(runner, paused, " ".join(answers)) == answers else answers
    parts = plain_parts(vocabulary, "; ".join(f"= {answer}" for answer in answers), part)
    rest = replace(vocabulary.parse(found.rest, part.sender), secret=part.secret, marked=part.marked)
    return [*parts, rest] if found.rest else parts


def plain_answer(runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused) -> list[Typed]:
    text, forced = part.text.lstrip("= ").rstrip("! "), "!" if part.text.endswith("!") else ""
    with suppress(Unread):
        for answers in reader_for(runner, vocabulary, part).answers(text, paused.question):
            outcomes = {answer: _after_answer(runner, paused, answer + forced, part) for answer in answers}
            if accepted := distinct({answer: outcome for answer, outcome in outcomes.items() if outcome}):
                if accepted[1:]:
                    raise Ambiguous([f"= {answer}{forced}" for answer in accepted[:MOST_CHOICES]])
                return plain_parts(vocabulary, f"= {accepted[0]}{forced}", part)
    return []


def _after_answer(runner: StepRunner, paused: Paused, answer: str, part: Typed) -> object:
    """What would come of it, or None if the question does not take it."""
    if answer == REST:
        return answer
    answer, span = standing.split(answer, paused.question) or (answer, "")
    try:
        play, question = answered(runner, paused, answer, part)
    except Breach:
        return answer
    except Refusal:
        return None
    return play.state, question and question.key, span


def answered(runner: StepRunner, paused: Paused, answer: str, part: Typed) -> Attempt:
    """On a copy of the game. The answer may run on through several questions."""
    given = paused.answers
    question: Question[Any] | None = paused.question
    for each in running_on.split(runner, paused, answer):
        assert question
        play, question = runner.attempt(paused.call, (*given, Answer.of(question, each, secret=part.secret)))
        given = tuple(play.answers)
    return Attempt(play, question)


def order_that_answers(
    runner: StepRunner, vocabulary: Vocabulary, part: Response, paused: Paused, refusal: Refusal
) -> list[Typed]:
    """`= b fires at w1` is the order `fire b w1`, which the question takes as its answer."""
    with suppress(Refusal):
        order = replace(vocabulary.parse(part.answer, part.sender), secret=part.secret, marked=part.marked)
        first, *more = plain_commands(runner, vocabulary, order, refusal)
        verb, words = (first.command.verb, first.words) if isinstance(first, Call) and not more else ("", "")
        if verb == "undo" or (verb and paused.question.claims(verb, words)):
            return [first]
    raise refusal
