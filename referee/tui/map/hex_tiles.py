"""How hexes are laid out in character cells, at each size and from each side of the table."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from referee.geometry.hexes import Grid, Hex, column_of, row_of

Cell = tuple[int, int]


class Stencil(NamedTuple):
    """In its picture, a digit is a cell of that side, counted clockwise from the first. Letters are rows for text.

    An upright hex has no cells for its bottom side, which is the underline of its last row.
    """

    picture: tuple[str, ...]
    strokes: str
    """What draws each side."""
    column_step: int
    half_row_step: int
    upright: bool


SMALL = Stencil((" 00", "5aa1", "4bb2"), "_╲╱_╲╱", 3, 1, upright=True)
NARROW = Stencil((" 000", "5aaa1", "4bbb2"), "_╲╱_╲╱", 4, 1, upright=True)
MEDIUM = Stencil((" 0000", "5aaaa1", "4bbbb2"), "_╲╱_╲╱", 5, 1, upright=True)
LARGE = Stencil(("  00000", " 5aaaaa1", "5bbbbbbb1", "4ccccccc2", " 4ddddd2"), "_╲╱_╲╱", 7, 2, upright=True)
SIDEWAYS = Stencil((" 1.2", "0aaa3", " 5.4"), "│╱╲│╱╲", 2, 2, upright=False)
BRICKS = Stencil(("aa",), "", 1, 1, upright=False)
"""No outlines at all, for the whole of a map in a small window."""


@dataclass(frozen=True)
class Tiling:
    grid: Grid
    stencil: Stencil
    flipped: bool
    """Unless it is, north is at the top of upright hexes, and to the left of sideways ones."""

    @cached_property
    def _corners(self) -> dict[Hex, Cell]:
        def cell(hex: Hex) -> Cell:
            sign, column = -1 if self.flipped else 1, column_of(hex)
            across = sign * column * self.stencil.column_step
            along = sign * (2 * row_of(hex) + self.grid.is_low(column)) * self.stencil.half_row_step
            return (across, along) if self.stencil.upright else (along, -across)

        cells = {hex: cell(hex) for hex in self.grid.hexes}
        left, top = (min(each[axis] for each in cells.values()) for axis in (0, 1))
        return {hex: (x - left, y - top) for hex, (x, y) in cells.items()}

    @cached_property
    def size(self) -> Cell:
        right, bottom = (max(each[axis] for each in self._corners.values()) for axis in (0, 1))
        return right + max(map(len, self.stencil.picture)), bottom + len(self.stencil.picture)

    def _marked(self, hex: Hex) -> Iterator[tuple[Cell, str]]:
        x, y = self._corners[hex]
        rows = enumerate(self.stencil.picture)
        return (((x + dx, y + dy), sign) for dy, row in rows for dx, sign in enumerate(row) if sign != " ")

    @cached_property
    def rows(self) -> dict[Hex, list[list[Cell]]]:
        """Each hex's cells for text, row by row."""
        letters = sorted({sign for row in self.stencil.picture for sign in row if sign.isalpha()})
        return {
            h: [[cell for cell, sign in self._marked(h) if sign == each] for each in letters] for h in self._corners
        }

    @cached_property
    def owners(self) -> dict[Cell, Hex]:
        return {cell: hex for hex in self._corners for cell, sign in self._marked(hex) if not sign.isdigit()}

    @cached_property
    def outline(self) -> dict[Cell, tuple[Hex, int, str]]:
        """For each cell of it, a hex that it belongs to, the way across that side, and its stroke."""
        marked = ((hex, cell, int(sign)) for hex in self._corners for cell, sign in self._marked(hex) if sign.isdigit())
        strokes, turn = self.stencil.strokes, 3 * self.flipped
        return {cell: (hex, (side + turn) % 6, strokes[side]) for hex, cell, side in marked if cell not in self.owners}

    @property
    def down(self) -> int:
        """The way that an underline faces."""
        return 0 if self.flipped else 3

    def middle(self, hex: Hex) -> Cell:
        row = self.rows[hex][(len(self.rows[hex]) - 1) // 2]
        return row[len(row) // 2]


@lru_cache(maxsize=16)
def tiling_of(grid: Grid, stencil: Stencil, *, flipped: bool) -> Tiling:
    return Tiling(grid, stencil, flipped)
