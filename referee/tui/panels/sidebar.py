"""Beside the map: the selection's orders, the card, what is owed, and the roster."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from referee.engine.views import View
from referee.tui.colours import ACCENT, MUTED, PAPER, PATH, style
from referee.tui.lines import Lines, Row, heading, sends
from referee.tui.map_panel import MapPanel
from referee.tui.panels.record_sheets import record_sheets
from referee.tui.panels.roster import Roster

_LEAST_ROSTER = 2
"""Rows that the close-up leaves for it."""


class Menu(NamedTuple):
    title: str
    lines: Sequence[str]


class Sidebar(Lines):
    def __init__(self, map: MapPanel) -> None:
        super().__init__()
        self._map, map.beside = map, self
        self._view: View | None = None
        self._new_card = ""
        self.menu: Menu | None = None
        self.selected: Sequence[str] = ()

    def show(self, view: View, new_card: str) -> None:
        self._view, self._new_card = view, new_card
        self.redraw()

    def draw_rows(self) -> list[Row]:
        if not (view := self._view):
            return []
        (width, height), roster = self.size, Roster(view, self.size.width)
        owed = owed_list(self, view, width)
        card = card_face(self, face, width) if (face := self._new_card or view.card) else []
        kept = len(owed) + len(card if self._new_card else card[:1]) + (len(self.menu.lines) + 1 if self.menu else 0)
        close_up = self._map.close_up(width, height - kept - roster.height, height - kept - _LEAST_ROSTER)
        height -= len(close_up)
        if card and not self._new_card and len(card) + len(owed) + roster.height > height:
            card = [Text.assemble(("Card: ", style(MUTED)), (view.card.partition("\n")[0], style(PAPER, bold=True)))]
        top = [*card, *owed]
        if self.menu:
            menu = self._menu(self.menu)
            top = [*menu, *top] if len(menu) + len(top) + roster.height <= height else menu
        top += record_sheets(view, self.selected, width, height - len(top) - roster.least_height)
        rows = [*self.as_rows(top), *roster.rows(height - len(top))]
        return [*rows[:height], *([] for _ in range(len(rows), height)), *close_up]

    def _menu(self, menu: Menu) -> list[Text]:
        rows = (Text(_menu_item(line).ljust(self.size.width), style(PATH) + sends(line)) for line in menu.lines)
        return [heading(menu.title, self.size.width), *rows]


def card_face(panel: Lines, card: str, width: int) -> list[Text]:
    inner, (title, _, words) = width - 4, card.partition("\n")
    face, console = style("#201a10", PAPER), panel.app.console
    lines = [
        *Text(title, style("#7a1f14", PAPER, bold=True)).wrap(console, inner, justify="center"),
        *(Text(words, face).wrap(console, inner, justify="center") if words else ()),
    ]
    return [
        Text(f"╭{'─' * (inner + 2)}╮", face),
        *(Text.assemble(("│ ", face), line, (" │", face)) for line in lines),
        Text(f"╰{'─' * (inner + 2)}╯", face),
    ]


def owed_list(panel: Lines, view: View, width: int) -> list[Text]:
    items = [line for item in view.owed for line in panel.wrapped(Text(f"! {item}", style(ACCENT)), width)]
    return [heading("Owed", width), *items] if items else [Text("Nothing owed", style(MUTED))]


def _menu_item(line: str) -> str:
    if line == "=":
        return "» =  (the default)"
    return f"» {line}…" if line.endswith(" ") else f"» {line}"
