"""The application: the start screen, then the table screen."""

import codecs
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from referee.common import collector, threads
from referee.common.wording import printable
from referee.game.crashes import log_crash
from referee.game.game import Game
from referee.tui import colours
from referee.tui.keys import with_keypad_text
from referee.tui.table_screen import TableScreen
from referee.tui.textual_internals import GuardedApp, read_keys_as
from referee.web.serving import Pages

MakeScreen = Callable[[], Screen[None]]

_THEME = Theme(
    name="referee",
    primary=colours.ACCENT,
    foreground=colours.TEXT,
    background=colours.BACKGROUND,
    surface=colours.BACKGROUND,
    panel=colours.PANEL,
)


class RefereeApp(GuardedApp):
    TITLE = "Referee"
    CSS_PATH = "referee.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+q", "quit", "Quit", priority=True)]

    def __init__(self, game: Game | None = None, pages: Pages | None = None, screen: MakeScreen | None = None) -> None:
        """With `screen`, it shows that and no game."""
        super().__init__()
        self._only_screen = screen
        self.game, self._pages = game, pages
        self.register_theme(_THEME)
        self.theme = _THEME.name
        self.last_fault: Exception | None = None
        self._faults_told: set[str] = set()

    def on_mount(self) -> None:
        if self._only_screen:
            self.push_screen(self._only_screen())
        elif self.game:
            self._umpire(self.game)
        else:
            from referee.tui.start_screen import StartScreen

            self.push_screen(StartScreen(), self._umpire)

    async def on_event(self, event: events.Event) -> None:
        await super().on_event(with_keypad_text(event) if isinstance(event, events.Key) else event)

    def action_help_quit(self) -> None:
        """What Ctrl+C does."""
        if isinstance(self.screen, TableScreen):
            self.notify("To leave, type quit (Ctrl+Q). The game is saved.")
        else:
            self.notify("To leave, press Esc and then type quit." if self.game else "To quit, press Esc.")

    def _umpire(self, game: Game | None) -> None:
        if game:
            self.game = game
            if not self.is_headless and (encoding := _encoding()) != "utf-8":
                game.notices.append(f"This terminal uses {encoding}, so the signs are plain. Set it to UTF-8.")
            try:
                self.push_screen(TableScreen(game, self._pages or Pages(game)))
            except Exception:
                self._give_up()

    def survive(self, error: Exception) -> None:
        """Every line is saved before it is shown, so a fault in showing it need not end the game."""
        self.last_fault = error
        if not self.screen_stack or not self.is_running:
            self._give_up()
            return
        message = f"The screen hit a fault of its own, and may be incomplete. The game is safe. {log_crash('screen')}"
        if isinstance(self.screen, TableScreen):
            self.screen.warn(message)
        elif message not in self._faults_told:
            self._faults_told.add(message)
            self.notify(message, severity="error", timeout=15, markup=False)

    def _give_up(self) -> None:
        cure = "The game is safe, and referee run can play it with no screen."
        self.exit(return_code=2, message=Text(f"The screen hit a fault of its own. {cure} {log_crash('screen')}"))


def _encoding() -> str:
    return codecs.lookup(sys.__stdin__.encoding if sys.__stdin__ else "utf-8").name


def run_app(game: Game | None = None, pages: Pages | None = None, screen: MakeScreen | None = None) -> None:
    app = RefereeApp(game, pages, screen)
    read_keys_as(_encoding())
    threads.switch_often()
    collector.ignore_what_is_loaded()
    try:
        app.run()
    finally:
        if app.game:
            app.game.close()
            for notice in app.game.take_notices():
                print(notice)
    if app.game and app.game.journal:
        # Started from a virtual environment's folder, it is not on the path.
        program = "referee" if shutil.which("referee") or Path(sys.argv[0]).stem != "referee" else sys.argv[0]
        print(printable(f'The game is saved. Carry on with: {program} play "{app.game.journal.path}"'))
    if app.return_code:
        sys.exit(2)
