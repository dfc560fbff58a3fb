"""Templates with no firer."""

import pytest

from tests.rules.shockforce.tables import scenario, table

CROWD = (
    "add w1 warrior 30,10; add w2 warrior 32,10; add a trooper 30,13",
    "add w3 warrior 33,13; add w4 warrior 33,8.1; add w5 warrior 34,14.5",
)
"""From w1, they are 2, 3, 4.24, 3.55 and 6.02 inches away."""


@pytest.mark.parametrize(
    ("weapon", "dice", "victims"),
    [
        ("nuke", "5d6kh4", ["w1.1", "w2.1", "a.1", "w4.1"]),
        ("air", "4d6", ["w1.1", "w2.1", "a.1", "w4.1"]),
        ("grenade", "2d6", ["w1.1", "w2.1", "a.1"]),
        ("flame", "3d6", ["w1.1", "w2.1"]),
    ],
)
@pytest.mark.parametrize("target", ["w1", "30,10"])
def test_it_strikes_those_that_blast_shows(weapon, dice, victims, target):
    umpire = table(*CROWD)
    assert umpire.ask(f"blast {weapon} {target}")["victims"] == victims
    assert f">w1.1 {dice} v 3d6" in umpire.dice_after(f"strike {weapon} {target}")
    assert umpire.ask("= miss") == {"victims": victims, "killed": []}


def test_each_victim_has_a_roll_of_its_own():
    umpire = table(*CROWD)
    umpire.do("strike nuke w1")
    assert umpire.ask("= 17 v 10, 9 v 9, 12 v 7, 8 v 15")["killed"] == ["w1.1", "a.1"]
    assert sorted(umpire.models) == ["w2.1", "w3.1", "w4.1", "w5.1"]


@pytest.mark.parametrize(
    ("weapon", "score"), [("nuke", (1, 0)), ("air", (1, 0)), ("grenade", (1, 0)), ("flame", (0, 5))]
)
def test_kills_score_for_the_side_that_has_the_weapon(weapon, score):
    umpire = table("add w1 warrior 30,10; add a trooper 32,10")
    umpire.do(f"strike {weapon} 31,10 kill 1 w1, 1 a")
    assert (umpire.models, umpire.score) == ({}, score)


def test_it_uses_no_activation_and_no_nuke(tmp_path):
    umpire = scenario(tmp_path, "", "add a nuker 10,10; add w1 warrior 60,40; add w1 warrior 30,40", "next; = mi")
    assert umpire.ask("strike nuke w1.1 kill")["killed"] == ["w1.1"]
    assert umpire.models["a.1"]["profile"] == "nuker"
    assert [unit["activation"] for unit in umpire.state["units"]] == ["ready", "ready"]


@pytest.mark.parametrize("result", ["", "miss"])
def test_on_empty_ground_it_asks_nothing(result):
    umpire = table(*CROWD)
    assert (umpire.ask(f"strike air 60,40 {result}"), umpire.question) == ({"victims": [], "killed": []}, None)


def test_a_nuke_on_a_hole_seals_it():
    umpire = table("hole h1 40,40")
    umpire.do("strike nuke h1")
    assert "already sealed" in umpire.refused("strike nuke h1")


def test_a_weapon_with_no_template_is_refused():
    assert "no template" in table(*CROWD).refused("strike rifle w1")


@pytest.mark.parametrize("line", ["call in an air strike on w1", "drop an airstrike at w1", "resolve air on w1"])
def test_it_can_be_said_in_other_words(line):
    assert table(*CROWD).do(line).read_as == "strike air w1"
