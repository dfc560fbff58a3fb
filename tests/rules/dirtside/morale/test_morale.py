"""Confidence, reaction, Under Fire, leaders, rallying and regrouping."""

import pytest

from tests.rules.dirtside.tables import Table


def squad(*more, **arguments):
    return Table("add a squad 20,10", "add w armed-warrior 20,40", *more, **arguments)


@pytest.mark.parametrize(
    ("earlier", "result", "test"),
    [
        ([], "damage a.5", "(its first casualty). Roll a d8, and beat 3"),
        (["a.4"], "kill a.5", "(a casualty). Roll a d8, and beat 2"),
        ([], "kill a.4 damage a.5", "(a quarter lost at once). Roll a d8, and beat 3"),
        (["a.3", "a.4"], "damage a.5", "(half its strength lost). Roll a d8, and beat 4"),
        (["a.4", "a.5"], "kill a.5", "(a casualty). Roll a d8, and beat 2"),
        ([], "kill a.1 a.2 a.3", "(its leader lost). Roll a d8, and beat 5"),
    ],
)
def test_casualties_bring_one_test_at_the_highest_threat(earlier, result, test):
    table = squad(*(f"mark {suit} damaged" for suit in earlier), f"fire w a {result}")
    assert test in table.question
    table.do("= 8")
    assert "Confidence" not in (table.question or "")


@pytest.mark.parametrize("result", ["miss", "stop 2", "jam 2"])
def test_other_results_bring_no_test_and_leave_no_marker(result):
    table = squad(f"fire w a {result}")
    assert (table.question, table.state["under_fire"]) == (None, [])


@pytest.mark.parametrize(("roll", "level"), [(5, "confident"), (4, "steady"), (3, "steady"), (2, "shaken")])
def test_half_the_number_or_less_costs_two_levels(roll, level):
    table = squad("mark a leadership 3", "fire w a kill a.5", f"= {roll}")
    assert table.confidence("a") == level


def test_nothing_is_worse_than_routed():
    assert squad("mark a broken", "fire w a kill a.5", "= 1").confidence("a") == "routed"


def test_bugs_take_no_confidence_tests():
    table = Table("add a squad 20,10", "add w pack 20,20", "fire a w kill 9")
    assert (table.question, table.state["confidence"]) == (None, {"a": "confident"})


@pytest.mark.parametrize(("was", "roll", "now"), [(2, 3, 3), (2, 4, 2), (2, 5, 2), (2, 6, 1), (3, 1, 3), (1, 6, 1)])
def test_a_d6_rates_the_leaders_successor(was, roll, now):
    table = squad(f"mark a leadership {was}", "fire w a kill a.1", "= pass")
    assert f"(a.2) now leads a, with leadership {now}" in table.do(f"= {roll}").text


def test_infantry_are_under_fire_from_any_attack_and_test_at_1_to_move():
    table = Table("add e engineers 20,10", "add w armed-warrior 20,20", "fire w e miss", "move e 3s")
    assert "(Under Fire). Roll a d8, and beat 3" in table.question


@pytest.mark.parametrize(("quality", "die"), [("green", 6), ("regular", 8), ("veteran", 10)])
def test_bugs_that_lose_one_are_under_fire_and_test_at_0_to_move(quality, die):
    table = Table("add a squad 20,10", "add w pack 20,20", options={"bug-quality": quality})
    table.do("fire a w kill 1", "move w 3s")
    assert f"(Under Fire). Roll a d{die}, and beat 2" in table.question


def test_a_failed_reaction_test_costs_the_move_but_no_confidence_and_no_shot():
    table = squad("mark a under-fire")
    before = table.unit("a")
    table.do("move a 3n", "= 1")
    assert (table.unit("a"), table.confidence("a")) == (before, "confident")
    assert "already moved" in table.refused("move a.2 1n")
    assert "5 GMS/L" in table.do("fire a w miss").text


def test_one_reaction_test_serves_for_a_whole_activation():
    table = squad("mark a under-fire", "move a.1 1n", "= 3", "move a.2 1n")
    assert not table.question


def test_under_fire_lasts_until_the_end_of_the_units_own_activation():
    table = squad("fire w a damage a.5", "= pass", "next", "hold w", "hold a")
    assert table.state["under_fire"] == ["a"]
    table.do("next")
    assert table.state["under_fire"] == []


