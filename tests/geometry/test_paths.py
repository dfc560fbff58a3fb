import heapq
import math
import random

import numpy as np
import pytest
import shapely

from referee.geometry.points import Point
from tests.geometry.layouts import base, circle, line, poly, rect, table, walker

RADIUS = 0.5


def outlines(ground, enemies=()):
    shapes = [feature.shape.geometry for feature in ground.features]
    return shapely.union_all([*shapes, *(shapely.Point(e.at).buffer(e.radius) for e in enemies)])


def shortest(solid, start, goal):
    """A* over every corner of the grown obstacles."""
    grown = solid.buffer(RADIUS + 0.06, quad_segs=3).simplify(0.02)
    corners = [(x, y) for x, y in shapely.get_coordinates(grown).tolist() if 0.5 < x < 71.5 and 0.5 < y < 47.5]
    nodes = np.array([start, goal, *corners])
    barred = solid.buffer(RADIUS)
    shapely.prepare(barred)
    queue, done = [(0.0, 0.0, 0)], set()
    while queue:
        _, walked, here = heapq.heappop(queue)
        if here == 1:
            return walked
        if here not in done:
            done.add(here)
            legs = shapely.linestrings(np.stack([np.broadcast_to(nodes[here], nodes.shape), nodes], axis=1))
            for there in np.flatnonzero(~shapely.intersects(barred, legs)).tolist():
                if there not in done:
                    gone = walked + math.dist(nodes[here], nodes[there])
                    heapq.heappush(queue, (gone + math.dist(nodes[there], goal), gone, there))
    return None


def check_way(ground, start, goal, enemies=()):
    solid = outlines(ground, enemies)
    route = walker(ground, *start, solids=enemies).route(Point(*goal))
    assert route, "no way was found"
    assert (route.start, route.end) == (start, goal)
    assert shapely.LineString(route.points).distance(solid) > RADIUS - 1e-4
    assert all(0 <= x <= 72 and 0 <= y <= 48 for x, y in route.points)
    assert route.length <= shortest(solid, start, goal) * 1.05


def test_open_ground_is_crossed_in_a_straight_line():
    assert walker(table(), 10, 10).route(Point(13, 14)).points == ((10, 10), (13, 14))


def test_the_way_round_a_round_rock_is_two_tangents_and_an_arc():
    route = walker(table(circle("rocks", 20, 20, 4.5)), 10, 20).route(Point(30, 20))
    exact = 2 * math.sqrt(10**2 - 5**2) + 5 * math.pi / 3
    assert exact <= route.length <= exact * 1.02


@pytest.mark.parametrize("seed", range(15))
def test_the_way_through_scattered_rocks_is_clear_and_near_shortest(seed):
    chance, pieces = random.Random(seed), []
    for _ in range(14):
        x, y = chance.uniform(12, 52), chance.uniform(4, 38)
        pieces.append(rect("rocks", x, y, x + chance.uniform(1, 8), y + chance.uniform(1, 8)))
    check_way(table(*pieces), (3, chance.uniform(3, 45)), (69, chance.uniform(3, 45)))


@pytest.mark.parametrize(("start", "goal"), [((27, 20), (40, 20)), ((40, 20), (27, 20)), ((10, 20), (40, 20))])
def test_a_concave_rock_is_no_trap(start, goal):
    cup = poly("rocks", (20, 10), (32, 10), (32, 30), (20, 30), (20, 28), (30, 28), (30, 12), (20, 12))
    check_way(table(cup), start, goal)


@pytest.mark.parametrize("walls", [2, 5, 10])
def test_a_maze_of_fences_is_threaded(walls):
    xs = [8 + 6 * i for i in range(walls)]
    fences = [line("fence", (x, 0), (x, 42)) if i % 2 else line("fence", (x, 6), (x, 48)) for i, x in enumerate(xs)]
    check_way(table(*fences), (3, 24), (69, 24))


def test_a_spiral_is_followed_to_its_middle():
    turns = [(10, 4), (60, 4), (60, 44), (14, 44), (14, 10), (54, 10), (54, 38), (20, 38), (20, 16), (48, 16)]
    check_way(table(line("fence", *turns)), (66, 24), (36, 24))


