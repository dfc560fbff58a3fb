"""Drawing a view and a ruling's marks on the map."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from referee.common.colours import mix
from referee.common.memo import by_identity
from referee.engine.rulings import SIGNS, Mark
from referee.engine.views import FixtureView, ModelView, UnitView, View
from referee.geometry.points import Point, centre
from referee.tui import colours
from referee.tui.map.canvas import Canvas, Pen
from referee.tui.map.inks import underlined_sides, unit_inks
from referee.tui.map_panel import Layers

BELOW = "▼"
LOST = Pen(colours.BAD, bold=True, reverse=True)
MARKED = Pen(colours.ACCENT, bold=True)

_LINE_INKS = {"blocked": colours.BAD, "path": colours.PATH}
_RING_FROM = 1.3
"""A base is drawn as a ring once its radius spans this many columns."""
_NAMES_FROM = 2.5
"""At this many columns to the inch, each model is named; below it, only each unit."""
_MOST_NAMED = 10
"""A bigger unit stands too close for its models to be named, until the map is closer still."""
_MOST_MARKS_NAMED = 3
"""More victims or losses than this are left for the close-up to name."""
_LEADER_FROM = 4
"""A unit's name is joined to it by dots once they are this many columns apart."""

Units = Sequence[tuple[UnitView, list[ModelView]]]


@by_identity(4)
def pens_of(view: View) -> dict[str, Pen]:
    """By the unit's name."""
    inks, underlined = unit_inks(view), underlined_sides(view)
    return {unit.name: Pen(inks[unit.name], bold=True, underline=unit.side in underlined) for unit in view.units}


def on_layers(view: View, layers: Layers) -> tuple[list[Mark], list[FixtureView]]:
    """The view's markers and fixtures, without those that are hidden under ground if only the surface is shown."""
    markers = [mark for mark in view.markers if mark.kind != "mine" or layers != "surface"]
    return markers, [fixture for fixture in view.fixtures if layers != "surface" or not fixture.hidden]


def draw(
    canvas: Canvas, view: View, marks: Sequence[Mark], layers: Layers = "both", selected: Collection[str] = ()
) -> None:
    """What matters most is drawn first, since a taken cell stays taken."""
    tunnels = view.underground if layers != "surface" else ()
    above = [(unit, unit.on("surface")) for unit in view.units] if layers != "below" else []
    below = [(unit, unit.on("below")) for unit in view.units] if layers != "surface" else []
    (markers, fixtures), pens = on_layers(view, layers), pens_of(view)
    marks = list(dict.fromkeys([*markers, *marks]))
    for tunnel in tunnels:
        canvas.channel(tunnel.points, colours.TUNNEL)
    wash_templates(canvas, marks)
    lit = {mark.points[0]: colours.TEMPLATE for mark in marks if mark.kind == "victim"}
    lit |= {model.at: colours.PATH for _, models in (*above, *below) for model in models if model.name in selected}
    _draw_things(canvas, marks, fixtures, above, below, pens, lit)
    _name_units(canvas, above, below, pens)
    _name_fixtures(canvas, fixtures)
    _name_marks(canvas, view, marks)
    _name_terrain(canvas, view)
    for tunnel in tunnels if layers == "below" or canvas.viewport.scale >= _NAMES_FROM else ():
        canvas.label(centre(tunnel.points), tunnel.label, Pen(colours.MUTED))
    for mark in marks:
        draw_lines(canvas, mark)


def _draw_things(
    canvas: Canvas,
    marks: Sequence[Mark],
    fixtures: Sequence[FixtureView],
    above: Units,
    below: Units,
    pens: dict[str, Pen],
    lit: dict[Point, str],
) -> None:
    """`lit` has the ink of each place that is picked out."""

    def pen_at(point: Point, usual: Pen) -> Pen:
        return usual._replace(ink=lit[point], reverse=True) if point in lit else usual

    standing = [model for _, models in above for model in models]
    # Every cell that holds a figure shows one, before any other figure is moved aside.
    places = [canvas.viewport.cell(model.at) for model in standing]
    firsts = dict(zip(reversed(places), reversed(standing), strict=True))
    for place, model in firsts.items():
        canvas.put(place, model.glyph, pen_at(model.at, pens[model.unit]), model.name)
    for unit, models in below:
        for at in dict.fromkeys(model.at for model in models):
            canvas.sign(at, BELOW, pen_at(at, pens[unit.name]), unit.name)
    for at in dict.fromkeys(mark.points[0] for mark in marks if mark.kind == "loss"):
        canvas.sign(at, SIGNS["loss"], LOST)
    for fixture in fixtures:
        canvas.sign(fixture.at, fixture.sign, pen_at(fixture.at, fixture_pen(fixture)), fixture.name)
    for place, model in zip(places, standing, strict=True):
        if model is not firsts[place]:
            canvas.sign_at(place, model.glyph, pen_at(model.at, pens[model.unit]), model.name)
    for mark in marks:
        draw_sign(canvas, mark)
    _draw_bases(canvas, standing, pens)


def fixture_pen(fixture: FixtureView) -> Pen:
    return Pen(colours.FIXTURES[fixture.look], bold=True)


def _draw_bases(canvas: Canvas, models: Sequence[ModelView], pens: dict[str, Pen]) -> None:
    scale = canvas.viewport.scale
    for model in models:
        if model.radius * scale >= _RING_FROM:
            canvas.ring(model.at, model.radius, pens[model.unit].ink)
        # Among small bases, facings would bury the models until the map is zoomed.
        if model.radius >= 1 or scale >= _NAMES_FROM:
            draw_facing(canvas, model, pens[model.unit].ink)


