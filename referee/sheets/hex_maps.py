"""A view of a hex map as SVG, with north at the top."""

from collections.abc import Iterable, Sequence

from markupsafe import Markup

from referee.common.colours import UNITS, mix
from referee.engine.rulings import Mark
from referee.engine.views import ModelView, UnitView, View
from referee.geometry.hex_map import Board
from referee.geometry.hexes import ACROSS, Hex
from referee.geometry.points import Point
from referee.sheets.svg import add, markup, number, root
from referee.sheets.themes import Theme

_HIGH_GROUND = "#b09a78"
_COUNTER, _FAN = 0.98, 0.16
"""A counter's side, and how far apart those of a stack are spread."""
_SIGNS = {"flag": "⚑", "cross": "╳", "mine": "¤", "area": "▒", "loss": "✗"}


def hex_map_svg(view: View, board: Board, marks: Sequence[Mark], theme: Theme, scale: int) -> Markup:
    drawing, marks = _Drawing(view, board, theme), [*view.markers, *marks]
    if scale:
        drawing.svg.set("width", f"{(board.grid.width + 2 * _FAN) / scale:.4f}in")
    drawing.ground()
    drawing.sides()
    for mark in marks:
        drawing.under(mark)
    drawing.counters()
    for mark in marks:
        drawing.over(mark)
    return markup(drawing.svg)


