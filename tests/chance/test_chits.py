from collections import Counter
from fractions import Fraction

import pytest

from referee.chance.chits import Chit, Pot
from referee.chance.streams import Streams
from referee.common.errors import Malformed

R1, R3, Y0, BOOM = Chit("red", 1), Chit("red", 3), Chit("yellow", 0), Chit("boom")
COUNTS = {R1: 3, R3: 1, Y0: 2, BOOM: 2}
POT = Pot({**COUNTS, Chit("green", 2): 0})


def test_chits_are_drawn_without_replacement_and_the_pot_is_then_refilled():
    streams = Streams(1, {})
    assert [Counter(POT.draw(streams, 8)) for _ in range(3)] == [COUNTS] * 3


def test_each_chit_is_as_likely_as_any_other():
    streams = Streams(2, {})
    drawn = Counter(POT.draw(streams, 2)[1] for _ in range(2000))
    assert {chit: count / 250 for chit, count in drawn.items()} == pytest.approx(COUNTS, abs=0.25)


def test_the_same_seed_draws_the_same_chits():
    assert POT.draw(Streams(3, {}), 8) == POT.draw(Streams(3, {}), 8) != POT.draw(Streams(4, {}), 8)


@pytest.mark.parametrize("text", ["r3 y0 boom", "R3 Y0 BOOM", "red 3 yellow 0 b", "r3y0boom", "  r 3  y0  bo "])
def test_chits_are_read_as_they_are_called_out(text):
    assert POT.read(text) == [R3, Y0, BOOM]


def test_what_is_shown_can_be_typed():
    assert POT.read(" ".join(map(str, COUNTS))) == list(COUNTS)


@pytest.mark.parametrize(
    "text", ["r2", "g2", "r", "3", "boom 1", "blue1", "r-1", "y0003", "boom0001", "r" + "1" * 5000]
)
def test_a_chit_that_is_not_in_the_pot_is_refused(text):
    with pytest.raises(Malformed, match="There is no chit"):
        POT.read(text)


def test_a_draw_cannot_hold_more_of_a_chit_than_the_pot_does():
    POT.require([BOOM, BOOM, R3])
    with pytest.raises(Malformed, match="only 1 of R3"):
        POT.require([R3, R3])


def test_every_draw_is_listed_with_its_chance():
    odds = dict(POT.draws(2, lambda chit: chit))
    assert sum(odds.values()) == 1
    assert (odds[R1, R1], odds[R1, BOOM], odds[BOOM, BOOM]) == (Fraction(3, 28), Fraction(6, 28), Fraction(1, 28))
    assert (R3, R3) not in odds


def test_chits_of_the_same_worth_are_counted_together():
    odds = dict(POT.draws(2, lambda chit: chit.kind == "red"))
    assert odds == {(R1, R1): Fraction(6, 28), (R1, Y0): Fraction(16, 28), (Y0, Y0): Fraction(6, 28)}
