"""How Shock Force puts a roll to the players."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from referee.chance.dice import Pool, Throw
from referee.engine.questions import Question, roll_question
from referee.engine.speech import to_roll
from referee.rules.shockforce.state import ShockPlay

T = TypeVar("T")
U = TypeVar("U")


def rolled_by(play: ShockPlay, side: str, question: Question[T], topic: str, instruction: str) -> Question[T]:
    return replace(question, text=f"{topic}. {to_roll(play, side)} {instruction}.", owner=side)


def or_outcome(
    roll: Question[T], outcome: Callable[[str], U | None], examples: Sequence[str], words: Sequence[str] = ()
) -> Question[T | U]:
    """A roll that also takes what came of it. `outcome` gives None for an answer that is no such thing."""
    return replace(
        cast(Question[T | U], roll),
        read=lambda answer: roll.read(answer) if (declared := outcome(answer)) is None else declared,
        examples=[*roll.examples, *examples],
        words=[*roll.words, *words],
    )


def side_rolls(play: ShockPlay, side: str, what: str, pool: Pool, meaning: str, *, topic: str = "") -> Throw:
    """`what` identifies the question in a save, and is its topic unless another is given."""
    question = roll_question(play.streams, what, pool)
    return play.ask(rolled_by(play, side, question, topic or what, f"{pool.in_words}, {meaning}"))
