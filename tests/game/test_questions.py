import math

import pytest

from referee.chance.streams import Streams
from tests.game.positions import AMBUSH, DUEL, snapshot
from tests.umpire import Umpire

FIRST_IN_RANGE = (20 + math.sqrt(12**2 - 6**2), 16)


@pytest.fixture
def duel(umpire):
    """At a required question: 4d6 less the lowest, against 3d6."""
    assert umpire.do(*DUEL, "fire a w1").question
    return umpire


@pytest.fixture
def ambush(umpire):
    """At an optional question."""
    assert umpire.do(*AMBUSH).question.optional
    return umpire


@pytest.mark.parametrize(
    ("pool", "answer", "total"),
    [("d6", "= 5", 5), ("3d6", "= 6 5 2", 13), ("3d6", "=13", 13), ("d6+1", "= 5", 6)],
)
def test_one_roll_takes_faces_or_a_total(umpire, pool, answer, total):
    assert umpire.do(f"roll {pool}", answer).data["total"] == total


@pytest.mark.parametrize("pool", ["d3", "d6+3", "2d4", "4d6kh3", "9d6-2"])
def test_the_answers_that_a_roll_suggests_are_accepted_and_agree(umpire, pool):
    examples = umpire.do(f"roll {pool}", "undo", f"roll {pool}").question.examples
    umpire.do("undo")
    assert len({umpire.do(f"roll {pool}", f"= {example}").data["total"] for example in examples}) == 1


@pytest.mark.parametrize(
    ("answer", "dies"),
    [
        ("6 5 2 1 v 4 4 4", True),
        ("13 v 12", True),
        ("13  V  4 4 4", True),
        ("12 v 12", False),
        ("kill", True),
        ("stop", False),
        ("miss", False),
    ],
)
def test_an_opposed_roll_takes_faces_totals_or_the_outcome(duel, answer, dies):
    assert duel.do(f"= {answer}").question is None
    assert ("w1.1" not in duel.models) is dies


@pytest.mark.parametrize("answer", ["7 5 2 1 v 4 4 4", "6 5 2 v 4 4 4", "19 v 12", "13 v", "banana"])
def test_impossible_dice_are_refused_and_the_question_stands(duel, answer):
    before = snapshot(duel)
    duel.refused(f"= {answer}")
    assert snapshot(duel) == before


@pytest.mark.parametrize(
    ("arrow", "bearing"),
    [(f"{hour}h", hour * 30) for hour in range(1, 13)]
    + [(point, i * 45) for i, point in enumerate(["n", "ne", "e", "se", "s", "sw", "w", "nw"])],
)
def test_scatter_lands_on_its_bearing_at_its_distance(umpire, arrow, bearing):
    for distance in range(2, 13):
        landed = umpire.do("scatter 36,24", f"= {arrow} {distance}").data
        east, north = (distance * part(math.radians(bearing)) for part in (math.sin, math.cos))
        assert (landed["x"], landed["y"]) == pytest.approx((36 + east, 24 + north))


@pytest.mark.parametrize(
    ("answer", "point"),
    [("hit", (2, 3)), ("w 7", (-5, 3)), ("6h 3 4", (2, -4)), ("7e", (9, 3)), ("7@12h", (2, 10))],
)
def test_scatter_may_hit_or_land_off_the_table(umpire, answer, point):
    landed = umpire.do("scatter 2,3", f"= {answer}").data
    assert (landed["x"], landed["y"]) == point


def test_a_card_from_a_real_deck_is_named():
    umpire = Umpire("vip-hunt")
    umpire.do("next", "=", "next", "= air")
    assert umpire.state["drawn"] == ["Air Support"]


@pytest.mark.parametrize(
    "lines", [("= d", "= kill"), ("= d at 8 kill 1",), ("fire d w1", "= kill"), ("fire d w1 kill 1",)]
)
def test_reserve_fire_is_taken_by_name_or_by_a_fire_command(ambush, lines):
    assert ambush.do(*lines).question is None
    assert "w1.1" not in ambush.models


def test_reserve_fire_may_stop_the_mover_at_a_stated_distance(ambush):
    ambush.do("= d at 8 stop 1")
    assert ambush.at("w1.1") == pytest.approx((28, 16))


def test_reserve_fire_may_be_passed(ambush):
    assert ambush.do("= pass").question is None
    assert ambush.at("w1.1") == (21, 16)


def test_the_program_never_asks_for_dice_unless_the_table_rolls():
    assert Umpire(dice="auto").do(*DUEL, "fire a w1").question is None


def test_the_table_s_dice_are_never_rolled_by_the_program(monkeypatch):
    umpire = Umpire("vip-hunt")
    monkeypatch.setattr(Streams, "below", lambda *_: pytest.fail("the program rolled"))
    umpire.do("next", "= 1", "add w9 warrior 12,29", "fire b.1 w9 !", "= 13 v 12", "next", "= nothing", "= 2")
    umpire.do("scatter 30,30", "= hit", "roll 2d6", "= 7")
    assert (umpire.state["turn"], umpire.state["score"]["mi"]) == (2, 1)


