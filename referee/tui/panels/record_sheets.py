"""Record sheets, for the units that are lost a part at a time."""

from collections.abc import Sequence

from rich.text import Text

from referee.common.colours import UNITS
from referee.engine.views import Track, UnitView, View
from referee.tui.colours import BAD, MUTED, TEXT, style
from referee.tui.lines import heading

_MOST_BOXES = 12


def record_sheets(view: View, selected: Sequence[str], width: int, height: int) -> list[Text]:
    """In full where there is room, with the selected units' first. The rest are given in short."""
    wanted = {name.partition(".")[0] for name in selected}
    units = sorted((unit for unit in view.units if unit.record), key=lambda unit: unit.name not in wanted)
    sheets = [_in_short(unit, width) for unit in units]
    for number, unit in enumerate(units):
        if sum(map(len, sheets)) - len(sheets[number]) + len(unit.record) + 1 <= height:
            sheets[number] = _in_full(unit, width)
    return [line for sheet in sheets for line in sheet][: max(height, 2)]


def _in_full(unit: UnitView, width: int) -> list[Text]:
    lines, names = [heading(f"{unit.name} {unit.title}", width)], max(len(track.name) for track in unit.record)
    lines[0].stylize(style(UNITS[unit.colour], bold=True), 0, len(unit.name))
    for track in unit.record:
        line = Text.assemble((f"{track.name:<{names}} ", style(MUTED if track.left else BAD)), _boxes(track, unit))
        if (room := width - line.cell_len) > len(track.note):
            line.append(track.note.rjust(room), style(MUTED))
        lines.append(line)
    return lines


def _boxes(track: Track, unit: UnitView) -> Text:
    if track.most > _MOST_BOXES:
        return Text.assemble((str(track.left), style(TEXT, bold=True)), (f" of {track.most}", style(MUTED)))
    ready = ("●" * (track.left - track.used), style(UNITS[unit.colour]))
    return Text.assemble(ready, ("○" * track.used + "·" * (track.most - track.left), style(MUTED)))


def _in_short(unit: UnitView, width: int) -> list[Text]:
    lines = [Text(unit.name, style(UNITS[unit.colour], bold=True))]
    for track in unit.record:
        item = Text.assemble(
            (f" {track.name[:3]}", style(MUTED)), (str(track.left), style(TEXT if track.left else BAD))
        )
        if lines[-1].cell_len + item.cell_len > width:
            lines.append(Text(" " * len(unit.name)))
        lines[-1] = Text.assemble(lines[-1], item)
    return lines
