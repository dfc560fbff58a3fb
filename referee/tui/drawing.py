"""Drawing a view and a ruling's marks on the map."""

from collections.abc import Sequence

from referee.engine.rulings import Mark
from referee.engine.views import ModelView, UnitView, View
from referee.table.geometry import Point, centre
from referee.tui import colours
from referee.tui.canvas import Canvas
from referee.tui.colours import mix

_ARROWS = "↑↗→↘↓↙←↖"
_RING_FROM = 1.3
"""A base is drawn as a ring once its radius spans this many columns."""
_NAMES_FROM = 2.5
"""At this many columns to the inch, each model is named; below it, only each unit."""


def draw(canvas: Canvas, view: View, marks: Sequence[Mark]) -> None:
    """What matters most is drawn first, since a taken cell stays taken."""
    marks = [*view.markers, *marks]
    for mark in marks:
        if mark.kind == "template":
            _wash(canvas, mark.points[0], mark.radius)
    for hole in view.holes:
        canvas.glyph(hole.at, "◎" if hole.open else "⊗", colours.HOLE if hole.open else colours.MUTED, bold=True)
    for landmark in view.landmarks:
        canvas.glyph(landmark.at, "⊕" if landmark.landing else "◊", colours.PATH, bold=True)
    for unit in view.units:
        for model in reversed(unit.models):
            _draw_model(canvas, model, _ink(unit))
    for mark in marks:
        _draw_sign(canvas, mark)
    _name_units(canvas, view)
    _name_marks(canvas, view, marks)
    _name_places(canvas, view)
    for mark in marks:
        _draw_lines(canvas, mark)


def _ink(unit: UnitView) -> str:
    ink = colours.UNITS[unit.colour]
    return mix(ink, colours.GROUND, 0.12) if unit.activation == "done" else ink


def _arrow(bearing: float) -> str:
    return _ARROWS[round(bearing / 45) % 8]


def _draw_model(canvas: Canvas, model: ModelView, ink: str) -> None:
    scale = canvas.viewport.scale
    if model.radius * scale >= _RING_FROM:
        canvas.ring(model.at, model.radius, ink)
    if model.facing is not None:
        canvas.glyph(model.at.step(model.facing, max(model.radius, 2 / scale)), _arrow(model.facing), ink, bold=True)
    canvas.glyph(model.at, model.glyph, ink, bold=True)


def _wash(canvas: Canvas, middle: Point, radius: float) -> None:
    viewport = canvas.viewport
    left, top = viewport.cell(Point(middle.x - radius, middle.y + radius))
    right, bottom = viewport.cell(Point(middle.x + radius, middle.y - radius))
    for row in range(max(top, 0), min(bottom + 1, viewport.rows)):
        for column in range(max(left, 0), min(right + 1, viewport.columns)):
            if viewport.point(column + 0.5, row + 0.5).distance(middle) <= radius:
                canvas.wash(column, row, mix(canvas.papers[row][column], colours.TEMPLATE, 0.2))


def _draw_sign(canvas: Canvas, mark: Mark) -> None:
    if mark.kind == "victim":
        canvas.highlight(mark.points[0], colours.TEMPLATE)
    elif mark.kind == "loss":
        canvas.put(*canvas.viewport.cell(mark.points[0]), "✗", colours.BAD, bold=True, reverse=True)
    elif mark.kind == "cross":
        canvas.glyph(mark.points[0], "╳", colours.ACCENT, bold=True)
    elif mark.kind == "arrow":
        start, end = mark.points[-2:]
        canvas.glyph(
            end.toward(start, 2 / canvas.viewport.scale), _arrow(start.bearing(end)), colours.ACCENT, bold=True
        )


def _draw_lines(canvas: Canvas, mark: Mark) -> None:
    match mark.kind:
        case "sight" | "arrow":
            canvas.line(mark.points, colours.ACCENT)
        case "blocked":
            canvas.line(mark.points, colours.BAD, dashed=True)
        case "path":
            canvas.line(mark.points, colours.PATH, dashed=True)
        case "ring":
            canvas.ring(mark.points[0], mark.radius, colours.TEXT, dashed=True)
        case "template":
            canvas.ring(mark.points[0], mark.radius, colours.TEMPLATE)


def _name_units(canvas: Canvas, view: View) -> None:
    close_up = canvas.viewport.scale >= _NAMES_FROM
    for unit in view.units:
        ink, waiting = _ink(unit), unit.activation != "done"
        if close_up:
            for model in unit.models:
                canvas.label(model.at, model.name, ink)
            continue
        middle = centre(model.at for model in unit.models)
        nearest = min(unit.models, key=lambda model: model.at.distance(middle))
        canvas.label(nearest.at, unit.name, ink, bold=True, reverse=waiting, reach=3)


def _name_marks(canvas: Canvas, view: View, marks: Sequence[Mark]) -> None:
    named = {"", *(hole.name for hole in view.holes), *(feature.name for feature in view.ground.features)}
    if canvas.viewport.scale >= _NAMES_FROM:
        named |= {model.name for model in view.models}
    for mark in marks:
        if mark.label not in named:
            named.add(mark.label)
            canvas.label(mark.points[0], mark.label, colours.BAD if mark.kind == "loss" else colours.ACCENT, bold=True)


def _name_places(canvas: Canvas, view: View) -> None:
    for hole in view.holes:
        canvas.label(hole.at, hole.name, colours.HOLE if hole.open else colours.MUTED)
    for landmark in view.landmarks:
        canvas.label(landmark.at, landmark.name, colours.PATH)
    for feature in view.ground.features:
        west, south, east, north = feature.shape.bounds
        # A name much longer than its terrain would only clutter a small map.
        if max(east - west, north - south) * canvas.viewport.scale + 1 >= len(feature.name):
            ink = mix(view.paints[feature.piece.kind].tint, "#ffffff", 0.5)
            write = canvas.label if feature.kind.linear else canvas.caption
            write(feature.shape.middle, feature.name, ink)
