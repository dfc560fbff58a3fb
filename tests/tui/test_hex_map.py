"""The hex map, through the real screen."""

import pytest
from textual import events

from referee import open_game
from referee.geometry.hexes import grid_of
from referee.tui.map.hex_tiles import BRICKS, LARGE, MEDIUM, NARROW, SIDEWAYS, SMALL, tiling_of
from tests.screens import Mouse, on_screen, terminal


def field(lines="add h1 hvy 0808; add o1 mk3 0811", game="ogre-blank", **arguments):
    game = open_game(game, seed=1, view="public", **arguments)
    assert game.send(lines).ok
    return game


def hexes(game):
    return {model.unit: model.hex for model in game.view.models}


@pytest.mark.parametrize("flipped", [False, True])
@pytest.mark.parametrize("stencil", [SMALL, NARROW, MEDIUM, LARGE, SIDEWAYS, BRICKS])
def test_every_hex_has_cells_of_its_own_and_each_stroke_lies_between_the_hexes_that_it_parts(stencil, flipped):
    grid = grid_of(5, 5, odd_low=True, short=True)
    tiling = tiling_of(grid, stencil, flipped=flipped)
    assert all(tiling.owners[cell] == hex for hex, rows in tiling.rows.items() for row in rows for cell in row)
    for (x, y), (hex, way, _) in tiling.outline.items():
        touching = {tiling.owners.get((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        assert {hex, grid.step(hex, way)} - {None} <= touching


@on_screen
async def test_hexes_carry_their_numbers_and_an_ogre_its_record_sheet():
    async with terminal(field("add h1 hvy 0808; add o1 mk3 0811; fire h1 o1.treads x!")) as keyboard:
        assert all(number in keyboard.text(keyboard.screen.map) for number in ("0107", "0807", "1510", "h1", "o1"))
        assert "secondary ●●●● 3/2 D3" in keyboard.text(keyboard.screen.sidebar)
        assert "treads 41 of 45 M3" in keyboard.text(keyboard.screen.sidebar)


@on_screen
async def test_a_click_shows_reach_and_range_and_a_second_one_moves():
    async with terminal(field()) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.click(mouse.on("0808"))

        def signs(hex):
            x, y = mouse.on(hex)
            return set(keyboard.rows()[y + 1][x - 2 : x + 2]) & {"+", "·"}

        # A heavy tank moves 3 and fires 2.
        assert [signs(hex) for hex in ("0806", "0805", "0804")] == [{"+", "·"}, {"·"}, set()]
        await mouse.click(mouse.on("0805"))
        assert "> move h1 0805" in mouse.log
        assert hexes(keyboard.game)["h1"] == "0805"


@on_screen
async def test_a_unit_is_dragged_and_fires_by_the_mouse_alone():
    async with terminal(field(dice="table")) as keyboard:
        mouse = Mouse(keyboard)
        await mouse.drag(mouse.on("0808"), mouse.on("0809"))
        await mouse.click(mouse.on("0811"))
        for choice in ("» fire h1 o1", "» = main", "» = x"):
            await mouse.choose(choice)
        assert keyboard.game.send("state").data["units"][1]["record"]["main"] == 0


@on_screen
async def test_a_small_window_follows_the_play_and_names_those_out_of_sight():
    async with terminal(field("next", "ogre-mk3"), (80, 24)) as keyboard:
        assert "o1" not in keyboard.text(keyboard.screen.map)
        await keyboard.enter("move o1 0820")
        assert "o1" in keyboard.text(keyboard.screen.map)
        assert "▲ cp +18" in keyboard.text(keyboard.screen.map)
        mouse = Mouse(keyboard)
        for _ in range(15):
            await mouse.wheel((20, 8), events.MouseScrollUp)
        assert "cp" in keyboard.text(keyboard.screen.map)
        assert "▼" in keyboard.text(keyboard.screen.map)


@on_screen
async def test_zoom_alone_shows_the_whole_map_even_in_a_small_window():
    async with terminal(field("add h1 hvy 0101; add o1 mk3 1422"), (80, 24)) as keyboard:
        await keyboard.enter("zoom")
        text = keyboard.text(keyboard.screen.map)
        assert ("h1" in text, "o1" in text, "N←" in text, "▼" in text) == (True, True, True, False)


@on_screen
async def test_a_late_player_appears_on_the_scoreboard():
    async with terminal(field("next", "exercise-t"), (80, 24)) as keyboard:
        await keyboard.enter("join latecomers", "award latecomers 9")
        assert "Latecomers 9" in keyboard.text(keyboard.screen.title_bar)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@on_screen
async def test_the_close_up_names_everyone_in_an_overrun_by_side(size):
    game = field("set gev on; add h1 hvy 0808; add m1 msl 0808; add i1 platoon 0808; add o1 mk3 0809")
    async with terminal(game, size) as keyboard:
        await keyboard.enter("overrun o1 0808")
        assert "+3" in keyboard.text(keyboard.screen.map)
        listed = [row.split() for row in keyboard.rows(keyboard.screen.sidebar)[-2:]]
        assert listed == [["0808", "o1:O"], ["h1:H", "m1:M", "i1:3i"]]


@on_screen
async def test_a_unit_under_a_stack_is_selected_from_the_close_up():
    async with terminal(field("set gev on; add h1 hvy 0808; add m1 msl 0808; add o1 mk3 0815")) as keyboard:
        mouse = Mouse(keyboard)
        assert "Close-up" not in keyboard.text()
        await mouse.click(mouse.on("0808"))
        await mouse.choose("m1:M")
        assert keyboard.screen.map.selected == ["m1.1"]


@on_screen
async def test_lines_of_fire_do_not_crowd_a_loss_out_of_a_small_hex():
    game = field("add h1 hvy 0708; add m1 msl 0809; add m2 msl 0810; add g1 gev 0808 for ogre; add o1 mk3 0806")
    async with terminal(game, (80, 24)) as keyboard:
        await keyboard.enter("fire h1 g1 x; fire m1,m2 o1.main ne")
        x, y = Mouse(keyboard).on("0808")
        assert "✗" in keyboard.rows()[y + 1][x - 1 : x + 1]
