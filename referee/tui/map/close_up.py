"""The close-up: the action at a scale where each figure is its own name, with who shoots whom and who comes off."""

import textwrap
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.style import Style

from referee.common.colours import mix
from referee.engine.rulings import SIGNS, Mark
from referee.engine.views import ModelView
from referee.geometry.points import Point, centre
from referee.tui import colours
from referee.tui.colours import Palette, style
from referee.tui.lines import Row, sends
from referee.tui.map import drawing
from referee.tui.map.action import Action, in_brief
from referee.tui.map.backdrop import paint_backdrop
from referee.tui.map.canvas import Canvas, Pen
from referee.tui.map.framing import framed
from referee.tui.map.viewport import CutViewport, Seat
from referee.tui.map_panel import Layers

LEAST_ROWS = 7
_FULLEST = 0.6
"""Names may take this share of the cells. Beyond it, there is no telling where anyone stands."""
_FULLEST_UNDER_TEMPLATE = 0.35
"""More would push names across its rings."""
_ROOMY = 0.25
"""Up to this share, each name has its model's sign too."""
_RING_FROM = 2.2
"""A base is drawn as a ring once its radius spans this many columns."""
_MOST_NAMED_BELOW = 12
"""More of one unit at one place in a tunnel share a counter."""


class _Counter(NamedTuple):
    """Stands for one figure, or for a crowd below ground."""

    model: ModelView
    name: str
    text: str
    pen: Pen
    is_lost: bool = False

    @property
    def sign(self) -> str:
        return SIGNS["loss"] if self.is_lost else drawing.BELOW if self.model.layer == "below" else self.model.glyph

    def words(self, *, roomy: bool) -> str:
        if self.is_lost or self.model.layer == "below":
            return self.sign + self.text
        return f"{self.sign} {self.text}" if roomy else self.text


def rows_wanted(action: Action, columns: int) -> int:
    """Enough to name all who take part, with the title and a line beneath."""
    cells = sum(len(model.name) + 2 for model in (*action.figures, *action.fallen))
    return 2 + round(cells / columns / (_FULLEST - 0.2))


