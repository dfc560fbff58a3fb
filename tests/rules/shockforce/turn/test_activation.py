"""What a model may do in its unit's activation."""

import pytest

from tests.rules.shockforce.tables import near, scenario, table

DUEL = ("add a trooper 10,10", "add w1 warrior 18,10")
GUN = ("add g gun 10,10", "add a trooper 10,11.5", "add w1 warrior 20,10", "add w1 warrior 20,7")


def test_a_model_has_one_move_and_one_attack_a_turn():
    umpire = table(*DUEL, "move a 1n", "fire a w1 miss")
    assert "already moved" in umpire.refused("move a 1n")
    assert "already attacked" in umpire.refused("fire a w1")
    assert "already attacked" in umpire.refused("reserve a")
    umpire.do("next", "move a 1n", "fire a w1 miss", "move a 1n!")
    assert umpire.at("a.1") == near(10, 13)


def test_taking_the_stand_still_die_gives_up_the_move():
    assert "stand-still" in table(*DUEL, "fire a w1", "= 5 v 9").refused("move a 1n")


def test_a_model_may_fire_without_the_die_and_then_move():
    umpire = table(*DUEL, "fire a w1 moving")
    assert "2d6 v 3d6" in umpire.dice_asked
    umpire.do("= miss", "move a 9n")
    assert umpire.at("a.1") == near(10, 19)


def test_standing_still_is_judged_model_by_model():
    umpire = table(*DUEL, "add a trooper 10,13", "move a.2 1n")
    assert umpire.dice("a w1") == [("3d6", "3d6"), ("2d6", "3d6")]


def test_reserve_takes_the_place_of_attacking():
    assert "on reserve" in table(*DUEL, "reserve a").refused("fire a w1")


def test_a_nuke_is_its_carriers_one_attack():
    umpire = table("add a nuker 10,10", "add w1 warrior 20,10", "nuke a w1 miss")
    assert "already attacked" in umpire.refused("fire a w1")


@pytest.mark.parametrize("profile", ["ship", "mech"])
def test_two_attacks_may_be_split(profile):
    umpire = table(f"add a {profile} 10,10", "add w1 warrior 20,10", "add w2 warrior 10,20")
    umpire.do("fire a w1,w2", "= 20 v 5, 20 v 5")
    assert list(umpire.models) == ["a.1"]


def test_a_gun_needs_a_trooper_touching_it():
    assert "needs a trooper" in table(*GUN, "place a 10,12").refused("fire g w1")


@pytest.mark.parametrize("busy", ["fire a w1 miss", "move a 8.5,10", "reserve a"])
def test_a_trooper_who_has_acted_cannot_crew_a_gun(busy):
    assert "needs a trooper" in table(*GUN, busy).refused("fire g w1")


def test_a_guns_crewman_does_nothing_else():
    umpire = table(*GUN, "fire g w1 miss")
    for order in ("fire a w1", "move a 1n", "reserve a"):
        assert "a has already" in umpire.refused(order)


def test_a_gun_holds_both_attacks_in_reserve_across_turns():
    umpire = table(*GUN, "reserve g", "next", "move w1 2w", "= g")
    assert umpire.dice_asked.count("4d6 v 3d6") == 2


@pytest.mark.parametrize("order", ["fire a w1 miss", "move a 5n"])
def test_a_gun_on_reserve_is_silent_once_its_crewman_does_something_else(order):
    umpire = table(*GUN, "reserve g", "next", order, "move w1 2w")
    assert umpire.question is None


def test_firing_a_gun_from_reserve_takes_the_crewmans_turn():
    umpire = table(*GUN, "reserve g", "next", "move w1 2w", "= g miss")
    assert "already attacked" in umpire.refused("fire a w1")


@pytest.fixture
def battle(tmp_path):
    units = ("add a trooper 10,10", "add b trooper 10,20", "add c trooper 10,30", "add w1 warrior 60,10")
    return scenario(tmp_path, "", *units, "next", "= mi")


def test_sides_alternate_and_the_larger_finishes(battle):
    for unit, due in [("a", "M.I."), ("w1", "Bugs"), ("b", "M.I."), ("c", "M.I.")]:
        assert f"{due} to act" in battle.do("owed").text
        assert "Out of order" not in battle.do(f"hold {unit}").text


def test_acting_out_of_order_is_a_warning_and_not_a_refusal(battle):
    assert "Out of order" in battle.do("move w1 5w").text
    battle.do("move a 1e", "move b 1e")
    assert "activation had ended" in battle.do("reserve a").text


@pytest.mark.parametrize(("y", "together"), [(20, True), (20.1, False)])
def test_vips_act_together_only_within_ten_inches(y, together):
    umpire = table("add v vip 10,10", f"add v vip 10,{y}")
    assert umpire.game.send("move v 5e").ok == together
    if not together:
        umpire.do("move v.1 5e", "move v.2 5e")
    assert umpire.unit("v") == {"v.1": near(15, 10), "v.2": near(15, y)}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["move a.1,a.2 1n"], "(a.1-2) move 1"),
        (["reserve a.1,a.2"], "(a.1-2) are on reserve"),
        (["move a 1n", "move a.1,a.2 1n"], "a.1 and a.2 have already moved"),
        (["fire a w1 miss", "fire a.1,a.2 w1"], "a.1 and a.2 have already attacked"),
        (["terrain bunker rect 8,13 12,16", "search a"], "a.1 and a.2 are not inside"),
        (["move a 1n"], "a moves 1"),
    ],
)
def test_replies_about_several_models_are_in_the_plural(lines, words):
    umpire = table(*DUEL, "add a trooper 10,12", "add a trooper 10,14", *lines[:-1])
    assert words in umpire.game.send(lines[-1]).text


@pytest.mark.parametrize("between", [(), ("next",)])
def test_a_unit_that_holds_loses_its_reserve(between):
    umpire = table("add a trooper 10,10", "add w1 warrior 20,10", "reserve a", *between, "hold a", "move w1 2w")
    assert umpire.question is None