def test_an_overloaded_brains_units_test_once_to_move_and_not_to_fire():
    table = Table(
        "add a squad 20,10", "add b brain 60,45", *(f"add w{i} armed-warrior {10 + 3 * i},30" for i in range(7))
    )
    table.do("mark w1 under-fire", "fire w1 a miss")
    assert not table.question
    table.do("move w1 2s", "= 3")
    assert not table.question
    table.do("move w2 2s")
    assert "overloaded). Roll a d8, and beat 2" in table.question


@pytest.mark.parametrize(("move", "tests"), [("3n", True), ("3s", False), ("2e", False)])
def test_a_shaken_unit_tests_to_advance(move, tests):
    table = squad("mark a shaken", f"move a {move}")
    assert ("beat 3" in (table.question or "")) == tests


def test_a_shaken_unit_tests_to_leave_cover():
    table = squad("terrain woods rect 10,8 30,12", "mark a shaken", "move a 5s")
    assert "beat 3" in table.question


def test_armour_is_not_troubled_until_it_is_broken():
    table = Table("add t transport 20,10", "add w worker 20,40", "mark t shaken", "move t 3n")
    assert not table.question
    table.do("next", "mark t broken")
    assert "cannot advance" in table.refused("move t 3n")


def test_a_broken_unit_in_the_open_must_make_for_cover():
    table = squad("terrain woods rect 10,16 30,24", "mark a broken")
    assert "nearest cover" in table.refused("move a 3s")
    table.do("move a to woods")
    assert (table.question, all(y > 16 for _, y in table.unit("a").values())) == (None, True)


def test_a_routed_unit_must_retreat_and_cannot_fire():
    table = squad("mark a routed", "mark a under-fire")
    assert "cannot fire" in table.refused("fire a w")
    assert "retreat to the south edge" in table.refused("move a 3e")
    assert "moves 3" in table.do("move a 3s").text


def test_a_routed_unit_that_is_already_at_its_edge_can_leave():
    assert Table("add a combat-suit 10,10", "move a s", "next", "mark a routed", "withdraw a").models == {}


def with_headquarters(*more):
    return squad("add hq command-suit 40,10", "mark hq headquarters", *more)


def test_rallying_needs_a_command_unit_and_a_level_to_regain():
    assert "needs a command unit" in squad("mark a shaken").refused("rally a")
    assert "already Confident" in with_headquarters().refused("rally a")
    assert "only others" in with_headquarters("mark hq shaken").refused("rally hq")
    assert "no confidence" in with_headquarters().refused("rally w")


def test_a_rally_takes_the_whole_activation_of_the_unit_that_is_rallied():
    table = with_headquarters("mark a shaken", "rally a")
    assert "beat 4" in table.question
    table.do("= 5")
    assert "already moved" in table.refused("move a 1s")
    assert (table.confidence("a"), table.status("hq.1")) == ("steady", [])
    table.do("next", "move a 1s")
    assert "whole activation" in table.refused("rally a")


def test_losing_the_command_unit_costs_all_a_level_and_that_turns_assaults():
    table = with_headquarters("add x worker 20,15", "fire w hq kill 1")
    assert table.confidence("a") == "steady"
    assert "nobody may assault" in table.refused("assault a x")
    assert "needs a command unit" in table.refused("rally a")
    table.do("next", "assault a x")
    assert "reaction test" in table.question


def test_regrouping_needs_two_fresh_units_within_integrity_distance():
    table = Table("add a combat-suit 10,10", "add b combat-suit 14.1,10", "add c combat-suit 10,14")
    assert 'within 4"' in table.refused("regroup b a")
    assert "cannot join itself" in table.refused("regroup a a")
    table.do("hold c", "hold b")
    assert "whole activation" in table.refused("regroup a c")


def test_regrouping_rounds_confidence_up_and_spends_both_units():
    table = Table("add a combat-suit 10,10", "add b combat-suit 14,10", "mark b broken", "regroup b a")
    assert (table.confidence("a"), list(table.unit("a"))) == ("steady", ["a.1", "b.1"])
    assert "already moved" in table.refused("move a 1n")
