"""The close-up of a game on hexes. A hex has room for one counter, so this names all that are stacked in a fight."""

from collections.abc import Collection, Sequence

from rich.segment import Segment

from referee.engine.views import UnitView, View
from referee.geometry.hexes import Hex
from referee.tui.colours import MUTED, style
from referee.tui.lines import Row, as_row, heading, sends
from referee.tui.map.hex_drawing import counter_ink, counter_text
from referee.tui.map.inks import underlined_sides

USUAL_ROWS = 4
"""It takes up to this many from the roster, and more only if they are spare."""


def stacks_close_up(view: View, wanted: Collection[Hex], columns: int, rows: int) -> list[Row]:
    """The stacks in the hexes wanted, and then any other hex that enemies share."""
    stacks = {hex: stack for hex, stack in view.stacks().items() if len(stack) > 1}
    shown = [hex for hex, stack in stacks.items() if hex in wanted or len({unit.side for unit in stack}) > 1]
    shown.sort(key=lambda hex: (hex not in wanted, hex))
    lines = [line for hex in shown for line in _stack_rows(view, hex, stacks[hex], columns)]
    if not lines or rows < 2:
        return []
    if len(lines) >= rows:
        lines[rows - 2 :] = [[Segment("... type state for all", style(MUTED))]]
    return [as_row(heading("Close-up", columns)), *lines]


def _stack_rows(view: View, hex: Hex, stack: Sequence[UnitView], columns: int) -> list[Row]:
    """Each side begins a row of its own."""
    rows, margin = list[Row](), len(hex) + 1
    for side in view.sides:
        used = columns
        for unit in (unit for unit in stack if unit.side == side):
            counter = _counter(unit, underline=side in underlined_sides(view))
            length = Segment.get_line_length(counter)
            if used + length - 1 > columns:
                rows.append([Segment(("" if rows else hex).ljust(margin), style(MUTED))])
                used = margin
            rows[-1] += counter
            used += length
    return rows


def _counter(unit: UnitView, *, underline: bool) -> Row:
    """Its name, which a click selects, and what its counter on the map would say."""
    ink = counter_ink(unit)
    return [
        Segment(unit.name, style(ink, bold=True, underline=underline) + sends(f"select {unit.name}")),
        Segment(f":{counter_text(unit)} ", style(ink)),
    ]
