"""The application: the start screen, then the table screen."""

import gc
import sys
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import Theme

from referee.game.crashes import report_crash
from referee.game.game import Game
from referee.tui import colours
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

    def on_mount(self) -> None:
        if self.game:
            self._umpire(self.game)
        else:
            from referee.tui.start_screen import StartScreen

            self.push_screen(StartScreen(), self._umpire)

    def _umpire(self, game: Game | None) -> None:
        if game:
            self.game = game
            self.push_screen(TableScreen(game, self._pages or Pages(game)))

    def _fatal_error(self) -> None:
        """Textual would print a traceback. It goes to the error log instead."""
        self._exit_renderables.append(report_crash("the screen"))
        self._close_messages_no_wait()


def run_app(game: Game | None = None, pages: Pages | None = None) -> None:
    app = RefereeApp(game, pages)
    # The collector would stall commands, so the table screen runs it between them.
    gc.freeze()
    gc.set_threshold(200_000)
    try:
        app.run()
    finally:
        if app.game:
            app.game.close()
    if app.game and app.game.journal:
        print(f'The game is saved. Carry on with: referee play "{app.game.journal.path}"')
    if app.return_code:
        sys.exit(2)
