"""Moving, seeing and fighting below ground."""

import pytest

from tests.rules.dirtside.tables import Table

CORNER = ("hole h1 10,20", "hole h2 40,20", "hole h3 40,40", "tunnel h1 h2", "tunnel h2 h3")


def below(*placings, network=CORNER, **arguments):
    """Each placing is a unit, what it is made of, and where it is buried."""
    table = Table(*network, **arguments)
    for name, kind, where in placings:
        table.do(f"swarm {name} {kind}" if kind[0].isdigit() else f"add {name} {kind} 66,4", f"bury {name} {where}")
    return table


def place(table, unit):
    (spot,) = set(table.unit(unit).values())
    return pytest.approx(spot)


def charted(table):
    return {tunnel["name"]: tunnel["ends"] for tunnel in table.seen_by("mi")["tunnels"]}


def test_tunnels_are_straight_and_their_lengths_are_secret():
    table = below()
    assert [tunnel["length"] for tunnel in table.state["tunnels"]] == [30, 20]
    assert table.seen_by("bugs")["tunnels"] == table.state["tunnels"]
    assert table.seen_by("mi")["tunnels"] == table.seen_by("public")["tunnels"] == []


def test_bugs_go_sixteen_inches_in_a_tunnel():
    table = below(("w1", "4 1", "h1"))
    assert 'can go 16"' in table.refused("move w1 16.5e")
    table.do("move w1 e")
    assert place(table, "w1") == (26, 20)


@pytest.mark.parametrize(("kind", "reach"), [("squad", 3), ("engineers", 2)])
def test_humans_pay_three_factors_an_inch_and_lose_the_rest(kind, reach):
    table = below(("a", kind, "h1"))
    table.do("move a e")
    assert place(table, "a") == (10 + reach, 20)


def test_a_unit_goes_at_the_pace_of_its_slowest():
    table = below(("w1", "4 1", "h1"))
    table.do("mark w1.1 damaged", "move w1 e")
    assert place(table, "w1") == (18, 20)


def test_a_move_to_a_place_turns_at_a_junction():
    table = below(("w1", "4 1", "30,20"))
    table.do("move w1 to h3")
    assert place(table, "w1") == (40, 26)


def test_a_direction_needs_a_tunnel_that_way():
    assert "east or west" in below(("w1", "4 1", "30,20")).refused("move w1 n").replace("west or east", "east or west")


def test_tunnels_that_cross_do_not_join():
    table = below(("w1", "4 1", "h1"), network=(*CORNER, "hole h4 20,10", "tunnel h4 20,30"))
    assert "No tunnel leads" in table.refused("move w1 to h4")


def test_a_tunnel_laid_to_end_on_another_joins_it():
    table = below(("w1", "4 1", "h1"), network=(*CORNER, "hole h4 20,10", "tunnel h4 20,20"))
    table.do("move w1 to h4")
    assert place(table, "w1") == (20, 14)


def test_enemies_in_tunnels_that_cross_do_not_meet():
    table = below(("w1", "4 1", "tun1"), ("a", "squad", "tun3"), network=(*CORNER, "tunnel 25,10 25,30"))
    assert place(table, "w1") == (25, 20) == place(table, "a")
    assert "held" not in table.status("a.1")
    assert {model["unit"] for model in table.seen_by("mi")["models"]} == {"a"}


def test_a_section_holds_four_units_and_any_brains():
    table = below(*((f"w{n}", "4 1", "tun2") for n in range(1, 4)), ("b1", "brain", "tun2"))
    table.do("swarm w4 4 1", "swarm w5 4 1", "bury w4 36,20", "bury w5 36,20", "move w4 to 40,23")
    assert place(table, "w4") == (40, 23)
    assert "tun2 already holds 4 units" in table.refused("move w5 to 40,23")


def test_nobody_passes_an_enemy_below():
    table = below(("w1", "4 1", "30,20"), ("a", "squad", "22,20"))
    table.do("move w1 w")
    assert place(table, "w1") == (22.5, 20)
    assert any("held" in table.status(name) for name in table.unit("a"))


def test_humans_see_two_inches_along_a_tunnel():
    table = below(("w1", "4 1", "15.1,20"), ("a", "squad", "h1"))
    assert charted(table) == {"tun1": [{"x": 10, "y": 20}, {"x": 12, "y": 20}]}
    assert "w1" not in table.do("move a e").text
    assert charted(table)["tun1"][1] == {"x": 15, "y": 20}
    assert "The humans below can see w1" in table.do("place w1 15,20").text
    assert {m["profile"] for m in table.seen_by("mi")["models"] if m["unit"] == "w1"} == {None}


