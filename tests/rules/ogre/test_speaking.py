"""Replies can be read aloud, and whatever they suggest can be typed."""

import re

import pytest

from referee.game.previews import preview
from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import Table

SIDES = ("add o1 mk3 0812", "add h1 hvy 0810", "add i1 platoon 0811")


def test_a_loss_comes_before_the_move_that_led_to_it_and_says_what_and_where():
    first, second = Ground("add o1 mk3 0812", "add h1 hvy 0810").says("ram o1 h1 x").splitlines()
    assert first.startswith("In 0810, the heavy tank h1 is destroyed; the Ogre Mk III o1 loses 2 treads")
    assert second.startswith("From 0812, the Ogre Mk III o1 moves to 0810")


def test_points_follow_the_loss_in_a_game_that_is_won_on_them():
    table = Table("exercise-t", "next", "= red", "= 1", "add x1 hvy 0503 for blue")
    assert table.said("place h1 0504", "fire h1 x1 x").count("Red scores 6 VP, and has 6.") == 1


def test_a_covered_counter_is_not_described():
    table = Table("badlands", "next", "place h1 1105", view="public")
    assert "the covered counter in 1006 (u8)" in table.said("blast nuke 1006")


@pytest.mark.parametrize(
    ("line", "owner"),
    [
        ("fire h1 o1", "defence"),
        ("fire o1 h1", "ogre"),
        ("fire h1 o1.main", "defence"),
        ("ram o1 i1; ram o1 h1", "ogre"),
    ],
)
def test_a_question_belongs_to_the_side_that_acts_and_that_side_can_answer_it(line, owner):
    umpire = Ground(*SIDES, line)
    assert (umpire.game.question.owner, umpire.question.startswith(owner.title())) == (owner, True)
    other = "ogre" if owner == "defence" else "defence"
    assert [umpire.game.send("=", by=side).ok for side in (other, owner)] == [False, True]


def test_the_solitaire_player_rolls_for_the_tarantuloids():
    table = Table("diversion", "next", "= all hit", "next")
    assert table.game.question.owner == "terrans"


def test_a_roll_says_what_it_needs():
    assert Ground(*SIDES, "fire o1 h1 with main").question.endswith("D on 3-4, X on 5-6.")
    assert Ground(*SIDES, "fire h1 o1.main").question.endswith("(1-1): X on 5-6.")


def test_one_hex_is_not_hexes():
    assert "1 hexes" not in Ground(*SIDES, "fire i1 o1.main 1").says("why") + Ground(*SIDES, "sight i1 o1").says("why")


@pytest.mark.parametrize(
    "lines",
    [
        ("terrain town 0814", "add a mhwz 0815", "move a 0814"),
        ("add a hvy 0815", "move a 0810!"),
        ("terrain road 0815 0805", "add a hvy 0815", "move a 0811"),
    ],
)
def test_no_unit_is_said_to_have_spent_more_than_it_has(lines):
    umpire = Ground(*lines[:-1])
    said = umpire.says(lines[-1]).splitlines()[-1] + umpire.says("state a")
    assert "whole move" in said or "4 of 4" in said
    assert all(int(spent) <= int(had) for spent, had in re.findall(r"(\d+) of (\d+)", said))


@pytest.mark.parametrize(
    "order",
    [
        "fire i1 o1.main with heavy",
        "fire i1.heavy*2 o1.main",
        "fire o1 h1 with main 2 secondary",
        "fire h1,i1.1-2 o1.main",
    ],
)
def test_an_attack_can_be_typed_as_it_is_printed(order):
    umpire = Ground(*SIDES, "change i1 hwt")
    question = umpire.do(order).question.text
    printed = re.search(r"\)\. (.+ at [\w.]+), ", question)[1]
    assert printed.count("heavy") <= 1
    assert umpire.do("undo", printed).question.text == question


@pytest.mark.parametrize(
    ("order", "key"),
    [
        ("fire o1 h1 with main 2 secondary", "roll o1.main and o1.secondary x2 at h1, 10 to 3 (3-1) 1"),
        ("fire h1,i1 o1.treads!", "roll h1, i1 at o1.treads, strength 4, 3 2"),
    ],
)
def test_a_waiting_attack_keeps_the_key_by_which_earlier_saves_know_it(order, key):
    umpire = Ground(*SIDES, order)
    assert umpire.game.position.paused.question.key == key


def test_a_move_and_a_counter_can_be_typed_as_they_are_printed():
    umpire = Ground(*SIDES)
    printed = re.search(r", (.+) \(", umpire.says("move h1 0709 0708 0808"))[1]
    assert umpire.do("undo", printed).read_as == "move h1 0709 0708 0808"
    target = re.search(r"on (the .+?\))", umpire.do("fire o1 i1 with main").question.text)[1]
    assert umpire.do("undo", f"remove {target}").read_as == "remove i1"


def _suggested_orders(game):
    return re.findall(r"such as (fire \S+ \S+)\. ", game.view.prompt)


