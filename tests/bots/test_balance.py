"""The statistics of a run of games, against arithmetic done by hand."""

import pytest

from referee.bots.balance import Change, Rate, Spread


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_wilsons_interval(wins, games, interval):
    assert Rate.of(wins, games) == pytest.approx((wins / games, *interval), abs=1e-4)


def test_a_spread_gives_the_middle_four_fifths():
    spread = Spread.of(range(101))
    assert (spread.mean, spread.tenth, spread.median, spread.ninetieth, spread.most) == (50, 10, 50, 90, 100)
    assert str(Spread.of([7])) == "7.0 (7 to 7)"


def test_a_change_on_the_same_seeds_has_the_margin_of_its_differences():
    # The deviation of 1, 1, 0, 0 is the root of a third.
    assert Change.of([1, 1, 0, 0]) == pytest.approx((0.5, 1.96 * 3**-0.5 / 2), abs=1e-4)
