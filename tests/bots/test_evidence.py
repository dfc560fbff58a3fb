"""The tests and intervals, against printed tables and sums worked out apart from the program."""

import math
from itertools import combinations_with_replacement, product

import pytest

from referee.bots.comparisons import compare
from referee.bots.evidence import chance_of_split, chance_of_spread, difference_in_mean, difference_in_share
from tests.bots.made_up import made_up, split


def test_the_chance_of_a_split_is_the_share_of_all_ways_that_are_as_uneven():
    ways = [sum(tosses) for tosses in product((0, 1), repeat=10)]
    for heads in range(11):
        assert chance_of_split(heads, 10 - heads) == sum(abs(way - 5) >= abs(heads - 5) for way in ways) / 1024
    assert chance_of_split(0, 0) == 1


def test_a_great_many_tosses_agree_with_the_exact_sum():
    exact = 2 * sum(math.comb(2100, heads) for heads in range(1001)) / 2**2100
    assert chance_of_split(1000, 1100) == pytest.approx(exact, abs=1e-4)


def test_a_difference_in_share_counts_only_the_games_that_changed_hands():
    # With one added each way, 13 and 4 of 50: 0.18 ± 1.96 * sqrt((0.34 - 0.0324) / 50).
    # Of 32768 ways for 15 tosses, 1 + 15 + 105 + 455 have three heads or fewer.
    found = difference_in_share([1] * 12 + [-1] * 3 + [0] * 33)
    assert found == pytest.approx((9 / 48, 0.0263, 0.3337, 2 * 576 / 32768), abs=1e-4)


def test_a_few_games_that_agree_prove_nothing_either_way():
    alike, unlike = difference_in_share([0] * 8), difference_in_share([1] * 5)
    assert (alike.low, alike.high) == pytest.approx((-0.2772, 0.2772), abs=1e-4)
    assert not unlike.is_evident()
    assert difference_in_share([1] * 6).is_evident()


@pytest.mark.parametrize(("up", "down"), [(0.05, 0.05), (0.25, 0.25), (0.3, 0.1), (0.1, 0.0)])
def test_over_every_possible_result_the_interval_covers_the_truth_and_false_alarms_are_rare(up, down):
    covered = alarms = 0
    for gained, changed in combinations_with_replacement(range(41), 2):
        lost, same = changed - gained, 40 - changed
        chance = (
            math.comb(40, gained) * math.comb(40 - gained, lost) * up**gained * down**lost * (1 - up - down) ** same
        )
        found = difference_in_share([1] * gained + [-1] * lost + [0] * same)
        covered += chance * (found.low <= up - down <= found.high)
        alarms += chance * (up == down and found.is_evident())
    assert covered > 0.94
    assert alarms < 0.05


def test_students_own_example_of_two_sleeping_draughts():
    found = difference_in_mean([1.2, 2.4, 1.3, 1.3, 0, 1, 1.8, 0.8, 4.6, 1.4])
    assert found == pytest.approx((1.58, 0.7001, 2.4599, 0.00283), abs=1e-4)


@pytest.mark.parametrize(("games", "t"), [(2, 12.706), (3, 4.303), (4, 3.182), (31, 2.042), (121, 1.98), (5001, 1.96)])
def test_the_margin_of_a_mean_follows_the_table_of_t(games, t):
    found = difference_in_mean([1, -1, *[0] * (games - 2)])
    assert found.high / math.sqrt(2 / (games - 1) / games) == pytest.approx(t, abs=1e-3)


def test_scores_with_no_spread_are_judged_by_their_signs():
    assert difference_in_mean([3]) is None
    assert (difference_in_mean([3, 3]).p, difference_in_mean([0, 0]).p) == (0.5, 1)


def test_the_chance_of_a_spread_is_near_the_share_of_all_deals_that_are_as_wide():
    """Of three runs, the same one wins alone on each of three seeds in 3 deals of 27. The fourth tells nothing."""
    assert chance_of_spread([[1, 1, 1, 1], [0, 0, 0, 1], [0, 0, 0, 1]]) == pytest.approx(1 / 9, abs=0.02)
    assert chance_of_spread([[1, 0], [0, 1]]) == 1


def test_games_are_compared_seed_by_seed():
    """Both win 58 against 50. One gains 8 and loses none; the other gains 28 and loses 20."""
    first = split(50)
    (steady,), (noisy,) = compare(first, [split(58)]), compare(first, [made_up("b" * 20 + "m" * 58 + "b" * 22)])
    assert steady.wins["mi"].difference.mean == noisy.wins["mi"].difference.mean == 0.08
    assert steady.verdict == "Evidence of a difference: more wins for M.I. and fewer wins for Bugs."
    assert noisy.verdict == "No evidence of a difference."


@pytest.mark.parametrize(("others", "is_evident"), [(2, True), (3, False)])
def test_a_change_must_be_clearer_when_it_is_one_of_many(others, is_evident):
    """Seven games gained and none lost has a chance of 1 in 64. That is under 5% shared by 3, but not by 4."""
    found = compare(split(50), [split(57), *[split(50)] * others])
    assert [each.changes_wins for each in found] == [is_evident, *[False] * others]


def test_with_draws_each_sides_wins_are_a_comparison_of_their_own():
    """Six gained and none lost has a chance of 1 in 32."""
    (decided,), (drawn,) = (compare(made_up(loss * 6), [made_up("m" * 6)]) for loss in "b-")
    assert (decided.judged, decided.changes_wins) == (["mi"], True)
    assert (drawn.judged, drawn.changes_wins) == (["mi", "bugs"], False)


def test_a_score_can_differ_where_wins_do_not():
    (found,) = compare(made_up("mmmm", scores=[10, 20, 30, 40]), [made_up("mmmm", scores=[19, 31, 39, 51])])
    # The differences are 9, 11, 9, 11: 10 ± 3.182 * sqrt(4 / 3) / 2.
    assert str(found.scores["mi"]) == "+10.0 (+8.2 to +11.8)"
    assert found.verdict == "No evidence of a difference in wins. There is evidence of a higher score for M.I."
