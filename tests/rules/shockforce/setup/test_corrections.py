"""Markers, clocks and items that the table contradicts."""

import pytest

from tests.rules.shockforce.tables import BEGIN, near, retake, table

DUEL = ("add a trooper 10,10", "add w1 warrior 20,10")


def test_a_unit_marked_on_reserve_is_offered_its_shot_and_an_unmarked_one_is_not():
    assert "Reserve fire" in table(*DUEL, "mark a reserve", "move w1 2w").question
    assert table(*DUEL, "reserve a", "unmark a reserve", "move w1 2w").question is None


@pytest.mark.parametrize(
    ("lines", "dice"), [(["reserve a", "unmark a stand-still"], "2d6"), (["m a 1n; r", "mark a stand-still"], "3d6")]
)
def test_the_stand_still_marker_sets_the_dice_of_reserve_fire(lines, dice):
    assert f"{dice} v 3d6" in table(*DUEL, *lines).dice_after("move w1 2w", "= a")


def test_a_firer_who_did_not_stand_still_may_then_move():
    umpire = table(*DUEL, "fire a w1", "= 4 v 9")
    umpire.refused("move a 3n")
    umpire.do("unmark a stand-still", "move a 3n")
    assert umpire.at("a.1") == near(10, 13)


@pytest.mark.parametrize(("marker", "order"), [("moved", "move a 1n"), ("attacked", "fire a w1 miss")])
def test_a_move_or_an_attack_can_be_used_up_and_given_back(marker, order):
    umpire = table(*DUEL, f"mark a {marker}")
    assert "already" in umpire.refused(order)
    umpire.do(f"unmark a {marker}", order)


def test_an_activation_can_be_given_back_after_others_have_acted():
    umpire = retake(BEGIN, "move a 2n", "move w1 1n", "mark b activated", "unmark a activated", "move a 2n")
    assert "to act: t1 w2" in umpire.do("owed").text
    assert "to act: c d pc" in umpire.do("hold t1", "owed").text


def test_a_bug_marked_stopped_or_confused_takes_no_move_order():
    for marker in ("stopped", "confused"):
        umpire = table(*DUEL, f"mark w1 {marker}")
        assert marker in umpire.refused("move w1 1n")
        umpire.do(f"unmark w1 {marker}", "move w1 1n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mark a confused", "for Bugs only"),
        ("unmark w1 confused", "Brain is dead"),
        ("mark b moved", "no longer on the table"),
        ("mark a aboard", "No ship"),
        ("mark a wakes 3", "captive"),
        ("mark a scouts", "wiped out"),
        ("mark a spent", "no launcher"),
        ("mark a purple", "no marker"),
        ("take a nuke", "no nuke"),
        ("give w1 rifle", "for M.I. only"),
        ("give a spoon", "no item"),
    ],
)
def test_a_correction_that_cannot_be_is_refused(line, cause):
    assert cause in table(*DUEL, "add b brain 60,40", "remove b killed").refused(line)


def test_a_rout_test_can_be_called_for_or_called_off():
    assert "is shaken" in table("add a squad 10,10", "mark a shaken", "next").question
    assert table("add a squad 10,10", "remove a.1 killed", "unmark a shaken", "next").question is None


def test_a_death_can_be_corrected_to_a_rout_or_a_flight_home_and_the_points_follow():
    umpire = table("add a squad 10,10", "remove a.5,a.6 killed", "mark a.5 routed", "mark a.6 evacuated")
    assert umpire.score == (20, 0)
    umpire.do("unmark a evacuated")
    assert (umpire.score, len(umpire.models)) == ((0, 0), 5)


def test_a_model_marked_aboard_leaves_with_the_ship():
    assert table("add s ship 40,30", "add v vip 10,10", "mark v aboard", "takeoff").score == (100, 0)


def test_the_psychics_captor_and_his_clock_can_be_set():
    umpire = retake(BEGIN, "add p psychic 10,10", "mark w1.1 carrying", "mark w1.2 carrying", "mark p wakes 1")
    assert "wakes and kills w1.2" in umpire.do("owed").text
    umpire.do("unmark w1.2 carrying")
    assert ("p.1" in umpire.models, "wakes" in umpire.do("owed").text) == (True, False)


def test_a_wiped_out_squads_scouts_can_be_made_due_or_used_up():
    umpire = retake(BEGIN, "remove a killed", "mark a scouts")
    assert "Scouts return: a" in umpire.do("owed").text
    assert "Scouts" not in umpire.do("mark a returned", "owed").text


def test_a_squads_nuke_is_given_to_a_rifleman_and_taken_from_him():
    umpire = table("add a squad 10,10", "give a nuke")
    assert umpire.models["a.4"]["profile"] == "nuker"
    assert "already" in umpire.refused("give a nuke")
    umpire.do("take a nuke")
    assert umpire.models["a.4"]["profile"] == "trooper"


def test_a_characters_launcher_can_be_spent_reloaded_and_taken():
    umpire = table("add v vip 10,10", "add w1 warrior 20,10", "give v nuke", "mark v spent")
    umpire.refused("nuke v w1")
    umpire.do("give v nuke")
    assert umpire.status("v.1") == ["nuke"]
    assert umpire.dice("v w1 with nuke") == [("5d6kh4", "3d6")]
    umpire.do("take v nuke")
    assert "no nuke" in umpire.refused("nuke v w1")


def test_the_item_deck_follows_what_is_given_and_taken():
    umpire = table("terrain bunker rect 5,5 15,15", "add v vip 10,10", "add u vip 40,40", "give u mg", "search v")
    assert "has been drawn" in umpire.refused("= mg")
    umpire.do("take u mg", "= mg")
    assert "mg" in umpire.status("v.1")


def test_several_squads_are_each_given_a_nuke():
    models = table("add a squad 10,10", "add b squad 30,10", "give a,b nuke").models
    assert [name for name, model in models.items() if model["profile"] == "nuker"] == ["a.4", "b.4"]
