"""Lines that come from the pages while the umpire is at the table screen."""

import asyncio

import pytest

from tests.screens import on_screen, terminal
from tests.umpire import Umpire
from tests.web.clients import post
from tests.web.networks import stay_on_this_machine


@pytest.fixture(autouse=True)
def _this_machine_only(monkeypatch):
    stay_on_this_machine(monkeypatch, "192.0.2.7")


async def from_a_page(keys, link, line):
    reply = await asyncio.to_thread(post, keys.screen.pages.server.links[link], line=line)
    assert reply["ok"], reply["text"]
    await keys.pilot.pause()


@on_screen
async def test_a_pages_line_is_shown_and_leaves_the_umpires_typing_alone(umpire):
    umpire.do("add a trooper 10,10", "add b trooper 20,10", "next")
    with umpire.game:
        async with terminal(umpire.game) as keys:
            await keys.enter("serve; allow mi")
            await keys.type("place b 3")
            await from_a_page(keys, "mi", "move a 2e")
            assert (keys.typed, "M.I.: move a 2e" in keys.text()) == ("place b 3", True)
            await keys.type("0,30", "enter")
            assert (umpire.at("a.1"), umpire.at("b.1")) == ((12, 10), (30, 30))


@on_screen
async def test_a_line_typed_for_one_question_is_not_given_to_the_next_unawares(umpire):
    umpire.do("add a trooper 10,10", "add b trooper 10,14", "add w1 warriors 18,10", "next", "fire a w1")
    with umpire.game:
        async with terminal(umpire.game) as keys:
            await keys.enter("serve; allow mi")
            await keys.type("= kill")
            await from_a_page(keys, "mi", "= miss; fire b w1")
            before = umpire.game.position
            await keys.press("enter")
            assert (umpire.game.position, keys.typed) == (before, "= kill")
            await keys.press("enter")
            assert umpire.question is None


@on_screen
async def test_the_screen_in_the_public_view_shows_nothing_of_a_secret_line():
    with Umpire("bug-hunt", view="public").game as game:
        async with terminal(game) as keys:
            await keys.enter("serve; allow bugs")
            before = keys.text()
            await from_a_page(keys, "bugs", "mine 30,30")
            assert keys.text() == before


@on_screen
async def test_the_screen_says_when_the_save_has_been_moved_though_no_line_is_typed(tmp_path, monkeypatch):
    monkeypatch.setattr("referee.tui.table_screen._LOOK_AT_SAVE", 0.01)
    with Umpire(save=tmp_path / "game.referee").game as game:
        async with terminal(game) as keys, asyncio.timeout(20):
            game.journal.path.rename(tmp_path / "elsewhere")
            while "deleted" not in keys.text():
                await keys.pilot.pause(0.02)
            assert game.journal.path.exists()
