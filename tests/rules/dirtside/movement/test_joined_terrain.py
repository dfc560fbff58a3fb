"""Pieces that touch are one feature."""

import pytest

from tests.rules.dirtside.tables import Table


@pytest.mark.parametrize("second", ["woods", "dense-woods"])
def test_the_seam_between_two_woods_is_no_edge(second):
    table = Table("terrain woods rect 10,10 20,30", f"terrain {second} rect 20,10 30,30")
    table.do("add a combat-suit 20.5,20", "add w armed-warrior 19.5,20")
    assert not table.ask("sight a w")["visible"]
    table.do("place a 20.5,10.5", "place w 19.5,10.5")
    assert table.ask("sight a w")["visible"]


@pytest.mark.parametrize("second", ["woods", "dense-woods"])
def test_a_transport_enters_only_the_outer_edge_of_joined_woods(second):
    table = Table("terrain woods rect 10,10 20,30", f"terrain {second} rect 20,10 30,30", "add t transport 20.2,6")
    assert "no way" in table.refused("move t 6n")
    table.do("move t 4.8n")
    assert table.at("t.1") == pytest.approx((20.2, 10.8))


@pytest.mark.parametrize("river", [["10,10 20,20 30,10"], ["10,10 20,20", "20,20 30,10"]])
def test_a_river_is_as_wide_at_a_joint_as_at_a_bend(river):
    table = Table(*(f"terrain river line {points}" for points in river), "add a combat-suit 20,16", "move a n")
    # At a right angle, a strip 1" wide is 1.41" across. Each inch of it costs two factors more.
    assert table.at("a.1") == pytest.approx((20, 26 - 2 * 2**0.5), abs=0.01)


def test_a_bridge_leaves_the_island_in_a_lake_dry():
    shores = ["10,10 30,14", "10,26 30,30", "10,10 14,30", "26,10 30,30"]
    table = Table(*(f"terrain water rect {shore}" for shore in shores), "terrain bridge line 20,9 20,12")
    table.do("add w worker 20,20")
    assert "no way" in table.refused("move w 7e")
