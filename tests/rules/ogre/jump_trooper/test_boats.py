"""Retrieval Boats, and the howitzers that they bring to Tarantulos Prime."""

import pytest

from tests.rules.ogre.players import Table, classic, side


@pytest.fixture
def field(tmp_path):
    def begin(terrans, keys=""):
        sides = side("terrans", terrans, keys), side("bugs", "e1: heavy-howitzer @0814, e2: heavy-howitzer @0914")
        return Table(classic(tmp_path, *sides), "next")

    return begin


LOADED = "b1: boat @0818, w1: hwz in b1, w2: hwz in b1"


def test_each_boat_of_the_scenario_holds_two_howitzers_and_no_more():
    table = Table("return-to-tarantulos")
    assert [table.models[f"w{number}.1"]["status"] for number in (2, 3)] == [["aboard b1"], ["aboard b2"]]
    assert "room for 2 howitzers" in table.refused("load w3 b1")


def test_a_boat_holds_six_squads_that_end_their_move_beside_it(field):
    table = field("b1: boat @0818, i1: 3 inf @0821, i2: 3 inf @0817, i3: inf @0917")
    assert "must be beside b1" in table.refused("load i1 b1")
    table.do("move i1 0819", "load i1,i2 b1")
    assert "room for 6 squads" in table.refused("load i3 b1")


def test_a_howitzer_can_be_loaded_unless_it_is_disabled(field):
    table = field("b1: boat @0818, w1: hwz @0819, w2: hwz @0817")
    table.do("mark w2 disabled")
    assert "is disabled" in table.refused("load w2 b1")
    table.do("load w1 b1")


def test_a_boat_lands_exactly_on_an_empty_hex_as_the_last_act_of_a_turn(field):
    table = field("b1: boat, w1: hwz in b1, i1: inf @0815")
    assert "a crater" in table.refused("land b1 0907")
    assert "occupied" in table.refused("land b1 0815")
    table.do("land b1 0818")
    assert table.hexes("b1") == ["0818"]
    for line in ("fire i1 e1", "move i1 0816", "unload w1", "lift b1"):
        table.refused(line)


def test_a_howitzer_unloads_disabled_into_an_empty_hex_and_fires_next_turn(field):
    table = field(f"{LOADED}, i1: inf @0817")
    for hex in ("0817", "0820"):
        assert "empty hex beside b1" in table.refused(f"unload w1 {hex}")
    table.do("unload w1 0819")
    assert "is disabled" in table.refused("fire w1 e1")
    table.until(2, "terrans").do("fire w1 e1")
    assert table.hexes("e1") == []


def test_a_d_destroys_a_howitzer_that_has_just_unloaded(field):
    table = field(LOADED)
    table.do("unload w1 0819")
    table.until(1, "bugs").do("fire e1 w1 d")
    assert table.hexes("w1") == []


def test_nothing_fires_from_inside_a_boat(field):
    assert "inside a boat" in field(LOADED).refused("fire w1 e1")


def test_a_disabled_boat_cannot_unload_a_howitzer_or_take_off(field):
    table = field(LOADED).until(1, "bugs")
    table.do("fire e1 b1 d")
    table.until(2, "terrans")
    assert "b1 is disabled" in table.refused("unload w1")
    assert "b1 is disabled" in table.refused("lift b1")
    table.until(3, "terrans").do("unload w1")


def test_squads_come_out_of_a_disabled_boat_unharmed_and_move_as_usual(field):
    table = field("b1: boat @0818, i1: 3 inf in b1").until(1, "bugs")
    table.do("fire e1 b1 d")
    table.until(2, "terrans").do("move i1 0820")
    assert table.hexes("i1") == ["0820"] * 3


def test_all_aboard_a_destroyed_boat_are_lost_and_count_with_its_ten_points(tmp_path):
    sides = (
        side("bugs", "e1: heavy-howitzer @0814", 'scores = "strength-destroyed"'),
        side("terrans", LOADED, 'role = "attacker"'),
    )
    table = Table(classic(tmp_path, *sides), "next", "fire e1 b1 x")
    assert (table.units("terrans"), table.score["bugs"]) == ({}, 10 + 6 + 6)


def test_those_who_take_off_are_neither_on_the_map_nor_destroyed(field):
    table = field("b1: boat @0818, i1: 3 inf in b1")
    table.do("lift b1")
    assert (table.units("terrans"), table.score["bugs"]) == ({}, 0)
