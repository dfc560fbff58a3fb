"""The players' links, one QR code at a time, so that each is shown only to its own side."""

from itertools import chain, repeat
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE
from referee.game.game import Game
from referee.tui.colours import ACCENT, BAD, MUTED, TEXT, style
from referee.tui.lines import Lines, Row, sends
from referee.tui.textual_internals import Guarded
from referee.web.qr import qr_cells
from referee.web.serving import PHOTOS, Pages

_LEAST_ADVICE, _WIDEST_ADVICE = 24, 40
"""Columns, beside the code."""
_LOOK_AGAIN = 2
"""Seconds between looks at the computer's address, which changes when it joins another network."""
_UMPIRES = {UMPIRE: "Umpire", PHOTOS: "Photos"}


def _code(link: str) -> list[Text]:
    return [
        Text.assemble(*((cell.glyph, style("#ffffff", "#000000", reverse=cell.reverse)) for cell in row))
        for row in qr_cells(link)
    ]


class _Panel(Lines):
    def __init__(self, game: Game, pages: Pages, audience: str) -> None:
        super().__init__()
        self.titles = {PUBLIC: "Public", **game.view.sides, **(_UMPIRES if UMPIRE in game.allowed else {})}
        self.game = game
        self.pages, self.audience, self.message = pages, audience, ""

    def draw_rows(self) -> list[Row]:
        server, (width, height) = self.pages.server, self.size
        link = self.pages.link(self.audience) if server else ""
        below = [*self.wrapped(Text(link, style(TEXT, bold=True))), self._hints()]
        code, advice = _code(link) if link else [], self._advice()
        if code and 1 + len(code) + len(below) <= height and code[0].cell_len + _LEAST_ADVICE <= width:
            middle = self._side_by_side(code, advice)
        else:
            too_small = [Text("Enlarge the terminal to see the QR code.", style(MUTED))] if code else []
            middle = [line for text in (*too_small, *advice) for line in self.wrapped(text)]
        lines = [self._tabs(), *middle, *below]
        above = [Text()] * max((height - len(lines)) // 2, 0)
        return self.as_rows([*above, *(Text(" " * max((width - line.cell_len) // 2, 0)) + line for line in lines)])

    def _side_by_side(self, code: list[Text], advice: list[Text]) -> list[Text]:
        """With its margin, a code leaves no rows to spare on a small terminal."""
        room = min(self.size.width - code[0].cell_len - 2, _WIDEST_ADVICE)
        words = Text("\n\n").join(advice).wrap(self.app.console, room, justify="left")
        blank = Text(" " * room)
        beside = chain([blank] * max((len(code) - len(words)) // 2, 0), words, repeat(blank))
        return [Text.assemble(row, "  ", line) for row, line in zip(code, beside, strict=False)]

    @property
    def lan(self) -> bool:
        return bool(self.pages.server and self.pages.server.lan)

    def _advice(self) -> list[Text]:
        warning = self.pages.server.address.warning if self.pages.server else ""
        reach = "Phones on this network can open it." if self.lan else "Phones cannot open it until you press L."
        whose = self._whose()
        texts = [(self.message, TEXT), (whose, TEXT), (f"! {warning}", ACCENT) if warning else (reach, MUTED)]
        return [Text.assemble((text, style(ink))) for text, ink in texts if text]

    def _whose(self) -> str:
        if self.audience in (PUBLIC, *_UMPIRES):
            return "Keep this from the players." if self.audience in _UMPIRES else ""
        rights = "It gives orders." if self.audience in self.game.allowed else "It only watches."
        return f"Show this only to the {self.titles[self.audience]} player. {rights}"

    def _tabs(self) -> Text:
        tabs = Text()
        for number, (name, title) in enumerate(self.titles.items(), start=1):
            chosen = style(ACCENT if name == PUBLIC else BAD, bold=True, reverse=True)
            tabs.append(f" {number} {title} ", (chosen if name == self.audience else style(TEXT)) + sends(str(number)))
        return tabs

    def _hints(self) -> Text:
        keys = {
            "l": "this computer only" if self.lan else "open to phones",
            "a": "next address" if self.lan else "",
            "o": "" if self.audience in (PUBLIC, *_UMPIRES) else "orders",
            "r": "" if self.audience == PUBLIC else "revoke",
            "escape": "back",
        }
        return Text("  ").join(
            Text.assemble((key[:3].title(), style(ACCENT) + sends(key)), (f" {does}", style(MUTED) + sends(key)))
            for key, does in keys.items()
            if does
        )


class LinksScreen(Guarded, Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(key, f"press('{key}')") for key in "123456789"),
        *(Binding(f"{key},{key.upper()}", f"press('{key}')") for key in "alor"),
        Binding("escape,f6,enter", "press('escape')"),
    ]

    def __init__(self, game: Game, pages: Pages, audience: str = PUBLIC) -> None:
        super().__init__()
        self._pages, self.panel = pages, _Panel(game, pages, audience)
        if not pages.server:
            self._serve(lan=False)

    def compose(self) -> ComposeResult:
        yield self.panel

    def on_mount(self) -> None:
        self.set_interval(_LOOK_AGAIN, self.panel.redraw)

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
        elif key == "a" and server and server.lan:
            server.choose_next_address()
        elif key == "o" and panel.audience not in (PUBLIC, *_UMPIRES):
            self._pages.allow(panel.audience, off=panel.audience in panel.game.allowed)
        elif key == "r" and server and panel.audience != PUBLIC:
            self._pages.revoke(UMPIRE if panel.audience == PHOTOS else panel.audience)
            panel.message = "The old link no longer works. This is the new one."
        elif key.isdecimal() and int(key) <= len(panel.titles):
            panel.audience = list(panel.titles)[int(key) - 1]
        panel.redraw()
