"""Whatever can be opened over the table fits a small terminal, changes nothing, and shows names as they are."""

import pytest

from referee import open_game
from referee.web import serving
from tests.screens import on_screen, terminal

DIALOGS = {
    "help": ("f1", ["next, n", "PgDn"], "escape"),
    "set-up": ("f3", ["Set-up mode", "(F3) goes back"], "f3"),
    "links": ("f6", ["1 Public", "http://127.0.0.1", "L open to phones", "Esc back"], "escape"),
}
"""The key that opens each, its subject and its buttons, and the key that closes it."""


@pytest.fixture(autouse=True)
def _any_port(monkeypatch):
    monkeypatch.setattr(serving, "PORT", 0)


@on_screen
async def test_each_dialog_fits_a_small_or_resized_terminal_and_opening_it_changes_nothing():
    game = open_game("vip-hunt", seed=1, view="public")
    game.send("next")
    before = game.position.state, game.position.history, game.log
    async with terminal(game, (80, 24)) as keyboard:
        for key, words, back in DIALOGS.values():
            await keyboard.type("", key)
            for size in ((60, 20), (80, 24)):
                await keyboard.pilot.resize_terminal(*size)
                await keyboard.type("")
                assert [word for word in words if word not in keyboard.text()] == [], (key, size)
            await keyboard.type("", back)
            assert words[-1] not in keyboard.text()

        await keyboard.pilot.resize_terminal(60, 20)
        await keyboard.enter("select a")
        assert "» reserve a" in keyboard.text()
        await keyboard.type("fire a w1", "f4", "f5", "f2", "f2", "escape", "escape")
        assert (keyboard.typed, keyboard.screen.selection) == ("", ("", ""))
    assert (game.position.state, game.position.history, game.log) == before


@on_screen
async def test_the_start_screen_and_the_links_show_brackets_literally_at_any_size(home):
    title = "[/] [red] [b"
    (home / "scenarios").mkdir(parents=True)
    text = f'ruleset = "shock-force"\ntitle = "{title}"\n[house-rules.sides.mi]\ntitle = "M{title}"'
    (home / "scenarios" / "mine.toml").write_text(text, encoding="utf-8")
    async with terminal(size=(80, 24)) as keyboard:
        await keyboard.pilot.resize_terminal(60, 20)
        await keyboard.press("end")
        assert keyboard.text().count(title) == 2
        assert "Enter start" in keyboard.text()
        await keyboard.press("enter", "f6")
        assert f"2 M{title}" in keyboard.text()
