"""The conversion's figures for each kind of element."""

import pytest

from tests.rules.dirtside.tables import Table


@pytest.mark.parametrize(
    ("profile", "points", "move", "armed"),
    [
        ("combat-suit", 234, 10, "armour 3, signature 1; armed with hel-2, dffg-2, gms, apsw"),
        ("command-suit", 365, 10, "armour 3, signature 1; armed with hel-2, gms-superior, apsw"),
        ("engineer", 50, 6, "removed on 5; 50"),
        ("transport", 59, 15, "armour 2, signature 2; armed with apsw"),
        ("worker", 15, 8, "armour 2, signature 2; 15"),
        ("unarmed-warrior", 40, 8, "armour 2, signature 2; armed with bug-iavr"),
        ("armed-warrior", 152, 8, "armour 2, signature 2; armed with hel-3, apsw"),
    ],
)
def test_each_profile_has_the_printed_figures(profile, points, move, armed):
    table = Table(f"add a {profile} 10,10")
    text = table.do(f"rule {profile}").text
    assert armed in text
    assert f"{points} points" in text
    table.do("move a e")
    assert table.at("a.1") == pytest.approx((10 + move, 10))


def test_a_squad_is_a_command_suit_and_four_combat_suits_worth_1301():
    table = Table("add a squad 20,10")
    assert [model["profile"] for model in table.models.values()] == ["command-suit", *["combat-suit"] * 4]
    assert "1301" in table.do("forces").text


def test_the_strongest_swarm_is_twenty_bugs_worth_1396():
    table = Table("add w war-swarm 20,10")
    assert sorted(model["profile"] for model in table.models.values()) == ["armed-warrior"] * 8 + ["worker"] * 12
    assert "1396" in table.do("forces").text


def test_a_brain_neither_moves_nor_fires():
    table = Table("add b brain 10,10", "add a combat-suit 10,14")
    assert "cannot move by itself" in table.refused("move b 1n !")
    assert "cannot shoot" in table.refused("fire b a")
    assert "250 points" in table.do("rule brain").text


def test_mobile_infantry_are_regular_or_veteran():
    table = Table("add a squad 20,10", "add w armed-warrior 20,30")
    table.refused("mark a green")
    table.do("mark a veteran", "fire w a kill a.5")
    assert "a d10" in table.question


def test_workers_and_engineers_cannot_shoot():
    table = Table("add e engineer 10,10", "add w worker 10,13")
    assert "cannot shoot" in table.refused("fire e w")
    assert "no weapon that can harm" in table.refused("fire w e")
