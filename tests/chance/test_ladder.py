from fractions import Fraction
from itertools import product

import pytest
from pydantic import TypeAdapter

from referee.chance.ladder import Die, beats, shifted


@pytest.mark.parametrize(
    ("sides", "steps", "expected"),
    [(8, 0, 8), (8, 1, 10), (12, -2, 8), (12, -4, 4), (10, 3, 12), (4, -1, None), (8, -5, None)],
)
def test_a_shift_moves_along_the_ladder_and_can_fall_off_the_bottom(sides, steps, expected):
    assert shifted(sides, steps) == expected


@pytest.mark.parametrize("die", [4, 6, 8, 10, 12])
def test_a_die_must_roll_strictly_above_the_best_of_the_others(die):
    for against in [(4,), (12,), (10, 6), (4, 8, 6)]:
        rolls = list(product(*(range(1, sides + 1) for sides in (die, *against))))
        assert beats(die, against) == Fraction(sum(own > max(others) for own, *others in rolls), len(rolls))


@pytest.mark.parametrize("written", [8, "8", "d8", " D8 "])
def test_a_file_may_write_a_die_with_or_without_its_d(written):
    assert TypeAdapter(Die).validate_python(written) == 8


def test_a_die_that_is_not_on_the_ladder_is_refused():
    with pytest.raises(ValueError, match="no d20 on the ladder"):
        TypeAdapter(Die).validate_python("d20")