@pytest.mark.parametrize("dice", ["auto", "table"])
def test_next_and_defaults_alone_finish_a_game(dice):
    umpire = Umpire("vip-hunt", seed=7, dice=dice)
    for _ in range(400):
        if umpire.game.view.result:
            break
        umpire.do("=" if umpire.question else "next")
    assert (umpire.state["over"], umpire.state["turn"]) == (True, 15)


def test_an_answer_with_no_question_is_refused(umpire):
    assert "No question" in umpire.refused("= 5")


@pytest.mark.parametrize("line", ["state", "why", "", "# chat", "nonsense", "view mi", "dice table", "note Tea"])
def test_every_reply_repeats_the_open_question(duel, line):
    asked = duel.question
    assert duel.game.send(line).question.text == asked
    duel.do("= kill")
    assert "w1.1" not in duel.models


def test_previews_show_the_table_in_mid_move(ambush):
    assert ambush.at("w1.1") == pytest.approx(FIRST_IN_RANGE, abs=0.01)
    assert ambush.ask("sight d.1 w1.1")["distance"] == pytest.approx(12, abs=0.01)


def test_handing_the_dice_to_the_program_rolls_those_asked_for(duel):
    assert duel.do("dice auto").question is None


def test_undo_cancels_the_waiting_command_and_its_chain_and_no_more(umpire):
    reply = umpire.do(*DUEL, "fire a w1; move w1 3n", "undo")
    assert (reply.question, set(umpire.models)) == (None, {"a.1", "w1.1"})
    assert "fire a w1; move w1 3n" in reply.text


def test_a_correction_applies_and_the_command_starts_again(ambush):
    assert ambush.do("place w1 35,16").question
    ambush.do("= pass", "undo")
    assert ambush.at("w1.1") == (35, 16)


def test_a_chain_of_corrections_does_not_wait_for_a_question_already_open(duel):
    assert duel.do("place a 11,10; place w1 19,10; dice table; state").question
    assert (duel.at("a.1"), duel.at("w1.1")) == ((11, 10), (19, 10))


def test_a_correction_that_rules_out_the_command_drops_it_and_says_so(duel):
    reply = duel.do("place w1 60,10")
    assert (reply.question, duel.at("w1.1")) == (None, (60, 10))
    assert "'fire a w1' no longer stands" in reply.text


def test_an_accepted_command_passes_an_optional_question(ambush):
    assert ambush.do("move e 2n").question is None
    assert (ambush.at("w1.1"), ambush.at("e.1")) == ((21, 16), (5, 42))


@pytest.mark.parametrize("line", ["move e 40e", "move nobody 2n", "mvoe e 2n", "move e 2n; move e 2x"])
def test_a_refused_line_does_not_pass_an_optional_question(ambush, line):
    ambush.refused(line)
    assert ambush.at("w1.1") == pytest.approx(FIRST_IN_RANGE, abs=0.01)


@pytest.mark.parametrize("line", ["next", "move w1 2n", "move w1 2n !"])
def test_a_required_question_refuses_other_orders_with_a_reminder(duel, line):
    assert "Answer the question first" in duel.refused(line)


def test_a_chain_waits_at_each_question_and_goes_on(umpire):
    umpire.do(*DUEL, "fire a w1; roll 2d6; move w1 3n", "= miss")
    assert umpire.at("w1.1") == (18, 10)
    assert umpire.do("= 7").question is None
    assert umpire.at("w1.1") == (18, 13)


def test_a_chain_may_carry_its_own_answer(umpire):
    umpire.do(*DUEL, "fire a w1; = miss; move w1 3n")
    assert umpire.at("w1.1") == (18, 13)


def test_an_answer_stands_when_the_rest_of_its_chain_no_longer_can(umpire):
    umpire.do(*DUEL, "fire a w1; move w1 3n")
    reply = umpire.game.send("= kill")
    assert (reply.ok, reply.data["refused"], set(umpire.models)) == (True, "move w1 3n", {"a.1"})
    assert "Not done: move w1 3n" in reply.text


def test_at_the_screen_an_answer_may_leave_out_its_sign(duel):
    duel.refused("13 v 12")
    assert duel.game.send("13 v 12", bare_answers=True).ok
    assert "w1.1" not in duel.models


@pytest.mark.parametrize("line", ["state", "sight d w1", "why", "help", "note Tea", "place e 6,40", "m e 2n", "u"])
def test_at_the_screen_commands_still_work_while_units_are_asked_for(ambush, line):
    reply = ambush.game.send(line, bare_answers=True)
    assert reply.ok, reply.text


def test_at_the_screen_a_unit_named_like_a_verb_is_still_an_answer(umpire):
    umpire.do("add c trooper 20,10", "add w1 warrior 36,16", "reserve c", "move w1 21,16")
    assert "charge" not in umpire.game.send("c kill 9", bare_answers=True).text
    assert umpire.game.send("c kill 1", bare_answers=True).ok
    assert "w1.1" not in umpire.models
