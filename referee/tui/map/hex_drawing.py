"""Drawing a view and a ruling's marks on hexes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from referee.common.colours import UNITS, mix
from referee.engine.rulings import SIGNS, Mark
from referee.engine.surfaces.hexes import HexSurface
from referee.engine.views import UnitView, View
from referee.game.overlay import Overlay
from referee.geometry.hexes import Hex, column_of, hexside, row_of
from referee.sheets.themes import HIGH_GROUND
from referee.tui import colours
from referee.tui.map.canvas import Cell as Ink
from referee.tui.map.hex_tiles import BRICKS, LARGE, Cell, Tiling
from referee.tui.map.inks import side_letters, terrain_tints, underlined_sides

_LINE = "#6a6052"
_CLIFF = "#fff2d0"
_SIGNS = SIGNS | {"ghost": "○", "area": "▒▒"}


class _Words(NamedTuple):
    text: str
    ink: str
    bold: bool = False
    reverse: bool = False
    underline: bool = False


@dataclass
class _Face:
    """What one hex shows, at any size."""

    paper: str
    title: _Words | None = None
    """Shown in place of the hex's number."""
    notes: list[_Words] = field(default_factory=list)
    """The most pressing first."""
    side: _Words | None = None
    """The letter of the side that holds it."""

    def tint(self, colour: str, share: float) -> None:
        self.paper = mix(self.paper, colour, share)


