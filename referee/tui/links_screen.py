"""The players' links, one QR code at a time, so that each is shown only to its own side."""

from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC
from referee.game.game import Game
from referee.tui.colours import ACCENT, BAD, MUTED, TEXT, style
from referee.tui.lines import Lines, Row, sends
from referee.web.qr import qr_cells
from referee.web.serving import Pages


class _Panel(Lines):
    def __init__(self, game: Game, pages: Pages, audience: str) -> None:
        super().__init__()
        self.titles = {PUBLIC: "Public", **game.view.sides}
        self.pages, self.audience, self.message = pages, audience, ""

    def draw_rows(self) -> list[Row]:
        server, (width, height) = self.pages.server, self.size
        link = server.links[self.audience] if server else ""
        words = [
            *self.wrapped(Text(link, style(TEXT, bold=True))),
            *self.wrapped(Text(self.message or self._advice(), style(MUTED))),
        ]
        code = [
            Text.assemble(*((cell.glyph, style("#ffffff", "#000000", reverse=cell.reverse)) for cell in row))
            for row in (qr_cells(link) if link else ())
        ]
        if code and (len(code) + len(words) + 2 > height or code[0].cell_len > width):
            code = [Text("Enlarge the terminal to see the QR code.", style(MUTED))]
        lines = [self._tabs(), *code, *words, self._hints()]
        above = [Text()] * max((height - len(lines)) // 2, 0)
        return self.as_rows([*above, *(Text(" " * max((width - line.cell_len) // 2, 0)) + line for line in lines)])

    @property
    def lan(self) -> bool:
        return bool(self.pages.server and self.pages.server.lan)

    def _advice(self) -> str:
        whose = "" if self.audience == PUBLIC else f"Show this only to the {self.titles[self.audience]} player. "
        return whose + (
            "Phones on this network can open it." if self.lan else "Phones cannot open it until you press L."
        )

    def _tabs(self) -> Text:
        tabs = Text()
        for number, (name, title) in enumerate(self.titles.items(), start=1):
            chosen = style(ACCENT if name == PUBLIC else BAD, bold=True, reverse=True)
            tabs.append(f" {number} {title} ", (chosen if name == self.audience else style(TEXT)) + sends(str(number)))
        return tabs

    def _hints(self) -> Text:
        keys = {"l": "this computer only" if self.lan else "open to phones", "r": "revoke", "escape": "back"}
        return Text("  ").join(
            Text.assemble((key[:3].title(), style(ACCENT) + sends(key)), (f" {does}", style(MUTED) + sends(key)))
            for key, does in keys.items()
            if key != "r" or self.audience != PUBLIC
        )


class LinksScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"press('{key}')") for key in "123456789"),
        *(Binding(f"{key},{key.upper()}", f"press('{key}')") for key in "lr"),
        Binding("escape,f6,enter", "press('escape')"),
    ]

    def __init__(self, game: Game, pages: Pages, audience: str = PUBLIC) -> None:
        super().__init__()
        self._pages, self.panel = pages, _Panel(game, pages, audience)
        if not pages.server:
            self._serve(lan=False)

    def compose(self) -> ComposeResult:
        yield self.panel

    def _serve(self, *, lan: bool) -> None:
        try:
            self._pages.start(lan=lan)
        except Refusal as refusal:
            self.panel.message = str(refusal)

    def on_lines_chosen(self, event: Lines.Chosen) -> None:
        self.action_press(event.line)

    def action_press(self, key: str) -> None:
        panel, server = self.panel, self._pages.server
        panel.message = ""
        if key == "escape":
            self.dismiss()
        elif key == "l":
            self._serve(lan=not panel.lan)
        elif key == "r" and server and panel.audience != PUBLIC:
            self._pages.revoke(panel.audience)
            panel.message = "The old link no longer works. This is the new one."
        elif key.isdecimal() and int(key) <= len(panel.titles):
            panel.audience = list(panel.titles)[int(key) - 1]
        panel.redraw()
