"""Two units with one title."""

import pytest

from tests.umpire import Umpire

TWINS = ("add b squad 10,10", "add d squad 10,30", "title b Rico", "title d Rico")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("move rico 1e", "move d 1e"),
        ("Rico advances one inch east", "move d 1e"),
        ("move rico.2 1n", "move d.2 1n"),
        ("remove rico", "remove d"),
        ("state rico", "state d"),
    ],
)
def test_it_asks_which_and_takes_the_number(umpire, line, meant):
    umpire.do(*TWINS)
    assert f"2  {meant}" in umpire.refused(line)
    assert umpire.do("2").read_as == meant


def test_it_asks_on_hexes_too():
    umpire = Umpire("ogre-blank")
    umpire.do("add h1 hvy 0810", "add h2 hvy 0410", "title h1 Boris", "title h2 Boris")
    assert "2  remove h2" in umpire.refused("remove boris")


def test_a_twin_that_has_left_the_table_is_not_offered(umpire):
    assert umpire.do(*TWINS, "remove b", "move rico 1e").read_as == "move d 1e"
