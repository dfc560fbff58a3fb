from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from referee.geometry.points import Point
from referee.photos.matching import match

POINTS = st.lists(st.builds(Point, st.integers(0, 20), st.integers(0, 20)), min_size=1, max_size=6)


@given(POINTS, POINTS)
def test_no_other_matching_is_nearer(some, others):
    taps, places = sorted([some, others], key=len)

    def cost(chosen):
        return round(sum(tap.distance(places[number]) ** 2 for tap, number in zip(taps, chosen, strict=True)))

    found = match(taps, places)
    assert len(set(found)) == len(taps)
    assert cost(found) == min(map(cost, permutations(range(len(places)), len(taps))))
