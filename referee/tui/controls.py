"""What the mouse and the screen's own commands may ask of the table screen."""

from typing import Protocol

from referee.game.game import Game
from referee.game.replies import Reply
from referee.tui.command_line import CommandLine
from referee.tui.map_panel import MapPanel
from referee.tui.previewer import Previewer


class ScreenControls(Protocol):
    game: Game
    map: MapPanel
    command_line: CommandLine
    previewer: Previewer
    selection: tuple[str, str]

    def send(self, line: str, *, by_mouse: bool = False) -> Reply: ...
    def select(self, who: str = "", target: str = "") -> None: ...
    def toggle_overlay(self, name: str) -> None: ...
    def toggle_setup(self) -> None: ...
    def show_links(self) -> None: ...
    def quit(self) -> None: ...
