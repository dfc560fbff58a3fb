"""Setting up and correcting the underground, and keeping it as a scenario."""

from collections import Counter
from pathlib import Path

import pytest

from referee.files.scenarios import check_file
from tests.rules.dirtside.tables import Table

NEST = ("hole h1 10,20", "hole h2 40,20", "tunnel h1 h2", "swarm w1 4 1", "bury w1 tun1")


def place(table, unit):
    (spot,) = set(table.unit(unit).values())
    return pytest.approx(spot)


def ends(table):
    return {t["name"]: [(end["x"], end["y"]) for end in t["ends"]] for t in table.state["tunnels"]}


def profiles(table, unit):
    return [model["profile"] for model in table.models.values() if model["unit"] == unit]


@pytest.mark.parametrize("marker", ["damaged", "immobilised", "systems-down", "dug-in"])
def test_a_marker_goes_on_an_element_and_comes_off(marker):
    table = Table("add a squad 20,10", f"mark a.2 {marker}")
    assert (table.status("a.2"), table.status("a.3")) == ([marker.replace("-", " ")], [])
    table.do(f"unmark a.2 {marker}")
    assert table.status("a.2") == []


def test_a_units_markers():
    table = Table("add a squad 20,10", "mark a shaken", "mark a under fire", "mark a veteran", "mark a leadership 1")
    assert (table.confidence("a"), table.state["under_fire"]) == ("shaken", ["a"])
    table.do("move a 1s")
    assert "d10, and beat 1" in table.question


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("mark a damagd", "Did you mean damaged"),
        ("mark a green", "no marker"),
        ("mark a leadership 4", "from 1 to 3"),
        ("mark a off-table", "Only a Brain"),
        ("mark w1 shaken", "Bugs have no confidence"),
        ("unmark a steady", "always at some level"),
        ("swarm w2 0 0", "needs some bugs"),
        ("swarm w1 4 1", "already called w1"),
        ("tunnel h2 h1", "tun1 already runs that way"),
        ("tunnel h1 20,20", "tun1 already runs that way"),
        ("tunnel h1 h1", "two different ends"),
        ("tunnel h1 80,20", "off the table"),
        ("tunnel h1 a", "between holes or points"),
        ("bury a 60,40", "no tunnel at 60,40"),
        ("unearth a", "not below ground"),
        ("mine 60,40 below", "no tunnel at 60,40"),
        ("arm w1 off", "no worker with a nuke"),
        ("objective h1 worth 0", "1 to 1000"),
        ("objective h1 held ogres", "no side"),
        ("objective tun1 worth 2", "has no marker"),
        ("objective a worth 2", "only a Brain"),
        ("reveal tun1", "nothing to reveal"),
        ("place tun1 30,30", "fixed by its ends"),
        ("place h1 40,20", "on top of the next hole"),
        ("place w1 30,40", "no tunnel round it"),
        ("remove tun1", "no tunnel round it"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(line, cause):
    assert cause in Table(*NEST, "add a squad 20,5").refused(line)


def test_a_swarms_types_are_shuffled():
    one, other = (profiles(Table("swarm w1 12 6 2 30,30", seed=seed), "w1") for seed in (1, 2))
    assert Counter(one) == Counter(other) == {"worker": 12, "armed-warrior": 6, "unarmed-warrior": 2}
    assert one != other


@pytest.mark.parametrize(("where", "spot"), [("tun1", (25, 20)), ("h2", (40, 20)), ("15,21.5", (15, 20))])
def test_a_unit_is_buried_in_a_tunnel_at_a_hole_or_near_a_point(where, spot):
    assert place(Table(*NEST, "add a squad 20,5", f"bury a {where}"), "a") == spot


def test_an_unearthed_unit_is_spread_out_and_announced():
    table = Table(*NEST, "view mi")
    assert "w1 is on the surface" in table.do("/unearth w1").text
    assert len(set(table.unit("w1").values())) == 5


def test_the_umpire_reveals_a_hole_or_a_type_to_the_players():
    table = Table(*NEST, "add w2 worker 5,5", "view mi")
    assert "put hole h2 at 40,20" in table.do("/reveal h2").text
    table.do("reveal w2")
    assert (list(table.holes), profiles(table, "w2")) == (["h2"], ["worker"])


def test_a_pack_of_nukes_is_given_and_taken_back():
    table = Table("add a squad 20,5", "arm a")
    assert profiles(table, "a")[0] == "nuke-suit"
    table.do("arm a off")
    assert profiles(table, "a")[0] == "command-suit"


def test_a_workers_nuke_is_a_secret():
    table = Table("swarm w1 4 1 30,30", "view mi")
    assert "Start the line with /" in table.refused("arm w1")
    table.do("/arm w1")
    for viewer, carriers in (("mi", []), ("bugs", ["worker"])):
        assert [m["profile"] for m in table.seen_by(viewer)["models"] if "nuke" in m["status"]] == carriers


def test_the_mi_know_the_worth_of_a_hole_that_they_are_given():
    table = Table(*NEST, "objective h1 worth 3 held mi")
    assert table.seen_by("mi")["score"]["mi"] == 3


def test_a_dug_hole_and_a_brain_off_the_table_have_no_marker_to_correct():
    table = Table(*NEST, "open w1", "add b1 brain 5,5", "mark b1 off-table")
    assert "has no marker" in table.refused("objective h3 worth 2")
    assert "only a Brain on the table" in table.refused("objective b1 worth 2")


def test_unmarking_a_brain_that_is_on_the_table_leaves_it_where_it_is():
    assert Table(*NEST, "add b1 brain 5,5", "bury b1 h1", "unmark b1 off-table").at("b1.1") == (10, 20)


def test_a_hole_that_is_moved_takes_its_tunnel_and_all_that_is_in_it():
    table = Table(*NEST, "mine 34,20 below", "place h2 30,40")
    (mine,) = table.state["mines"]
    assert (ends(table), place(table, "w1")) == ({"tun1": [(10, 20), (30, 40)]}, (20, 30))
    assert (mine["x"], mine["y"]) == pytest.approx((26, 36))


def test_a_hole_that_is_added_on_a_tunnel_divides_it():
    table = Table(*NEST, "hole h3 20,20", "move w1 to h1")
    assert (ends(table), place(table, "w1")) == ({"tun1": [(10, 20), (20, 20)], "tun2": [(20, 20), (40, 20)]}, (10, 20))


def test_a_hole_that_is_removed_leaves_a_dead_end():
    assert place(Table(*NEST, "bury w1 h2", "remove h2", "dig w1"), "w1") == (42, 20)


def test_a_buried_unit_is_placed_along_its_tunnel():
    assert place(Table(*NEST, "place w1 33,21"), "w1") == (33, 20)


def test_placing_humans_below_does_not_tell_the_players_where_a_tunnel_runs():
    table = Table(*NEST, "add a squad 20,5", "bury a h1", "view mi")
    assert table.refused("place a 35,20") == table.refused("place a 35,30")
    table.do("place a 11,20")
    assert place(table, "a") == (11, 20)


def test_a_renamed_hole_keeps_its_count_of_traffic():
    table = Table(*NEST, "swarm w2 12 8", "bury w2 h1", "exit w2", "rename h1 nest")
    assert "already passed through nest" in table.refused("exit w1 nest")


def test_a_renamed_tunnel_keeps_those_who_are_in_it():
    table = Table(*NEST, "tunnel h2 40,40", "bury w1 40,23", "move w1 to h2", "rename tun2 lair")
    assert table.game.position.state.models["w1.1"].tunnel == "lair"


def test_renamed_units_keep_their_loads_and_their_commands():
    table = Table("add b1 brain 30,30", "add b2 brain 60,40", "swarm w1 4 1 30,32", "assign w1 b2", "carry w1 b1")
    table.do("rename w1 porters", "rename b2 queen")
    assert table.status("b1.1")[-1].startswith("with porters.")
    assert "under queen" in table.do("forces").text


def test_a_load_is_placed_only_with_its_carrier():
    table = Table("add e engineer 20,10", "add t transport 22,10", "load e t", "place t 30,30")
    assert (table.at("e.1"), "goes with t.1" in table.refused("place e 5,5")) == ((30, 30), True)


def test_a_captured_brain_is_revived_where_it_is_put():
    table = Table("add a combat-suit 30,3", "add b1 brain 31,3", "carry a b1", "withdraw a", "revive b1 30,30")
    assert (table.at("b1.1"), table.state["score"]["mi"]) == ((30, 30), 0)


def test_a_buried_unit_is_revived_in_its_tunnel_or_above_one_that_has_gone():
    table = Table(*NEST, "remove w1 killed", "revive w1")
    assert (place(table, "w1"), table.status("w1.1")) == ((25, 20), ["below"])
    table.do("remove w1 killed", "remove tun1", "revive w1")
    assert (len(set(table.unit("w1").values())), table.status("w1.1")) == (5, [])


def test_the_table_does_not_shrink_past_a_tunnels_end():
    table = Table("hole h1 10,20", "tunnel h1 70,20")
    assert "leave tun1 off the table" in table.refused("table 60 48")
    table.do("view mi")
    assert "something hidden" in table.refused("table 60 48")


def test_in_free_play_bugs_wait_for_a_tunnel():
    table = Table("swarm w1 4 1")
    for order in ("dig w1 n", "open w1", "exit w1", "move w1 to 30,30"):
        assert "no tunnel yet" in table.refused(order)
    table.do("network random", "network clear", "tunnel 10,10 30,10")
    assert place(table, "w1") == (20, 10)


def test_in_set_up_bugs_whose_tunnel_is_removed_wait_for_another():
    table = Table("remove tun1", game="counterattack")
    assert "no tunnel to start in" in table.refused("next")
    table.do("tunnel 1,48 1,40", "next")
    assert sum(model["x"] == 1 and model["name"].endswith(".1") for model in table.models.values()) == 2


def kept(table):
    return Table(game=table.ask("save kept")["path"], seed=99)


def test_a_saved_table_keeps_its_network_its_markers_and_its_loads():
    table = Table("load g", "carry w1 b1", "objective b1 worth 9", "assign w1 b2", "assign w2 b1", game="counterattack")
    again = kept(table)
    for part in ("tunnels", "objectives", "score"):
        assert again.state[part] == table.state[part]
    assert again.do("forces").text == table.do("forces").text
    assert [again.status(name) for name in ("g.1", "g.2")] == [table.status(name) for name in ("g.1", "g.2")]
    assert again.status("b1.1")[-1].startswith("with w1.")
    assert [m["unit"] for m in again.models.values() if "nuke" in m["status"]] == ["w1", "w5"]
    assert check_file(Path(table.ask("save again")["path"])) == []


def test_a_unit_that_is_partly_below_is_saved_below():
    again = kept(Table(*NEST, "swarm w2 12 8", "bury w2 h1", "exit w2", "add a squad 20,5", "bury a h2"))
    assert (place(again, "w2"), len(again.unit("w2"))) == ((10, 20), 20)
    assert (place(again, "a"), profiles(again, "a")[0]) == ((40, 20), "command-suit")


def test_a_table_saved_after_the_last_brain_has_died_opens_again():
    assert len(kept(Table(*NEST, "add b1 brain 5,5", "remove b1 killed")).models) == 5


@pytest.mark.parametrize(("lines", "holes"), [([], 5), (["hole h1 30,40"], 1)])
def test_a_table_saved_before_its_network_is_finished_opens_again(lines, holes):
    assert len(kept(Table("network clear", *lines, game="bug-hunt")).holes) == holes
