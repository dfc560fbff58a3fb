"""Nukes: called, buried and carried; on the surface and below it."""

import math

import pytest

from tests.rules.dirtside.tables import Table

RING = (
    *("hole h1 10,20", "hole h2 25,20", "hole h3 40,25", "hole h4 40,40", "hole h5 10,40"),
    *("tunnel h1 h2", "tunnel h2 h3", "tunnel h3 h4", "tunnel h4 h5", "tunnel h5 h1"),
)


def armed(*lines, **options):
    options = {"called-fire": "at-once", **{name.replace("_", "-"): value for name, value in options.items()}}
    return Table("add a nuke-suit 30,5", *lines, options=options)


def open_holes(table):
    return [name for name, hole in table.holes.items() if hole["open"]]


def units(table):
    return {model["unit"] for model in table.models.values()}


def buried(name, kind, where):
    return f"swarm {name} {kind}" if kind[0].isdigit() else f"add {name} {kind} 66,4", f"bury {name} {where}"


def test_case_20_a_surface_burst():
    bugs = ("add w1 worker 30,34", "add w2 worker 33.6,34.8", "add w3 worker 36.1,30")
    table = armed("hole h1 31.5,30", "hole h2 31.2,31", *bugs)
    assert table.ask("blast nuke 30,30")["zones"] == {"inner": [], "middle": ["w1.1"], "outer": ["w2.1"]}
    table.do("nuke a 30,30", "= 4")
    assert "w1: 5 chits" in table.question
    assert "w2: 3 chits" in table.question
    table.do("= r1 g1 y1 g0 y0, g1 y1 r0")
    assert (open_holes(table), units(table), table.status("w2.1")) == (["h2"], {"a", "w2", "w3"}, ["damaged"])


def test_case_20_two_tunnel_nukes_and_a_demolition_win_at_once():
    table = Table(*RING, options={"sudden-victory": "on", "called-fire": "at-once"})
    for line in (
        *(buried("a", "nuke-suit", "tun1"), buried("b", "nuke-suit", "tun3")),
        *(buried("w1", "4 1", "22,20"), buried("w2", "4 1", "40,38"), buried("w3", "4 1", "25.3,20.1")),
        *(buried("w4", "4 1", "tun2"), buried("w5", "4 1", "tun4"), buried("w6", "4 1", "tun5")),
    ):
        table.do(*line)
    table.do("add e engineer 6,40", "add s worker 18,20", "open w5", "nuke a tun1", "= 4", "nuke b tun3", "= 4")
    assert open_holes(table) == ["h5", "h6"]
    assert units(table) == {"e", "s", "w4", "w5", "w6"}
    assert not table.state["over"]
    assert "the M.I. win" in table.do("demolish e h5").text
    assert (table.state["over"], open_holes(table)) == (True, ["h6"])


@pytest.mark.parametrize(
    ("distance", "zone"), [(1.5, "inner"), (1.51, "middle"), (4, "middle"), (4.01, "outer"), (6, "outer"), (6.01, None)]
)
def test_the_zones_are_circles_that_include_their_edges(distance, zone):
    table = Table()
    for angle in map(math.radians, range(7, 360, 30)):
        table.do(f"add w worker {30 + distance * math.sin(angle):.8f},{30 + distance * math.cos(angle):.8f}")
    zones = table.ask("blast nuke 30,30")["zones"]
    assert {name: len(inside) for name, inside in zones.items() if inside} == ({zone: 12} if zone else {})


@pytest.mark.parametrize(("setting", "zones"), [("radii", (1, 1, 0)), ("diameters", (0, 1, 1))])
def test_the_option_that_reads_the_zones_as_diameters(setting, zones):
    table = armed("add w worker 31,30", "add w worker 33,30", nuke_zones=setting)
    assert tuple(map(len, table.ask("blast nuke 30,30")["zones"].values())) == zones


def test_the_inner_zone_destroys_all_and_the_middle_infantry_with_no_draw():
    table = armed("add b combat-suit 30,31", "add e engineer 30,33", "nuke a 30,30", "= 4")
    assert (units(table), table.question) == ({"a"}, None)


