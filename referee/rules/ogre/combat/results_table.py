"""The results table, and the dice."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from referee.chance.dice import D6, Pool
from referee.common.errors import Malformed, Unusable
from referee.common.wording import counted, listed, quoted
from referee.engine.book import Book
from referee.engine.questions import Question
from referee.engine.rulings import Roll, rolled
from referee.rules.ogre.book import OgreBook, ratio_of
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


def roll_attacks(play: OgrePlay, what: str, odds: Sequence[AttackOdds], declared: str = "") -> list[AttackResult]:
    """Asks once for all the dice. An attack whose result is certain needs none."""
    if declared:
        return read_outcomes(declared, odds)
    live = [each for each in odds if not each.is_certain]
    several = " ".join(str(5 - number % 4) for number in range(len(live)))
    in_order = ", in that order" if len(live) > 1 else ""
    question = Question(
        key=f"roll {what} {len(live)}",
        text=f"{what}: roll {counted(len(live), 'die', 'dice')}{in_order}.",
        examples=[several, "hit 1", "ne"] if len(live) > 1 else ["5", "x", "d", "ne"],
        read=lambda answer: read_outcomes(answer, live),
        default=lambda: [each.on(play.streams.roll(D6).total) for each in live],
        rolled=None,
    )
    thrown = iter(play.ask(question) if live else ())
    return [AttackResult(each.on(1).result) if each.is_certain else next(thrown) for each in odds]


def dice_of(names: Iterable[str], outcomes: Sequence[AttackResult]) -> tuple[Roll, ...]:
    """Under these names, for `why`. An attack that needed no die has none."""
    named = zip(names, outcomes, strict=True)
    return tuple(Roll(what=name, pool=str(D6), total=each.die, faces=(each.die,)) for name, each in named if each.die)


def roll(play: OgrePlay, what: str, dice: int = 1) -> Roll:
    return rolled(what, Pool(dice), play.roll(what, Pool(dice)))


def by_lot(play: OgrePlay, what: str, choices: Sequence[str]) -> str:
    """One of them, each as likely as the next. At the table, each has an equal share of a die's faces."""
    if len(choices) == 1:
        return choices[0]
    share = 6 // len(choices)

    def read(answer: str) -> str:
        if answer in choices:
            return answer
        if re.fullmatch("[1-6]", answer) and int(answer) <= share * len(choices):
            return choices[(int(answer) - 1) // share]
        raise Malformed(f"{quoted(answer)} picks none of them. Roll again, or name one of {listed(choices, 'or')}.")

    def faces(number: int) -> str:
        first, last = number * share + 1, (number + 1) * share
        return f"{first}-{last} " if share > 1 else f"{first} " if share else ""

    return play.ask(
        Question(
            key=f"lot {what} {listed(choices)}",
            text=f"{what}, at random: {', '.join(faces(number) + choice for number, choice in enumerate(choices))}.",
            examples=choices[:6],
            read=read,
            default=lambda: choices[play.streams.below(len(choices))],
            rolled=None,
            words=choices,
        )
    )
