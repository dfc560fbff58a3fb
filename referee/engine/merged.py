"""One event, one question: several rolls or choices that are asked for together."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar, cast

from referee.common.errors import Malformed
from referee.common.wording import counted
from referee.engine.play import AnyPlay
from referee.engine.questions import Pause, Question

T = TypeVar("T")
Outcome = Callable[[str, Sequence[Question[T]]], list[T] | None]
"""Reads an answer that settles all these parts at once, such as `all pass`. None if the answer is no such thing."""


def ask_together(
    play: AnyPlay,
    heading: str,
    parts: Sequence[Question[T]],
    *,
    outcome: Outcome[T] = lambda answer, parts: None,
    examples: Sequence[str] = (),
    words: Sequence[str] = (),
) -> list[T]:
    """The answer to each part. `examples` and `words` are those of the outcome.

    An answer may give the outcome, or several parts with a / between them, or just the next part. So a script or a
    save from when they were separate questions still plays: `=` alone takes only the next part, and `= rest` all.
    """
    answers: list[T] = []
    while left := parts[len(answers) :]:
        answers += play.ask(_merged(heading, left, outcome, examples, words))
    return answers


@contextmanager
def part_of(event: str, hint: str = "") -> Iterator[None]:
    """For an event whose questions turn on each other's answers, and so cannot be listed beforehand.

    One line may answer all that are asked within it, in order. The hint is added to each, to say what may follow.
    """
    try:
        yield
    except Pause as pause:
        pause.question = replace(pause.question, event=event, text=f"{pause.question.text} {hint}".rstrip())
        raise


def _merged(
    heading: str, parts: Sequence[Question[T]], outcome: Outcome[T], examples: Sequence[str], words: Sequence[str]
) -> Question[list[T]]:
    first = parts[0]

    def read(answer: str) -> list[T]:
        if (settled := outcome(answer, parts)) is not None:
            return settled
        # With no spaces round it, a / is a fraction or is the first part's own.
        given = answer.split(" / ") if parts[1:] else [answer]
        if len(given) > len(parts):
            raise Malformed(f"That is {len(given)} answers, and there are only {counted(len(parts), 'part')} left.")
        try:
            return [part.read(text.strip()) for part, text in zip(parts, given, strict=False)]
        except Malformed:
            # One number for each part needs no / between them.
            if parts[1:] and len(numbers := re.split(r"[\s,/]+", answer)) == len(parts) and "".join(numbers).isdigit():
                return [part.read(number) for part, number in zip(parts, numbers, strict=True)]
            raise

    each = "".join(f"\n  {part.text}" for part in parts)
    in_order = " / ".join(part.examples[0] for part in parts[:3] if part.examples)
    # It keeps the first part's key, owner and the rest.
    return replace(
        cast(Question[list[T]], first),
        text=f"{heading}{each}" if parts[1:] else first.text,
        examples=[*examples, in_order, "rest"] if parts[1:] else [*examples, *first.examples],
        read=read,
        default=lambda: [first.default()],
        words=[*words, *first.words],
        marks=[mark for part in parts for mark in part.marks],
    )
