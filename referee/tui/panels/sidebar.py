"""Beside the map: the selection's orders, the card, what is owed, and the roster."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.segment import Segment
from rich.text import Text

from referee.common.colours import UNITS, mix
from referee.engine.views import UnitView, View
from referee.tui import colours
from referee.tui.colours import ACCENT, MUTED, PAPER, PATH, style
from referee.tui.lines import Lines, Row, heading, sends
from referee.tui.map_panel import MapPanel
from referee.tui.panels.record_sheets import record_sheets

_SIGNS = {"ready": "○", "active": "▶", "done": "✓"}
_MOST_GLYPHS = 8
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
        height, roster = self.size.height, len(view.units) + len(view.sides)
        owed = owed_list(self, view, self.size.width)
        card = card_face(self, face, self.size.width) if (face := self._new_card or view.card) else []
        kept = len(owed) + len(card if self._new_card else card[:1]) + (len(self.menu.lines) + 1 if self.menu else 0)
        close_up = self._map.close_up(self.size.width, height - kept - roster, height - kept - _LEAST_ROSTER)
        height -= len(close_up)
        if card and not self._new_card and len(card) + len(owed) + roster > height:
            card = [Text.assemble(("Card: ", style(MUTED)), (view.card.partition("\n")[0], style(PAPER, bold=True)))]
        top = [*card, *owed]
        if self.menu:
            menu = self._menu(self.menu)
            top = [*menu, *top] if len(menu) + len(top) + roster <= height else menu
        top += record_sheets(view, self.selected, self.size.width, height - len(top) - self._least_roster(view))
        if len(top) + roster > height:
            rows = [*self.as_rows(top), *self._crowded_roster(view, height - len(top))]
        else:
            rows = self.as_rows([*top, *self._roster(view, airy=len(top) + roster + len(view.sides) <= height)])
        return [*rows[:height], *([] for _ in range(len(rows), height)), *close_up]

    @property
    def _has_counters(self) -> bool:
        return bool(self._view and self._view.surface.counters)

    def _least_roster(self, view: View) -> int:
        return len(self._packed(view.units)) if view.surface.counters else 0

    def _heading(self, view: View, side: str) -> Text:
        """With many players, the title bar has no room for every score, so they are given here."""
        score = f" {view.score[side]}" if len(view.sides) > 2 else ""
        return heading(view.sides[side] + score, self.size.width)

    def _menu(self, menu: Menu) -> list[Text]:
        rows = (Text(_menu_item(line).ljust(self.size.width), style(PATH) + sends(line)) for line in menu.lines)
        return [heading(menu.title, self.size.width), *rows]

    def _roster(self, view: View, *, airy: bool) -> list[Text]:
        lines = []
        width = max((len(unit.name) for unit in view.units), default=0)
        for side in view.sides:
            units = [unit for unit in view.units if unit.side == side]
            if airy:
                lines.append(Text())
            lines += [self._heading(view, side), *(self._row(unit, width) for unit in units)]
        return lines

    def _row(self, unit: UnitView, name_width: int) -> Text:
        ink = _ink(unit)
        glyphs = "".join(model.glyph for model in unit.models)
        if len(glyphs) + unit.lost > _MOST_GLYPHS:
            glyphs = f"{len(unit.models)}/{len(unit.models) + unit.lost}"
        else:
            glyphs += "·" * unit.lost
        if self._has_counters:
            hexes = {model.hex or "off" for model in unit.models}
            glyphs = f"{hexes.pop() if len(hexes) == 1 else 'apart':<4} {glyphs}"
        row = Text.assemble(
            (f"{_SIGNS[unit.activation]} {unit.name:<{name_width}} ", style(ink, bold=True)),
            (f"{glyphs:<6}", style(ink)),
        )
        for badge in unit.badges:
            row.append(f" {badge.text}", style(colours.BADGES[badge.tone]))
        row.truncate(self.size.width, overflow="ellipsis")
        room = self.size.width - row.cell_len - 1
        if unit.title and room >= min(len(unit.title), 8):
            title = Text(unit.title, style(MUTED))
            title.truncate(room, overflow="ellipsis")
            title.align("right", room + 1)
            row += title
        row.stylize(sends(f"select {unit.name}"))
        return row

    def _crowded_roster(self, view: View, height: int) -> list[Row]:
        """The side with the most units is packed first, so that the other may keep a line for each."""
        sides = {side: [unit for unit in view.units if unit.side == side] for side in view.sides}
        most = max(sides, key=lambda side: len(sides[side]))
        for packed in ([most], list(sides)):
            rows: list[Row] = []
            for side, units in sides.items():
                width = max((len(unit.name) for unit in units), default=0)
                rows += self.as_rows([self._heading(view, side)])
                rows += self._packed(units) if side in packed else self.as_rows(self._row(u, width) for u in units)
            if len(rows) <= height:
                return rows
        return self._packed_roster(view, height)

    def _packed_roster(self, view: View, height: int) -> list[Row]:
        """Several units to a line. If that is still too long, those yet to act come first."""
        rows = self._packed(view.units)
        if len(rows) > height:
            rows = self._packed(sorted(view.units, key=lambda unit: (unit.activation == "done", not unit.badges)))
            rows = [*rows[: max(height - 1, 0)], [Segment("... type state for all", style(MUTED))]]
        return rows

    def _packed(self, units: Sequence[UnitView]) -> list[Row]:
        rows: list[Row] = []
        width = used = self.size.width
        for unit in units:
            chip = [
                Segment(
                    f"{_SIGNS[unit.activation]}{unit.name}", style(_ink(unit), bold=True) + sends(f"select {unit.name}")
                ),
                Segment(" " if self._has_counters and len(unit.models) == 1 else f"×{len(unit.models)} ", style(MUTED)),
                *(Segment(f"{badge.text} ", style(colours.BADGES[badge.tone])) for badge in unit.badges),
            ]
            length = Segment.get_line_length(chip)
            if used + length - 1 > width:
                rows.append([])
                used = 0
            rows[-1] += chip
            used += length
        return rows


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


def _ink(unit: UnitView) -> str:
    ink = UNITS[unit.colour]
    return mix(ink, colours.BACKGROUND, 0.4) if unit.activation == "done" else ink
