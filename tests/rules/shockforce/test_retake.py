"""Retake Supply Compound: its forces, its decks, its points and its end."""

import math
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from tests.rules.shockforce.tables import BEGIN, QUIET_RETAKE, retake, table

NO_BUGS = "remove t1,w1,w2"
SEALED = "hole h1 sealed; hole h2 sealed; hole h3 sealed"


def in_the_compound(x, y):
    return 24 < x < 48 and 23 < y < 41


def side(umpire, name):
    return [model for model in umpire.state["models"] if model["side"] == name]


def test_the_platoon_is_four_squads_and_its_commander_by_the_south_edge():
    humans = side(retake(), "mi")
    assert sorted(Counter(model["unit"] for model in humans).values()) == [1, 6, 6, 6, 6]
    assert Counter(model["profile"] for model in humans) == {
        "platoon-commander": 1, "commander": 4, "mg": 4, "sniper": 4, "trooper": 10, "nuker": 2,
    }  # fmt: skip
    assert len({model["unit"] for model in humans if model["profile"] == "nuker"}) == 2
    assert all(model["y"] <= 6 for model in humans)


def test_the_platoon_commander_has_a_smart_rifle():
    assert retake("place pc 36,20").dice("pc w1.1 moving")[0][0] == "3d6kh2"


def test_a_tanker_and_two_squads_start_in_the_compound_and_the_brain_stays_below():
    bugs = side(retake(), "bugs")
    assert Counter((model["unit"], model["profile"]) for model in bugs) == {
        ("t1", "tanker"): 1, ("w1", "warrior"): 4, ("w2", "warrior"): 4,
    }  # fmt: skip
    assert all(in_the_compound(model["x"], model["y"]) for model in bugs)


def test_the_compound_has_the_bunker_and_one_of_the_three_holes():
    umpire = retake("place pc 29,36")
    assert sorted(in_the_compound(*hole.at) for hole in umpire.game.position.state.holes) == [False, False, True]
    assert "inside" in umpire.status("pc")


@pytest.mark.parametrize(
    ("change", "warning"),
    [("hole h4 20,30", "at most 3"), ("place w1 36,45", "inside compound"), ("place a 14,8", "south edge")],
)
def test_a_set_up_that_departs_from_the_scenario_draws_a_warning(change, warning):
    assert warning in retake(change).do("next").text
    assert retake().do("next").text == "Turn 1"


@pytest.mark.parametrize(("roll", "squads"), [(1, 0), (2, 1), (3, 1), (4, 1), (5, 1), (6, 2)])
def test_reinforcements_are_none_on_a_one_two_squads_on_a_six_and_otherwise_one(roll, squads):
    umpire = retake(NO_BUGS, "next", f"= {roll}")
    umpire.defaults()
    assert [model["profile"] for model in side(umpire, "bugs")] == ["warrior"] * 4 * squads


def test_reinforcements_come_by_a_hole_or_the_north_edge_and_one_squad_by_each():
    umpire = retake(NO_BUGS, "next", "= 6")
    assert "north edge" in umpire.refused("= 36,0 h1")
    assert "Only one squad" in umpire.refused("= h1 h1")
    umpire.do("= h1 30,48")
    spots = [(model["x"], model["y"]) for model in side(umpire, "bugs")]
    assert [sum(math.dist(spot, way) < 4 for spot in spots) for way in [(44, 37), (30, 48)]] == [4, 4]


def test_with_every_hole_sealed_two_squads_need_two_stretches_of_edge():
    umpire = retake(NO_BUGS, SEALED, "next", "= 6")
    assert "Only one squad" in umpire.refused("= 10,48 20,48")
    umpire.do("= 10,48 30,48")
    assert len(side(umpire, "bugs")) == 8


def test_the_starting_tanker_is_one_of_two_and_the_dead_are_replaced_without_limit():
    umpire = retake()
    for card, spot, dead in [("shaking 6", "68,20", "t1"), ("shaking 6", "66,45", "t2"), ("shaking 5", "3,22", None)]:
        umpire.draw(card)
        umpire.do(f"= {spot}")
        umpire.until("A tanker on")
        umpire.do("= 6", "= hit", "= n")
        umpire.defaults()
        assert sum(model["profile"] == "tanker" for model in side(umpire, "bugs")) == 2
        if dead:
            umpire.do(f"remove {dead} killed")
    assert "t4.1" in umpire.models


