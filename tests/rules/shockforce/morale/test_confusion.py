"""After the Brain dies."""

import pytest

from tests.rules.shockforce.tables import near, scenario, table

NO_BRAIN = "add brain brain 60,40; remove brain killed"
SCENE = (
    NO_BRAIN,
    "add w1 warrior 30,20; add w2 warrior 32,20; add a trooper 36,20; hole h1 30,32",
    "confused w1",
)


@pytest.mark.parametrize("roll", [1, 2])
def test_on_a_low_roll_a_bug_attacks_the_nearest_model_of_either_side(roll):
    umpire = table(*SCENE, f"= {roll}")
    assert "w1.1>w2.1 4d6kh3 v 3d6" in umpire.dice_asked
    umpire.do("= kill")
    assert (list(umpire.models), umpire.score) == (["w1.1", "a.1"], (100, 0))


@pytest.mark.parametrize(("roll", "arrow", "x"), [(3, "9h 7", 23), (4, "9h 3 4", 23), (4, "hit", 30)])
def test_on_a_middling_roll_it_follows_the_scatter_die(roll, arrow, x):
    assert table(*SCENE, f"= {roll}", f"= {arrow}").at("w1.1") == near(x, 20)


@pytest.mark.parametrize("roll", [5, 6])
def test_on_a_high_roll_it_runs_nine_inches_for_the_nearest_way_out(roll):
    assert table(*SCENE, f"= {roll}").at("w1.1") == near(30, 29)


@pytest.mark.parametrize("at", ["30,25", "5,20"], ids=["hole", "edge"])
def test_a_bug_that_gets_out_is_removed_for_no_points(at):
    umpire = table(NO_BRAIN, "hole h1 30,32", f"add w1 warrior {at}", "confused", "= 6")
    assert (umpire.models, umpire.score) == ({}, (100, 0))


def test_a_sealed_hole_is_no_way_out():
    umpire = table(NO_BRAIN, "hole h1 30,32", "hole h1 sealed", "add w1 warrior 30,20", "confused", "= 6")
    assert umpire.at("w1.1") == near(30, 11)


def test_a_tanker_wanders_the_whole_roll_though_that_beats_its_move():
    assert table(NO_BRAIN, "add t1 tanker 30,20", "confused", "= 3", "= e 12").at("t1.1") == near(42, 20)


@pytest.mark.parametrize(("obstacle", "x"), [("add a trooper 36,20", 34.75), ("terrain rocks rect 36,18 38,22", 35.25)])
def test_a_wanderer_stops_at_enemies_and_obstacles(obstacle, x):
    umpire = table(NO_BRAIN, "add w1 warrior 30,20", obstacle, "confused", "= 3", "= e 12")
    assert x - 0.1 <= umpire.at("w1.1")[0] <= 36
    assert not umpire.overlaps


def test_each_bug_rolls_its_own_die_once_an_activation():
    umpire = table(NO_BRAIN, "add w1 warrior 30,15", "add w1 warrior 34,15")
    assert "confused" in umpire.refused("move w1 3e")
    umpire.do("confused w1", "= 5 3", "= hit")
    assert umpire.unit("w1") == {"w1.1": near(30, 6), "w1.2": near(34, 15)}
    umpire.refused("confused w1")


def test_next_rolls_for_confused_bugs_that_were_forgotten():
    assert "Confusion" in table(NO_BRAIN, "add w1 warrior 30,15", "next").question


def test_reinforcements_still_come_and_are_confused(tmp_path):
    umpire = scenario(tmp_path, "[reinforcements]\ntable = [1, 1]", "hole h1 30,20", NO_BRAIN, "next", "= 1", "= h1")
    assert all("confused" in umpire.status(name) for name in umpire.models)
    assert len(umpire.models) == 4


def test_by_option_the_brains_death_loses_the_bugs_the_game():
    umpire = table("set brain-death defeat", "award bugs 500", "add a trooper 10,10", "add brain brain 18,10")
    assert "M.I. win" in umpire.do("fire a brain kill").text
    assert umpire.state["over"]
    assert "game is over" in umpire.refused("next")


def test_reviving_the_brain_reopens_a_game_that_its_death_lost():
    umpire = table("set brain-death defeat", NO_BRAIN)
    assert "goes on" in umpire.do("revive brain").text
    assert (umpire.state["over"], umpire.score) == (False, (0, 0))


def test_reviving_the_brain_does_not_reopen_a_game_that_ran_its_length(tmp_path):
    assert scenario(tmp_path, "turns = 1", NO_BRAIN, "next", "next", "revive brain").state["over"]
