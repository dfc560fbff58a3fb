"""The table screen: it sends lines to the game, and shows the view that comes back."""

import gc
from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Label

from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands import Vocabulary
from referee.engine.rulings import Entry
from referee.game.game import Game
from referee.game.replies import Reply
from referee.tui import screen_commands, setup_panel
from referee.tui.command_line import CommandLine, Hints
from referee.tui.log import Log
from referee.tui.map import RULER, TableMap
from referee.tui.sidebar import Sidebar
from referee.tui.title_bar import TitleBar

_BARS = 3
"""The title bar, the command line and the hints take a row each."""
_SMALLEST_MAP = 9
_QUIET = 0.06
"""Seconds after which a reply has been painted."""


class TableScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "send('help')", "Help"),
        Binding("f2", "switch_view", "Umpire's view"),
        Binding("f3", "send('setup')", "Set-up mode"),
        Binding("f4", "send('layer')", "Map layer"),
        Binding("ctrl+z", "send('undo')", "Undo", priority=True),
        Binding("ctrl+y", "send('redo')", "Redo", priority=True),
        Binding("shift+up", "send('pan n')", "Pan north", priority=True),
        Binding("shift+down", "send('pan s')", "Pan south", priority=True),
        Binding("shift+left", "send('pan w')", "Pan west", priority=True),
        Binding("shift+right", "send('pan e')", "Pan east", priority=True),
        Binding("pageup", "scroll_log(1)", "Earlier", priority=True),
        Binding("pagedown", "scroll_log(-1)", "Later", priority=True),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        game.vocabulary = Vocabulary([*game.vocabulary.commands, *screen_commands.COMMANDS])
        self.game = game
        self.title_bar, self.map, self.sidebar, self.log_panel = TitleBar(), TableMap(), Sidebar(), Log()
        self.command_line, self.hints = CommandLine(game, self._entered), Hints(game)
        self.setup_panel = setup_panel.SetupPanel(game.vocabulary)
        self._upper = Horizontal(self.map, self.sidebar, self.setup_panel, id="upper")
        self._setting_up = False
        self._shares: tuple[int, int, bool] | None = None
        self._new_card = ""
        """Stays face up until the next command, whatever room it takes."""
        self._reading = False
        """The log has grown to show a long explanation."""

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._upper
        yield self.log_panel
        yield Horizontal(Label(">", id="chevron"), self.command_line, id="typing")
        yield self.hints

    def on_mount(self) -> None:
        game = self.game
        self.log_panel.replace(game.log)
        scenario = game.ruleset.scenario
        welcome = [] if game.log else [Entry(f"{scenario.summary} Type briefing for the story.".strip())]
        self.log_panel.add([*welcome, *(Entry(notice, "warning") for notice in game.notices)])
        self.map.show(game.view, game.question.marks if game.question else ())
        self._show_panels()
        # A watcher, unlike the Changed message, is in time for the same frame.
        self.watch(self.command_line, "value", self._typing)
        self.command_line.focus()

    def on_resize(self) -> None:
        self._share_out_space()

    def _typing(self, value: str) -> None:
        self.command_line.hide_secrets()
        self.hints.show("" if self.command_line.password else value)

    def on_table_map_pointed(self, event: TableMap.Pointed) -> None:
        typed = self.command_line.value.rstrip()
        self.command_line.retype(f"{typed} {event.point} ".lstrip())

    def _entered(self, line: str) -> Reply | None:
        """Enter alone takes a question's default."""
        if line or self.game.question:
            return self.send(line or "=")
        self.action_put_away()
        return None

    def send(self, line: str) -> Reply:
        game, viewer, was_asked = self.game, self.game.viewer, self.game.question is not None
        turn = game.view.turn
        reply = game.send(line, bare_answers=True)
        self._setting_up &= game.view.turn <= turn
        if self._obey(reply.data) and not reply.entries and not reply.changed:
            return reply
        if game.viewer != viewer:
            # Whatever the last view was told goes with it.
            self.log_panel.replace(game.log)
        echo = [Entry(line, "order")] if reply.ok and (not reply.secret or game.viewer == UMPIRE) else []
        self._reading = reply.ok and not reply.changed
        self.log_panel.add([*echo, *reply.entries], from_the_top=self._reading)
        if cards := [entry.text for entry in reply.entries if entry.tone == "card"]:
            self._new_card = cards[-1]
        elif reply.changed and not was_asked:
            self._new_card = ""
        self.map.show(game.view, reply.marks)
        self._show_panels()
        self.set_timer(_QUIET, partial(gc.collect, 2 if game.view.turn != turn else 1))
        return reply

    def _obey(self, data: dict[str, Any]) -> bool:
        """Carries out any of the screen's own commands that the line held."""
        match data:
            case {"zoom_to": (point, span)}:
                self.map.zoom_to(point, span)
            case {"zoom_by": factor}:
                self.map.zoom_by(factor)
            case {"pan": bearing}:
                self.map.pan(bearing)
            case {"layer": wanted}:
                layers = screen_commands.LAYERS
                self.map.shown = wanted or layers[(layers.index(self.map.shown) + 1) % len(layers)]
                self.map.redraw()
                self._show_panels()
            case {"setup": True}:
                self._setting_up = not self._setting_up
                self._show_panels()
            case {"quit": True}:
                self.app.exit()
            case _:
                return False
        return True

    def _show_panels(self) -> None:
        game, view = self.game, self.game.view
        self.title_bar.show(view, game.dice, self.map.shown)
        self.sidebar.show(view, self._new_card)
        self.setup_panel.show(view)
        prompt = view.prompt if view.turn else f"{view.prompt} F3: set-up mode."
        self.log_panel.pin(game.question, setup_panel.PROMPT if self._setting_up else prompt, game.coach.advice)
        self._share_out_space()

    def _share_out_space(self) -> None:
        """The map takes what it can use at its own shape, and the sidebar and the log take the rest."""
        width, height = self.app.size.width, self.app.size.height - _BARS
        ground, least_sidebar = self.game.view.ground, 30 if width >= 76 else 22
        rows_to_column = ground.depth / ground.width / 2
        least_log = max(min(height // 5 + 1, 9), self.log_panel.height_wanted(with_reply=self._reading))
        rows = min(height - least_log, round((width - least_sidebar - RULER) * rows_to_column) + 1)
        spare = width - RULER - round((rows - 1) / rows_to_column)
        shares = (max(rows, 0) * (rows >= min(_SMALLEST_MAP, height // 2)), min(max(spare, least_sidebar), 44) - 2)
        # Setting a style, even to the same value, costs a new layout.
        if self._shares != (*shares, self._setting_up):
            self._shares = (*shares, self._setting_up)
            self._upper.display, self._upper.styles.height = shares[0] > 0, shares[0]
            self.sidebar.styles.width = self.setup_panel.styles.width = shares[1]
            self.sidebar.display, self.setup_panel.display = not self._setting_up, self._setting_up

    def action_send(self, line: str) -> None:
        self.send(line)

    def action_switch_view(self) -> None:
        self.send(f"view {UMPIRE if self.game.viewer == PUBLIC else PUBLIC}")

    def action_scroll_log(self, pages: int) -> None:
        self.log_panel.scroll_pages(pages)

    def action_put_away(self) -> None:
        """First the long explanation or the typed line, then the marks on the map."""
        if self._reading and self.log_panel.height_wanted(with_reply=True) > 8:
            self._reading = False
            self.log_panel.add([])
        elif self.command_line.value:
            self.command_line.value = ""
        else:
            self._reading, self._new_card = False, ""
            self.map.show(self.game.view, self.game.question.marks if self.game.question else ())
        self._show_panels()
