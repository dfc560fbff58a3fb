"""A hole faces out from its cliff."""

import pytest

from tests.umpire import Umpire


def facing_after(*lines):
    umpire = Umpire()
    umpire.do("terrain cliff rect 20,20 40,40", "terrain cliff circle 60,10 5", "hole h1 30,20 facing 7h", *lines)
    return next(fixture.facing for fixture in umpire.game.view.fixtures)


@pytest.mark.parametrize(
    ("to", "facing"),
    [
        ("40,30", 90),
        ("30,40.3", 0),
        ("20.2,30", 270),
        ("60,5", 180),
        ("35,20", 210),
        ("10,10", None),
        ("40,30 facing ne", 45),
    ],
)
def test_a_hole_that_is_moved_faces_out_from_where_it_is_put(to, facing):
    assert facing_after(f"place h1 {to}") == facing


def test_a_hole_is_sealed_from_in_front_of_its_new_face():
    umpire = Umpire()
    umpire.do("terrain cliff rect 20,20 40,40", "hole h1 30,20 facing s", "place h1 40,30", "add a nuker 52,30")
    umpire.do("nuke a h1")
    assert not umpire.state["holes"][0]["open"]
