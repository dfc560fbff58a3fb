"""Brains: their commands, their loss, and their capture."""

import pytest

from tests.rules.dirtside.tables import Table

TEN = [f"w{number}" for number in range(1, 11)]


def die(table, firer, target="a"):
    return table.ask(f"odds {firer} {target}")["shots"][0]["attack"]


def hive(units=2, brains=2, **arguments):
    """Units of one armed warrior each, shared between Brains whose markers are worth 3."""
    table = Table("add a combat-suit 30,5", **arguments)
    for number in range(1, brains + 1):
        table.do(f"add b{number} brain {60 + 4 * number},45", f"objective b{number} worth 3")
    table.do(*(f"add {name} armed-warrior {5 * number},20" for number, name in enumerate(TEN[:units], start=1)))
    return table


def commands(table):
    lines = (line.split() for line in table.do("forces").text.splitlines() if "; under " in line)
    return {words[0].rstrip(":"): words[-1] for words in lines}


def test_units_are_shared_evenly_unless_assigned():
    table = hive(4)
    assert list(commands(table).values()) == ["b1", "b2", "b1", "b2"]
    table.do("assign w1,w3 b2")
    assert set(commands(table).values()) == {"b2"}
    assert "and then a Brain" in table.refused("assign w1 w2")


def test_case_17_ten_units_under_one_brain_all_test_to_move_but_not_to_fire():
    table = hive(10)
    table.do("move w1 1n")
    assert table.question is None
    table.do("remove b1 killed", "next")
    for name in TEN:
        table.do(f"move {name} 1n")
        assert "overloaded" in table.question
        table.do("= pass")
    table.do("next", "fire w2 a")
    assert "roll to hit" in table.question


def test_case_17_they_test_to_assault_too():
    table = hive(10)
    table.do("add e engineer 5,15", "remove b1 killed", "assault w1 e")
    assert "overloaded" in table.question
    table.do("= 2")
    assert table.at("w1.1") == (5, 20)


def test_case_17_with_no_brain_all_are_basic_and_act_as_damaged_unmarked():
    table = hive(10)
    assert "no Brain left" in table.do("remove b1 killed", "remove b2 killed").text
    assert ({die(table, name) for name in TEN}, table.status("w1.1")) == ({"d6"}, [])
    table.do("move w1 n")
    assert (table.question, table.at("w1.1")) == (None, (5, 24))


@pytest.mark.parametrize(("units", "tests"), [(6, False), (7, True)])
def test_a_brain_is_overloaded_only_with_more_than_six(units, tests):
    table = hive(units)
    table.do("remove b1 killed", "move w1 1n")
    assert bool(table.question) is tests


def test_the_overload_ends_when_enough_units_are_lost():
    table = hive(7)
    table.do("remove b1 killed", "remove w7 killed", "move w1 1n")
    assert table.question is None


def test_a_lost_brains_units_all_pass_to_one_other():
    table = hive(7, 3)
    assert "b2 takes command of w1, w4 and w7" in table.do("remove b1 killed").text
    assert [name for name, brain in commands(table).items() if brain == "b3"] == ["w3", "w6"]


def test_real_damage_adds_nothing_to_the_loss_of_every_brain():
    table = hive(1, 1)
    table.do("remove b1 killed", "mark w1 damaged", "move w1 2n")
    assert die(table, "w1") == "d6"


def test_a_workers_hold_beats_the_loss_of_every_brain_but_the_damage_stays():
    table = hive(1, 1)
    table.do("remove b1 killed", "add w2 worker 30.75,5")
    assert die(table, "w1") == "d10"


def test_reviving_the_last_brain_restores_its_bugs():
    table = hive(1, 1)
    table.do("remove b1 killed", "revive b1")
    assert (die(table, "w1"), table.state["score"]) == ("d10", {"mi": 0, "bugs": 3})


def test_a_brain_off_the_table_commands_cannot_be_harmed_and_has_no_marker():
    table = hive(1)
    table.do("mark b2 off-table", "remove b1 killed")
    assert (die(table, "w1"), table.state["score"]) == ("d10", {"mi": 3, "bugs": 0})
    assert table.ask("blast nuke 68,47")["victims"] == []
    assert "off the table" in table.refused("fire a b2")


def test_each_brain_directs_one_unit_for_one_turn():
    table = hive(3)
    table.do("direct w1", "direct w2")
    assert [die(table, name) for name in TEN[:3]] == ["d12", "d12", "d10"]
    assert "already directed" in table.refused("direct w3")
    table.do("next", "fire w3 a directed")
    assert ("d12 to beat a d12" in table.question, die(table, "w1")) == (True, "d10")


