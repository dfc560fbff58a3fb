"""Moves, terrain and formations."""

import math

import pytest

from tests.rules.shockforce.tables import near, table

CORRIDOR = ("terrain rocks rect 0,0 40,9", "terrain rocks rect 0,11 40,48")


def test_a_wall_costs_an_inch_and_a_slope_costs_double():
    umpire = table("terrain wall line 12,0 12,48", "terrain hill rect 13,0 40,48", "add a trooper 10,10")
    umpire.refused("move a 15.6,10")
    umpire.do("move a e")
    assert umpire.at("a.1") == near(15.5, 10)


@pytest.mark.parametrize("kind", ["hill", "low-hill"])
def test_only_the_way_up_a_hill_is_slow(kind):
    umpire = table(f"terrain {kind} rect 13,0 40,48", "add a trooper 10,24", "move a e")
    assert umpire.at("a.1") == near(16, 24)
    umpire.do("next", "move a w")
    assert umpire.at("a.1") == near(7, 24)


@pytest.mark.parametrize(
    ("mover", "other"), [("trooper", "trooper"), ("trooper", "mech"), ("mech", "vip"), ("warrior", "warrior")]
)
def test_models_pass_freely_through_their_own_side(mover, other):
    umpire = table(*CORRIDOR, f"add a {mover} 10,10", f"add b {other} 14,10", "move a 9e")
    assert umpire.at("a.1") == near(19, 10)


@pytest.mark.parametrize(("mover", "other"), [("trooper", "brain"), ("warrior", "mech"), ("trooper", "ship")])
def test_nobody_passes_through_an_enemy_or_a_landed_ship(mover, other):
    umpire = table(*CORRIDOR, f"add a {mover} 10,10", f"add b {other} 15,10")
    umpire.refused("move a 9e")
    umpire.do("move a e")
    assert umpire.at("a.1")[0] < 15


def test_no_model_ends_on_top_of_another():
    assert "stand on the trooper (b)" in table("add a trooper 10,10", "add b trooper 15,10").refused("move a 14.5,10")


def test_no_model_leaves_the_table():
    assert "off the table" in table("add a trooper 3,10").refused("move a 5w")


@pytest.mark.parametrize("kind", ["cliff", "rocks"])
@pytest.mark.parametrize("profile", ["trooper", "warrior", "mech", "brain"])
def test_only_tankers_climb_cliffs_and_rocks(kind, profile):
    umpire = table(f"terrain {kind} rect 12,0 13,48", f"add a {profile} 10,24")
    assert kind in umpire.refused("move a 5e")


def test_humans_cannot_climb_down_a_cliff():
    assert "cliff" in table("terrain cliff rect 0,0 12,48", "add a trooper 10,24").refused("move a 5e")


@pytest.mark.parametrize("ground", ["cliff rect 13,0 40,48", "cliff rect 0,0 13,48", "rocks rect 13,0 14,48"])
def test_a_tanker_spends_its_move_on_a_cliff_or_rocks_and_may_still_flame(ground):
    umpire = table(f"terrain {ground}", "add t1 tanker 10.5,24", "add a trooper 24,24")
    umpire.do("move t1 e")
    assert 13 < umpire.at("t1.1")[0] < 17
    umpire.do("flame t1 a")
    assert "3d6 v 2d6" in umpire.dice_asked


def test_a_human_spends_his_whole_move_on_a_fence():
    umpire = table("terrain fence line 11,0 11,48", "add a trooper 10,24")
    umpire.refused("move a 5e")
    umpire.do("move a e")
    assert 11 < umpire.at("a.1")[0] < 12


def test_humans_walk_into_a_bunker_from_any_side_at_no_cost():
    umpire = table("terrain bunker rect 18,8 24,14", "add a trooper 10,10", "add b trooper 21,22")
    umpire.do("move a 9e", "move b 9s")
    assert "inside" in umpire.status("a.1")
    assert "inside" in umpire.status("b.1")


