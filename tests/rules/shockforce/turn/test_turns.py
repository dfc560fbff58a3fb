"""The turn sequence, and whole games."""

import math
import random

import pytest

from tests.rules.shockforce.tables import QUIET_HUNT, scenario, table

SIDES = ("add a trooper 10,10", "add w1 warrior 60,10")


@pytest.mark.parametrize(
    ("answers", "first"),
    [
        (["5 v 3"], "M.I."),
        (["2 6"], "Bugs"),
        (["4 v 4", "1 v 1", "1 v 2"], "Bugs"),
        (["mi"], "M.I."),
        (["bugs"], "Bugs"),
    ],
)
def test_the_higher_die_or_the_declared_winner_starts_and_ties_are_rolled_again(tmp_path, answers, first):
    umpire = scenario(tmp_path, "", *SIDES, "next", *(f"= {answer}" for answer in answers))
    assert not any(".." in entry.text for entry in umpire.game.log)
    assert f"{first} to act" in umpire.do("owed").text


def test_nobody_fights_before_the_game_begins(tmp_path):
    assert "Type next" in scenario(tmp_path, "", *SIDES).refused("fire a w1 kill")


def test_next_names_the_units_that_did_nothing(tmp_path):
    assert "Did nothing: w1" in scenario(tmp_path, "", *SIDES, "next", "= mi", "hold a").do("next").text


def test_turn_one_has_no_card_and_later_turns_go_card_marker_reinforcements_initiative():
    umpire = table(game="vip-hunt")
    for line, question in [
        ("next", "reinforcements"), ("= 3", "enter"), ("= h2", "Initiative"), ("= mi; next", "event card"),
        ("= air", "marker"), ("= 30,20", "reinforcements"), ("= 1", "Initiative"),
    ]:  # fmt: skip
        umpire.do(line)
        assert question in umpire.question
    assert (umpire.state["turn"], umpire.state["drawn"]) == (2, ["Air Support"])


def test_the_cards_event_comes_before_take_off_and_rout_tests_come_last(tmp_path):
    umpire = scenario(tmp_path, 'turns = 5\nevents = [["air"]]', "add a squad 10,10", "add s ship 40,20")
    umpire.do("add b trooper 44.5,20")
    umpire.until("event card")
    umpire.do("= air", "= 60,40", "remove a.1 killed")
    for question, answer in [("Air strike", "hit"), ("go or stay", "stay"), ("Rout test", "pass")]:
        umpire.do("next")
        assert question in umpire.question
        umpire.do(f"= {answer}")


@pytest.mark.parametrize("dice", ["auto", "table"])
def test_next_and_the_defaults_alone_finish_vip_hunt(dice):
    umpire = table(game="vip-hunt", dice=dice, seed=3)
    for _ in range(400):
        if "game is over" in umpire.do("=" if umpire.question else "next").text:
            break
    assert (umpire.state["over"], umpire.state["turn"], len(umpire.state["drawn"])) == (True, 15, 14)


def test_a_game_of_real_dice_and_cards_never_touches_the_programs_own():
    umpire = table("next", "= 5", "= h2 e1", "= 3 v 4", game="vip-hunt")
    umpire.do("place w1 14,29", "reserve b", "charge w1 b", "= b kill 1", "= kill b.1", "next", "= pass")
    umpire.draw(*QUIET_HUNT)
    umpire.until("game is over")
    assert dict(umpire.game.position.state.streams) == {}


def random_orders(rng, unit, models):
    mine = [model for model in models if model["unit"] == unit]
    enemies = [model for model in models if mine and model["side"] != mine[0]["side"]]
    if not mine:
        return []
    here = mine[0]["x"], mine[0]["y"]
    foe = min(enemies, key=lambda m: math.dist(here, (m["x"], m["y"])))["unit"] if enemies else "lz"
    if mine[0]["side"] == "bugs":
        return [f"charge {unit} {foe}"]
    march = f"move {unit} to {rng.choice(['lz', 'bunker'])}"
    return [
        f"board {unit}",
        rng.choice([f"fire {unit} {foe}", f"nuke {unit} {foe}", march]),
        march,
        f"r {unit}",
    ]


def test_a_random_game_under_table_dice_ends_with_no_crash_and_no_base_on_another():
    umpire, rng = table(game="vip-hunt", dice="table", seed=2), random.Random(2)
    for _ in range(60):
        umpire.do("next")
        umpire.defaults()
        if umpire.state["over"]:
            break
        for unit in dict.fromkeys(model["unit"] for model in umpire.state["models"]):
            for order in random_orders(rng, unit, umpire.state["models"]):
                assert "fault of its own" not in umpire.game.send(order).text
                umpire.defaults()
            assert not umpire.overlaps
    assert umpire.state["over"]
