"""Searching the bunker, and what is found there."""

from collections import Counter

import pytest

from tests.rules.shockforce.tables import near, table

BUNKER = "terrain bunker rect 40,30 50,40"
SQUAD, VIP = "add a squad 45,35", "add v vip 45,35"


def nukes(umpire):
    return sum(model["profile"] == "nuker" for model in umpire.state["models"])


def vip_with(*items):
    """He has found these, and now stands in the open."""
    umpire = table(BUNKER, VIP)
    for item in items:
        umpire.do("search v", f"= {item}", "place v 10,10", "next", "place v 45,35")
    umpire.do("place v 10,10")
    return umpire


@pytest.mark.parametrize("lines", [["search a"], ["next"], ["hold a", "next"], ["remove a.1,a.4,a.5", "search a"]])
def test_a_squad_that_sits_out_an_activation_in_a_bunker_gains_a_nuke(lines):
    umpire = table(BUNKER, SQUAD, *lines)
    assert nukes(umpire) == 1
    assert {"mg", "sniper"} < {model["profile"] for model in umpire.state["models"]}


def test_a_squad_never_has_two_nukes_but_the_stock_is_endless():
    umpire = table(BUNKER, "add a nuke-squad 45,35", "search a", "next")
    assert nukes(umpire) == 1
    umpire.do("remove a.nuke", "search a", "next", "remove a.nuke", "search a")
    assert nukes(umpire) == 1


def test_a_squad_with_no_rifleman_gains_no_nuke():
    assert nukes(table(BUNKER, SQUAD, "remove a.4,a.5,a.6", "search a")) == 0


@pytest.mark.parametrize("spoiler", ["move a 1e", "reserve a", "place a.2 38,35"])
def test_a_search_needs_everyone_inside_and_idle(spoiler):
    umpire = table(BUNKER, SQUAD, spoiler)
    umpire.refused("search a")
    umpire.do("next")
    assert nukes(umpire) == 0


def test_a_search_uses_the_whole_activation():
    umpire = table(BUNKER, SQUAD, "search a")
    assert "already" in umpire.refused("move a 1e")
    assert "already" in umpire.refused("reserve a")


def test_each_vip_draws_one_item():
    umpire = table(BUNKER, "add v vips 45,35", "search v", "= mg", "= armour")
    assert (umpire.status("v.1")[-1], umpire.status("v.2")[-1], umpire.question) == ("mg", "armour", None)


@pytest.mark.parametrize(
    "lines", [["add v vip 42,35", "move v.2 1n"], ["add a trooper 38,35", "join v a"]], ids=["pair", "squad"]
)
def test_a_vip_who_stays_still_inside_draws_an_item_whatever_his_companions_do(lines):
    umpire = table(BUNKER, VIP, *lines, "next", "= mg")
    assert "mg" in umpire.status("v.1")


def test_a_vip_carries_two_items_and_drops_a_third():
    umpire = vip_with("mg", "armour")
    umpire.do("place v 45,35", "search v", "= sniper", "= mg")
    assert umpire.status("v.1")[-3:] == ["inside", "armour", "sniper"]


def test_a_vip_fires_one_weapon_a_turn():
    umpire = vip_with("mg", "sniper")
    umpire.do("add w1 warrior 20,10", "fire v w1 with mg miss")
    assert "already attacked" in umpire.refused("fire v w1 with sniper")


@pytest.mark.parametrize("game", ["vip-hunt", "shock-force-blank"])
def test_the_item_deck_has_eight_cards_and_is_not_reshuffled(game):
    umpire = table("terrain bunker rect 10,15 20,25", "set cards program", game=game)
    umpire.do(*(f"add v vip {11 + i},20" for i in range(9)))
    if game == "vip-hunt":
        umpire.do("next", "= 1")
    assert "deck is empty" in umpire.do("search v").text
    found = Counter(umpire.status(f"v.{n}")[-1] for n in range(1, 9))
    assert found == {"nuke": 1, "rifle": 3, "sniper": 1, "mg": 1, "flamethrower": 1, "armour": 1}


@pytest.mark.parametrize(
    ("item", "reach", "moving", "still"),
    [("rifle", 12, "3d6kh2", "4d6kh3"), ("sniper", 24, "3d6kh2", "4d6kh3"), ("mg", 12, "4d6kh3", "5d6kh4"),
     ("flamethrower", 8, "3d6", "3d6"), ("nuke", 30, "5d6kh4", "5d6kh4")],
)  # fmt: skip
def test_each_found_weapon_has_its_printed_figures(item, reach, moving, still):
    umpire = vip_with(item)
    umpire.do(f"add w1 warrior {10 + reach},10")
    attack = f"v w1 with {item}"
    assert (umpire.dice(f"{attack} moving"), umpire.dice(attack)) == ([(moving, "3d6")], [(still, "3d6")])
    umpire.do("place w1 0.01e")
    assert umpire.chance(attack) == 0


def test_a_flamethrower_also_burns_the_closest_model_whatever_the_splash_option():
    umpire = vip_with("flamethrower")
    umpire.do("set splash choice", "add w1 warrior 17,10; add w2 warrior 20,10; add w3 warrior 17,12.9")
    umpire.do("flame v w1", "= 15 v 5, 15 v 5")
    assert list(umpire.models) == ["v.1", "w2.1"]


def test_a_vip_reloads_his_launcher_in_place_of_drawing():
    umpire = vip_with("nuke")
    umpire.do("add w1 warrior 25,10", "nuke v w1 miss", "next")
    assert "no nuke" in umpire.refused("nuke v w1")
    umpire.do("place v 45,35", "search v", "= reload", "place v 10,10", "next")
    assert (umpire.status("v.1"), umpire.dice("v w1 with nuke")) == (["nuke"], [("5d6kh4", "3d6")])


@pytest.mark.parametrize("ground", ["hill", "cliff", "rocks"])
def test_power_armour_moves_fifteen_inches_over_any_terrain(ground):
    umpire = vip_with("armour")
    umpire.do("terrain wall line 12,0 12,48", f"terrain {ground} rect 13,0 22,48", "move v e")
    assert umpire.at("v.1") == near(25, 10)


def test_power_armour_defends_with_three_dice_and_still_takes_cover():
    umpire = vip_with("armour")
    umpire.do("add t1 tanker 20,10 facing w")
    assert umpire.dice("t1 v") == [("3d6", "3d6")]
    umpire.do("terrain woods circle 10,10 1.5")
    assert umpire.dice("t1 v") == [("3d6", "4d6kh3")]


def test_as_printed_a_vip_who_reloads_draws_his_item_too_and_by_option_he_must_choose():
    spent = ("terrain bunker rect 5,5 15,15", "add v vip 10,10", "give v nuke", "mark v spent", "add w1 warrior 40,10")
    umpire = table(*spent, "search v", "=", "= mg", "place v 20,10", "next")
    assert {"nuke", "mg"} <= set(umpire.status("v.1"))
    assert umpire.ask("odds v w1 with nuke")["legal"]
    assert "not a choice" in table(*spent, "set reloading or-draw", "search v").refused("= both")


def test_both_vips_cards_go_on_one_line():
    umpire = table("terrain bunker rect 5,5 15,15", "add v vips 10,10", "search v", "= mg power armour")
    assert (umpire.status("v.1")[-1], umpire.status("v.2")[-1]) == ("mg", "armour")
