"""The results table, and the dice."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from referee.chance.dice import D6
from referee.common.errors import Malformed, Unusable
from referee.common.wording import counted, quoted
from referee.engine.book import Book
from referee.engine.questions import Question
from referee.engine.rulings import Roll
from referee.rules.ogre.asking import Ask, dice_in_words, faces_in_words, put_to
from referee.rules.ogre.book import TREADS, OgreBook, ratio_of
from referee.rules.ogre.state import OgrePlay

NONE, D, X = "-", "D", "X"
_WORDS = {"x": X, "kill": X, "hit": X, "d": D, "disable": D, "ne": NONE, "miss": NONE}
_CALL = r"(?:(?:kill|hit|disable)(?:\s+[0-9]{1,2})?|ne|miss|x|d|[1-6])"
DECLARED = rf"{_CALL}(?:[\s,]+{_CALL})*"


class AttackResult(NamedTuple):
    result: str
    die: int = 0
    """0 if none was rolled, or only the result was called."""


class AttackOdds(NamedTuple):
    column: str
    faces: str
    bonus: int = 0

    def on(self, die: int) -> AttackResult:
        return AttackResult(self.faces[min(die + self.bonus, len(self.faces)) - 1], die)

    def chance(self, results: str) -> Fraction:
        return Fraction(sum(self.on(die).result in results for die in range(1, 7)), 6)

    @property
    def is_certain(self) -> bool:
        return self.on(1).result == self.on(6).result

    @property
    def is_hopeless(self) -> bool:
        return self.faces == NONE * 6

    def needs(self, results: str = D + X) -> str:
        """`D on 3-4, X on 5-6`."""
        faces = {result: [die for die in range(1, 7) if self.on(die).result == result] for result in results}
        return ", ".join(f"{result} on {faces_in_words(some)}" for result, some in faces.items() if some)

    def __str__(self) -> str:
        return f"{self.column}, +{self.bonus}" if self.bonus else self.column


def at_column(book: OgreBook, column: str) -> AttackOdds:
    return AttackOdds(column, book.rules.results.columns[column])


def odds_of(book: OgreBook, attack: Fraction | int, defence: int, bonus: int = 0) -> AttackOdds:
    """The column at or below the true ratio. Against no defence, any attack gets the best column."""
    columns = sorted(book.rules.results.columns, key=ratio_of)
    if reached := [column for column in columns if attack and attack >= ratio_of(column) * defence]:
        return at_column(book, reached[-1])._replace(bonus=bonus)
    return AttackOdds(f"below {columns[0]}", NONE * 6)


def attack_odds(book: Book, attack: float, defence: int) -> tuple[str, dict[str, Fraction]]:
    """For `referee odds --attack --defence`."""
    assert isinstance(book, OgreBook)
    if not (0 < attack <= 10_000 and 0 <= defence <= 10_000):
        raise Unusable("An attack is above 0, and a defence is 0 or more. Give two such strengths, up to 10000.")
    odds = odds_of(book, Fraction(attack), defence)
    chances = {"destroyed": odds.chance(X), "disabled": odds.chance(D), "none": odds.chance(NONE)}
    return f"Attack {attack:g} on defence {defence}: {odds}", chances


def read_outcomes(text: str, odds: Sequence[AttackOdds]) -> list[AttackResult]:
    """Faces or results, in order. Where only results are called, the rest are misses."""
    if not re.fullmatch(DECLARED, text):
        raise Malformed(f"{quoted(text)} is not a result. Give the face of the die, or x, d or ne.")
    calls: list[str] = []
    for call in re.findall(_CALL, text):
        word, _, count = call.partition(" ")
        calls += [word] * int(count or 1)
    if len(calls) > len(odds) or (len(calls) < len(odds) and any(call.isdigit() for call in calls)):
        raise Malformed(f"That is {counted(len(calls), 'result')} for {counted(len(odds), 'roll')}. Give one for each.")
    calls += ["ne"] * (len(odds) - len(calls))
    return [
        each.on(int(call)) if call.isdigit() else AttackResult(_WORDS[call])
        for each, call in zip(odds, calls, strict=True)
    ]


def attacks_question(
    play: OgrePlay,
    side: str,
    what: str,
    odds: Sequence[AttackOdds],
    purpose: str,
    *,
    outcome: Callable[[str], Sequence[str]] | None = None,
    examples: Sequence[str] = (),
    words: Iterable[str] = (),
) -> Question[list[AttackResult]]:
    """One question for all the dice. An attack whose result is certain needs none.

    `outcome` reads any other kind of answer, as a result for each attack.
    """
    live = [each for each in odds if not each.is_certain]

    def with_the_certain(results: Iterable[AttackResult]) -> list[AttackResult]:
        thrown = iter(results)
        return [AttackResult(each.on(1).result) if each.is_certain else next(thrown) for each in odds]

    def read(answer: str) -> list[AttackResult]:
        if outcome and not re.fullmatch(rf"{DECLARED}|[0-9](?:[\s,]+[0-9])*", answer):
            results = [AttackResult(result) for result in outcome(answer)]
        else:
            results = with_the_certain(read_outcomes(answer, live)) if live else read_outcomes(answer, odds)
        _warn_of_the_impossible(play, odds, results)
        return results

    several = " ".join(str(5 - number % 4) for number in range(len(live)))
    possible = [word for word in ("x", "d", "ne") if all(each.chance(_WORDS[word]) for each in live)]
    for_several = ["hit 1", "ne"] if {"x", "ne"} <= set(possible) else []
    calls = for_several if live[1:] else possible
    question = Question(
        key=f"roll {what} {len(live)}",
        text="",
        examples=[several, *examples, *calls],
        read=read,
        default=lambda: with_the_certain(each.on(play.streams.roll(D6).total) for each in live),
        rolled=None if live else True,
        words=list(words),
    )
    return put_to(play, side, question, f"{dice_in_words(len(live))}{', in order,' if live[1:] else ''} for {purpose}.")


def _warn_of_the_impossible(play: OgrePlay, odds: Sequence[AttackOdds], results: Sequence[AttackResult]) -> None:
    pairs = zip(odds, results, strict=True)
    for each, result in dict.fromkeys((each, its.result) for each, its in pairs if not each.chance(its.result)):
        where = f"on {each.column}" if each.column == TREADS else f"at {each}" if each.column else "here"
        called = "no effect" if result == NONE else result
        play.say(f"No roll gives {called} {where}. It stands as called: undo if that was a slip.", "warning")


def roll_attacks(
    play: OgrePlay, question: Question[list[AttackResult]], declared: str = "", ask: Ask | None = None
) -> list[AttackResult]:
    if declared:
        return question.read(declared)
    return question.default() if question.rolled else (ask or play.ask)(question)


def dice_of(names: Iterable[str], outcomes: Sequence[AttackResult]) -> tuple[Roll, ...]:
    """Under these names, for `why`. An attack that needed no die has none."""
    named = zip(names, outcomes, strict=True)
    return tuple(Roll(what=name, pool=str(D6), total=each.die, faces=(each.die,)) for name, each in named if each.die)