def test_a_brain_is_an_unarmed_immobile_target_of_armour_and_signature_two():
    table = hive()
    assert "cannot move by itself" in table.refused("move b1 1s")
    assert "cannot shoot" in table.refused("fire b1 a")
    table.do("fire a b1 with hel")
    assert "d12 to beat a d10" in table.question
    table.do("= hit", "= r2 g3")
    assert table.status("b1.1") == ["damaged"]


def test_a_killed_brain_scores_its_marker_once_and_standing_on_the_spot_nothing():
    table = hive()
    table.do("place a 64,40", "move a 64,44")
    assert table.state["score"] == {"mi": 0, "bugs": 6}
    table.do("fire a b1 kill 1")
    assert table.state["score"] == {"mi": 3, "bugs": 3}


@pytest.mark.parametrize(("setting", "points"), [("double", 6), ("quadruple", 12)])
def test_a_brain_is_captured_when_its_bearer_leaves_by_its_own_edge(setting, points):
    table = hive(options={"capture": setting})
    table.do("place b1 30,12", "carry a b1", "next", "withdraw a")
    assert (table.at("b1.1"), table.at("a.1")) == (pytest.approx((30, 1), abs=0.1),) * 2
    assert (table.state["score"], commands(table)["w1"]) == ({"mi": 0, "bugs": 6}, "b1")
    table.do("next", "withdraw a")
    assert (table.state["score"], commands(table)["w1"]) == ({"mi": points, "bugs": 3}, "b2")


def test_capturing_the_last_brain_leaves_the_bugs_leaderless():
    table = hive(1, 1)
    assert "no Brain left" in table.do("place b1 31,5", "carry a b1", "withdraw a").text


def test_a_brain_must_be_touched_and_only_suits_and_workers_carry():
    table = hive()
    assert "has not reached" in table.do("place b1 30,17", "carry a b1").text
    table.do("add e engineer 31,17")
    assert "no free suit or worker" in table.refused("carry e b1")
    assert "no free suit or worker" in table.refused("carry w1 b1")


def test_workers_who_get_no_nearer_to_a_brain_change_nothing():
    table = Table("hole h1 30,20", "tunnel h1 54,20", "tunnel h1 10,20", "add b1 brain 1,1", "bury b1 36,20")
    table.do("swarm w 6 0", "bury w 26,20", "add a squad 30,18", "enter a h1", "carry w b1")
    before = table.game.position.state
    assert "has not reached" in table.do("carry w b1").text
    assert table.game.position.state == before


def test_a_brain_drops_where_its_bearer_is_killed():
    table = hive()
    table.do("place b1 31,5", "carry a b1", "move a 4n", "fire w1 a kill 1")
    assert (table.at("b1.1"), table.status("b1.1")) == ((30, 9), [])


def test_a_brain_can_be_put_down():
    table = hive()
    table.do("place b1 31,5", "carry a b1", "release a", "move a 4n")
    assert table.at("b1.1")[1] < 7


def test_a_worker_carries_a_brain_at_full_speed_above_and_below():
    table = hive()
    table.do("hole h1 20,38", "tunnel h1 50,38", "add c worker 20,30", "place b1 20.75,30", "carry c b1", "move c n")
    assert table.at("b1.1") == (20, 38)
    table.do("next", "enter c", "move c e")
    assert (table.at("b1.1"), "below" in table.status("b1.1")) == ((36, 38), True)


def test_a_suit_takes_a_brain_from_a_tunnel_and_up_a_hole():
    table = hive()
    table.do("hole h1 30,6", "tunnel h1 30,30", "objective h1 worth 1", "bury b1 30,8", "enter a", "carry a b1")
    table.do("next", "exit a", "next", "withdraw a")
    assert table.state["score"] == {"mi": 1 + 6, "bugs": 3}


def test_an_order_to_carry_does_not_tell_whether_a_bug_is_a_worker():
    table = hive()
    table.do("place b1 5.75,20", "view mi")
    assert "worker" not in table.refused("carry w1.1 b1")


def test_the_bugs_may_shoot_a_taken_brain_and_nobody_scores():
    table = hive()
    table.do("place b1 31,5", "carry a b1", "fire w1 b1 kill 1")
    assert (table.state["score"], "a.1" in table.models) == ({"mi": 0, "bugs": 3}, True)


def test_the_bugs_may_not_shoot_the_only_brain_on_the_table():
    table = hive()
    table.do("mark b2 off-table", "place b1 20,30")
    assert "only while another is on the table" in table.refused("fire w1 b1")


@pytest.mark.parametrize(
    ("game", "may_leave"), [("attack-defence", True), ("bug-hunt", False), ("counterattack", False)]
)
def test_where_a_brain_may_be_carried_off_the_table(game, may_leave):
    table = Table("add z worker 20,46", "unearth b1 21,46", "carry z b1", "next", game=game)
    table.defaults()
    assert table.game.send("withdraw z").ok is may_leave
    assert ("off table" in table.status("b1.1")) is may_leave
