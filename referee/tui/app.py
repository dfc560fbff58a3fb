"""The application: the start screen, then the table screen."""

import codecs
import sys
from typing import Any, ClassVar

from rich.text import Text
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.theme import Theme
from textual.widget import Widget

from referee.common import collector
from referee.common.wording import printable
from referee.game.crashes import log_crash
from referee.game.game import Game
from referee.tui import colours
from referee.tui.guard import guard
from referee.tui.keyboard import read_keys_as
from referee.tui.table_screen import TableScreen
from referee.web.serving import Pages

_THEME = Theme(
    name="referee",
    primary=colours.ACCENT,
    foreground=colours.TEXT,
    background=colours.BACKGROUND,
    surface=colours.BACKGROUND,
    panel=colours.PANEL,
)


class RefereeApp(App[None]):
    TITLE = "Referee"
    CSS_PATH = "referee.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "quit", "Quit", priority=True)]

    def __init__(self, game: Game | None = None, pages: Pages | None = None) -> None:
        super().__init__()
        self.game, self._pages = game, pages
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.last_fault: Exception | None = None
        guard(self, self._handle_exception)

    def on_mount(self) -> None:
        if self.game:
            self._umpire(self.game)
        else:
            from referee.tui.start_screen import StartScreen

            self.push_screen(StartScreen(), self._umpire)

    def _umpire(self, game: Game | None) -> None:
        if game:
            self.game = game
            if not self.is_headless and (encoding := _encoding()) != "utf-8":
                game.notices.append(f"This terminal uses {encoding}, so the signs are plain. Set it to UTF-8.")
            try:
                self.push_screen(TableScreen(game, self._pages or Pages(game)))
            except Exception:
                self._give_up()

    def _register_child(self, parent: DOMNode, child: Widget, *place: Any, **named: Any) -> None:
        guard(child, self._handle_exception)
        super()._register_child(parent, child, *place, **named)

    def _handle_exception(self, error: Exception) -> None:
        """Every line is saved before it is shown, so a fault in showing it need not end the game."""
        self.last_fault = error
        if not self.screen_stack or not self._running:
            self._give_up()
            return
        message = f"The screen hit a fault of its own, and may be incomplete. The game is safe. {log_crash('screen')}"
        if isinstance(self.screen, TableScreen):
            self.screen.warn(message)
        elif message not in (notice.message for notice in self._notifications):
            self.notify(message, severity="error", timeout=15, markup=False)

    def _give_up(self) -> None:
        cure = "The game is safe, and referee run can play it with no screen."
        self.exit(return_code=2, message=Text(f"The screen hit a fault of its own. {cure} {log_crash('screen')}"))


def _encoding() -> str:
    return codecs.lookup(sys.__stdin__.encoding if sys.__stdin__ else "utf-8").name


def run_app(game: Game | None = None, pages: Pages | None = None) -> None:
    app = RefereeApp(game, pages)
    read_keys_as(_encoding())
    collector.ignore_what_is_loaded()
    try:
        app.run()
    finally:
        if app.game:
            app.game.close()
    if app.game and app.game.journal:
        print(printable(f'The game is saved. Carry on with: referee play "{app.game.journal.path}"'))
    if app.return_code:
        sys.exit(2)
