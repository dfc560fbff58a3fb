"""The screen with tracking off."""

import pytest

from referee import open_game
from tests.screens import on_screen, terminal


@on_screen
async def test_the_start_screen_offers_it():
    async with terminal(size=(80, 24)) as keyboard:
        await keyboard.press("t", "enter")
        assert keyboard.game.view.options["tracking"] == "off"
        assert not keyboard.screen.map.size.area


@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
@on_screen
async def test_the_maps_room_goes_to_the_card_the_owed_list_and_the_rosters(size):
    async with terminal(open_game("vip-hunt", dice="table", view="public"), size=size) as keyboard:
        await keyboard.enter("set tracking off", "n", "6 mi", "n", "air 1 mi", "losses 3 w2")
        board = keyboard.text(keyboard.screen.rosters)
        assert all(words in board for words in ("Air Support", "! Air strike", "a 6/6", "w2 1/4"))
        await keyboard.enter("sync", "done")
        assert keyboard.screen.map.size.area
        assert not keyboard.screen.rosters.display


@on_screen
async def test_a_horde_is_packed_several_units_to_a_line():
    game = open_game("shock-force-blank", options={"tracking": "off"})
    game.send("; ".join(f"add w{number} warriors" for number in range(1, 25)))
    async with terminal(game, size=(80, 24)) as keyboard:
        assert "w24×4" in keyboard.text(keyboard.screen.rosters)
