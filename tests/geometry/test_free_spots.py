import math
import random

import pytest

from referee.geometry.formations import StandingBases
from referee.geometry.free_spots import free_spot, rings_to, spots_with_room
from referee.geometry.points import Point
from tests.geometry.layouts import base

MIDDLE = Point(30, 20)


def throng(chance, count):
    return [
        base(chance.uniform(20, 40), chance.uniform(10, 30), radius=chance.choice([0.5, 0.75, 2.5]))
        for _ in range(count)
    ]


def gap(spot, other):
    return math.dist(spot, other.at) - other.radius


def test_a_free_spot_is_the_one_wanted_or_close_beside_it():
    assert free_spot(MIDDLE, 0.5, [base(31, 20)], lambda spot: True) == MIDDLE
    assert 1 <= free_spot(MIDDLE, 0.5, [base(30, 20)], lambda spot: True).distance(MIDDLE) < 1.5
    assert free_spot(MIDDLE, 0.5, [], lambda spot: False, reach=2) is None


@pytest.mark.parametrize("seed", range(5))
def test_the_spots_with_room_are_those_of_an_empty_table_less_any_that_overlap_a_base(seed):
    others, every = throng(random.Random(seed), 40), list(spots_with_room(MIDDLE, rings_to(8), 0.75, [], first=20))
    free = [spot for spot in every if all(gap(spot, other) >= 0.75 for other in others)]
    assert list(spots_with_room(MIDDLE, rings_to(8), 0.75, others, first=20)) == free
    assert 0 < len(free) < len(every)


@pytest.mark.parametrize("seed", range(5))
def test_a_floor_finds_every_base_within_reach_in_the_order_that_they_were_put_down(seed):
    chance = random.Random(seed)
    bases = sorted(throng(chance, 40), key=lambda other: other.radius)
    floor = StandingBases(bases[:10])
    for later in bases[10:]:
        floor.put(later, later.at)
    for probe in throng(chance, 100):
        near = [other for other in bases if gap(probe.at, other) < probe.radius]
        assert floor.around(probe.at, probe.radius) == near
        assert floor.has_room(probe.at, probe.radius) == (not near)
