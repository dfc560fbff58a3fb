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

Place = tuple[int, int]
"""A column and a row."""
Bits = list[int]
"""A set of cells: for each row, a bit for each column. A label can then be tried against a whole run at once."""

_DOTS = ((0x01, 0x08), (0x02, 0x10), (0x04, 0x20), (0x40, 0x80))
_MOST_DOTS = 3000
_ARROWS = "↑↗→↘↓↙←↖"


class Cell(NamedTuple):
    glyph: str
    ink: str
    paper: str
    bold: bool = False
    reverse: bool = False
    underline: bool = False


class Pen(NamedTuple):
    ink: str
    bold: bool = False
    reverse: bool = False
    underline: bool = False
    paper: str = ""
    """By default, whatever is there."""


class Backdrop(NamedTuple):
    cells: list[list[Cell]]
    papers: list[list[str]]
    """The colour behind anything drawn over a cell, which may itself show two."""
    thin: Bits
    """The cells of walls, rivers and the like, which a label would break."""


class Canvas:
    def __init__(self, viewport: Viewport, backdrop: Backdrop) -> None:
        self.viewport, self._columns, self._rows = viewport, viewport.columns, viewport.rows
        self.cells = [list(row) for row in backdrop.cells]
        self.papers = [list(row) for row in backdrop.papers]
        self.names: dict[Place, str] = {}
        """What a click on each cell means."""
        self._thin = backdrop.thin
        self._dots: dict[Place, int] = {}
        self._taken: Bits = [0] * self._rows
        self._nowhere: Bits = [0] * self._rows

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column < self._columns and 0 <= row < self._rows

    def is_free(self, place: Place) -> bool:
        column, row = place
        return 0 <= column < self._columns and 0 <= row < self._rows and not self._taken[row] >> column & 1

    # Signs

    def put(self, place: Place, glyph: str, pen: Pen, name: str = "") -> None:
        if self.holds(*place):
            self._put_text(place, glyph, pen, name)

    def _put_text(self, start: Place, text: str, pen: Pen, name: str) -> None:
        """All of it must be on the canvas."""
        (first, row), (ink, bold, reverse, underline, paper) = start, pen
        cells, papers = self.cells[row], self.papers[row]
        for column, glyph in enumerate(text, first):
            cells[column] = _cell(glyph, ink, paper or papers[column], bold, reverse, underline)
            if name:
                self.names[column, row] = name
        self._taken[row] |= (1 << len(text)) - 1 << first

    def sign(self, point: Point, glyph: str, pen: Pen, name: str = "") -> None:
        """In the point's cell, or beside it if that is taken. With no room there either, it is left out."""
        if self.viewport.shows(point):
            self.sign_at(self.viewport.cell(point), glyph, pen, name)

    def sign_at(self, place: Place, glyph: str, pen: Pen, name: str = "") -> None:
        column, row = place
        for beside in (column, column + 1, column - 1) if self.holds(column, row) else ():
            if 0 <= beside < self._columns and not self._taken[row] >> beside & 1:
                self._put_text((beside, row), glyph, pen, name)
                return

    def arrow(self, bearing: float) -> str:
        return _ARROWS[round((bearing - self.viewport.seat.up) / 45) % 8]

    def wash(self, place: Place, paper: str) -> None:
        column, row = place
        cell = self.cells[row][column]
        self.papers[row][column] = paper
        self.cells[row][column] = Cell(cell.glyph.replace("▄", " "), cell.ink, paper, *cell[3:])

    def disc(self, centre: Point, radius: float) -> Iterable[Place]:
        """The cells whose middles are in it."""
        (x, y), size = self.viewport.exact(centre), radius * self.viewport.scale
        for row in range(max(math.floor(y - size / 2), 0), min(math.ceil(y + size / 2), self._rows)):
            if (up := 2 * abs(row + 0.5 - y)) <= size:
                half = math.sqrt(size**2 - up**2) * self.viewport.stretch
                columns = range(max(math.ceil(x - half - 0.5), 0), min(math.floor(x + half + 0.5), self._columns))
                yield from ((column, row) for column in columns)

    # Labels. None covers or touches a sign or another label.

    def label(self, point: Point, text: str, pen: Pen, *, reach: int = 2, name: str = "") -> Place | None:
        """Writes beside the point, as near as there is room within so many rows. Returns its middle."""
        return self._write(point, text, pen, _places_beside(len(text), reach), name, self._thin)

    def caption(self, point: Point, text: str, pen: Pen, *, reach: int = 1, name: str = "") -> Place | None:
        """The same, across the point itself if there is room."""
        return self._write(point, text, pen, _places_across(reach), name, self._thin)

    def counter(self, point: Point, text: str, pen: Pen, *, reach: int, name: str) -> Place | None:
        """A caption that stands for a figure, and so may lie on any terrain."""
        return self._write(point, text, pen, _places_across(reach), name, self._nowhere)

    def _write(
        self, point: Point, text: str, pen: Pen, places: Iterable[Place], name: str, avoided: Bits
    ) -> Place | None:
        """`places` are where its middle might go, as offsets from the point."""
        if not self.viewport.shows(point):
            return None
        (column, row), taken, width = self.viewport.cell(point), self._taken, len(text)
        first, last, with_gaps = column - width // 2, self._columns - width, (1 << width + 2) - 1
        for across, down in places:
            start, line = first + across, row + down
            # The run begins with the gap, one column before the label.
            if (
                0 <= start <= last
                and 0 <= line < self._rows
                and not (taken[line] | avoided[line]) << 1 >> start & with_gaps
            ):
                self._put_text((start, line), text, pen, name)
                return start + width // 2, line
        return None

    # Lines. They go round whatever has been put.

    def middle_of(self, place: Place) -> Point:
        return self.viewport.point(place[0] + 0.5, place[1] + 0.5)

    def line(self, points: Sequence[Point], ink: str, *, dashed: bool = False) -> None:
        for a, b in pairwise(points):
            (x1, y1), (x2, y2) = self.viewport.exact(a), self.viewport.exact(b)
            steps = min(max(1, round(max(abs(x2 - x1) * 2, abs(y2 - y1) * 4))), _MOST_DOTS)
            across, down = (x2 - x1) / steps, (y2 - y1) / steps
            self._dot(((x1 + across * i, y1 + down * i) for i in range(steps + 1) if not dashed or i % 4 < 2), ink)

    def arrowhead(self, start: Point, end: Point, pen: Pen) -> None:
        """In the last free cell of the line, if that is near its end."""
        (x1, y1), (x2, y2) = self.viewport.exact(start), self.viewport.exact(end)
        if length := max(abs(x2 - x1), abs(y2 - y1)):
            backs = (back / length for back in range(1, min(int(length), 5)))
            places = ((math.floor(x2 + (x1 - x2) * back), math.floor(y2 + (y1 - y2) * back)) for back in backs)
            if place := next(filter(self.is_free, places), None):
                on_screen = math.degrees(math.atan2(x2 - x1, 2 * (y1 - y2)))
                self.put(place, self.arrow(on_screen + self.viewport.seat.up), pen)

    def channel(self, points: Sequence[Point], ink: str) -> None:
        """A line of shaded cells, which whatever is drawn later goes over."""
        for a, b in pairwise(points):
            for x, y in self.viewport.along(a, b):
                column, row = int(x), int(y)
                self.cells[row][column] = Cell("▒", ink, self.papers[row][column])

    def ring(self, centre: Point, radius: float, ink: str, *, dashed: bool = False) -> None:
        (x, y), size = self.viewport.exact(centre), radius * self.viewport.scale
        stretch = self.viewport.stretch
        if -size * stretch < x < self._columns + size * stretch and -size < y < self._rows + size:
            rim = _circle(size * stretch, 3 if dashed else 1)
            self._dot(((x + across, y + down / stretch) for across, down in rim), ink)

    def _dot(self, spots: Iterable[tuple[float, float]], ink: str) -> None:
        dotted: dict[Place, int] = {}
        for x, y in spots:
            if 0 <= x < self._columns and 0 <= y < self._rows:
                place = (int(x), int(y))
                dotted[place] = dotted.get(place, 0) | _DOTS[int(y * 4) % 4][int(x * 2) % 2]
        for place, new in dotted.items():
            column, row = place
            if not self._taken[row] >> column & 1:
                dots = self._dots[place] = self._dots.get(place, 0) | new
                self.cells[row][column] = Cell(chr(0x2800 + dots), ink, self.papers[row][column])

    def segments(self, row: int) -> list[Segment]:
        return segments_of(tuple(self.cells[row]))