@pytest.mark.parametrize(
    ("scenario", "options", "steps"),
    [
        ("ogre-mk3", {}, 45),
        ("diversion", {}, 30),
        ("return-to-tarantulos", {"two-player": "on"}, 20),
        ("exercise-t", {"gev": "on", "players": "2"}, 40),
        ("badlands", {"ogre-trade": "on"}, 40),
    ],
)
def test_every_line_that_is_suggested_in_a_game_of_bots_is_accepted(scenario, options, steps):
    """The bots move, and then hand over, so that the prompt and the questions are those that a person gets."""
    game, tried = Table(scenario, options=options, seed=2).game, 0
    for _ in range(steps):
        if game.position.table.result:
            break
        if question := game.question:
            assert question.owner != "umpire" or "first player" in question.text
            for example in question.examples:
                before = game.position
                reply = game.send(f"= {example}")
                assert reply.ok, (question.text, example, reply.text)
                assert "No roll gives" not in reply.text
                game.position, tried = before, tried + 1
            game.send("= rest")
        elif orders := _suggested_orders(game):
            assert preview(game, orders[0]).ok, orders
            assert game.send(orders[0]).ok
            tried += 1
        else:
            game.send("bot all" if game.position.table.phase != "fire" else "bot all off")
            game.send("next")
            game.send("bot all off")
            if game.position.table.phase == "move" and not game.question and "fire, or" in game.view.prompt:
                game.send("next")
    assert tried > 5


def test_the_prompt_offers_fire_only_when_someone_has_a_shot():
    table = Table("ogre-mk3", "next")
    assert "fire" not in table.game.view.prompt
    table.do("place h1 0818", "move o1 0820")
    assert "fire" in table.game.view.prompt


def test_a_refused_move_suggests_going_part_of_the_way_only_if_that_gets_anywhere():
    umpire = Ground("add h hvy 0815", "terrain crater 0814")
    assert "move h to" not in umpire.refused("move h 0814")
    umpire.do(re.search(r"move h to \d+", umpire.refused("move h 0805"))[0])


SHARED = ("state", "rule", "award", "set", "rename", "title", "colour", "note", "bot", "view", "roll", "help", "dice")


@pytest.mark.parametrize(
    "scenario", ["ogre-mk3", "repurposed", "diversion", "return-to-tarantulos", "badlands", "exercise-t"]
)
def test_the_shared_commands_examples_run_in_the_scenario_in_hand(scenario):
    game = Table(scenario, "next", dice="auto").game
    start = game.position
    for example in (example for verb in SHARED for example in game.vocabulary.find(verb).examples):
        game.position = start
        assert game.send(example).ok, example


TABLE = (
    *("add o1 mk3 0810", "add h1 hvy 0809", "add h2 hvy 0909", "add m1 msl 0807", "add g1 gev 0710 for ogre"),
    *("add i1 platoon 0910", "add i2 platoon 0811", "add c1 crawler 0101", "add b1 boat", "add w1 hwz 0203"),
)
READY = {
    "move o1 0820 0819 0718": ["place o1 0821"],
    "move g1 3ne": ["place g1 0518"],
    "overrun h1,i1 0808": ["set gev on", "place g1 0808", "place i1 0708"],
    "leave o1": ["place o1 0821"],
    "drop i1 0808": ["place i1 off"],
    "drop 0304 0708 0903 1111 1207 0511": [f"add j{number} platoon" for number in range(6)],
    "drop later": "diversion",
    "load i1 b1": ["place b1 1010"],
    "load i1.1 h1": ["set gev on", "place i1 0809"],
    "unload w1 0809": ["remove h1", "place b1 0808", "place w1 0708", "load w1 b1", "next"],
    "unload b1": ["place b1 1010", "load i1 b1", "next"],
    "lift b1": ["place b1 1010"],
    "surrender o1": ["exercise-t", "next", "add o1 mk3 0404 for blue", "phase move for blue"],
    "surrender h1,m2": ["exercise-t", "next"],
    "detonate n1": ["bury n1 0101 for defence"],
    "bury n1 1005": "badlands",
    "revive h1": ["remove h1"],
    "revive i1.3 0808": ["remove i1.3"],
    "give o1 missile": ["take o1 missile"],
    **dict.fromkeys(("join", "join latecomers", "seats blue red green", "waves red 1"), "exercise-t"),
    **dict.fromkeys(("arrange entry 3 1510", "arrange post until 12"), "exercise-t"),
    **{example: ["ogre-mk3", "next"] for example in ("phase move", "phase fire")},
}


def test_every_example_of_ogres_own_commands_runs_on_a_table_that_suits_it():
    game = Table("ogre-blank", *TABLE, dice="auto").game
    start = game.position
    for example in (example for command in game.ruleset.commands for example in command.examples):
        lines = [READY[example]] if isinstance(READY.get(example), str) else READY.get(example, [])
        game.position, own = start, game
        if lines and lines[0] in ("exercise-t", "diversion", "badlands", "ogre-mk3"):
            own, lines = Table(lines[0], dice="auto").game, lines[1:]
        for line in (*lines, example):
            assert (reply := own.send(line)).ok, (example, line, reply.text)