class _Drawing:
    def __init__(self, view: View, board: Board, theme: Theme) -> None:
        self.view, self.board, self.grid, self.theme = view, board, board.grid, theme
        box = (-_FAN, -_FAN, self.grid.width + 2 * _FAN, self.grid.depth + 2 * _FAN)
        label = f"The map in {view.title}"
        self.svg = root(box, label, class_="map", text_anchor="middle", stroke_linecap="round", stroke_linejoin="round")

    def _xy(self, point: Point) -> tuple[float, float]:
        return float(point.x), float(self.grid.depth - point.y)

    def _path(self, runs: Iterable[Sequence[Point]], **look: object) -> None:
        steps = ("M" + "L".join(",".join(map(number, self._xy(point))) for point in run) for run in runs)
        if joined := "".join(steps):
            add(self.svg, "path", d=joined, **{"fill": "none", **look})

    def _outlines(self, hexes: Iterable[Hex]) -> Iterable[list[Point]]:
        return ([self.grid.side(hex, way % 6)[0] for way in range(7)] for hex in hexes)

    def _text(self, point: Point, text: str, size: float, ink: str, down: float = 0, **look: object) -> None:
        x, y = self._xy(point)
        add(self.svg, "text", text, x=x, y=y + down + 0.35 * size, font_size=size, fill=ink, **look)

    def _paper(self, hex: Hex) -> str:
        theme = self.theme
        paper = mix(theme.ground, _HIGH_GROUND, min(0.2 * self.board.height(hex), 0.7))
        paint = self.view.paints.get(self.board.terrain.get(hex, ""))
        return mix(paper, mix(paint.tint, theme.ground, theme.wash), 0.85) if paint else paper

    def ground(self) -> None:
        """Hexes of one colour share a path, which keeps a live page small."""
        papers: dict[str, list[Hex]] = {}
        for hex in self.grid.hexes:
            papers.setdefault(self._paper(hex), []).append(hex)
        line = mix(self.theme.grid, self.theme.muted, 0.3)
        for paper, hexes in papers.items():
            self._path(self._outlines(hexes), fill=paper, stroke=line, stroke_width=0.03)
        numbers = add(self.svg, "g", font_size=0.34, fill=self.theme.muted)
        for hex in self.grid.hexes:
            x, y = self._xy(self.grid.centre(hex))
            add(numbers, "text", hex, x=x, y=y - 0.4)
        for hex, kind in self.board.terrain.items():
            self._text(self.grid.centre(hex), self.view.paints[kind].glyph, 0.7, self.theme.muted, 0.15)

    def sides(self) -> None:
        board, grid, theme = self.board, self.grid, self.theme
        cliffs = (grid.side(hex, way) for hex, way, beyond in board.sides() if board.cliff(hex, beyond) < 0)
        self._path(cliffs, stroke=theme.text, stroke_width=0.14)
        for kind in board.kinds:
            ink = mix(self.view.paints[kind].tint, "#000000", 2 * theme.darken)
            along, across = (
                [side.split("/") for side, its in kinds.items() if its == kind] for kinds in (board.edges, board.routes)
            )
            ways = ((hex, next(way for way in range(6) if grid.step(hex, way) == beyond)) for hex, beyond in along)
            self._path((grid.side(*each) for each in ways), stroke=ink, stroke_width=0.16)
            self._path(([grid.centre(hex) for hex in pair] for pair in across), stroke=ink, stroke_width=0.1)

    def under(self, mark: Mark) -> None:
        theme, hex = self.theme, self.grid.hex_at(mark.points[0])
        if mark.kind in ("template", "victim"):
            hexes = self.grid.within(hex, round(mark.radius / ACROSS) * (mark.kind == "template"))
            self._path(self._outlines(hexes), fill=theme.accent, fill_opacity=0.3)
        elif mark.kind == "toll":
            x, y = self._xy(mark.points[0])
            add(self.svg, "circle", cx=x, cy=y, r=mark.radius, fill=theme.bad, fill_opacity=0.55)
        elif mark.kind in ("path", "arrow", "sight", "blocked"):
            dashes = {} if mark.kind == "sight" else {"stroke_dasharray": "0.2 0.2"}
            ink = theme.bad if mark.kind == "blocked" else theme.accent
            self._path([mark.points], stroke=ink, stroke_width=0.08, **dashes)

    def counters(self) -> None:
        stacks: dict[Hex, dict[str, tuple[UnitView, list[ModelView]]]] = {}
        for unit in self.view.units:
            for model in (model for model in unit.models if model.layer == "surface"):
                stacks.setdefault(model.hex, {}).setdefault(unit.name, (unit, []))[1].append(model)
        for hex, stack in stacks.items():
            # A stack shrinks, so that every name can still be read.
            across = next(count for count in range(1, len(stack) + 1) if count**2 >= len(stack))
            side, middle, rows = (
                (_COUNTER + _FAN * (across > 1)) / across,
                self.grid.centre(hex),
                -(-len(stack) // across),
            )
            for place, (unit, models) in enumerate(stack.values()):
                right, down = place % across - (across - 1) / 2, place // across - (rows - 1) / 2
                self._counter(Point(middle.x + right * side, middle.y - down * side), side, unit, models)

    def _counter(self, at: Point, side: float, unit: UnitView, models: Sequence[ModelView]) -> None:
        (x, y), disabled = self._xy(at), "disabled" in models[0].status
        look = {"fill": mix(UNITS[unit.colour], "#808080", 0.55 * disabled), "stroke": "#111111", "stroke_width": 0.03}
        add(self.svg, "rect", x=x - side / 2, y=y - side / 2, width=side, height=side, rx=side / 8, **look)
        size = side * min(0.5, 1.5 / len(unit.name))
        self._text(at, unit.name, size, "#111111", -side / 5, font_weight="bold")
        kind = f"{len(models)}×" * (len(models) > 1) + models[0].glyph + " D" * disabled
        self._text(at, kind, side * 0.36, "#111111", side / 4)

    def over(self, mark: Mark) -> None:
        if sign := _SIGNS.get(mark.kind):
            ink = self.theme.bad if mark.kind in ("loss", "mine") else self.theme.accent
            halo = {"stroke": self.theme.ground, "stroke_width": 0.1, "paint_order": "stroke", "font_weight": "bold"}
            self._text(mark.points[0], f"{sign}{mark.label}", 0.5 if mark.label else 0.9, ink, 0.15, **halo)
