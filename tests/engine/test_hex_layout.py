"""Matching a printed map, and keeping it."""

from pathlib import Path

import pytest

from referee.files.scenarios import check_file
from tests.umpire import Umpire


@pytest.fixture
def umpire():
    return Umpire("ogre-blank")


def sheet(umpire):
    return umpire.state["map"]


def test_a_block_is_every_hex_between_its_corners(umpire):
    umpire.do("terrain forest 0302-0201 0808")
    assert sheet(umpire)["terrain"]["forest"] == ["0201", "0202", "0301", "0302", "0808"]


def test_a_hex_has_one_kind_of_terrain_and_clear_takes_it_away(umpire):
    umpire.do("terrain forest 0107 0108", "terrain swamp 0108", "terrain clear 0209")
    terrain = sheet(umpire)["terrain"]
    assert (terrain["forest"], terrain["swamp"], len(terrain["crater"])) == (["0107"], ["0108"], 15)


def test_a_hexside_is_the_same_from_either_hex(umpire):
    umpire.do("terrain ridge 0808 n ne", "terrain ridge 0807/0808", "terrain clear 0907 sw")
    assert sheet(umpire)["edges"] == {"ridge": ["0807/0808"]}


def test_a_road_is_filled_in_between_its_hexes(umpire):
    umpire.do("terrain road 0101 0104")
    assert sheet(umpire)["routes"] == {"road": ["0101/0102", "0102/0103", "0103/0104"]}


def test_a_new_height_replaces_the_old(umpire):
    umpire.do("height 2 0101-0103", "height 1 0102", "height 0 0103")
    assert sheet(umpire)["heights"] == [["0102"], ["0101"]]


def test_units_keep_their_hexes_on_a_new_map(umpire):
    umpire.do("add h1 hvy 0808", "map 10 10 even")
    assert umpire.models["h1.1"]["hex"] == "0808"
    # In a low column, row 8's middle is eight hexes of 1.5" below the top of a map 10.5 hexes deep.
    assert umpire.at("h1.1")[1] == 2.5 * 1.5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("terrain ridge 0808", "terrain ridge 0808 n ne"),
        ("terrain forest 0808 n", "no place for forest"),
        ("terrain ridge 0808/0810", "do not touch"),
        ("terrain ridge 0101 n", "edge of the map"),
        ("terrain forest 1601", "off the map"),
        ("terrain forrest 0101", "Did you mean forest"),
        ("height 10 0101", "0 to 9"),
        ("map 2 10", "3 to 60"),
        ("map 5 5", "leave h1 off the map"),
        ("map clasic", "Did you mean classic"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(umpire, line, cause):
    umpire.do("add h1 hvy 0808")
    assert cause in umpire.refused(line)


EDITS = ("terrain ridge 0808 n ne", "terrain clear 0107", "terrain road 0201 0205", "height 1 0601-0702")


def test_a_saved_map_serves_any_scenario_that_is_played_on_it(umpire):
    umpire.do(*EDITS)
    path = umpire.ask("save map Club Map")["path"]
    assert check_file(Path(path)) == []
    assert sheet(Umpire("ogre-mk3", rules=["club map"])) == sheet(umpire)


def test_a_bare_map_that_is_saved_keeps_nothing_of_the_one_that_it_replaced():
    umpire = Umpire("exercise-t", options={"gev": "on"})
    umpire.do("map 23 22 even", "terrain town 0101")
    again = sheet(Umpire("exercise-t", options={"gev": "on"}, rules=[umpire.ask("save map gev")["path"]]))
    kinds = {kind: places for part in ("terrain", "edges", "routes") for kind, places in again[part].items() if places}
    assert (kinds, again["stand_in"], again["low_columns"]) == ({"town": ["0101"]}, False, "even")


def test_a_saved_scenario_keeps_its_map_and_its_units(umpire):
    umpire.do(*EDITS, "add i1 platoon 0404", "place i1.3 0405", "add o1 mk4")
    again = Umpire(umpire.ask("save mine")["path"])
    assert (sheet(again), again.models) == (sheet(umpire), umpire.models)


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ('terrain = { forest = "0107" }', "more than one kind"),
        ('terrain = { forest = "107" }', "four digits"),
        ('terrain = { forest = "1699" }', "off the map"),
        ('terrain = { ridge = "0101" }', "under edges"),
        ('terrain = { forrest = "0101" }', "Did you mean forest"),
        ('edges = { ridge = "0101/0103" }', "do not touch"),
        ('edges = { ridge = "0101" }', "0808/0809"),
        ("rows = 61", "at most 60"),
    ],
)
def test_check_names_a_fault_in_a_map_file(tmp_path, entry, cause):
    path = tmp_path / "map.toml"
    path.write_text(f'ruleset = "ogre"\n[maps.classic]\n{entry}\n', encoding="utf-8")
    (problem,) = check_file(path)
    assert cause in problem.message


def test_a_hex_number_on_a_measured_table_is_taken_for_a_mistyped_point():
    assert "30,20" in Umpire().refused("blast nuke 3020")
