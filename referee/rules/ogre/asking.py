"""Putting questions to the players: whose roll it is, and one answer for all the parts of an event."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import TracebackType
from typing import Any, Protocol, Self, TypeVar, cast

from referee.chance.dice import Pool, Throw
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted, slug
from referee.engine.audience import UMPIRE
from referee.engine.merged import ask_together
from referee.engine.questions import Question, roll_question
from referee.engine.rulings import Roll, rolled
from referee.engine.speech import to_roll
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay

T = TypeVar("T")
U = TypeVar("U")


class Ask(Protocol):
    """`play.ask`, or something that stands in front of it."""

    def __call__(self, question: Question[T], /) -> T: ...


def read_by(question: Question[Any], read: Callable[[str], U], default: Callable[[], U], **changes: Any) -> Question[U]:
    """The same question, with answers of another type."""
    return replace(cast(Question[U], question), read=read, default=default, **changes)


def roller(play: OgrePlay, side: str) -> str:
    """Who throws this side's dice. In solitaire, the player throws the Tarantuloids' too."""
    if side in play.sides and not army_of(play, side).automatic:
        return side
    people = [other for other in play.sides if not army_of(play, other).automatic]
    return people[0] if side in play.sides and len(people) == 1 else UMPIRE


def put_to(play: OgrePlay, side: str, question: Question[T], instruction: str) -> Question[T]:
    """Makes a question of dice into this side's."""
    owner = roller(play, side)
    return replace(question, text=f"{to_roll(play, owner)} {instruction}", owner=owner)


def dice_in_words(count: int) -> str:
    return counted(count, "die", "dice")


def faces_in_words(faces: Sequence[int]) -> str:
    return f"{faces[0]}-{faces[-1]}" if faces[1:] else str(faces[0])


def in_parts(answer: str) -> list[str]:
    return [part.strip() for part in answer.split(" / ")]


