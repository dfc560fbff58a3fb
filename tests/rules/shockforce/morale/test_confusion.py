"""After the Brain dies."""

import pytest

from referee.rules.shockforce.morale import surroundings
from tests.reading.tables import fresh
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


HORDE = (NO_BRAIN, "add w1 warriors 30,20", "add w2 warriors 50,20", "add a squad 20,20", "add v vips 26,20")


@pytest.mark.parametrize("lines", [("next", "= {}"), ("confused", "= {}"), ("confused {}",)])
def test_the_players_may_move_all_the_confused_bugs_and_give_only_the_losses(lines):
    umpire = table(*HORDE)
    umpire.do(*(line.format("kill 2 a, 1 w1 fled 3 w2 shot w1.4") for line in lines))
    assert [len(umpire.unit(unit)) for unit in ("a", "w1", "w2")] == [4, 2, 1]
    # Two troopers at 5 each, and the one warrior that was shot. Those that fled or were bitten score nothing.
    assert (umpire.question, umpire.score) == (None, (101, 10))


def test_a_bare_count_of_kills_falls_on_troopers_before_vips_and_one_word_changes_it():
    umpire = table(*HORDE, "confused", "= kill 1", "instead sniper")
    assert (len(umpire.unit("v")), sorted({"a.3", "a.4", "a.5", "a.6"} - set(umpire.models))) == (2, ["a.3"])


def test_bugs_that_the_players_moved_may_be_anywhere_within_their_move():
    umpire = table(*HORDE, "confused none")
    assert {model["error"] for name, model in umpire.models.items() if name[0] == "w"} == {15}
    umpire.refused("confused")


def test_losses_for_one_unit_leave_the_others_to_act():
    umpire = table(*HORDE, "confused w1", "= none", "confused")
    assert umpire.dice_asked == "confusion w2.1, w2.2, w2.3 and w2.4"


def test_the_dice_of_several_confused_bugs_go_on_one_line():
    umpire = table(NO_BRAIN, "add w1 warrior 30,15", "add w2 warrior 50,15", "confused", "= 3 e 7 5")
    assert (umpire.at("w1.1"), umpire.at("w2.1"), umpire.question) == (near(37, 15), near(50, 6), None)


@pytest.mark.parametrize("at", ["62,37", "55,38.5", "60,38.9", "65,38"])
def test_a_bug_beside_a_hole_in_a_cliff_goes_down_it(at):
    umpire = table(f"add w1 warrior {at}", NO_BRAIN.replace("60,40", "40,20"), game="vip-hunt")
    umpire.do("next", "= 1", "= bugs", "confused w1", "= 5")
    assert umpire.unit("w1") == {}


CLIFF = (NO_BRAIN, "terrain cliff rect 0,40 26,48")


def test_a_fleeing_tanker_passes_through_its_own_side_to_the_hole():
    umpire = table(*CLIFF, "hole h1 14,40 facing s", "add t1 tanker 12,33.2", "add w2 warrior 12.8,37")
    umpire.do("confused t1", "= 5")
    assert list(umpire.models) == ["w2.1"]


def test_a_fleeing_bug_that_finds_its_spot_taken_is_told_where_it_stands():
    umpire = table(NO_BRAIN, "add w1 warrior 30,20", "add t1 tanker 30,11", "confused w1")
    said = umpire.do("= 5").text
    # It stops where the two bases touch, 2.75 short of the tanker.
    x, y = umpire.at("w1.1")
    assert (x, y) == near(30, 13.75, within=0.3)
    assert f"to 30,{round(y, 1):g}" in said


def test_a_bug_does_not_flee_for_an_edge_that_a_cliff_shuts_off():
    assert table(*CLIFF, "add w1 warrior 13,39", "confused", "= 5").at("w1.1") == near(4, 39)


@pytest.mark.parametrize("seed", range(3))
def test_a_crowded_table_taken_part_by_part_gives_what_the_whole_would(monkeypatch, seed):
    def played():
        squads = [f"add w{n} warriors {8 + 13 * (n % 5)},{8 + 14 * (n // 5)}" for n in range(12)]
        others = ["add t1 tanker 66,40", "add a squad 40,42", "add b squad 15,15", "reserve a", NO_BRAIN]
        umpire = table(*squads, *others, "confused", "= rest", seed=seed)
        return umpire.state["models"], umpire.score

    whole = played()
    monkeypatch.setattr(surroundings, "CROWDED", 0)
    assert played() == whole


def test_confused_bugs_are_not_told_to_keep_together():
    assert "Out of cohesion" in fresh("sf").send("place w1.2 45,45").text
    assert "Out of cohesion" not in fresh("sf", "remove br killed").send("place w1.2 45,45").text
