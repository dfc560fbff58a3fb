"""An order that was given wrongly is put right without undoing it by hand."""

import pytest

from referee.geometry.points import centre
from tests.reading.tables import fresh


def middle(game, unit):
    return centre(model.at for model in game.position.table.on_table(unit))


def test_an_amended_order_leaves_the_game_as_if_it_had_been_given_rightly():
    amended, right = fresh("sf", "fire a w1 kill 2", "amend fire b w1 kill 1"), fresh("sf", "fire b w1 kill 1")
    assert amended.position.state == right.position.state


def test_an_earlier_move_is_put_right_and_what_came_after_stands():
    start, game = middle(fresh("sf"), "a"), fresh("sf", "move a 6n", "fire b w2 kill 1", "amend move a 2n")
    assert middle(game, "a").distance(start.step(0, 2)) < 0.1
    assert len(game.position.state.on_table("w2")) == 3


def test_an_earlier_attack_is_refused_with_its_cure():
    game = fresh("sf", "fire a w1 kill 2", "move b 2n")
    before, reply = game.position, game.send("amend fire a w1 kill 1")
    assert (reply.ok, game.position) == (False, before)
    assert "revive" in reply.text


def test_answers_that_were_typed_are_not_asked_for_again():
    game = fresh("sf", "reserve a", "move w1 4w", "= pass", dice="table")
    assert game.send("amend move w1 3w").question is None


@pytest.mark.parametrize("change", ["kill 3", "3"])
def test_a_result_that_was_an_answer_can_be_amended(change):
    game = fresh("sf", "fire a w1", "= kill 1", f"amend {change}", dice="table")
    assert len(game.position.state.on_table("w1")) == 1


def test_only_those_who_stand_again_are_to_be_put_back():
    game = fresh("sf", "fire a w1 kill 2")
    assert "Put" not in game.send("amend kill 3").text
    (back,) = {model.name for model in fresh("sf", "fire a w1 kill 2").position.state.on_table("w1")} - {
        model.name for model in game.position.state.on_table("w1")
    }
    assert f"Put {back} at" in game.send("amend kill 2").text


def test_a_polite_word_does_not_make_a_legal_order_a_correction():
    assert fresh("sf", "move a 3n").send("sorry, Bravo moves 2 north").read_as == "move b 2n"


@pytest.mark.parametrize(
    ("table", "wrong", "said", "right"),
    [
        ("sf", "f a w1 k2", "amend kill 1", "f a w1 k1"),
        ("sf", "f a w1 k2", "oops only one died", "f a w1 k1"),
        ("sf", "fire a w1", "no, that was 3", "f a w1 k3"),
        ("ds", "fire a w1 with dffg kill 3", "no that was a miss", "fire a w1 with dffg miss"),
        ("ogre", "fire o1 h1 with main 1", "no that was a 6", "fire o1 h1 with main 6"),
    ],
)
def test_the_game_stands_as_if_the_right_result_had_been_given(table, wrong, said, right):
    assert fresh(table, wrong, said).position.state == fresh(table, right).position.state


@pytest.mark.parametrize(("before", "line"), [("move a 2n", "amend kill 1"), ("f a w1 k2", "amend sideways")])
def test_with_no_attack_or_no_result_nothing_is_undone(before, line):
    game = fresh("sf", before)
    position = game.position
    assert not game.send(line).ok
    assert game.position is position


def test_an_amended_result_of_reserve_fire_is_still_for_the_unit_that_fired():
    start = ("reserve a", "reserve b", "move w1 3w")
    amended = fresh("sf", *start, "= a kill 2", "amend kill 1", dice="table")
    assert amended.position.state == fresh("sf", *start, "= a kill 1", dice="table").position.state
