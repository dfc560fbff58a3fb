"""The part of the map that seldom changes: the ground and its terrain."""

import math
from collections.abc import Mapping

import numpy as np
import shapely

from referee.common.colours import mix
from referee.engine.views import Paint
from referee.game.overlay import Overlay
from referee.geometry.points import Point
from referee.geometry.terrain import Feature, Ground
from referee.tui.colours import BACKGROUND, FAINT, GROUND, PATH
from referee.tui.map.canvas import Backdrop, Cell
from referee.tui.map.viewport import Viewport

_GRID = 12
"""A faint dot marks every foot."""
_BARE = Cell(" ", GROUND, GROUND)


def paint_backdrop(viewport: Viewport, ground: Ground, paints: Mapping[str, Paint], *, colour: bool) -> Backdrop:
    """In colour, areas are shaded in half cells and lightly patterned. Without it, the pattern fills them."""
    traced = [f for f in ground.features if f.kind.linear or paints[f.piece.kind].outlined]
    areas = sorted((f for f in ground.features if f not in traced), key=lambda f: (not f.kind.raised, f.level))
    shades = [GROUND, *(_shade(area, paints[area.piece.kind]) for area in areas)]
    glyphs = [" ", *(paints[area.piece.kind].glyph for area in areas)]
    pixels = _rasterise(viewport, areas)
    cells, papers = [], []
    for row in range(viewport.rows):
        line = []
        for column, (top, bottom) in enumerate(zip(pixels[2 * row], pixels[2 * row + 1], strict=True)):
            if not top and not bottom:
                line.append(_BARE)
            elif not colour:
                line.append(Cell(glyphs[max(top, bottom)], mix(shades[max(top, bottom)], "#ffffff", 0.3), GROUND))
            elif top != bottom:
                line.append(Cell("▄", shades[bottom], shades[top]))
            else:
                patterned = (column + 2 * row) % 4 == 0
                line.append(Cell(glyphs[top] if patterned else " ", mix(shades[top], "#ffffff", 0.25), shades[top]))
        cells.append(line)
        papers.append([mix(cell.ink, cell.paper) if cell.glyph == "▄" else cell.paper for cell in line])
    backdrop = Backdrop(cells, papers)
    _draw_grid(backdrop, viewport, ground)
    for feature in traced:
        _trace(backdrop, viewport, feature, paints[feature.piece.kind])
    return backdrop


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


def _shade(area: Feature, paint: Paint) -> str:
    """Higher ground is lighter."""
    return mix(paint.tint, "#ffffff", min(0.1 * max(area.level - 1, 0), 0.5))


def _rasterise(viewport: Viewport, areas: list[Feature]) -> list[list[int]]:
    """For each half cell, the number from 1 of the topmost area there, or 0."""
    xs, ys = viewport.half_cells()
    pixels = np.zeros(xs.shape, dtype=int)
    for number, area in enumerate(areas, start=1):
        west, south, east, north = area.shape.bounds
        boxed = (xs >= west) & (xs <= east) & (ys >= south) & (ys <= north)
        inside = shapely.contains_xy(area.shape.geometry, xs[boxed], ys[boxed])
        pixels[boxed] = np.where(inside, number, pixels[boxed])
        if inside.sum() < 4 or min(east - west, north - south) * viewport.scale < 2:
            # Something thinner than a cell would otherwise vanish.
            for column, row in _outline(viewport, area):
                pixels[int(2 * row), int(column)] = number
    return [[int(pixel) for pixel in row] for row in pixels.tolist()]


def _outline(viewport: Viewport, feature: Feature) -> list[tuple[float, float]]:
    """Exact cells along its edges, so far as they are in view."""
    found = []
    for a, b in feature.shape.edges:
        (x1, y1), (x2, y2) = viewport.exact(a), viewport.exact(b)
        steps = max(1, math.ceil(max(abs(x2 - x1), 2 * abs(y2 - y1))))
        found += [(x1 + (x2 - x1) * i / steps, y1 + (y2 - y1) * i / steps) for i in range(steps + 1)]
    return [(x, y) for x, y in found if 0 <= x < viewport.columns and 0 <= y < viewport.rows]


def _trace(backdrop: Backdrop, viewport: Viewport, feature: Feature, paint: Paint) -> None:
    for x, y in _outline(viewport, feature):
        backdrop.cells[int(y)][int(x)] = Cell(paint.glyph, paint.tint, backdrop.papers[int(y)][int(x)])


def _draw_grid(backdrop: Backdrop, viewport: Viewport, ground: Ground) -> None:
    for x in range(_GRID, math.ceil(ground.width), _GRID):
        for y in range(_GRID, math.ceil(ground.depth), _GRID):
            column, row = viewport.cell(Point(x, y))
            if viewport.shows(Point(x, y)) and backdrop.cells[row][column] == _BARE:
                backdrop.cells[row][column] = Cell("·", mix(FAINT, "#ffffff", 0.2), GROUND)
