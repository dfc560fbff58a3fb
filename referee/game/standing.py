"""Standing answers, which silence an optional question for the turn or for the game."""

from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import Question
from referee.game.transaction import Transaction
from referee.saves.history import Standing

_SPANS = {"turn": "for the rest of this turn", "game": "from now on"}


def split(text: str, question: Question[Any]) -> tuple[str, str] | None:
    """The answer and the span of `pass turn`. Only an answer that suits every such question can stand."""
    answer, _, span = text.lower().rpartition(" ")
    general = {"pass", "all", question.passing, *(question.words if question.key.startswith("choose") else ())}
    if question.passing is None or span not in _SPANS or (answer and answer not in general):
        return None
    return answer or question.passing, span


def _topic(question: Question[Any]) -> str:
    """What all the questions of a kind have in common. The rest of a key says which move or which unit."""
    return question.key if question.key.startswith("choose") else question.key.partition(" ")[0]


def answers(transaction: Transaction, question: Question[Any], turn: int) -> list[str]:
    """They turn on nothing that is hidden, so that a silence gives nothing away."""
    wanted = (question.owner, _topic(question))
    every = transaction.position.history.standing if question.passing is not None else ()
    return [each.answer for each in every if (each.owner, each.topic) == wanted and each.turn in (0, turn)]


def begin(transaction: Transaction, question: Question[Any], answer: str, span: str, audience: str) -> None:
    turn = transaction.position.table.turn if span == "turn" else 0
    new = Standing(owner=question.owner, topic=_topic(question), answer=answer, turn=turn)
    others = [
        each for each in transaction.position.history.standing if (each.owner, each.topic) != (new.owner, new.topic)
    ]
    transaction.record("standing", answers=[each.model_dump() for each in (*others, new)])
    side = transaction.ruleset.sides(transaction.position.table).get(question.owner)
    whose, usual = f" for the {side.title}" if side else "", answer or "the usual one"
    said = f"The answer to that question{whose} is {usual} {_SPANS[span]}. Type ask to be asked again."
    transaction.say(said, "note", audience)


@command(Kind.GAME, "ask [SIDE]", examples=["ask"], by=PUBLIC)
def ask(transaction: Transaction, side: str = "") -> None:
    """Cancel standing answers, so that their questions are asked again.

    To give one, add `turn` or `game` to the answer to an optional question: `= pass turn`, or "pass until I say".
    """
    if transaction.sender != UMPIRE and side not in ("", transaction.sender):
        raise Refusal("A side can cancel only its own standing answers. Type ask alone.")
    owner = side if transaction.sender == UMPIRE else transaction.sender
    kept = [each for each in transaction.position.history.standing if owner and each.owner != owner]
    transaction.record("standing", answers=[each.model_dump() for each in kept])
    transaction.tell("Every question will be asked again.")
