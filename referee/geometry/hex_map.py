"""A hex map: what lies in its hexes and along their sides."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Field, PlainSerializer, PlainValidator, WithJsonSchema, model_validator

from referee.common.errors import Malformed, Refusal
from referee.common.fields import AnySpelling, Name, Title
from referee.common.frozen import Frozen
from referee.common.wording import quoted
from referee.geometry.hexes import HEX, Grid, Hex, column_of, grid_of, hexside, numbered, read_hex, row_of

FEWEST_HEXES, MOST_HEXES = 3, 60
"""Along each side of a map."""
HIGHEST = 9
SLOPE = "slope"
"""The terrain that joins one height to the next. Anywhere else, a change of height is a cliff."""
BLOCK = rf"{HEX}(?:-{HEX})?"
CHAIN = rf"{HEX}(?:/{HEX})+"


def _words(value: Any) -> list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    # In a file, a hex from the first nine columns can only be a string, but the rest may be bare numbers.
    text = " ".join(f"{item:04}" if type(item) is int else str(item) for item in items)
    return re.sub(r"\s*([/-])\s*", r"\1", text).replace(",", " ").split()


def read_hexes(value: Any) -> tuple[Hex, ...]:
    """`0101-0305` is the block with those two corners."""
    found: set[Hex] = set()
    for word in _words(value):
        first, last = map(read_hex, word.split("-", 1) if "-" in word else (word, word))
        (west, east), (north, south) = (sorted(map(part, (first, last))) for part in (column_of, row_of))
        found |= {numbered(column, row) for column in range(west, east + 1) for row in range(north, south + 1)}
    return tuple(sorted(found))


def written_hexes(hexes: Iterable[Hex]) -> str:
    """Three or more down a column are written as a block."""
    runs: list[list[Hex]] = []
    for hex in sorted(hexes):
        if runs and int(runs[-1][-1]) + 1 == int(hex):
            runs[-1].append(hex)
        else:
            runs.append([hex])
    return " ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else " ".join(run) for run in runs)


def read_hexsides(value: Any) -> tuple[str, ...]:
    """`0101/0102/0103` is two of them."""
    words = _words(value)
    for word in words:
        if not re.fullmatch(CHAIN, word):
            raise Malformed(f"{quoted(word)} is not a hexside. Write the hexes on either side of it, like 0808/0809.")
    return tuple(sorted({hexside(*pair) for word in words for pair in pairwise(word.split("/"))}))


def _as_text(example: str) -> WithJsonSchema:
    return WithJsonSchema({"type": ["string", "integer", "array"], "examples": [example]})


_AS_A_LIST = PlainSerializer(lambda hexes: [*hexes], return_type=list[str])
HexNumber = Annotated[Hex, PlainValidator(lambda value: read_hex(" ".join(_words(value)))), _as_text("0808")]
Hexes = Annotated[tuple[Hex, ...], PlainValidator(read_hexes), _AS_A_LIST, _as_text("0107 0209 0301-0305")]
Hexsides = Annotated[tuple[str, ...], PlainValidator(read_hexsides), _AS_A_LIST, _as_text("0808/0809 0808/0908")]
Span = Annotated[int, Field(ge=FEWEST_HEXES, le=MOST_HEXES)]


class HexMap(Frozen):
    title: Title = ""
    stand_in: bool = False
    """Our own design, in place of a printed map."""
    columns: Span
    rows: Span
    low_columns: Annotated[Literal["odd", "even"], AnySpelling] = "odd"
    """Which sit half a hex further south."""
    short_columns: bool = False
    """Whether the low columns end a row early."""
    last_row: Annotated[int, Field(ge=0, le=MOST_HEXES)] = 0
    """If a game is played on only the north of the map."""
    terrain: Mapping[Name, Hexes] = {}
    """The hexes of each kind. The rest are clear."""
    edges: Mapping[Name, Hexsides] = {}
    """What runs along hexsides, such as a ridge."""
    routes: Mapping[Name, Hexsides] = {}
    """What runs across them, such as a road."""
    heights: Annotated[tuple[Hexes, ...], Field(max_length=HIGHEST)] = ()
    """The hexes at height 1, then at height 2, and so on. The rest are at 0."""

    @property
    def whole_grid(self) -> Grid:
        return grid_of(self.columns, self.rows, odd_low=self.low_columns == "odd", short=self.short_columns)

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        grid = self.whole_grid
        for what, lists in (("kind of terrain", self.terrain.values()), ("height", self.heights)):
            seen: set[Hex] = set()
            for hex in (grid.checked(hex) for hexes in lists for hex in hexes):
                if hex in seen:
                    raise Refusal(f"{hex} has more than one {what}. List it once.")
                seen.add(hex)
        for side in (side for sides in (*self.edges.values(), *self.routes.values()) for side in sides):
            require_neighbours(grid, side)
        return self


def require_neighbours(grid: Grid, side: str) -> None:
    one, other = map(grid.checked, side.split("/"))
    if grid.distance(one, other) != 1:
        raise Refusal(f"{one} and {other} do not touch. Beside {one} are {' '.join(grid.neighbours[one])}.")


class Board:
    """A map, ready for looking things up."""

    def __init__(self, sheet: HexMap) -> None:
        self.sheet, self.grid = sheet, sheet.whole_grid
        if FEWEST_HEXES <= sheet.last_row < sheet.rows:
            self.grid = grid_of(sheet.columns, sheet.last_row, odd_low=self.grid.odd_low, short=False)
        self.terrain = {hex: kind for kind, hexes in sheet.terrain.items() for hex in hexes if hex in self.grid}
        self.heights = {hex: height for height, hexes in enumerate(sheet.heights, start=1) for hex in hexes}
        self.edges, self.routes = self._by_side(sheet.edges), self._by_side(sheet.routes)

    def _by_side(self, kinds: Mapping[str, tuple[str, ...]]) -> dict[str, str]:
        return {
            side: kind
            for kind, sides in kinds.items()
            for side in sides
            if all(hex in self.grid for hex in side.split("/"))
        }

    def height(self, hex: Hex) -> int:
        return self.heights.get(hex, 0)

    def cliff(self, start: Hex, end: Hex) -> int:
        """How far up the cliff between two neighbours goes: below zero if down, and zero if there is none."""
        rise = self.height(end) - self.height(start)
        return 0 if not rise or SLOPE in (self.terrain.get(start), self.terrain.get(end)) else rise

    def sides(self) -> Iterator[tuple[Hex, int, Hex]]:
        """Each hex, with the way to each of its neighbours, and that neighbour."""
        grid = self.grid
        return ((hex, way, near) for hex in grid.hexes for way in range(6) if (near := grid.step(hex, way)))

    @cached_property
    def kinds(self) -> list[str]:
        """All that are on it."""
        return sorted({*self.terrain.values(), *self.edges.values(), *self.routes.values()})
