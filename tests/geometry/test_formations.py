import random
from itertools import combinations

import pytest
import shapely

from referee.geometry.formations import gather, places_in, rank
from referee.geometry.marching import charge as charging
from referee.geometry.marching import march as marching
from referee.geometry.marching.bonds import Bond, round_leader
from referee.geometry.points import Point
from tests.geometry.layouts import base, circle, line, rect, table, walker

PLACES = [(10, 20), (10, 22), (10, 18), (8, 21), (8, 19), (8, 23)]


def squad(ground, places=PLACES, allowance=9, **more):
    return [walker(ground, *at, allowance, name=f"a.{i}", **more) for i, at in enumerate(places, 1)]


def march(walkers, standing, goal, command=None):
    """With the first of them going to the goal."""
    places = {w.base.name: w.base.at.shifted(walkers[0].base.at, goal) for w in walkers}
    return marching.march(walkers, standing, places, round_leader("a.1", command) if command else Bond()).routes


def charge(walkers, standing, targets):
    return charging.charge(walkers, standing, targets, Bond()).routes


def apart(points):
    return all(a.distance(b) > 1 - 1e-5 for a, b in combinations(points, 2))


def ends(routes):
    return [route.end for route in routes.values()]


def test_a_squad_keeps_its_formation_on_open_ground():
    assert ends(march(squad(table()), [], Point(19, 20))) == [(x + 9, y) for x, y in PLACES]


def test_a_straggler_closes_up():
    routes = march(squad(table(), [(10, 20), (10, 28)]), [], Point(13, 20), command=6)
    assert routes["a.2"].end.distance(Point(13, 20)) <= 6


def test_the_leader_holds_back_for_those_slowed_by_a_slope():
    ground = table(rect("hill", 10.5, 22, 40, 48))
    leader, follower = ends(march(squad(ground, [(10, 21), (10, 26.5)]), [], Point(19, 21), command=6))
    assert leader.x > 10
    assert leader.distance(follower) <= 6


def test_a_march_to_the_edge_keeps_everyone_on_the_table():
    spots = ends(march(squad(table()), [], Point(1.5, 20)))
    assert apart(spots)
    assert min(x for x, _ in spots) >= 0


@pytest.mark.parametrize("seed", range(20))
def test_a_march_never_stacks_overspends_or_crosses_rocks(seed):
    chance = random.Random(seed)
    ground = table(*(circle("rocks", chance.uniform(13, 20), chance.uniform(14, 27), 1.5) for _ in range(3)))
    others = [base(x, chance.uniform(15, 25)) for x in (12, 14, 16, 18)]
    routes = march(squad(ground, solids=others), others, Point(18, chance.uniform(16, 24)), command=6)
    assert apart([*ends(routes), *(other.at for other in others)])
    for route in routes.values():
        assert route.cost <= 9 + 1e-6
        path = shapely.LineString([route.start, *route.points])
        assert all(path.distance(shapely.Point(rock.circle)) > 1.995 for rock in ground.pieces)


@pytest.mark.parametrize(
    ("pieces", "x"),
    [([], 71.5), ([line("fence", (20, 0), (20, 48))], 19.5), ([rect("rocks", 20, 0, 30, 48)], 19.5)],
)
def test_a_model_pushed_aside_by_a_friend_stays_on_ground_that_it_could_walk_to(pieces, x):
    ground = table(*pieces)
    leader, halted = walker(ground, x - 5, 20, 9, name="a.1"), walker(ground, x, 20, 0, name="a.2")
    others = [base(x, 21.1), base(x, 18.9), base(x - 1.4, 20.9), base(x - 1.4, 19.1)]
    routes = march([leader, halted], others, Point(x - 0.3, 20))
    assert apart(ends(routes))
    assert routes["a.2"].end.x <= x + (0 if pieces else 0.5)


def test_chargers_spread_over_their_targets():
    targets = [base(16, y, f"w.{y}") for y in (18, 20.5, 23)]
    spots = ends(charge(squad(table(), solids=targets), targets, targets))
    assert [sum(spot.distance(target.at) < 1.05 for spot in spots) for target in targets] == [2, 2, 2]
    assert apart([*spots, *(target.at for target in targets)])


def test_a_charger_out_of_reach_runs_its_whole_move():
    target = base(40, 20)
    [end] = ends(charge(squad(table(), [(10, 20)], solids=[target]), [target], [target]))
    assert end == pytest.approx((19, 20))


def test_a_squad_files_into_a_building():
    ground = table(rect("bunker", 12, 16, 20, 24))
    places = places_in(ground.features[0].shape, [w.base for w in squad(ground)], [])
    spots = ends(marching.march(squad(ground), [], places, Bond()).routes)
    assert apart(spots)
    assert all(12.49 < x < 19.51 and 16.49 < y < 23.51 for x, y in spots)


def test_bases_wanted_on_one_spot_gather_round_it():
    spots = gather([base(30, 20, f"w.{i}") for i in range(12)], [], lambda base, spot: spot.x >= 30)
    assert spots["w.0"] == (30, 20)
    assert apart(spots.values())
    assert all(spot.x >= 30 and spot.distance(Point(30, 20)) < 4 for spot in spots.values())


def test_ranks_form_across_the_facing_with_the_first_in_front():
    places = rank(Point(30, 20), 6, facing=90, pitch=2, abreast=3)
    assert [x for x, _ in places] == [30.75] * 3 + [29.25] * 3
    assert len({y for _, y in places}) == 6
