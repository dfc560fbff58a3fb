"""The statistics of a run of games, against arithmetic done apart from the program."""

import pytest

from referee.bots.balance import Rate, Spread


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_wilsons_interval(wins, games, interval):
    assert Rate.of(wins, games) == pytest.approx((wins / games, *interval), abs=1e-4)


def test_a_spread_gives_the_middle_four_fifths():
    spread = Spread.of(range(101))
    assert (spread.mean, spread.tenth, spread.median, spread.ninetieth, spread.most) == (50, 10, 50, 90, 100)
    assert str(Spread.of([7])) == "7.0 (7 to 7)"
