"""Badlands' heights. Rows 14 and north are a plateau, so there is a cliff between 0814 and 0815."""

import pytest

from tests.rules.ogre.ground import Ground, sixths
from tests.rules.ogre.players import asked


def plateau(*lines):
    return Ground("height 1 0101-1014", *lines)


@pytest.mark.parametrize("kind", ["gev", "hvy", "shvy", "mk3"])
def test_only_infantry_climb_a_cliff(kind):
    assert "the cliff is in the way" in plateau(f"add a {kind} 0815").refused("move a 0814")


def test_infantry_go_down_a_cliff_freely():
    umpire = plateau("add i inf 0814")
    assert "(2 of 2)" in umpire.says("move i 0816")
    assert umpire.question is None


@pytest.mark.parametrize(("kind", "faces"), [("lgev", "----XX"), ("gev", "-----X")])
def test_a_fall_is_an_attack_of_one(kind, faces):
    assert plateau(f"add a {kind} 0814").fates("move a 0815", "a") == faces


def test_a_heavy_tank_is_safe_unless_falls_are_hard():
    umpire = plateau("add h hvy 0814", "move h 0817")
    assert (umpire.question, umpire.hex("h")) == (None, "0817")
    umpire.do("undo", "set hard-falls on")
    assert umpire.fates("move h 0815", "h") == "-----X"


def test_a_d_in_a_fall_stops_a_unit_for_the_turn_without_disabling_it():
    umpire = plateau("add g gev 0814", "add e hvy 0915 for ogre", "move g 0818", "= 5")
    assert (umpire.hex("g"), umpire.fate("g")) == ("0815", "-")
    assert "no further" in umpire.refused("move g 1s")
    assert "nothing more" in umpire.refused("fire g e")
    umpire.do("next", "fire g e ne")


def test_a_superheavy_falls_as_armour():
    assert "D on 5, X on 6" in plateau("set hard-falls on", "add s shvy 0814", "move s 0815").question


@pytest.mark.parametrize(("start", "end"), [("0815", "0813"), ("0813", "0815")])
@pytest.mark.parametrize(("kind", "cost"), [("inf", 2), ("gev", 3), ("lt", 3), ("mk3", 3)])
def test_a_slope_costs_vehicles_two_either_way_with_no_fall(start, end, kind, cost):
    umpire = plateau("terrain slope 0814", f"add a {kind} {start}")
    assert f"to {end} via 0814 ({cost} of" in umpire.says(f"move a {end}")
    assert umpire.question is None


def test_the_minimum_move_enters_a_slope():
    assert plateau("terrain slope 0814", "add w mhwz 0815", "move w 0814").hex("w") == "0814"


@pytest.mark.parametrize("height", [1, 3])
def test_climbing_costs_infantry_two_in_all_whatever_the_height(height):
    assert "(2 of 2)" in plateau(f"height {height} 0814", "add i inf 0815").says("move i 0814")


@pytest.mark.parametrize(
    ("firer", "target", "kills"),
    [
        ("0814", "0815", 3),
        ("0814", "0816", 3),
        ("0814", "0817", 2),
        ("0813", "0815", 2),
        ("0815", "0814", 2),
        ("0814", "0813", 2),
    ],
)
def test_fire_plunges_from_the_edge_on_lower_targets_within_two_hexes(firer, target, kills):
    assert plateau(f"add m msl {firer}", f"add h hvy {target} for ogre").ask("odds m h")["kill"] == sixths(kills)


def test_plunging_fire_adds_one_for_the_whole_attack_and_the_roll_stops_at_six():
    umpire = plateau("add a lgev 0814", "add b lgev 0914", "add c lgev 0816", "add h hvy 0815 for ogre")
    assert umpire.fates("fire a,b,c h", "h") == "-DDXXX"


def test_plunging_fire_helps_against_treads():
    umpire = plateau("add h hvy 0814", "add o mk3 0815")
    assert umpire.by_face("fire h o.treads", lambda: umpire.record("o")["treads"]) == [45] * 3 + [41] * 3


