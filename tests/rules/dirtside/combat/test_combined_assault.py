"""Several units in one assault, and following through afterwards."""

import pytest

from referee.files.house_rules import printed_book
from tests.rules.dirtside.tables import Table

BOTH_IN = ("assault a w with b", "= pass", "= pass")


def two_squads(*lines, **options):
    forces = ("add a combat-suit 18,14", "add b combat-suit 22,14", "add w unarmed-warrior 20,20")
    return Table(*forces, *lines, options=options)


def following(*lines):
    return two_squads(*lines, **{"follow-through": "on"})


def test_each_unit_tests_for_itself_and_both_strike_in_one_round():
    table = two_squads("mark b shaken", "assault a w with b")
    assert "beat 2" in table.question
    table.do("= pass")
    assert "beat 5" in table.question
    table.do("= pass")
    assert "2 hits" in table.question
    table.do("= kill 1")
    assert (set(table.models), table.question) == ({"a.1", "b.1"}, None)
    assert "already" in table.refused("move b 1s")


@pytest.mark.parametrize("line", ["a and b assault w", "assault a,b w", "assault a.1,b.1 w"])
def test_units_that_are_named_together_make_one_assault(line):
    table = two_squads(line, "= pass", "= pass")
    assert "2 hits" in table.question
    table.do("= kill 1")
    assert (set(table.models), table.question) == ({"a.1", "b.1"}, None)


def test_those_that_pass_may_go_on_alone():
    table = two_squads("assault a w with b", "= fail", "= pass", "= go on")
    assert (table.at("a.1"), table.at("b.1")[1] > 14) == ((18, 14), True)


def test_a_cancelled_assault_moves_nobody():
    table = two_squads("assault a w with b", "= fail", "= pass", "= cancel")
    assert (table.at("a.1"), table.at("b.1"), table.question) == ((18, 14), (22, 14), None)


def test_when_one_falls_back_the_rest_test_at_one_more():
    table = two_squads(*BOTH_IN, "= miss", "= fail")
    assert "beat 3" in table.question
    table.do("= pass", "= fight on", "= miss")
    assert "beat 4" in table.question


def test_when_one_falls_back_the_rest_may_break_off():
    table = two_squads(*BOTH_IN, "= miss", "= fail", "= pass", "= break off")
    assert (table.question, table.state["under_fire"]) == (None, ["a"])


@pytest.mark.parametrize(
    ("lines", "order", "why"),
    [
        ((), "assault a w with w", "cannot join"),
        ((), "assault a w with a", "cannot join"),
        (("hold b",), "assault a w with b", "already activated"),
        (("place b 60,2",), "assault a w with b", "can assault at"),
    ],
)
def test_only_an_idle_friend_in_reach_can_join(lines, order, why):
    assert why in two_squads(*lines).refused(order)


def test_a_winner_that_passes_at_plus_one_has_a_whole_new_activation():
    table = following("assault a w kill 1", "= yes")
    assert "beat 3" in table.question
    table.do("= pass")
    x, y = table.at("a.1")
    table.do("move a 9n")
    assert table.at("a.1") == pytest.approx((x, y + 9))


def test_following_a_defender_that_fell_back_is_at_plus_two():
    table = Table("add e engineer 20,20", "add w unarmed-warrior 20,25", options={"follow-through": "on"})
    table.do("assault w e", "= fail", "= yes")
    assert "beat 4" in table.question


@pytest.mark.parametrize("answers", [("= no",), ("= yes", "= fail")])
def test_a_winner_that_does_not_follow_through_is_spent(answers):
    assert "already moved" in following("assault a w kill 1", *answers).refused("move a 1n")


def test_a_unit_follows_through_once_a_turn():
    table = following("add x unarmed-warrior 20,26", "assault a w kill 1", "= yes", "= pass", "assault a x kill 1")
    assert (table.question, set(table.models)) == (None, {"a.1", "b.1"})


def test_saved_rules_without_the_threats_for_joint_assaults_and_following_through_still_load():
    book = printed_book("dirtside")
    saved = book.model_dump(mode="json")
    for threat in ("left_to_fight_on", "follow_destroyed", "follow_withdrawn"):
        del saved["rules"]["close_assault"][threat]
    assert type(book).model_validate(saved).rules.close_assault == book.rules.close_assault