@pytest.mark.parametrize(("marks", "survives"), [((), False), (("mark w dug-in",), True)])
def test_green_does_not_count_on_those_dug_in_in_the_outer_zone(marks, survives):
    table = armed("add w worker 30,35", *marks, "nuke a 30,30", "= 4", "= g3 g3 r1")
    assert ("w.1" in table.models) is survives


@pytest.mark.parametrize(("setting", "survives"), [("ignored", False), ("cancels", True)])
def test_the_option_for_the_firers_chit(setting, survives):
    table = armed("add w worker 30,35", "nuke a 30,30", "= 4", "= r3 r3 firer", firer_chit=setting)
    assert ("w.1" in table.models) is survives


@pytest.mark.parametrize(("leadership", "die"), [(1, "d10"), (2, "d8"), (3, "d6")])
def test_a_nuke_is_called_on_the_leadership_die(leadership, die):
    assert die in armed(f"mark a leadership {leadership}", "nuke a 30,30").question


def test_a_pack_has_two_nukes_and_a_failed_call_keeps_one():
    table = armed("nuke a 30,30", "= 3")
    assert "already taken a combat action" in table.refused("nuke a 30,30")
    table.do("next", "nuke a 30,30", "= 4", "next", "nuke a 50,30", "= 4", "next")
    assert "no nuke left" in table.refused("nuke a 10,30")


def test_a_nuke_is_fired_before_moving():
    assert "before moving" in armed("move a 1n").refused("nuke a 30,30")


def test_any_command_suit_can_spot_and_spends_its_action():
    table = armed("terrain smoke rect 20,8 40,9", "add w worker 60,40", "add b combat-suit 60,5")
    assert "No spotter can see" in table.refused("nuke a 30,30")
    table.do("change b.1 command-suit")
    assert "The spotter is the command suit (b)" in table.do("nuke a 30,30", "= 4").text
    assert "already taken a combat action" in table.refused("fire b w")


def test_a_called_nuke_lands_after_the_bugs_have_moved():
    table = armed("add w1 worker 30,30", "add w2 worker 31,30", "nuke a 30,30", "= 4", called_fire="delayed")
    assert table.seen_by("bugs")["incoming"] == [{"shell": "nuke", "x": 30, "y": 30}]
    table.do("move w1 7n", "next")
    assert (units(table), table.state["incoming"]) == ({"a", "w1"}, [])


def test_the_bugs_get_only_one_activation_before_it_lands():
    table = Table("next", "nuke c 22,12", "= 4", game="bug-hunt")
    assert "Called fire must land" in table.refused("hold a")
    table.do("hold w1")
    assert "Called fire must land" in table.refused("hold w2")
    assert "Nuke at 22,12" in table.do("next").text
    assert table.state["turn"] == 1


def test_a_declared_result_counts_those_that_need_no_draw():
    table = armed("add w worker 30,30", "add w worker 30,33", "add w worker 30,35", "nuke a 30,30 kill 2")
    assert list(table.unit("w")) == ["w.3"]


def test_the_mi_do_not_test_for_their_own_nuke():
    table = armed("add b squad 50,20", "nuke a 30,30", "= 4")
    assert (table.question, table.confidence("b")) == (None, "confident")


def test_nothing_enters_a_crater_and_only_the_protected_its_fallout():
    near = ("add b combat-suit 23,30", "add e engineer 30,23", "add w worker 37,30", "add i infantry 30,37")
    table = armed(*near, "add t transport 36,36", "nuke a 30,30", "= 4")
    for line in ("move b 28.5,30", "move w 31.5,30"):
        assert "crater" in table.refused(line)
    for line in ("move i 30,35.5", "move t 33,33"):
        assert "fallout" in table.refused(line)
    table.do("move b 27,30", "move e 30,27", "move w 33,30")
    assert [table.at(name) for name in ("b.1", "e.1", "w.1")] == [(27, 30), (30, 27), (33, 30)]


def test_a_survivor_may_walk_out_of_a_crater():
    assert armed("add w worker 30,31.8", "nuke a 30,30", "= 4", "= miss", "move w 5n").at("w.1") == (30, 36.8)


