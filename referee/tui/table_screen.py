"""The table screen: it sends lines to the game, and shows the view that comes back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Label

from referee.common import collector
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.commands.calls import Call
from referee.engine.commands.command import Kind
from referee.engine.rulings import Entry
from referee.engine.views import View
from referee.game.crashes import log_crash
from referee.game.game import Game
from referee.game.overlay import overlay_of
from referee.game.position import Position
from referee.game.previews import orders_for
from referee.game.replies import OpenQuestion, Reply
from referee.geometry.notation import direction_name
from referee.tui import screen_commands
from referee.tui.command_line import SUBMIT, CommandLine, Hints
from referee.tui.controls import ScreenControls
from referee.tui.lines import Lines
from referee.tui.map_panel import MapPanel
from referee.tui.page_lines import ScreenThread
from referee.tui.panels import setup_panel
from referee.tui.panels.log import Log
from referee.tui.panels.roster_board import RosterBoard
from referee.tui.panels.sidebar import Menu, Sidebar
from referee.tui.panels.title_bar import TitleBar
from referee.tui.pointer import Pointer
from referee.tui.previewer import Previewer
from referee.tui.surfaces import PANELS
from referee.tui.textual_internals import Guarded
from referee.web.serving import Pages

_BARS = 3
"""The title bar, the command line and the hints take a row each."""
_SMALLEST_MAP = 9
_QUIET = 0.06
"""Seconds after which a reply has been painted."""
_LOOK_AT_SAVE = 3
"""Seconds between looks at the save's file, which another program may have moved or changed."""


def _answers(question: OpenQuestion) -> list[str]:
    """The likeliest, to be clicked. Examples of dice are not answers."""
    counts = [f"kill {count}" for count in range(1, 5)] if "miss" in question.examples else []
    plain = (example for example in question.examples if " v " not in example and not (counts and "kill" in example))
    return [*(f"= {answer}" for answer in (*plain, *counts)), "="]


