"""The sidebar's list of units, in the fullest form that fits."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.text import Text

from referee.common.colours import UNITS, mix
from referee.engine.views import Activation, Badge, UnitView, View
from referee.tui.colours import BACKGROUND, BADGES, MUTED, style
from referee.tui.lines import Row, as_row, heading, sends

_SIGNS = {"ready": "○", "active": "▶", "done": "✓"}
_MOST_GLYPHS = 8


class _Listing(NamedTuple):
    """All that the roster says of a unit. A command changes few of these, so their rows are cached."""

    name: str
    side: str
    title: str
    colour: str
    activation: Activation
    glyphs: tuple[str, ...]
    lost: int
    badges: tuple[Badge, ...]
    hex: str
    """Empty in a game that has none."""

    @property
    def ink(self) -> str:
        return mix(UNITS[self.colour], BACKGROUND, 0.4) if self.activation == "done" else UNITS[self.colour]


def _listing(unit: UnitView, *, on_hexes: bool) -> _Listing:
    glyphs, hex = tuple([model.glyph for model in unit.models]), ""
    if on_hexes:
        hexes = {model.hex or "off" for model in unit.models}
        hex = hexes.pop() if len(hexes) == 1 else "apart"
    return _Listing(
        unit.name, unit.side, unit.title, unit.colour, unit.activation, glyphs, unit.lost, (*unit.badges,), hex
    )


class Roster:
    def __init__(self, view: View, width: int) -> None:
        self._view, self._width = view, width
        self._units = [_listing(unit, on_hexes=view.surface.counters) for unit in view.units]
        self._sides = {side: [unit for unit in self._units if unit.side == side] for side in view.sides}
        self.height = len(view.units) + len(view.sides)
        """With a row for each unit."""

    @property
    def least_height(self) -> int:
        """What record sheets must leave for it."""
        return len(self._packed(self._units)) if self._view.surface.counters else 0

    def rows(self, room: int) -> list[Row]:
        if self.height > room:
            return self._crowded(room)
        gap: list[Row] = [[]] if self.height + len(self._sides) <= room else []
        widest = _widest_name(self._units)
        return [
            row
            for side, units in self._sides.items()
            for row in (*gap, self._heading(side), *(_row(unit, widest, self._width) for unit in units))
        ]

    def _heading(self, side: str) -> Row:
        """With many players, the title bar has no room for every score, so they are given here."""
        score = f" {self._view.score[side]}" if len(self._sides) > 2 else ""
        return _heading_row(self._view.sides[side] + score, self._width)

    def _crowded(self, room: int) -> list[Row]:
        """The side with the most units is packed first, so that the other may keep a line for each."""
        most = max(self._sides, key=lambda side: len(self._sides[side]))
        for packed in ([most], list(self._sides)):
            rows: list[Row] = []
            for side, units in self._sides.items():
                widest = _widest_name(units)
                rows.append(self._heading(side))
                rows += self._packed(units) if side in packed else [_row(unit, widest, self._width) for unit in units]
            if len(rows) <= room:
                return rows
        if len(rows := self._packed(self._units)) <= room:
            return rows
        # Those yet to act come first.
        rows = self._packed(sorted(self._units, key=lambda unit: (unit.activation == "done", not unit.badges)))
        return [*rows[: max(room - 1, 0)], [Segment("... type state for all", style(MUTED))]]

    def _packed(self, units: Iterable[_Listing]) -> list[Row]:
        """Several units to a line."""
        rows, used = list[Row](), self._width
        for chip, length in map(_chip, units):
            if used + length - 1 > self._width:
                rows.append([])
                used = 0
            rows[-1] += chip
            used += length
        return rows


def _widest_name(units: Iterable[_Listing]) -> int:
    return max((len(unit.name) for unit in units), default=0)


@lru_cache(maxsize=32)
def _heading_row(title: str, width: int) -> Row:
    return as_row(heading(title, width))


@lru_cache(maxsize=512)
def _row(unit: _Listing, name_width: int, width: int) -> Row:
    left, whole = len(unit.glyphs), len(unit.glyphs) + unit.lost
    glyphs = f"{left}/{whole}" if whole > _MOST_GLYPHS else "".join(unit.glyphs) + "·" * unit.lost
    if unit.hex:
        glyphs = f"{unit.hex:<4} {glyphs}"
    row = Text.assemble(
        (f"{_SIGNS[unit.activation]} {unit.name:<{name_width}} ", style(unit.ink, bold=True)),
        (f"{glyphs:<6}", style(unit.ink)),
        *((f" {badge.text}", style(BADGES[badge.tone])) for badge in unit.badges),
    )
    row.truncate(width, overflow="ellipsis")
    room = width - row.cell_len - 1
    if unit.title and room >= min(len(unit.title), 8):
        title = Text(unit.title, style(MUTED))
        title.truncate(room, overflow="ellipsis")
        title.align("right", room + 1)
        row += title
    row.stylize(sends(f"select {unit.name}"))
    return as_row(row)


@lru_cache(maxsize=512)
def _chip(unit: _Listing) -> tuple[Row, int]:
    """With its length."""
    chip = [
        Segment(f"{_SIGNS[unit.activation]}{unit.name}", style(unit.ink, bold=True) + sends(f"select {unit.name}")),
        Segment(" " if unit.hex and len(unit.glyphs) == 1 else f"×{len(unit.glyphs)} ", style(MUTED)),
        *(Segment(f"{badge.text} ", style(BADGES[badge.tone])) for badge in unit.badges),
    ]
    return chip, Segment.get_line_length(chip)
