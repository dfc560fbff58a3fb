"""The ready-made turns, activations and moves, as the skirmish game uses them."""

import math

import pytest

from tests.rules.skirmish.tables import ambush

__all__ = ["ambush"]


def prompt(umpire):
    return umpire.game.view.prompt


def test_the_higher_roll_goes_first_and_a_tie_is_rolled_again(ambush):
    ambush.do("next", "= 3 v 3", "= 2 v 5")
    assert prompt(ambush).startswith("Raiders to act: x y.")


def test_sides_alternate_and_one_finishes_when_the_other_has_no_units_left(ambush):
    ambush.do("remove b", "next", "= guards", "hold a")
    assert prompt(ambush).startswith("Raiders to act: x y.")
    assert "Out of order" not in ambush.do("hold x").text
    assert "Out of order" not in ambush.do("hold y").text
    assert prompt(ambush) == "All done. Type next to go on."


def test_a_unit_may_act_out_of_order_with_a_warning(ambush):
    reply = ambush.do("next", "= guards", "move y 2w")
    assert ambush.at("y.1") == (24, 20)
    assert "the Guards were due to act" in reply.text


def test_a_unit_has_one_order_a_turn(ambush):
    ambush.do("next", "= guards", "move b 2w")
    assert "already had its order" in ambush.refused("move b 2w")
    ambush.do("next", "= guards", "move b 2w")
    assert ambush.at("b.1") == (22, 4)


def test_next_names_the_units_that_did_nothing(ambush):
    assert "Did nothing: b and y." in ambush.do("next", "= guards", "hold a", "hold x", "next").text


def test_before_the_first_turn_an_exact_move_is_free_and_other_orders_wait(ambush):
    ambush.do("move b 2,2")
    assert ambush.at("b.1") == (2, 2)
    assert "has not begun" in ambush.refused("hold b")


def test_an_exact_move_that_is_too_far_needs_overriding(ambush):
    ambush.do("next", "= guards")
    assert 'a move of 6"' in ambush.refused("move a 7n").replace("6.0", "6")
    ambush.do("move a 7n!")
    assert (ambush.at("a.1"), ambush.at("a.2")) == ((8, 11), (10, 11))


def test_a_move_does_not_enter_terrain_that_is_barred(ambush):
    ambush.do("next", "= guards")
    ambush.refused("move b 6n")
    ambush.do("move b n")
    # The rocks have a radius of 3", and the base one of half an inch.
    assert math.dist(ambush.at("b.1"), (26, 12)) >= 3.5 - 0.01


def test_a_move_to_a_unit_goes_as_far_as_it_can(ambush):
    ambush.do("next", "= guards", "move b to a")
    assert ambush.at("b.1") == pytest.approx((20, 4))


def test_end_stops_the_game_and_equal_points_are_a_draw(ambush):
    ambush.do("next", "= guards", "end")
    assert ambush.state["result"] == "The game is called: a draw, 0 to 0."
    assert "The game is over" in ambush.refused("next")


def test_the_turn_limit_can_be_lowered_below_the_present_turn(ambush):
    ambush.do("next", "= guards", "next", "= guards", "set turns 1", "next")
    assert (ambush.state["turn"], ambush.state["over"]) == (2, True)


def test_a_limit_of_no_turns_is_no_limit(ambush):
    ambush.do("set turns 0", *("next", "= guards") * 5)
    assert (ambush.state["turn"], ambush.state["over"]) == (5, False)
