"""A line that is refused by the rules does nothing, and one key overrides it."""

import pytest

from tests.reading.tables import fresh


def test_a_line_of_several_orders_says_that_none_was_done():
    game = fresh("sf")
    before, reply = game.position, game.send("move b 3n; move a 20n; move c 2s")
    assert (reply.ok, game.position) == (False, before)
    assert reply.text.endswith("Nothing on the line has been done.")


def test_one_order_alone_does_not_say_so():
    assert "Nothing on the line" not in fresh("sf").send("move a 20n").text


@pytest.mark.parametrize(
    ("table", "line", "forced"),
    [
        ("sf", "move b 3n; move a 20n; move c 2s", "move b 3n; move a 20n!; move c 2s"),
        ("ogre", "h1 0801 h2 0909", "move h1 0801!; move h2 0909"),
    ],
)
def test_the_sign_alone_overrides_the_order_that_was_refused(table, line, forced):
    game = fresh(table)
    assert not game.send(line).ok
    assert game.send("!").ok
    assert game.position.table == fresh(table, forced).position.table


def test_it_does_so_only_straight_afterwards():
    game = fresh("sf")
    game.send("move a 20n")
    game.send("score")
    assert not game.send("!").ok
