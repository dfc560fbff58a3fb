import random

import pytest
import shapely

from referee.geometry.bases import Crowd
from referee.geometry.sight import look, look_around
from tests.geometry.layouts import base, circle, line, poly, rect, scattered, standing, table


def sight(ground, a, b, *others):
    eye, target = standing(ground, *a), standing(ground, *b)
    return look(ground, Crowd([eye, target, *others]), eye, target)


JOINTS = {
    "seam": ([rect("rocks", 2, 3, 5, 7), rect("rocks", 5, 3, 8, 7)], (5, 0), (5, 10)),
    "corners": ([rect("rocks", 2, 2, 5, 5), rect("rocks", 5, 5, 8, 8)], (5, 0), (5, 10)),
    "corners on the diagonal": ([rect("rocks", 2, 2, 5, 5), rect("rocks", 5, 5, 8, 8)], (1, 9), (9, 1)),
    "tips": ([poly("rocks", (5, 5), (2, 4), (2, 6)), poly("rocks", (5, 5), (8, 4), (8, 6))], (5, 0), (5, 10)),
    "circles": ([circle("rocks", 3, 5, 2), circle("rocks", 7, 5, 2)], (5, 0), (5, 10)),
    "two kinds": ([rect("rocks", 2, 3, 5, 7), rect("woods", 5, 3, 8, 7)], (5, 0), (5, 10)),
}


@pytest.mark.parametrize(("pieces", "a", "b"), JOINTS.values(), ids=JOINTS)
def test_sight_does_not_slip_through_a_joint(pieces, a, b):
    assert not sight(table(*pieces), a, b).visible
    assert not sight(table(*pieces), b, a).visible


@pytest.mark.parametrize(
    "piece", [rect("rocks", 2, 3, 5, 7), circle("rocks", 3, 5, 2), poly("rocks", (5, 5), (2, 4), (2, 6))]
)
def test_a_line_that_only_grazes_is_clear(piece):
    assert sight(table(piece), (5, 0), (5, 10)).visible
    assert sight(table(piece), (5, 10), (5, 0)).visible


@pytest.mark.parametrize(("friend", "visible"), [((14, 13.6), False), ((14, 13.7), True), ((19, 16.75), True)])
def test_a_base_blocks_only_where_the_line_cuts_it(friend, visible):
    assert sight(table(), (10, 10), (18, 16), base(*friend)).visible is visible


def test_the_nearest_blocker_is_named():
    ground, friend = table(rect("rocks", 20, 5, 22, 15)), base(15, 10, "friend")
    assert sight(ground, (10, 10), (30, 10), friend).block.name == "friend"
    assert sight(ground, (30, 10), (10, 10), friend).block.name == "rocks1"


@pytest.mark.parametrize(("x", "visible"), [(25.5, True), (26, True), (26.1, False), (40, False)])
def test_a_wood_hides_what_is_more_than_two_inches_in(x, visible):
    seen = sight(table(circle("woods", 30, 30, 6)), (16, 30), (x, 30))
    assert (seen.visible, bool(seen.cover)) == (visible, visible)


def test_a_higher_model_sees_into_a_wood_and_over_a_base():
    ground = table(circle("woods", 30, 30, 6), circle("hill", 15, 30, 2))
    seen = sight(ground, (16, 30), (30, 30), base(20, 30))
    assert seen.visible
    assert seen.cover.name == "woods1"


@pytest.mark.parametrize(("x", "visible"), [(22, True), (22.1, False), (35, False)])
def test_a_hill_hides_what_is_back_from_its_edge_or_behind_it(x, visible):
    assert sight(table(rect("hill", 20, 0, 30, 20)), (10, 10), (x, 10)).visible is visible


@pytest.mark.parametrize(("x", "cover"), [(19.5, False), (21, True), (21.1, False)])
def test_a_wall_covers_those_close_behind_it(x, cover):
    seen = sight(table(line("wall", (20, 0), (20, 20))), (10, 10), (x, 10))
    assert (seen.visible, bool(seen.cover)) == (True, cover)


def test_nobody_sees_into_or_out_of_a_building():
    ground = table(rect("bunker", 20, 5, 28, 15))
    assert not sight(ground, (10, 10), (21, 10)).visible
    assert not sight(ground, (21, 10), (10, 10)).visible
    assert sight(ground, (21, 10), (27, 10)).visible


@pytest.mark.parametrize("seed", range(10))
def test_sight_is_the_same_both_ways(seed):
    # Whole inches put many lines exactly on edges and corners.
    chance = random.Random(seed)
    ground = table(*scattered(chance, ["rocks", "woods", "hill", "cliff", "wall", "bunker"], 7))
    spots = sorted({(chance.randint(0, 30), chance.randint(0, 30)) for _ in range(22)})
    bases = [standing(ground, *spot) for spot in spots]
    crowd = Crowd(bases)
    seen = {(a.name, b.name) for a in bases for b in bases if a != b and look(ground, crowd, a, b).visible}
    assert seen == {(b, a) for a, b in seen}
    assert 0 < len(seen) < len(bases) * (len(bases) - 1)


@pytest.mark.parametrize("seed", range(6))
def test_looking_around_finds_just_what_each_look_does(seed):
    chance = random.Random(seed)
    ground = table(*scattered(chance, ["rocks", "woods", "hill", "cliff", "wall", "bunker"], 7))
    bases = [
        standing(ground, *at) for at in sorted({(chance.randint(0, 40), chance.randint(0, 40)) for _ in range(80)})
    ]
    spots = [standing(ground, x + 0.3, y + 0.4) for x in range(0, 40, 2) for y in range(0, 40, 2)]
    crowd, eye = Crowd(bases), chance.choice(bases)
    for asked, targets in ((None, bases), (spots, spots)):
        one_by_one = [target for target in targets if target != eye and look(ground, crowd, eye, target).visible]
        assert look_around(ground, crowd, eye, asked) == one_by_one


@pytest.mark.parametrize("seed", range(10))
def test_sight_agrees_with_plain_shapely_away_from_edges(seed):
    chance = random.Random(seed)
    ground = table(*scattered(chance, ["rocks"], 5))
    rocks = shapely.union_all([feature.shape.geometry for feature in ground.features])
    others = [base(chance.uniform(0, 30), chance.uniform(0, 30)) for _ in range(12)]
    solid = shapely.union_all([rocks, *(shapely.Point(other.at).buffer(0.5) for other in others)])
    inner, outer, verdicts = solid.buffer(-0.02), solid.buffer(0.02), set()
    for _ in range(120):
        a, b = ((chance.uniform(0, 30), chance.uniform(0, 30)) for _ in range(2))
        ray = shapely.LineString([a, b])
        if ray.intersects(inner) == ray.intersects(outer) and not outer.intersects(shapely.MultiPoint([a, b])):
            verdicts.add(visible := sight(ground, a, b, *others).visible)
            assert visible is not ray.intersects(solid), (a, b)
    assert verdicts == {True, False}