def test_a_whole_platoon_fits_in_a_bunker():
    umpire = table("terrain bunker rect 20,20 28,26")
    for unit, at in zip("abcd", ["18,23", "30,23", "24,18", "24,28"], strict=True):
        umpire.do(f"add {unit} squad {at}", f"move {unit} to bunker")
    umpire.do("next", "move a to bunker", "move b to bunker", "move c to bunker", "move d to bunker")
    assert all("inside" in umpire.status(name) for name in umpire.models)
    assert not umpire.overlaps


@pytest.mark.parametrize(("profile", "move", "word"), [("trooper", 9, "roof"), ("warrior", 15, "")])
def test_climbing_on_to_a_bunker_costs_two_inches_and_bugs_never_get_inside(profile, move, word):
    umpire = table("terrain bunker rect 14,0 40,48", f"add a {profile} 10,24")
    umpire.refused(f"move a {move - 1.9}e {word}")
    umpire.do(f"move a {move - 2}e {word}")
    assert umpire.status("a.1") == ["level 1", "moved"]


def test_a_tanker_turns_freely_in_its_move():
    umpire = table("add t1 tanker 30,20 facing e", "add a trooper 25,20", "move t1 3e")
    assert umpire.chance("t1 a") == 0
    umpire.do("undo", "move t1 3e facing w")
    assert umpire.dice("t1 a") == [("3d6", "2d6")]


@pytest.mark.parametrize(("order", "dx", "dy"), [("9e", 9, 0), ("n", 0, 9), ("6@2h", 6 * math.sin(math.pi / 3), 3)])
def test_a_squad_keeps_its_formation(order, dx, dy):
    umpire = table("add a squad 20,20")
    before = umpire.unit("a")
    umpire.do(f"move a {order}")
    assert umpire.unit("a") == {name: near(x + dx, y + dy) for name, (x, y) in before.items()}


@pytest.mark.parametrize("obstacle", ["terrain rocks circle 27,20 2", "add b squad 29,20", "add t1 tanker 27,20"])
def test_a_squad_gets_round_an_obstacle_in_cohesion_and_within_its_move(obstacle):
    umpire = table("add a squad 20,20", obstacle)
    for _ in range(3):
        before = umpire.unit("a")
        umpire.do("move a to 40,20", "next")
        assert all(math.dist(at, before[name]) <= 9.001 for name, at in umpire.unit("a").items())
        assert (umpire.ask("cohesion")["out"], umpire.overlaps) == ([], [])
    assert min(x for x, _ in umpire.unit("a").values()) > 32


def test_chargers_spread_over_their_targets():
    umpire = table(*(f"add a trooper 10,{y}" for y in (17.3, 19.1, 20.9, 22.7)), "add w1 warriors 19,20", "charge w1 a")
    assert all(f">a.{n} 4d6kh3 v 2d6" in umpire.dice_asked for n in range(1, 5))
    assert not umpire.overlaps


def test_chargers_do_not_spread_so_far_that_they_lose_cohesion():
    umpire = table(*(f"add a trooper 10,{y}" for y in (14, 18, 22, 26)), "add w1 warriors 19,20", "charge w1 a")
    assert umpire.dice_asked.count("4d6kh3 v 2d6") == 4
    assert umpire.ask("cohesion w1")["out"] == []


def test_chargers_surround_a_lone_target():
    umpire = table("add a trooper 10,20", "add w1 warriors 18,20", "move w1 to a")
    assert all(1.249 < math.dist(at, (10, 20)) <= 1.351 for at in umpire.unit("w1").values())
    assert not umpire.overlaps


def test_a_charge_that_falls_short_makes_no_attack():
    umpire = table("add a trooper 10,20", "add w1 warrior 30,20", "charge w1 a")
    assert (umpire.question, umpire.at("w1.1")) == (None, near(15, 20))


def test_a_squad_that_has_to_make_way_says_how_far_off_it_ends():
    umpire = table("add w1 warriors 30,20", "add w2 warriors 40,20")
    assert "making way for w1" in umpire.do("move w2 10w").text
    assert not umpire.overlaps


@pytest.mark.parametrize("enemy", ["38,24", "22,24", "30,32", "30,16"])
def test_a_ready_made_squad_seldom_blocks_its_own_fire(enemy):
    assert len(table("add a squad 30,24", f"add w warriors {enemy}").dice("a w")) >= 5
