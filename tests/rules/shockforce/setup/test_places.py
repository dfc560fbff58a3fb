"""Edges, the VIPs' hole and their refuge, set without a text editor."""

import math

import pytest

from tests.rules.shockforce.tables import retake, table


def hunt(*lines):
    return table(*lines, game="vip-hunt")


def edge_offered(umpire):
    umpire.do("next", "= 6")
    return next((edge for edge in ("north", "east", "south", "west") if f"{edge}-1" in umpire.question), None)


@pytest.mark.parametrize(
    ("spots", "edge"),
    [
        (["69,9", "69,22", "69,29", "69,36"], "west"),
        (["22,3", "32,3", "42,3", "50,3"], "north"),
        # By the south edge, but 60 from the east and only 45 from the north.
        (["4,3", "9,3", "15,3", "21,3"], "east"),
    ],
)
def test_in_vip_hunt_bugs_enter_by_the_edge_furthest_from_where_the_troopers_start(spots, edge):
    assert edge_offered(hunt(*(f"place {unit} {at}" for unit, at in zip("abcd", spots, strict=True)))) == edge


def test_the_edge_does_not_follow_the_troopers_across_the_table():
    umpire = hunt("next", "= 1", *(f"place {unit} 69,{y}" for unit, y in zip("abcd", (9, 22, 29, 36), strict=True)))
    assert "east-1" in umpire.do("next", "= nothing 6").question.text


def test_in_retake_bugs_enter_opposite_the_edge_by_which_the_mi_came():
    corner = [f"place {unit} {x},3.5" for unit, x in zip(["a", "b", "c", "d", "pc"], (4, 10, 16, 22, 26), strict=True)]
    assert edge_offered(retake(*corner)) == "north"


@pytest.mark.parametrize(
    ("line", "edge"), [("entry south", "south"), ("entry none", None), ("deployment mi north", "south")]
)
def test_the_umpire_may_name_the_edges(line, edge):
    assert edge_offered(hunt(line)) == edge


def test_a_new_deployment_is_what_the_set_up_is_checked_against():
    assert "should start" not in hunt("place a 20,30", "deployment mi west 24").do("next").text
    assert "of the east edge" in hunt("deployment mi east").do("next").text


def test_a_table_of_ones_own_is_kept_by_save(tmp_path):
    path = tmp_path / "own.toml"
    umpire = hunt("terrain clear", "remove h1", "terrain bunker rect 30,10 38,16 named depot", "hole pit 34,24")
    umpire.do("vip-hole pit", "refuge depot", "entry north", "deployment mi west 12", "place a 8,40")
    assert "fault" not in umpire.do(f"save {path}").text
    again = table(game=str(path))
    assert edge_offered(again) == "north"
    again.do("= none", "next", "= vips none", "= stay")
    assert all(math.dist(at, (34, 24)) <= 9.001 and at[1] < 18 for at in again.unit("v").values())


def test_the_base_and_the_mechs_edge_can_be_changed():
    umpire = retake("base bunker", "entry mech west", "set turns 2", "place a 29.5,36", "next", "= 1 mi")
    assert "west edge" in umpire.do("next", "= mech 5 6 1 mi", "arrive").question.text
    assert "hold the base (bunker)" in umpire.play_to_the_end().text


@pytest.mark.parametrize(
    ("line", "cause"),
    [("vip-hole h9", "no hole"), ("refuge a", "not a named place"), ("base h1", "not a piece"), ("entry up", "edge")],
)
def test_a_place_that_cannot_serve_is_refused(line, cause):
    assert cause in hunt().refused(line)
