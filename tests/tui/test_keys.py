"""The screen can be worked in a terminal that keeps the function keys for itself, and from the keypad."""

import ast
import re
from pathlib import Path

import pytest
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.screen import Screen

from referee import open_game, tui
from referee.tui.keys import SHORTCUTS
from referee.tui.table_screen import TableScreen
from referee.web import serving
from tests.screens import on_screen, terminal

KEYPAD = dict(zip([*range(57399, 57414), 57415, 57416], "0123456789./*-+=,", strict=True))
"""From the kitty protocol's table of functional keys."""
KEYPAD_ENTER = 57414
TYPED = {
    "F1": "help",
    "F2": "view",
    "F3": "setup",
    "F4": "layer",
    "F5": "overlay",
    "F6": "pages",
    "F7": "camera",
    "^Q": "quit",
}


@pytest.fixture(autouse=True)
def _any_port(monkeypatch):
    monkeypatch.setattr(serving, "PORT", 0)


async def send_bytes(keyboard, text):
    for event in XTermParser().feed(text):
        keyboard.app.post_message(event)
    await keyboard.type("")


@on_screen
async def test_every_key_of_the_keypad_types_its_sign(umpire):
    async with terminal(umpire.game) as keyboard:
        for modifiers in ("", ";129", ";193"):
            await keyboard.type("note ")
            await send_bytes(keyboard, "".join(f"\x1b[{code}{modifiers}u" for code in KEYPAD))
            assert keyboard.typed == "note " + "".join(KEYPAD.values())
            await send_bytes(keyboard, f"\x1b[{KEYPAD_ENTER}{modifiers}u")
            assert keyboard.typed == ""
        await send_bytes(keyboard, "\x1b[57413;129u")
        assert (keyboard.typed, keyboard.screen.map.overflows) == ("", True)
        # A German keypad says that its decimal key is a comma.
        await send_bytes(keyboard, "1\x1b[57409;129;44u")
        assert keyboard.typed == "1,"


def test_every_key_that_a_terminal_may_keep_is_listed_with_a_line():
    bound = {binding.key for binding in TableScreen.BINDINGS} - {"pageup", "pagedown"}
    listed = {shortcut.key.lower() for shortcut in SHORTCUTS}
    assert bound - listed == {"shift+down", "shift+left", "shift+right"}


@on_screen
async def test_each_listed_line_does_what_its_key_does():
    async def after(act):
        game = open_game("bug-hunt", seed=1, view="public")
        game.send("place a.1 12,40; place a.1 12,41; undo")
        async with terminal(game, (80, 24)) as keyboard:
            table = keyboard.screen
            await keyboard.enter("select a; zoom 30,20")

            def seen():
                panels = (table.map.viewport, table.map.shown, bool(table.map.overlay), table.setup_panel.display)
                return (
                    *panels,
                    type(keyboard.app.screen_stack[-1]),
                    game.viewer,
                    game.position.state,
                    "PgDn" in keyboard.text(),
                )

            before = seen()
            await act(keyboard)
            await keyboard.type("")
            assert seen() != before
            return seen()

    for line, key, _ in (shortcut for shortcut in SHORTCUTS if re.match(r"F\d|Shift", shortcut.key)):
        pressed = await after(lambda keyboard, key=key: keyboard.type("", key.lower()))
        assert await after(lambda keyboard, line=line: keyboard.enter(line)) == pressed, key


@on_screen
async def test_a_key_is_never_shown_without_its_typed_form(umpire):
    async with terminal(umpire.game, (200, 50)) as keyboard:
        await keyboard.enter("add a trooper 5,5")
        named = set()
        for line in ("overlay a.1", "setup", "setup; keys"):
            await keyboard.enter(line)
            for row in keyboard.rows():
                for key in re.findall(r"F\d|\^Q", row):
                    named.add(key)
                    assert re.search(rf"{TYPED[key]}[ a-z]*\(?{re.escape(key)}", row), row
        assert named == set(TYPED)


@on_screen
async def test_ctrl_c_says_how_to_quit(umpire):
    async with terminal(umpire.game) as keyboard:
        await keyboard.press("ctrl+c")
        assert ["type quit" in notice.message for notice in keyboard.app._notifications] == [True]


def test_textuals_private_names_are_used_in_one_file():
    private = {name for name in (*dir(App()), *dir(Screen)) if re.match("_[a-z]", name)}
    used = {
        (path.name, name)
        for path in Path(tui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if (name := getattr(node, "attr", None) or getattr(node, "name", None)) in private
    }
    assert used == {("textual_internals.py", "_dispatch_message"), ("textual_internals.py", "_handle_exception")}