class TableScreen(Guarded, Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f1", "send('help')", "Help"),
        Binding("f2", "switch_view", "Umpire's view"),
        Binding("f3", "send('setup')", "Set-up mode"),
        Binding("f4", "send('layer')", "Map layer"),
        Binding("f5", "send('overlay')", "Sight and reach"),
        Binding("f6", "links", "Players' pages"),
        Binding("ctrl+z", "send('undo')", "Undo", priority=True),
        Binding("ctrl+y", "send('redo')", "Redo", priority=True),
        Binding("shift+up", "pan(0)", "Pan up", priority=True),
        Binding("shift+right", "pan(90)", "Pan right", priority=True),
        Binding("shift+down", "pan(180)", "Pan down", priority=True),
        Binding("shift+left", "pan(270)", "Pan left", priority=True),
        Binding("pageup", "scroll_log(1)", "Earlier", priority=True),
        Binding("pagedown", "scroll_log(-1)", "Later", priority=True),
    ]

    def __init__(self, game: Game, pages: Pages) -> None:
        super().__init__()
        game.learn(screen_commands.COMMANDS)
        self.game, self.pages = game, pages
        self.map: MapPanel = PANELS[game.ruleset.surface_type]()
        self.title_bar, self.sidebar, self.log_panel = TitleBar(), Sidebar(self.map), Log()
        self.command_line, self.hints = CommandLine(game, self._entered, self.warn), Hints(game)
        self.setup_panel = setup_panel.SetupPanel(game.vocabulary)
        self.map.gestures = self.pointer = Pointer(self)
        self.previewer = Previewer(game, self.command_line, self.hints, self.map)
        self.selection: tuple[str, str] = ("", "")
        """A unit or a model, and its target."""
        self._upper = Horizontal(self.map, self.sidebar, self.setup_panel, id="upper")
        self.rosters = RosterBoard()
        self._setting_up = False
        self._shares: tuple[int, int, bool] | None = None
        self._new_card = ""
        """Stays face up until the next command, whatever room it takes."""
        self._reading = False
        """The log has grown to show a long explanation."""
        self._overlaid = ""
        self._warned: set[str] = set()
        self._overtaken = False
        """A page has answered or opened a question since the umpire began to type."""
        self._stale = False
        """A fault has kept the panels from being brought up to date."""

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield self._upper
        yield self.rosters
        yield self.log_panel
        yield Horizontal(Label(">", id="chevron"), self.command_line, id="typing")
        yield self.hints

    def on_mount(self) -> None:
        game = self.game
        self.log_panel.replace(game.log)
        scenario = game.ruleset.scenario
        welcome = [] if game.log else [Entry(f"{scenario.summary} Type briefing for the story.".strip())]
        self.log_panel.add([*welcome, *(Entry(notice, "warning") for notice in game.notices)])
        # A watcher, unlike the Changed message, is in time for the same frame.
        self.watch(self.command_line, "value", self._typing)
        self.command_line.focus()
        self.pages.writing = ScreenThread(self.call_later, self._showing_what_changes)
        self.set_interval(_LOOK_AT_SAVE, self._show_notices)
        if view := self._view():
            self.map.show(view, game.question.marks if game.question else ())
            self._show_panels()

    def on_unmount(self) -> None:
        self.previewer.close()

    def on_resize(self) -> None:
        self._share_out_space()

    # Faults

    def warn(self, text: str) -> None:
        """Once for each line that is sent, as showing it may meet the same fault again."""
        if text not in self._warned:
            self._warned.add(text)
            self.log_panel.add_to_reply(Entry(text, "warning"))

    def _show_notices(self) -> None:
        for notice in self.game.take_notices():
            self.log_panel.add_to_reply(Entry(notice, "warning"))

    def _view(self) -> View | None:
        try:
            view = self.game.view
        except Exception:
            self._put_panels_away()
            self.log_panel.pin(self.game.question, "Type undo to go back to a table that can be shown.", "")
            self.warn(f"Referee hit a fault of its own in showing the table. The game is safe. {log_crash('view')}")
            return None
        if self._stale:
            self._stale, self.title_bar.visible = False, True
        return view

    def _put_panels_away(self) -> None:
        """They would show an earlier table, or another view's secrets."""
        self._stale, self._shares = True, None
        self.title_bar.visible = self._upper.display = self.rosters.display = False

    # Sending

    def _typing(self, value: str) -> None:
        self.command_line.hide_secrets()
        self._overtaken &= bool(value)
        self.pointer.aiming &= value.endswith(" ")
        self.hints.show("" if self.command_line.password else value)
        self.previewer.show(value)

    def on_lines_chosen(self, event: Lines.Chosen) -> None:
        if event.line == SUBMIT:
            self.command_line.submit()
        elif event.line.endswith(" "):
            self.command_line.retype(event.line)
            self.pointer.aiming = True
        else:
            self.send(event.line, by_mouse=True)

    def on_lines_hovered(self, event: Lines.Hovered) -> None:
        self.previewer.show(event.line or self.command_line.value)

    def _entered(self, line: str) -> Reply | None:
        """Enter alone takes a question's default."""
        overtaken, self._overtaken = self._overtaken, False
        part = self.game.vocabulary.parse(line)
        if overtaken and not (isinstance(part, Call) and part.matches and part.command.kind is not Kind.ORDER):
            warning = "The question changed while you typed. If your line still holds, press Enter again."
            self.log_panel.add_to_reply(Entry(warning, "warning"))
            return None
        if line or self.game.question:
            return self.send(line or "=")
        self.action_put_away()
        return None

    def send(self, line: str, *, by_mouse: bool = False) -> Reply:
        self.previewer.stop(sending=line)
        game, before, viewer, self._warned = self.game, self.game.position, self.game.viewer, set()
        reply = game.send(line, bare_answers=True)
        if links := reply.data.get("links"):
            # A private link must not stay in the log for all to read.
            self.show_links(next(iter(links)))
            reply = replace(reply, entries=[e for e in reply.entries if not any(x in e.text for x in links.values())])
        if game.viewer != viewer:
            # Whatever the last view was told goes with it.
            self.log_panel.replace(game.log)
        try:
            self._show_reply(line, reply, before, by_mouse=by_mouse, new_view=game.viewer != viewer)
        except Exception as error:
            # The line stands, so it must not be left on the command line to be sent again.
            self._put_panels_away()
            self.report_fault(error)
        return reply

    def _show_reply(self, line: str, reply: Reply, before: Position, *, by_mouse: bool, new_view: bool) -> None:
        game, turn, was_turn = self.game, self.game.position.table.turn, before.table.turn
        self._setting_up &= turn <= was_turn
        if reply.requests and not (reply.entries or reply.changed or self._stale or new_view):
            self._obey(reply.requests)
            return
        line = reply.read_as or line
        shown = (reply.ok or by_mouse) and (not reply.secret or game.viewer == UMPIRE)
        # The map must not change its size under the mouse.
        self._reading = reply.ok and not reply.changed and (not by_mouse or line in ("help", "keys"))
        self.log_panel.add(
            [Entry(line, "order"), *reply.entries] if shown else [*reply.entries], from_the_top=self._reading
        )
        if cards := [entry.text for entry in reply.entries if entry.tone == "card"]:
            self._new_card = cards[-1]
        elif reply.changed and not before.paused:
            self._new_card = ""
        if not (view := self._view()):
            return
        self.map.show(view, reply.marks)
        if reply.changed or new_view:
            self._follow(still_acting=turn == was_turn and line.startswith(("m ", "move ", "=", "undo")))
        if by_mouse and reply.changed and game.question:
            self.sidebar.menu = Menu("Answer", _answers(game.question))
        self._obey(reply.requests)
        self._show_panels()
        self.set_timer(_QUIET, partial(collector.collect_while_idle, thoroughly=turn != was_turn))

    @contextmanager
    def _showing_what_changes(self) -> Iterator[None]:
        """For a line from a page. The umpire's own line, selection and view stay as they are."""
        game, before, said = self.game, self.game.position, len(self.game.entries)
        yield
        if game.position is before:
            return
        news = [entry for entry in game.entries[said:] if may_see(game.viewer, entry.audience)]
        typed, question = self.command_line.value, game.question
        self._overtaken |= bool(typed) and game.position.paused is not before.paused
        if news:
            self._reading = False
            self._new_card = next((entry.text for entry in reversed(news) if entry.tone == "card"), "")
            self.log_panel.add(news)
        if view := self._view():
            marks = [mark for entry in news if entry.ruling for mark in entry.ruling.marks]
            self.map.show(view, [*marks, *(question.marks if question else ())])
            self._follow(still_acting=True)
            self._show_panels()
            self._typing(typed)

    def _follow(self, *, still_acting: bool) -> None:
        """Keeps the selection and the overlay true to a table that has changed."""
        if self.sidebar.menu:
            self.select(*(self.selection if still_acting else ()))
        if self._overlaid:
            self.map.overlay = overlay_of(self.game, self._overlaid)

    def select(self, who: str = "", target: str = "") -> None:
        view = self.game.view
        self.map.selected = [model.name for model in view.models if who in (model.name, model.unit)]
        self.selection = (who, target) if self.map.selected else ("", "")
        self.sidebar.menu = None
        if self.map.selected:
            orders = [*(orders_for(self.game, who, target) if target else ()), *orders_for(self.game, who)]
            templates = [f"blast {name} " for name in view.words.get("template", ())]
            self.sidebar.menu = Menu(f"{who} ▸ {target}" if target else who, [*orders, *templates])
        if self.map.shades_selection:
            self._overlaid = next(iter(self.map.selected), "")
            self._show_overlay(asked_for=False)
        self.sidebar.selected = self.selection
        self.map.redraw()
        self.sidebar.redraw()

    def toggle_overlay(self, name: str) -> None:
        self._overlaid = name or ("" if self._overlaid else next(iter(self.map.selected), ""))
        self._show_overlay(asked_for=bool(name or not self.map.overlay))

    def toggle_setup(self) -> None:
        self._setting_up = not self._setting_up

    def show_links(self, audience: str = PUBLIC) -> None:
        from referee.tui.links_screen import LinksScreen

        self.app.push_screen(LinksScreen(self.game, self.pages, audience))

    def quit(self) -> None:
        self.app.exit()

    def _obey(self, requests: Sequence[Callable[[ScreenControls], None]]) -> None:
        for request in requests:
            request(self)
        if requests:
            self.map.redraw()
            self._show_panels()

    def _show_overlay(self, *, asked_for: bool) -> None:
        self.map.overlay = overlay_of(self.game, self._overlaid)
        if asked_for:
            seen = f"What {self._overlaid} {self.map.overlay_key}"
            key = f"{seen}, and where it can move is dotted. Type overlay (F5) to put it away."
            self.log_panel.add([Entry(key if self.map.overlay else "Name a model on the surface: overlay a.1")])

    # Laying out

    def _show_panels(self) -> None:
        game, view = self.game, self.game.view
        self.title_bar.show(view, game.dice, self.map.shown)
        self.sidebar.show(view, self._new_card)
        self.rosters.show(view, self._new_card)
        self.hints.redraw()
        self.setup_panel.show(view)
        prompt = view.prompt if view.turn else f"{view.prompt} Set-up mode: setup (F3)."
        self.log_panel.pin(game.question, setup_panel.PROMPT if self._setting_up else prompt, game.tutorial.advice)
        self._share_out_space()

    def _share_out_space(self) -> None:
        """The map takes what it can use at its own shape, and the sidebar and the log take the rest."""
        if self._stale:
            return
        width, height = self.app.size.width, self.app.size.height - _BARS
        least_sidebar = 30 if width >= 76 else 22
        least_log = max(min(height // 5 + 1, 9), self.log_panel.height_wanted(with_reply=self._reading))
        self.rosters.display = not (self.game.view.tracked or self._setting_up)
        if self.rosters.display:
            self._shares, self._upper.display = None, False
            self.rosters.styles.height = max(min(height // 2 + 1, height - least_log), 0)
            return
        columns, rows = self.map.room_wanted(width - least_sidebar, height - least_log)
        spare = width - columns
        shares = (
            max(rows, 0) if rows >= min(_SMALLEST_MAP, height // 2) else 0,
            min(max(spare, least_sidebar), 44) - 2,
        )
        # Setting a style, even to the same value, costs a new layout.
        if self._shares != (*shares, self._setting_up):
            self._shares = (*shares, self._setting_up)
            self._upper.display, self._upper.styles.height = shares[0] > 0, shares[0]
            self.sidebar.styles.width = self.setup_panel.styles.width = shares[1]
            self.sidebar.display, self.setup_panel.display = not self._setting_up, self._setting_up

    # Keys

    def action_send(self, line: str) -> None:
        self.send(line)

    def action_pan(self, on_screen: int) -> None:
        self.send(f"pan {direction_name((on_screen + self.map.up) % 360)}")

    def action_switch_view(self) -> None:
        self.send(f"view {UMPIRE if self.game.viewer == PUBLIC else PUBLIC}")

    def action_links(self) -> None:
        self.show_links()

    def action_scroll_log(self, pages: int) -> None:
        self.log_panel.scroll_pages(pages)

    def action_put_away(self) -> None:
        """First the long explanation or the typed line, then the selection and the marks on the map."""
        if self._reading and self.log_panel.height_wanted(with_reply=True) > 8:
            self._reading = False
            self.log_panel.add([])
        elif self.command_line.value:
            self.command_line.value = ""
        else:
            self._reading, self._new_card = False, ""
            self.select()
            self.map.show(self.game.view, self.game.question.marks if self.game.question else ())
        self._show_panels()
