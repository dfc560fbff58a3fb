"""Demolition on the surface, and fire fighting."""

import pytest

from tests.rules.dirtside.tables import Table


def sappers(*more, **arguments):
    return Table("add e engineer 10,10", "add e engineer 12,10", *more, **arguments)


def terrain(table):
    return [piece["kind"] for piece in table.state["terrain"]]


@pytest.mark.parametrize("piece", ["building rect 8,15 14,18", "bridge line 11,16 11,22"])
def test_a_team_goes_up_to_a_structure_and_destroys_it_with_no_roll(piece):
    table = sappers(f"terrain {piece}", f"demolish e {piece.split()[0]}")
    assert (terrain(table), table.question) == ([], None)


def test_a_structure_that_is_too_far_takes_another_turn():
    table = sappers("terrain building rect 8,20 14,24")
    assert "has not reached" in table.do("demolish e building").text
    assert "must touch it" in table.refused("demolish e building")
    table.do("next", "demolish e building")
    assert terrain(table) == []


def test_each_team_demolishes_once_a_turn():
    table = sappers(*(f"terrain building rect 9,{y} 13,{y + 0.1} named b{i}" for i, y in enumerate((10.3, 10.5, 9.4))))
    table.do("demolish e b0", "demolish e b1")
    assert "already taken a combat action" in table.refused("demolish e b2")


def test_there_is_no_demolition_under_fire():
    table = sappers("terrain building rect 8,10.5 14,18", "mark e under-fire")
    assert "Under Fire" in table.refused("demolish e building")


def test_fire_on_the_way_in_stops_the_demolition():
    table = sappers("terrain building rect 8,15 14,18", "add w armed-warrior 20,10", "set opportunity-fire on")
    assert "cannot demolish" in table.do("demolish e building", "= w miss").text
    assert terrain(table) == ["building"]


def test_only_engineers_demolish_and_only_structures_or_what_cannot_move():
    table = sappers("add a combat-suit 20,10", "add w armed-warrior 10,14", "terrain woods circle 12,13 1")
    assert "no engineers" in table.refused("demolish a woods")
    assert "cannot be demolished" in table.refused("demolish e woods")
    assert "can still move" in table.refused("demolish e w")
    table.do("mark w immobilised", "demolish e w")
    assert "w.1" not in table.models


def test_a_team_below_cannot_reach_a_structure():
    table = sappers("terrain building rect 8,15 14,18", "hole h1 11,12", "tunnel h1 11,30", "bury e 11,16")
    assert "e is below building" in table.refused("demolish e building")


def test_a_unit_in_contact_puts_out_a_fire_with_its_whole_activation():
    table = sappers("terrain fire circle 10,11.5 1", "douse e fire")
    assert terrain(table) == []
    assert "already moved" in table.refused("move e.2 1s")


def test_a_fire_is_not_put_out_from_afar_nor_after_moving():
    table = sappers("terrain fire circle 10,13.5 1", "terrain smoke circle 12,10 1")
    assert "not a fire" in table.refused("douse e smoke")
    assert "must be touching" in table.refused("douse e fire")
    table.do("move e 2n")
    assert "whole activation" in table.refused("douse e fire")
    table.do("next", "douse e fire")
    assert terrain(table) == ["smoke"]
