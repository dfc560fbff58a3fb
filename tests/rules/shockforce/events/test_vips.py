"""The VIPs' run for the bunker."""

import math

import pytest

from tests.rules.shockforce.tables import table


def arrival(*lines):
    """Up to the question about the Brain."""
    umpire = table(*lines, game="vip-hunt")
    umpire.draw("vips")
    umpire.until("Brain")
    return umpire


def chase(*lines):
    """The turn after the VIPs arrive, with the bugs to act."""
    umpire = arrival(*lines)
    umpire.do("= stay")
    umpire.draw("nothing")
    umpire.do("= 1", "= bugs")
    return umpire


@pytest.mark.parametrize("hole", ["open", "sealed"])
def test_two_vips_run_nine_inches_from_the_hole_with_four_warriors_and_the_brain_behind(hole):
    umpire = arrival(f"hole h1 {hole}")
    umpire.do("=")
    assert [m["profile"] for m in umpire.state["models"][24:]] == ["vip"] * 2 + ["warrior"] * 4 + ["brain"]
    for x, y in umpire.unit("v").values():
        assert 8 < math.dist((x, y), (60, 39.7)) <= 9.001
        assert y < 32
    assert "Bugs to act" in umpire.do("owed").text
    assert not umpire.overlaps


def test_the_vips_wait_for_the_first_mi_activation_and_their_pursuers_ignore_the_entry_limit():
    umpire = table(game="vip-hunt")
    umpire.draw("vips")
    umpire.do("= 3", "= h1", "= bugs", "move w1 5w")
    assert umpire.unit("v") == {}
    umpire.do("next", "= out")
    assert (len(umpire.unit("v")), len(umpire.unit("w1")), len(umpire.unit("w2"))) == (2, 4, 4)


def test_the_brain_stays_below_if_it_could_be_shot_and_may_come_out_later():
    umpire = arrival("place b.sniper 45,30")
    assert "Bravo's sniper (b.3) could shoot" in umpire.question
    umpire.do("=")
    assert "brain.1" not in umpire.models
    umpire.do("emerge")
    assert math.dist(umpire.at("brain.1"), (60, 39.7)) < 7
    umpire.refused("emerge")


def test_the_vips_take_no_orders_and_no_harm_on_the_turn_they_arrive():
    umpire = arrival("set vip-safety off")
    umpire.do("= stay")
    assert "next turn" in umpire.refused("move v to bunker")
    assert "will not harm" in umpire.refused("fire w1 v kill")


@pytest.mark.parametrize(("option", "safe"), [("on", True), ("off", False)])
def test_by_option_the_vips_are_spared_until_they_have_acted(option, safe):
    assert chase(f"set vip-safety {option}").game.send("fire w1 v kill").ok != safe


def test_a_vip_who_stays_outside_after_his_activation_is_fair_game():
    umpire = chase()
    umpire.do("hold v", "fire w1 v kill")
    assert umpire.score == (0, 50)


def test_the_vips_reach_the_bunker_on_their_first_move_even_with_bugs_on_their_heels():
    umpire = arrival()
    umpire.do("= out")
    assert "charge w1 v" not in umpire.do("owed").text
    umpire.do("move w1 to v")
    umpire.draw("nothing")
    umpire.do("= 1", "= mi", "move v to bunker")
    assert [umpire.status(name) for name in ("v.1", "v.2")] == [
        ["leader", "moved", "inside"],
        ["moved", "inside"],
    ]