def test_plunging_fire_does_not_rescue_hopeless_odds():
    assert plateau("add a lgev 0814", "add h hvy 0815 for ogre").ask("odds a h")["none"] == 1


def test_plunging_fire_does_not_help_spillover():
    umpire = plateau("set gev on", "add w hwz 0814 for ogre", "add g hvy 0815", "add h hvy 0815")
    assert umpire.fates("fire w g ne", "h") == "----DD"


@pytest.mark.parametrize(("dice", "treads", "hex"), [("1 2", 31, "0817"), ("2 2", 30, "0816")])
def test_a_falling_ogre_loses_two_dice_of_treads_and_goes_on_at_its_new_speed(dice, treads, hex):
    umpire = plateau("add o mk3 0814", "record o treads 34", "move o 0817", f"= {dice}")
    assert (umpire.record("o")["treads"], umpire.hex("o")) == (treads, hex)
    assert "o has 0" in umpire.refused("move o 1s")


def test_a_hundred_points_at_twice_the_attack_make_slopes_on_both_sides():
    umpire = plateau("set structure-points on", "add o mk5 0815")
    assert "52 damage, 52 of 100" in umpire.says("fire o 0814/0815")
    assert umpire.state["map"]["terrain"] == {}
    umpire.do("next", "fire o 0815/0814")
    assert (umpire.state["map"]["terrain"], umpire.record("o")["treads"]) == ({"slope": ["0814", "0815"]}, 60)


def test_a_cliff_is_in_range_if_either_hex_is_and_anti_personnel_guns_do_it_no_harm():
    umpire = plateau("set structure-points on", "add h hvy 0817", "add g hvy 0818", "add o mk3 0815")
    assert "8 damage" in umpire.says("fire h 0814/0815")
    for line in ("fire h 0814/0815", "fire g 0814/0815", "fire o.ap 0814/0815"):
        assert "nothing that can fire" in umpire.refused(line)


def test_only_a_cliff_can_be_fired_on_and_only_with_structure_points():
    umpire = plateau("add h hvy 0816")
    assert "set structure-points on" in umpire.refused("fire h 0814/0815")
    assert "no cliff" in umpire.refused("fire h 0815/0816")


def badlands(*lines):
    return Ground("next", *lines, game="badlands")


def test_badlands_has_rams_and_no_stacking_until_gev_rules_are_on():
    umpire = badlands("place h1 2005", "place h2 2006", "add e gev 1905 for paneurope")
    assert "no room" in umpire.refused("move h2 2005")
    assert "can ram only an Ogre" in umpire.refused("ram h1 e")
    umpire.do("set gev on", "move h2 2005")
    assert "h1 overruns e" in umpire.says("ram h1 e")


@pytest.mark.parametrize(("start", "end"), [("0815", "0814"), ("0814", "0815")])
def test_infantry_over_a_cliff_fire_before_armour(start, end):
    umpire = plateau("set gev on", f"add i inf {start} for ogre", f"add h hvy {end}", f"move i {end}")
    assert asked(umpire).startswith("i at h, 2 to 3 (1-2)")


def test_defending_infantry_still_fire_first_and_then_all_take_turns():
    umpire = plateau("set gev on", "add i inf 0815 for ogre", "add j inf 0814", "add h hvy 0814", "move i 0814")
    for firer, answer in (("j at i", "ne"), ("i to fire", "i h ne"), ("h at i", "ne"), ("i to fire", "i h ne")):
        assert firer in umpire.question
        umpire.do(f"= {answer}")
    assert "j and h to fire" in umpire.question


def test_the_hidden_route_serves_the_defender_both_ways_with_no_fall():
    umpire = badlands("place cp 0604!", "remove u5", "add e lgev 0904 for paneurope", "place h1 0904!")
    assert "the cliff" in umpire.refused("move h1 0804")
    umpire.do("place h1 off", "next")
    assert "(1 of 4)" in umpire.says("move e 0804")
    assert "(2 of 4)" in umpire.says("move e 0904")
    assert umpire.question is None
    assert "plunging fire" in umpire.says("sight 0804 0904")
