"""Woods, and pieces that touch."""

import pytest

from tests.rules.shockforce.tables import near, table

WOOD = ("terrain woods circle 30,20 5", "add a trooper 18,20")


@pytest.mark.parametrize(
    ("at", "seen"), [("30,24", "cover"), ("30,23", "cover"), ("30,22.9", "hidden"), ("34,20", "cover")]
)
def test_a_model_within_two_inches_of_any_edge_of_a_wood_is_seen_in_cover(at, seen):
    umpire = table(*WOOD, f"add w warrior {at}")
    assert umpire.sight("a w") == seen
    assert umpire.sight("w a") == seen.replace("cover", "clear")


def test_depth_may_be_measured_along_the_line_of_sight_instead():
    umpire = table(*WOOD, "add w warrior 30,24", "set woods-depth along-sight")
    assert umpire.sight("a w") == "hidden"
    umpire.do("undo")
    assert umpire.sight("a w") == "cover"


def test_the_seam_between_two_woods_is_no_edge():
    woods = ("terrain woods rect 20,10 30,30", "terrain woods rect 30,10 40,30")
    assert table(*woods, "add a trooper 18,20", "add w warrior 29.5,20").sight("a w") == "hidden"


@pytest.mark.parametrize("second", ["hill", "low-hill"])
def test_two_hills_side_by_side_are_crossed_as_one(second):
    umpire = table("terrain hill rect 20,10 40,30", f"terrain {second} rect 40,10 60,30", "add a trooper 36,20")
    umpire.do("move a 9e")
    assert umpire.at("a.1") == near(45, 20)


def test_models_are_in_contact_across_the_seam_of_a_plateau():
    cliffs = ("terrain cliff rect 20,10 40,30", "terrain cliff rect 40,10 60,30")
    assert table(*cliffs, "add a trooper 39.5,20", "add w warrior 40.76,20").dice("w a") == [("4d6kh3", "2d6")]


def test_joined_pieces_keep_their_own_names():
    umpire = table("terrain woods rect 20,10 30,30", "terrain woods rect 30,10 40,30", "terrain woods circle 30,20 2")
    umpire.do("place woods2 50,20", "remove woods")
    assert [piece["name"] for piece in umpire.state["terrain"]] == ["woods2", "woods3"]
    assert umpire.state["terrain"][0]["rect"] == [[45, 10], [55, 30]]
