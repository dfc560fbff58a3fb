import math

import pytest

from tests.rules.shockforce.tables import near, scenario, table


def two_squads_due(folder, *lines, edge='edge = "north"'):
    return scenario(folder, f"[reinforcements]\ntable = [0, 1, 1, 1, 1, 2]\n{edge}", *lines, "next", "= 6")


@pytest.mark.parametrize(("roll", "squads"), [(1, 0), (2, 0), (3, 1), (4, 1), (5, 2), (6, 2)])
def test_vip_hunt_brings_up_to_two_squads_of_four_from_the_first_turn(roll, squads):
    umpire = table("next", f"= {roll}", game="vip-hunt")
    umpire.defaults()
    assert [model["profile"] for model in umpire.state["models"][24:]] == ["warrior"] * 4 * squads
    assert not umpire.overlaps


def test_vip_hunts_bugs_use_the_holes_or_the_two_stretches_of_the_far_edge():
    umpire = table("next", "= 6", game="vip-hunt")
    assert "h1, h2, h3, east-1 or east-2" in umpire.question
    assert "east edge" in umpire.refused("= 0,24")
    assert "Only one squad" in umpire.refused("= h1 h1")
    umpire.do("= 72,10 72,30", "= mi")
    assert min(x for unit in ("w1", "w2") for x, _ in umpire.unit(unit).values()) > 67


def test_one_squad_a_turn_may_use_each_two_feet_of_edge(tmp_path):
    umpire = two_squads_due(tmp_path, "hole h1 30,20", "hole h1 sealed")
    assert "north-1, north-2 or north-3" in umpire.question
    assert "Only one squad" in umpire.refused("= 10,48 20,48")
    assert "sealed" in umpire.refused("= h1 n1")
    umpire.do("= 10,48 30,48")
    for unit, entry in [("w1", (10, 48)), ("w2", (30, 48))]:
        assert all(math.dist(at, entry) < 4 for at in umpire.unit(unit).values())


def test_an_override_lets_two_squads_share_a_hole(tmp_path):
    umpire = two_squads_due(tmp_path, "hole h1 30,20")
    umpire.do("= h1 h1!")
    assert (len(umpire.models), umpire.overlaps) == (8, [])


def test_a_squad_with_no_way_in_is_lost(tmp_path):
    umpire = two_squads_due(tmp_path, "hole h1 30,20", edge="")
    umpire.do("= h1", "next", "= 1")
    assert (len(umpire.models), umpire.question) == (4, None)


def test_a_limited_box_of_figures_recycles_only_whole_squads(tmp_path):
    umpire = two_squads_due(tmp_path, "set warriors 7")
    umpire.do("= n1", "remove w1.1,w1.2,w1.3 killed", "next", "= 6")
    assert len(umpire.models) == 1
    umpire.do("remove w1 killed", "next", "= 6", "= n1")
    assert len(umpire.models) == 4


def test_arrivals_act_at_once_and_measure_from_their_entry(tmp_path):
    umpire = two_squads_due(tmp_path)
    umpire.do("= 10,48 60,48", "move w1 s")
    reach = [math.dist(at, (10, 48)) for at in umpire.unit("w1").values()]
    assert 13 < max(reach) <= 15.001


def test_reserves_may_fire_at_arrivals_and_a_tie_stops_one_there(tmp_path):
    umpire = scenario(tmp_path, "[reinforcements]\ntable = [0, 1]", "hole h1 30,20", "add a trooper 22,20")
    umpire.do("next", "= 1", "reserve a", "next", "= 2", "= h1", "= bugs", "= a stop w1.1")
    stopped_at = umpire.at("w1.1")
    umpire.do("move w1 n")
    assert umpire.at("w1.1") == near(*stopped_at)
    assert umpire.at("w1.2")[1] > 28


def test_naming_one_entry_for_two_squads_asks_for_the_other():
    umpire = table("next", "= 6", "= 72,10", game="vip-hunt")
    assert "the other squad" in umpire.question
    assert "east-1" in umpire.refused("= 72,20")
    umpire.do("= 72,30")
    assert len(umpire.unit("w1")) == len(umpire.unit("w2")) == 4


def test_a_vector_on_the_turn_of_arrival_starts_at_the_entry_point():
    umpire = table("next", "= 3", "= h3", "= bugs", game="vip-hunt")
    assert '6" from its entry point' in umpire.do("move w1 6s").text
    assert sum(y for _, y in umpire.unit("w1").values()) / 4 == pytest.approx(34, abs=0.01)
