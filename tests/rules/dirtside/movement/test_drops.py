import pytest

from tests.rules.dirtside.tables import Table

SCENARIO = """
format = 1
ruleset = "dirtside"
title = "Drop"
drop = "{drop}"
[table]
width = 72
depth = 48
"""
SPREAD = "20,20 26,20 32,20 20,26 26,26"


@pytest.fixture
def planned(tmp_path):
    def begin(drop, *units):
        path = tmp_path / "drop.toml"
        path.write_text(SCENARIO.format(drop=drop), encoding="utf-8")
        return Table("network clear", *units, "next", game=path)

    return begin


def test_each_element_lands_where_its_marker_fell_and_is_confident():
    table = Table("add a squad 10,3", "mark a shaken", f"drop a at {SPREAD}")
    assert list(table.unit("a").values()) == [(20, 20), (26, 20), (32, 20), (20, 26), (26, 26)]
    assert (table.confidence("a"), table.question) == ("confident", None)


def test_each_element_scatters_by_a_clock_hour_and_2d6():
    table = Table("add a squad 10,3", "drop a 30,24")
    for answer in ("12 2", "12 2, 3 5, 6 12, 9 7, 3 13", "12 2, 3 5, 6 12, 9 7, 3 1"):
        table.refused(f"= {answer}")
    table.do("= 12 2, 3h 5, 6 12, w 7, 3 4 6")
    assert list(table.unit("a").values()) == [(30, 26), (35, 24), (30, 12), (23, 24), (40, 24)]


def test_markers_that_fall_together_are_stood_apart():
    table = Table("add a combat-suit 10,3", "add a combat-suit 12,3", "drop a at 20,20 20,20")
    assert 1 <= table.ask("sight a.1 a.2")["distance"] < 1.5


def test_a_marker_off_the_table_is_lost_and_brings_a_test_at_1():
    table = Table("add a squad 10,3", "drop a at 20,20 22,20 24,20 80,20 20,60")
    assert "(losses in the drop). Roll a d8, and beat 3" in table.question
    table.do("= 3")
    assert (len(table.unit("a")), table.confidence("a"), table.question) == (3, "steady", None)


def test_a_unit_can_be_lost_altogether():
    assert Table("add a combat-suit 10,3").do("drop a at 80,20").text == "Lost: the combat suit (a). a drops."


@pytest.mark.parametrize(
    ("kind", "lost_on"), [("woods", 5), ("dense-woods", 5), ("swamp", 5), ("mountain", 5), ("urban", 4)]
)
def test_bad_ground_may_be_fatal(kind, lost_on):
    table = Table("add e engineers 10,3", f"terrain {kind} rect 15,15 30,30", "drop e at 20,20 22,20 40,20")
    table.do(f"= {lost_on - 1} {lost_on}")
    assert list(table.unit("e")) == ["e.1", "e.3"]


def test_powered_troops_land_safely_in_water():
    table = Table("add a squad 10,3", "terrain water rect 15,15 40,30", f"drop a at {SPREAD}")
    assert (len(table.unit("a")), table.question) == (5, None)


def test_transports_and_bugs_cannot_drop_and_every_marker_needs_a_point():
    table = Table("add t transport 10,3", "add w worker 10,40", "add a squad 30,3")
    assert "cannot drop" in table.refused("drop t 20,20")
    assert "cannot drop" in table.refused("drop w 20,20")
    assert "5 markers" in table.refused("drop a at 20,20 22,22")


def test_a_unit_must_close_up_before_it_fights():
    table = Table("add a squad 10,3", "add w worker 26,40", f"drop a at {SPREAD}")
    for order in ("fire a w", "assault a w", "ortillery a w"):
        assert "close a" in table.refused(order)
    assert "5 GMS/L" in table.do("close a", "fire a w miss").text


def test_a_charge_that_leaves_the_unit_scattered_does_not_fire():
    table = Table("add a combat-suit 10,3", "add a combat-suit 12,3", "add w worker 26,30", "drop a at 5,20 55,20")
    assert "a does not fire" in table.do("charge a w").text


def test_a_scenarios_drop_comes_before_the_first_turn_and_uses_no_activation(planned):
    table = planned("may", "add a squad 10,3", "add b squad 30,3", "add t transport 50,3")
    assert "or 5" in table.refused("= 20,20 22,22")
    table.do("= 20,20 22,20 24,20 26,20 off", "= pass", "= march")
    assert (table.state["turn"], table.question, table.status("a.1")) == (1, None, [])
    assert (table.at("a.4"), len(table.unit("a")), table.at("b.1")[1] < 6) == ((26, 20), 4, True)


@pytest.mark.parametrize(("roll", "forced"), [(4, True), (5, False)])
def test_a_d8_of_1_to_4_forces_the_drop(planned, roll, forced):
    table = planned("roll", "add a squad 10,3")
    table.do(f"= {roll}")
    assert table.game.send("= march").ok != forced


@pytest.mark.parametrize(("answers", "east"), [(["20,20", "3 5"], 25), (["at 20,20"], 20)])
def test_a_lone_element_scatters_unless_its_marker_has_fallen(planned, answers, east):
    table = planned("may", "add a combat-suit 10,3")
    table.do(*(f"= {answer}" for answer in answers))
    assert table.at("a.1") == (east, 20)
