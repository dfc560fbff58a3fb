"""Giving the reader a second try at what the plain grammar has refused. So an accepted line keeps its meaning."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from referee.common.errors import Malformed, Refusal
from referee.engine.audience import UMPIRE, may_see
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.command import Kind
from referee.engine.commands.names import find_place
from referee.engine.commands.parsing import Vocabulary
from referee.engine.play import AnyPlay, Play
from referee.engine.questions import Answer, Question
from referee.engine.rulings import Breach
from referee.engine.state import State
from referee.engine.viewing import view_of
from referee.game import running_on, standing
from referee.game.answers_in_turn import AnswerSplitter
from referee.game.position import Paused, Position
from referee.game.recent import recent_orders, state_before
from referee.game.steps import StepRunner
from referee.reading.amendments import is_a_correction
from referee.reading.choosing import MOST_CHOICES, Legality, Trial, distinct
from referee.reading.lexicon import lexicon_of
from referee.reading.naming import names_in
from referee.reading.reader import MOST_WORDS, Reader, Unread
from referee.reading.scanning import first_verbs, split_words
from referee.reading.troubles import Ambiguous, NoFit, UnknownWord
from referee.saves.history import History

REST = "rest"
"""The answer that leaves all of a command's remaining questions to the program."""


def reader_for(runner: StepRunner, vocabulary: Vocabulary, part: Typed, state: State[Any] | None = None) -> Reader:
    viewer = runner.clients[UMPIRE].viewer if part.sender == UMPIRE else part.sender
    if part.secret and not may_see(viewer, runner.ruleset.keeper):
        viewer = runner.ruleset.keeper
    known = runner.ruleset.known_to(state or runner.position.table, viewer)
    play: AnyPlay = Play(runner.ruleset, known, viewer=viewer, audience=viewer)

    def attempt(line: str) -> Trial:
        """On what the sender knows, and only as far as the first die."""
        trial, outcomes = StepRunner(runner.ruleset, Position(play.state, History()), runner.clients, part.sender), []
        has_a_warning = False
        try:
            for call in map(vocabulary.as_call, vocabulary.parse_line(line, part.sender)):
                if call.command.kind is Kind.GAME:
                    return Trial(Legality.LEGAL, line)
                done, question = trial.attempt(call, sealed=True)
                trial.update(state=done.state)
                # Two orders that stop at the same question may yet end differently.
                to_come = (question.key, _named_in(call, done)) if question else None
                outcomes.append((done.state, to_come, [entry.text for entry in done.entries]))
                has_a_warning |= any(entry.tone == "warning" for entry in done.entries)
        except Breach as breach:
            return Trial(Legality.BREACH, (line.partition(" ")[0], str(breach)))
        except Refusal:
            return Trial(Legality.IMPOSSIBLE, line)
        return Trial(Legality.LEGAL, outcomes, has_a_warning)

    return Reader(vocabulary, play, attempt, lambda: (each.call for each in recent_orders(runner.position, vocabulary)))


def _named_in(call: Call, play: AnyPlay) -> list[str]:
    """The places. Whatever turns on the models is in the question's key."""
    return [name for name in names_in(call) if find_place(play, name)]


def plain_form(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, refusal: Refusal, *, bare_answer: bool
) -> list[Typed]:
    """What a refused part comes to, as an answer or as commands. If it comes to nothing, a refusal is raised."""
    paused = runner.position.paused if bare_answer or isinstance(part, Response) else None
    if part.was_read or isinstance(refusal, Breach | Ambiguous) or (isinstance(part, Response) and not paused):
        raise refusal
    if paused and (answer := _as_an_answer(runner, vocabulary, part, paused)):
        return answer
    if paused and isinstance(part, Response):
        return _order_that_answers(runner, vocabulary, part, paused, refusal)
    may_start_a_turn = bare_answer and not paused
    try:
        commands = plain_commands(runner, vocabulary, part, refusal)
    except Malformed as trouble:
        if may_start_a_turn and (start := _answers_before_next(runner, vocabulary, part)):
            return start
        if paused and isinstance(trouble, UnknownWord | NoFit):
            raise refusal from None
        raise
    if paused and any(isinstance(each, Call) and each.command.verb == "remove" for each in commands):
        # It was more likely meant as the answer, and a wrong removal is costly.
        raise Ambiguous(
            ["; ".join(each.text for each in commands)], "That does not answer the question. It may mean this."
        )
    # `nothing h3 mi` also has the shape of a shot that misses.
    has_no_verb = not first_verbs(lexicon_of(runner.ruleset.book, vocabulary), part.text)
    return (may_start_a_turn and has_no_verb and _answers_before_next(runner, vocabulary, part)) or commands


