"""Pools of dice: how they are written, and what their faces add up to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator, WithJsonSchema

from referee.common.errors import Malformed
from referee.common.wording import counted, listed, quoted

MOST_DICE = 40
MOST_SIDES = 100
MOST_PIPS = 800
"""Dice times sides. Exact odds on a bigger pool would keep the umpire waiting."""

_POOL = re.compile(
    r"(?P<count>[0-9]{0,6})(?:d(?P<sides>[0-9]{1,6})|(?=k))"
    r"(?P<drops>(?:(?:kh|kl|k|dl|dh)[0-9]{0,6}|-(?:lowest|highest)(?:dice|die)?)*)"
    r"(?P<bonus>[+-][0-9]{1,4})?"
)
_DROP = re.compile(r"(kh|kl|k|dl|dh|lowest|highest)([0-9]*)")


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice rolled together. Some of the lowest or highest may be left out of the total."""

    count: int
    sides: int = 6
    drop_lowest: int = 0
    drop_highest: int = 0
    bonus: int = 0

    @property
    def kept(self) -> int:
        return self.count - self.drop_lowest - self.drop_highest

    @property
    def least(self) -> int:
        return self.kept + self.bonus

    @property
    def most(self) -> int:
        return self.kept * self.sides + self.bonus

    def plus(self, dice: int, *, drop_lowest: int = 0, drop_highest: int = 0) -> "Pool":
        lowest, highest = self.drop_lowest + drop_lowest, self.drop_highest + drop_highest
        return Pool(self.count + dice, self.sides, lowest, highest, self.bonus)

    def total(self, faces: Sequence[int]) -> int:
        return sum(sorted(faces)[self.drop_lowest : self.count - self.drop_highest]) + self.bonus

    @property
    def in_words(self) -> str:
        """To follow "roll": `a d8`, `3 dice`, `4 dice, drop the lowest`. Plain dice are d6s."""
        dice = (
            f"a d{self.sides}"
            if self.count == 1
            else f"{self.count} {'dice' if self.sides == 6 else f'd{self.sides}s'}"
        )
        ends = {"lowest": self.drop_lowest, "highest": self.drop_highest}
        dropped = [f"the {end}" if number == 1 else f"the {number} {end}" for end, number in ends.items() if number]
        steps = [dice, f"drop {listed(dropped)}"] if dropped else [dice]
        if self.bonus:
            steps.append(f"add {self.bonus}" if self.bonus > 0 else f"take off {-self.bonus}")
        return ", ".join(steps)

    def __str__(self) -> str:
        if self.drop_highest:
            drops = (f"dl{self.drop_lowest}" if self.drop_lowest else "") + f"dh{self.drop_highest}"
        else:
            drops = f"kh{self.kept}" if self.drop_lowest else ""
        return f"{self.count}d{self.sides}{drops}" + (f"{self.bonus:+}" if self.bonus else "")


D6 = Pool(1)


def best_of(dice: Sequence[int]) -> str:
    """Dice of these sizes, of which only the best counts: `the higher of a d12 and a d6`."""
    each = listed(Pool(1, sides).in_words for sides in dice)
    return each if len(dice) == 1 else f"the {'higher' if len(dice) == 2 else 'highest'} of {each}"


@dataclass(frozen=True, slots=True)
class Throw:
    """What a pool came to. There are no faces when a player called out only the total."""

    total: int
    faces: tuple[int, ...] = ()

    def __str__(self) -> str:
        if len(self.faces) > 1:
            return f"{' '.join(map(str, self.faces))} = {self.total}"
        return str(self.total)


def read_pool(text: str) -> Pool:
    match = _POOL.fullmatch("".join(text.lower().split()))
    # Closing up the spaces would read "3d6 2" as 3d62.
    if not match or not (match["count"] or match["sides"]) or re.search(r"[0-9]\s+[0-9]", text):
        raise Malformed(f"{quoted(text)} is not a pool of dice. Write it like 3d6, 4d6kh3 or d6+1.")
    pool = Pool(int(match["count"] or 1), int(match["sides"] or 6), bonus=int(match["bonus"] or 0))
    if not (1 <= pool.count <= MOST_DICE and 2 <= pool.sides <= MOST_SIDES):
        raise Malformed(f"{quoted(text)}: a pool has 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides.")
    if pool.count * pool.sides > MOST_PIPS:
        raise Malformed(f"{quoted(text)} is too big. Roll at most {MOST_PIPS // pool.sides}d{pool.sides}.")
    for how, digits in _DROP.findall(match["drops"]):
        number = int(digits or 1)
        dropped = pool.kept - number if how.startswith("k") else number
        if not 0 <= dropped < pool.kept:
            raise Malformed(f"{quoted(text)} must keep between 1 and {pool.count} of its dice.")
        lowest = how in ("k", "kh", "dl", "lowest")
        pool = pool.plus(0, drop_lowest=dropped) if lowest else pool.plus(0, drop_highest=dropped)
    return pool


def _plain(pool: Pool) -> str:
    return f"'{pool.in_words}'" if pool.kept < pool.count else str(pool)


def read_throw(text: str, pool: Pool) -> Throw:
    """Real dice as called out: every face, or just the total."""
    words = text.replace(",", " ").replace("+", " ").split()
    if not words or not all(re.fullmatch(r"-?[0-9]{1,6}", word) for word in words):
        raise Malformed(f"{quoted(text.strip())} is not a roll of {_plain(pool)}. Give each face, or the total.")
    numbers = tuple(map(int, words))
    if len(numbers) == pool.count:
        if pool.sides in (10, 100):
            # The highest face of these dice is marked 0.
            numbers = tuple(face or pool.sides for face in numbers)
        for face in numbers:
            if not 1 <= face <= pool.sides:
                raise Malformed(f"There is no {face} on a d{pool.sides}. Give faces from 1 to {pool.sides}.")
        return Throw(pool.total(numbers), numbers)
    if len(numbers) > 1:
        raise Malformed(f"{_plain(pool)} has {counted(pool.count, 'face')}, not {len(numbers)}. Or give the total.")
    if not pool.least <= numbers[0] <= pool.most:
        raise Malformed(f"{_plain(pool)} cannot total {numbers[0]}. It gives {pool.least} to {pool.most}.")
    return Throw(numbers[0])


Dice = Annotated[
    Pool,
    PlainValidator(lambda value: read_pool(str(value))),
    PlainSerializer(lambda pool: f"{pool}", return_type=str),
    WithJsonSchema({"type": "string", "examples": ["3d6", "4d6kh3"]}),
]
"""A pool as a field of a data file."""
