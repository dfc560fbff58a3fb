"""Who a declared result falls on."""

import pytest

from tests.reading.tables import fresh
from tests.rules.dirtside.tables import Table
from tests.umpire import Umpire


@pytest.fixture
def flamed():
    """A tanker that flames the middle of a line: a commander, a sniper and three troopers."""
    umpire, kinds = Umpire(), ("commander", "sniper", "trooper", "trooper", "trooper")
    squad = [f"add a {kind} {10 + place},10" for place, kind in enumerate(kinds)]
    umpire.do(*squad, "add t1 tanker 12,17 facing s", "set rout-tests off")
    return umpire


def dead(umpire):
    return {name for name, model in umpire.game.position.state.models.items() if model.fate}


@pytest.mark.parametrize(
    ("result", "profiles"),
    [
        ("kill 1", ["trooper"]),
        ("kill sniper", ["sniper"]),
        ("kill sniper trooper", ["sniper", "trooper"]),
        ("kill 2 troopers", ["trooper", "trooper"]),
        ("kill 1, a.2", ["sniper", "trooper"]),
        ("kill a.2-3", ["sniper", "trooper"]),
        ("kill a.2,3", ["sniper", "trooper"]),
        ("kill 1 a", ["trooper"]),
    ],
)
def test_losses_are_given_by_number_type_name_or_unit(flamed, result, profiles):
    flamed.do(f"flame t1 a.3 {result}")
    models = flamed.game.position.state.models
    assert sorted(models[name].profile for name in dead(flamed)) == profiles


@pytest.mark.parametrize("result", ["kill 2 snipers", "kill tanker", "kill a", "kill troopers", "kill gnome"])
def test_a_type_that_cannot_be_meant_is_refused(flamed, result):
    flamed.refused(f"flame t1 a.3 {result}")


def test_one_word_afterwards_changes_who_fell(flamed):
    flamed.do("flame t1 a.3 kill 1")
    score = flamed.state["score"]
    reply = flamed.do("instead sniper")
    assert dead(flamed) == {"a.2"}
    assert flamed.state["score"] == score
    assert "sniper" in reply.text


def test_a_named_loss_is_not_changed_afterwards(flamed):
    flamed.do("flame t1 a.3 kill a.3")
    assert "bare count" in flamed.refused("instead sniper")


def test_a_blast_takes_so_many_from_each_unit():
    table = Table("add a squad 20,24", "swarm w1 12 0 20,15", "mine 20,19.5", "add b1 brain 60,40")
    table.do("detonate mine1 kill 6 w1, 1 a", "= pass")
    units = sorted(name.partition(".")[0] for name in dead(table))
    assert units == ["a", *["w1"] * 6]
    assert "a.1" not in dead(table)


def test_a_named_model_takes_the_place_of_a_comrade_after_other_orders():
    game = fresh("sf", "charge w1 a kill 1", "fire b w2 kill 1", "instead a.3")
    assert [model.name for model in game.position.table.models.values() if model.fate and model.unit == "a"] == ["a.3"]


def test_it_does_not_if_none_of_his_unit_fell_this_turn():
    assert not fresh("sf", "charge w1 a kill 1", "fire b w2 kill 1").send("instead c.3").ok


@pytest.mark.parametrize("line", ["losses 1 a, all w1", "losses all w1 and 1 a"])
def test_losses_may_be_all_of_a_unit(line):
    state = fresh("sf", line).position.state
    assert (len(state.on_table("a")), len(state.on_table("w1"))) == (5, 0)


def test_an_outcome_that_follows_its_count_is_about_those_counted():
    state = fresh("sf", "remove br killed", "confused kill 1 a, 2 w2 fled").position.state
    gone = {model.name.partition(".")[0]: model.fate.how for model in state.models.values() if model.fate}
    assert (len(state.on_table("w1")), len(state.on_table("w2"))) == (4, 2)
    assert gone["w2"] != gone["a"]