def _as_an_answer(runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused) -> list[Typed]:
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


def _answers_before_next(runner: StepRunner, vocabulary: Vocabulary, part: Typed) -> list[Typed]:
    """Typed before the `next` that would ask for them, or straight after it: a roll that is owed, or a turn's start."""
    call = vocabulary.as_call(vocabulary.parse("next"))
    if part.sender != UMPIRE or runner.has_secrets_to_keep:
        return []
    says_next = isinstance(part, Call) and part.command is call.command
    if says_next:
        part = vocabulary.parse(part.text.partition(" ")[2])
    try:
        play, question = runner.attempt(call)
    except Refusal:
        return []
    if not question:
        return []
    paused = Paused(call, tuple(play.answers), (), question, play.state, [])
    if says_next or (play.state.turn == runner.position.table.turn and _all_have_acted(runner)):
        answers = _as_an_answer(runner, vocabulary, part, paused)
    else:
        # One answer alone, such as a card's name, is too little to end a turn for.
        answers = _answers_in_turn(runner, vocabulary, part, paused, fewest=2) if question.event else []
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
        verb, words = (first.command.verb, first.words) if isinstance(first, Call) and not more else ("", "")
        if verb == "undo" or (verb and paused.question.claims(verb, words)):
            return [first]
    raise refusal


def plain_commands(runner: StepRunner, vocabulary: Vocabulary, part: Typed, refusal: Refusal) -> list[Typed]:
    """The commands that a part comes to. If it comes to none, the more helpful of the two refusals is raised."""
    reader = reader_for(runner, vocabulary, part)
    is_plain = isinstance(part, Call) and is_plain_command(runner, part) and reader.knows(part)
    if is_plain and _may_start_with_a_unit(runner, part):
        with suppress(Malformed):
            if reader.is_legal(line := reader.commands(part.text)):
                return plain_parts(vocabulary, line, part)
    if is_plain and not _could_be_completed(runner, part):
        raise refusal
    forced = "!" if part.text.endswith("!") else ""
    try:
        line = _read(runner, vocabulary, part, reader)
    except Ambiguous as ambiguous:
        raise Ambiguous([_each(choice, forced) for choice in ambiguous.choices], ambiguous.heading) from None
    except Malformed as trouble:
        raise (trouble if not is_plain and _says_more(trouble, part, refusal) else refusal) from None
    parts = plain_parts(vocabulary, _each(line, forced), part)
    if is_plain and isinstance(part, Call) and any(not each.text.startswith(part.command.verb) for each in parts):
        raise refusal
    return parts


def _read(runner: StepRunner, vocabulary: Vocabulary, part: Typed, reader: Reader) -> str:
    """A line that sounds like a correction is one, unless it is a legal order as it stands."""
    text = part.text.rstrip("! ")
    last = next(recent_orders(runner.position, vocabulary), None) if is_a_correction(split_words(text)[0]) else None
    if not last or part.sender != UMPIRE:
        return reader.commands(text)
    with suppress(Malformed):
        line = reader.commands(text)
        is_doubtful = "; amend" in line or (line.startswith("amend") and last.call.command.verb == "move")
        if reader.is_legal(line) and not is_doubtful:
            return line
    before, now = state_before(runner.position, last), runner.looking().state.models
    fallen = [model.name for model in before.on_table() if model.name in now and now[model.name].fate]
    return reader_for(runner, vocabulary, part, before).amendment(text, fallen) or reader.commands(text)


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


def _may_start_with_a_unit(runner: StepRunner, part: Typed) -> bool:
    """`b d v to lz` has the shape of a look, as b is short for one."""
    is_a_look = isinstance(part, Call) and part.command.kind is Kind.LOOK
    return is_a_look and part.text.partition(" ")[0] in runner.playing(part).state.units


def _each(line: str, suffix: str) -> str:
    return "; ".join(command + suffix for command in line.split("; "))


def _says_more(trouble: Malformed, part: Typed, refusal: Refusal) -> bool:
    """The plain grammar knows its own slots best, so long as it has stumbled at the right word."""
    if isinstance(trouble, Unread):
        return False
    if isinstance(part, Call) and isinstance(trouble, UnknownWord):
        return trouble.word not in str(refusal).lower().partition(" for example")[0]
    return not isinstance(part, Call) or not isinstance(trouble, NoFit)
