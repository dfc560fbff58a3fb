"""Drives the real screens by key presses and the mouse."""

import asyncio
import functools
from contextlib import asynccontextmanager

from textual import events

from referee.geometry.points import Point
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

    async def await_preview(self):
        while self.screen.previewer.waiting:
            await self.pilot.pause(0.01)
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
async def terminal(game=None, size=(120, 40), *, faults=False):
    """The screen outlives its own faults, so one that a test does not expect is raised here."""
    app = RefereeApp(game)
    try:
        async with app.run_test(size=size) as pilot:
            await pilot.pause(0)
            await pilot.pause(0)
            yield Keyboard(pilot)
    finally:
        if app.game:
            app.game.close()
        if app.last_fault and not faults:
            raise app.last_fault


class Mouse:
    def __init__(self, keyboard):
        self.keyboard, self.pilot, self.game = keyboard, keyboard.pilot, keyboard.game

    @property
    def screen(self):
        return self.keyboard.screen

    def at(self, where):
        """The screen's cell for a point of the table, or for a model."""
        table = self.screen.map
        point = Point(*where) if isinstance(where, tuple) else self.model(where).at
        column, row = table.viewport.cell(point)
        return table.region.x + table.left_edge + column, table.region.y + row

    def on(self, hex):
        """The screen's cell for a hex."""
        (column, row), region = self.screen.map.cell_of(hex), self.screen.map.region
        return region.x + column, region.y + row

    def model(self, name):
        return next(model for model in self.game.view.models if model.name == name)

    def middle(self, unit):
        places = [model.at for model in self.game.view.models if model.unit == unit]
        return tuple(sum(parts) / len(places) for parts in zip(*places, strict=True))

    def words(self, text):
        """The cell in which this text begins, lowest on the screen."""
        y, row = next((y, row) for y, row in reversed(list(enumerate(self.keyboard.rows()))) if text in row)
        return row.index(text), y

    async def _post(self, kind, cell, button=0):
        x, y = cell
        self.keyboard.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, screen_x=x, screen_y=y))
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def click(self, cell, button=1):
        await self._post(events.MouseDown, cell, button)
        await self._post(events.MouseUp, cell, button)

    async def choose(self, text):
        await self.click(self.words(text))

    async def hover(self, cell):
        await self._post(events.MouseMove, cell)
        await self.keyboard.await_preview()

    async def hold(self, start, end, button=1):
        await self._post(events.MouseDown, start, button)
        await self._post(events.MouseMove, end, button)

    async def drag(self, start, end, button=1):
        await self.hold(start, end, button)
        await self._post(events.MouseUp, end, button)

    async def wheel(self, cell, kind=events.MouseScrollUp):
        await self._post(kind, cell)

    @property
    def log(self):
        return self.keyboard.text(self.screen.log_panel)

    @property
    def menu(self):
        return [row[2:].strip() for row in self.keyboard.rows(self.screen.sidebar) if row.startswith("»")]

    @property
    def hint(self):
        return self.keyboard.text(self.screen.hints)

    def previewed(self, kind):
        return [mark for mark in self.screen.map.preview or () if mark.kind == kind]
