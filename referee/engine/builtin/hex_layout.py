"""Making a hex map match the printed one."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.slots import SLOTS, one_of
from referee.engine.hex_table import LIES, HexBook, Lie, lay_map
from referee.engine.play import AnyPlay, Play
from referee.engine.rulings import Ruling, mark
from referee.engine.scenario import Scenario
from referee.engine.state import State
from referee.geometry.hex_map import (
    BLOCK,
    CHAIN,
    FEWEST_HEXES,
    HIGHEST,
    MOST_HEXES,
    HexMap,
    read_hexes,
    read_hexsides,
    require_neighbours,
)
from referee.geometry.hexes import WAYS, Hex, hexside

CLEAR = "clear"
HexPlay = Play[State[Any], HexBook, Scenario]


def _read_block(play: AnyPlay, text: str) -> list[Hex]:
    grid = play.board.grid
    grid.checked(text[:4])
    return [hex for hex in read_hexes(text) if hex in grid]


def _read_sides(play: AnyPlay, text: str) -> tuple[str, ...]:
    for side in (sides := read_hexsides(text)):
        require_neighbours(play.board.grid, side)
    return sides


WORDS = {
    "KIND": Slot(
        "a kind of terrain",
        SLOTS["NAME"].pattern,
        lambda play, text: CLEAR if text == CLEAR else play.book.terrain_called(text),
        lambda view: [*view.words["terrain"], CLEAR],
    ),
    "HEXES": Slot("hexes (0808, 0101-0305)", BLOCK, _read_block, takes=(Sort.POINT,)),
    "HEXSIDE": Slot("a hexside (0808/0809)", CHAIN, _read_sides, takes=(Sort.RAW,)),
    "MAP": one_of("a map", "map", lambda play: getattr(play.book, "maps", {}), "map"),
}


def repaint(play: AnyPlay, lie: Lie, kind: str, places: Collection[str]) -> None:
    """These hexes, or hexsides, are now of this kind and no other."""
    sheet = play.board.sheet
    kinds = {name: set(listed) - set(places) for name, listed in getattr(sheet, lie).items()}
    if kind != CLEAR and places:
        kinds[kind] = kinds.get(kind, set()) | set(places)
    play.update(hex_map=sheet.but(**{lie: {name: tuple(sorted(listed)) for name, listed in kinds.items()}}))


def _report(play: AnyPlay, text: str, places: Collection[str]) -> None:
    hexes = dict.fromkeys(hex for place in places for hex in place.split("/"))
    play.rule(Ruling(verdict=text, marks=tuple(mark("victim", play.board.grid.centre(hex)) for hex in hexes)))


@command(
    Kind.CORRECTION,
    "terrain KIND hexsides:HEXSIDE...",
    "terrain KIND HEX ways:WAY...",
    "terrain KIND blocks:HEXES...",
    examples=[
        "terrain ridge 0808 n ne",
        "terrain forest 0404 0501-0603",
        "terrain road 0101 0105",
        "terrain clear 0107",
    ],
    slots=WORDS,
)
def terrain(
    play: HexPlay,
    kind: str,
    hex: Hex = "",
    ways: Sequence[int] = (),
    hexsides: Sequence[Sequence[str]] = (),
    blocks: Sequence[Sequence[Hex]] = (),
) -> None:
    """Put terrain in hexes, or along their sides. `clear` takes it away.

    `0501-0603` is the block with those corners. A hexside is `0808/0809`, or a hex and the directions of its
    sides. A road runs straight from each of its hexes to the next.
    """
    grid, hexes = play.board.grid, [hex for block in blocks for hex in block]
    sides = [side for chain in hexsides for side in chain]
    for way in ways:
        if not (beyond := grid.step(hex, way)):
            raise Refusal(f"The {WAYS[way]} side of {hex} is the edge of the map. Leave it out.")
        sides.append(hexside(hex, beyond))
    lies = (LIES[1:] if sides else LIES[:1]) if kind == CLEAR else (play.book.terrain[kind].lies,)
    if lies == ("routes",):
        sides += [hexside(*pair) for leg in pairwise(hexes) for pair in pairwise(grid.line(*leg))]
    places = set(hexes if lies == ("terrain",) else sides)
    if not places:
        example = {"terrain": "0808", "edges": "0808 n ne", "routes": "0808 0812"}[lies[0]]
        raise Refusal(f"That is no place for {kind}. Write it like: terrain {kind} {example}")
    for lie in lies:
        repaint(play, lie, kind, places)
    _report(play, f"Now {kind}: {counted(len(places), *(('hexside',) if sides else ('hex', 'hexes')))}.", places)


@command(
    Kind.CORRECTION,
    "height level:N blocks:HEXES...",
    examples=["height 1 0404 0501-0603", "height 0 0404"],
    slots=WORDS,
)
def height(play: AnyPlay, level: int, blocks: Sequence[Sequence[Hex]]) -> None:
    """Set the height of hexes. Where two heights meet there is a cliff, unless one of the hexes is a slope."""
    if not 0 <= level <= HIGHEST:
        raise Refusal(f"There is no height {level}. Heights run from 0 to {HIGHEST}.")
    hexes = {hex for block in blocks for hex in block}
    heights = {**play.board.heights, **dict.fromkeys(hexes, level)}
    levels = range(1, max(heights.values()) + 1)
    listed = tuple(tuple(sorted(hex for hex, its in heights.items() if its == each)) for each in levels)
    play.update(hex_map=play.board.sheet.but(heights=listed))
    _report(play, f"Now at height {level}: {counted(len(hexes), 'hex', 'hexes')}.", hexes)


@command(
    Kind.CORRECTION,
    "map columns:N rows:N [even] [short]",
    "map name:MAP",
    examples=["map 23 22 even", "map classic"],
    slots=WORDS,
)
def map_(
    play: HexPlay, name: str = "", columns: int = 0, rows: int = 0, even: bool = False, short: bool = False
) -> None:
    """Change to another of the ruleset's maps, or to a bare one of so many columns and rows.

    The odd columns sit half a hex lower, unless you say `even`. With `short`, the low columns end a row early.
    """
    if name:
        require(name, play.book.maps, "map")
        sheet = play.book.maps[name].sheet()
    elif all(FEWEST_HEXES <= span <= MOST_HEXES for span in (columns, rows)):
        sheet = HexMap(columns=columns, rows=rows, low_columns="even" if even else "odd", short_columns=short)
    else:
        raise Refusal(f"A map is {FEWEST_HEXES} to {MOST_HEXES} hexes each way. Give its columns, then its rows.")
    lay_map(play, sheet, name)
    play.say(f"The map is now {sheet.title or 'bare'}, with {sheet.columns} columns and {sheet.rows} rows.")


COMMANDS = [terrain, height, map_]
