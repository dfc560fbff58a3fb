"""A page's map with tracking off."""

from referee.geometry.points import Point
from referee.web.gestures.pointing import things_at
from tests.umpire import Umpire


def test_a_tap_finds_no_model_where_it_was_last_known():
    umpire = Umpire()
    umpire.do("add a trooper 10,10")
    assert [thing.name for thing in things_at(umpire.game.view, Point(10, 10), 1)] == ["a.1"]
    umpire.do("set tracking off")
    assert things_at(umpire.game.view, Point(10, 10), 1) == []