def close_up(action: Action, seat: Seat, size: tuple[int, int], layers: Layers, palette: Palette) -> list[Row]:
    columns, rows = size
    foot = _foot(action, columns, most=max(rows // 5, 1))
    viewport = framed(action.extent, seat, columns, rows - 1 - len(foot), may_widen=not action.has_template)
    view = action.view
    canvas = Canvas(viewport, paint_backdrop(viewport, view.ground, view.paints, palette))
    _Picture(canvas, action, layers).draw()
    return [_title(canvas), *_clickable(canvas), *foot]


class _Picture:
    def __init__(self, canvas: Canvas, action: Action, layers: Layers) -> None:
        self.canvas, self.action, self.view, self.layers = canvas, action, action.view, layers
        self.pens = drawing.pens_of(action.view)
        self.victims = {model.name for model in action.victims}
        self.shown_at: dict[str, Point] = {}
        """The middle of each named figure's counter, which a crowd may have pushed off its base."""

    def draw(self) -> None:
        """What matters most is drawn first, since a taken cell stays taken."""
        canvas, action, shows = self.canvas, self.action, self.canvas.viewport.shows
        markers, fixtures = drawing.on_layers(self.view, self.layers)
        if isinstance(canvas.viewport, CutViewport):
            # Their true shapes would be lost across a cut.
            markers = [mark for mark in markers if mark.kind in SIGNS]
        marks, parts = [*markers, *action.marks], {model.name for model in (*action.figures, *action.fallen)}
        west, south, east, north = canvas.viewport.bounds
        near = (m for m in self.view.models if west <= m.at.x <= east and south <= m.at.y <= north)
        others = [m for m in near if m.name not in parts and self._is_on_show(m) and shows(m.at)]
        self._draw_ground(marks)
        self._draw_counters(others)
        for fixture in fixtures:
            canvas.counter(fixture.at, fixture.sign + fixture.name, drawing.fixture_pen(fixture), reach=2, name="")
        figures = {model.at for model in (*action.figures, *action.fallen)}
        self._draw_signs([mark for mark in marks if mark.is_line or mark.points[0] not in figures])
        for model in (*others, *action.figures):
            self._draw_base(model)
        self._draw_lines(marks)

    def _is_on_show(self, model: ModelView) -> bool:
        return model.layer in ("surface", "below") and self.layers in ("both", model.layer)

    def _draw_ground(self, marks: Sequence[Mark]) -> None:
        canvas, viewport = self.canvas, self.canvas.viewport
        for tunnel in self.view.underground if self.layers != "surface" else ():
            canvas.channel(tunnel.points, colours.TUNNEL)
        drawing.wash_templates(canvas, marks)
        if isinstance(viewport, CutViewport):
            for column, row, stroke in viewport.seams():
                cell = canvas.cells[row][column]
                canvas.cells[row][column] = cell._replace(glyph=stroke, ink=colours.MUTED, paper=colours.BACKGROUND)
                canvas.papers[row][column] = colours.BACKGROUND

    # Figures

    def _counters(self, models: Iterable[ModelView], *, lost: bool = False, part: bool = True) -> list[_Counter]:
        places: dict[tuple[str, str, Point], list[ModelView]] = {}
        for model in models:
            places.setdefault((model.unit, model.layer, model.at), []).append(model)
        counters = []
        for (unit, _, _), group in places.items():
            pen = drawing.LOST if lost else self.pens[unit]._replace(bold=part)
            pen = pen._replace(paper=colours.BACKGROUND)
            if len(group) > (_MOST_NAMED_BELOW if part else 1):
                counters.append(_Counter(group[0], unit, f"{unit}×{len(group)}", pen, lost))
            else:
                pens = (pen._replace(reverse=True) if model.name in self.victims else pen for model in group)
                counters += [_Counter(m, m.name, m.name, own, lost) for m, own in zip(group, pens, strict=True)]
        return counters

    def _draw_counters(self, bystanders: Sequence[ModelView]) -> None:
        """Everyone is named if there is room; or else those who take part; or the fallen; or only the units."""
        canvas, action = self.canvas, self.action
        in_play = {model.name for model in self.view.models}
        groups = [
            self._counters((model for model in action.fallen if model.name not in in_play), lost=True),
            self._counters(action.figures),
            self._counters(bystanders, part=False),
        ]
        cells = canvas.viewport.columns * canvas.viewport.rows

        def share(count: int, *, roomy: bool = False) -> float:
            return sum(len(each.words(roomy=roomy)) + 1 for group in groups[:count] for each in group) / cells

        fullest = _FULLEST_UNDER_TEMPLATE if action.has_template else _FULLEST
        count = next(count for count in (3, 2, 1, 0) if share(count) <= fullest)
        named, unnamed = [each for group in groups[:count] for each in group], groups[count:]
        roomy = share(3, roomy=True) <= _ROOMY
        middle = centre(each.model.at for each in named) if named else Point(0, 0)
        # From the middle outward, so that a crowd spreads evenly and keeps its order.
        crowded_out = [
            each
            for each in sorted(named, key=lambda each: (not each.pen.bold, each.model.at.distance(middle)))
            if not self._draw_counter(each, roomy=roomy)
        ]
        units: dict[str, list[_Counter]] = {}
        for each in (*crowded_out, *(each for group in unnamed for each in group)):
            at, pen, name = each.model.at, each.pen._replace(paper=""), "" if each.is_lost else each.name
            # Among names, a sign must keep its distance, or it would be read as part of one.
            if not (named and canvas.counter(at, each.sign, pen, reach=2, name=name)):
                canvas.sign(at, each.sign, pen, name)
            units.setdefault(each.model.unit, []).append(each)
        for unit, counters in units.items():
            pen = self.pens.get(unit, Pen(colours.BAD, bold=True))
            drawing.name_unit(canvas, unit, [each.model.at for each in counters], pen)

    def _draw_counter(self, counter: _Counter, *, roomy: bool) -> bool:
        canvas, name = self.canvas, "" if counter.is_lost else counter.name
        reach = canvas.viewport.rows if counter.pen.bold else 2
        place = canvas.counter(counter.model.at, counter.words(roomy=roomy), counter.pen, reach=reach, name=name)
        if place:
            self.shown_at[counter.model.name] = canvas.middle_of(place)
        return place is not None

    def _draw_base(self, model: ModelView) -> None:
        canvas, ink = self.canvas, mix(self.pens[model.unit].ink, "#000000", 0.3)
        if model.layer != "surface":
            return
        if model.radius >= 1:
            drawing.draw_facing(canvas, model, self.pens[model.unit].ink)
        if model.radius * canvas.viewport.scale >= _RING_FROM:
            canvas.ring(model.at, model.radius, ink)

    # Marks

    def _draw_signs(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            if mark.kind == "loss":
                self.canvas.sign(mark.points[0], SIGNS["loss"], drawing.LOST)
            else:
                drawing.draw_sign(self.canvas, mark)
        for mark in marks:
            if mark.label and mark.kind != "victim":
                drawing.name_mark(self.canvas, mark)

    def _draw_lines(self, marks: Sequence[Mark]) -> None:
        """A shot runs from one counter to the other, in its firer's ink."""
        canvas, shots = self.canvas, self.action.shots
        ends = [[self.shown_at.get(model.name, model.at) for model in shot] for shot in shots]
        inks = [self.pens.get(firer.unit, drawing.MARKED).ink for firer, _ in shots]
        # One head for each target is enough.
        for end, (start, ink) in {end: (start, ink) for (start, end), ink in zip(ends, inks, strict=True)}.items():
            canvas.arrowhead(start, end, Pen(ink, bold=True))
        drawn = {(firer.at, target.at) for firer, target in shots}
        for mark in marks:
            if mark.points not in drawn:
                drawing.draw_lines(canvas, mark)
        for line, ink in zip(ends, inks, strict=True):
            canvas.line(line, ink)


# Round the picture


def _title(canvas: Canvas) -> Row:
    """With a bar for the scale, the inches that have been cut out, and any widening."""
    viewport = canvas.viewport
    across = viewport.scale * viewport.stretch
    inches = next((inches for inches in (1, 2, 3, 6, 12) if inches * across >= 2.5), 24)
    bar = f' ├{"─" * (round(inches * across) - 1)}┤{inches}"'
    cut = f' ╎{viewport.inches_cut:.0f}" cut' if isinstance(viewport, CutViewport) else ""
    cut += f" ↔×{viewport.stretch}" if viewport.stretch > 1 else ""
    rule = " " + "─" * (viewport.columns - len("Close-up ") - len(bar) - len(cut))
    return [
        Segment("Close-up", style(colours.TEXT, bold=True)),
        Segment(rule, style(colours.FAINT)),
        Segment(cut + bar, style(colours.MUTED)),
    ]


def _clickable(canvas: Canvas) -> list[Row]:
    """A click on a figure selects it."""
    names: dict[int, list[str]] = {}
    for (column, row), name in canvas.names.items():
        names.setdefault(row, [""] * canvas.viewport.columns)[column] = name
    rows = []
    for row in range(canvas.viewport.rows):
        segments, column = list[Segment](), 0
        for segment in canvas.segments(row):
            # Each counter is one segment, as its paper differs from the ground's.
            name = names[row][column] if row in names else ""
            segments.append(Segment(segment.text, _button(segment.style, name)) if name else segment)
            column += len(segment.text)
        rows.append(segments)
    return rows


@lru_cache(maxsize=512)
def _button(look: Style | None, name: str) -> Style:
    return sends(f"select {name}") + look


def _foot(action: Action, columns: int, most: int) -> list[Row]:
    """Who comes off the table, or is under a template. Then who shoots whom, if there is room for all of that."""
    off = in_brief(model for model in action.fallen if model.layer == "surface")
    below = in_brief(model for model in action.fallen if model.layer == "below")
    under = in_brief(action.victims) if action.has_template and not action.fallen else []
    groups = {"Take off": off, "Lost below": below, "Under it:": under}
    lists = (f"{words} {' '.join(names)}" for words, names in groups.items() if names)
    losses = _wrapped(". ".join(lists), columns, max_lines=most + 1)
    firers: dict[str, list[ModelView]] = {}
    for firer, target in action.shots:
        firers.setdefault(target.name, []).append(firer)
    shots = _wrapped(" ".join(f"{','.join(in_brief(some))}→{target}" for target, some in firers.items()), columns)
    shots = shots if len(losses) + len(shots) <= most + 1 else []
    return [
        *([Segment(line, style(colours.ACCENT))] for line in shots),
        *([Segment(line, style(colours.BAD, bold=True))] for line in losses),
    ]


def _wrapped(text: str, columns: int, max_lines: int | None = None) -> list[str]:
    return textwrap.wrap(text, columns, break_on_hyphens=False, max_lines=max_lines, placeholder=" …")
