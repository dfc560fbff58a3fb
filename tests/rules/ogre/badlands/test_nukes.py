"""Badlands' buried nukes."""

import pytest

from referee import Unusable
from tests.rules.ogre.players import Table, classic, side


@pytest.fixture
def mined(tmp_path):
    def begin(combine, paneurope="h9: hvy @0101", *lines, nukes=("0818", "0818")):
        keys = f"nukes = 2\nnukes-west-of = 10\nnukes-at = {list(nukes)}"
        return Table(classic(tmp_path, side("combine", combine), side("paneurope", paneurope, keys)), *lines, "next")

    return begin


def test_a_nuke_destroys_both_sides_in_its_seven_hexes_and_nobody_beyond(mined):
    table = mined("h1: hvy @0818, i1: 3 inf @0917, sh1: shvy @0819, g1: gev @0820", "cp: cp @0717, h9: hvy @0618")
    table.do("detonate n1")
    assert (list(table.units("combine")), list(table.units("paneurope"))) == (["g1"], ["h9"])
    assert "0818" not in table.state["map"]["terrain"]["crater"]


def test_an_ogre_takes_a_2_1_attack_on_each_weapon_and_each_five_treads(mined):
    table = mined("o1: mk3 @0819, o2: mk3 @0820")
    table.do("detonate n1")
    assert "24 dice" in table.question  # 1 + 4 + 2 + 8 weapons, and 45 treads in nine groups.
    table.answer("4  3 3 6 1  2 5  4 4 4 3 3 3 1 1  4 5 6 3 2 1 1 1 1")
    assert table.record("o1") == {"main": 0, "secondary": 3, "missile": 1, "ap": 5, "treads": 30}
    assert table.record("o2")["treads"] == 45


def test_the_last_group_of_treads_may_be_short(mined):
    stripped = (f"record o1 {part} 0" for part in ("secondary", "missile", "ap"))
    table = mined("o1: mk3 @0819", "h9: hvy @0101", *stripped, "record o1 treads 12")
    table.do("detonate n1", "= 1 1 1 6")
    assert table.record("o1")["treads"] == 10


def test_two_nukes_in_one_hex_go_off_separately(mined):
    table = mined("h1: hvy @0818, h2: hvy @0821")
    table.do("detonate n1")
    assert "already gone off" in table.refused("detonate n1")
    table.do("move h2 0819", "= pass", "detonate n2")
    assert table.units("combine") == {}


@pytest.mark.parametrize("lines", [["fire h1 h9 1"], ["next", "next"]], ids=["between attacks", "in its own turn"])
def test_a_nuke_goes_off_in_either_sides_turn(mined, lines):
    table = mined("h1: hvy @0821, h2: hvy @0819", "h9: hvy @0822")
    table.do(*lines, "detonate n1")
    assert list(table.units("combine")) == ["h1"]


@pytest.mark.parametrize(("answer", "left"), [("= n1", []), ("detonate n1 at 0818", []), ("= pass", ["0816"])])
def test_a_nuke_can_catch_a_unit_in_mid_move(mined, answer, left):
    table = mined("g1: gev @0820")
    table.do("move g1 0819 0818 0817 0816", answer)
    assert table.hexes("g1") == left


def test_an_ogre_that_is_caught_stops_there_and_may_go_on_at_its_new_speed(mined):
    table = mined("o1: mk3 @0820")
    table.do("move o1 0819 0818 0817", "= n1 at 0819")
    table.answer("1 " * 15 + "6 6 6 1 1 1 1 1 1")
    assert table.hexes("o1") == ["0819"]
    table.refused("move o1 0817")
    table.do("move o1 0818")


def test_a_move_that_no_nuke_could_reach_is_not_asked_about(mined):
    table = mined("g1: gev @1120")
    table.do("move g1 1116")
    assert not table.question


@pytest.mark.parametrize(
    ("answer", "cause"), [("n3", "no nuke"), ("n1 at 0101", "not on this move"), ("n1 n2 now", "Say pass")]
)
def test_an_ambush_that_makes_no_sense_is_asked_again(mined, answer, cause):
    table = mined("g1: gev @0820")
    table.do("move g1 0816")
    assert cause in table.refused(f"= {answer}")


def test_a_nuke_at_a_cliff_makes_slopes_that_open_in_the_same_phase_a_turn_later(mined):
    table = mined("h1: hvy @0820", "h9: hvy @0816", "height 1 0817 0816")
    table.do("place h9 0815", "detonate n1", "place h9 0816")
    assert table.state["map"]["terrain"]["slope"] == ["0817", "0818"]
    assert "falling rock" in table.refused("move h1 0818")
    assert "falling rock" in table.until(1, "paneurope").refused("move h9 0817")
    table.until(2, "combine").do("move h1 0818", "= pass")
    assert table.hexes("h1") == ["0818"]


def test_slopes_made_in_a_fire_phase_are_still_closed_in_the_next_movement_phase(mined):
    table = mined("h1: hvy @0820", "h9: hvy @0822", "height 1 0817")
    table.do("fire h1 h9 1", "detonate n1")
    assert "falling rock" in table.until(2, "combine").refused("move h1 0818")


def test_an_ogre_under_the_falling_rock_may_leave(mined):
    table = mined("o1: mk3 @0818", "h9: hvy @0101", "height 1 0817")
    table.do("detonate n1", "= ne", "move o1 0819")
    assert table.hexes("o1") == ["0819"]


def test_a_nuke_on_level_ground_makes_no_slope(mined):
    table = mined("h1: hvy @0820")
    table.do("detonate n1", "move h1 0818", "= pass")
    assert "slope" not in table.state["map"]["terrain"]


def test_nukes_lie_strictly_west_of_the_skull_line():
    table = Table("badlands", "bury n1 1205", "bury n2 1205")
    assert "west of column 13" in table.refused("bury n1 1305")
    assert [nuke["hex"] for nuke in table.state["nukes"]] == ["1205", "1205"]


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("badlands", "bury nl 1005", "2 nukes. Name n1 or n2"),
        ("badlands", "bury h1 1005", "already called h1"),
        ("badlands", "detonate n1", "only while the game is on"),
        ("ogre-mk3", "bury n1 1005 for defence", "0 nukes"),
        ("ogre-blank", "bury n1 1005", "Say whose"),
        ("ogre-blank", "detonate n1", "no buried nuke"),
    ],
)
def test_a_slip_over_a_nuke_is_refused(game, line, cause):
    assert cause in Table(game).refused(line)


def test_a_nuke_that_a_smaller_map_has_left_out_must_be_buried_again():
    table = Table("ogre-blank", "bury n1 1220 for defence", "map 8 8")
    assert "not on this map" in table.refused("detonate n1")


def test_a_scenario_says_where_its_nukes_may_be_hidden(tmp_path):
    """1405 is east of the line, so it is never used."""
    keys = 'nukes = 20\nnukes-among = "1010-1011 1405"\nnukes-west-of = 13'
    table = Table(classic(tmp_path, side("defence", "cp: cp @0804", keys)))
    assert {nuke["hex"] for nuke in table.state["nukes"]} == {"1010", "1011"}


def test_a_hiding_place_that_is_off_the_map_is_a_fault(tmp_path):
    with pytest.raises(Unusable, match="nukes-among: 4040 is off the map"):
        Table(classic(tmp_path, side("defence", "cp: cp @0804", 'nukes = 1\nnukes-among = "4040"')))
