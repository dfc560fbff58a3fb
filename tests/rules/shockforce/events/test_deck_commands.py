"""Drawing, looking at and correcting the event deck."""

from collections import Counter

import pytest

from tests.rules.shockforce.tables import near, retake, scenario, table

DECK = 'events = [["shaking 4", "air", "nothing"], ["nothing", "ship"]]'
AIR, QUIET = "Air Support", "Nothing Happens"


def hunt(*lines):
    """VIP Hunt, at the question of turn 2's card."""
    return table("next", "= 1", "next", *lines, game="vip-hunt")


def test_draw_goes_through_all_that_is_owed_to_the_next_card(tmp_path):
    umpire = scenario(tmp_path, DECK, "add w1 warrior 30,20", "next", "draw", "= air 30,20", "draw", "= hit kill")
    assert umpire.ask("= nothing")["card"] == QUIET
    assert (umpire.state["turn"], umpire.models, umpire.ask("card")["card"]) == (3, {}, QUIET)


def test_draw_alone_plays_a_whole_game_and_gives_each_card_once():
    umpire, cards = table(game="vip-hunt", dice="auto"), []
    while not umpire.state["over"]:
        reply = umpire.do("draw")
        cards.append((umpire.do("= rest") if reply.question else reply).data["card"])
    assert (cards, len(cards)) == ([*umpire.ask("deck")["drawn"], None], 15)


def test_a_table_with_no_deck_has_nothing_to_draw():
    assert "no event deck" in table().refused("draw")
    assert table().ask("card") == {"card": None}


def test_only_the_umpire_sees_the_cards_that_are_left(tmp_path):
    umpire = scenario(tmp_path, DECK, "draw", "= nothing", "stack ship")
    assert Counter(umpire.ask("deck")["left"]) == {AIR: 1, "Shaking Ground": 1, QUIET: 1, "Retrieval Ship Arrives": 1}
    reply = umpire.do("view public", "deck")
    assert (reply.data, "Ship" in reply.text) == ({"drawn": [QUIET]}, False)


@pytest.mark.parametrize(
    "answers",
    [
        ["shaking 5", "30,20", "6", "h1 e2", "3 v 5"],
        ["shaking 5 30,20 6 h1 e2 3 v 5"],
        ["shaking 5 / 30,20 / h1 e2 / bugs"],
        ["tanker on 5 or 6", "30,20 two squads", "h1 and east-2, bugs go first"],
    ],
)
def test_the_start_of_a_turn_takes_one_line_or_several(answers):
    umpire = hunt(*(f"= {answer}" for answer in answers))
    assert (umpire.question, len(umpire.unit("w1")), len(umpire.unit("w2"))) == (None, 4, 4)
    assert all(words in umpire.do("owed").text for words in ("Tanker on 5+ at 30,20", "Bugs to act"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [("air 30,20 h1 h1 mi", "Only one squad"), ("nothing h1 h2 h3", "3 entries"), ("air 99,9", "off")],
)
def test_a_fault_in_any_part_refuses_the_whole_line(answer, cause):
    assert cause in hunt().refused(f"= {answer}")


def test_a_side_cannot_run_on_into_anothers_roll():
    umpire = hunt("= air")
    assert not umpire.game.send("= 30,20 1", by="mi").ok
    assert umpire.game.send("= 30,20", by="mi").ok


def test_a_tankers_roll_place_and_facing_take_one_line():
    umpire = hunt("= shaking 4 30,20 none", "next", "= 4 e 6 s")
    assert (umpire.at("t1.1"), umpire.models["t1.1"]["facing"]) == (near(36, 20), 180)
    assert umpire.do("undo", "next", "= yes 40,20 w").question is None
    assert umpire.at("t1.1") == near(40, 20)


@pytest.mark.parametrize(
    "words", ["whirring and clanking 6", "Whirring and Clanking, Mech Arrives on a 4, 5 or 6!", "mech on 5 or 6"]
)
def test_a_card_answers_to_its_printed_name(words):
    needs = next(letter for letter in words if letter.isdigit())
    assert f"Mech Arrives {needs}+" in retake("next", "= 1 mi", "draw the event card").do(f"= {words}").text


@pytest.mark.parametrize(("card", "then", "model"), [("air", "hit kill", None), ("shaking 4", "4 hit n", "t1.1")])
def test_a_marker_can_be_moved_until_its_card_is_resolved(tmp_path, card, then, model):
    marker = card.split()[0]
    umpire = scenario(tmp_path, DECK, "add w1 warrior 50,30", "draw", f"= {card} 10,10")
    umpire.refused(f"place {marker} 80,10")
    umpire.do(f"place {marker} 50,{30 if marker == 'air' else 10}", "next", f"= {then}")
    assert umpire.at(model) == near(50, 10) if model else umpire.models == {}
    assert "resolved" in umpire.refused(f"place {marker} 20,20")


def test_a_unit_called_air_is_still_placed():
    umpire = table("add air trooper 10,10", "place air 20,20")
    assert umpire.at("air.1") == near(20, 20)
    assert "No shaking ground marker" in umpire.refused("place shaking 20,20")


@pytest.mark.parametrize("seed", range(3))
def test_a_stacked_card_comes_next_and_the_players_are_not_told(tmp_path, seed):
    umpire = scenario(tmp_path, DECK, "view public", dice="auto", seed=seed)
    reply = umpire.do("stack ship")
    assert "ship" not in f"{reply.text} {reply.read_as}".lower()
    assert umpire.ask("draw")["card"] == "Retrieval Ship Arrives"
    umpire.do("view umpire")
    assert "has been drawn" in umpire.refused("stack ship")


def test_a_wrong_card_goes_back_and_what_came_after_stands(tmp_path):
    umpire = scenario(tmp_path, DECK, "add a trooper 10,10", "draw", "= shaking 4 30,20", "move a 5e", "redraw air")
    assert (umpire.ask("deck")["drawn"], umpire.at("a.1")) == ([AIR], near(15, 10))
    owed = umpire.do("owed").text
    assert ("Air strike on 30,20" in owed, "Tanker" in owed) == (True, False)
    assert "Shaking Ground" in umpire.ask("deck")["left"]


def test_an_earlier_turns_card_can_be_corrected(tmp_path):
    umpire = scenario(tmp_path, DECK, "draw", "= nothing", "draw", "= air 1,1", "redraw shaking 4 turn 2")
    assert (umpire.ask("deck")["drawn"], umpire.ask("card")["card"]) == (["Shaking Ground", AIR], AIR)
    assert all("No card was drawn" in umpire.refused(f"redraw nothing turn {turn}") for turn in (1, 4))
