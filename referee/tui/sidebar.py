"""Beside the map: the card, what is owed, and the roster."""

from collections.abc import Sequence

from rich.text import Text

from referee.engine.views import UnitView, View
from referee.tui import colours
from referee.tui.colours import ACCENT, MUTED, PAPER, mix, style
from referee.tui.lines import Lines, Row, heading

_SIGNS = {"ready": "○", "active": "▶", "done": "✓"}
_MOST_GLYPHS = 8


class Sidebar(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._card = ""
        self._card_is_new = False

    def show(self, view: View, card: str, *, card_is_new: bool) -> None:
        """A card's first line is its title."""
        self._view, self._card, self._card_is_new = view, card, card_is_new
        self.redraw()

    def draw_rows(self) -> list[Row]:
        if not (view := self._view):
            return []
        height, owed, roster = self.size.height, self._owed(view), self._roster(view)
        card = self._card_face() if self._card else []
        if card and not self._card_is_new and len(card) + len(owed) + len(roster) > height:
            card = []
        if not card and view.card:
            card = [Text.assemble(("Card: ", style(MUTED)), (view.card, style(PAPER, bold=True)))]
        top = [*card, *owed]
        if len(top) + len(roster) + 1 + len(view.sides) <= height:
            roster = self._roster(view, airy=True)
            top += [Text()] * bool(top)
        elif len(top) + len(roster) > height:
            roster = self._packed_roster(view, height - len(top))
        return self.as_rows([*top, *roster])

    def _card_face(self) -> list[Text]:
        inner, (title, _, words) = self.size.width - 4, self._card.partition("\n")
        face, console = style("#201a10", PAPER), self.app.console
        lines = [
            *Text(title, style("#7a1f14", PAPER, bold=True)).wrap(console, inner, justify="center"),
            *Text(words, face).wrap(console, inner, justify="center"),
        ]
        return [
            Text(f"╭{'─' * (inner + 2)}╮", face),
            *(Text.assemble(("│ ", face), line, (" │", face)) for line in lines),
            Text(f"╰{'─' * (inner + 2)}╯", face),
        ]

    def _owed(self, view: View) -> list[Text]:
        items = [line for item in view.owed for line in self.wrapped(Text(f"! {item}", style(ACCENT)))]
        return [heading("Owed", self.size.width), *items] if items else [Text("Nothing owed", style(MUTED))]

    def _roster(self, view: View, *, airy: bool = False) -> list[Text]:
        lines = []
        width = max((len(unit.name) for unit in view.units), default=0)
        for side, title in view.sides.items():
            units = [unit for unit in view.units if unit.side == side]
            lines += [heading(title, self.size.width), *(self._row(unit, width) for unit in units), *[Text()] * airy]
        return lines

    def _row(self, unit: UnitView, name_width: int) -> Text:
        ink = _ink(unit)
        glyphs = "".join(model.glyph for model in unit.models)
        if len(glyphs) + unit.lost > _MOST_GLYPHS:
            glyphs = f"{len(unit.models)}/{len(unit.models) + unit.lost}"
        else:
            glyphs += "·" * unit.lost
        row = Text.assemble(
            (f"{_SIGNS[unit.activation]} {unit.name:<{name_width}} ", style(ink, bold=True)),
            (f"{glyphs:<6}", style(ink)),
        )
        for badge in unit.badges:
            row.append(f" {badge.text}", style(colours.BADGES[badge.tone]))
        room = self.size.width - row.cell_len - 1
        if unit.title and room >= min(len(unit.title), 8):
            title = Text(unit.title, style(MUTED))
            title.truncate(room, overflow="ellipsis")
            title.align("right", room + 1)
            row += title
        return row

    def _packed_roster(self, view: View, height: int) -> list[Text]:
        """Several units to a line, and if that is still too long, only those with something to show."""
        lines = self._packed(view.units)
        if len(lines) > height:
            lines = self._packed(sorted(view.units, key=lambda unit: (unit.activation == "done", not unit.badges)))
            lines = [*lines[: max(height - 1, 0)], Text("... type state for all", style(MUTED))]
        return lines

    def _packed(self, units: Sequence[UnitView]) -> list[Text]:
        lines = [Text()]
        for unit in units:
            chip = Text.assemble(
                (f"{_SIGNS[unit.activation]}{unit.name}", style(_ink(unit), bold=True)),
                (f"×{len(unit.models)}", style(MUTED)),
                *((f" {badge.text}", style(colours.BADGES[badge.tone])) for badge in unit.badges),
            )
            if lines[-1].plain and lines[-1].cell_len + chip.cell_len > self.size.width:
                lines.append(Text())
            lines[-1] += chip + " "
        return lines


def _ink(unit: UnitView) -> str:
    ink = colours.UNITS[unit.colour]
    return mix(ink, colours.BACKGROUND, 0.4) if unit.activation == "done" else ink
