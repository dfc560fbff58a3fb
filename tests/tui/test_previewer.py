"""Previews are worked out on another thread. Here they are held at a gate, so nothing depends on how long they take."""

import threading

import pytest

from referee import open_game
from referee.game.executor import Executor
from tests.screens import Mouse, on_screen, terminal


def skirmish():
    game = open_game("shock-force-blank", seed=1)
    assert game.send("add a squad 10,10; add w1 warriors 60,40; next").ok
    return game


class Gate:
    """Holds each try of a command on another thread until it is opened, and notes how each one ended."""

    def __init__(self, monkeypatch):
        self.reached, self.opened, self.tries = threading.Event(), threading.Event(), []
        attempt = Executor.attempt

        def held(executor, call, *arguments, **named):
            on_screens_thread = threading.current_thread() is threading.main_thread()
            self.tries.append(noted := {"line": call.text, "on screen's thread": on_screens_thread, "ended": False})
            self.reached.set()
            assert on_screens_thread or self.opened.wait(20)
            result = attempt(executor, call, *arguments, **named)
            noted["ended"] = True
            return result

        monkeypatch.setattr(Executor, "attempt", held)

    async def until_reached(self, keyboard):
        while not self.reached.is_set():
            await keyboard.pilot.pause(0.01)

    def column(self, name):
        return [noted[name] for noted in self.tries]


@on_screen
async def test_keys_are_shown_while_a_preview_is_worked_out_and_the_stale_one_is_abandoned(monkeypatch):
    async with terminal(skirmish()) as keyboard:
        gate = Gate(monkeypatch)
        await keyboard.type("move a 2n")
        await gate.until_reached(keyboard)
        await keyboard.type("e")
        assert "> move a 2ne" in keyboard.text()
        assert gate.tries == [{"line": "move a 2n", "on screen's thread": False, "ended": False}]
        gate.opened.set()
        await keyboard.await_preview()
        assert list(zip(gate.column("line"), gate.column("ended"), strict=True))[:2] == [
            ("move a 2n", False),
            ("move a 2ne", True),
        ]
        assert "north-east" in keyboard.text(keyboard.screen.hints)


@pytest.mark.parametrize("gesture", ["drag", "hover"])
@on_screen
async def test_the_mouse_tries_its_lines_off_the_screens_thread(monkeypatch, gesture):
    async with terminal(skirmish()) as keyboard:
        mouse, gate = Mouse(keyboard), Gate(monkeypatch)
        gate.opened.set()
        if gesture == "drag":
            await mouse.hold(mouse.at("a.1"), mouse.at((14, 14)))
        else:
            await keyboard.type("move a to ")
            await mouse.hover(mouse.at((14, 14)))
        await keyboard.await_preview()
        assert mouse.previewed("ghost")
        assert set(gate.column("on screen's thread")) == {False}


@on_screen
async def test_enter_takes_over_the_work_on_its_own_line_and_gives_the_same_game(monkeypatch):
    plain = skirmish()
    plain.send("move a 2n")
    async with terminal(skirmish()) as keyboard:
        gate = Gate(monkeypatch)
        gate.opened.set()
        await keyboard.type("move a 2n")
        # The first try is the preview, and the second is the work ahead.
        while len(gate.tries) < 2:
            await keyboard.pilot.pause(0.01)
        await keyboard.enter("")
        assert gate.column("on screen's thread") == [False, False]
        assert keyboard.game.position.state == plain.position.state


@on_screen
async def test_an_answer_is_worked_out_while_it_is_typed(monkeypatch):
    plain, game = skirmish(), skirmish()
    for each in (plain, game):
        assert each.send("dice table; add w2 warriors 16,10; fire a w2").question
    plain.send("kill 1", bare_answers=True)
    async with terminal(game) as keyboard:
        gate = Gate(monkeypatch)
        gate.opened.set()
        await keyboard.type("= kill 1")
        await gate.until_reached(keyboard)
        await keyboard.enter("")
        assert gate.column("on screen's thread") == [False]
        assert game.position.table == plain.position.table


@on_screen
async def test_a_line_can_be_sent_while_another_is_being_previewed(monkeypatch, home):
    plain = skirmish()
    plain.send("move a 2ne")
    async with terminal(skirmish()) as keyboard:
        gate = Gate(monkeypatch)
        await keyboard.type("move a 2n")
        await gate.until_reached(keyboard)
        await keyboard.type("e")
        gate.opened.set()
        await keyboard.enter("")
        assert keyboard.game.position.state == plain.position.state
    assert not (home / "errors.log").exists()