@pytest.mark.parametrize("count", [3, 10, 25])
def test_a_wall_of_enemies_is_walked_round(count):
    enemies = [base(30, 24 + 1.4 * (i - count // 2)) for i in range(count)]
    check_way(table(), (25, 24), (35, 24), enemies)


def test_a_gap_just_wider_than_the_base_is_used():
    ground = table(rect("rocks", 20, 0, 22, 23.4), rect("rocks", 20, 24.6, 22, 48))
    check_way(ground, (10, 10), (30, 40))


def test_a_gap_narrower_than_the_base_is_closed():
    ground = table(rect("rocks", 20, 0, 22, 23.6), rect("rocks", 20, 24.4, 22, 48))
    assert walker(ground, 10, 24).route(Point(30, 24)) is None


def test_a_walled_in_goal_has_no_route_and_the_model_stops_at_the_wall():
    mover = walker(table(rect("fence", 30, 20, 40, 30)), 20, 25, allowance=15)
    assert mover.route(Point(35, 25)) is None
    assert mover.toward(Point(35, 25)).end == pytest.approx((29.5, 25), abs=0.01)


def test_a_goal_ringed_by_enemies_has_no_route():
    ring = [base(*Point(35, 25).step(bearing, 3)) for bearing in range(0, 360, 24)]
    assert walker(table(), 20, 25, solids=ring).route(Point(35, 25)) is None


def test_nobody_may_end_in_rocks_or_off_the_table():
    mover = walker(table(rect("rocks", 20, 20, 30, 30)), 10, 25)
    assert [mover.route(Point(*goal)) for goal in [(25, 25), (19.7, 25), (-1, 25)]] == [None] * 3


def test_a_cliff_is_crossed_neither_up_nor_down():
    ground = table(rect("cliff", 20, 20, 40, 40))
    assert walker(ground, 10, 25).route(Point(25, 25)) is None
    assert walker(ground, 25, 25).route(Point(10, 25)) is None
    assert walker(ground, 25, 25).route(Point(35, 25)).length == 10


def test_a_model_put_down_in_rocks_can_walk_out():
    assert walker(table(rect("rocks", 20, 20, 30, 30)), 25, 25).route(Point(10, 25)).length == 15


def test_a_model_that_overhangs_a_fence_may_leave_but_not_cross():
    mover = walker(table(line("fence", (20, 0), (20, 48))), 19.8, 25)
    assert mover.route(Point(10, 25)).length == pytest.approx(9.8)
    assert mover.route(Point(30, 25)) is None


def test_a_model_that_ignores_terrain_goes_straight():
    ground = table(rect("rocks", 20, 20, 30, 30), line("wall", (35, 0), (35, 48)))
    assert walker(ground, 10, 25, mobility="").route(Point(40, 25)).cost == 30


def test_reach_includes_the_last_inch_and_no_more():
    mover = walker(table(), 2.3, 10, allowance=6)
    assert mover.reach(Point(8.3, 10)).end == (8.3, 10)
    assert mover.reach(Point(8.31, 10)) is None


def test_a_climb_takes_the_whole_move_and_ends_just_beyond():
    ground = table(line("fence", (20, 0), (20, 48)))
    route = walker(ground, 19, 25, allowance=9, mobility="climber", climb_within=1).toward(Point(40, 25))
    assert route.end == pytest.approx((20.5, 25), abs=0.06)
    assert route.cost == pytest.approx(9)


def test_a_bug_goes_over_a_bunker_or_round_it_whichever_is_cheaper():
    wide = walker(table(rect("bunker", 20, 5, 24, 45)), 15, 25, mobility="bug").route(Point(30, 25))
    narrow = walker(table(rect("bunker", 20, 24, 24, 26)), 15, 25, mobility="bug").route(Point(30, 25))
    assert (wide.length, wide.cost) == (15, 17)
    assert 15 < narrow.length == narrow.cost < 16
