import pytest

from referee.geometry import effort
from referee.geometry.effort import Effort
from referee.geometry.points import Point
from tests.geometry.layouts import rect, table, walker

GOAL = Point(40, 20)


@pytest.fixture
def ground(monkeypatch):
    """One rock in the way, and searches that can do nothing once the shared work is spent."""
    monkeypatch.setattr(effort, "LEAST_WORK", 0)
    return table(rect("rocks", 20, 10, 24, 30))


def spent(shared):
    shared.done = effort.MOST_WORK
    return shared


def test_a_search_leaves_most_of_the_work_for_later_ones():
    assert 0 < Effort().next_limit() < effort.MOST_WORK / 2


def test_with_no_work_left_a_model_goes_straight_up_to_the_obstacle_and_knows_that_it_gave_up(ground):
    model = walker(ground, 10, 20, effort=spent(Effort()))
    assert model.toward(GOAL).end == pytest.approx((19.5, 20), abs=0.001)
    assert model.gave_up == {GOAL}


def test_with_no_work_left_a_clear_line_is_still_taken(ground):
    assert walker(ground, 10, 20, effort=spent(Effort())).route(Point(10, 40)).length == 20


def test_with_no_work_left_a_model_follows_the_way_that_another_found(ground):
    shared = Effort()
    lead = walker(ground, 10, 21, effort=shared).route(GOAL)
    follower = walker(ground, 8, 21, effort=spent(shared))
    assert follower.route(GOAL).points == (Point(8, 21), *lead.points[1:])
    assert not follower.gave_up


def test_a_way_that_is_barred_to_the_follower_is_not_followed(ground):
    shared = Effort()
    shared.last_way = [Point(10, 20), Point(19, 20), Point(25, 20), GOAL]
    assert walker(ground, 8, 21, effort=spent(shared)).route(GOAL) is None


def test_a_search_that_has_tried_every_way_has_not_given_up():
    model = walker(table(rect("rocks", 20, 0, 24, 48)), 10, 20)
    assert model.route(GOAL) is None
    assert not model.gave_up
