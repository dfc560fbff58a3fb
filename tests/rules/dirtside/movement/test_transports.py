"""Loading and unloading."""

import math

from tests.rules.dirtside.tables import Table

BESIDE = ("add e engineer 20,10", "add e transport 22,10")


def test_loading_takes_half_of_the_transports_move():
    table = Table(*BESIDE, "load e", "move e n")
    assert table.at("e.1") == table.at("e.2") == (22, 17.5)


def test_unloading_takes_half_of_the_teams_move():
    table = Table(*BESIDE, "load e", "next", "unload e")
    start = table.at("e.1")
    assert 1.25 - 1e-6 <= math.dist(start, (22, 10)) < 2
    table.do("move e.1 n")
    assert math.isclose(math.dist(start, table.at("e.1")), 3, abs_tol=1e-6)


def test_a_transport_may_use_half_its_move_and_then_unload():
    table = Table(*BESIDE, "load e", "next", "move e 7.5n", "unload e")
    assert "with e.2" not in table.status("e.1")


def test_a_transport_that_has_used_more_than_half_cannot_unload():
    assert "less than half its move" in Table(*BESIDE, "load e", "next", "move e 8n").refused("unload e")


def test_a_team_boards_only_from_within_half_a_move():
    assert "more than half a move" in Table("add e engineer 20,10", "add t transport 24.3,10").refused("load e t")
    assert "with t.1" in Table("add e engineer 20,10", "add t transport 24.2,10", "load e t").status("e.1")


def test_a_transport_holds_one_team_and_takes_the_nearest():
    table = Table("add e engineer 12,10", *BESIDE, "load e")
    assert ("with e.3" in table.status("e.1"), "with e.3" in table.status("e.2")) == (False, True)
    assert "no team on foot with a free transport" in table.refused("load e")


def test_suits_do_not_ride():
    assert "no team" in Table("add a combat-suit 20,10", "add t transport 22,10").refused("load a t")


def test_a_passenger_neither_moves_nor_is_shot_at():
    table = Table(*BESIDE, "add w armed-warrior 22,20", "load e")
    assert "being carried" in table.refused("move e.1 1n")
    assert "aboard" in table.refused("fire w e.1")


def test_loading_is_free_during_set_up():
    table = Table("load g", "next", game="counterattack")
    table.do("move g 15e")
    assert table.at("g.1") in (table.at("g.3"), table.at("g.4"))
    assert sum(x for x, _ in table.unit("g").values()) / 4 > 42
