"""The moves that Broken and Routed units owe come as orders, ready to send."""

import re

from tests.rules.dirtside.tables import Table

WOODS = ("terrain woods rect 50,30 70,40 named far", "terrain woods rect 10,16 30,24 named near")


def after_losing_nerve(level, *terrain):
    return Table(*terrain, "add a squad 20,10", f"mark a {level}", "next")


def offered(table):
    return re.search(r"a must [a-z ]+: ([a-z ]+)", table.do("owed").text)[1]


def test_a_broken_unit_is_offered_the_move_into_the_nearest_cover():
    table = after_losing_nerve("broken", *WOODS)
    assert offered(table) == "move a to near"
    table.do(offered(table))
    assert all(16 < y < 24 for _, y in table.unit("a").values())


def test_a_routed_unit_is_offered_the_move_to_its_own_edge():
    table = after_losing_nerve("routed", *WOODS)
    before = table.unit("a")
    table.do(offered(table))
    assert all(y < before[name][1] for name, (_, y) in table.unit("a").items())
    assert table.unit("a") != before


def test_a_move_the_wrong_way_is_refused_with_the_one_that_is_owed():
    assert "move a to near" in after_losing_nerve("broken", *WOODS).refused("move a 3s")
    assert "withdraw a" in after_losing_nerve("routed", *WOODS).refused("move a 3n")


def test_a_broken_unit_owes_no_move_on_a_table_without_cover():
    assert "must move" not in after_losing_nerve("broken").do("owed").text