class HexDrawing:
    def __init__(self, tiling: Tiling, view: View, surface: HexSurface, palette: colours.Palette) -> None:
        self.tiling, self.view, self.surface, self.board = tiling, view, surface, surface.board
        self.names: dict[Hex, str] = {}
        """What a click on each hex means."""
        kinds = set(self.board.terrain.values())
        self._tints = terrain_tints(tuple(paint.tint for kind, paint in view.paints.items() if kind in kinds), palette)
        self._faces = {hex: self._bare(hex) for hex in surface.grid.hexes}

    def _bare(self, hex: Hex) -> _Face:
        face = _Face(mix(colours.GROUND, HIGH_GROUND, min(0.16 * self.board.height(hex), 0.6)))
        if paint := self.view.paints.get(self.board.terrain.get(hex, "")):
            face.tint(self._tints[paint.tint], 0.85 if self.board.height(hex) else 1)
            face.notes.append(_Words(paint.glyph * 2, mix(paint.tint, "#ffffff", 0.5)))
        elif self.tiling.stencil is BRICKS:
            # With no outlines, three shades keep every hex apart from its neighbours.
            face.tint(colours.TEXT, (row_of(hex) + 2 * self.board.grid.is_low(column_of(hex))) % 3 * 0.035)
        return face

    def shade(self, overlay: Overlay) -> None:
        for hex, face in self._faces.items():
            middle = self.board.grid.centre(hex)
            for shaded, glyph, ink, share in (
                (overlay.seen, "+", colours.TEMPLATE, 0.1),
                (overlay.reached, "·", colours.PATH, 0.22),
            ):
                if middle in shaded:
                    face.tint(ink, share)
                    face.notes.append(_Words(glyph, ink))

    def mark(self, mark: Mark) -> None:
        grid = self.board.grid
        hexes = [grid.hex_at(point) for point in mark.points]
        face = self._faces[hexes[-1]]
        if mark.kind == "template":
            for hex in self.surface.covered_by(mark):
                self._faces[hex].tint(colours.TEMPLATE, 0.25)
        elif mark.kind in ("path", "arrow", "sight", "blocked"):
            ink = {"sight": colours.ACCENT, "blocked": colours.BAD}.get(mark.kind, colours.PATH)
            for hex in dict.fromkeys(each for leg in pairwise(hexes) for each in grid.line(*leg)):
                self._faces[hex].notes.insert(0, _Words("•", ink, bold=True))
                self._faces[hex].tint(ink, 0.1 if mark.kind == "sight" else 0.2)
        elif mark.kind == "victim":
            face.tint(colours.ACCENT, 0.35)
        elif sign := _SIGNS.get(mark.kind):
            ink = colours.BAD if mark.kind == "loss" else colours.ACCENT
            face.notes.insert(0, _Words(sign, ink, bold=True))
            face.tint(ink, 0.35 if mark.kind == "loss" else 0.12)
            face.title = _Words(mark.label, ink, bold=True) if mark.label else face.title

    def units(self, selected: Collection[str]) -> None:
        underlined, letters = underlined_sides(self.view), side_letters(self.view)
        playing = {unit.side for unit in self.view.units}
        # Underlining can tell only two sides apart.
        needs_letters = len({side in underlined for side in playing}) < len(playing)
        for hex, stack in self.view.stacks().items():
            top, *under = sorted(stack, key=lambda unit: (unit.models[0].name not in selected, not unit.record))
            face, first = self._faces[hex], top.models[0]
            ink = colours.TEXT if first.name in selected else counter_ink(top)
            name = f"{top.name}*" if under else top.name
            face.title = _Words(name, ink, bold=True, reverse=True, underline=top.side in underlined)
            face.side = _Words(letters[top.side], counter_ink(top), bold=True) if needs_letters else None
            self.names[hex] = first.name
            own = _rest_of_stack(top, under) if under else _Words(counter_text(top), _lower(ink), reverse=True)
            face.notes = [own, *(note for note in face.notes if note.text == _SIGNS["loss"])]

    # Into cells

    def _side(self, hex: Hex, way: int) -> tuple[str, str]:
        """The colour of whatever runs along it, and of whatever runs across it."""
        board, paints = self.board, self.view.paints
        if not (beyond := board.grid.step(hex, way)):
            return "", ""
        edge, route = (paints.get(kinds.get(hexside(hex, beyond), "")) for kinds in (board.edges, board.routes))
        cliff = _CLIFF if board.cliff(hex, beyond) else ""
        return edge.tint if edge else cliff, route.tint if route else ""

    def cells(self) -> dict[Cell, Ink]:
        tiling, grid = self.tiling, self.board.grid
        cells = {cell: Ink(" ", _LINE, self._faces[hex].paper) for cell, hex in tiling.owners.items()}
        for cell, (hex, way, stroke) in tiling.outline.items():
            along, across = self._side(hex, way)
            beyond = grid.step(hex, way)
            paper = mix(self._faces[hex].paper, self._faces[beyond].paper) if beyond else colours.BACKGROUND
            if across:
                cells[cell] = Ink("●", across, paper)
            else:
                cells[cell] = (
                    Ink(stroke, along, mix(paper, along, 0.3), bold=True) if along else Ink(stroke, _LINE, paper)
                )
        # Counters go on last, as a long name may run over into the next hex.
        for hex in sorted(grid.hexes, key=lambda hex: hex in self.names):
            self._fill(cells, hex)
        return cells

    def _number(self, hex: Hex, width: int) -> _Words:
        text = hex if width >= len(hex) else "" if self.tiling.stencil is BRICKS else hex[2:]
        return _Words(text, mix(self._faces[hex].paper, colours.TEXT, 0.38))

    def _fill(self, cells: dict[Cell, Ink], hex: Hex) -> None:
        face, rows, stencil = self._faces[hex], self.tiling.rows[hex], self.tiling.stencil
        if stencil.upright:
            self._underline(cells, hex, rows[-1])
        number = self._number(hex, len(rows[0]))
        if stencil is LARGE:
            lines = [[number], [face.title] if face.title else [], face.notes]
        elif stencil.upright:
            lines = [[face.title or number], face.notes]
        else:
            lines = [[face.title or next(iter(face.notes), number)]]
        for row, words in zip(rows, lines, strict=False):
            self._write(cells, row, words, whole=bool(words) and words[0] is face.title)
        if face.side:
            x, y = rows[len(lines) - 1][0]
            if self.tiling.owners.get((x - 1, y)) not in self.names:
                self._write(cells, [(x - 1, y)], [face.side], whole=False)

    def _underline(self, cells: dict[Cell, Ink], hex: Hex, row: Sequence[Cell]) -> None:
        (along, across), paper = self._side(hex, self.tiling.down), self._faces[hex].paper
        for cell in row:
            cells[cell] = Ink("▂", along, paper) if along else Ink("_", _LINE, paper)
        if across:
            cells[row[len(row) // 2]] = Ink("●", across, paper)

    def _write(self, cells: dict[Cell, Ink], row: Sequence[Cell], words: Sequence[_Words], *, whole: bool) -> None:
        """Writes as many letters as fit, or all of them with `whole`. A counter is padded to fill its row."""
        letters = [(letter, each) for each in words for letter in each.text]
        letters = letters if whole else letters[: len(row)]
        spare, (x, y) = max(len(row) - len(letters), 0), row[0]
        if words and words[0].reverse:
            letters = [*[(" ", words[0])] * (spare // 2), *letters, *[(" ", letters[-1][1])] * (spare - spare // 2)]
        else:
            x += spare // 2
        for offset, (letter, each) in enumerate(letters):
            cell = (x + offset, y)
            if cell not in row and self.tiling.owners.get(cell) in self.names:
                return
            if under := cells.get(cell):
                lined = under.glyph in "_▂●" and not each.reverse
                # Reversed, the paper is the colour of the letters.
                paper = colours.BACKGROUND if each.reverse else under.paper
                cells[cell] = Ink(
                    letter, each.ink, paper, each.bold, each.reverse, each.underline or (lined and under.glyph == "▂")
                )


def _rest_of_stack(top: UnitView, under: Sequence[UnitView]) -> _Words:
    """How many more units there are, in an enemy's ink if one is among them."""
    other = next((unit for unit in under if unit.side != top.side), under[0])
    return _Words(f"+{len(under)}", _lower(counter_ink(other)), reverse=True)


def counter_text(unit: UnitView) -> str:
    first, count = unit.models[0], len(unit.models)
    return f"{count if count > 1 else ''}{first.glyph}{'D' if 'disabled' in first.status else ''}"


def counter_ink(unit: UnitView) -> str:
    return mix(UNITS[unit.colour], colours.GROUND, 0.4) if unit.activation == "done" else UNITS[unit.colour]


def _lower(ink: str) -> str:
    """A counter's second row is darker, so that a column of counters does not run together."""
    return mix(ink, colours.GROUND, 0.22)
