"""What is found in the supply compound's bunker."""

from collections import Counter

import pytest

from tests.rules.shockforce.tables import BEGIN, near, retake

QUIET = ("nothing", "nothing", "mech 6", "mech 6")


def having_found(*items, who="platoon-commander"):
    """z has drawn one item a turn, and a new turn has begun."""
    umpire = retake("remove t1,w1,w2", f"add z {who} 29,36", "next", "= 1")
    for item, card in zip(items, QUIET, strict=False):
        umpire.do("search z", f"= {item}")
        umpire.draw(card)
        while umpire.question:
            umpire.do("= 1")
    return umpire


def in_the_open(item, who, *warriors):
    umpire = having_found(item, who=who)
    umpire.do("remove a,b,c,d,pc", "place z 10,3", *(f"add w9 warrior {x},3" for x in warriors))
    return umpire


def test_the_item_deck_has_its_ten_cards():
    assert Counter(retake().game.position.state.items.left) == {
        "flamethrower": 3, "grenade": 2, "sniper": 1, "mg": 1, "armour": 2, "nuke": 1,
    }  # fmt: skip


@pytest.mark.parametrize("who", ["psychic", "platoon-commander"])
def test_a_character_draws_an_item_only_by_a_whole_activation_still_in_the_bunker(who):
    umpire = retake(f"add z {who} 29,31.5", BEGIN)
    assert "not inside" in umpire.refused("search z")
    umpire.do("move z 4n")
    assert "whole activation" in umpire.refused("search z")
    umpire.draw("nothing")
    umpire.do("= 1", "= mi", "search z", "= grenade")
    assert "grenade" in umpire.status("z.1")


def test_a_squad_finds_a_nuke_while_its_leader_finds_an_item():
    umpire = retake(BEGIN, "place b 29.5,36", "place pc 29.5,36", "join pc b", "search b", "= mg")
    assert "mg" in umpire.status("pc.1")
    assert [umpire.models[name]["profile"] for name in umpire.unit("b")].count("nuker") == 1


def test_a_leader_searches_while_his_squad_waits_outside():
    umpire = retake(BEGIN, "place b 29,43", "place pc 29,38", "join pc b", "search pc", "= mg")
    assert "mg" in umpire.status("pc.1")


@pytest.mark.parametrize(
    ("item", "who", "reach", "moving", "still"),
    [
        ("sniper", "platoon-commander", 24, "3d6kh2", "4d6kh3"),
        ("sniper", "psychic", 24, "2d6", "3d6"),
        ("mg", "platoon-commander", 12, "4d6kh3", "5d6kh4"),
        ("mg", "psychic", 12, "3d6", "4d6"),
        ("flamethrower", "psychic", 8, "3d6", "3d6"),
        ("grenade", "psychic", 12, "2d6", "2d6"),
        ("nuke", "platoon-commander", 30, "5d6kh4", "5d6kh4"),
    ],
)
def test_each_found_weapon_has_its_range_and_its_dice(item, who, reach, moving, still):
    umpire, attack = in_the_open(item, who, 10 + reach), f"z w9 with {item}"
    assert umpire.dice(f"{attack} moving") + umpire.dice(attack) == [(moving, "3d6"), (still, "3d6")]
    umpire.do("place w9 0.1e")
    assert umpire.chance(attack) == 0


@pytest.mark.parametrize(
    ("item", "others", "struck"),
    [("grenade", [20, 22], 3), ("grenade", [20, 22.1], 2), ("grenade", [16, 19.5, 21], 3),
     ("flamethrower", [19.5, 21], 2), ("flamethrower", [21], 2), ("flamethrower", [21.1], 1)],
)  # fmt: skip
def test_a_grenade_catches_two_more_within_four_inches_and_a_flame_one_within_three(item, others, struck):
    umpire = in_the_open(item, "platoon-commander", 18, *others)
    umpire.do("place z 18,9", f"fire z w9.1 with {item}")
    assert umpire.dice_asked.count(" v ") == struck


@pytest.mark.parametrize("who", ["psychic", "platoon-commander"])
def test_power_armour_flies_fifteen_inches_over_anything_and_defends_with_three_dice(who):
    umpire = having_found("armour", who=who)
    umpire.do("place z 29,10", "move z 15n", "add w9 warrior 30.25,25")
    assert (umpire.at("z.1"), umpire.dice("w9 z")) == (near(29, 25), [("4d6kh3", "3d6")])


def test_power_armour_does_not_see_through_terrain():
    umpire = having_found("armour")
    umpire.do("place z 29,10", "add w9 warrior 29,19")
    assert umpire.sight("z w9") == "hidden"


def test_he_holds_two_items_armour_included_and_fires_one_weapon_a_turn():
    umpire = having_found("armour", "mg")
    assert "drop" in umpire.do("search z", "= sniper").question.text
    umpire.do("= armour")
    assert umpire.status("z.1")[-2:] == ["mg", "sniper"]
    umpire.do("undo", "place z 66,12", "add w9 warrior 66,20", "fire z w9 with mg miss")
    assert "already attacked" in umpire.refused("fire z w9 with rifle")


def test_he_reloads_his_launcher_in_the_bunker():
    umpire = having_found("nuke")
    umpire.do("place z 36,33", "nuke z h1", "place z 29,36")
    assert "no nuke" in umpire.refused("odds z h1")
    umpire.draw("nothing")
    umpire.do("= 1", "search z", "= reload", "place z 52,35")
    assert umpire.chance("z h3") == 1
