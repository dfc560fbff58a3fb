import pytest

from referee.geometry.bases import Base
from referee.geometry.movement_factors import FactorWalker, cut_through
from referee.geometry.points import Point
from referee.geometry.terrain import Ground, Terrain, TerrainKind

KINDS = {
    "road": TerrainKind(),
    "bog": TerrainKind(),
    "ford": TerrainKind(),
    "lake": TerrainKind(crossing={"foot": "barred"}),
    "wood": TerrainKind(crossing={"foot": "barred"}, sight="screen", seen_within=1),
}
RATES = {"road": 0.5, "bog": 2, "ford": 3}


def band(kind, west, east, south=0, north=40):
    return Terrain(name=kind, kind=kind, rect=(Point(west, south), Point(east, north)))


def rate(terrain):
    return max(((RATES.get(feature.name, 1), feature.name) for feature in terrain), default=(1, ""))


def walker(*pieces, factors=10, at=(10, 20), ground=None):
    ground, base = ground or Ground(60, 40, pieces, KINDS), Base("a", Point(*at), 0.5)
    return FactorWalker(ground, base, mobility="foot", factors=factors, rate=rate, best=0.5)


def test_each_stretch_is_paid_for_at_its_own_rate():
    route = walker(band("road", 10, 14), band("bog", 16, 17.5)).route(Point(20, 20))
    assert route.factors == pytest.approx(4 * 0.5 + 2 + 1.5 * 2 + 2.5)
    assert [stretch.name for stretch in route.stretches] == ["road", "", "bog", ""]


def test_a_bend_does_not_change_the_price():
    route = walker(band("bog", 0, 60)).price([Point(10, 20), Point(11.5, 20), Point(11.5, 21.5)])
    assert route.factors == pytest.approx(6)


def test_part_of_an_inch_costs_a_whole_one_where_a_move_ends_in_slow_going():
    assert walker(band("ford", 12, 30)).route(Point(13.2, 20)).factors == pytest.approx(2 + 2 * 3)


@pytest.mark.parametrize(
    ("pieces", "east"),
    [
        ([], 20),
        ([band("road", 0, 60)], 30),
        ([band("ford", 0, 60)], 13),
        ([band("bog", 13, 60)], 16),
        ([band("ford", 19, 60)], 19),
        ([band("ford", 11, 11.5)], 19),
    ],
)
def test_ten_factors_go_as_far_as_they_pay_for(pieces, east):
    route = walker(*pieces).toward(Point(50, 20))
    assert route.end == pytest.approx((east, 20))
    assert route.factors <= 10 + 1e-6


def test_a_route_that_is_cut_short_costs_only_what_is_left_of_it():
    route = walker(band("bog", 12, 15)).route(Point(17, 20))
    assert (route.cut(4).factors, route.paid_with(6).length, route.paid_with(0).length) == pytest.approx((6, 4, 0))


def test_a_route_goes_round_what_cannot_be_entered():
    route = walker(band("lake", 14, 16, 17, 23)).route(Point(20, 20))
    assert route.factors == pytest.approx(5 + 2 + 5, abs=0.1)


def test_the_edge_of_a_barred_screen_can_be_entered_and_left_but_not_its_inside():
    wood = band("wood", 14, 24)
    assert walker(wood).route(Point(15, 20)).factors == pytest.approx(5)
    assert walker(wood).route(Point(15.5, 20)) is None
    assert walker(wood, at=(15, 20)).route(Point(10, 20)).factors == pytest.approx(5)
    assert walker(wood, at=(15, 20)).route(Point(26, 20)) is None


def test_a_way_cuts_a_gap_in_a_barrier_and_leaves_the_rest():
    ground = Ground(60, 40, [band("lake", 14, 18), band("road", 13, 19, 19.5, 20.5)], KINDS)
    lake, road = ground.joined
    opened = cut_through(ground, [lake], [road])
    assert walker(ground=ground).route(Point(20, 20)) is None
    assert walker(ground=opened).route(Point(20, 20)).length == pytest.approx(10)
    assert walker(ground=opened).route(Point(16, 22)) is None
    assert cut_through(ground, [lake], []) is ground
