"""Nukes, flames and sealing holes."""

import math

import pytest

from tests.rules.shockforce.tables import table

CROWD = (
    "add a nuker 10,10; add w1 warrior 30,10; add w2 warrior 32,10; add b trooper 30,13",
    "add w3 warrior 33,13",
    "add w4 warrior 33,14!",
    "add w5 warrior 34,13.1!",
)
FLAME = "add t1 tanker 30,20 facing e; add a trooper 38,28; add w1 warrior 38,30.5; add b trooper 40,30"


def test_a_nuke_strikes_its_target_and_the_three_closest_of_either_side_with_a_roll_each():
    umpire = table(*CROWD)
    assert umpire.ask("blast nuke w1")["victims"] == ["w1.1", "w2.1", "b.1", "w3.1"]
    umpire.do("nuke a w1", "= 6 5 4 2 1 v 6 6 4, 6 5 4 2 1 v 6 6 5, 10 v 9, 10 v 11")
    assert list(umpire.models) == ["a.1", "w2.1", "w3.1", "w4.1", "w5.1"]
    assert umpire.score == (1, 0)


def test_by_option_the_firer_picks_any_three_within_five_inches():
    umpire = table(*CROWD, "set splash choice", "nuke a w1")
    umpire.refused("= w5")
    umpire.refused("= w2 w3 w4 b")
    umpire.do("= w2 w3 w4", "= 20 v 5, 20 v 5, 20 v 5, 20 v 5")
    assert list(umpire.models) == ["a.1", "b.1", "w5.1"]


def test_a_declared_count_falls_on_bugs_before_friends():
    assert list(table(*CROWD, "nuke a w1 kill 3").models) == ["a.1", "b.1", "w4.1", "w5.1"]


def test_a_nuke_fires_once_and_leaves_a_rifleman():
    umpire = table("add a nuker 10,10", "add w1 warrior 20,10", "nuke a w1 miss", "next")
    assert "no nuke" in umpire.refused("nuke a w1")
    assert (umpire.models["a.1"]["profile"], umpire.dice("a w1")) == ("trooper", [("3d6", "3d6")])


def test_an_ordinary_fire_order_keeps_the_nuke():
    umpire = table("add a nuker 10,10", "add w1 warrior 20,10", "fire a w1 kill")
    assert umpire.models["a.1"]["profile"] == "nuker"


@pytest.mark.parametrize(("x", "legal"), [(17.99, False), (18, True), (40, True), (40.01, False)])
def test_a_nuke_reaches_from_eight_inches_to_thirty(x, legal):
    assert table("add a nuker 10,10", f"add w1 warrior {x},10").game.send("nuke a w1").ok == legal


def test_a_nuke_needs_a_visible_target_but_its_splash_ignores_range_sight_and_cover():
    umpire = table("add a nuker 10,10", "add w1 warrior 40,10", "add w2 warrior 43,10", "add w3 warrior 37,13")
    umpire.do("terrain woods circle 37,13.5 3")
    assert "hidden" in umpire.refused("nuke a w3")
    assert "bare ground" in umpire.refused("nuke a 30,10")
    assert umpire.dice("a w1 with nuke") == [("5d6kh4", "3d6")] * 3


def test_a_nuke_forced_on_to_bare_ground_takes_a_declared_result():
    umpire = table("add a nuker 10,10", "add w1 warriors 25,10", "nuke a 25,13 kill 2!")
    assert (umpire.question, umpire.score, umpire.models["a.1"]["profile"]) == (None, (2, 0), "trooper")


def test_those_inside_a_bunker_are_safe_from_templates():
    umpire = table("terrain bunker rect 31,5 36,15", "add b trooper 32,10", "add w1 warrior 30,10")
    for weapon in ("nuke", "flame", "air"):
        assert umpire.ask(f"blast {weapon} w1")["victims"] == ["w1.1"]


