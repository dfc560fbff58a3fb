"""Moves by `to`, and orders for several units."""

from random import Random

import pytest

from tests.rules.ogre.ground import Ground
from tests.rules.ogre.players import Table, distance


def test_a_tank_goes_round_by_the_slope_to_a_hex_on_a_cliff_top():
    umpire = Ground("height 1 0101-1010", "terrain slope 0210", "add h hvy 0812")
    for _ in range(6):
        umpire.game.send("move h to 0810; next")
    assert umpire.hex("h") == "0810"


def test_it_stops_under_the_cliff_for_an_enemy_on_top():
    umpire = Ground("height 1 0101-1010", "terrain slope 0210", "add h hvy 0813", "add i inf 0810 for ogre")
    umpire.do("move h to i")
    assert umpire.hex("h") == "0811"


@pytest.mark.parametrize("seed", range(6))
def test_a_unit_gets_to_any_hex_that_it_can_reach_and_never_comes_back_on_itself(seed):
    random, hexes = Random(seed), [f"{column:02}{row:02}" for column in range(1, 9) for row in range(1, 9)]
    start, goal, *craters = random.sample(hexes, 20)
    reachable = {start}
    for _ in hexes:
        reachable |= {h for h in hexes if h not in craters and any(distance(h, other) == 1 for other in reachable)}
    umpire, visited = Ground(f"terrain crater {' '.join(craters)}", f"add h hvy {start}", size="8 8"), [start]
    while umpire.game.send(f"move h to {goal}").ok:
        assert umpire.hex("h") not in visited
        visited.append(umpire.hex("h"))
        umpire.do("next")
    assert (visited[-1] == goal) == (goal in reachable)
    assert umpire.models["h.1"]["status"] == []


def test_a_swarm_leaves_its_crater_even_for_a_hex_that_is_no_nearer():
    umpire = Ground("terrain crater 0815", "add s swarm 0815", "add i inf 0814", "move s to i")
    assert distance(umpire.hex("s"), "0814") == distance(umpire.hex("s"), "0815") == 1


def test_units_that_cannot_move_do_not_hold_up_the_rest():
    umpire = Ground("add w hwz 0815", "add a hvy 0715", "add b hvy 0915", "mark b disabled", "move w,a,b to 0705")
    assert [umpire.hex(name) for name in "wab"] == ["0815", "0712", "0915"]


def test_an_order_in_which_nobody_gets_anywhere_does_not_end_the_fire_phase():
    table = Table("ogre-mk3", "next", "move o1 0820", "next", "place g1 0819", "place g2 0719", "place h1 0818")
    table.do("fire g1 o1.treads 1", "move g1,g2 to o1", "fire h1 o1.treads 6")
    assert table.record("o1")["treads"] == 41


@pytest.mark.parametrize("line", ["fire all o1.main", "everything fires at o1.main"])
def test_all_fires_whatever_bears(line):
    table = Table("ogre-mk3", "next", "move o1 0820", "next", "place h1 0818", "place m1 0817", line)
    assert "h1, m1 at o1.main, 7 to 4" in table.question


@pytest.mark.parametrize("order", ["fire i o.treads shots 2 6", "fire i*2 o.treads 6"])
def test_only_so_many_squads_fire_and_the_rest_can_take_another_target(order):
    umpire = Ground("add o mk3 0814", "add i platoon 0815", order, "fire i o.ap 6")
    assert (umpire.record("o")["treads"], umpire.record("o")["ap"]) == (43, 7)
    umpire.refused("fire i o.ap")