def draw_facing(canvas: Canvas, model: ModelView, ink: str) -> None:
    if model.facing is not None:
        place = canvas.viewport.cell(model.at.step(model.facing, max(model.radius, 2 / canvas.viewport.scale)))
        if canvas.is_free(place):
            canvas.put(place, canvas.arrow(model.facing), Pen(ink, bold=True))


def wash_templates(canvas: Canvas, marks: Sequence[Mark]) -> None:
    for mark in marks:
        for column, row in canvas.disc(mark.points[0], mark.radius) if mark.kind == "template" else ():
            canvas.wash((column, row), mix(canvas.papers[row][column], colours.TEMPLATE, 0.15))


def draw_sign(canvas: Canvas, mark: Mark) -> None:
    """Losses, and victims that are figures, are drawn with the figures."""
    at = mark.points[0]
    if mark.kind in SIGNS and mark.kind != "loss":
        name = mark.label.partition(" ")[0].partition("=")[0] if mark.kind != "cross" else ""
        canvas.sign(at, SIGNS[mark.kind], MARKED, name)
    elif mark.kind == "arrow":
        canvas.arrowhead(mark.points[-2], mark.points[-1], MARKED)
    elif mark.kind == "ghost" and canvas.is_free(place := canvas.viewport.cell(at)):
        canvas.put(place, "○", Pen(colours.PATH, bold=True))
    elif mark.kind == "victim" and canvas.is_free(place := canvas.viewport.cell(at)):
        canvas.put(place, "·", Pen(colours.TEMPLATE, bold=True, reverse=True))


def draw_lines(canvas: Canvas, mark: Mark) -> None:
    if mark.is_line:
        canvas.line(mark.points, _LINE_INKS.get(mark.kind, colours.ACCENT), dashed=mark.dashed)
    elif mark.kind in ("ring", "template"):
        ink = colours.TEXT if mark.kind == "ring" else colours.TEMPLATE
        canvas.ring(mark.points[0], mark.radius, ink, dashed=mark.dashed)


def name_unit(canvas: Canvas, name: str, places: Sequence[Point], pen: Pen) -> None:
    """Beside the one of its figures that is nearest to the middle of those in view."""
    viewport = canvas.viewport
    middle = centre(places)
    nearest = min(places, key=partial(math.dist, middle))
    if not viewport.shows(nearest):
        nearest = min(filter(viewport.shows, places), key=middle.distance, default=nearest)
    if place := canvas.label(nearest, name, pen, reach=4, name=name):
        label = canvas.middle_of(place)
        figure = min(places, key=partial(math.dist, label))
        if label.distance(figure) * viewport.scale - len(name) / 2 >= _LEADER_FROM:
            canvas.line([label, figure], pen.ink, dashed=True)


def _name_units(canvas: Canvas, above: Units, below: Units, pens: dict[str, Pen]) -> None:
    scale = canvas.viewport.scale
    for unit, models in above:
        pen = pens[unit.name]
        if scale >= _NAMES_FROM and (len(models) <= _MOST_NAMED or scale >= 3 * _NAMES_FROM):
            for model in models:
                canvas.label(model.at, model.name, pen._replace(bold=False), name=model.name)
        elif models:
            name_unit(
                canvas, unit.name, [model.at for model in models], pen._replace(reverse=unit.activation != "done")
            )
    for unit, models in below:
        for at in dict.fromkeys(model.at for model in models):
            name_unit(canvas, unit.name, [at], pens[unit.name]._replace(bold=unit.activation != "done"))


def _name_marks(canvas: Canvas, view: View, marks: Sequence[Mark]) -> None:
    named = {"", *(f.name for f in view.fixtures if f.is_opening), *(feature.name for feature in view.ground.features)}
    figures = [mark.label for mark in marks if mark.kind in ("victim", "loss")]
    if canvas.viewport.scale >= _NAMES_FROM:
        named |= {model.name for model in view.models}
    elif len(figures) > _MOST_MARKS_NAMED:
        named |= set(figures)
    for mark in marks:
        if mark.label not in named:
            named.add(mark.label)
            name_mark(canvas, mark)


def name_mark(canvas: Canvas, mark: Mark) -> None:
    pen = Pen(colours.BAD, bold=True) if mark.kind == "loss" else MARKED
    canvas.label(centre(mark.points) if mark.kind == "ruler" else mark.points[0], mark.label, pen)


def _name_fixtures(canvas: Canvas, fixtures: Sequence[FixtureView]) -> None:
    for fixture in fixtures:
        canvas.label(fixture.at, fixture.name, Pen(colours.FIXTURES[fixture.look]), name=fixture.name)


def _name_terrain(canvas: Canvas, view: View) -> None:
    for feature in view.ground.features:
        west, south, east, north = feature.shape.bounds
        paint = view.paints[feature.piece.kind]
        # A name much longer than its terrain would only clutter a small map.
        if not paint.outlined and max(east - west, north - south) * canvas.viewport.scale + 1 >= len(feature.name):
            write = canvas.label if feature.kind.linear else canvas.caption
            write(feature.shape.middle, feature.name, Pen(mix(paint.tint, "#ffffff", 0.6)), name=feature.name)
