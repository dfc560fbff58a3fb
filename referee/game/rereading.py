"""Giving the reader a second try at what the plain grammar has refused. So an accepted line keeps its meaning."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.common.errors import Malformed, Refusal
from referee.engine.audience import UMPIRE, may_see
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.command import Kind
from referee.engine.commands.parsing import Vocabulary
from referee.engine.questions import Answer, Question
from referee.engine.rulings import Breach
from referee.game import running_on, standing
from referee.game.position import Paused, Position
from referee.game.steps import StepRunner
from referee.reading.choosing import MOST_CHOICES, Legality, Trial, distinct
from referee.reading.reader import Reader, Unread
from referee.reading.troubles import Ambiguous, NoFit, UnknownWord
from referee.saves.history import History

REST = "rest"
"""The answer that leaves all of a command's remaining questions to the program."""


def reader_for(runner: StepRunner, vocabulary: Vocabulary, part: Typed) -> Reader:
    viewer = runner.clients[UMPIRE].viewer if part.sender == UMPIRE else part.sender
    if part.secret and not may_see(viewer, runner.ruleset.keeper):
        viewer = runner.ruleset.keeper
    play = runner.looking(viewer)

    def attempt(line: str) -> Trial:
        """On what the sender knows, and only as far as the first die."""
        trial, outcomes = StepRunner(runner.ruleset, Position(play.state, History()), runner.clients, part.sender), []
        try:
            for call in map(vocabulary.as_call, vocabulary.parse_line(line, part.sender)):
                if call.command.kind is Kind.GAME:
                    return Trial(Legality.LEGAL, line)
                done, question = trial.attempt(call, sealed=True)
                trial.update(state=done.state)
                outcomes.append((done.state, question and question.key, [entry.text for entry in done.entries]))
        except Breach as breach:
            return Trial(Legality.BREACH, (line.partition(" ")[0], str(breach)))
        except Refusal:
            return Trial(Legality.IMPOSSIBLE, line)
        return Trial(Legality.LEGAL, outcomes)

    return Reader(vocabulary, play, attempt)


def plain_form(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, refusal: Refusal, *, bare_answer: bool
) -> list[Typed]:
    """What a refused part comes to, as an answer or as commands. If it comes to nothing, a refusal is raised."""
    paused = runner.position.paused if bare_answer or isinstance(part, Response) else None
    if part.was_read or isinstance(refusal, Breach | Ambiguous) or (isinstance(part, Response) and not paused):
        raise refusal
    if paused and (answer := _plain_answer(runner, vocabulary, part, paused)):
        return answer
    if paused and isinstance(part, Response):
        return _order_that_answers(runner, vocabulary, part, paused, refusal)
    try:
        return plain_commands(runner, vocabulary, part, refusal)
    except (UnknownWord, NoFit):
        if paused:
            raise refusal from None
        raise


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
    given = paused.answers
    question: Question[Any] | None = paused.question
    try:
        for each in running_on.split(runner, paused, answer):
            assert question
            play, question = runner.attempt(paused.call, (*given, Answer.of(question, each, secret=part.secret)))
            given = tuple(play.answers)
    except Breach:
        return answer
    except Refusal:
        return None
    return play.state, question and question.key, span


def _order_that_answers(
    runner: StepRunner, vocabulary: Vocabulary, part: Response, paused: Paused, refusal: Refusal
) -> list[Typed]:
    """`= b fires at w1` is the order `fire b w1`, which the question takes as its answer."""
    with suppress(Refusal):
        order = replace(vocabulary.parse(part.answer, part.sender), secret=part.secret, marked=part.marked)
        first, *more = plain_commands(runner, vocabulary, order, refusal)
        if isinstance(first, Call) and not more and paused.question.claims(first.command.verb, first.words):
            return [first]
    raise refusal


def plain_commands(runner: StepRunner, vocabulary: Vocabulary, part: Typed, refusal: Refusal) -> list[Typed]:
    """The commands that a part comes to. If it comes to none, the more helpful of the two refusals is raised."""
    reader = reader_for(runner, vocabulary, part)
    is_plain = isinstance(part, Call) and is_plain_command(runner, part) and reader.knows(part)
    if is_plain and not _could_be_completed(runner, part):
        raise refusal
    forced = "!" if part.text.endswith("!") else ""
    try:
        line = reader.commands(part.text.rstrip("! "))
    except Ambiguous as ambiguous:
        raise Ambiguous([_each(choice, forced) for choice in ambiguous.choices]) from None
    except Malformed as trouble:
        raise (trouble if not is_plain and _says_more(trouble, part, refusal) else refusal) from None
    parts = plain_parts(vocabulary, _each(line, forced), part)
    if is_plain and isinstance(part, Call) and any(not each.text.startswith(part.command.verb) for each in parts):
        raise refusal
    return parts


def plain_parts(vocabulary: Vocabulary, line: str, typed: Typed) -> list[Typed]:
    return [part.as_reading_of(typed) for part in vocabulary.parse_line(line, typed.sender)]


def is_plain_command(runner: StepRunner, part: Typed) -> bool:
    try:
        return isinstance(part, Call) and part.arguments(runner.playing(part)) is not None
    except Refusal:
        return False


def _could_be_completed(runner: StepRunner, part: Typed) -> bool:
    """An order in plain form may still lack its unit, or name several that act one at a time."""
    if not isinstance(part, Call) or part.command.kind is not Kind.ORDER or not part.words:
        return False
    return "who" not in part.arguments(runner.playing(part)) or "," in part.words.split()[0]


def _each(line: str, suffix: str) -> str:
    return "; ".join(command + suffix for command in line.split("; "))


def _says_more(trouble: Malformed, part: Typed, refusal: Refusal) -> bool:
    """The plain grammar knows its own slots best, so long as it has stumbled at the right word."""
    if isinstance(trouble, Unread):
        return False
    if isinstance(part, Call) and isinstance(trouble, UnknownWord):
        return trouble.word not in str(refusal).lower().partition(" for example")[0]
    return not isinstance(part, Call) or not isinstance(trouble, NoFit)
