"""The screen outlives its own faults, and whatever is pasted into it."""

from textual import events

from referee import open_game
from referee.game import game as game_module
from referee.game.game import Game
from referee.tui.app import RefereeApp
from referee.tui.pointer import Pointer
from referee.tui.start_screen import StartScreen
from tests.screens import Mouse, on_screen, terminal

SMALL = (80, 24)


def duel():
    game = open_game("shock-force-blank", seed=1, dice="table")
    assert game.send("add a trooper 10,10; add w1 warrior 19,10; view public").ok
    return game


def fail(*arguments, **named):
    raise ZeroDivisionError


def logged(home):
    return (home / "errors.log").read_text(encoding="utf-8").count("\nZeroDivisionError")


def place_of(name, game):
    return game.position.state.models[name].at


@on_screen
async def test_a_panel_that_cannot_be_drawn_is_logged_once_and_the_game_goes_on(monkeypatch, home):
    async with terminal(duel(), faults=True) as keyboard:
        with monkeypatch.context() as patch:
            patch.setattr("referee.tui.map.table_map.draw", fail)
            await keyboard.enter("place a 10,11", "place a 10,12")
            assert "The game is safe. Details are in" in keyboard.text()
        await keyboard.enter("place a 10,13")
        assert place_of("a.1", keyboard.game) == (10, 13)
        assert "w1" in keyboard.text(keyboard.screen.map)
    assert logged(home) == 1


@on_screen
async def test_a_key_or_a_click_that_meets_a_fault_is_dropped_and_the_next_one_works(monkeypatch, home):
    async with terminal(duel(), SMALL, faults=True) as keyboard:
        mouse = Mouse(keyboard)
        with monkeypatch.context() as patch:
            patch.setattr(Game, "completions", fail)
            patch.setattr(Pointer, "click", fail)
            patch.setattr("referee.tui.links_screen.LinksScreen.__init__", fail)
            await keyboard.press("tab", "f6")
            await mouse.click(mouse.at("a.1"))
            assert "fault of its own" in keyboard.text()
        await mouse.click(mouse.at("a.1"))
        await keyboard.type("coh", "tab")
        assert (keyboard.screen.selection, keyboard.typed) == (("a", ""), "cohesion ")
    assert logged(home) == 3


@on_screen
async def test_a_save_whose_table_cannot_be_shown_opens_and_can_be_undone(monkeypatch, home):
    game, view_for = duel(), game_module.view_for
    game.send("add jinx trooper 5,5")
    monkeypatch.setattr(
        game_module, "view_for", lambda state, *more: fail() if "jinx" in state.units else view_for(state, *more)
    )
    async with terminal(game, SMALL, faults=True) as keyboard:
        assert "Type undo to go back" in keyboard.text()
        await keyboard.enter("undo")
        assert "public view" in keyboard.text()
        assert "w1" in keyboard.text(keyboard.screen.map)
    assert logged(home)


@on_screen
async def test_a_fault_in_leaving_the_umpires_view_leaves_none_of_it_on_the_screen(monkeypatch):
    async with terminal(open_game("vip-hunt", seed=1), faults=True) as keyboard:
        assert "14 cards left" in keyboard.text()
        monkeypatch.setattr(keyboard.screen.title_bar, "show", fail)
        await keyboard.enter("view public")
        await keyboard.pilot.resize_terminal(110, 38)
        assert (keyboard.game.viewer, keyboard.typed) == ("public", "")
        assert "cards left" not in keyboard.text()


@on_screen
async def test_the_start_screen_outlives_a_fault(monkeypatch, home):
    monkeypatch.setattr(StartScreen, "_look_at", fail)
    async with terminal(size=SMALL, faults=True) as keyboard:
        assert ["fault of its own" in notice.message for notice in keyboard.app._notifications] == [True]
        await keyboard.press("enter")
        assert keyboard.game.journal.path.parent == home / "saves"


def test_a_screen_that_cannot_be_built_ends_with_a_message_and_no_traceback(monkeypatch, home, capsys):
    monkeypatch.setattr("referee.tui.app.TableScreen.__init__", fail)
    app = RefereeApp(duel())
    app.run(headless=True)
    shown = " ".join(capsys.readouterr().err.split())
    assert (app.return_code, logged(home)) == (2, 1)
    assert "The game is safe, and referee run can play it" in shown
    assert "Traceback" not in shown


@on_screen
async def test_pasted_lines_become_one_chain_that_waits_for_enter():
    async with terminal(duel(), SMALL) as keyboard:
        keyboard.app.post_message(events.Paste("\ufeffplace\ta 10,12 # first\r\n\r\nnote \x1b[2Jhello\r\n"))
        await keyboard.type("")
        assert (keyboard.typed, place_of("a.1", keyboard.game)) == ("place a 10,12; note [2Jhello", (10, 10))
        await keyboard.enter("")
        assert place_of("a.1", keyboard.game) == (10, 12)

        await keyboard.type("note ")
        for pasted in ("one\ttwo\x07\n", "x" * 3990, "note x\n" * 100_000):
            keyboard.app.post_message(events.Paste(pasted))
        await keyboard.type("")
        assert keyboard.typed == "note one two "
        assert "too much to paste" in keyboard.text()
