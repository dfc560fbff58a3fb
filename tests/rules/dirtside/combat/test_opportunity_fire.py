import pytest

from tests.rules.dirtside.tables import Table


def watched(*more, mover="combat-suit"):
    lines = (f"add a {mover} 10,10", "add w1 armed-warrior 15,30", *more)
    return Table(*lines, options={"opportunity-fire": "on"})


def survives(table):
    """Passes any confidence test."""
    while table.question and "confidence" in table.question:
        table.do("= pass")


@pytest.mark.parametrize("answer", ["= pass", "=", "hold w1"])
def test_passing_lets_the_move_finish_and_keeps_the_activation(answer):
    table = watched("move a 10e")
    assert "Opportunity fire at a? The Bugs may fire with w1" in table.question
    table.do(answer, "fire w1 a miss")
    assert table.at("a.1") == (20, 10)


@pytest.mark.parametrize("answer", ["= w1", "= all", "fire w1 a", "= w1 a.1 with hel"])
def test_a_unit_fires_with_no_penalty_and_is_spent(answer):
    table = watched("add w1 worker 16,30", "move a 10e", answer)
    assert "HEL/3 at the combat suit (a): roll a d10 to beat a d12" in table.question
    table.do("= 1 v 1")
    assert table.at("a.1") == (20, 10)
    assert "already moved" in table.refused("move w1.2 1n")


def test_a_kill_falls_where_the_shot_was_taken():
    table = watched("move a 10e", "= w1 at 3 kill 1")
    assert "a.1" not in table.models
    table.do("revive a.1")
    assert table.at("a.1") == (13, 10)


@pytest.mark.parametrize(
    ("answer", "east"), [("at 3 stop 1", 13), ("at 3 damage 1", 15), ("at 7 damage 1", 17), ("at 3 jam 1", 20)]
)
def test_a_mover_that_is_hit_stops_or_has_half_its_move_in_all(answer, east):
    table = watched("move a 10e")
    texts = [table.do(f"= w1 {answer}").text]
    while table.question:
        texts.append(table.do("= pass").text)
    assert table.at("a.1") == (east, 10)
    assert (f"Stopped short: a.1 at {east},10" in texts[-1]) == (east < 20)


def test_a_charge_that_is_damaged_has_twice_its_halved_move():
    table = watched("add x worker 28,10", "hold x", "assault a x", "= pass", "= w1 at 3 damage 1")
    assert "does not get close enough" in table.do("= pass").text
    assert table.at("a.1") == pytest.approx((20, 10))


def test_an_assault_that_is_broken_on_the_way_in_does_not_fight():
    table = watched("add x worker 16,10", "hold x", "mark a shaken", "assault a x", "= pass", "= w1 damage 1")
    assert "lost its nerve" in table.do("= fail").text
    assert not table.question


def test_a_charge_that_is_routed_on_the_way_in_does_not_fire():
    table = watched("mark a shaken", "charge a w1", "= pass", "= w1 damage 1")
    assert "a does not fire" in table.do("= 1").text


def test_it_fires_as_late_as_it_can_see_and_no_later():
    table = watched("terrain woods rect 14.5,5 30,15", "move a 10e")
    assert 'w1 (up to 4")' in table.question
    assert "No shot" in table.refused("= w1 at 9")
    assert 'only 10" long' in table.refused("= w1 at 11")
    table.do("= w1 stop 1")
    assert table.at("a.1") == (14, 10)


@pytest.mark.parametrize("before", ["hold w1", "mark w1 systems-down", "terrain hill rect 0,18 72,22", "remove w1"])
def test_nothing_is_asked_of_a_unit_that_cannot_fire(before):
    table = watched(before, "move a 10e")
    assert (table.question, table.at("a.1")) == (None, (20, 10))


@pytest.mark.parametrize(
    ("before", "asked"),
    [
        ([], True),
        (["reserve a"], True),
        (["rotate a 180"], False),
        (["mark a routed"], False),
        (["change a transport"], False),
    ],
)
def test_suits_fire_only_within_their_arcs_and_unless_routed(before, asked):
    assert bool(watched(*before, "move w1 3s").question) == asked


def test_a_unit_that_has_yet_to_close_up_after_a_drop_has_no_opportunity_fire():
    assert not watched("add a combat-suit 12,10", "drop a at 10,10 20,10", "move w1 3s").question


def test_the_offer_is_the_same_whatever_the_bugs_types():
    questions = {
        watched(f"change w1 {kind}", "view public", "move a 10e").question
        for kind in ("worker", "armed-warrior", "unarmed-warrior")
    }
    assert questions == {"Opportunity fire at a? The Bugs may fire with w1, in place of activating."}


def test_each_unit_is_asked_until_all_have_fired_or_passed():
    table = watched("add w2 armed-warrior 25,30", "move a 10e")
    assert "Say who fires" in table.refused("= kill 1")
    assert "one unit's fire" in table.refused("= all kill 1")
    table.do("= w2 miss")
    assert "fire with w1, in place" in table.question


def test_when_all_fire_those_that_will_lose_sight_go_first():
    table = watched("add w2 armed-warrior 10,40", "terrain building rect 11,20 12,21", "move a 3e", "= all")
    assert "Opportunity fire from w2" in table.question
    table.do("= miss")
    assert "Opportunity fire from w1" in table.question


def test_when_all_fire_a_unit_with_no_shot_keeps_its_activation():
    table = watched("add w2 worker 25,30", "move a 10e", "= all")
    assert "No fire from w2" in table.do("= miss").text
    assert (table.question, table.status("w2.1")) == (None, [])


def test_only_those_on_the_move_can_be_fired_at():
    table = watched("add a combat-suit 12,10", "move a.1 2n")
    assert "a.2 is not moving" in table.refused("= w1 a.2")


def test_killing_the_one_that_was_going_furthest_leaves_the_rest_to_be_fired_at():
    table = watched("add a transport 12,10", "add w2 armed-warrior 25,30", "move a n", mover="engineer")
    table.do("= w1 kill a.2")
    survives(table)
    assert "fire with w2" in table.question


def test_a_suit_that_has_pulled_free_of_a_worker_is_no_easier_to_hit():
    for along, die in ((0, "d12"), (3, "d10")):
        table = watched("add x worker 9.25,10", "hold x", "move a 5e", f"= w1 at {along}")
        assert f"{die} to beat a d12" in table.question


def test_undo_takes_back_the_move_and_the_fire_together():
    table = watched("move a 10e", "= w1 kill 1", "undo")
    assert (table.at("a.1"), table.status("w1.1")) == ((10, 10), [])


def test_a_move_by_way_of_a_point_is_refused_before_anyone_fires():
    assert "factors" in watched().refused("move a 30,14 via 10,14")


def test_damage_on_the_first_leg_cuts_the_second_short():
    table = watched("move a 15,14 via 10,14", "= w1 at 2 damage 1", "= pass")
    assert table.at("a.1") == pytest.approx((11, 14))
