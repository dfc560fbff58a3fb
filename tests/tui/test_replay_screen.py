from contextlib import asynccontextmanager
from functools import partial

import pytest

from referee import open_game
from referee.saves.scenes import scenes_of
from referee.saves.timeline import read_timeline
from referee.tui.app import RefereeApp
from referee.tui.replay_screen import ReplayScreen
from tests.screens import Keyboard, Mouse, on_screen

GAME = (
    "add a trooper 10,10",
    "add w1 warrior 18,10",
    "next",
    "move a 2e",
    "fire a w1",
    "= 12 v 5",
    "next",
    "move a 1n",
)


@pytest.fixture
def save(tmp_path):
    with open_game("shock-force-blank", seed=1, dice="table", save=(path := tmp_path / "game.referee")) as game:
        for line in GAME:
            assert game.send(line).ok, line
    return path


@asynccontextmanager
async def replaying(path, size=(120, 40)):
    timeline = read_timeline(path)
    app = RefereeApp(screen=partial(ReplayScreen, timeline, scenes_of(timeline, "public"), 0, []))
    async with app.run_test(size=size) as pilot:
        await pilot.pause(0)
        yield Keyboard(pilot)
    assert app.last_fault is None


@on_screen
async def test_the_keys_step_by_order_and_by_turn_and_stop_at_the_ends(save):
    keys = ["left", "right", "down", "down", "down", "right", "up", "up", "left", "home", "end"]
    visited = []
    async with replaying(save, (80, 24)) as keyboard:
        for key in keys:
            await keyboard.press(key)
            visited.append(keyboard.screen.step)
        assert "Step 7 of 7" in keyboard.text()
    assert visited == [0, 1, 3, 6, 7, 7, 6, 3, 2, 0, 7]


@on_screen
async def test_a_step_reached_from_either_side_shows_its_ruling_and_its_working(save):
    async with replaying(save) as keyboard:
        await keyboard.press("end", "left", "left")
        backward = keyboard.text()
        await keyboard.press("left", "right")
        assert keyboard.text() == backward
        assert all(words in backward for words in ("> fire a w1", "a.1→w1.1", "Take off w1.1", "Why"))
        await keyboard.press("w")
        assert "[conversion]" in keyboard.text()


@on_screen
async def test_a_click_on_the_slider_goes_there(save):
    async with replaying(save) as keyboard:
        slider = keyboard.screen.slider.region
        await Mouse(keyboard).click((slider.right - 2, slider.y))
        assert keyboard.screen.step == 7


@on_screen
async def test_a_branch_is_written_beside_the_save_and_never_over_it(save):
    before = save.read_bytes()
    async with replaying(save) as keyboard:
        await keyboard.press("down", "right", "b")
        offered, keyboard.screen.file_name.value = keyboard.screen.file_name.value, str(save)
        await keyboard.press("enter")
        assert "already exists" in keyboard.text()
        await keyboard.press("escape", "b", "enter")
    assert (offered, save.read_bytes()) == (str(save.with_name("game-branch-1.referee")), before)
    with open_game(offered) as game:
        assert [(model.name, model.at.x) for model in game.view.models] == [("a.1", 12), ("w1.1", 18)]


@on_screen
async def test_while_tracking_was_off_the_rosters_take_the_maps_place(save):
    with open_game(save) as game:
        assert game.send("set tracking off").ok
    async with replaying(save) as keyboard:
        await keyboard.press("end")
        assert ("trooper" in keyboard.text(), "48╶" in keyboard.text()) == (True, False)
        await keyboard.press("left")
        assert "48╶" in keyboard.text()