def test_shaking_ground_is_ignored_with_two_tankers_up():
    umpire = retake("add t2 tanker 36,45")
    assert "ignored" in umpire.draw("shaking 5").text
    assert "reinforcements" in umpire.question
    assert "event card" in umpire.do("= 1", "= mi", "next").question.text


def test_air_support_strikes_the_four_closest_at_the_end_of_the_turn():
    umpire = retake()
    umpire.draw("air")
    umpire.do("= w1", "= 1", "= mi", "next", "= hit")
    assert umpire.dice_asked.count("4d6 v 3d6") == 4
    umpire.do("= kill 4")
    assert (umpire.unit("w1"), umpire.score) == ({}, (8, 0))


def test_the_event_deck_is_ten_cards_on_top_of_five():
    first, second = retake().game.position.state.events.sections
    assert Counter(first) == {
        "psychic": 1, "shaking-5": 1, "shaking-6": 2, "mech-5": 1, "mech-6": 2, "nothing": 2, "air": 1,
    }  # fmt: skip
    assert Counter(second) == {"shaking-4": 1, "mech-4": 1, "air": 2, "nothing": 1}


def chance_of_none(game, effect):
    cards = table(game=game).game.position.state.events.left
    return math.prod(Fraction(int(card[-1]) - 1, 6) for card in cards if card.startswith(effect))


def test_nearly_a_quarter_of_games_see_no_mech():
    assert round(100 * float(chance_of_none("retake-compound", "mech")), 1) == 23.1


def test_vip_hunts_deck_gives_its_known_chances_of_no_tanker_and_a_late_ship():
    assert chance_of_none("vip-hunt", "shaking") == Fraction(25, 162)
    orders = list(permutations(table(game="vip-hunt").game.position.state.events.sections[-1]))
    assert Fraction(sum(order[-1] == "ship" for order in orders), len(orders)) == Fraction(1, 6)


@pytest.mark.parametrize(
    ("profile", "score"),
    [("warrior", (2, 0)), ("tanker", (10, 0)), ("brain", (100, 0)), ("commander", (0, 10)),
     ("platoon-commander", (0, 25)), ("psychic", (0, 0)),
     *((name, (0, 5)) for name in ("trooper", "nuker", "mg", "sniper", "mech"))],
)  # fmt: skip
def test_each_kill_scores_the_compounds_own_points(profile, score):
    assert retake(f"add z {profile} 36,18", "remove z killed").score == score


@pytest.mark.parametrize(
    ("lines", "score"),
    [
        pytest.param([], (0, 50), id="bugs alone"),
        pytest.param(["place a.6 36,25"], (100, 0), id="one trooper among the bugs"),
        pytest.param([NO_BUGS, "place a 36,28", "place b 38,35"], (100, 0), id="two squads score once"),
        pytest.param(["place a.6 29,36"], (100, 0), id="in the bunker"),
        pytest.param(["place a.6 36,22.4"], (0, 50), id="just outside the gate"),
        pytest.param(["place pc 36,25", "add m mech 38,25"], (0, 50), id="a character and a mech"),
        pytest.param([NO_BUGS, "place pc 36,25"], (0, 0), id="nobody"),
        pytest.param(["place t1 46,39", "add w9 warrior 24.8,24", "fire w9 compound kill"], (0, 50), id="fence down"),
    ],
)
def test_the_base_goes_to_any_part_of_a_squad_inside_or_else_to_any_bug(lines, score):
    umpire = retake("set turns 1", BEGIN, *lines)
    assert umpire.score == (0, 0)
    umpire.do("next")
    assert (umpire.state["over"], umpire.score) == (True, score)


def test_a_squad_that_routs_on_the_last_turn_does_not_hold_the_base():
    umpire = retake("set turns 1", BEGIN, "place a 36,26", "remove a.1 killed", "next", "= fail 5", "next")
    assert (umpire.state["over"], umpire.score) == (True, (0, 10 + 50))


