"""Reserve fire, and stopping bugs."""

import math

import pytest

from tests.rules.shockforce.tables import near, table

RIFLEMAN = ("add d trooper 20,10", "reserve d", "next")
FIRST_IN_RANGE = 20 + math.sqrt(12**2 - 6**2)


def rush(*more):
    """Two warriors run west past a rifleman who stood still last turn."""
    return table(*RIFLEMAN, *more, "add w1 warrior 36,16", "add w1 warrior 36,18", "move w1 15w")


def test_a_tie_halts_that_bug_where_it_came_into_range_and_its_mates_go_on():
    umpire = rush()
    assert umpire.at("w1.1") == near(FIRST_IN_RANGE, 16)
    umpire.do("= d")
    assert "d.1>w1.1 3d6 v 3d6" in umpire.dice_asked
    umpire.do("= 4 3 3 v 5 4 1")
    assert umpire.unit("w1") == {"w1.1": near(FIRST_IN_RANGE, 16), "w1.2": near(21, 18)}
    assert "stopped" in umpire.refused("move w1.1 1w")


def test_a_bug_out_of_range_at_both_ends_can_be_shot_in_between():
    umpire = table(*RIFLEMAN, "add w1 warrior 13,21.5", "move w1 27,21.5", "= d stop")
    assert umpire.at("w1.1") == near(16.572, 21.5)


def test_a_bug_that_is_never_in_sight_draws_no_question():
    assert rush("terrain rocks rect 10,12 40,14").question is None


def test_a_bug_can_be_shot_as_it_crosses_a_gap():
    umpire = rush("terrain rocks rect 10,12 20.9,13", "terrain rocks rect 22,12 40,13")
    umpire.do("= d w1.1 stop")
    assert umpire.at("w1.1") == near(24, 16, within=0.1)


def test_a_tie_against_a_standing_bug_does_not_pin_it():
    umpire = table("add a trooper 10,10", "add w1 warrior 18,10", "fire a w1", "= 9 v 9", "move w1 5e")
    assert umpire.at("w1.1") == near(23, 10)


def test_a_tie_does_not_stop_a_trooper():
    umpire = table("add t1 tanker 20,10", "reserve t1", "add a trooper 15,16", "move a 9e", "= t1", "= 9 v 9")
    assert umpire.at("a.1") == near(24, 16)


def test_a_stopped_tanker_keeps_its_heading_and_may_flame():
    umpire = table(*RIFLEMAN, "add t1 tanker 34,10 facing w", "move t1 9w facing n", "= d", "= 12 v 12")
    assert umpire.at("t1.1") == near(32, 10)
    assert "keeps its heading" in umpire.refused("face t1 n")
    umpire.do("flame t1 d")
    assert "3d6 v 2d6" in umpire.dice_asked


def test_reserve_fire_comes_before_the_chargers_attack():
    umpire = table(*RIFLEMAN, "add w1 warrior 30,10", "charge w1 d", "= d kill")
    assert (umpire.question, list(umpire.models)) == (None, ["d.1"])


def test_a_charger_stopped_short_makes_no_attack():
    umpire = table(*RIFLEMAN, "add w1 warrior 30,10", "charge w1 d", "= d at 5 stop")
    assert (umpire.question, umpire.at("w1.1")) == (None, near(25, 10))


def test_the_table_may_say_where_the_shots_fell_and_what_they_did():
    umpire = table("add d trooper 20,12", "add d trooper 20,10", "reserve d")
    umpire.do("add w1 warrior 36,16", "add w1 warrior 36,18", "move w1 15w", "= d at 8 kill 1 stop 1")
    assert [x for x, _ in umpire.unit("w1").values()] == [pytest.approx(28)]


def test_a_declared_reserve_shot_stands_even_out_of_range():
    umpire = rush()
    umpire.do("= d at 1 stop w1.1")
    assert umpire.at("w1.1") == near(35, 16)


def test_a_point_beyond_the_end_of_the_move_is_refused():
    assert 'only 15"' in rush().refused("= d at 16")


@pytest.mark.parametrize("answer", ["= d", "=", "= all", "fire d w1", "f d w1.1", "= d.1 w1.1", "= d at 10"])
def test_each_way_of_taking_the_shot(answer):
    umpire = rush()
    umpire.do(answer, "= 12 v 5")
    assert (len(umpire.unit("w1")), umpire.question) == (1, None)
    assert "reserve" not in umpire.status("d.1")


