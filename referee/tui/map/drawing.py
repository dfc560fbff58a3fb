"""Drawing a view and a ruling's marks on the map."""

from collections.abc import Collection, Sequence
from typing import Literal

from referee.common.colours import UNITS, mix
from referee.engine.rulings import SIGNS, Mark
from referee.engine.views import FixtureView, ModelView, UnitView, View
from referee.geometry.points import Point, centre
from referee.tui import colours
from referee.tui.map.canvas import Canvas

_ARROWS = "↑↗→↘↓↙←↖"
_LINE_INKS = {"blocked": colours.BAD, "path": colours.PATH}
_RING_FROM = 1.3
"""A base is drawn as a ring once its radius spans this many columns."""
_NAMES_FROM = 2.5
"""At this many columns to the inch, each model is named; below it, only each unit."""
_MOST_NAMED = 10
"""A bigger unit stands too close for its models to be named, until the map is closer still."""


Layers = Literal["surface", "below", "both"]
Units = Sequence[tuple[UnitView, list[ModelView]]]


def draw(
    canvas: Canvas, view: View, marks: Sequence[Mark], layers: Layers = "both", selected: Collection[str] = ()
) -> None:
    """What matters most is drawn first, since a taken cell stays taken."""
    tunnels = view.underground if layers != "surface" else ()
    above = [(unit, unit.on("surface")) for unit in view.units] if layers != "below" else []
    below = [(unit, unit.on("below")) for unit in view.units] if layers != "surface" else []
    marks = [*(mark for mark in view.markers if mark.kind != "mine" or layers != "surface"), *marks]
    fixtures = [fixture for fixture in view.fixtures if layers != "surface" or not fixture.hidden]
    for tunnel in tunnels:
        canvas.channel(tunnel.points, colours.TUNNEL)
    for mark in marks:
        if mark.kind == "template":
            _wash(canvas, mark.points[0], mark.radius)
    _draw_things(canvas, fixtures, above, below)
    for model in (model for _, models in (*above, *below) for model in models if model.name in selected):
        canvas.highlight(model.at, colours.PATH)
    for mark in marks:
        _draw_sign(canvas, mark)
    _name_units(canvas, above)
    for unit, models in below:
        for at in dict.fromkeys(model.at for model in models):
            canvas.name(at, unit.name, _ink(unit), bold=unit.activation != "done", reach=3)
    _name_marks(canvas, view, marks)
    _name_places(canvas, view, fixtures)
    for tunnel in tunnels if layers == "below" or canvas.viewport.scale >= _NAMES_FROM else ():
        canvas.label(centre(tunnel.points), tunnel.label, colours.MUTED)
    for mark in marks:
        _draw_lines(canvas, mark)


def _draw_things(canvas: Canvas, fixtures: Sequence[FixtureView], above: Units, below: Units) -> None:
    _draw_fixtures(canvas, [fixture for fixture in fixtures if not fixture.is_opening])
    for unit, models in below:
        for at in {model.at for model in models}:
            canvas.glyph(at, "▼", _ink(unit), bold=True, name=unit.name)
    _draw_fixtures(canvas, [fixture for fixture in fixtures if fixture.is_opening])
    for unit, models in above:
        ink = _ink(unit)
        for model in reversed(models):
            _draw_model(canvas, model, ink)


def _draw_fixtures(canvas: Canvas, fixtures: Sequence[FixtureView]) -> None:
    for fixture in fixtures:
        canvas.glyph(fixture.at, fixture.sign, colours.FIXTURES[fixture.look], bold=True, name=fixture.name)


def _ink(unit: UnitView) -> str:
    ink = UNITS[unit.colour]
    return mix(ink, colours.GROUND, 0.12) if unit.activation == "done" else ink


def _arrow(canvas: Canvas, bearing: float) -> str:
    return _ARROWS[round((bearing - canvas.viewport.seat.up) / 45) % 8]


def _draw_model(canvas: Canvas, model: ModelView, ink: str) -> None:
    scale = canvas.viewport.scale
    if model.radius * scale >= _RING_FROM:
        canvas.ring(model.at, model.radius, ink)
    # Among small bases, facings would bury the models until the map is zoomed.
    if model.facing is not None and (model.radius >= 1 or scale >= _NAMES_FROM):
        canvas.glyph(
            model.at.step(model.facing, max(model.radius, 2 / scale)), _arrow(canvas, model.facing), ink, bold=True
        )
    canvas.glyph(model.at, model.glyph, ink, bold=True, name=model.name)


