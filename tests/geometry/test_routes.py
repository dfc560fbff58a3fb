import math

import pytest

from referee.geometry.points import Point
from referee.geometry.routes import Route, priced
from tests.geometry.layouts import line, rect, table

BENT = Route([Point(0, 0), Point(3, 4), Point(3, 10)])


def route(ground, *points):
    return priced(ground, [Point(*point) for point in points], climbs_roofs=False)


@pytest.mark.parametrize(("along", "at"), [(0, (0, 0)), (2.5, (1.5, 2)), (5, (3, 4)), (7, (3, 6)), (99, (3, 10))])
def test_a_route_is_measured_round_its_bends(along, at):
    assert BENT.at(along) == pytest.approx(at)
    assert BENT.cut(along).end == pytest.approx(at)
    assert BENT.cut(along).length == pytest.approx(min(along, 11))


def test_a_wall_costs_an_inch_and_a_slope_double():
    ground = table(line("wall", (12, 0), (12, 20)), rect("hill", 13, 0, 40, 20))
    assert route(ground, (10, 10), (30, 10)).afforded(9).end == pytest.approx((15.5, 10))


def test_only_the_slope_of_a_hill_costs_more_and_only_going_up():
    ground = table(rect("hill", 10, 0, 50, 48))
    assert route(ground, (5, 24), (30, 24)).cost == pytest.approx(25 + 6)
    assert route(ground, (30, 24), (5, 24)).cost == pytest.approx(25)


def test_overlapping_hills_charge_their_slope_once():
    ground = table(rect("hill", 10, 0, 30, 48), rect("hill", 10, 0.5, 40, 49))
    assert route(ground, (5, 24), (20, 24)).cost == pytest.approx(15 + 6)


@pytest.mark.parametrize(
    "walls",
    [[[(12, 0), (12, 10), (12, 20)]], [[(12, 0), (12, 10)], [(12, 10), (12, 20)]]],
    ids=["bend", "joint"],
)
def test_a_wall_crossed_at_a_joint_is_paid_for_once(walls):
    assert route(table(*(line("wall", *wall) for wall in walls)), (10, 10), (15, 10)).cost == 6


def test_a_model_that_cannot_pay_for_a_wall_stops_short_of_it():
    end = route(table(line("wall", (12, 0), (12, 20))), (10, 10), (20, 10)).afforded(2.5).end
    assert 11.5 <= end.x < 11.75


@pytest.mark.parametrize("allowance", [0, 0.5, 2, 3, 4.2, 9, 17, 40])
def test_no_part_of_a_route_costs_more_than_the_allowance(allowance):
    ground = table(line("wall", (12, 0), (12, 20)), rect("hill", 13, 0, 40, 20), line("wall", (15, 0), (15, 20)))
    assert route(ground, (10, 10), (20, 12), (45, 8)).afforded(allowance).cost <= allowance + 1e-6


def test_a_run_can_be_in_range_in_its_middle_only():
    half = math.sqrt(12**2 - 11.5**2)
    [stretch] = Route([Point(13, 21.5), Point(27, 21.5)]).stretches_within(Point(20, 10), 12)
    assert stretch == pytest.approx((7 - half, 7 + half))


def test_a_slope_too_short_to_measure_costs_nothing():
    ground = table(rect("hill", 1, 0, 10, 20))
    assert route(ground, (70, 10), (math.nextafter(1, 2), 10), (0.5, 10)).cost == pytest.approx(69.5 + 4.5, abs=0.25)
