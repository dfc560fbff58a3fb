"""The part of the map that seldom changes: the ground and its terrain."""

import math
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
import shapely

from referee.common.colours import mix
from referee.common.memo import by_identity
from referee.engine.views import Paint
from referee.game.overlay import Overlay
from referee.geometry.points import Point
from referee.geometry.terrain import Feature, Ground
from referee.tui.colours import BACKGROUND, FAINT, GROUND, PATH, Palette
from referee.tui.map.canvas import Backdrop, Cell
from referee.tui.map.inks import terrain_tints
from referee.tui.map.viewport import Viewport

_GRID = 12
"""A faint dot marks every foot."""
_THIN = 1.5
"""Terrain is thin if it is narrower than this many columns."""
_BARE = Cell(" ", GROUND, GROUND)


def paint_backdrop(viewport: Viewport, ground: Ground, paints: Mapping[str, Paint], palette: Palette) -> Backdrop:
    """In colour, areas are shaded in half cells and lightly patterned. Without it, the pattern fills them."""
    kinds = {feature.piece.kind for feature in ground.features if not _is_traced(feature, paints)}
    tints = terrain_tints(tuple(paint.tint for kind, paint in paints.items() if kind in kinds), palette)
    features = _in_view(viewport, ground.features)
    areas = sorted((f for f in features if not _is_traced(f, paints)), key=lambda f: (not f.kind.raised, f.level))
    shades = [GROUND, *(_shade(area, tints[paints[area.piece.kind].tint]) for area in areas)]
    glyphs = [" ", *(paints[area.piece.kind].glyph for area in areas)]
    narrow = {number for number, area in enumerate(areas, start=1) if _width(area) * viewport.scale < _THIN}

    @cache
    def look(top: int, bottom: int, patterned: bool) -> tuple[Cell, str]:
        """A cell, and the colour behind anything drawn over it."""
        if palette == "none" and (number := max(top, bottom)):
            return Cell(glyphs[number], mix(shades[number], "#ffffff", 0.3), GROUND), GROUND
        if top != bottom:
            return Cell("▄", shades[bottom], shades[top]), mix(shades[bottom], shades[top])
        glyph = glyphs[top] if patterned or top in narrow else " "
        return Cell(glyph, mix(shades[top], "#ffffff", 0.3), shades[top]) if top else _BARE, shades[top]

    pixels = _rasterise(viewport, areas, narrow)
    backdrop = Backdrop([], [], [0] * viewport.rows)
    for row in range(viewport.rows):
        cells, papers = [_BARE] * viewport.columns, [GROUND] * viewport.columns
        tops, bottoms = pixels[2 * row : 2 * row + 2]
        for column, (top, bottom) in enumerate(zip(tops, bottoms, strict=True) if any(tops) or any(bottoms) else ()):
            if top or bottom:
                cells[column], papers[column] = look(top, bottom, (column + 2 * row) % 4 == 0)
                if top in narrow or bottom in narrow:
                    backdrop.thin[row] |= 1 << column
        backdrop.cells.append(cells)
        backdrop.papers.append(papers)
    _draw_grid(backdrop, viewport, ground)
    for feature in features:
        if _is_traced(feature, paints):
            _trace(backdrop, viewport, feature, paints[feature.piece.kind])
    return backdrop


def _is_traced(feature: Feature, paints: Mapping[str, Paint]) -> bool:
    return feature.kind.linear or paints[feature.piece.kind].outlined


def _in_view(viewport: Viewport, features: Sequence[Feature]) -> list[Feature]:
    left, low, right, high = viewport.bounds

    def is_in_view(feature: Feature) -> bool:
        west, south, east, north = feature.shape.bounds
        return west <= right and east >= left and south <= high and north >= low

    return list(filter(is_in_view, features))


@by_identity(256)
def _width(area: Feature) -> float:
    """That of a long strip with the same area and edge. A round one's is half of its diameter."""
    edge = shapely.length(area.shape.geometry)
    return float(2 * shapely.area(area.shape.geometry) / edge) if edge else 0


def shaded(backdrop: Backdrop, viewport: Viewport, overlay: Overlay) -> Backdrop:
    """Hatches what the overlay's model cannot see, and dots where it can move."""
    for row, cells in enumerate(backdrop.cells):
        for column, cell in enumerate(cells):
            square = overlay.square(viewport.point(column + 0.5, row + 0.5))
            paper, glyph, ink = backdrop.papers[row][column], cell.glyph.replace("▄", " "), cell.ink
            if square not in overlay.seen:
                paper, glyph, ink = mix(paper, BACKGROUND, 0.65), "╱", FAINT
            if square in overlay.reached:
                paper, glyph, ink = mix(paper, PATH, 0.2), "·", PATH
            if paper != backdrop.papers[row][column]:
                cells[column], backdrop.papers[row][column] = Cell(glyph, ink, paper), paper
    return backdrop


def _shade(area: Feature, tint: str) -> str:
    """Higher ground is lighter."""
    return mix(tint, "#ffffff", min(0.1 * max(area.level - 1, 0), 0.5))


def _rasterise(viewport: Viewport, areas: list[Feature], narrow: set[int]) -> list[list[int]]:
    """For each half cell, the number from 1 of the topmost area there, or 0."""
    if not areas:
        return [[0] * viewport.columns] * (2 * viewport.rows)
    xs, ys = viewport.half_cells()
    pixels = np.zeros(xs.shape, dtype=int)
    for number, area in enumerate(areas, start=1):
        west, south, east, north = area.shape.bounds
        boxed = (xs >= west) & (xs <= east) & (ys >= south) & (ys <= north)
        pixels[boxed] = np.where(shapely.contains_xy(area.shape.geometry, xs[boxed], ys[boxed]), number, pixels[boxed])
        # A strip can pass between the middles of cells, and would then be in pieces.
        for column, row in _outline(viewport, area) if number in narrow else ():
            pixels[int(2 * row), int(column)] = number
    rows: list[list[int]] = pixels.tolist()
    return rows


def _outline(viewport: Viewport, feature: Feature) -> list[tuple[float, float]]:
    return [cell for start, end in feature.shape.edges for cell in viewport.along(start, end)]


def _trace(backdrop: Backdrop, viewport: Viewport, feature: Feature, paint: Paint) -> None:
    for column, row in {(int(x), int(y)) for x, y in _outline(viewport, feature)}:
        backdrop.thin[row] |= 1 << column
        backdrop.cells[row][column] = Cell(paint.glyph, paint.tint, backdrop.papers[row][column])


def _draw_grid(backdrop: Backdrop, viewport: Viewport, ground: Ground) -> None:
    for x in range(_GRID, math.ceil(ground.width), _GRID):
        for y in range(_GRID, math.ceil(ground.depth), _GRID):
            if viewport.shows(point := Point(x, y)):
                column, row = viewport.cell(point)
                if backdrop.cells[row][column] == _BARE:
                    backdrop.cells[row][column] = Cell("·", mix(FAINT, "#ffffff", 0.2), GROUND)
