import random

import pytest
import shapely
from pydantic import ValidationError

from referee.geometry.bases import nearest_first
from referee.geometry.edges import EDGES, inward, nearest_on
from referee.geometry.pieces.sections import broken_at
from referee.geometry.points import Point, comes_within, off_axis
from referee.geometry.shapes import Area, Disc, Line
from referee.geometry.terrain import Terrain
from tests.geometry.layouts import base, circle, line, rect, scattered, table

MIDDLE = Point(30, 20)


def test_a_circle_has_the_same_edge_at_every_bearing():
    disc = Disc(MIDDLE, 2.5)
    for bearing in range(360):
        assert [disc.contains(MIDDLE.step(bearing, r)) for r in (2.499, 2.5, 2.501)] == [True, True, False]


def test_a_line_through_a_circle_spans_its_chord():
    assert Disc(MIDDLE, 5).spans(Point(20, 23), Point(40, 23)) == [(6, 14)]
    assert Disc(MIDDLE, 5).spans(MIDDLE, Point(40, 20)) == [(0, 5)]


def test_a_line_across_a_hollow_spans_each_arm():
    cup = Area([Point(*xy) for xy in [(1, 0), (7, 0), (7, 5), (5, 5), (5, 2), (3, 2), (3, 5), (1, 5)]])
    assert cup.spans(Point(0, 4), Point(10, 4)) == [(1, 3), (5, 7)]
    assert cup.distance(Point(4, 4)) == 1
    assert cup.contains(cup.middle)


def test_a_line_has_no_inside_and_is_crossed_at_a_point():
    wall = Line([[Point(5, 0), Point(5, 10)]])
    assert not wall.contains(Point(5, 5))
    assert wall.spans(Point(0, 5), Point(9, 5)) == [(5, 5)]
    assert wall.spans(Point(0, 11), Point(9, 11)) == []


@pytest.mark.parametrize(
    "outline",
    [
        {},
        {"circle": "1,1"},
        {"circle": "1,1", "radius": 1, "line": ["1,1", "2,2"]},
        {"rect": ["1,1", "1,5"]},
        {"line": ["1,1", "1,1"]},
        {"poly": ["0,0", "1,1", "2,2"]},
        {"poly": ["0,0", "4,4", "4,0", "0,4"]},
        {"circle": [float("nan"), 1], "radius": 1},
        {"circle": "1,1", "radius": float("inf")},
    ],
)
def test_an_unsound_outline_is_refused(outline):
    with pytest.raises(ValidationError):
        Terrain(kind="rocks", **outline)


def test_a_hill_set_wholly_on_another_is_a_step_up():
    ground = table(circle("hill", 30, 20, 10), circle("hill", 30, 20, 3), circle("hill", 42, 20, 5))
    assert [ground.ground_level(Point(x, 20)) for x in (10, 22, 30, 39)] == [0, 1, 2, 1]


def test_a_model_is_a_level_up_on_a_wall_or_a_roof():
    ground = table(line("wall", (10, 0), (10, 30)), rect("bunker", 25, 15, 35, 25))
    assert [ground.footing(Point(x, 20), "foot")[0] for x in (10.25, 10.3)] == [1, 0]
    assert ground.footing(MIDDLE, "foot") == (0, "bunker2")
    assert ground.footing(MIDDLE, "bug") == ground.footing(MIDDLE, "foot", climbed=True) == (1, None)


def test_a_fence_breaks_a_section_at_a_time():
    fence = broken_at([line("fence", (0, 5), (18, 5))], Point(8, 5), 6)[0]
    assert fence.standing_runs() == [[(0, 5), (6, 5)], [(12, 5), (18, 5)]]


def test_the_gap_between_segments_is_nothing_where_they_cross():
    assert comes_within(Point(0, 0), Point(4, 4), Point(0, 4), Point(4, 0), 1e-9)
    apart = Point(0, 0), Point(4, 0), Point(7, 4), Point(9, 9)
    assert comes_within(*apart, 5.001)
    assert not comes_within(*apart, 5)


def test_angles_are_measured_the_short_way_round():
    assert [off_axis(350, 10), off_axis(10, 350), off_axis(90, 270)] == [20, 20, 180]


def test_each_edge_faces_the_middle_of_the_table():
    assert [inward(edge) for edge in EDGES] == [180, 270, 0, 90]
    assert [nearest_on(table(), edge, MIDDLE) for edge in EDGES] == [(30, 48), (72, 20), (30, 0), (0, 20)]


def test_equal_distances_go_to_the_lower_name():
    bases = [base(33, 24, "w.10"), base(35, 20, "w.2"), base(31, 20, "w.30"), base(35.01, 20, "w.1")]
    assert [found.name for found in nearest_first(MIDDLE, bases, 5)] == ["w.30", "w.2", "w.10"]


@pytest.mark.parametrize("seed", range(5))
def test_an_area_holds_just_the_points_that_shapely_says_it_does(seed):
    # Half inches put many points exactly on edges and corners.
    points = [Point(x / 2, y / 2) for x in range(62) for y in range(62)]
    for piece in scattered(random.Random(seed), ["rocks"], 6):
        if not piece.circle:
            area = piece.area()
            assert (
                list(map(area.contains, points)) == shapely.intersects(area.geometry, shapely.points(points)).tolist()
            )


def test_segments_come_within_a_distance_just_when_shapely_says_so():
    chance = random.Random(1)
    for _ in range(2000):
        a, b, c, d = (Point(chance.randint(0, 8), chance.randint(0, 8)) for _ in range(4))
        b, limit = chance.choice([a, b, b]), chance.uniform(0, 3)
        gap = shapely.distance(*(shapely.MultiPoint(ends).convex_hull for ends in ((a, b), (c, d))))
        assert comes_within(a, b, c, d, limit) == (gap < limit)
