"""The ladder of dice from d4 to d12, on which a modifier changes the die and adds nothing to the roll."""

from fractions import Fraction
from functools import cache
from math import prod
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, WithJsonSchema

from referee.common.errors import Refusal

LADDER = (4, 6, 8, 10, 12)


def shifted(sides: int, steps: int) -> int | None:
    """None once it falls off the bottom."""
    rung = min(LADDER.index(sides) + steps, len(LADDER) - 1)
    return LADDER[rung] if rung >= 0 else None


@cache
def beats(die: int, against: tuple[int, ...]) -> Fraction:
    """The chance that one die rolls higher than the best of the others."""
    wins = sum(prod(min(face - 1, sides) for sides in against) for face in range(1, die + 1))
    return Fraction(wins, die * prod(against))


def _on_the_ladder(sides: int) -> int:
    if sides not in LADDER:
        raise Refusal(f"There is no d{sides} on the ladder. Choose d4, d6, d8, d10 or d12.")
    return sides


Die = Annotated[
    int,
    BeforeValidator(lambda value: value.strip().lower().rpartition("d")[2] if isinstance(value, str) else value),
    AfterValidator(_on_the_ladder),
    WithJsonSchema({"type": ["string", "integer"], "examples": ["d8"]}),
]
"""A die of the ladder, as a field of a data file."""
