"""Moves that a person would make, the player's own route, and what the reply says."""

import pytest

from tests.rules.shockforce.tables import near, table

BOXED_IN = ["add d trooper 30,10", *(f"add w warrior {at}" for at in ("29,10.9", "30.8,11", "28.9,9.1", "31,9.1"))]
BUNKER = ("terrain bunker rect 8,25 16,31", "add v vip 14,30")


@pytest.mark.parametrize("order", ["charge w1 a", "move w1 to a", "move w1 to 12,20"])
def test_a_squad_goes_round_one_end_of_a_fence(order):
    umpire = table("terrain fence line 20,10 20,30", "add w1 warriors 30,20", "add a squad 10,20", order)
    assert len({y > 20 for _, y in umpire.unit("w1").values()}) == 1
    assert umpire.ask("cohesion w1")["out"] == []


def test_a_squad_whose_leader_is_far_behind_still_goes_north_and_is_told_so():
    umpire = table("add a squad 20,20", "place a.1 20,2")
    before, reply = umpire.unit("a"), umpire.do("move a 5n")
    assert umpire.unit("a") == {name: near(x, y + 5) for name, (x, y) in before.items()}
    assert "Out of cohesion" in reply.text
    assert "making way" not in reply.text


def test_a_straggler_who_can_catch_up_does():
    umpire = table("add a trooper 20,20", "add a trooper 22,20", "add a trooper 20,13", "move a 4n")
    assert umpire.ask("cohesion a")["out"] == []
    assert umpire.at("a.1") == near(20, 24)


@pytest.mark.parametrize("order", ["9w", "w", "to 5,10"])
def test_the_free_man_moves_and_the_one_who_is_boxed_in_keeps_his_move(order):
    umpire = table(*BOXED_IN, "add d trooper 27.6,10.6")
    reply = umpire.do(f"move d {order}")
    assert (umpire.at("d.1"), umpire.at("d.2")) == (near(30, 10), near(18.6, 10.6, within=0.2))
    assert "(d.1) is left at 30,10: w is in the way" in reply.text
    assert "moved" not in umpire.status("d.1")


@pytest.mark.parametrize("order", ["w", "9w", "to 5,10"])
def test_a_move_that_gets_nowhere_is_refused_and_names_the_enemy(order):
    assert "w is in the way" in table(*BOXED_IN).refused(f"move d {order}")


def test_the_edge_of_the_table_is_named_when_it_stops_a_move():
    assert "table's edge" in table("add a trooper 0.5,10").refused("move a w")


def test_a_model_that_is_there_already_keeps_its_move():
    umpire = table("add a trooper 10,10", "move a to 10,10", "move a 9e")
    assert umpire.at("a.1") == near(19, 10)


def test_a_direction_never_leads_backward_out_of_a_dead_end():
    umpire = table("terrain fence line 15,10 15,22 25,22 25,10", "add w warrior 20,19")
    assert "stopped by fence" in umpire.do("move w n").text
    assert umpire.at("w.1") == near(20, 21.25)


def test_a_bug_that_must_stop_short_of_another_is_reported_where_it_ends():
    umpire = table("add w1 warrior 30,20", "add w2 warrior 30,11", "add b brain 60,10", "remove b killed")
    reply = umpire.do("confused w1", "= 5")
    x, y = umpire.at("w1.1")
    assert f"to {round(x, 1):g},{round(y, 1):g}" in reply.text
    assert not umpire.overlaps


def test_a_squad_against_the_edge_is_not_shuffled_along_it():
    umpire = table("add a squad 4,4", "move a sw", "next")
    assert "table's edge" in umpire.refused("move a w")


def test_a_man_climbs_to_the_roof_and_comes_back_inside():
    umpire = table(*BUNKER)
    assert "climbs on to the roof of bunker" in umpire.do("move v to bunker roof").text
    assert umpire.status("v.1") == ["level 1", "moved"]
    assert "climbs down into bunker" in umpire.do("next", "move v to bunker").text
    assert umpire.status("v.1") == ["moved", "inside"]


def test_the_climb_to_the_roof_costs_two_inches_from_inside_too():
    umpire = table("terrain bunker rect 8,25 30,31", "add v vip 10,28")
    umpire.refused("move v 7.1e roof")
    umpire.do("move v 7e roof", "next", "move v 9e")
    assert "level 1" in umpire.status("v.1")


def test_a_man_who_leaves_one_roof_walks_into_the_next_bunker():
    umpire = table(*BUNKER, "terrain bunker rect 18,25 24,31", "place v 14,28 roof", "move v 6e")
    assert "inside" in umpire.status("v.1")


def test_a_route_of_the_players_own_is_paid_for_leg_by_leg():
    umpire = table("add a trooper 10,10")
    assert 'needs 10" and has 9"' in umpire.refused("move a 13,17 via 13,10")
    reply = umpire.do("move a 11,14 via 13,10 13,14")
    assert (umpire.at("a.1"), "by way of 13,10 and 13,14" in reply.text) == (near(11, 14), True)


@pytest.mark.parametrize(("order", "end"), [("n", (13, 16)), ("2n", (13, 12)), ("to 13,40", (13, 16))])
def test_any_kind_of_move_goes_on_from_the_last_point(order, end):
    assert table("add a trooper 10,10", f"move a {order} via 13,10").at("a.1") == near(*end)


def test_a_squad_keeps_its_formation_along_the_players_route():
    umpire = table("add a squad 20,20")
    before = umpire.unit("a")
    umpire.do("move a 4n via 24,20")
    assert umpire.unit("a") == {name: near(x + 4, y + 4) for name, (x, y) in before.items()}


def test_a_point_that_cannot_be_passed_is_refused():
    umpire = table("terrain rocks circle 13,10 1", "add a trooper 10,10")
    assert "rocks is in the way" in umpire.refused("move a 13,14 via 13,10")


@pytest.mark.parametrize(("via", "fired_on"), [("", False), ("via 20,21", True), ("via 20,27", False)])
def test_reserve_fire_follows_the_players_route(via, fired_on):
    umpire = table("add a trooper 20,10", "add w warrior 15,24", "reserve a", f"move w 25,24 {via}")
    assert bool(umpire.question) == fired_on


@pytest.mark.parametrize(
    "said",
    [
        "a goes to 13,14 via 13,10",
        "move a by way of 13,10 to 13,14",
        "a runs through 13,10 to 13,14",
        "a 3 east then 4 north",
    ],
)
def test_a_route_can_be_given_in_ordinary_words(said):
    umpire = table("add a trooper 10,10")
    assert "by way of 13,10 to 13,14" in umpire.do(said).text


@pytest.mark.parametrize("said", ["a goes 3 east then 2 north then 3 east", "a goes to 16,12 via 13,10 and 13,12"])
def test_a_spoken_route_may_have_several_legs(said):
    assert table("add a trooper 10,10").do(said).read_as.endswith("16,12 via 13,10 13,12")
