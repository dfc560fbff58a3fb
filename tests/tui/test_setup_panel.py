import pytest

from referee import open_game
from referee.geometry.points import Point
from referee.tui.map.table_map import RULER
from tests.screens import on_screen, terminal

BUILD = [
    "table 6x5ft",
    "terrain rocks rect 20,20 28,24",
    "rotate rocks 30",
    "terrain woods circle 50,30 5",
    "place woods 52,40",
    "terrain hill circle 10,40 6",
    "remove hill",
    "hole h1 60,50 facing sw",
    "landmark lz 40,10 landing",
    "add a nuke-squad 6,6 facing e",
    "add w1 warriors 60,40",
    "rename a rico",
    "title rico Rico's [red] Roughnecks",
    "colour rico purple",
    "change rico.sniper mg",
    "remove rico.5",
    "place rico.2 12.25,9",
]


def table_of(game):
    """A scenario does not keep how far each model may be from its true place."""
    state = game.send("state").data
    return {**state, "models": [{**model, "error": 0} for model in state["models"]]}


@on_screen
async def test_a_table_built_on_screen_is_listed_and_reopens_unchanged():
    async with terminal(open_game("shock-force-blank", view="public"), (80, 24)) as keyboard:
        await keyboard.press("f3")
        for line in [*BUILD, "save club night"]:
            await keyboard.enter(line)
            assert keyboard.typed == "", keyboard.text()
        panel = keyboard.text(keyboard.screen.setup_panel)
        built, units = table_of(keyboard.game), keyboard.game.position.state.units
    assert '72" x 60"' in panel
    assert all(name in panel for name in ("rico", "rocks", "woods", "h1", "lz"))

    async with terminal(size=(80, 24)) as keyboard:
        await keyboard.press("end")
        assert "Club night" in keyboard.text()
        await keyboard.press("enter")
        assert table_of(keyboard.game) == built
        assert keyboard.game.position.state.units == units


@on_screen
async def test_a_click_on_the_map_types_its_point():
    async with terminal(open_game("shock-force-blank")) as keyboard:
        table = keyboard.screen.map
        column, row = table.viewport.cell(Point(30, 20))
        await keyboard.type("landmark ruin")
        await keyboard.pilot.click(
            table, (column + RULER + (table.size.width - RULER - table.viewport.columns) // 2, row)
        )
        await keyboard.press("enter")
        assert keyboard.game.view.fixtures[0].at == pytest.approx((30, 20), abs=1)


@on_screen
async def test_set_up_mode_ends_when_the_game_begins():
    async with terminal(open_game("vip-hunt", dice="table")) as keyboard:
        await keyboard.press("f3")
        assert "Set-up mode" in keyboard.text()
        await keyboard.enter("next")
        assert "Set-up mode" not in keyboard.text()
        assert "Alpha" in keyboard.text()


@on_screen
async def test_a_scenario_with_a_fault_is_listed_with_its_fault(home):
    (home / "scenarios").mkdir(parents=True)
    (home / "scenarios" / "mine.toml").write_text(
        'ruleset = "shock-force"\ntitle = "[b]Mine"\nturn = 5', encoding="utf-8"
    )
    async with terminal() as keyboard:
        await keyboard.press("end", "enter")
        assert "[b]Mine" in keyboard.text()
        assert "Did you mean turns?" in keyboard.text(keyboard.screen.query_one("#about"))
        assert keyboard.game is None


@on_screen
async def test_the_tutorial_shows_one_step_at_a_time():
    async with terminal(open_game("tutorial", seed=1), (80, 24)) as keyboard:
        assert "Step 1 of" in keyboard.text()
        await keyboard.enter("briefing")
        assert "Step 1 of" not in keyboard.text()
        assert "Step 2 of" in keyboard.text()
