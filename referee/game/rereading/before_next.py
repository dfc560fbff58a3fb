"""Reading a refused part as the answers to what `next` would ask: a roll that is owed, or a turn's start."""

from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE, may_see
from referee.engine.commands.calls import Call, Typed
from referee.engine.commands.parsing import Vocabulary
from referee.engine.viewing import view_of
from referee.game.position import Paused
from referee.game.rereading.as_answers import answered, answers_in_turn, as_an_answer, plain_answer
from referee.game.steps import StepRunner


def answers_before_next(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, *, is_the_last_try: bool = False
) -> list[Typed]:
    """With or without the `next`. On the last try, a line that is plainly meant so is told what is wrong with it."""
    if part.sender != UMPIRE:
        return []
    runner, call = runner.for_trials(), vocabulary.as_call(vocabulary.parse("next"))
    try:
        play, question = runner.attempt(call)
    except Refusal:
        return []
    if not question or not may_see(runner.viewer, question.audience):
        return []
    says_next = isinstance(part, Call) and part.command is call.command
    if says_next:
        part = vocabulary.parse(part.text.partition(" ")[2])
    paused = Paused(call, tuple(play.answers), (), question, play.state, [])
    is_owed = play.state.turn == runner.position.table.turn
    says_who_starts = " " in part.text and part.text.split()[-1].lower() in play.sides
    if is_owed and says_who_starts and is_the_last_try:
        raise Refusal(f"The next turn cannot start yet. Type next, for this: {question.text}")
    if says_next:
        answers = _after_next(runner, vocabulary, part, paused)
    elif is_owed and _all_have_acted(runner):
        answers = as_an_answer(runner, vocabulary, part, paused)
    elif question.event:
        # One answer alone, such as a card's name, is too little to end a turn for.
        answers = answers_in_turn(runner, vocabulary, part, paused, fewest=2)
        if not answers and says_who_starts and not is_owed:
            answers = _start_of_a_turn(runner, vocabulary, part, paused, is_the_last_try=is_the_last_try)
    else:
        answers = []
    return [call.as_reading_of(part), *answers] if answers else []


def _after_next(runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused) -> list[Typed]:
    if (answers := as_an_answer(runner, vocabulary, part, paused)) or not part.text:
        return answers
    if part.text[0].isdigit():
        raise Refusal(f"That does not answer what comes next, so type next alone. It asks: {paused.question.text}")
    # The question itself says best what is wrong.
    answered(runner, paused, part.text, part)
    return []


def _start_of_a_turn(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, paused: Paused, *, is_the_last_try: bool
) -> list[Typed]:
    answers = plain_answer(runner, vocabulary, part, paused)
    if is_the_last_try and not answers:
        answered(runner, paused, part.text, part)
    return answers


def _all_have_acted(runner: StepRunner) -> bool:
    """With tracking off, only the table knows."""
    state, units = runner.position.table, view_of(runner.looking()).units
    return not state.tracked or all(unit.activation == "done" for unit in units if unit.side == state.up)