def test_the_game_ends_with_the_last_card_on_turn_sixteen_and_no_missile():
    umpire = retake()
    umpire.draw(*QUIET_RETAKE)
    assert (umpire.state["turn"], umpire.state["over"]) == (16, False)
    assert "Bugs win, 50 to 0" in umpire.until("game is over").text
    assert len(side(umpire, "mi")) == 25 + 1


@pytest.mark.parametrize(("turns", "cards"), [(3, 2), (18, 15)])
def test_the_turns_option_shortens_the_game_or_plays_on_past_the_deck(turns, cards):
    umpire = retake(f"set turns {turns}", SEALED, dice="auto")
    umpire.play_to_the_end()
    assert (umpire.state["turn"], len(umpire.state["drawn"])) == (turns, cards)


def test_a_game_of_no_set_length_ends_with_the_turn_in_which_it_is_given_one():
    umpire = retake("set turns 0")
    umpire.draw(*QUIET_RETAKE)
    umpire.until("Turn 17")
    umpire.do("= 1", "= mi", "set turns 5", "next")
    assert (umpire.state["turn"], umpire.state["over"]) == (17, True)


@pytest.mark.parametrize("dice", ["auto", "table"])
def test_next_and_the_defaults_alone_finish_the_game(dice):
    umpire = retake(dice=dice, seed=4)
    umpire.play_to_the_end()
    assert (umpire.state["turn"], len(umpire.state["drawn"])) == (16, 15)
    assert "Psychic Arrives" in umpire.state["drawn"][:10]
    assert not umpire.overlaps


def orders_for(rng, unit, models):
    """The M.I. press on into the compound, and a few bugs at a time come at them."""
    mine = [model for model in models if model["unit"] == unit]
    enemies = [model for model in models if mine and model["side"] != mine[0]["side"]]
    if not enemies:
        return []
    foe = min(enemies, key=lambda m: math.dist((mine[0]["x"], mine[0]["y"]), (m["x"], m["y"])))["unit"]
    if mine[0]["side"] == "bugs":
        return [f"charge {unit} {foe}"] if rng.random() < 0.25 else []
    return [f"move {unit} to {rng.randint(34, 40)},{rng.randint(27, 36)}", f"madden {unit} {foe}", f"fire {unit} {foe}"]


def test_a_game_fought_out_with_a_mech_and_the_psychic_adds_up():
    umpire, rng = retake("set turns 8", seed=3), random.Random(3)
    cards = iter(["mech 5", "psychic", "air", "shaking 5", "nothing", "shaking 6", "nothing"])
    while not umpire.state["over"]:
        turn = umpire.state["turn"]
        while umpire.state["turn"] == turn and not umpire.state["over"]:
            umpire.do("next")
            if "event card" in (umpire.question or ""):
                umpire.do(f"= {next(cards)}", *(["= 6"] if turn == 1 else []))
            umpire.defaults()
        for unit in [] if umpire.state["over"] else dict.fromkeys(m["unit"] for m in umpire.state["models"]):
            for order in orders_for(rng, unit, umpire.state["models"]):
                assert "fault of its own" not in umpire.game.send(order).text
                umpire.defaults()
        assert not umpire.overlaps
    log = "\n".join(entry.text for entry in umpire.game.log)
    assert all(deed in log for deed in ("m1 moves", "m1 fires", "(psy) turns his mind"))
    assert any(m["unit"] in "abcd" and in_the_compound(m["x"], m["y"]) for m in side(umpire, "mi"))
    everyone = umpire.game.position.state.models.values()
    dead = Counter((m.fate.credit, m.profile) for m in everyone if m.fate and m.fate.how == "killed")
    troopers = sum(dead["bugs", name] for name in ("trooper", "nuker", "mg", "sniper", "mech"))
    assert umpire.score == (
        100 + 2 * dead["mi", "warrior"] + 10 * dead["mi", "tanker"] + sum(m.maddened for m in everyone),
        5 * troopers + 10 * dead["bugs", "commander"] + 25 * dead["bugs", "platoon-commander"],
    )
