"""Answers that settle more than the one question."""

import pytest

from tests.umpire import Umpire

WATCHED = (
    "add a squad 10,10 facing e",
    "add w1 warriors 30,6",
    "add w2 warriors 30,14",
    "next",
    "reserve a",
    "move w1 3w",
)


@pytest.fixture
def asked(umpire):
    assert umpire.do(*WATCHED).question.optional
    return umpire


@pytest.mark.parametrize("answer", ["= pass turn", "= pass for the rest of the turn"])
def test_a_pass_for_the_turn_holds_until_the_turn_ends(asked, answer):
    assert asked.do(answer, "move w2 3w").question is None
    assert asked.do("next", "reserve a", "move w1 3w").question


@pytest.mark.parametrize("answer", ["= pass game", "= pass until I say", "= no, stop asking"])
def test_a_pass_for_the_game_holds_until_it_is_cancelled(asked, answer):
    assert asked.do(answer, "next", "reserve a", "move w1 3w").question is None
    assert asked.do("ask", "move w2 3w").question


def test_a_standing_answer_is_kept_in_the_save(tmp_path):
    first = Umpire(save=tmp_path / "game.referee")
    with first.game:
        first.do(*WATCHED, "= pass game")
    again = Umpire(tmp_path / "game.referee", seed=None)
    with again.game:
        assert again.do("move w2 3w").question is None


def test_only_its_owner_gives_or_cancels_one(asked):
    assert not asked.game.send("= pass game", by="bugs").ok
    assert asked.game.send("= pass game", by="mi").ok
    assert asked.game.send("ask", by="bugs").ok
    assert asked.do("move w2 3w").question is None


def test_dice_cannot_have_a_standing_answer(umpire):
    umpire.do("roll d6")
    umpire.refused("= 4 game")


def test_rest_takes_all_of_one_commands_questions_and_none_of_the_next_ones(asked):
    asked.do("undo", "move w1 3w; roll d6", "= a")
    assert "d6" in asked.do("= rest").question.text
    assert asked.do("= 4").data["total"] == 4
