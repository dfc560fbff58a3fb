"""With tracking off the table keeps the geometry, so nothing may turn on where a model was last known to be."""

import re

import pytest

from tests.rules.shockforce.tables import QUIET_HUNT, QUIET_RETAKE, table

OFF = {"tracking": "off"}
POINT = re.compile(r"(?<![\w.,-])[0-9.]+,[0-9.]+|ernmost")


def field(*lines, **arguments):
    return table("add a nuke-squad; add w1 warriors; add w2 warriors", *lines, options=OFF, **arguments)


def hunt(*lines, **arguments):
    return table(*lines, game="vip-hunt", options=OFF, **arguments)


def left(umpire):
    return {unit["name"]: len(umpire.unit(unit["name"])) for unit in umpire.state["units"]}


def turn_of(card, *lines):
    """VIP Hunt on turn 2, with this card and one squad of warriors."""
    return hunt("next", "= 3 mi", f"stack {card}", "next", f"= {card}", "= 1 mi", *lines)


@pytest.mark.parametrize(
    ("setting", "attack"),
    [
        ("add a trooper 10,10; add b warrior 60,10", "fire a b"),
        ("add a trooper 10,10; add b warrior 20,10; terrain rocks circle 15,10 2", "fire a b"),
        ("add a warrior 10,10; add b trooper 60,10", "charge a b"),
        ("add a warrior 10,10; add b trooper 30,10; terrain bunker rect 26,6 34,14", "fire a b"),
        ("add a nuker 10,10; add b warrior 14,10", "nuke a b"),
        ("add a tanker 10,10 facing w; add b trooper 16,10", "flame a b"),
        ("add a gun 10,10; add b warrior 60,10", "fire a b shots 1"),
    ],
    ids=["range", "sight", "contact", "bunker", "minimum", "arc", "crew"],
)
def test_nothing_is_refused_for_where_anyone_was(setting, attack):
    umpire = table(setting, "set tracking off", attack, "= 12 v 4")
    assert list(umpire.models) == ["a.1"]


def test_the_question_says_what_to_measure():
    assert '12", or 24" for the sniper' in field("fire a w1").question
    assert '8" to 30"' in field("nuke a w1").question


def test_old_places_give_neither_cover_nor_a_loss_of_cohesion():
    umpire = table("add a trooper 10,10; add a trooper 10,30; add w1 warrior 20,20; terrain woods circle 20,20 1")
    umpire.do("set tracking off")
    assert umpire.dice("a w1") == [("3d6", "3d6")] * 2
    assert umpire.dice("a w1 moving cover") == [("2d6", "4d6kh3")] * 2


def test_a_template_strikes_those_whom_the_table_names():
    umpire = field("nuke a w1")
    assert "up to 3" in umpire.question
    asked = umpire.dice_after("= 1 w1, 1 w2, sniper")
    assert sorted(re.findall(r">(\w+)\.", asked)) == ["a", "w1", "w1", "w2"]
    assert ">a.3 5d6kh4 v 2d6" in asked


@pytest.mark.parametrize(
    ("lines", "survivors"),
    [
        (["nuke a w1 kill 3"], (6, 1, 4)),
        (["nuke a w1", "= kill 2 w2, 1 w1, 1 a"], (5, 3, 2)),
        (["strike grenade w2", "= 2", "= kill 3"], (6, 4, 1)),
        (["strike air 30,20", "= w2", "= 9 v 4, 9 v 4, 9 v 4, 9 v 9"], (6, 4, 1)),
        (["strike air 36,24", "="], (6, 4, 4)),
        (["strike flame a kill sniper trooper"], (4, 4, 4)),
    ],
)
def test_a_template_takes_its_result_or_its_victims(lines, survivors):
    umpire = field(*lines)
    assert (umpire.question, tuple(left(umpire).values())) == (None, survivors)


@pytest.mark.parametrize("answer", ["kill 2", "2", "5 w1", "3 w1, 2 w2", "13 v 12", "kill 1 w9"])
def test_an_air_strike_never_guesses_the_unit_or_takes_too_many(answer):
    field("strike air 30,20").refused(f"= {answer}")


def test_a_unit_on_reserve_fires_from_it_and_keeps_its_next_activation():
    umpire = field("reserve a", "next", "fire a w1 shots 1", "= 9 v 9")
    assert sum("stopped" in model["status"] for model in umpire.models.values()) == 1
    umpire.do("fire a w1 miss")
    assert not any({"reserve", "attacked"} & {*model["status"]} for model in umpire.models.values())


def test_a_typed_move_changes_no_place_and_costs_the_stand_still_die():
    umpire = table("add a trooper 10,10; add w1 warrior 20,10", "set tracking off", "move a 60,40")
    assert (umpire.at("a.1"), umpire.dice("a w1")) == ((10, 10), [("2d6", "3d6")])


def test_a_point_is_still_needed_to_add_a_unit_with_tracking_on():
    assert "a point" in table().refused("add a squad")


def test_a_turn_starts_with_only_its_rolls():
    umpire = hunt("next", "= 6", "= bugs", "next", "= air", "= 3", "= mi")
    assert (umpire.question, [*left(umpire)][4:]) == (None, ["w1", "w2", "w3"])


def test_an_air_strike_is_one_question():
    umpire = turn_of("air", "next", "= kill 2 w1, 1 b")
    assert (umpire.question, umpire.score, left(umpire)["b"]) == (None, (2, 0), 5)


