"""What Shock Force says can be read aloud at the table."""

import re

import pytest

from referee.game.previews import preview
from referee.rules.shockforce.display.prompt import prompt
from tests.rules.shockforce.tables import Table, scenario, table

FIRING_LINE = ("add a commander 10,10", "add a trooper 10,12", "add a trooper 10,14", "title a Alpha")
BUGS_IN_A_FILE = tuple(f"add w1 warrior 18,{y}" for y in (10, 12, 14))
NOTATION = re.compile(r"d6(kh|dl|dh)")


def test_a_volley_says_whose_roll_it_is_and_gives_each_pool_as_an_instruction():
    question = table(*FIRING_LINE, *BUGS_IN_A_FILE).do("fire a w1 moving").question
    assert question.owner == "mi"
    assert question.text == (
        "M.I. to roll: Alpha fires at w1. Commander: roll 3 dice, drop the lowest. "
        "2 troopers: each roll 2 dice. Bugs defend with 3 dice."
    )


def test_the_losses_and_their_points_come_before_the_dice(tmp_path):
    umpire = scenario(tmp_path, "", *FIRING_LINE, *BUGS_IN_A_FILE, "next", "= mi")
    assert umpire.do("fire a w1 moving", "= 2 v 9, 2 v 9, 12 v 3").text.split("\n") == [
        "Alpha killed the northernmost warrior of w1 (w1.3).",
        "Points: M.I. +1, now 1.",
        "Alpha fires at w1: 2 v 9, 2 v 9, 12 v 3.",
    ]


def test_those_lost_together_are_counted_among_the_figures_as_they_stood():
    reply = table(*FIRING_LINE, *BUGS_IN_A_FILE).do("fire a w1 kill w1.2 w1.3")
    assert reply.text.startswith("Alpha killed 2 warriors of w1, the northernmost (w1.2-3)")


@pytest.mark.parametrize("answer", ["west-1", "w1", "0,12"])
def test_a_stretch_of_edge_is_named_unlike_a_squad_and_still_answers_to_its_initial(tmp_path, answer):
    umpire = scenario(tmp_path, '[reinforcements]\ntable = [1, 1]\nedge = "west"', "next")
    assert umpire.game.question.owner == "bugs"
    assert "west-1 or west-2" in umpire.do("= 1").question.text
    assert "w1 arrives by the west edge, at 0,12: put down 4 warriors." in umpire.do(f"= {answer}").text


def test_an_item_is_drawn_for_somebody(tmp_path):
    lines = "terrain bunker rect 5,5 15,15", "add v vip 10,10", "next"
    umpire = scenario(tmp_path, 'items = ["armour"]', *lines)
    question = umpire.do("search v").question
    assert (question.owner, question.text) == ("mi", "M.I.: draw an item card for the VIP (v). Which is it?")
    assert "The VIP (v) finds the Power Armour." in umpire.do("= power armour").text


@pytest.mark.parametrize(
    ("lines", "orders"),
    [
        (("add a trooper 10,10", "add w1 warrior 20,10"), "fire a w1, reserve a"),
        (("add a trooper 10,10", "add w1 warrior 20,10", "terrain cliff rect 14,2 16,20"), "reserve a"),
        (("add v vip 10,10", "add w1 warrior 20,10"), "hold v"),
        (("add g gun 10,10", "add w1 warrior 20,10"), "hold g"),
    ],
)
def test_the_prompt_suggests_fire_only_with_a_weapon_a_crew_and_a_line_of_sight(tmp_path, lines, orders):
    assert f"Try {orders}, or next" in scenario(tmp_path, "", *lines, "next", "= mi").game.view.prompt


@pytest.mark.parametrize(("game", "seed"), [("vip-hunt", 3), ("retake-compound", 2)])
def test_through_a_game_every_suggestion_is_legal_and_every_question_names_its_owner(game, seed):
    umpire, tried = Table(game, seed=seed, bots=["all"]), 0
    owners = {"mi": "M.I.", "bugs": "Bugs", "umpire": ""}
    while not umpire.game.position.table.result and tried < 150:
        if question := umpire.game.question:
            assert owners[question.owner] in question.text
            assert not NOTATION.search(question.text)
        elif orders := re.search("Try (.*), or next", prompt(umpire.game.looking())):
            # An order of one word has no preview.
            for order in filter(lambda order: " " in order, orders[1].split(", ")):
                shown, tried = preview(umpire.game, order), tried + 1
                assert shown.ok, (order, shown.text)
                assert not re.search("Out of order|gets? no further", shown.text), order
        # The rest of a bot's line may rightly be left undone, when reserve fire has killed those who moved.
        reply = umpire.game.send("=" if question else "next")
        assert reply.ok, reply.text
        assert not NOTATION.search(reply.text)
    assert tried > 50
