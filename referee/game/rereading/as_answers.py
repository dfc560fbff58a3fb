"""Reading a refused part as the answer to a question, or to several."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE, may_see
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.parsing import Vocabulary
from referee.engine.questions import Answer, Question
from referee.engine.rulings import Breach
from referee.engine.viewing import view_of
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
    ways = [_plain_answer, _answers_in_turn]
    for way in reversed(ways) if paused.question.event and ", " in part.text else ways:
        if answer := way(runner, vocabulary, part, paused):
            return answer
    return []


def _answers_in_turn(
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


def answers_before_next(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, *, is_the_last_try: bool = False
) -> list[Typed]:
    """Typed before the `next` that would ask for them, or straight after it: a roll that is owed, or a turn's start."""
    call = vocabulary.as_call(vocabulary.parse("next"))
    if part.sender != UMPIRE:
        return []
    runner = runner.for_trials()
    says_next = isinstance(part, Call) and part.command is call.command
    if says_next:
        part = vocabulary.parse(part.text.partition(" ")[2])
    try:
        play, question = runner.attempt(call)
    except Refusal:
        return []
    if not question or not may_see(runner.viewer, question.audience):
        return []
    paused = Paused(call, tuple(play.answers), (), question, play.state, [])
    is_owed = play.state.turn == runner.position.table.turn
    says_who_starts = " " in part.text and part.text.split()[-1].lower() in play.sides
    if is_owed and says_who_starts and is_the_last_try:
        raise Refusal(f"The next turn cannot start yet. Type next, for this: {question.text}")
    if says_next or (is_owed and _all_have_acted(runner)):
        answers = as_an_answer(runner, vocabulary, part, paused)
        if says_next and not answers and part.text[:1].isdigit():
            raise Refusal(f"That does not answer what comes next, so type next alone. It asks: {question.text}")
        if says_next and not answers and part.text:
            _answered(runner, paused, part.text, part)
    else:
        # One answer alone, such as a card's name, is too little to end a turn for.
        answers = _answers_in_turn(runner, vocabulary, part, paused, fewest=2) if question.event else []
        if not answers and says_who_starts and question.event and not is_owed:
            answers = _plain_answer(runner, vocabulary, part, paused)
            if is_the_last_try and not answers:
                # The turn's own questions say best what is wrong with it.
                _answered(runner, paused, part.text, part)
    return [call.as_reading_of(part), *answers] if answers else []


def _all_have_acted(runner: StepRunner) -> bool:
    """With tracking off, only the table knows."""
    state, units = runner.position.table, view_of(runner.looking()).units
    return not state.tracked or all(unit.activation == "done" for unit in units if unit.side == state.up)


def _plain_answer(runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused) -> list[Typed]:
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
        play, question = _answered(runner, paused, answer, part)
    except Breach:
        return answer
    except Refusal:
        return None
    return play.state, question and question.key, span


def _answered(runner: StepRunner, paused: Paused, answer: str, part: Typed) -> Attempt:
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
