import re

import pytest

from tests.rules.ogre.ground import Ground


def armed(*lines):
    """The crawler is at the south end of column 08."""
    return Ground("add c crawler 0830 for ogre", *lines, size="18 30")


def blast_on(umpire, unit, distance):
    """The column, from a blast in 0810."""
    found = re.search(r"at (\d-\d)", umpire.says(f"place {unit} 08{10 + distance}", "blast cruise 0810"))
    return found[1].replace("5-1", "X") if found else "-"


@pytest.mark.parametrize(
    ("profile", "row"),
    [
        ("cp", "X X 4-1 2-1 1-1 -"),
        ("gev", "X X 4-1 2-1 1-1 -"),
        ("hwz", "X X 2-1 1-1 1-2 -"),
        ("msl", "X 4-1 2-1 1-1 - -"),
        ("hvy", "4-1 2-1 1-1 - - -"),
        ("shvy", "4-1 2-1 1-1 - - -"),
        ("inf", "X 2-1 1-1 - - -"),
        ("mk3", "2-1 1-2 - - - -"),
    ],
)
def test_the_blast_table(profile, row):
    umpire = Ground(f"add a {profile} 0101")
    assert " ".join(blast_on(umpire, "a", distance) for distance in range(1, 7)) == row


@pytest.mark.parametrize(
    ("profile", "terrain", "column"),
    [
        ("hvy", "forest", "2-1"),
        ("hvy", "swamp", "2-1"),
        ("hvy", "town", "1-1"),
        ("hvy", "rubble", "4-1"),
        ("inf", "rubble", "1-1"),
        ("shvy", "water", "1-1"),
        ("gev", "water", "X"),
    ],
)
def test_cover_adds_to_the_distance(profile, terrain, column):
    assert blast_on(Ground(f"add a {profile} 0101", f"terrain {terrain} 0811"), "a", 1) == column


def test_blast_lists_its_victims_nearest_first():
    umpire = Ground("add far gev 0815", "add near hvy 0811", "add safe hvy 0814", "add under mk3 0810")
    assert umpire.ask("blast cruise 0810")["victims"] == ["under.1", "near.1", "far.1"]


def test_all_in_the_hex_is_destroyed_and_it_becomes_a_crater():
    umpire = armed("add o mk5 0810 for defence", "launch c 0810", "= pass")
    assert (umpire.fate("o"), umpire.state["map"]["terrain"]) == ("X", {"crater": ["0810"]})


def test_water_is_not_cratered():
    assert armed("terrain water 0810", "launch c 0810").state["map"]["terrain"] == {"water": ["0810"]}


def test_each_squad_is_rolled_for():
    umpire = armed("add i platoon 0807", "launch c 0810", "= 2 3 5")
    assert set(umpire.models) == {"c.1", "i.1"}


def test_each_weapon_and_each_five_treads_are_rolled_for():
    umpire = armed("add o mk3 0809", "record o treads 11", "record o ap 0", "launch c 0810")
    assert "10 dice" in umpire.question
    umpire.do("= 4  3 4 4 1  1 1  4 1 4")
    assert umpire.record("o") == {"main": 0, "secondary": 2, "missile": 2, "ap": 0, "treads": 5}


def test_towns_and_forests_burn_to_rubble():
    umpire = armed("terrain forest 0803-0807", "launch c 0810")
    assert "forest 0804 at 1-1, forest 0805 at 2-1, forest 0806 at 4-1" in umpire.question
    umpire.do("= 4 4 1")
    assert umpire.state["map"]["terrain"]["rubble"] == ["0805", "0807"]


def test_roads_are_cut():
    umpire = armed("terrain road 0806 0809", "launch c 0810")
    assert "road 0808 at 1-2, road 0809 at 2-1" in umpire.question
    umpire.do("= 5 4")
    assert umpire.state["map"]["routes"] == {"road": ["0806/0807", "0807/0808"]}


@pytest.mark.parametrize(
    ("profile", "who", "needs"),
    [
        ("gev", "a", [12]),
        ("msl", "a", [11]),
        ("platoon", "a", [11] * 3),
        ("shvy", "a", [11] * 2),
        ("mk3", "a.main", [10]),
        ("mk3", "a.secondary", [10] * 4),
        ("mk3", "a.missile", [9] * 2),
    ],
)
def test_what_an_interceptor_needs_on_two_dice(profile, who, needs):
    umpire = armed(f"add a {profile} 0828 for defence", "launch c 0822", f"= {who}")
    assert list(map(int, re.findall(r"needs (\d+)", umpire.question))) == needs


@pytest.mark.parametrize(("flown", "needs"), [(10, 11), (11, 10), (15, 10), (16, 9), (20, 9), (21, 8)])
def test_a_long_flight_is_easier_to_intercept(flown, needs):
    umpire = armed(f"add a inf 08{31 - flown}", "launch c 0801", "= all")
    assert f"needs {needs}." in umpire.question


def test_a_disabled_unit_or_one_out_of_range_has_no_try():
    umpire = armed("add a hvy 0825", "mark a disabled", "add b hvy 1125", "launch c 0810")
    assert umpire.question is None


def test_a_missile_that_is_hit_explodes_there_only_on_six():
    umpire = armed("add a inf 0822", "launch c 0810", "= all", "= 11")
    assert "falls harmlessly" in umpire.says("= 5")
    assert umpire.state["map"]["terrain"] == {}
    umpire.do("undo", "launch c 0810", "= all", "= 11", "= 6")
    assert (umpire.state["map"]["terrain"], umpire.fate("a")) == ({"crater": ["0823"]}, "X")


def test_an_ogre_spends_the_missiles_that_it_tries_with():
    umpire = armed("add o mk3 0825 for defence", "launch c 0810", "= o.missile", "= 9 9", "= 1")
    assert umpire.record("o")["missile"] == 1


def test_no_missile_comes_within_six_hexes_of_a_blast_in_the_same_turn():
    umpire = armed("add k crawler 0829 for ogre", "launch c 0815")
    for line in ("launch k 0821", "launch k 0801"):
        assert "within 6 hexes" in umpire.refused(line)
    umpire.do("launch k 0822", "undo", "launch k 0801 via 1825 1805", "undo", "next", "launch k 0816")


def test_a_crawler_launches_once_and_two_launch_in_turn():
    umpire = armed("add k crawler 0829 for ogre")
    assert "earlier blast" in umpire.refused("launch c,k 0810")
    umpire.do("launch c 0810", "next")
    assert "no cruise missile" in umpire.refused("launch c 0101")
