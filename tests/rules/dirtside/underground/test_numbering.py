"""A bug's number tells nothing of those that are still hidden."""

import pytest

from tests.rules.dirtside.tables import Table


def buried(mix="12 4 4", seed=1):
    table = Table("hole h1 40,48", "tunnel h1 40,30", f"swarm w1 {mix}", "bury w1 40,30", seed=seed, dice="auto")
    table.do("add a combat-suit 40,5")
    return table


def in_sight(table):
    return [model["name"] for model in table.seen_by("mi")["models"] if model["unit"] == "w1"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("mix", ["6 1 1", "12 4 4"])
def test_the_four_that_open_a_hole_are_the_first_four(mix, seed):
    table = buried(mix, seed)
    table.do("open w1")
    assert in_sight(table) == ["w1.1", "w1.2", "w1.3", "w1.4"]
    assert {table.models[name]["profile"] for name in in_sight(table)} == {"worker"}


def test_the_unit_keeps_all_its_names_and_all_its_bugs():
    table = buried()
    table.do("arm w1", "open w1")
    unit = [model for model in table.models.values() if model["unit"] == "w1"]
    assert [model["name"] for model in unit] == [f"w1.{number}" for number in range(1, 21)]
    assert sum(model["profile"] == "worker" for model in unit) == 12
    assert sum("nuke" in model["status"] for model in unit) == 1


def test_only_the_bugs_are_told_of_the_exchange_and_undo_takes_it_back():
    table = buried()
    before = table.game.position.state
    assert "Numbers are exchanged" in table.do("open w1").text
    table.do("view mi")
    assert not any("exchanged" in entry.text for entry in table.game.log)
    table.do("undo")
    assert table.game.position.state == before


def test_losses_that_nobody_saw_leave_no_gaps():
    table = buried("6 0 0")
    table.do("remove w1.1,w1.3", "bury w1 h1", "exit w1 h1")
    assert in_sight(table) == ["w1.1", "w1.2", "w1.3", "w1.4"]


def test_nor_do_they_when_humans_meet_the_unit_below():
    table = buried("6 0 0")
    table.do("remove w1.1,w1.3", "bury a 40,31")
    assert in_sight(table) == ["w1.1", "w1.2", "w1.3", "w1.4"]


@pytest.mark.parametrize("order", ["unearth w1.armed", "bury w1 h1; exit w1.armed h1"])
def test_one_that_is_picked_by_its_type_is_the_first(order):
    table = buried("19 1 0")
    table.do(order)
    assert in_sight(table) == ["w1.1"]
    assert table.models["w1.1"]["profile"] == "armed-warrior"


@pytest.mark.parametrize("order", ["unearth w1.17", "bury w1 h1; exit w1.17 h1", "bury w1.17 h1; reveal h1; bury a h1"])
def test_one_that_its_owner_calls_by_number_keeps_it(order):
    table = buried()
    table.do(order)
    assert in_sight(table) == ["w1.17"]


def test_one_that_has_been_seen_keeps_its_number_when_it_comes_up_again():
    table = Table("hole h1 40,30", "tunnel h1 40,40", "swarm w1 4 0 40,28", "bury w1 h1", "remove w1.1")
    table.do("exit w1 h1")
    assert in_sight(table) == ["w1.2", "w1.3", "w1.4"]


def test_a_brain_stays_on_the_back_of_the_worker_that_carries_it():
    table = buried("5 0 0")
    table.do("add b1 brain 5,45", "bury b1 40,30", "carry w1 b1", "next", "open w1")
    assert table.status("b1.1") == ["below", "with w1.5"]
