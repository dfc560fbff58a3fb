"""Giving orders in real Chromium, by touch. The `turns` benchmark plays the same way, with every unit."""

import pytest

from tests.browser import overflow
from tests.umpire import Umpire
from tests.web.clients import view
from tests.web.touch import SMALL_PHONE, TABLET, TOUCH, Thumb, play_a_turn


@pytest.fixture
def table():
    umpire = Umpire(dice="auto")
    umpire.do("add a trooper 20,20", "add w1 warrior 50,20", "next")
    return umpire


@pytest.mark.parametrize("scenario", ["vip-hunt", "bug-hunt", "badlands"])
def test_two_players_play_a_turn_while_the_laptop_types_only_next(scenario, serve, visit):
    umpire = Umpire(scenario, dice="auto", seed=2)
    sides = umpire.game.view.sides
    links = serve(umpire, *sides)
    umpire.do("next")
    thumbs = {side: Thumb(visit(links[side], SMALL_PHONE, **TOUCH)) for side in sides}
    lines = play_a_turn(umpire.game, thumbs, lambda link: view(links[link])["step"], most_units=1)
    assert {line.partition(": ")[0] for line in lines} == {*sides.values(), "next"}
    assert [overflow(thumb.page) for thumb in thumbs.values()] == [0, 0]


def test_a_drag_measures_truly_after_a_pinch_and_a_pan(table, serve, visit):
    thumb = Thumb(visit(serve(table, "mi")["mi"], SMALL_PHONE, **TOUCH))
    thumb.pinch(thumb.piece("a"), 2)
    thumb.drag((250, 100), (270, 110), (290, 120))
    inch, (x, y) = thumb.page.locator(".map rect").first.bounding_box()["width"] / 72, thumb.piece("a")
    assert (inch > 8, thumb.line) == (True, "")
    thumb.drag((x, y), (x + 3 * inch, y - 4 * inch))
    thumb.confirm()
    assert table.at("a.1") == (23, 24)


def test_an_order_whose_reply_is_lost_acts_once_even_across_a_reload(table, serve, visit):
    thumb = Thumb(page := visit(serve(table, "umpire")["umpire"], TABLET, **TOUCH))
    page.route("**/lines", lambda route: (route.fetch(), route.abort()))
    page.fill("#line", "place a 1e")
    page.tap("#confirm")
    page.tap("#confirm")
    page.get_by_text("Sending place a 1e").wait_for()
    page.unroute_all(behavior="wait")
    page.reload()
    page.locator("#reply").get_by_text("21,20").wait_for()
    assert (table.at("a.1"), thumb.line) == ((21, 20), "")


def test_an_order_made_offline_is_not_carried_out_on_a_table_that_has_changed(table, serve, visit):
    thumb = Thumb(page := visit(serve(table, "mi")["mi"], SMALL_PHONE, **TOUCH))
    thumb.press("a", "hold a")
    page.context.set_offline(True)
    page.tap("#confirm")
    page.get_by_text("Sending hold a").wait_for()
    table.do("place w1 25,20")
    before = table.game.position
    page.context.set_offline(False)
    page.get_by_text("The table has changed").wait_for()
    assert (table.game.position, thumb.line) == (before, "hold a")
    thumb.settle()
    thumb.confirm()
    assert table.game.position is not before