def test_bugs_that_draw_back_are_lost_to_sight():
    table = below(("w1", "4 1", "12,20"), ("a", "squad", "h1"))
    table.do("move w1 1e")
    assert {model["unit"] for model in table.seen_by("mi")["models"]} == {"a"}


def test_humans_make_only_for_where_they_have_been():
    assert "No known tunnel" in below(("a", "squad", "h1"), network=(*CORNER, "reveal h2")).refused("move a to h2")


def test_humans_below_find_a_hole_on_reaching_it_and_not_before():
    table = below(("a", "squad", "36,20"))
    table.do("move a e")
    assert table.seen_by("mi")["holes"] == []
    assert "put hole h2 at 40,20" in table.do("next", "move a e").text


def test_humans_find_a_hole_that_they_pass_under():
    table = below(("a", "squad", "39,20"))
    assert "put hole h2 at 40,20" in table.do("move a to 40,21").text
    assert place(table, "a") == (40, 21)


def test_two_humans_and_four_bugs_fight_at_a_time():
    table = below(("w1", "12 8", "20.5,20"), ("a", "squad", "20,20"))
    table.do("assault a w1", "= pass")
    theirs, ours = table.question.splitlines()[1:]
    assert "For each of 2 armed warriors of w1" in theirs
    assert "For each of 4 hits on 2 combat suits of a" in ours
    shown = [m["profile"] for m in table.seen_by("mi")["models"] if m["unit"] == "w1"]
    assert shown.count("armed-warrior") == 4


def test_a_suit_counts_red_and_yellow_below_and_a_warrior_only_yellow():
    table = below(("w1", "0 1", "20.5,20"), ("a", "combat-suit", "20,20"))
    table.do("fire a w1", "= pass", "= r2 y1, r3 y3")
    assert "w1.1" not in table.models
    assert "damaged" in table.status("a.1")


def test_engineers_count_as_dug_in_for_the_first_round_only():
    table = below(("w1", "0 1", "22,20"), ("e", "engineer", "20,20"))
    table.do("assault w1 e", "= pass", "= y3 g3 r3", "= pass")
    assert "e.1" in table.models
    table.do("= y2 g2 r1")
    assert "e.1" not in table.models


def test_a_fight_ends_when_neither_can_hurt_the_other():
    table = below(("w1", "5 0", "20.5,20"), ("e", "engineer", "20,20"))
    assert "neither can hurt the other" in table.do("assault w1 e", "= pass").text


@pytest.mark.parametrize(("setting", "goes_on"), [("to-a-finish", True), ("one-round", False)])
def test_the_option_for_how_long_a_fight_lasts(setting, goes_on):
    table = below(("w1", "4 1", "20.5,20"), ("a", "squad", "20,20"), options={"tunnel-fights": setting})
    table.do("assault w1 a", "= pass", "= miss", "= pass")
    assert ("round 2" in (table.question or "")) is goes_on


def test_humans_who_fail_their_test_fall_back_along_the_tunnel():
    table = below(("w1", "4 1", "20.5,20"), ("a", "squad", "20,20"))
    table.do("assault w1 a", "= fail")
    assert place(table, "a") == (18, 20)
    assert table.state["under_fire"] == ["a"]


def test_there_is_no_double_move_into_a_tunnel_fight():
    table = below(("w1", "4 1", "38,20"), ("a", "squad", "20,20"))
    assert "does not get close enough" in table.do("assault w1 a").text
    assert place(table, "w1") == (22, 20)


def test_revealing_a_hole_restores_the_integrity_of_a_unit_whose_chain_runs_through_it():
    table = Table("terrain smoke rect 0,25 72,27", "hole h1 20,18", "hole h2 20,30", "tunnel h1 h2")
    table.do(*(f"add w armed-warrior {at}" for at in ("25,17", "20,17.2", "21.2,17.2")))
    table.do("bury w.1 20,19", "add a combat-suit 20,31", "bury a 20,20.9")
    # The suit can see w.1 below. The players know of no hole that links it to the two above.
    assert "out of integrity" in table.status("w.1")
    assert table.ask("cohesion w")["out"] == ["w.1"]
    table.do("reveal h1")
    # It is 1" to the hole and 0.8" on to w.2, which is within the 2" of a link.
    assert "out of integrity" not in table.status("w.1")
    assert table.ask("cohesion w")["out"] == []
