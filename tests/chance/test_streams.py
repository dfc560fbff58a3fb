from collections import Counter
from itertools import permutations

from referee.chance.dice import Pool
from referee.chance.streams import Streams

MANY = Pool(30)


def test_a_seed_fixes_the_dice():
    assert Streams(1, {}).roll(MANY) == Streams(1, {}).roll(MANY) != Streams(2, {}).roll(MANY)


def test_winding_the_count_back_repeats_the_roll():
    streams = Streams(1, {})
    first = streams.roll(MANY)
    assert Streams(1, streams.counts).roll(MANY) == streams.roll(MANY) != first


def test_a_secret_draw_does_not_shift_the_public_dice():
    streams = Streams(1, {})
    secret = streams.roll(MANY, "secret")
    assert streams.roll(MANY) == Streams(1, {}).roll(MANY) != secret


def test_rolling_leaves_the_counts_that_it_was_given_alone():
    counts = {"dice": 4}
    Streams(1, counts).roll(MANY)
    assert counts == {"dice": 4}


def test_every_pair_of_faces_is_about_as_common():
    streams = Streams(1, {})
    seen = Counter(streams.roll(Pool(2)).faces for _ in range(7200))
    assert set(seen) == {(a, b) for a in range(1, 7) for b in range(1, 7)}
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
    assert sum((count - 200) ** 2 / 200 for count in seen.values()) < 66.6


def test_every_order_of_a_shuffle_is_about_as_common():
    streams = Streams(1, {})
    seen = Counter(tuple(streams.shuffled("abc", "cards")) for _ in range(3000))
    assert set(seen) == set(permutations("abc"))
    assert all(420 < count < 580 for count in seen.values())