@pytest.mark.parametrize(
    ("setting", "closed", "left"), [("close-holes", {"h2"}, {"a", "w1"}), ("collapse", {"h1", "h2", "h3"}, {"a"})]
)
def test_the_option_for_what_a_surface_burst_does_below(setting, closed, left):
    table = armed(*RING, *buried("w1", "4 1", "h2"), "nuke a 25,20", "= 4", surface_bursts=setting)
    assert (table.holes.keys() - open_holes(table), units(table)) == (closed, left)


def test_a_hidden_hole_closes_unseen():
    table = armed("hole h1 30,30", "view mi")
    assert "h1" not in table.do("nuke a 30,30", "= 4").text
    table.do("view umpire")
    assert open_holes(table) == []


def test_no_nuke_is_fired_through_a_hole():
    table = armed(*RING, *buried("w1", "4 1", "h2"), *buried("b", "nuke-suit", "h1"), "add w2 worker 10,25")
    assert "no attack goes through a hole" in table.refused("nuke a w1")
    assert "No attack goes through a hole" in table.refused("nuke b w2")


def test_a_suit_can_fire_down_a_tunnel_and_climb_out_before_it_goes_off():
    table = Table(*RING, *buried("a", "nuke-suit", "h1"), *buried("w1", "4 1", "20,20"), "nuke a tun1", "= 4")
    table.do("exit a", "next")
    assert (units(table), open_holes(table), len(table.state["tunnels"])) == ({"a"}, ["h3", "h4", "h5"], 4)
    assert not table.game.view.ground.features


def test_a_nuke_at_the_foot_of_a_hole_takes_every_section_there():
    table = Table(*RING, *buried("w1", "4 1", "20,20"), "arm w1", "add b1 brain 60,40", "move w1 to h2", "detonate w1")
    assert open_holes(table) == ["h4", "h5"]


def test_bugs_killed_out_of_sight_are_not_reported_to_the_players():
    table = Table(*RING, *buried("w1", "4 1", "20,20"), "mine 15,20 below", "add b1 brain 60,40", "view mi")
    assert table.do("/detonate mine1").text.splitlines() == ["A nuke goes off below ground."]
    table.do("view umpire")
    assert (units(table), table.state["mines"]) == ({"b1"}, [])


def test_a_mine_goes_off_at_once_for_a_brains_activation():
    table = Table("mine 30,30", "mine 50,30", "add b1 brain 60,45", "add w worker 30,31", "detonate mine1")
    assert units(table) == {"b1"}
    assert "has not yet activated" in table.refused("detonate mine2")
    table.do("next", "detonate mine2")
    assert table.state["mines"] == []


def test_directing_fire_leaves_a_brain_free_to_set_off_a_mine():
    table = Table("mine 30,30", "add b1 brain 60,45", "swarm w1 4 1 10,10", "direct w1", "detonate mine1")
    assert table.state["mines"] == []


def test_the_bugs_first_nuke_tests_at_four_in_sight_and_two_out_of_it_and_later_ones_at_one():
    table = Table("mine 30,30", "mine 50,30", "add b1 brain 60,45", "add a squad 30,15", "add b squad 30,3")
    table.do("terrain smoke rect 0,8 72,9", "detonate mine1")
    beat = []
    for line in ("= pass", "= pass; next; detonate mine2", "= pass", "= pass"):
        beat.append(table.question.partition("beat ")[2][:2])
        table.do(line)
    assert beat == ["6.", "4.", "3.", "3."]


def test_a_workers_nuke_goes_off_even_among_bugs():
    table = Table("swarm w1 4 1 30,30", "arm w1", "add b1 brain 60,45", "detonate w1 kill 5")
    assert units(table) == {"b1"}


def test_a_workers_nuke_is_lost_with_it():
    table = Table("swarm w1 4 1 30,30", "arm w1", "add b1 brain 60,45", "add a combat-suit 30,20")
    (carrier,) = (name for name in table.unit("w1") if "nuke" in table.status(name))
    table.do(f"fire a {carrier} kill 1")
    assert "carries no nuke" in table.refused("detonate w1")


def test_a_mine_whose_tunnel_was_removed_is_not_wasted():
    table = Table(*RING, "mine 17,20 below", "add b1 brain 60,45", "remove tun1")
    assert "no tunnel round it" in table.refused("detonate mine1")