@lru_cache(maxsize=4096)
def _cell(glyph: str, ink: str, paper: str, bold: bool, reverse: bool, underline: bool) -> Cell:
    # A wide character would push the rest of its row out of line.
    return Cell(glyph if cell_len(glyph) == 1 else "?", ink, paper, bold, reverse, underline)


@lru_cache(maxsize=256)
def segments_of(cells: tuple[Cell, ...]) -> list[Segment]:
    """Cached, as most rows are just as they were before the last command."""
    return [
        Segment("".join([cell[0] for cell in run]), style(ink, paper, bold=bold, reverse=reverse, underline=underline))
        for (ink, paper, bold, reverse, underline), run in groupby(cells, key=itemgetter(1, 2, 3, 4, 5))
    ]


@lru_cache(maxsize=32)
def _circle(size: float, stride: int) -> list[tuple[float, float]]:
    steps = min(max(8, round(size * 11)), _MOST_DOTS)
    angles = (math.tau * i / steps for i in range(0, steps, stride))
    return [(size * math.cos(angle), size * math.sin(angle) / 2) for angle in angles]


@lru_cache(maxsize=64)
def _places_across(reach: int) -> list[Place]:
    """Where the middle of a caption might go, as an offset from its point, the nearest first."""
    places = [(across, down) for down in range(-reach, reach + 1) for across in range(2 * reach, -2 * reach - 1, -1)]
    return sorted(places, key=lambda place: math.hypot(place[0], 2 * place[1]))


@lru_cache(maxsize=256)
def _places_beside(width: int, reach: int) -> list[Place]:
    """The same for a label, which leaves the point itself clear."""

    def distance(place: Place) -> float:
        start, down = place[0] - width // 2, place[1]
        return math.hypot(max(start, 1 - width - start, 0), 2.1 * down) + abs(place[0]) / 100

    middles = [start + width // 2 for start in range(2 * reach, -width - 2 * reach, -1)]
    places = [(across, down) for down in range(-reach, reach + 1) for across in middles]
    return sorted((place for place in places if distance(place) >= 1), key=distance)
