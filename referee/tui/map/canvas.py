"""A grid of cells to draw on: glyphs, labels that find room for themselves, and braille lines."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment

from referee.geometry.points import Point
from referee.tui.colours import style
from referee.tui.map.viewport import Viewport

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_MOST_DOTS = 3000


class Cell(NamedTuple):
    glyph: str
    ink: str
    paper: str
    bold: bool = False
    reverse: bool = False


class Backdrop(NamedTuple):
    cells: list[list[Cell]]
    papers: list[list[str]]
    """The colour behind anything drawn over a cell, which may itself show two."""


class Canvas:
    def __init__(self, viewport: Viewport, backdrop: Backdrop) -> None:
        self.viewport, self._columns, self._rows = viewport, viewport.columns, viewport.rows
        self.cells = [list(row) for row in backdrop.cells]
        self.papers = [list(row) for row in backdrop.papers]
        self._dots: dict[tuple[int, int], int] = {}
        self.names: dict[tuple[int, int], str] = {}
        """What a click on each cell means."""
        self._taken: set[tuple[int, int]] = set()

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column < self._columns and 0 <= row < self._rows

    def put(self, column: int, row: int, glyph: str, ink: str, *, bold: bool = False, reverse: bool = False) -> None:
        if self.holds(column, row):
            # A wide character would push the rest of its row out of line.
            glyph = glyph if glyph.isascii() or cell_len(glyph) == 1 else "?"
            self.cells[row][column] = Cell(glyph, ink, self.papers[row][column], bold, reverse)
            self._taken.add((column, row))

    def glyph(self, point: Point, glyph: str, ink: str, *, bold: bool = False, name: str = "") -> None:
        self.put(*(cell := self.viewport.cell(point)), glyph, ink, bold=bold)
        if name:
            self.names[cell] = name

    def is_free(self, point: Point) -> bool:
        return self.viewport.cell(point) not in self._taken

    def highlight(self, point: Point, ink: str) -> None:
        column, row = self.viewport.cell(point)
        if self.holds(column, row):
            glyph = self.cells[row][column].glyph if (column, row) in self._taken else "·"
            self.put(column, row, glyph, ink, bold=True, reverse=True)

    def wash(self, column: int, row: int, paper: str) -> None:
        cell = self.cells[row][column]
        self.papers[row][column] = paper
        self.cells[row][column] = cell._replace(paper=paper, glyph=cell.glyph.replace("▄", " "))

    def label(
        self, point: Point, text: str, ink: str, *, bold: bool = False, reverse: bool = False, reach: int = 2
    ) -> list[tuple[int, int]]:
        """Writes beside the point, on the nearest free cells, if there are any within reach. Returns those."""
        return self._write(point, text, _places(len(text), reach), ink, bold, reverse)

    def name(
        self, point: Point, name: str, ink: str, *, bold: bool = False, reverse: bool = False, reach: int = 2
    ) -> None:
        """A label that can be clicked."""
        self.names |= dict.fromkeys(self.label(point, name, ink, bold=bold, reverse=reverse, reach=reach), name)

    def caption(self, point: Point, text: str, ink: str) -> None:
        """Writes a name across the point, or just above or below it."""
        places = ((-(len(text) // 2), down) for down in (0, 1, -1))
        self.names |= dict.fromkeys(self._write(point, text, places, ink, False, False), text)

    def _write(
        self, point: Point, text: str, places: Iterable[tuple[int, int]], ink: str, bold: bool, reverse: bool
    ) -> list[tuple[int, int]]:
        if not self.viewport.shows(point):
            return []
        column, row = self.viewport.cell(point)
        for across, down in places:
            start, line = column + across, row + down
            if (start, line) in self._taken:
                continue
            cells = [(start + i, line) for i in range(len(text))]
            if self.holds(*cells[0]) and self.holds(*cells[-1]) and self._taken.isdisjoint(cells):
                for cell, glyph in zip(cells, text, strict=True):
                    self.put(*cell, glyph, ink, bold=bold, reverse=reverse)
                # Keeps the next label from running into this one.
                self._taken |= {(start - 1, line), (start + len(text), line)}
                return cells
        return []

    def line(self, points: Sequence[Point], ink: str, *, dashed: bool = False) -> None:
        for a, b in pairwise(points):
            (x1, y1), (x2, y2) = self.viewport.exact(a), self.viewport.exact(b)
            steps = min(max(1, round(max(abs(x2 - x1) * 2, abs(y2 - y1) * 4))), _MOST_DOTS)
            for i in range(steps + 1):
                if not dashed or i % 4 < 2:
                    self._dot(x1 + (x2 - x1) * i / steps, y1 + (y2 - y1) * i / steps, ink)

    def channel(self, points: Sequence[Point], ink: str) -> None:
        """A line of shaded cells, which whatever is drawn later goes over."""
        for a, b in pairwise(points):
            (x1, y1), (x2, y2) = self.viewport.exact(a), self.viewport.exact(b)
            steps = min(max(1, math.ceil(max(abs(x2 - x1), abs(y2 - y1)))), _MOST_DOTS)
            for i in range(steps + 1):
                column, row = math.floor(x1 + (x2 - x1) * i / steps), math.floor(y1 + (y2 - y1) * i / steps)
                if self.holds(column, row):
                    self.cells[row][column] = Cell("▒", ink, self.papers[row][column])

    def ring(self, centre: Point, radius: float, ink: str, *, dashed: bool = False) -> None:
        (x, y), size = self.viewport.exact(centre), radius * self.viewport.scale
        if not (-size < x < self.viewport.columns + size and -size < y < self.viewport.rows + size):
            return
        steps = min(max(8, round(size * 14)), _MOST_DOTS)
        for i in range(0, steps, 3 if dashed else 1):
            angle = math.tau * i / steps
            self._dot(x + size * math.cos(angle), y + size * math.sin(angle) / 2, ink)

    def _dot(self, x: float, y: float, ink: str) -> None:
        column, row = place = math.floor(x), math.floor(y)
        if self.holds(column, row) and place not in self._taken:
            dots = self._dots[place] = (
                self._dots.get(place, 0) | _DOTS[int((y - row) * 4) % 4][int((x - column) * 2) % 2]
            )
            self.cells[row][column] = Cell(chr(0x2800 + dots), ink, self.papers[row][column])

    def segments(self, row: int) -> list[Segment]:
        return _segments(tuple(self.cells[row]))


@lru_cache(maxsize=256)
def _segments(cells: tuple[Cell, ...]) -> list[Segment]:
    """Cached, as most rows are just as they were before the last command."""
    return [
        Segment("".join([cell[0] for cell in run]), style(ink, paper, bold=bold, reverse=reverse))
        for (ink, paper, bold, reverse), run in groupby(cells, key=itemgetter(1, 2, 3, 4))
    ]


@lru_cache(maxsize=256)
def _places(width: int, reach: int) -> list[tuple[int, int]]:
    """Where a label might start, as an offset from its point, the nearest first."""
    places = []
    for distance in range(1, reach + 1):
        for gap in (2 * distance - 1, 2 * distance):
            places += [(gap, 0), (1 - gap - width, 0)]
        for across in (-(width // 2), 1, -width):
            places += [(across, -distance), (across, distance)]
    return places