@pytest.mark.parametrize("answer", ["= pass", "hold b"])
def test_passing_or_giving_the_next_order_keeps_the_shot(answer):
    umpire = rush("add b trooper 5,40")
    umpire.do(answer)
    assert umpire.unit("w1") == {"w1.1": near(21, 16), "w1.2": near(21, 18)}
    assert "reserve" in umpire.status("d.1")


def test_a_refused_line_does_not_pass_the_shot():
    umpire = rush()
    umpire.refused("move nobody 3e")
    assert "Reserve fire" in umpire.question


def test_a_second_unit_is_offered_the_survivors():
    umpire = rush("add e trooper 22,24", "reserve e")
    umpire.do("= d kill")
    assert "e (1 shot" in umpire.question
    umpire.do("fire e w1 kill")
    assert umpire.unit("w1") == {}


@pytest.mark.parametrize("orders", ["move d 1n; reserve d", "reserve d; move d 1n"])
def test_a_model_that_moved_has_no_stand_still_die_on_reserve(orders):
    umpire = rush(orders, "next")
    umpire.do("= d")
    assert "2d6 v 3d6" in umpire.dice_asked


def test_the_two_kinds_of_reserve_have_different_colours():
    umpire = table(*RIFLEMAN, "add e trooper 30,10", "move e 1n", "reserve e")
    (still,), (moved,) = (unit.badges for unit in umpire.game.view.units)
    assert still.text != moved.text
    assert still.tone != moved.tone


def test_a_ships_reserve_marker_does_not_promise_the_stand_still_die():
    assert table("add d ship 20,10", "reserve d").status("d.1") == ["reserve"]


def test_reserve_lasts_across_turns_until_the_unit_next_acts():
    assert "Reserve fire" in rush("next", "next").question
    assert rush("hold d").question is None


@pytest.mark.parametrize("profile", ["ship", "mech"])
def test_both_attacks_of_twin_guns_are_held_in_reserve(profile):
    umpire = table(f"add d {profile} 20,10", "reserve d", "add w1 warriors 36,16", "move w1 12w", "= d")
    assert umpire.dice_asked.count("4d6 v 3d6") == 2


@pytest.mark.parametrize("answer", ["= d nuke", "nuke d w1", "= d with nuke"])
def test_a_nuke_may_be_fired_from_reserve_with_no_stand_still_die(answer):
    umpire = table("add d nuker 10,10", "reserve d", "add w1 warriors 45,10", "move w1 15w", answer)
    assert umpire.dice_asked.count("5d6kh4 v 3d6") == 4
    umpire.do("= kill 4")
    assert [model["profile"] for model in umpire.state["models"]] == ["trooper"]


@pytest.mark.parametrize("answer", ["= d", "= all", "fire d w1"])
def test_when_only_the_nuke_can_reach_the_refusal_says_how_to_fire_it(answer):
    umpire = table("add d nuker 10,10", "reserve d", "add w1 warriors 45,10", "move w1 15w")
    assert "= d nuke" in umpire.refused(answer)


def test_a_man_with_no_shot_is_named_in_the_refusal():
    umpire = rush("add d trooper 20,2", "reserve d")
    assert "d.2 has no shot" in umpire.refused("= d.2")


def test_a_nuke_is_never_spent_by_default():
    umpire = table("add d nuker 10,10", "reserve d", "add w1 warriors 45,10", "move w1 15w", "=")
    assert (umpire.question, umpire.models["d.1"]["profile"]) == (None, "nuker")


def test_a_declared_stop_with_no_distance_is_where_the_last_firer_gets_a_shot():
    umpire = table("add a sniper 10,11", "add a trooper 10,10", "add w warrior 30,10", "reserve a", "move w 15w")
    assert "8" in umpire.do("= a stop 1").text
    assert umpire.at("w.1") == near(22, 10)


def test_a_move_under_reserve_fire_is_not_reported_as_finished():
    umpire = table("add a trooper 10,10", "add w warrior 30,10", "add x warrior 60,40", "reserve a")
    assert "(x) moves" in umpire.do("move x 2w").text
    assert "(w) is heading" in umpire.do("move w 15w").text


def test_reserve_alone_does_not_put_warriors_on_reserve_by_accident():
    umpire = table("add w warrior 30,10", "move w 2w")
    assert "Name the unit" in umpire.refused("reserve")
