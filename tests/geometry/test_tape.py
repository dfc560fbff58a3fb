import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.geometry.points import Point
from referee.geometry.tape import Reading, meetings

WEST, SOUTH, EAST = (Point(0, 0), 90), (Point(0, 0), 0), (Point(72, 0), 270)
ALONG = st.floats(1, 47)


def test_two_circles_meet_on_both_sides_of_the_line_between_them():
    assert sorted(meetings(Reading(30, Point(0, 0)), Reading(40, Point(50, 0)))) == [(18, -24), (18, 24)]


@given(ALONG, ALONG)
def test_any_two_true_readings_find_the_point(x, y):
    readings = [Reading(math.hypot(x, y), Point(0, 0)), Reading(math.hypot(72 - x, y), Point(72, 0))]
    readings += [Reading(x, *WEST), Reading(y, *SOUTH)]
    for number, one in enumerate(readings):
        for other in readings[number + 1 :]:
            assert min(math.dist(point, (x, y)) for point in meetings(one, other)) < 1e-4


@pytest.mark.parametrize(
    "pair",
    [
        (Reading(10, Point(0, 0)), Reading(10, Point(30, 0))),
        (Reading(30, Point(0, 0)), Reading(5, Point(10, 0))),
        (Reading(5, Point(3, 3)), Reading(5, Point(3, 3))),
        (Reading(20, *WEST), Reading(5, Point(10, 10))),
        (Reading(20, *WEST), Reading(52, *EAST)),
    ],
    ids=["too short", "one inside the other", "one origin", "short of the line", "opposite edges"],
)
def test_readings_that_fix_no_point(pair):
    assert meetings(*pair) == []


def test_readings_that_just_miss_are_taken_to_touch():
    assert meetings(Reading(9.9, Point(0, 0)), Reading(9.9, Point(20, 0)))[0] == pytest.approx((10, 0))
