"""The players' pages in real Chromium."""

import pytest

from tests.browser import PHONE, TV, overflow
from tests.umpire import Umpire
from tests.web.games import HOSTILE_SCRIPT, PLANTED, hostile, hostile_game, nest


def until(page, words):
    page.get_by_text(words).first.wait_for()


def place_of(page, model):
    """In inches from the table's south-west corner, as drawn."""
    table = page.locator(".map rect").first.bounding_box()
    base = page.locator(f"circle:has(title:text-is('{model}'))").bounding_box()
    x, y = base["x"] + base["width"] / 2 - table["x"], table["y"] + table["height"] - base["y"] - base["height"] / 2
    return x / table["width"] * 72, y / table["height"] * 48


@pytest.mark.parametrize("size", [PHONE, TV], ids=["phone", "tv"])
def test_the_page_fits_and_follows_the_game_without_the_internet(serve, visit, size):
    umpire = Umpire("bug-hunt", dice="auto")
    links = serve(umpire)
    page = visit(links["bugs"], size, reduced_motion="reduce")
    umpire.do("place a.1 12,40; award mi 7 Style")
    until(page, "M.I. 7")
    assert place_of(page, "a.1") == pytest.approx((12, 40), abs=0.2)
    assert page.locator(".roster li").count() == 6 + 12
    box = page.locator(".map rect").first.bounding_box()
    assert box["width"] > 0.6 * size[0]
    assert 0 < box["x"] < box["x"] + box["width"] < size[0]
    assert 0 < box["y"] < box["y"] + box["height"] < size[1]
    assert overflow(page) == 0
    if size == TV:
        assert page.evaluate("document.documentElement.scrollHeight") == TV[1]
        assert page.locator("#ruling p").first.bounding_box()["y"] < TV[1] - 50
    assert {address.partition("?")[0] for address in page.asked_for} == {links["bugs"]}


def test_a_reader_keeps_their_place_when_the_game_moves_on(serve, visit):
    umpire = Umpire("vip-hunt")
    page = visit(serve(umpire)["mi"])
    umpire.do("note Connected")
    until(page, "Connected")
    page.get_by_text("M.I. briefing").click()
    page.locator(".map").click(position={"x": 300, "y": 100})
    place = page.locator(".map rect").first.bounding_box()
    umpire.do("note Moved on")
    until(page, "Moved on")
    assert page.locator(".map rect").first.bounding_box() == place
    assert place["width"] > 2 * PHONE[0]
    assert page.get_by_text("Intelligence expects few bugs").is_visible()
    assert overflow(page) == 0


def test_it_reconnects_by_itself_and_is_blanked_by_revoke(serve, visit):
    umpire = nest()
    page = visit(serve(umpire)["bugs"])
    umpire.do("serve off")
    until(page, "Waiting for the umpire's laptop")
    umpire.do("note Meanwhile", "serve")
    until(page, "Meanwhile")
    assert page.locator("#status").is_hidden()
    assert "zzhole" in page.content()
    umpire.do("revoke bugs")
    until(page, "This link no longer works")
    assert "zzhole" not in page.content()
    assert page.inner_text("body").strip() == "This link no longer works. Ask the umpire for a new one."


def test_a_page_that_was_cut_off_when_it_was_revoked_is_blanked_too(serve, visit):
    umpire = nest()
    page = visit(serve(umpire)["bugs"])
    umpire.do("serve off")
    until(page, "Waiting for the umpire's laptop")
    umpire.do("serve; revoke bugs")
    until(page, "This link no longer works")
    assert "zzhole" not in page.content()
    page.reload()
    until(page, "This link no longer works")


def test_a_page_that_met_another_game_on_its_port_comes_back_with_its_own(serve, visit):
    own, other = Umpire("vip-hunt"), Umpire("bug-hunt")
    page = visit(serve(own)["mi"])
    port = own.pages.server.port
    serve(other)
    own.do("serve off")
    other.do(f"serve port {port}")
    until(page, "This link no longer works")
    other.do("serve off")
    own.do("serve")
    until(page, "VIP Hunt")


def test_a_tv_keeps_the_last_ruling_large_and_in_sight_and_turns_a_tall_map_to_fill_it(serve, visit):
    umpire = Umpire("ogre-mk5", dice="auto")
    page = visit(serve(umpire)["public"], TV)
    umpire.do("next", "note Lunch")
    until(page, "Lunch")
    ruling, drawn = page.locator("#ruling p").last, page.locator(".map > g").bounding_box()
    box = ruling.bounding_box()
    assert ("phase" in ruling.inner_text(), box["height"] > 40, box["y"] + box["height"] <= TV[1]) == (True, True, True)
    assert drawn["width"] > TV[0] * 0.6


def test_the_public_page_goes_on_to_the_next_game(serve, visit):
    first, second = Umpire("vip-hunt"), Umpire("bug-hunt")
    page = visit(serve(first)["public"])
    port = first.pages.server.port
    serve(second)
    first.game.close()
    second.do(f"serve port {port}")
    until(page, "Bug Hunt")
    assert page.title() == "Bug Hunt"
    assert "VIP" not in page.content()


SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
"""Playwright keeps every tab visible, so the test must say which is hidden."""


def test_seven_tabs_all_load_and_a_hidden_one_catches_up_when_it_is_shown(umpire, serve, browser):
    link = serve(umpire)["public"]
    with browser.new_context() as window:
        tabs = [window.new_page() for _ in range(7)]
        for number, tab in enumerate(tabs):
            tab.goto(link)
            umpire.do(f"note Tab {number} is live")
            until(tab, f"Tab {number} is live")
            tab.evaluate(SET_HIDDEN, True)
        assert "Tab 6" not in tabs[0].content()
        tabs[0].evaluate(SET_HIDDEN, False)
        until(tabs[0], "Tab 6 is live")


def test_hostile_texts_stay_text(tmp_path, serve, visit):
    umpire = hostile_game(tmp_path)
    # The page's own policy would stop a script, and so hide a fault.
    page = visit(serve(umpire)["mi"], bypass_csp=True)
    page.get_by_text("Key", exact=True).click()
    for _ in ("as it is first sent", "as it is redrawn"):
        text = page.text_content("body")
        assert [name for name in ("title", "summary", "credit", "briefing", "side") if hostile(name) not in text] == []
        assert hostile("unit").replace('"', "") in text
        assert HOSTILE_SCRIPT in text
        assert page.title() == f"{hostile('title')}: {hostile('side')}"
        assert (page.locator(PLANTED).count(), page.locator("script").count()) == (0, 1)
        assert page.evaluate("window.ran") is None
        assert overflow(page) == 0
        umpire.do("note Redrawn")
        until(page, "Redrawn")
