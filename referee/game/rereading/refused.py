"""Whether a refused part is an answer, commands, or neither."""

from referee.common.errors import Malformed, Refusal
from referee.engine.audience import UMPIRE
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.parsing import Vocabulary
from referee.engine.rulings import Breach
from referee.game.rereading.as_answers import as_an_answer, order_that_answers
from referee.game.rereading.as_commands import plain_commands
from referee.game.rereading.before_next import answers_before_next
from referee.game.steps import StepRunner
from referee.reading.language import language
from referee.reading.lexicon import lexicon_of
from referee.reading.scanning import first_verbs
from referee.reading.troubles import Ambiguous, NoFit, UnknownWord


def plain_form(
    runner: StepRunner, vocabulary: Vocabulary, part: Typed, refusal: Refusal, *, bare_answer: bool
) -> list[Typed]:
    """What a refused part comes to, as an answer or as commands. If it comes to nothing, a refusal is raised."""
    paused = runner.position.paused if bare_answer or isinstance(part, Response) else None
    if part.was_read or isinstance(refusal, Breach | Ambiguous) or (isinstance(part, Response) and not paused):
        raise refusal
    if paused and (answer := as_an_answer(runner, vocabulary, part, paused)):
        return answer
    if paused and isinstance(part, Response):
        return order_that_answers(runner, vocabulary, part, paused, refusal)
    said = first_verbs(lexicon_of(runner.ruleset.book, vocabulary), part.text)
    # An attack that is not understood must not be taken for the losses to something that is owed.
    may_start_a_turn = bare_answer and not paused and not _is_an_attack(runner, part, said)
    try:
        commands = plain_commands(runner, vocabulary, part, refusal)
    except Malformed as trouble:
        if may_start_a_turn and (start := answers_before_next(runner, vocabulary, part, is_the_last_try=True)):
            return start
        if paused and isinstance(trouble, UnknownWord | NoFit):
            raise refusal from None
        if runner.position.paused and part.sender == UMPIRE and isinstance(trouble, NoFit):
            raise NoFit(f"{trouble} To answer the question, start with =.") from None
        raise
    verbs = {each.command.verb for each in commands if isinstance(each, Call)}
    has_no_verb = not said
    if paused and verbs == {"state"} and has_no_verb and not part.text.endswith("?"):
        raise refusal
    if paused and "remove" in verbs:
        # It was more likely meant as the answer, and a wrong removal is costly.
        raise Ambiguous(
            ["; ".join(each.text for each in commands)], "That does not answer the question. It may mean this."
        )
    # `nothing h3 mi` also has the shape of a shot that misses.
    if may_start_a_turn and has_no_verb:
        is_doubtful = verbs == {"fire"} and not _starts_with_a_unit(runner, part)
        return answers_before_next(runner, vocabulary, part, is_the_last_try=is_doubtful) or commands
    return commands


def _is_an_attack(runner: StepRunner, part: Typed, verbs: list[str]) -> bool:
    return not {*language().hostile, "reserve"}.isdisjoint(verbs) and _starts_with_a_unit(runner, part)


def _starts_with_a_unit(runner: StepRunner, part: Typed) -> bool:
    return part.text.partition(" ")[0].lower() in runner.looking().state.units
