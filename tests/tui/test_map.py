import pytest

from referee import open_game
from referee.geometry.points import Point
from referee.tui.map.table_map import RULER
from referee.tui.map.viewport import Seat, Viewport
from tests.screens import on_screen, terminal


def blank(*lines):
    game = open_game("shock-force-blank", seed=1)
    for line in lines:
        assert game.send(line).ok, line
    return game


def glyph_at(keyboard, x, y):
    table = keyboard.screen.map
    column, row = table.viewport.cell(Point(x, y))
    margin = (table.size.width - RULER - table.viewport.columns) // 2
    return keyboard.rows(table)[row][margin + RULER + column]


def is_braille(glyph):
    return "\u2801" <= glyph <= "\u28ff"


def test_a_row_spans_twice_the_inches_of_a_column_and_north_is_up():
    viewport = Viewport.onto(Seat(72, 48), columns=72, rows=40, zoom=1, focus=Point(0, 0))
    assert (viewport.columns, viewport.rows) == (72, 24)
    assert viewport.cell(Point(10.5, 47)) == (10, 0)
    assert viewport.cell(Point(30.5, 21)) == (30, 13)
    assert viewport.cell(Point(72, 0)) == (71, 23)


def test_a_zoomed_map_never_shows_beyond_the_table():
    viewport = Viewport.onto(Seat(72, 48), columns=72, rows=24, zoom=2, focus=Point(200, -50))
    assert (viewport.left, viewport.top) == (36, 24)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@on_screen
async def test_the_rulers_run_the_length_of_the_table(size):
    async with terminal(blank(), size) as keyboard:
        rows = keyboard.rows(keyboard.screen.map)
    assert rows[0].split()[0] == "48╶"
    assert {"╵0", "╵12", "╵24", "╵36", "╵48", "╵60", "72╵"} <= set(next(row for row in rows if "╵" in row).split())


@on_screen
async def test_a_sight_line_is_drawn_up_to_its_blocker_which_is_marked():
    game = blank("add a trooper 10,20", "add w1 warrior 50,20", "terrain rocks rect 30,10 36,30")
    async with terminal(game) as keyboard:
        assert not is_braille(glyph_at(keyboard, 20, 20))
        await keyboard.enter("sight a.1 w1.1")
        assert is_braille(glyph_at(keyboard, 20, 20))
        assert glyph_at(keyboard, 30, 20) == "╳"
        await keyboard.press("escape")
        assert not is_braille(glyph_at(keyboard, 20, 20))


@on_screen
async def test_a_template_is_drawn_with_its_victims_named():
    async with terminal(blank("add w1 warrior 30,20", "add w2 warrior 30,23", "add w3 warrior 50,20")) as keyboard:
        await keyboard.enter("blast air 30,21")
        shown = keyboard.text(keyboard.screen.map)
        assert is_braille(glyph_at(keyboard, 30, 16.1))
    assert ("w1.1" in shown, "w2.1" in shown, "w3.1" in shown) == (True, True, False)


@on_screen
async def test_the_command_ring_a_path_and_a_scatter_arrow_are_drawn():
    async with terminal(blank("add a commander 30,20", "add a trooper 32,20", "dice table")) as keyboard:
        await keyboard.enter("cohesion a")
        assert any(is_braille(glyph_at(keyboard, x, 27.9)) for x in (29, 30, 31))
        await keyboard.enter("move a.1 9w")
        assert is_braille(glyph_at(keyboard, 27, 20))
        await keyboard.enter("scatter 40,40", "e 10")
        assert "→" in keyboard.text(keyboard.screen.map)


@on_screen
async def test_zooming_names_each_model_and_panning_slides_the_map():
    async with terminal(blank("add a squad 30,20"), (80, 24)) as keyboard:
        table = keyboard.screen.map
        assert "a.2" not in keyboard.text(table)
        await keyboard.enter("zoom a")
        assert "a.1" in keyboard.text(table)
        west = table.viewport.left
        await keyboard.press("shift+right")
        assert table.viewport.left > west
        await keyboard.enter("zoom")
        assert table.viewport.left == 0
        await keyboard.press("plus")
        assert (table.zoom, keyboard.typed) == (1.5, "")
        await keyboard.type("roll d6+1")
        assert (table.zoom, keyboard.typed) == (1.5, "roll d6+1")


@on_screen
async def test_without_colour_each_kind_of_terrain_has_its_own_sign(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    kinds = ["hill", "low-hill", "cliff", "woods", "rocks", "bunker", "wall", "fence"]
    lines = [f"terrain {kind} rect {8 * i + 2},4 {8 * i + 8},40" for i, kind in enumerate(kinds[:6])]
    async with terminal(blank(*lines, "terrain wall line 55,4 55,40", "terrain fence line 63,4 63,40")) as keyboard:
        signs = [glyph_at(keyboard, x, 34) for x in (5, 13, 21, 29, 37, 45, 55, 63)]
    assert len(set(signs) - {" "}) == len(kinds)


@on_screen
async def test_rocks_thinner_than_a_cell_still_show(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with terminal(blank("terrain rocks rect 30.05,10 30.15,40"), (80, 24)) as keyboard:
        assert [glyph_at(keyboard, 30.1, y) for y in (14, 18, 32, 36)] == ["▲"] * 4