@pytest.mark.parametrize(("weapon", "radius"), [("nuke", 5), ("flame", 3), ("air", 5)])
def test_a_templates_edge_is_the_same_on_every_bearing(weapon, radius):
    umpire = table("add w1 warrior 30,20")
    for bearing in map(math.radians, range(360)):
        for distance, victims in [(radius - 0.001, ["w1.1"]), (radius, ["w1.1"]), (radius + 0.001, [])]:
            centre = f"{30 + distance * math.sin(bearing):.9f},{20 + distance * math.cos(bearing):.9f}"
            assert umpire.ask(f"blast {weapon} {centre}")["victims"] == victims, centre


def test_a_template_counts_centres_and_not_the_edges_of_bases():
    assert table("add t1 tanker 35.1,20").ask("blast nuke 30,20")["victims"] == []


def test_equal_distances_go_to_the_lower_name():
    umpire = table("add a trooper 30,20", "add c trooper 32,20", "add b trooper 28,20")
    assert umpire.ask("blast flame a")["victims"] == ["a.1", "b.1"]


@pytest.mark.parametrize(("at", "legal"), [("30,30", True), ("29.9,30", False), ("30,10", True), ("29.9,10", False)])
def test_a_tanker_flames_only_into_its_front_half(at, legal):
    assert table("add t1 tanker 30,20 facing e", f"add a trooper {at}").game.send("flame t1 a").ok == legal


def test_a_flame_never_splashes_its_own_firer():
    # The bases touch, so the tanker's centre is 2.5" from the middle of a 3" flame.
    umpire = table("add t1 tanker 30,20 facing e; add a trooper 32.5,20", "flame t1 a")
    assert umpire.dice_asked.count(" v ") == 1
    umpire.do("= 15 v 5")
    assert list(umpire.models) == ["t1.1"]


def test_a_flame_splashes_the_one_closest_model_even_a_bug():
    umpire = table(FLAME, "flame t1 a", "= 15 v 5, 15 v 5")
    assert (list(umpire.models), umpire.score) == (["t1.1", "b.1"], (0, 5))


def test_by_option_the_tanker_picks_who_is_splashed():
    umpire = table(FLAME, "set splash choice", "flame t1 a", "= b", "= 15 v 5, 15 v 5")
    assert list(umpire.models) == ["t1.1", "w1.1"]


def test_a_flames_splash_ignores_the_arc():
    umpire = table("add t1 tanker 30,20 facing e", "add a trooper 30,30", "add b trooper 28,30")
    assert len(umpire.dice("t1 a")) == 2


@pytest.mark.parametrize(
    ("at", "seals"),
    [("50,38", True), ("30,38", True), ("51,38", False), ("40,18", True), ("40,17", False), ("40,40", True),
     ("40,41", False)],
)  # fmt: skip
def test_a_nuke_seals_a_hole_with_no_roll_from_in_front_and_in_range(at, seals):
    umpire = table("hole h1 40,48 facing s", f"add a nuker {at}")
    assert umpire.game.send("nuke a h1").ok == seals
    assert (umpire.question, umpire.state["holes"][0]["open"]) == (None, not seals)
    assert umpire.models["a.1"]["profile"] == ("trooper" if seals else "nuker")


@pytest.mark.parametrize("at", ["30,10", "30,30", "20,20", "40,20"])
def test_a_hole_in_the_ground_is_sealed_from_any_side_for_good_and_harms_nobody(at):
    umpire = table("hole h1 30,20", "add w1 warrior 32,22", f"add a nuker {at}", "nuke a h1", "next")
    assert (umpire.state["holes"][0]["open"], "w1.1" in umpire.models) == (False, True)


def test_only_a_nuke_in_sight_of_a_hole_seals_it():
    umpire = table("hole h1 30,20", "add a nuker 20,20", "terrain rocks circle 25,20 1")
    assert "Only a nuke" in umpire.refused("fire a h1")
    assert "blocked" in umpire.refused("nuke a h1")
    umpire.do("nuke a h1 kill")
    assert not umpire.state["holes"][0]["open"]


def test_a_declared_count_falls_only_on_those_under_the_template_friends_included():
    umpire = table("add t tanker 30,20 facing e", "add a trooper 38,28", "add w warrior 38,30.5", "add b trooper 40,30")
    umpire.do("flame t a.1 kill 2")
    assert set(umpire.models) == {"t.1", "b.1"}
