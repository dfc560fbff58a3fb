"""With tracking off, the map's room goes to the card, the owed list and a roster for each side."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.text import Text

from referee.common.colours import UNITS
from referee.engine.views import UnitView, View
from referee.tui import colours
from referee.tui.colours import MUTED, TEXT, style
from referee.tui.lines import Lines, Row, heading
from referee.tui.panels.sidebar import card_face, owed_list

_GAP = 2
_CARD_WIDTH = (28, 36)
"""The least and the most."""


class RosterBoard(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._new_card = ""

    def show(self, view: View, new_card: str) -> None:
        self._view, self._new_card = view, new_card
        self.redraw()

    def draw_rows(self) -> list[Row]:
        if not (view := self._view) or view.tracked:
            return []
        first = min(max(self.size.width // 3, _CARD_WIDTH[0]), _CARD_WIDTH[1], self.size.width // 2)
        each = max((self.size.width - first) // len(view.sides) - _GAP, 1)
        columns = [self._turn(view, first), *(self._roster(view, side, each) for side in view.sides)]
        widths = [first + _GAP, *[each + _GAP] * len(view.sides)]
        return [
            [
                segment
                for row, width in zip(rows, widths, strict=True)
                for segment in Segment.adjust_line_length(row, width)
            ]
            for rows in zip_longest(*map(self.as_rows, columns), fillvalue=[])
        ]

    def _turn(self, view: View, width: int) -> list[Text]:
        """If there is too little room, the cards that were drawn go first, and then the card's own words."""
        owed, card = owed_list(self, view, width), self._new_card or view.card
        face = card_face(self, card, width) if card else []
        if len(face) + len(owed) > self.size.height and not self._new_card:
            face = card_face(self, card.partition("\n")[0], width) if card else []
        drawn = [heading("Drawn", width), *Text(", ".join(view.drawn), style(MUTED)).wrap(self.app.console, width)]
        has_room = view.drawn and len(face) + len(owed) + len(drawn) <= self.size.height
        return [*face, *owed, *(drawn if has_room else [])]

    def _roster(self, view: View, side: str, width: int) -> list[Text]:
        """The fullest form that fits: with each unit's make-up, a line for each, or several to a line."""
        units = [unit for unit in view.units if unit.side == side]
        figures = sum(len(unit.models) for unit in units)
        title, room = heading(f"{view.sides[side]}: {figures}", width), self.size.height - 1
        names = max((len(unit.name) for unit in units), default=0)
        rows = [_strength(unit, names, width) for unit in units]
        full = [line for unit, row in zip(units, rows, strict=True) for line in (row, *self._make_up(unit, width))]
        for lines in (full, rows, packed := _packed(units, width)):
            if len(lines) <= room:
                return [title, *lines]
        return [title, *packed[: max(room - 1, 0)], Text("... type state for all", style(MUTED))]

    def _make_up(self, unit: UnitView, width: int) -> list[Text]:
        """Only a mixed unit needs it."""
        kinds = Counter(model.profile for model in unit.models)
        words = " ".join(f"{count}×{kind}" if count > 1 else f"{kind}" for kind, count in kinds.items())
        lines = Text(words, style(MUTED)).wrap(self.app.console, max(width - 2, 1))
        return [Text("  ") + line for line in lines] if len(kinds) > 1 else []


def _badges(unit: UnitView) -> Text:
    return Text.assemble(*((f" {badge.text}", style(colours.BADGES[badge.tone])) for badge in unit.badges))


def _strength(unit: UnitView, name_width: int, width: int) -> Text:
    kind, *others = {model.profile or "" for model in unit.models}
    row = Text.assemble(
        (f"{unit.name:<{name_width}} ", style(UNITS[unit.colour], bold=True)),
        (f"{len(unit.models)}/{len(unit.models) + unit.lost}", style(TEXT, bold=True)),
    )
    label, badges = (
        Text(f" {unit.title or ('' if others else kind)}".rstrip(), style(UNITS[unit.colour])),
        _badges(unit),
    )
    if row.cell_len + label.cell_len + badges.cell_len <= width:
        row += label
    row += badges
    row.truncate(width, overflow="ellipsis")
    return row


def _packed(units: Sequence[UnitView], width: int) -> list[Text]:
    """Badges that every unit has are given once."""
    shared = all(unit.badges == units[0].badges for unit in units)
    lines = [Text("all", style(MUTED)) + _badges(units[0])] if units and shared and units[0].badges else []
    used = width
    for unit in units:
        chip = Text.assemble((unit.name, style(UNITS[unit.colour], bold=True)), (f"×{len(unit.models)}", style(TEXT)))
        chip += Text() if shared else _badges(unit)
        if used + chip.cell_len > width:
            lines.append(Text())
            used = 0
        lines[-1] += chip + " "
        used += chip.cell_len + 1
    return lines
