"""The event deck."""

from collections import Counter

import pytest

from tests.rules.shockforce.tables import QUIET_HUNT, scenario, table

DECK = 'events = [["shaking 4", "shaking 6", "air"], ["nothing", "ship"]]'


def drawn_by_the_program(umpire):
    umpire.do("set cards program")
    umpire.until("game is over")
    return umpire.state["drawn"]


@pytest.mark.parametrize("seed", range(3))
def test_vip_hunts_two_sections_are_shuffled_apart_and_the_missile_lands_on_turn_fifteen(seed):
    umpire = table(game="vip-hunt", seed=seed)
    drawn = drawn_by_the_program(umpire)
    assert Counter(drawn[:8]) == {
        "VIPs Arrive": 1,
        "Shaking Ground": 4,
        "Air Support": 1,
        "Nothing Happens": 2,
    }
    assert Counter(drawn[8:]) == {
        "Retrieval Ship Arrives": 1, "Shaking Ground": 1, "Air Support": 2, "Nothing Happens": 2,
    }  # fmt: skip
    assert umpire.state["turn"] == 15


def test_vip_hunts_shaking_ground_cards_need_their_printed_rolls():
    umpire, needed = table(game="vip-hunt"), []
    for card in QUIET_HUNT:
        umpire.draw(card)
        if card.startswith("shaking"):
            umpire.until("A tanker on")
            needed.append(int(umpire.question.partition("+")[0][-1]))
    assert needed == [6, 6, 5, 4, 5]


@pytest.mark.parametrize(("option", "can_be_last"), [("boarding", True), ("never-last", False)])
def test_the_ship_may_be_the_last_card_unless_the_option_forbids_it(tmp_path, option, can_be_last):
    deck = 'events = [["ship", "nothing"]]'
    games = (scenario(tmp_path, deck, f"set last-ship {option}", seed=seed) for seed in range(12))
    assert ("Retrieval Ship Arrives" in {drawn_by_the_program(game)[-1] for game in games}) == can_be_last


@pytest.mark.parametrize("seed", range(3))
def test_undoing_a_draw_gives_the_same_card_again(tmp_path, seed):
    umpire = scenario(tmp_path, DECK, "next", dice="auto", seed=seed)
    first = umpire.do("next").text
    umpire.defaults()
    assert umpire.do("undo", "next").text == first


@pytest.mark.parametrize(
    ("answer", "title"),
    [("air", "Air Support"), ("Air Support", "Air Support"), ("shaking 4+", "Shaking Ground 4+"),
     ("shak 6", "Shaking Ground 6+")],
)  # fmt: skip
def test_a_real_card_is_named_in_full_or_in_short(tmp_path, answer, title):
    assert title in scenario(tmp_path, DECK).draw(answer).text


def test_a_real_card_that_cannot_be_right_is_refused(tmp_path):
    umpire = scenario(tmp_path, DECK)
    umpire.draw("air")
    umpire.until("event card")
    assert "has been drawn" in umpire.refused("= air")
    assert "Say which" in umpire.refused("= shaking")
    assert "no card" in umpire.refused("= joker")
    assert "section" in umpire.refused("= nothing")
    umpire.do("= nothing!")
    assert umpire.state["drawn"] == ["Air Support", "Nothing Happens"]


def test_real_cards_can_be_used_with_the_programs_dice(tmp_path):
    assert "event card" in scenario(tmp_path, DECK, "set cards table", "next", "next", dice="auto").question
