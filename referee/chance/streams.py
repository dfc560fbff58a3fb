"""The program's random numbers. Each depends only on the seed, its stream's name, and how many that has given.

Winding a count back repeats its rolls, which is why undo never re-rolls. Drawing from one stream
cannot shift another, so a secret draw leaves the public dice alone.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import TypeVar

from referee.chance.dice import Pool, Throw

T = TypeVar("T")


class Streams:
    def __init__(self, seed: int, counts: Mapping[str, int]) -> None:
        self._seed = seed
        self.counts = dict(counts)

    def below(self, limit: int, stream: str = "dice") -> int:
        """A whole number from 0 up to, but not including, the limit."""
        count = self.counts.get(stream, 0)
        self.counts[stream] = count + 1
        # A hash, unlike the random module, gives the same dice under every Python version.
        digest = blake2b(f"{self._seed}/{stream}/{count}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % limit

    def roll(self, pool: Pool, stream: str = "dice") -> Throw:
        faces = tuple(self.below(pool.sides, stream) + 1 for _ in range(pool.count))
        return Throw(pool.total(faces), faces)

    def shuffled(self, things: Sequence[T], stream: str) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left), stream)) for _ in things]
