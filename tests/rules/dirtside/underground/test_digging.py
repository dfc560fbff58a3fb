"""Digging, being heard at it, and opening new holes."""

import pytest

from tests.rules.dirtside.tables import Table

SAP = "tunnel 40,48 40,30"


def at_the_face(*lines, mix="12 4 4", **arguments):
    return Table(SAP, f"swarm w1 {mix}", "bury w1 40,30", *lines, **arguments)


def place(table, unit="w1"):
    (spot,) = set(table.unit(unit).values())
    return pytest.approx(spot)


def lengths(table):
    return sorted(round(tunnel["length"], 6) for tunnel in table.state["tunnels"])


def surfaced(table):
    return [model for model in table.models.values() if model["unit"] == "w1" and "below" not in model["status"]]


def test_case_18_twelve_workers_dig_six_inches_and_are_heard():
    table = at_the_face("add a combat-suit 46,17", "view mi")
    text = table.do("/dig w1 s").text
    assert "Digging is heard, somewhere in the square from 36,24 to 48,36." in text
    assert not any(secret in text for secret in ("w1", "a.1", "40,24"))
    table.do("view umpire")
    assert place(table) == (40, 24)


@pytest.mark.parametrize(
    ("suit", "heard"), [("40,14", True), ("40,13.99", False), ("50,27", True), ("50.01,27", False)]
)
def test_digging_is_heard_within_ten_inches_of_any_of_the_stretch(suit, heard):
    assert bool(at_the_face(f"add a combat-suit {suit}", "dig w1").seen_by("mi")["heard"]) is heard


def test_the_old_tunnel_makes_no_noise():
    assert at_the_face("add a combat-suit 41,41", "dig w1").state["heard"] == []


def test_the_square_is_marked_until_the_turn_ends():
    table = at_the_face("add a combat-suit 46,17", "dig w1 6s")
    assert table.state["heard"] == [{"x": 36, "y": 24}]
    table.do("next")
    assert table.state["heard"] == []


@pytest.mark.parametrize(("mix", "order", "gain"), [("16 4", "", 8), ("3 2", "", 1.5), ("12 8", "with 7", 3.5)])
def test_each_digging_worker_adds_half_an_inch(mix, order, gain):
    table = at_the_face(f"dig w1 {order}", mix=mix)
    assert (lengths(table), place(table)) == ([18 + gain], (40, 30 - gain))


def test_a_unit_digs_once_a_turn():
    assert "w1 has already taken a combat action" in at_the_face("dig w1").refused("dig w1")


def test_only_workers_below_ground_dig():
    table = at_the_face("add a squad 10,10", "swarm w2 4 1 20,20", mix="0 5")
    assert "no worker" in table.refused("dig w1")
    assert "not below ground" in table.refused("dig w2 s")
    assert "Only workers dig" in table.refused("dig a s")


def test_a_tunnel_goes_straight_on_until_it_has_a_hole():
    table = at_the_face()
    assert "must go straight on, south" in table.refused("dig w1 e")
    table.do("open w1", "next")
    assert "needs a direction" in table.refused("dig w1")
    table.do("dig w1 e")
    assert (lengths(table), place(table)) == ([6, 18], (46, 30))


def test_a_units_diggers_all_head_one_way_in_a_turn():
    assert "all dig one way" in at_the_face("dig w1 with 4", "open w1").refused("dig w1 e")


def test_a_tunnel_is_not_dug_along_another():
    assert "tun1 already runs that way" in at_the_face("hole h1 40,30").refused("dig w1 n")


def test_a_standing_order_digs_once_in_each_turn_until_it_is_stopped():
    table = at_the_face("dig w1", "next")
    assert place(table) == (40, 24)
    table.do("next")
    assert place(table) == (40, 18)
    table.do("dig w1 stop", "next")
    assert place(table) == (40, 18)


def test_a_standing_order_waits_in_a_turn_when_the_unit_has_another():
    table = at_the_face("dig w1", "next", "hold w1", "next")
    assert place(table) == (40, 24)
    table.do("next")
    assert place(table) == (40, 18)


@pytest.mark.parametrize("order", ["dig w1 to 40,21", "dig w1 9s"])
def test_a_standing_order_stops_at_its_goal(order):
    assert place(at_the_face(order, "next", "next", "next")) == (40, 21)


def test_a_standing_order_stops_at_the_tables_edge():
    assert place(at_the_face("dig w1", *["next"] * 7)) == (40, 0.5)


def test_leaving_the_face_ends_a_standing_order():
    assert lengths(at_the_face("dig w1", "next", "move w1 2n", "next", "next")) == [24]


