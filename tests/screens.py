"""Drives the real screens by key presses."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual import events

from referee.tui.app import RefereeApp


def on_screen(test):
    """Runs an async test."""

    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


class Keyboard:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def screen(self):
        return self.app.screen

    @property
    def game(self):
        return self.app.game

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause(0)

    async def type(self, text, *more):
        """As fast as a practised umpire: the pilot's own presses wait for the screen after each key."""
        for character in text:
            name = {" ": "space", "+": "plus", "-": "minus"}.get(character, character)
            self.app.post_message(events.Key(name, character))
        for key in more:
            self.app.post_message(events.Key(key, None))
        # The first wait lets the keys reach the command line; the second, what they set off.
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def enter(self, *lines):
        for line in lines:
            await self.type(line, "enter")

    @property
    def typed(self):
        return self.screen.command_line.value

    def rows(self, widget=None):
        if widget:
            return [widget.render_line(y).text for y in range(widget.size.height)]
        return [strip.text for strip in self.screen._compositor.render_strips()]

    def text(self, widget=None):
        """What can be read, with wrapped lines joined."""
        return " ".join(" ".join(self.rows(widget)).split())


@asynccontextmanager
async def terminal(game=None, size=(120, 40)):
    app = RefereeApp(game)
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause(0)
            await pilot.pause(0)
            yield Keyboard(pilot)
    finally:
        if app.game:
            app.game.close()
