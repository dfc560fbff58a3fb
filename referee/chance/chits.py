"""A pot of chits: coloured numbers and a few specials, drawn without replacement."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple

from referee.chance.streams import Streams
from referee.common.errors import Malformed
from referee.common.wording import listed, quoted

MOST_CHITS = 10
"""In one draw. Exact odds on more would keep the umpire waiting."""


class Chit(NamedTuple):
    kind: str
    """A colour, or the name of a special."""
    value: int | None = None

    def __str__(self) -> str:
        return self.kind.upper() if self.value is None else f"{self.kind[0].upper()}{self.value}"


class Pot:
    def __init__(self, counts: Mapping[Chit, int]) -> None:
        self.counts = {chit: count for chit, count in counts.items() if count}
        self._chits = [chit for chit, count in counts.items() for _ in range(count)]

    def __len__(self) -> int:
        return len(self._chits)

    def draw(self, streams: Streams, count: int) -> tuple[Chit, ...]:
        left = list(self._chits)
        return tuple(left.pop(streams.below(len(left), "chits")) for _ in range(count))

    def read(self, text: str) -> list[Chit]:
        """Chits as called out: `r3 y0 boom`, `red 3`, or a special's first letters."""
        chits = []
        for word, digits in re.findall(r"([^\s0-9]*)\s*([0-9]*)", text.lower()):
            if word or digits:
                value = int(digits) if 0 < len(digits) <= 3 else None
                fits = [chit for chit in self.counts if word and chit.kind.startswith(word) and chit.value == value]
                if len(fits) != 1 or len(digits) > 3:
                    specials = listed((chit.kind for chit in self.counts if chit.value is None), "or")
                    raise Malformed(f"There is no chit {quoted(word + digits)}. Write r3, y0, g1, {specials}.")
                chits += fits
        return chits

    def require(self, drawn: Sequence[Chit]) -> None:
        for chit, count in Counter(drawn).items():
            if count > self.counts[chit]:
                raise Malformed(f"The pot holds only {self.counts[chit]} of {chit}. Check the chits.")

    def draws(self, count: int, worth: Callable[[Chit], object]) -> Iterator[tuple[tuple[Chit, ...], Fraction]]:
        """Every draw, with its chance. Chits of the same worth are counted as one kind, to keep the list short."""
        first: dict[object, Chit] = {}
        alike = Counter[Chit]()
        for chit, number in self.counts.items():
            alike[first.setdefault(worth(chit), chit)] += number
        for drawn in combinations_with_replacement(alike, count):
            if ways := prod(comb(alike[chit], times) for chit, times in Counter(drawn).items()):
                yield drawn, Fraction(ways, comb(len(self), count))