def test_a_standing_order_does_not_bend_another_tunnel():
    table = at_the_face("tunnel 0,10 10,10", "dig w1", "next", "bury w1 10,10", "next")
    assert lengths(table) == [10, 24]


def test_two_units_share_a_face_turn_after_turn():
    table = at_the_face("swarm w2 8 2", "bury w2 40,30", "dig w1", "dig w2")
    assert place(table, "w2") == (40, 30 - 6 - 4)
    table.do("next", "next")
    assert (place(table), place(table, "w2")) == ((40, 14), (40, 10))


def test_a_unit_too_far_from_the_face_cannot_dig():
    assert "cannot get to 40,30 this turn" in at_the_face("bury w1 40,47").refused("dig w1")


@pytest.mark.parametrize("order", ["dig w1", "open w1 at 40,30"])
def test_a_unit_that_fails_its_test_to_go_to_the_spot_does_no_work(order):
    table = at_the_face("bury w1 40,36", "add a combat-suit 9,9", "bury a 40,38", "mark w1 under-fire", order, "= fail")
    assert (lengths(table), table.holes, place(table)) == ([18], {}, (40, 36))


def test_digging_to_another_tunnel_joins_it():
    table = at_the_face("hole h1 30,26", "tunnel h1 50,26", "dig w1 to 40,26", "next", "move w1 to h1")
    assert place(table) == (30, 26)


def test_digging_across_another_tunnel_does_not_join_it():
    table = at_the_face("hole h1 30,24", "tunnel h1 50,24", "dig w1", "next")
    assert "No tunnel leads" in table.refused("move w1 to h1")
    table.do("next")
    assert place(table) == (40, 18)


@pytest.mark.parametrize(("workers", "accepted"), [(4, True), (3, False)])
def test_a_hole_takes_four_workers(workers, accepted):
    assert at_the_face(mix=f"{workers} 2").game.send("open w1").ok is accepted


def test_workers_that_dug_cannot_open_a_hole_but_four_others_can():
    assert "w1 has 3" in at_the_face("dig w1 with 9").refused("open w1")
    hole = at_the_face("dig w1 with 8", "open w1").holes["h1"]
    assert (hole["x"], hole["y"]) == (40, 26)


def test_the_workers_are_set_beside_a_new_hole_that_a_human_sees():
    table = at_the_face("add a combat-suit 40,5", "open w1")
    assert [model["profile"] for model in table.seen_by("mi")["models"]] == [*["worker"] * 4, "combat-suit"]


def test_a_worker_with_a_brain_on_its_back_stays_below():
    table = at_the_face("add a combat-suit 40,5", "add b1 brain 5,5", "bury b1 40,30", "carry w1 b1", mix="5 2")
    table.do("open w1")
    assert (len(surfaced(table)), "below" in table.status("b1.1")) == (4, True)


def test_a_new_hole_out_of_sight_stays_secret():
    table = at_the_face("add a combat-suit 40,5", "terrain smoke rect 0,8 72,9", "view mi")
    assert table.do("/open w1").text == "Done in secret."
    assert (table.holes, list(table.models)) == ({}, ["a.1"])


def test_a_new_hole_in_a_stretch_that_humans_have_explored_is_found():
    table = at_the_face("add a combat-suit 40,5", "bury a 40,36", "move a n", "open w1 at 40,35")
    assert [hole["name"] for hole in table.seen_by("mi")["holes"]] == ["h1"]


def test_a_hole_along_a_tunnel_splits_it_and_has_no_marker():
    table = at_the_face("open w1 at 40,35")
    assert (lengths(table), table.state["objectives"]) == ([5, 13], [])


def test_a_new_hole_lies_only_on_a_tunnel():
    assert "No tunnel runs under" in at_the_face().refused("open w1 at 42,35")


def test_a_hole_does_not_open_under_a_building():
    assert "no bug can stand" in at_the_face("terrain building rect 38,28 42,32").refused("open w1")


@pytest.mark.parametrize(("x", "falls"), [(40, True), (40.5, True), (40.51, False)])
def test_one_whose_centre_is_over_a_new_hole_falls_in_beside_a_worker(x, falls):
    table = at_the_face(f"add a combat-suit {x},30", "open w1")
    assert ({"below", "held"} <= set(table.status("a.1"))) is falls


def test_a_hole_at_a_unit_opens_under_whichever_of_it_is_over_the_tunnel():
    table = at_the_face("add a combat-suit 43,34", "add a combat-suit 40,34", "open w1 at a")
    assert ("below" in table.status("a.1"), "below" in table.status("a.2")) == (False, True)
