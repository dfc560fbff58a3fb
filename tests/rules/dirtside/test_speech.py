"""Replies and questions that can be read aloud, and typed back."""

import re

import pytest

from referee.game.previews import preview
from tests.rules.dirtside.tables import Table

FIELD = ("add a squad 20,10", "title a Alpha", "swarm w1 6 4 20,20", "add b1 brain 60,45", "mine 20,16")


def test_the_losses_come_before_the_move_that_led_to_them():
    reply = Table(*FIELD).do("charge w1 a kill 1 pass")
    assert re.match(r"Destroyed: the .*most combat suit of Alpha \(a\.\d\)\.", reply.text)


def test_a_dead_brains_points_are_told_with_its_death():
    table = Table("add a squad 20,10", "add b1 brain 20,20", "objective b1 worth 3")
    assert "The M.I. score 3 for b1." in table.do("fire a b1 kill").text


def test_a_second_die_is_worded_as_the_higher_of_two():
    table = Table("add a combat-suit 5,20 facing e", "add w worker 15,20", "mark w dug-in", "fire a w with hel")
    assert "roll a d12 to beat the higher of a d10 and a d10" in table.question


def test_a_plural_title_takes_a_plural_verb():
    assert Table("add g engineers 20,10", "title g Engineers").do("hold g").text == "Engineers (g) hold."


@pytest.mark.parametrize(
    ("lines", "owner"),
    [
        (["fire a w1"], "mi"),
        (["fire a w1", "= hit 1"], "mi"),
        (["fire w1 a"], "bugs"),
        (["fire w1 a kill 1"], "mi"),
        (["mark w1 under-fire", "move w1 2s"], "bugs"),
        (["detonate mine1"], "bugs"),
        (["arm a", "nuke a w1"], "mi"),
        (["set ortillery on", "ortillery a w1", "= pass", "next"], "mi"),
        (["assault a w1"], "mi"),
        (["drop a 40,30"], "mi"),
        (["set repairs on", "mark w1.1 systems-down", "hold w1"], "bugs"),
    ],
)
def test_a_question_says_whose_it_is_and_that_side_can_answer_it(lines, owner):
    table = Table(*FIELD, *lines)
    question, other = table.game.question, "bugs" if owner == "mi" else "mi"
    assert question.owner == owner
    assert question.text.startswith({"mi": "M.I. to ", "bugs": "Bugs to "}[owner])
    assert not table.game.send("=", by=other).ok
    assert table.game.send(f"= {question.examples[0]}", by=owner).ok


@pytest.mark.parametrize("view", ["public", "umpire"])
@pytest.mark.parametrize("order", ["fire a w1 shots 1", "fire w1 a shots 1"])
def test_a_figure_that_a_question_points_out_can_be_typed_back(view, order):
    table = Table(*FIELD, f"view {view}", order, "= hit 1")
    description, name = re.search(r"For (the .*?) \((\w+\.\d+)\)", table.question).groups()
    table.do("undo", f"{description} is damaged")
    assert "damaged" in table.status(name)


def test_a_secret_order_points_out_bugs_without_their_types():
    assert not re.search("worker|warrior", Table(*FIELD, "view public", "/detonate mine1").question)


@pytest.mark.parametrize("line", ["/b1 directs w1", "/direct b1 w1", "direct w1"])
def test_the_bug_player_directs_a_unit_with_or_without_naming_its_brain(line):
    table = Table(*FIELD)
    assert not table.game.send(line, by="mi").ok
    assert table.game.send(line, by="bugs").ok
    assert table.game.position.state.units["w1"].directed


def test_the_bug_player_gives_a_unit_to_another_brain_during_play():
    table = Table(*FIELD, "add b2 brain 50,45")
    assert table.game.send("assign w1 b2", by="bugs").ok
    assert table.game.position.state.units["w1"].brain == "b2"


def suggestions(scenario, turns, seed=1):
    """Each order that the prompt suggests in either view of a game between bots, with its preview."""
    table = Table("next", game=scenario, dice="auto", seed=seed)
    table.defaults()
    while table.game.position.state.turn <= turns and not table.game.position.state.result:
        for view in ("public", "umpire"):
            table.do(f"view {view}")
            if suggested := re.search(r"Try (.*), or next", table.game.view.prompt):
                yield suggested[1], preview(table.game, suggested[1])
        table.do(table.ask("hint")["hint"])
        table.defaults()


def test_every_order_that_the_prompt_suggests_is_legal():
    suggested = list(suggestions("bug-hunt", 2, seed=2))
    assert [(order, seen.text) for order, seen in suggested if not seen.ok] == []
    assert {"move", "fire"} <= {order.split()[0] for order, _ in suggested}


def test_the_prompt_suggests_no_shot_at_a_brain_that_the_side_carries():
    table = Table("next", "unearth b1 22,6", "carry b b1", "initiative mi", game="bug-hunt")
    assert "Try move a n," in table.game.view.prompt


def test_the_prompt_sends_engineers_to_a_far_hole_before_it_has_them_demolish_it():
    lines = ("remove a,b,c,d,e", "hole h9 42,30", "reveal h9", "next", "initiative mi")
    table = Table(*lines, game="bug-hunt")
    assert "Try move g to h9," in table.game.view.prompt
    assert "Try demolish g h9," in Table(*lines, "place g 42,27", game="bug-hunt").game.view.prompt
