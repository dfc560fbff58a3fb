"""Dice that are rolled for their own sake: pools added together, read as tens and units, or set against each other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.chance.dice import D6, MOST_DICE, Pool, Throw, read_pool, read_throw
from referee.common.errors import Malformed
from referee.common.wording import listed, quoted

_VERSUS = r"\s*(?:versus|against|vs\.?|v)\s*"
_MOST_POOLS = 10


class Term(NamedTuple):
    pool: Pool
    times: int = 1
    """What its total counts for: -1 if it is taken off, and 10 for the tens of a d66."""


class Sum(NamedTuple):
    """One player's dice."""

    name: str
    terms: tuple[Term, ...]
    explodes: bool
    """It was written with a !, which asks for something that is not done."""

    def throw(self, throws: Sequence[Throw]) -> Throw:
        total = sum(term.times * throw.total for term, throw in zip(self.terms, throws, strict=True))
        return Throw(total, tuple(face for throw in throws for face in throw.faces))

    @property
    def in_words(self) -> str:
        places = {1: "", 10: " for the tens", 100: " for the hundreds"}
        return listed(term.pool.in_words + places.get(term.times, " to take off") for term in self.terms)

    def read(self, text: str) -> list[Throw]:
        """Every face, or each pool's total. The digits of a d66 may be run together."""
        if len(self.terms) == 1:
            return [read_throw(text, self.terms[0].pool)]
        numbers = text.replace(",", " ").replace("+", " ").split()
        if any(abs(term.times) > 1 for term in self.terms) and len(numbers) < len(self.terms):
            numbers = list("".join(numbers))
        counts = [term.pool.count for term in self.terms]
        if len(numbers) not in (len(counts), sum(counts)):
            raise Malformed(f"That is not a roll of {self.name}. Give each face, in order.")
        taken = counts if len(numbers) == sum(counts) else [1] * len(counts)
        groups = [" ".join(numbers.pop(0) for _ in range(count)) for count in taken]
        return [read_throw(group, term.pool) for group, term in zip(groups, self.terms, strict=True)]


def read_sums(text: str) -> list[Sum]:
    """`d6+d8` is one sum, and `3d6 v 2d6` is two."""
    sums = [_read_sum(side) for side in re.split(_VERSUS, text.strip())]
    pools = [term.pool for each in sums for term in each.terms]
    if len(sums) > 2:
        raise Malformed(f"{quoted(text)} has more than two sides. Roll one against one other.")
    if len(pools) > _MOST_POOLS or sum(pool.count for pool in pools) > 2 * MOST_DICE:
        raise Malformed(f"{quoted(text)} is too many dice. Roll it in parts.")
    return sums


def _read_sum(text: str) -> Sum:
    name, terms = "", []
    # A sign starts a new pool only if dice follow it. Otherwise it is a bonus, as in d6+1.
    first, *rest = re.split(r"\s*([+-])\s*(?=[0-9]*d[0-9%])", text.replace("!", ""))
    for sign, written in zip(["", *rest[::2]], [first, *rest[1::2]], strict=True):
        pool, times = read_pool(written.replace("d%", "d100").replace("d666", "d66")), -1 if sign == "-" else 1
        if pool.sides != 66:
            terms.append(Term(pool, times))
            name += f"{sign}{pool}"
            continue
        if pool != Pool(1, 66):
            raise Malformed("A d66 is two dice, read as tens and units. Roll one at a time, with nothing added.")
        places = (100, 10, 1) if "d666" in written else (10, 1)
        terms += [Term(D6, times * place) for place in places]
        name += f"{sign}d{'6' * len(places)}"
    return Sum(name, tuple(terms), "!" in text)


def read_answer(text: str, sums: Sequence[Sum]) -> list[list[Throw]]:
    """The sides are set apart by a v. It can be left out if every face, or every total, is given."""
    sides = re.split(_VERSUS, text)
    if len(sides) < len(sums):
        numbers, (ours, theirs) = text.replace(",", " ").split(), (each.terms for each in sums)
        is_totals = len(numbers) == len(ours) + len(theirs)
        split = len(ours) if is_totals else sum(term.pool.count for term in ours)
        sides = [" ".join(numbers[:split]), " ".join(numbers[split:])]
    if len(sides) != len(sums) or not all(sides):
        raise Malformed(f"That is not a roll of {' v '.join(each.name for each in sums)}. Give each face, in order.")
    return [each.read(side) for each, side in zip(sums, sides, strict=True)]
