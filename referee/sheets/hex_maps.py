"""A view of a hex map as SVG, with north at the top."""

import math
from collections.abc import Iterable, Mapping, Sequence

from referee.common.colours import UNITS, mix
from referee.engine.rulings import SIGNS, Mark
from referee.engine.surfaces.hexes import HexSurface
from referee.engine.views import Paint, UnitView, View
from referee.geometry.hexes import Hex
from referee.geometry.points import Point
from referee.sheets.drawing import Drawing
from referee.sheets.svg import add, number, root
from referee.sheets.themes import HIGH_GROUND, Theme

_COUNTER, _FAN = 0.98, 0.16
"""A counter's side, and how far apart those of a stack are spread."""
_SIGNS = SIGNS | {"area": "▒"}


class HexDrawing(Drawing):
    PAGE = (7.2, 8.4)
    """Taller than a table's, as it needs no list of measurements under it."""
    SCALES = range(2, 64)

    def __init__(self, view: View, theme: Theme, surface: HexSurface) -> None:
        super().__init__(view, theme)
        self.surface, self.board, self.grid = surface, surface.board, surface.grid
        self.box = (-_FAN, -_FAN, self.width + 2 * _FAN, self.depth + 2 * _FAN)
        look = {"class_": "map", "text_anchor": "middle", "stroke_linecap": "round", "stroke_linejoin": "round"}
        self.svg = self.layer = root(self.box, f"The map in {view.title}", **look)

    def draw(self, marks: Sequence[Mark]) -> None:
        self._ground()
        self._sides()
        for mark in marks:
            with self._marking(mark):
                self._under_counters(mark)
        for hex, stack in self.view.stacks().items():
            self._stack(self.grid.centre(hex), stack)
        for mark in marks:
            with self._marking(mark):
                self._over_counters(mark)

    def draw_preview(self, marks: Sequence[Mark]) -> None:
        """A ring stands for a hex that is within reach."""
        within_reach, ghosts = (
            self._outlines({self.grid.hex_at(mark.points[0]): None for mark in marks if mark.kind == kind})
            for kind in ("ring", "ghost")
        )
        self._path(within_reach, fill=self.theme.text, fill_opacity=0.2)
        self._path(ghosts, stroke=self.theme.text, stroke_width=0.12)
        for mark in marks:
            self._under_counters(mark)
            self._over_counters(mark)

    def draw_legend(self, meanings: Mapping[str, str]) -> None:
        board, hex = self.board, self.grid.hexes[0]
        middle, reach = self.grid.centre(hex), 0.9
        across = [[middle.step(270, reach), middle.step(90, reach)]]
        for kind in sorted(set(board.terrain.values())):
            with self._sample(kind, middle, reach):
                self._hexes([hex], self._paper(0, self.view.paints[kind]))
                self._terrain_sign(middle, kind)
        for height in sorted({0, *board.heights.values()}) if board.heights else ():
            with self._sample(f"height {height}", middle, reach):
                self._hexes([hex], self._paper(height, None))
        if board.heights:
            with self._sample("cliff", middle, reach):
                self._cliffs(across)
        for kind in sorted(set(board.edges.values())):
            with self._sample(f"{kind}, along a hexside", middle, reach):
                self._edges(kind, across)
        for kind in sorted(set(board.routes.values())):
            with self._sample(kind, middle, reach):
                self._routes(kind, across)
        for mark in self.view.markers:
            with self._sample(meanings.get(mark.kind, "marker"), middle, 0.6):
                self._over_counters(Mark(mark.kind, (middle,)))
        for unit in (unit for stack in self.view.stacks().values() for unit in stack):
            first, count = unit.models[0], len(unit.models)
            kind = meanings[first.profile] if first.profile else "of unknown type"
            meaning = f"{count} × {kind}" if count > 1 else kind
            with self._sample(f"{meaning}, disabled" if "disabled" in first.status else meaning, middle, 0.52):
                self._counter(middle, _COUNTER, unit)

    def _upright(self, about: Point) -> dict[str, str]:
        """A live page may turn the map to fit its screen, and then turns this back."""
        origin = " ".join(map(number, self._xy(about)))
        return {"class_": "upright", "transform_origin": origin} if self.is_live else {}

    def _outlines(self, hexes: Iterable[Hex]) -> Iterable[list[Point]]:
        return ([self.grid.side(hex, way % 6)[0] for way in range(7)] for hex in hexes)

    def _paper(self, height: int, paint: Paint | None) -> str:
        theme = self.theme
        paper = mix(theme.ground, HIGH_GROUND, min(0.2 * height, 0.7))
        return mix(paper, mix(paint.tint, theme.ground, theme.wash), 0.85) if paint else paper

    def _ground(self) -> None:
        """Hexes of one colour share a path, which keeps a live page small."""
        papers: dict[str, list[Hex]] = {}
        for hex in self.grid.hexes:
            paint = self.view.paints.get(self.board.terrain.get(hex, ""))
            papers.setdefault(self._paper(self.board.height(hex), paint), []).append(hex)
        for paper, hexes in papers.items():
            self._hexes(hexes, paper)
        numbers = add(self.svg, "g", font_size=0.34, fill=self.theme.muted)
        for hex in self.grid.hexes:
            x, y = self._xy(self.grid.centre(hex))
            add(numbers, "text", hex, x=x, y=y - 0.4, **self._upright(self.grid.centre(hex)))
        for hex, kind in self.board.terrain.items():
            self._terrain_sign(self.grid.centre(hex), kind)

    def _hexes(self, hexes: Iterable[Hex], paper: str) -> None:
        line = mix(self.theme.grid, self.theme.muted, 0.3)
        self._path(self._outlines(hexes), fill=paper, stroke=line, stroke_width=0.03)

    def _terrain_sign(self, at: Point, kind: str) -> None:
        self._text(at, self.view.paints[kind].glyph, 0.7, self.theme.muted, 0.15, **self._upright(at))

    def _sides(self) -> None:
        board, grid = self.board, self.grid
        self._cliffs(grid.side(hex, way) for hex, way, beyond in board.sides() if board.cliff(hex, beyond) < 0)
        for kind in board.kinds:
            along, across = (
                [side.split("/") for side, its in kinds.items() if its == kind] for kinds in (board.edges, board.routes)
            )
            ways = ((hex, next(way for way in range(6) if grid.step(hex, way) == beyond)) for hex, beyond in along)
            self._edges(kind, (grid.side(*each) for each in ways))
            self._routes(kind, ([grid.centre(hex) for hex in pair] for pair in across))

    def _cliffs(self, runs: Iterable[Sequence[Point]]) -> None:
        self._path(runs, stroke=self.theme.text, stroke_width=0.14)

    def _edges(self, kind: str, runs: Iterable[Sequence[Point]]) -> None:
        self._path(runs, stroke=self._line_ink(kind), stroke_width=0.16)

    def _routes(self, kind: str, runs: Iterable[Sequence[Point]]) -> None:
        self._path(runs, stroke=self._line_ink(kind), stroke_width=0.1)

    def _line_ink(self, kind: str) -> str:
        return mix(self.view.paints[kind].tint, "#000000", 2 * self.theme.darken)

    def _under_counters(self, mark: Mark) -> None:
        ink = self._mark_ink(mark)
        if mark.kind in ("template", "victim"):
            hexes = self.surface.covered_by(mark) if mark.kind == "template" else [self.grid.hex_at(mark.points[0])]
            self._path(self._outlines(hexes), fill=ink, fill_opacity=0.3)
        elif mark.kind == "toll":
            self._toll(mark)
        elif mark.kind in ("path", "arrow", "sight", "blocked"):
            dashes = {} if mark.kind == "sight" else {"stroke_dasharray": "0.2 0.2"}
            self._path([mark.points], stroke=ink, stroke_width=0.08, **dashes)

    def _stack(self, middle: Point, stack: Sequence[UnitView]) -> None:
        """Its counters shrink and stand side by side, so that every name can still be read."""
        across = math.ceil(math.sqrt(len(stack)))
        rows, side = math.ceil(len(stack) / across), (_COUNTER + _FAN) / across if across > 1 else _COUNTER
        for place, unit in enumerate(stack):
            right, down = place % across - (across - 1) / 2, place // across - (rows - 1) / 2
            with self._piece(unit.models[0]), self._group(**self._upright(middle)):
                self._counter(Point(middle.x + right * side, middle.y - down * side), side, unit)

    def _counter(self, at: Point, side: float, unit: UnitView) -> None:
        (x, y), models = self._xy(at), unit.models
        disabled = "disabled" in models[0].status
        look = {
            "fill": mix(UNITS[unit.colour], "#808080", 0.55 if disabled else 0),
            "stroke": "#111111",
            "stroke_width": 0.03,
        }
        add(self.layer, "rect", x=x - side / 2, y=y - side / 2, width=side, height=side, rx=side / 8, **look)
        size = side * min(0.5, 1.5 / len(unit.name))
        self._text(at, unit.name, size, "#111111", -side / 5, font_weight="bold")
        kind = f"{len(models)}×{models[0].glyph}" if len(models) > 1 else models[0].glyph
        self._text(at, f"{kind} D" if disabled else kind, side * 0.36, "#111111", side / 4)

    def _over_counters(self, mark: Mark) -> None:
        if sign := _SIGNS.get(mark.kind):
            halo = {"stroke": self.theme.ground, "stroke_width": 0.1, "paint_order": "stroke", "font_weight": "bold"}
            halo |= self._upright(mark.points[0])
            self._text(
                mark.points[0], f"{sign}{mark.label}", 0.5 if mark.label else 0.9, self._mark_ink(mark), 0.15, **halo
            )
