"""Who is held in a tunnel, and how a fight there ends."""

import math

import pytest

from tests.rules.dirtside.tables import Table

LOST_ROUND = ("assault a w1", "= 8", "= miss", "= 1")


def gone_down(*bugs, hole="10,10", other="30,10", squad="10,8"):
    return Table(f"hole h1 {hole}", f"hole h2 {other}", "tunnel h1 h2", *bugs, f"add a squad {squad}", "enter a h1")


def elements(table):
    return table.game.position.state.on_table("a")


@pytest.mark.parametrize(("workers", "held"), [(1, 1), (2, 2), (5, 2)])
def test_each_worker_holds_one_human_of_the_front_rank(workers, held):
    table = gone_down(f"swarm w1 {workers} 0 11,20", "bury w1 h1")
    assert sum(element.held for element in elements(table)) == held


def test_a_squad_beaten_at_the_foot_of_its_hole_climbs_back_out():
    table = gone_down("add w1 worker 11,20", "bury w1 h1")
    table.do(*LOST_ROUND)
    assert not any(element.below or element.held for element in elements(table))
    assert all(math.dist(at, (10, 10)) < 3 for at in table.unit("a").values())


@pytest.mark.parametrize(("hole", "other", "way", "met", "end"), [(10, 30, "e", 13, 11), (30, 10, "w", 27, 29)])
def test_a_squad_falls_back_along_the_tunnel_it_came_by(hole, other, way, met, end):
    table = gone_down(hole=f"{hole},10", other=f"{other},10", squad=f"{hole},8")
    table.do("next", f"move a 3{way}", "add w1 worker 11,20", f"bury w1 {met},10", *LOST_ROUND)
    assert set(table.unit("a").values()) == {(end, 10)}


def test_a_squad_that_is_cut_off_from_its_hole_falls_back_away_from_the_enemy():
    table = gone_down()
    table.do("next", "move a 3e", "add w1 worker 11,20", "bury w1 12.5,10", *LOST_ROUND)
    assert set(table.unit("a").values()) == {(15, 10)}


def test_a_tunnel_fight_can_be_broken_off_after_a_round():
    table = gone_down("add w1 worker 11,20", "bury w1 h1")
    table.do("assault a w1", "= 8", "= miss", "= 8", "= break off")
    assert not table.question
    assert (len(table.unit("a")), len(table.unit("w1")), table.confidence("a")) == (5, 1, "confident")
