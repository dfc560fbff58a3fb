"""Mines that go off in mid-move, and the warning that a nuke's own side gets."""

import pytest

from tests.rules.dirtside.tables import Table

TUNNEL = ("hole h1 10,10", "hole h2 30,10", "tunnel h1 h2")


def mined(*lines, **arguments):
    return Table("mine 20,20", "add b1 brain 60,45", "add a combat-suit 20,12", *lines, **arguments)


def test_a_mine_goes_off_where_the_mover_first_comes_within_its_distance():
    table = mined("detonate mine1 within 5", "move a 9n")
    assert table.at("a.1") == (20, 15)
    table.do("= miss all pass")
    assert table.state["mines"] == []
    assert table.game.position.state.models["b1.1"].activated


def test_a_survivor_has_the_rest_of_its_move():
    table = mined("detonate mine1 within 5", "move a 9n", "= miss all pass", "move a 2s")
    assert table.at("a.1") == (20, 13)


def test_a_mover_that_would_have_passed_over_the_mine_dies_on_it():
    table = mined("detonate mine1 within 1", "move a 9n")
    table.defaults()
    assert table.unit("a") == {}


@pytest.mark.parametrize(
    "lines",
    [(), ("detonate mine1 within 5", "detonate mine1 cancel"), ("detonate mine1 within 5", "hold b1")],
    ids=["no order", "cancelled", "no Brain to spare"],
)
def test_a_mine_lets_a_move_pass(lines):
    table = mined(*lines, "move a 9n")
    assert (table.at("a.1"), len(table.state["mines"]), table.question) == ((20, 21), 1, None)


def test_bugs_do_not_set_off_their_own_mine():
    table = mined("detonate mine1 within 5", "add w worker 20,27", "move w 4s")
    assert len(table.state["mines"]) == 1


def test_a_near_miss_reads_the_same_with_or_without_the_order():
    armed, idle = mined("detonate mine1 within 2", "view public"), mined("view public")
    assert armed.do("move a 5n").text == idle.do("move a 5n").text
    assert armed.state == idle.state


@pytest.mark.parametrize("order", ["move a 3e", "exit a h2"])
def test_a_mine_below_goes_off_as_humans_come_along_its_tunnel(order):
    table = Table("hole h1 10,10", "hole h2 12,10", "tunnel h1 h2", "mine 11.5,10 below", "add b1 brain 60,45")
    table.do("add a combat-suit 11.5,9", "bury a h1", "reveal h2", "detonate mine1 within 0.5", order)
    table.defaults()
    assert (table.unit("a"), table.state["tunnels"]) == ({}, [])


@pytest.mark.parametrize("order", ["detonate b1 within 2", "detonate mine1 within 0", "detonate mine1 within 500"])
def test_a_standing_order_needs_a_mine_and_a_sound_distance(order):
    assert mined().refused(order)


def test_a_nuke_called_below_warns_those_in_its_tunnel():
    table = Table(*TUNNEL, "add a nuke-suit 10,8", "bury a h1")
    assert "tunnel when it lands: the command suit with nukes (a)" in table.do("nuke a tun1").text


@pytest.mark.parametrize(("aim", "warned"), [("20,15", True), ("20,17", False)])
def test_a_nuke_on_the_surface_warns_those_within_six_inches(aim, warned):
    assert ("Inside the blast" in Table("add a nuke-suit 20,10").do(f"nuke a {aim}").text) == warned