def test_a_tanker_asks_who_is_under_it_and_whom_it_flames():
    umpire = turn_of("shaking 5", "next", "= 5", "= kill 1 c", "= d kill 2")
    assert (umpire.question, umpire.score, left(umpire)["t1"]) == (None, (0, 15), 1)


def test_the_vips_search_when_the_table_says_that_they_are_inside():
    umpire = hunt("next", "= 1", "next", "= vips 1", "= out")
    assert "will not harm" in umpire.refused("fire w1 v kill 1")
    umpire.do("next", "= nothing 1 mi", "search v", "= rifle", "= mg")
    assert [umpire.status(name)[-1] for name in ("v.1", "v.2")] == ["rifle", "mg"]


def test_confused_bugs_are_one_question():
    umpire = turn_of("nothing", "add q brain; add w2 warriors", "losses q", "next", "= kill 1 a, 1 w1 fled 3 w2")
    assert (umpire.question, umpire.score) == (None, (100, 5))
    assert (left(umpire)["w1"], left(umpire)["w2"]) == (3, 1)


def test_with_its_own_dice_it_calls_out_what_each_confused_bug_does():
    umpire = field("add q brain", "losses q", dice="auto")
    assert (umpire.do("confused").text != "", umpire.question) == (True, None)
    assert len(re.findall("Confusion", umpire.do("why").text)) >= 8
    umpire.do("fire w1.1 w2 kill 1")
    assert (left(umpire)["w2"], umpire.score) == (3, (100, 0))


def test_those_who_board_are_flown_out_and_the_missile_takes_the_rest():
    umpire = hunt()
    umpire.draw(*QUIET_HUNT[:8], "ship")
    umpire.until("event card")
    umpire.do("= nothing 1 mi", "board a,v", "board b 2", "takeoff")
    assert umpire.score == (30 + 7 * 20 + 2 * 100, 0)
    umpire.do("dice auto")
    umpire.play_to_the_end()
    assert umpire.score[1] == 3 * 5 + 13 * 2


def test_a_ship_on_the_last_turn_asks_who_reaches_it():
    umpire = hunt()
    umpire.draw(*QUIET_HUNT)
    umpire.until("who reaches it")
    umpire.do("= v, 2 c")
    assert umpire.score == (2 * 100 + 2 * 20, 0)


def test_the_umpire_says_who_holds_the_base():
    umpire = table(game="retake-compound", options=OFF)
    umpire.draw(*QUIET_RETAKE)
    umpire.until("who holds the base")
    umpire.do("= mi")
    assert umpire.score == (100, 0)


def test_a_captive_goes_down_a_hole_only_when_the_table_says_so():
    umpire = table("hole h1 36,24; add w1 warrior; add p psychic", "fire w1 p kill", options=OFF)
    assert "carrying" in umpire.status("w1.1")
    assert "is captured" in umpire.do("move w1 to h1").text
    assert umpire.models == {}


@pytest.mark.parametrize("game", ["vip-hunt", "retake-compound"])
@pytest.mark.parametrize("dice", ["auto", "table"])
def test_a_whole_game_names_no_place(game, dice):
    umpire, heard = table(game=game, dice=dice, seed=3, options=OFF), []
    while not (view := umpire.game.view).result:
        heard += [view.prompt, *view.owed, umpire.question or "", umpire.do("=" if umpire.question else "next").text]
        if view.turn == 12:
            heard += [umpire.do(look).text for look in ("state a", "card")]
    assert [text for text in heard if POINT.search(text)] == []


def test_switching_in_mid_game_keeps_the_rosters_the_deck_and_the_score():
    umpire = table("next", "= 6 h1 h2 mi", "next", "= air 30,20 1 mi", "fire a w1 kill 2", game="vip-hunt")
    before = umpire.state
    umpire.do("set tracking off")
    assert all(umpire.state[key] == before[key] for key in ("turn", "score", "drawn", "units"))
    assert (list(umpire.models), umpire.state["owed"][0]) == (
        [model["name"] for model in before["models"]],
        "Air strike",
    )
    umpire.do("undo")
    assert umpire.state == before


def test_sync_brings_the_places_back():
    umpire = field("fire a w1 kill 1", "sync")
    assert "about" not in umpire.question
    umpire.do("= 10,10", "= 2 18,10", "= 60,40", "next")
    assert (umpire.state["options"]["tracking"], left(umpire)) == ("on", {"a": 6, "w1": 2, "w2": 4})
    assert (umpire.ask("odds a w1")["legal"], umpire.ask("odds a w2")["legal"]) == (True, False)


def test_a_place_that_was_not_tracked_is_in_doubt_however_far_from_the_limit():
    umpire = table("add a trooper 10,10; add w1 warrior 40,10", "set tracking off", "next")
    assert "sync" in umpire.do("set tracking on").text
    assert "check the tape" in umpire.refused("fire a w1")


@pytest.mark.parametrize("line", ["sight a b", "hint", "bot bugs"])
def test_what_needs_places_says_so(line):
    assert "Tracking is off" in hunt("next", "= 1").refused(line)


def test_a_bot_stands_down_while_tracking_is_off():
    umpire = table("next", "set tracking off", game="vip-hunt", dice="auto", bots=["all"])
    assert ("bot" in umpire.ask("next"), umpire.state["turn"]) == (False, 2)


def test_a_template_needs_no_target_as_the_table_says_who_is_under_it():
    assert left(field("strike nuke", "= kill 2 w1, 1 w2")) == {"a": 6, "w1": 2, "w2": 3}


def test_with_tracking_on_a_template_needs_its_target():
    assert "where it lands" in table("add w1 warriors 30,20").refused("strike nuke")
