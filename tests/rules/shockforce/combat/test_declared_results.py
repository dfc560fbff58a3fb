"""Every way of telling the program what happened."""

import pytest

from tests.reading.tables import fresh
from tests.rules.shockforce.tables import table


def firing_line():
    """Three riflemen, each opposite a warrior."""
    return table(*(f"add a trooper 10,{y}; add w1 warrior 18,{y}" for y in (10, 13, 16)))


@pytest.mark.parametrize(
    ("answer", "dies"),
    [("6 5 2 v 4 4 4", True), ("13 v 12", True), ("6 5 2 v 12", True), ("13V12", True), ("kill", True),
     ("4 4 4 v 6 5 1", False), ("miss", False), ("stop", False)],
)  # fmt: skip
def test_one_attack_takes_faces_totals_or_an_outcome(answer, dies):
    umpire = firing_line()
    umpire.do("fire a.1 w1.1", f"= {answer}")
    assert ("w1.1" not in umpire.models) == dies
    assert "already attacked" in umpire.refused("fire a.1 w1.2")


@pytest.mark.parametrize("answer", ["7 5 2 v 4 4 4", "19 v 12", "2 v 12", "6 5 v 4 4 4", "13", "kill 2", "kill w1.2"])
def test_an_impossible_answer_is_refused_and_asked_again(answer):
    umpire = firing_line()
    umpire.do("fire a.1 w1.1")
    umpire.refused(f"= {answer}")
    assert "a.1>w1.1" in umpire.dice_asked


@pytest.mark.parametrize(
    "answer",
    ["13 v 12, 5 v 9, 10 v 4", "13 5 10 v 12 9 4", "13 v 12 5 v 9 10 v 4", "kill w1.1 w1.3", "kill w1.1,w1.3",
     "6 5 2 v 4 4 4, 1 2 2 v 3 3 3, 4 3 3 v 1 1 2"],
)  # fmt: skip
def test_a_volley_is_one_question(answer):
    umpire = firing_line()
    umpire.do("fire a w1", f"= {answer}")
    assert (umpire.question, list(umpire.unit("w1"))) == (None, ["w1.2"])


@pytest.mark.parametrize(("result", "left"), [("kill 2", 1), ("k2", 1), ("k2s1", 1), ("kill", 2), ("miss", 3)])
def test_a_result_typed_with_the_order_takes_the_place_of_dice(result, left):
    umpire = firing_line()
    umpire.do(f"fire a w1 {result}")
    assert (umpire.question, len(umpire.unit("w1")), umpire.score) == (None, left, (3 - left, 0))


def test_more_kills_than_attacks_stand_with_a_warning():
    umpire = firing_line()
    assert "2 results from 1 attack" in umpire.do("fire a.1 w1 kill 2").text
    assert len(umpire.unit("w1")) == 1


@pytest.mark.parametrize(
    ("setting", "attack"),
    [
        ("add a trooper 10,10; add b warrior 40,10", "fire a b"),
        ("add a trooper 10,10; add b warrior 20,10; terrain rocks circle 15,10 2", "fire a b"),
        ("add a warrior 10,10; add b trooper 14,10", "fire a b"),
        ("add a nuker 10,10; add b warrior 14,10", "nuke a b"),
        ("add a nuker 10,10; add b warrior 60,10", "nuke a b"),
        ("add a tanker 10,10 facing w; add b trooper 16,10", "flame a b"),
    ],
    ids=["range", "sight", "contact", "nuke-too-near", "nuke-too-far", "arc"],
)
def test_geometry_refuses_an_order_but_never_a_declared_result_or_an_override(setting, attack):
    umpire = table(setting)
    assert "No attack" in umpire.refused(attack)
    umpire.do(f"{attack} kill")
    assert "b.1" not in umpire.models
    umpire.do("undo", f"{attack}!", "= 12 v 4")
    assert "b.1" not in umpire.models


def test_a_shot_at_a_bug_already_dead_passes_to_another():
    umpire = firing_line()
    umpire.do("remove w1.3")
    assert [shot["target"] for shot in umpire.ask("odds a w1")["shots"]][1:] == ["w1.2", "w1.2"]
    umpire.do("fire a w1")
    umpire.do("= 4 v 12, 12 v 4, 12 v 4")
    assert umpire.unit("w1") == {}


def test_a_shot_with_nothing_left_to_hit_is_not_used_up():
    umpire = firing_line()
    umpire.do("fire a w1.1", "= 12 v 4, 12 v 4, 12 v 4", "fire a w1")
    assert "2 troopers: each roll 3 dice" in umpire.question


def test_firing_on_ones_own_side_stand_with_a_warning_and_scores_nothing():
    umpire = table("add a trooper 10,10", "add b trooper 15,10")
    assert "own side" in umpire.refused("fire a b")
    umpire.do("fire a b kill!")
    assert (list(umpire.models), umpire.score) == (["a.1"], (0, 0))


def test_kills_declared_for_chargers_with_no_attack_left_are_not_dropped_in_silence():
    game = fresh("sf", "fire w1 a miss")
    reply = game.send("charge w1 a kill 1")
    assert len(game.position.state.on_table("a")) == 6
    assert "nobody has been taken off" in reply.text
