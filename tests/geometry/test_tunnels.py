"""Ways through a network of straight tunnels."""

import pytest

from referee.geometry.points import Point
from referee.geometry.tunnels import Network, Section, TunnelRoute, TunnelSpot

A, B, C, D = Point(0, 0), Point(8, 0), Point(8, 6), Point(0, 6)
TRIANGLE = Network([Section("ab", A, B), Section("bc", B, C), Section("ca", C, A)])
CROSS = Network([Section("ac", A, C), Section("bd", B, D)])


def test_the_way_is_the_shortest_through_the_junctions():
    way = TRIANGLE.way(TunnelSpot("ab", Point(5, 0)), TunnelSpot("bc", Point(8, 4)))
    assert (way.length, way.points) == (7, [(5, 0), (8, 0), (8, 4)])
    assert TRIANGLE.way(TunnelSpot("", A), TunnelSpot("", C)).length == 10


def test_the_way_within_a_section_is_straight_in_either_direction():
    one, other = TunnelSpot("ab", Point(2, 0)), TunnelSpot("ab", Point(7, 0))
    assert TRIANGLE.way(one, other).length == TRIANGLE.way(other, one).length == 5


def test_tunnels_that_cross_do_not_join_even_at_the_crossing():
    assert CROSS.way(TunnelSpot("", A), TunnelSpot("", B)) is None
    assert CROSS.way(TunnelSpot("ac", Point(4, 3)), TunnelSpot("bd", Point(4, 3))) is None
    assert CROSS.first_met(CROSS.way(TunnelSpot("", A), TunnelSpot("", C)), [TunnelSpot("bd", Point(4, 3))]) is None


def test_a_crossing_is_reached_the_long_way_round():
    joined = Network([*CROSS.sections.values(), Section("ab", A, B)])
    assert joined.way(TunnelSpot("ac", Point(4, 3)), TunnelSpot("bd", Point(4, 3))).length == 5 + 8 + 5


def test_a_dead_end_against_the_side_of_a_section_does_not_join_it():
    tee = Network([Section("ab", A, B), Section("stub", Point(4, 5), Point(4, 0))])
    assert tee.way(TunnelSpot("", A), TunnelSpot("stub", Point(4, 0))) is None
    assert tee.way(TunnelSpot("stub", Point(4, 0)), TunnelSpot("", A)) is None


@pytest.mark.parametrize(("along", "end"), [(0, ("", A)), (3, ("ab", (3, 0))), (10, ("bc", (8, 2))), (99, ("bc", C))])
def test_a_way_is_cut_at_a_distance(along, end):
    assert TunnelRoute(TunnelSpot("", A), [Section("ab", A, B), Section("bc", B, C)]).cut(along).end == end


def test_the_first_one_ahead_is_met_and_one_at_the_start_is_not():
    way = TRIANGLE.way(TunnelSpot("ab", Point(5, 0)), TunnelSpot("bc", Point(8, 4)))
    others = [
        TunnelSpot("bc", Point(8, 3)),
        TunnelSpot("bc", Point(8, 1)),
        TunnelSpot("ab", Point(5, 0)),
        TunnelSpot("ab", Point(4, 0)),
    ]
    assert TRIANGLE.first_met(way, others) == 4
    assert TRIANGLE.first_met(way, [TunnelSpot("", B)]) == 3


def test_a_distance_goes_round_corners_and_includes_its_limit():
    one, other = TunnelSpot("ab", Point(7, 0)), TunnelSpot("bc", Point(8, 1))
    assert TRIANGLE.distance(one, other, 2) == 2
    assert TRIANGLE.distance(one, other, 1.9) is None


def test_what_is_in_reach_goes_round_corners():
    parts = {(part.name, part.start, part.end) for part in TRIANGLE.around(TunnelSpot("ab", Point(7, 0)), 2)}
    assert parts == {("ab", (7, 0), (5, 0)), ("ab", (7, 0), (8, 0)), ("bc", (8, 0), (8, 1))}
    assert TRIANGLE.around(TunnelSpot("", A), 0) == []


@pytest.mark.parametrize(
    ("start", "end", "shared"),
    [(B, A, True), ((2, 0), (3, 0), True), ((6, 0), (12, 0), True), (B, (12, 0), False), ((4, 0), (4, 4), False)],
)
def test_sections_overlap_only_along_a_stretch(start, end, shared):
    assert Section("ab", A, B).overlaps(Section("", Point(*start), Point(*end))) is shared