class Event:
    """The questions of one event, where each answer decides what is asked next.

    An answer may run ahead, with a / between its parts. The questions that those parts answer are then not put.
    """

    def __init__(self, play: OgrePlay) -> None:
        self._play = play
        self._ahead: list[str] = []
        self._forced, self._given_at = False, 0
        self._misfit: Refusal | None = None
        """What to say if an answer that was passed on suits no later question either."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if self._ahead and not error:
            spare = quoted(" / ".join(self._ahead))
            self._give_up(Malformed(f"Nothing is left for {spare} to answer. Leave it out."))

    def forget(self) -> None:
        """The event has ended early, and needs no more of what was given."""
        self._ahead = []

    def ask(self, question: Question[T], /, split: Callable[[str], Sequence[str]] = in_parts) -> T:
        def read(answer: str) -> tuple[T, Sequence[str]]:
            first, *later = split(answer)
            return question.read(first), later

        return self._answer(question, read)

    def interrupt(self, question: Question[T]) -> T:
        """An optional question before a roll. Answering the roll passes it, as typing the next order does."""

        def read(answer: str) -> tuple[T, Sequence[str]]:
            try:
                return question.read(answer), ()
            except Refusal as refusal:
                if answer.partition(" ")[0] in ("rest", *question.words):
                    raise
                self._misfit = refusal
                return question.read(question.passing or ""), [answer]

        return self._answer(question, read)

    def _answer(self, question: Question[T], read: Callable[[str], tuple[T, Sequence[str]]]) -> T:
        play = self._play
        # Dice that are the program's to roll cannot be chosen by answering ahead.
        if self._ahead and (question.rolled is False or play.table_dice):
            try:
                with play.forcing(self._forced):
                    value, later = read(self._ahead.pop(0))
            except Refusal as refusal:
                self._give_up(refusal)
            else:
                self._ahead[:0] = later
                return value
        value, later = play.ask(read_by(question, read, lambda: (question.default(), ())))
        if later:
            self._ahead, self._forced, self._given_at = list(later), play.answers[-1].forced, len(play.answers)
        return value

    def _give_up(self, refusal: Refusal) -> None:
        """Once the table has answered something else, the faulty answer can no longer be typed again."""
        if len(self._play.answers) == self._given_at or not self._play.table_dice:
            raise self._misfit or refusal
        self._play.say(f"The rest of an earlier answer is not used. {refusal}", "warning")
        self._ahead = []


def die_question(
    play: OgrePlay, side: str, what: str, purpose: str, dice: int = 1, outcomes: Mapping[str, int] | None = None
) -> Question[Roll]:
    """`what` names the roll for `why`. Each of `outcomes` may be said in place of the number that it stands for."""
    pool, named = Pool(dice), outcomes or {}
    plain = roll_question(play.streams, what, pool)
    question = Question(
        key=plain.key,
        text="",
        examples=[*plain.examples, *list(named)[:2]],
        read=lambda answer: rolled(
            what, pool, Throw(named[slug(answer)]) if slug(answer) in named else plain.read(answer)
        ),
        default=lambda: rolled(what, pool, plain.default()),
        rolled=None,
        words=named,
    )
    return put_to(play, side, question, f"{dice_in_words(dice)} for {purpose}.")


def roll(play: OgrePlay, side: str, what: str, purpose: str, dice: int = 1, ask: Ask | None = None) -> Roll:
    return (ask or play.ask)(die_question(play, side, what, purpose, dice))


def thrown(*dice: Roll) -> tuple[Roll, ...]:
    """Of these single dice, those whose faces were given, and not just their outcomes."""
    return tuple(die for die in dice if die.faces)


def roll_for_each(
    play: OgrePlay, questions: Mapping[str, Question[Roll]], purpose: str, outcomes: tuple[str, str]
) -> list[Roll]:
    """One die for each of these pieces. The answer may instead name those for whom the first outcome holds."""
    names, (picked, left) = list(questions), outcomes

    def outcome(answer: str, parts: Sequence[Question[Roll]]) -> list[Roll] | None:
        left_to_roll, words = names[-len(parts) :], re.split(r"[\s,]+", answer)
        if len(words) == len(parts) and all(word.isdigit() for word in words):
            return [part.read(word) for part, word in zip(parts, words, strict=True)]
        known = {each: name for name in left_to_roll for each in (name, play.state.models[name].unit)}
        if answer not in ("all", "none") and not known.keys() >= set(words):
            return None
        chosen = left_to_roll if answer == "all" else [known.get(word) for word in words]
        return [part.read(picked if name in chosen else left) for name, part in zip(left_to_roll, parts, strict=True)]

    parts, units = list(questions.values()), [play.state.models[name].unit for name in names]
    heading = f"{purpose}. Or name each that is {picked}."
    return ask_together(play, heading, parts, outcome=outcome, examples=["none"], words=["all", "none", *units])


def by_lot(play: OgrePlay, side: str, what: str, choices: Sequence[str]) -> str:
    """One of them, each as likely as the next. At the table, each has an equal share of a die's faces."""
    if len(choices) == 1:
        return choices[0]
    share, purpose = 6 // len(choices), what.replace("The ", "the ", 1)

    def read(answer: str) -> str:
        if answer in choices:
            return answer
        # Any before the last were too high, and were rolled again.
        dice = [int(die) for die in answer.split()] if re.fullmatch("[1-6]( [1-6])*", answer) else []
        highest = share * len(choices)
        if dice and dice[-1] <= highest and all(die > highest for die in dice[:-1]):
            chosen = choices[(dice[-1] - 1) // share]
            # It may have come in a run of dice, so show what it was used for.
            play.say(f"For {purpose}, the {dice[-1]} picks {chosen}.")
            return chosen
        raise Malformed(f"{quoted(answer)} picks none of them. Roll again, or name one of {listed(choices, 'or')}.")

    question = Question(
        key=f"lot {what} {listed(choices)}",
        text="",
        examples=choices[:6],
        read=read,
        default=lambda: choices[play.streams.below(len(choices))],
        rolled=None,
        words=choices,
    )
    if not share:
        return play.ask(put_to(play, side, question, f"draw lots for {purpose}, among {listed(choices)}."))
    shares = (
        f"{faces_in_words(range(n * share + 1, (n + 1) * share + 1))} for {each}" for n, each in enumerate(choices)
    )
    again = " Roll anything higher again." if share * len(choices) < 6 else ""
    return play.ask(put_to(play, side, question, f"1 die for {purpose}: {', '.join(shares)}.{again}"))
