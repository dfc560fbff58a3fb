"""Whatever the state holds can be corrected, and a scenario can be rearranged, without undoing or editing a file."""

import pytest

from referee import open_game
from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import Table


@pytest.mark.parametrize(
    ("line", "left"),
    [("i loses a squad", ["inf", "hwt"]), ("i loses two squads", ["hwt"]), ("lose i hwt", ["inf", "inf"])],
)
def test_infantry_lose_ordinary_squads_first_and_the_enemy_scores(line, left):
    table = Table("ogre-mk3", "rename i1 i", "change i.3 hwt", "next!", line)
    assert [model["profile"] for model in table.models.values() if model["unit"] == "i"] == left
    assert table.score["ogre"] == 8 - sum(4 if kind == "hwt" else 2 for kind in left)


def test_a_move_and_a_shot_can_be_spent_and_given_back_separately():
    umpire = Ground("add h hvy 0815", "add o mk3 0813", "mark h moved", "mark h fired")
    umpire.refused("move h 0816")
    umpire.do("unmark h moved", "mark h spent 2")
    umpire.refused("move h 0817")
    umpire.refused("fire h o.main")
    umpire.do("unmark h fired", "fire h o.main ne", "move h 0816")


def test_an_ogres_shots_are_corrected_weapon_by_weapon():
    umpire = Ground("add h hvy 0815", "add o mk3 0813", "record o secondary used 3")
    assert "only 1 left" in umpire.refused("fire o h with 2 secondary")


@pytest.mark.parametrize(("turns", "fate"), [(1, "-"), (2, "D")])
def test_the_time_until_recovery(turns, fate):
    assert Ground("add h hvy 0815", f"mark h recovery {turns}", "next").fate("h") == fate


def test_parts_are_given_and_taken_one_at_a_time():
    umpire = Ground("add o mk3 0813", "add i platoon 0815", "change i hwt", "take o missile", "take i heavy")
    assert umpire.record("o")["missile"] == 1
    assert sum("heavy unfired" in model["status"] for model in umpire.models.values()) == 2
    umpire.do("give o missile")
    assert umpire.record("o")["missile"] == 2
    assert "has lost no missile" in umpire.refused("give o missile")


def test_a_recorded_loss_can_be_credited():
    assert Ground("add o mk3 0813", "record o treads 41 for defence").state["score"]["defence"] == 4


def test_the_phase_and_the_side_are_corrected_without_undoing_what_came_after():
    table = Table("ogre-mk3", "next", "move o1 0820", "next", "place h1 0818", "fire h1 o1.treads 6")
    table.refused("move h2 1010")
    table.do("phase move", "move h2 1010", "phase fire for ogre")
    assert (table.now, table.state["phase"], table.record("o1")["treads"]) == ((1, "ogre"), "fire", 41)


def test_the_order_of_play_waves_and_entry_points():
    table = Table("exercise-t", "next", "= red", "= 1", "seats red green blue", "waves green 1", "clock 0801 0")
    table.do("clock 1504 1", "place m1 off by 1511", "move m1 1511")
    table.until(1, "green").answer(2)
    assert "1504 is busy" in table.question
    table.answer(1)
    assert list(table.units("green").values()) == ["mk3"]


def test_falling_rock_and_a_cliffs_damage():
    umpire = Ground("set structure-points on", "height 1 0813", "add h hvy 0815", "clock 0816 1", "record 0813/0814 8")
    assert "falling rock" in umpire.refused("move h 0816")
    umpire.do("clock 0816 0", "fire h 0813/0814", "move h 0816")
    assert umpire.state["map"]["terrain"]["slope"] == ["0813", "0814"]


def test_a_nuke_can_be_used_up_and_buried_again():
    table = Table("badlands", "next", "bury n1 off")
    assert "already gone off" in table.refused("detonate n1")
    table.do("bury n1 0101", "detonate all")
    assert [nuke["spent"] for nuke in table.state["nukes"]] == [True, True]


def test_an_arrangement_is_played_and_saved(tmp_path):
    path = tmp_path / "game.referee"
    table = Table("exercise-t", "arrange entry 3 1510", "arrange post 0909", "arrange post until 4", save=path)
    table.game.close()
    game = open_game(path)
    assert "Entry point 3: 1510" in [game.send(line).text for line in ("next", "= red", "= 3")][-1]
    assert "the command post is in the way" in game.send("place h1 0910; move h1 0909").text
    assert "CP lasts to turn 4" in game.send("owed").text
    game.close()


def test_a_sides_edges_and_limits_can_be_arranged():
    table = Table("badlands", "arrange combine enters south", "arrange paneurope skulls 14", "bury n1 1305")
    table.do("add h9 hvy for combine")
    assert "may have 20 armour units" in table.refused("next")
    table.do("arrange combine armour 21", "next", "move h9 1814")
    assert table.hexes("h9") == ["1814"]


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("exercise-t", "arrange entry 7 0801", "no entry point 7"),
        ("exercise-t", "arrange entry 1 0809", "not on the edge"),
        ("exercise-t", "arrange post until -1", "will not do"),
        ("exercise-t", "seats red red blue", "each side once"),
        ("exercise-t", "waves red 3", "2 waves"),
        ("ogre-mk3", "arrange defence skulls 3", "no limit on skulls"),
        ("ogre-mk3", "lose h1 squad", "0 squads"),
        ("ogre-mk3", "lose i1 4", "has 3 squads"),
        ("ogre-mk3", "phase fire", "not begun"),
        ("ogre-mk3", "give h1 main", "no main"),
        ("ogre-mk3", "mark h1 covered", "no covers"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(game, line, cause):
    assert cause in Table(game).refused(line)
