"""Pieces that touch or overlap are one feature."""

import os
import random
from itertools import pairwise

import pytest
import shapely

from referee.geometry.bases import Crowd
from referee.geometry.pieces.sections import broken_at
from referee.geometry.points import Point
from referee.geometry.routes import priced
from referee.geometry.shapes import points_of
from referee.geometry.sight import look
from tests.geometry.layouts import circle, line, poly, rect, standing, table, walker

ROUNDS = int(os.environ.get("REFEREE_ROUNDS", "1"))


def cost(ground, *points):
    return priced(ground, [Point(*point) for point in points], climbs_roofs=True).cost


def sight(ground, a, b):
    eye, target = standing(ground, *a), standing(ground, *b)
    seen = look(ground, Crowd([eye, target]), eye, target)
    return "hidden" if not seen.visible else "cover" if seen.cover else "clear"


def random_piece(chance):
    kind = chance.choice(["rocks", "woods", "hill", "hill", "cliff", "bunker", "wall", "fence"])
    middle, turn = Point(chance.uniform(8, 32), chance.uniform(8, 32)), chance.uniform(0, 360)
    corners = [middle.step(turn + 72 * i + chance.uniform(-20, 20), chance.uniform(2, 8)) for i in range(5)]
    if kind in ("wall", "fence") or (kind == "rocks" and chance.random() < 0.5):
        return line(kind, *corners[:3])
    box = rect(kind, *middle, middle.x + chance.uniform(2, 12), middle.y + chance.uniform(2, 12))
    return chance.choice([poly(kind, *corners), box, circle(kind, *middle, chance.uniform(1, 6))])


def cut_up(chance, piece):
    """In parts that meet or overlap along a slanting cut. A circle cannot be cut, so it is entered twice."""
    if piece.circle or chance.random() < 0.25:
        return [piece, piece]
    if piece.line:
        a, b, c = piece.line
        return [line(piece.kind, *ends) for ends in pairwise([a, a.toward(b, a.distance(b) / 3), b, c])]
    shape, turn, lap = piece.area(), chance.uniform(0, 360), chance.choice([0, 0, 0.2])
    parts = []
    for side in (turn + 90, turn - 90):
        near = [shape.middle.step(side, -lap).step(turn, along) for along in (-50, 50)]
        half = shapely.Polygon([*near, *(point.step(side, 50) for point in near[::-1])])
        parts += shapely.get_parts(shape.geometry.intersection(half)).tolist()
    return [poly(piece.kind, *points_of(part.exterior)[:-1]) for part in parts]


def keeping_level(ground, piece, parts):
    """A part that lies wholly on another hill would be a step up, unless its level is given."""
    own = ground.named(piece.name)
    hills = [other.shape.geometry for other in ground.features if other.kind.raised and other is not own]
    overlaps = own.kind.raised and any(own.shape.geometry.overlaps(hill) for hill in hills)
    return [part.but(level=own.level) for part in parts] if overlaps else parts


@pytest.mark.parametrize("seed", range(12 * ROUNDS))
def test_cutting_a_piece_or_entering_it_twice_changes_no_sight_cover_or_move(seed):
    chance = random.Random(seed)
    whole = table(*(random_piece(chance) for _ in range(6)))
    parts = table(*(part for piece in whole.pieces for part in keeping_level(whole, piece, cut_up(chance, piece))))
    for _ in range(25):
        a, b = (Point(chance.uniform(2, 40), chance.uniform(2, 40)) for _ in range(2))
        assert standing(parts, *a).level == standing(whole, *a).level
        assert sight(parts, a, b) == sight(whole, a, b)
        assert cost(parts, a, b) == pytest.approx(cost(whole, a, b), abs=0.3)
        one, other = (walker(ground, *a).route(b) for ground in (whole, parts))
        assert (other and other.length) == pytest.approx(one and one.length, abs=0.1)


def test_the_seam_between_two_hills_is_no_slope():
    assert cost(table(rect("hill", 20, 10, 40, 30), rect("hill", 40, 10, 60, 30)), (36, 20), (45, 20)) == 9


def test_a_hill_that_runs_into_a_plateau_has_no_slope_or_crest_there():
    ground = table(rect("cliff", 20, 10, 40, 30), rect("hill", 40, 10, 60, 30))
    assert cost(ground, (36, 20), (45, 20)) == 9
    assert sight(ground, (10, 20), (41, 20)) == "hidden"


@pytest.mark.parametrize("hill", [rect("hill", 10, 0, 50, 48), circle("hill", 30, 24, 20)])
def test_a_hill_entered_twice_is_one_level_high_and_climbed_once(hill):
    ground = table(hill, hill)
    assert (ground.ground_level(Point(30, 24)), cost(ground, (5, 24), (20, 24))) == (1, pytest.approx(15 + 6))


def test_a_hill_set_across_the_seam_of_two_others_is_a_step_up():
    ground = table(rect("hill", 20, 10, 40, 30), rect("hill", 40, 10, 60, 30), circle("hill", 40, 20, 3))
    assert ground.ground_level(Point(40, 20)) == 2


def test_a_slope_on_a_slope_is_still_climbed_at_half_rate():
    ground = table(rect("hill", 10, 0, 50, 48), rect("hill", 12, 4, 40, 44))
    assert cost(ground, (10, 24), (16, 24)) == pytest.approx(12)


def test_a_clearing_in_a_ring_of_woods_stays_open_ground():
    ring = [(10, 10, 30, 14), (10, 26, 30, 30), (10, 10, 14, 30), (26, 10, 30, 30)]
    assert sight(table(*(rect("woods", *side) for side in ring)), (16, 20), (24, 20)) == "clear"


def test_two_halves_of_a_bunker_have_one_inside():
    ground = table(rect("bunker", 10, 10, 14, 16), rect("bunker", 14, 10, 18, 16))
    assert sight(ground, (11, 12), (17, 12)) == "clear"


def test_a_wall_gives_cover_wherever_it_runs():
    ground = table(rect("hill", 0, 20, 40, 40), line("wall", (20, 0), (20, 20)), line("wall", (20, 20), (20, 30)))
    assert (sight(ground, (10, 5), (20.8, 5)), sight(ground, (10, 25), (20.8, 25))) == ("cover", "cover")


@pytest.mark.parametrize(
    "lines",
    [[(0, 18)], [(0, 18), (0, 18)], [(0, 4), (4, 7), (7, 18)], [(0, 7), (18, 7)], [(0, 10), (18, 0)]],
    ids=["whole", "twice", "cut", "drawn from each end", "overlapping"],
)
def test_a_fence_loses_the_same_section_however_it_was_drawn(lines):
    left = broken_at([line("fence", (start, 5), (end, 5)) for start, end in lines], Point(8, 5), 6)
    ground = table(*left)
    open_at = [
        x for x in range(18) if not any(f.shape.spans(Point(x + 0.5, 0), Point(x + 0.5, 9)) for f in ground.joined)
    ]
    assert open_at == [6, 7, 8, 9, 10, 11]


def test_a_fence_that_only_crosses_the_broken_section_stays_whole():
    across = line("fence", (10, 0), (10, 12))
    assert broken_at([line("fence", (0, 5), (18, 5)), across], Point(8, 5), 6)[1] == across
