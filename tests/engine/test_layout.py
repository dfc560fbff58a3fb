import pytest

from tests.game.positions import DUEL


@pytest.mark.parametrize("kind", ["hill", "low-hill", "low hill", "cliff", "woods", "rocks", "fence", "wall", "bunker"])
def test_every_kind_of_terrain_takes_every_outline(umpire, kind):
    for outline in ("circle 9,9 3", "rect 20,5 25,9", "poly 30,5 36,5 33,9", "line 40,5 45,5 45,9 level 2"):
        umpire.do(f"terrain {kind} {outline}")
    name = kind.replace(" ", "-")
    assert [feature.name for feature in umpire.game.view.ground.features] == [
        name,
        *(f"{name}{n}" for n in (2, 3, 4)),
    ]


def test_terrain_blocks_until_it_is_moved_or_removed(umpire):
    umpire.do(*DUEL, "terrain rocks circle 14,10 1 named Tor")
    assert umpire.ask("sight a.1 w1.1")["blocked_by"] == "tor"
    assert umpire.do("place tor 5n", "sight a.1 w1.1").data["visible"]
    assert not umpire.do("undo", "sight a.1 w1.1").data["visible"]
    assert umpire.do("remove tor", "sight a.1 w1.1").data["visible"]


@pytest.mark.parametrize("outline", ["line 14,-1 14,49", "rect 13,-1 15,49"])
def test_terrain_may_overhang_both_edges(umpire, outline):
    umpire.do(*DUEL, f"terrain rocks {outline}")
    assert not umpire.ask("sight a.1 w1.1")["visible"]


@pytest.mark.parametrize(
    ("outline", "reason"),
    [
        ("circle 90,90 3", "off the table"),
        ("circle 9,9 0", "radius above 0"),
        ("circle 9,9 0.00000001", "too small"),
        ("rect 5,5 5,9", "opposite corners"),
        ("poly 0,0 4,4 4,0 0,4", "never crosses itself"),
        ("line 5,5", "two different points"),
        ("circle 9,9 3 level 99", "Levels run from 0"),
    ],
)
def test_an_unsound_outline_is_refused_with_the_reason(umpire, outline, reason):
    assert reason in umpire.refused(f"terrain fence {outline}")


def test_terrain_cannot_be_moved_beyond_what_a_save_can_hold(umpire):
    umpire.do("terrain woods poly -1000,-1000 1000,-1000 1000,1000 -1000,1000")
    assert "too far off the table" in umpire.refused("place woods 30,30")


def test_a_hole_can_be_moved_sealed_and_opened(umpire):
    umpire.do("hole H1 40,48 facing s", "place h1 30,48", "hole h1 sealed")
    assert umpire.state["holes"] == [{"name": "h1", "x": 30, "y": 48, "open": False}]
    assert umpire.do("hole h1 open", "state").data["holes"][0]["open"]
