"""The figures on the counters and the record sheets, and the classic map."""

import pytest

from tests.rules.ogre.ground import Ground
from tests.umpire import Umpire

CRATERS = "0107 0209 0303 0312 0505 0608 0611 0711 0907 0913 1004 1303 1309 1403 1406 1413 1507"
# Attack, range, defence, move, second move, size, cost and points
COUNTERS = {
    "inf": (1, 1, 1, 2, 0, 1, 1, 2),
    "hwt": (1, 1, 1, 2, 0, 1, 2, 4),
    "engineers": (1, 1, 1, 2, 0, 1, 2, 4),
    "marines": (1, 1, 1, 2, 0, 1, 2, 4),
    "hvy": (4, 2, 3, 3, 0, 3, 1, 6),
    "msl": (3, 4, 2, 2, 0, 2, 1, 6),
    "gev": (2, 2, 2, 4, 3, 2, 1, 6),
    "hwz": (6, 8, 1, 0, 0, 4, 2, 12),
    "lt": (2, 2, 2, 3, 0, 1, 0.5, 3),
    "lgev": (1, 2, 1, 4, 3, 1, 0.5, 3),
    "shvy": (6, 3, 5, 3, 0, 5, 2, 12),
    "mhwz": (6, 6, 2, 1, 0, 4, 2, 12),
    "gev-pc": (1, 2, 2, 3, 2, 3, 1, 6),
    "crawler": (0, 0, 2, 1, 0, 4, 3, 18),
    "cp": (0, 0, 0, 0, 0, 0, 0, 0),
    "mcp": (0, 0, 0, 1, 0, 4, 0, 0),
}
# The record sheet, then size, cost and points
OGRES = {
    "mk3": ({"main": 1, "secondary": 4, "ap": 8, "missile": 2, "treads": 45}, 7, 17, 100),
    "mk3b": ({"main": 2, "secondary": 4, "ap": 8, "missile": 4, "treads": 48}, 7, 20, 120),
    "mk4": ({"main": 1, "secondary": 2, "ap": 8, "rack": 3, "internal": 15, "treads": 56}, 8, 25, 150),
    "mk5": ({"main": 2, "secondary": 6, "ap": 12, "missile": 6, "treads": 60}, 8, 25, 150),
    "fencer-b": ({"main": 2, "ap": 8, "rack": 4, "internal": 20, "treads": 48}, 8, 23, 140),
}


@pytest.fixture(scope="module")
def book():
    return Umpire("ogre-blank").game.ruleset.book


def test_the_classic_map_has_its_seventeen_craters_and_nothing_else():
    sheet = Umpire("ogre-blank").state["map"]
    assert (sheet["columns"], sheet["rows"], sheet["low_columns"], sheet["short_columns"]) == (15, 22, "odd", True)
    assert (sheet["terrain"], sheet["edges"]) == ({"crater": CRATERS.split()}, {})


def test_each_counter_has_its_printed_figures(book):
    fields = ("attack", "range", "defence", "move", "second_move", "size", "cost", "points")
    assert {name: tuple(getattr(book.profiles[name], field) for field in fields) for name in COUNTERS} == COUNTERS


@pytest.mark.parametrize("mark", OGRES)
def test_each_ogre_has_its_record_sheet(mark, book):
    kind = book.profiles[mark]
    assert (Ground(f"add o {mark} 0815").record("o"), kind.size, kind.cost, kind.points) == OGRES[mark]


@pytest.mark.parametrize(
    ("weapon", "figures"),
    [
        ("main", "4/3 D4, 8 VP"),
        ("secondary", "3/2 D3, 4 VP"),
        ("ap", "1/1 D1, 1 VP"),
        ("missile", "6/5 D3, 1 VP"),
        ("rack", "6/5 D4, 4 VP"),
        ("heavy", "3/4"),
    ],
)
def test_each_weapon_has_its_printed_figures(weapon, figures):
    assert f": {figures}" in Ground().says(f"rule {weapon}")


@pytest.mark.parametrize(
    ("mark", "speeds"),
    [
        ("mk3", {31: 3, 30: 2, 16: 2, 15: 1, 1: 1}),
        ("mk5", {41: 3, 40: 2, 21: 2, 20: 1}),
        ("mk3b", {33: 3, 32: 2, 17: 2, 16: 1}),
        ("fencer-b", {33: 3, 32: 2, 17: 2, 16: 1}),
        ("mk4", {43: 4, 42: 3, 29: 3, 28: 2, 15: 2, 14: 1}),
    ],
)
def test_an_ogre_slows_as_its_treads_go(mark, speeds):
    umpire = Ground(f"add o {mark} 0815")
    for treads, speed in speeds.items():
        assert f"(1 of {speed})" in umpire.says(f"record o treads {treads}", "move o 1n")
        umpire.do("undo")
    umpire.do("record o treads 0")
    assert "cannot move" in umpire.refused("move o 1n")
