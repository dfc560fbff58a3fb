"""The QR codes of the players' pages."""

import pytest
import segno

from referee.tui.links_screen import LinksScreen
from tests.screens import on_screen, terminal
from tests.web.clients import fetch
from tests.web.networks import join, stay_on_this_machine

LONGEST_ADDRESS = "198.51.100.100"


@pytest.fixture(autouse=True)
def _this_machine_only(monkeypatch):
    stay_on_this_machine(monkeypatch, LONGEST_ADDRESS)


def code_on(keys):
    """The squares as a camera would see them, with 1 for dark."""
    squares = []
    for strip in keys.screen._compositor.render_strips():
        tops, feet = [], []
        for text, style, _ in strip:
            ink, paper = (colour and colour.get_truecolor().hex for colour in (style.color, style.bgcolor))
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            if {ink, paper} == {"#000000", "#ffffff"}:
                tops += [int(paper == "#000000")] * len(text)
                feet += [int({" ": paper, "▄": ink}[glyph] == "#000000") for glyph in text]
        squares += [tops, feet] if tops else []
    return squares


def code_for(link):
    rows = [list(row) for row in segno.make_qr(link, error="l", boost_error=False).matrix_iter(border=4)]
    return [*rows, [0] * len(rows)]


@on_screen
async def test_each_code_fits_a_small_terminal_and_is_shown_alone(umpire):
    async with terminal(umpire.game, size=(80, 24)) as keys:
        pages = keys.screen.pages
        await keys.press("f6")
        assert (pages.server.lan, "press L" in keys.text()) == (False, True)
        await keys.press("L")
        links = pages.server.links
        assert LONGEST_ADDRESS in links["bugs"]
        for number, link in enumerate(links.values(), start=1):
            await keys.press(str(number))
            assert code_on(keys) == code_for(link)
            assert [word for word in keys.text().split() if word.startswith("http")] == [link]
            assert "Esc back" in keys.text()
        assert "Show this only to the Bugs" in keys.text()
        await keys.press("l")
        assert not pages.server.lan
        await keys.pilot.resize_terminal(60, 20)
        await keys.pilot.pause(0)
        assert (code_on(keys), "Enlarge the terminal" in keys.text()) == ([], True)
        assert pages.server.links["bugs"] in keys.text()


@on_screen
async def test_a_link_can_be_revoked_and_none_stays_in_the_log(umpire):
    async with terminal(umpire.game, size=(80, 24)) as keys:
        pages = keys.screen.pages
        await keys.enter("serve", "links mi; links bugs")
        old = pages.server.links
        assert old["mi"] in keys.text()
        await keys.press("r")
        new = pages.server.links
        assert code_on(keys) == code_for(new["mi"])
        assert [fetch(link).status for link in (old["mi"], new["mi"], old["bugs"])] == [404, 200, 200]
        await keys.press("escape")
        await keys.enter("links")
        await keys.press("escape")
        assert not isinstance(keys.screen, LinksScreen)
        log = "".join(keys.text().split())
        assert "linksmi;linksbugs" in log
        assert [link for link in (old["mi"], new["mi"], old["bugs"]) if link[-22:] in log] == []


@on_screen
async def test_the_address_can_be_chosen_and_a_warning_fits_beside_the_code(umpire, monkeypatch):
    join(monkeypatch, {"wlan0": "192.0.2.7", "tun0": "10.8.0.2"})
    async with terminal(umpire.game, size=(80, 24)) as keys:
        pages = keys.screen.pages
        await keys.enter("serve lan; links bugs")
        for host, warned in (("10.8.0.2", True), ("192.0.2.7", False)):
            await keys.press("a")
            link = pages.server.links["bugs"]
            assert (host in link, "VPN" in keys.text(), "hotspot." in keys.text()) == (True, warned, warned)
            assert code_on(keys) == code_for(link)


@on_screen
async def test_one_key_opens_the_page_for_photographs_here_or_shows_its_code_to_a_phone(umpire, browsed):
    async with terminal(umpire.game, size=(80, 24)) as keys:
        pages = keys.screen.pages
        await keys.press("f7")
        assert browsed == [f"{pages.server.links['umpire']}/photo"]
        assert "Where to stand" in fetch(browsed[0]).text
        await keys.press("L", "escape", "f7")
        assert code_on(keys) == code_for(f"{pages.server.links['umpire']}/photo")
        assert len(browsed) == 1
