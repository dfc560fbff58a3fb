"""Direct fire and ortillery on buildings."""

import pytest

from tests.rules.dirtside.club import club, dice, first_shot
from tests.rules.dirtside.tables import Table

FARM = "terrain building rect 35,18 38,22 named farm"


@pytest.fixture
def table(tmp_path):
    """An Enhanced HVC/4, 30" from a farm."""
    return club(tmp_path, FARM, "add a own 5,20 facing e", own='fire-control = "enhanced"\nweapons = ["hvc-4"]')


def kinds(table):
    return [piece["kind"] for piece in table.state["terrain"]]


def test_a_shot_at_a_building_counts_as_close_against_a_d4(table):
    assert (dice(table, "a farm"), first_shot(table, "a farm")["hit"]) == ("d10 d4", 3 / 4)
    table.do("raze a farm")
    assert table.question.startswith("M.I. to roll:")
    assert "a d10 to beat a d4. A hit draws 4 chits, counting red and yellow: more than 3 ruins it" in table.question


@pytest.mark.parametrize(
    ("chits", "left"),
    [("r3 y1 g0 g0", "ruins"), ("r3 g3 m t", "building"), ("boom g0 g0 g0", "ruins"), ("r3 r1 f g0", "ruins")],
)
def test_a_total_above_its_armour_or_a_boom_ruins_it_and_no_other_special_counts(table, chits, left):
    reply = table.do("raze a farm", "= 5 v 4", f"= {chits}")
    assert (kinds(table), table.status("a.1")) == ([left], ["acted"])
    assert reply.text.startswith("Ruined: farm" if left == "ruins" else "No effect on farm")


def test_ruins_give_cover_and_do_not_block_sight(table):
    table.do("add w worker 38.4,20")
    assert dice(table, "a w") is None
    table.do("fire a farm kill 1", "place a 25,20")
    assert dice(table, "a w") == "d10 d10 d6"


def test_a_building_must_be_in_range_and_sight_and_is_ruined_or_unharmed(table):
    assert "ruined or unharmed" in table.refused("raze a farm damage 1")
    table.do("terrain smoke circle 20,20 2")
    assert "smoke" in table.refused("raze a farm")
    assert "cannot be ruined or burnt" in table.refused("raze a smoke")
    table.do("remove smoke", "place a 5,45")
    assert 'reaches 36"' in table.refused("raze a farm")


def test_buildings_that_touch_fall_as_one(table):
    table.do("terrain building rect 38,18 40,22", "raze a farm kill 1")
    assert kinds(table) == ["ruins", "ruins"]


@pytest.mark.parametrize(("shell", "left"), [("", "ruins"), ("hef", "building")])
def test_ortillery_draws_for_a_building_as_for_a_vehicle(shell, left):
    assert kinds(Table(FARM, f"strike ortillery 33,20 {shell}", "= r3 y1 g0")) == [left]


def test_the_next_order_has_the_program_draw_for_a_shelled_building():
    table = Table(FARM, "strike ortillery 33,20", "next")
    assert (table.question, table.state["turn"]) == (None, 2)


def test_a_building_beyond_the_shells_is_not_drawn_for():
    assert Table(FARM, "strike ortillery 32.9,20").question is None


@pytest.mark.parametrize(("shell", "left"), [("hef", ["urban", "building", "ruins"]), ("", ["urban", "building"])])
def test_in_a_town_no_building_is_drawn_for_but_hef_leaves_ruins(shell, left):
    table = Table("set fires off", "terrain urban rect 30,15 45,25", FARM, f"strike ortillery 34,20 {shell}")
    assert (table.question, kinds(table)) == (None, left)