def _wash(canvas: Canvas, middle: Point, radius: float) -> None:
    viewport = canvas.viewport
    corners = (viewport.cell(Point(middle.x + way, middle.y + way)) for way in (-radius, radius))
    (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
    for row in range(max(top, 0), min(bottom + 1, viewport.rows)):
        for column in range(max(left, 0), min(right + 1, viewport.columns)):
            if viewport.point(column + 0.5, row + 0.5).distance(middle) <= radius:
                canvas.wash(column, row, mix(canvas.papers[row][column], colours.TEMPLATE, 0.2))


def _draw_sign(canvas: Canvas, mark: Mark) -> None:
    if mark.kind == "victim":
        canvas.highlight(mark.points[0], colours.TEMPLATE)
    elif mark.kind == "loss":
        canvas.put(*canvas.viewport.cell(mark.points[0]), SIGNS["loss"], colours.BAD, bold=True, reverse=True)
    elif mark.kind in SIGNS:
        name = mark.label.partition(" ")[0].partition("=")[0] if mark.kind != "cross" else ""
        canvas.glyph(mark.points[0], SIGNS[mark.kind], colours.ACCENT, bold=True, name=name)
    elif mark.kind == "ghost" and canvas.is_free(mark.points[0]):
        canvas.glyph(mark.points[0], "○", colours.PATH, bold=True)
    elif mark.kind == "arrow":
        start, end = mark.points[-2:]
        canvas.glyph(
            end.toward(start, 2 / canvas.viewport.scale), _arrow(canvas, start.bearing(end)), colours.ACCENT, bold=True
        )


def _draw_lines(canvas: Canvas, mark: Mark) -> None:
    if mark.is_line:
        canvas.line(mark.points, _LINE_INKS.get(mark.kind, colours.ACCENT), dashed=mark.dashed)
    elif mark.kind in ("ring", "template"):
        ink = colours.TEXT if mark.kind == "ring" else colours.TEMPLATE
        canvas.ring(mark.points[0], mark.radius, ink, dashed=mark.dashed)


def _name_units(canvas: Canvas, units: Units) -> None:
    close_up = canvas.viewport.scale >= _NAMES_FROM
    for unit, models in units:
        ink, waiting = _ink(unit), unit.activation != "done"
        if close_up and (len(models) <= _MOST_NAMED or canvas.viewport.scale >= 3 * _NAMES_FROM):
            for model in models:
                canvas.name(model.at, model.name, ink)
        elif models:
            middle = centre(model.at for model in models)
            nearest = min(models, key=lambda model: model.at.distance(middle))
            canvas.name(
                nearest.at, unit.name, ink, bold=True, reverse=waiting, reach=3 if len(models) <= _MOST_NAMED else 6
            )


def _name_marks(canvas: Canvas, view: View, marks: Sequence[Mark]) -> None:
    named = {"", *(f.name for f in view.fixtures if f.is_opening), *(feature.name for feature in view.ground.features)}
    if canvas.viewport.scale >= _NAMES_FROM:
        named |= {model.name for model in view.models}
    for mark in marks:
        if mark.label not in named:
            named.add(mark.label)
            canvas.label(
                centre(mark.points) if mark.kind == "ruler" else mark.points[0],
                mark.label,
                colours.BAD if mark.kind == "loss" else colours.ACCENT,
                bold=True,
            )


def _name_places(canvas: Canvas, view: View, fixtures: Sequence[FixtureView]) -> None:
    for fixture in fixtures:
        canvas.name(fixture.at, fixture.name, colours.FIXTURES[fixture.look])
    for feature in view.ground.features:
        west, south, east, north = feature.shape.bounds
        if view.paints[feature.piece.kind].outlined:
            continue
        # A name much longer than its terrain would only clutter a small map.
        if max(east - west, north - south) * canvas.viewport.scale + 1 >= len(feature.name):
            ink = mix(view.paints[feature.piece.kind].tint, "#ffffff", 0.5)
            write = canvas.name if feature.kind.linear else canvas.caption
            write(feature.shape.middle, feature.name, ink)
