from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from referee.chance.dice import read_pool
from referee.chance.odds import opposed, percent, totals

# Attack dice, how many of the lowest are dropped, defence dice, kill % and tie %.
TABLE = [
    (2, 0, 3, 15.20, 6.94),
    (2, 0, 4, 3.59, 2.49),
    (2, 0, 2, 44.37, 11.27),
    (3, 0, 3, 45.36, 9.28),
    (3, 0, 4, 19.17, 6.55),
    (3, 0, 2, 77.85, 6.94),
    (4, 0, 3, 74.28, 6.55),
    (4, 0, 4, 45.95, 8.09),
    (4, 0, 2, 93.92, 2.49),
    (3, 1, 3, 25.34, 9.33),
    (4, 1, 3, 62.22, 8.56),
    (4, 1, 2, 89.30, 4.05),
    (5, 1, 3, 86.06, 4.27),
    (5, 1, 4, 61.95, 7.45),
]


def enumerated(count, kept=slice(None), sides=6):
    return Counter(sum(sorted(faces)[kept]) for faces in product(range(1, sides + 1), repeat=count))


@pytest.mark.parametrize(("attack", "dropped", "defence", "kill", "tie"), TABLE)
def test_opposed_odds_match_the_rules_table_and_a_count_of_every_roll(attack, dropped, defence, kill, tie):
    odds = opposed(read_pool(f"{attack}d6dl{dropped}"), read_pool(f"{defence}d6"))
    assert (round(float(odds.win) * 100, 2), round(float(odds.tie) * 100, 2)) == (kill, tie)
    ways = Counter()
    for (a, m), (d, n) in product(enumerated(attack, slice(dropped, None)).items(), enumerated(defence).items()):
        ways[(a > d) - (a < d)] += Fraction(m * n, 6 ** (attack + defence))
    assert (odds.win, odds.tie, odds.lose) == (ways[1], ways[0], ways[-1])


def test_totals_allow_for_drops_at_both_ends_and_a_bonus():
    expected = {total + 2: ways for total, ways in enumerated(5, slice(1, 3), sides=4).items()}
    assert totals(read_pool("5d4dl1dh2+2")) == expected


def test_pools_that_cannot_meet_give_a_certainty():
    assert opposed(read_pool("7d6"), read_pool("d6")).win == 1
    assert opposed(read_pool("d6"), read_pool("7d6")).lose == 1


def test_a_near_certainty_is_not_shown_as_one():
    shown = [percent(Fraction(ways, 10_000)) for ways in (0, 1, 6222, 9999, 10_000)]
    assert shown == ["0.0%", "under 0.1%", "62.2%", "over 99.9%", "100.0%"]
