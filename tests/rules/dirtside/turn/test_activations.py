"""Who starts, who is next, and who may pass."""

import pytest

from tests.rules.dirtside.tables import Table

SCENARIO = """
format = 1
ruleset = "dirtside"
title = "Skirmish"
turns = 5
[table]
width = 72
depth = 48
"""


@pytest.fixture
def skirmish(tmp_path):
    def begin(humans, bugs, *more):
        path = tmp_path / "skirmish.toml"
        path.write_text(SCENARIO, encoding="utf-8")
        table = Table("network clear", game=path)
        table.do(*(f"add {name} command-suit {10 + 10 * i},3" for i, name in enumerate(humans)))
        table.do(*(f"add {name} armed-warrior {10 + 10 * i},45" for i, name in enumerate(bugs)), *more)
        return table, table.do("next").text

    return begin


@pytest.mark.parametrize(("humans", "bugs", "side"), [("a", "wx", "M.I."), ("ab", "w", "Bugs")])
def test_the_side_with_fewer_units_chooses_who_starts(skirmish, humans, bugs, side):
    assert f"The {side} have fewer units on the table, and choose" in skirmish(humans, bugs)[1]


def test_a_tie_is_rolled_off(skirmish):
    table, _ = skirmish("a", "w")
    table.do("= 3 v 3")
    assert "The Bugs win the roll" in table.do("= 2 v 5").text


def test_units_that_are_out_of_sight_are_not_counted(skirmish):
    _, text = skirmish("ab", "wxy", "hole h1 60,40", "tunnel h1 70,40", "bury x tun1", "bury y tun1")
    assert "The Bugs have fewer units" in text


@pytest.mark.parametrize("order", ["awbxy", "waxby"])
def test_either_side_may_start_and_then_they_alternate_while_both_have_units(skirmish, order):
    table, _ = skirmish("ab", "wxy")
    assert [table.do(f"hold {unit}").text.partition("(")[2] for unit in order] == [f"{unit}) holds." for unit in order]


def test_acting_out_of_turn_draws_a_warning(skirmish):
    table, _ = skirmish("ab", "wxy")
    assert "the Bugs were due to act" in table.do("hold a", "hold b").text


def test_a_unit_may_take_several_orders_until_another_acts(skirmish):
    table, _ = skirmish("ab", "wxy")
    assert "Out of order" not in table.do("move a 3n", "fire w miss").text
    assert "b's activation had ended" in table.do("hold w", "move b 3n", "hold x", "fire b w miss").text


def test_a_side_may_pass_only_with_fewer_units_yet_to_act(skirmish):
    table, _ = skirmish("ab", "wxyz")
    assert table.do("hold w", "pass").text == "The M.I. pass."
    assert "have 3 yet to act, against 2" in table.refused("pass")
    table.do("hold x")
    assert "have 2 yet to act, against 2" in table.refused("pass")


def test_the_side_that_chooses_may_pass_the_start_to_the_other(skirmish):
    table, _ = skirmish("a", "w")
    table.do("= mi", "pass")
    assert "the Bugs were due to act" in table.do("hold a").text


def test_there_is_no_passing_in_free_play():
    assert "nobody's go" in Table("add a squad 20,10").refused("pass")


def test_a_unit_need_not_act_and_all_are_ready_in_the_next_turn(skirmish):
    table, _ = skirmish("ab", "wxy")
    table.do("move a 10n", "reserve b", "hold w")
    assert "already moved" in table.refused("move a 1n")
    assert "Did nothing: x and y." in table.do("next").text
    table.do("move a 10n")
    assert table.at("a.1") == (10, 23)


def test_a_unit_that_has_acted_cannot_wait_for_opportunity_fire():
    assert "has activated" in Table("add a squad 20,10", "hold a").refused("reserve a")


def test_called_fire_lands_after_one_enemy_activation(skirmish):
    table, _ = skirmish("ab", "wxy")
    table.do("ortillery a x", "= 6")
    assert "must land" in table.refused("hold b")
    table.do("move w 3s")
    assert "must land" in table.refused("move x 3s")
    table.do("next", "= hit", "= kill 1")
    assert (table.state["turn"], table.unit("x")) == (1, {})


def test_a_unit_that_is_shelled_straight_after_its_activation_stays_under_fire(skirmish):
    table, _ = skirmish("ab", "wxy")
    table.do("ortillery a w harass", "= 6", "hold w", "next", "= hit", "hold b")
    assert table.state["under_fire"] == ["w"]
