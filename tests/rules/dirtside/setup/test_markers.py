"""Whatever the state holds and the table can contradict."""

import pytest

from tests.rules.dirtside.tables import Table

DUEL = ("add a combat-suit 5,20 facing e", "add w worker 15,20")


def defence(table):
    return table.ask("odds a w with hel")["shots"][0]["defence"]


@pytest.mark.parametrize(("marker", "die"), [("hull-down", "d10"), ("turret-down", "d12")])
def test_an_element_that_is_down_has_a_second_die_until_it_moves(marker, die):
    table = Table(*DUEL, f"mark w {marker}")
    assert defence(table) == ["d10", die]
    table.do("move w 1e")
    assert defence(table) == ["d10"]


@pytest.mark.parametrize(
    ("order", "marker"), [("move a 1n", "moved"), ("fire a w miss", "acted"), ("move a 1n; fire a w miss", "activated")]
)
def test_what_a_unit_has_spent_can_be_given_back(order, marker):
    table = Table(*DUEL, order)
    table.refused(order)
    table.do(f"unmark a {marker}", order)


def test_a_brains_direction_can_be_given_back():
    table = Table("swarm w1 4 2 20,20", "swarm w2 4 2 40,20", "add b1 brain 60,40", "direct w1")
    table.refused("direct w2")
    table.do("unmark w1 directed", "direct w2")


@pytest.mark.parametrize(
    ("squad", "line", "left"),
    [
        ("squad", "give a nuke", 1),
        ("squad", "give a pack", 2),
        ("nuke-squad", "take a nuke", 1),
        ("nuke-squad", "give a nuke", 3),
        ("nuke-squad", "take a pack", 0),
        ("nuke-squad", "mark a nukes 1", 1),
    ],
)
def test_a_squad_fires_as_many_nukes_as_it_is_given(squad, line, left):
    table = Table(f"add a {squad} 10,10", line)
    for _ in range(left):
        table.do("nuke a 40,40 miss", "next")
    assert "no nuke left" in table.refused("nuke a 40,40 miss")


def test_a_workers_nuke_is_given_in_secret_even_from_the_umpires_view():
    table = Table("swarm w1 4 2 20,20", "give w1 nuke")
    assert sum(model.nuke for model in table.game.position.state.models.values()) == 1
    table.do("view public")
    assert not any("nuke" in entry.text for entry in table.game.log)


def test_called_fire_can_be_moved_or_cancelled():
    table = Table("add a nuke-squad 10,10", "nuke a 30,30", "= pass", "incoming 32,28")
    assert table.state["incoming"] == [{"shell": "nuke", "x": 32, "y": 28}]
    table.do("incoming off")
    assert table.state["incoming"] == []
    table.refused("incoming off")


def test_the_counts_can_be_corrected():
    table = Table("add a squad 10,10", "hole h1 10,13", "reveal h1", "set ortillery 1")
    table.do("record h1 100", "record missions 1")
    assert "already passed through h1" in table.refused("enter a h1")
    assert "no ortillery mission left" in table.refused("ortillery a 30,30")
    table.do("record h1 0", "record missions 0", "ortillery a 30,30 miss")


def test_the_edges_and_the_attacker_settle_the_deployment_and_are_saved_with_the_scenario(tmp_path):
    table = Table("baseline mi west", game="bug-hunt")
    assert any("of the west edge" in fault for fault in table.ask("forces")["faults"])
    table.do("baseline bugs north", "attacker bugs", "place a 10,25", "arrival drop")
    assert not any("should start" in fault for fault in table.ask("forces")["faults"])
    table.do("attacker mi", "place a 10,3.5", f"save {tmp_path / 'mine.toml'}")
    assert "Where does Alpha drop" in Table("next", game=str(tmp_path / "mine.toml")).question


def test_a_side_withdraws_to_the_edge_that_it_is_given():
    table = Table("add a combat-suit 30,20", "baseline mi west", "withdraw a")
    assert table.at("a.1") == pytest.approx((20, 20))
