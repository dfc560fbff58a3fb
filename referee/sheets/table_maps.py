"""A view of the table as SVG, in inches, with north at the top."""

from collections.abc import Mapping, Sequence

import shapely

from referee.common.colours import UNITS, mix
from referee.engine.rulings import Mark
from referee.engine.views import FixtureView, ModelView, UnitView, View
from referee.geometry.points import Point, centre
from referee.geometry.shapes import Disc, points_of
from referee.geometry.terrain import Feature
from referee.sheets.drawing import Drawing
from referee.sheets.svg import add, number, root
from referee.sheets.themes import Theme

_GRID = 12
_LETTERS_ACROSS = 56
"""The table's longer side, in heights of a label."""


class TableDrawing(Drawing):
    PAGE = (7.2, 6.4)
    SCALES = (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64)

    def __init__(self, view: View, theme: Theme) -> None:
        super().__init__(view, theme)
        self.em = em = max(self.width, self.depth) / _LETTERS_ACROSS
        self.box = (-2.4 * em, -0.8 * em, self.width + 3.6 * em, self.depth + 2.5 * em)
        self.svg = root(self.box, f"The table in {view.title}", class_="map", font_size=em, text_anchor="middle")
        add(self.svg, "rect", width=self.width, height=self.depth, fill=theme.ground)
        # An inner picture cuts off whatever overhangs the table.
        self.layer = add(self.svg, "svg", width=self.width, height=self.depth, stroke_linecap="round")
        self._taken: list[tuple[float, float, float, float]] = []

    def draw(self, marks: Sequence[Mark]) -> None:
        self._ground()
        for tunnel in self.view.underground:
            self._tunnel(tunnel.points)
        for mark in marks:
            with self._marking(mark):
                self._lines(mark)
        for fixture in self.view.fixtures:
            self._fixture(fixture)
        for unit in self.view.units:
            self._unit(unit)
        for mark in marks:
            with self._marking(mark):
                self._sign(mark)
        self._names(marks)

    def draw_preview(self, marks: Sequence[Mark]) -> None:
        for mark in marks:
            self._lines(mark)
            self._sign(mark)
            if mark.kind == "ghost":
                radius = max(mark.radius, self.em * 0.27) + self.em * 0.08
                self._circle(mark.points[0], radius, fill="none", **self._stroke(self.theme.text, 0.12))
            if mark.label:
                self._label(mark.points[:1], mark.label, self.theme.accent, font_weight="bold")

    def draw_legend(self, meanings: Mapping[str, str]) -> None:
        view, em, middle = self.view, self.em, self.view.ground.middle
        across = [middle.step(270, em), middle.step(90, em)]
        for feature in view.ground.features:
            with self._sample(feature.piece.kind, middle, em):
                if feature.kind.linear:
                    self._path([across], **self._look(feature))
                else:
                    self._circle(middle, 0.9 * em, **self._look(feature))
        for fixture in view.fixtures:
            with self._sample(f"{fixture.kind}, not yet found" if fixture.hidden else fixture.kind, fixture.at, em):
                self._fixture(fixture)
        if view.underground:
            with self._sample("tunnel", middle, em):
                self._tunnel(across)
        for mark in view.markers:
            # A flag stands above its point.
            about = middle.step(0, 0.6 * em) if mark.kind == "flag" else middle
            with self._sample(meanings.get(mark.kind, "marker"), about, em):
                small = Mark(mark.kind, tuple(across) if mark.is_line else (middle,), 0.6 * em)
                self._lines(small)
                self._sign(small)
        for unit in view.units:
            self._unit_in_the_legend(unit, meanings)

    def _unit_in_the_legend(self, unit: UnitView, meanings: Mapping[str, str]) -> None:
        ink = self._ink(unit)
        for model in unit.on("below")[:1]:
            with self._sample("unit below ground", model.at, self.em):
                self._below(model.at, ink)
        for model in {model.profile: model for model in unit.on("surface")}.values():
            kind = meanings[model.profile] if model.profile else "of unknown type"
            meaning = kind if model.facing is None else f"{kind} (the tip is its front)"
            with self._sample(meaning, model.at, 1.55 * max(model.radius, self.em * 0.27)):
                self._model(model, ink)

    def _tunnel(self, ends: Sequence[Point]) -> None:
        self._path([ends], **self._stroke(self.theme.underground, 0.5), stroke_opacity=0.3)

    def _keep_clear(self, at: Point, radius: float) -> None:
        """Labels will avoid this spot."""
        x, y = self._xy(at)
        self._taken.append((x - radius, y - radius, x + radius, y + radius))

    def _stroke(self, colour: str, weight: float = 0.1, *, dashed: bool = False) -> dict[str, object]:
        dashes = {"stroke_dasharray": f"{number(self.em * 0.35)} {number(self.em * 0.35)}"} if dashed else {}
        return {"stroke": colour, "stroke_width": self.em * weight, **dashes}

    def _ink(self, unit: UnitView) -> str:
        return mix(UNITS[unit.colour], "#000000", self.theme.darken)

    def _ground(self) -> None:
        theme, em = self.theme, self.em
        for feature in sorted(self.view.ground.features, key=lambda f: (f.kind.linear, not f.kind.raised, f.level)):
            self._feature(feature)
        across, up = range(0, int(self.width) + 1, _GRID), range(0, int(self.depth) + 1, _GRID)
        lines = [
            *([Point(x, 0), Point(x, self.depth)] for x in across),
            *([Point(0, y), Point(self.width, y)] for y in up),
        ]
        self._path(lines, **self._stroke(theme.grid, 0.04))
        add(self.svg, "rect", width=self.width, height=self.depth, fill="none", **self._stroke(theme.muted, 0.06))
        rulers = add(self.svg, "g", fill=theme.muted, font_size=0.8 * em, class_="rulers")
        for x in across:
            add(rulers, "text", str(x), x=float(x), y=self.depth + 1.2 * em)
        for y in up:
            add(rulers, "text", str(y), x=-0.4 * em, y=self.depth - y + 0.3 * em, text_anchor="end")

    def _look(self, feature: Feature) -> dict[str, object]:
        paint, theme = self.view.paints[feature.piece.kind], self.theme
        tint = mix(mix(paint.tint, "#ffffff", min(0.1 * max(feature.level - 1, 0), 0.5)), theme.ground, theme.wash)
        if feature.kind.linear:
            return self._stroke(mix(paint.tint, theme.text, 0.2), 0.25, dashed=bool(feature.kind.section))
        edge = self._stroke(mix(paint.tint, theme.text, 0.15), 0.06, dashed=paint.outlined)
        return {**edge, "fill": "none" if paint.outlined else tint}

    def _feature(self, feature: Feature) -> None:
        shape, look = feature.shape, self._look(feature)
        if feature.kind.linear:
            self._path(feature.piece.standing_runs(), **look)
        elif isinstance(shape, Disc):
            self._circle(shape.centre, shape.radius, **look)
        else:
            self._path([points_of(ring) for ring in shapely.get_rings(shape.geometry)], **look)

    def _opening_ink(self, opening: FixtureView) -> str:
        return self.theme.muted if opening.look == "closed" else self.theme.underground

    def _fixture(self, fixture: FixtureView) -> None:
        theme, at, size = self.theme, fixture.at, max(0.5, self.em * 0.5)
        self._keep_clear(at, size)
        if fixture.is_opening:
            edge = self._stroke(self._opening_ink(fixture), 0.15, dashed=fixture.hidden)
            self._circle(at, size, fill=theme.ground, **edge)
        else:
            self._circle(at, size * (1.4 if fixture.look == "target" else 0.5), fill="none", **self._stroke(theme.text))
        if fixture.look == "closed":
            self._cross(at, size * 0.7, theme.muted)
        elif fixture.look == "target":
            self._cross(at, size, theme.text)

    def _cross(self, at: Point, arm: float, colour: str, weight: float = 0.12) -> None:
        arms = ([at.step(way, arm * 1.41), at.step(way + 180, arm * 1.41)] for way in (45, 135))
        self._path(arms, **self._stroke(colour, weight))

    def _unit(self, unit: UnitView) -> None:
        ink = self._ink(unit)
        for at, model in {model.at: model for model in unit.on("below")}.items():
            with self._piece(model):
                self._below(at, ink)
            self._keep_clear(at, self.em * 0.5)
        for model in unit.on("surface"):
            with self._piece(model):
                self._model(model, ink)

    def _below(self, at: Point, ink: str) -> None:
        corners = [at.step(bearing, self.em * 0.6) for bearing in (180, 300, 60, 180)]
        self._path([corners], fill=ink, **self._stroke(self.theme.ground, 0.06))

    def _model(self, model: ModelView, ink: str) -> None:
        # The smallest bases would be specks.
        radius = max(model.radius, self.em * 0.27)
        self._keep_clear(model.at, radius)
        if model.facing is not None:
            nose = [
                model.at.step(model.facing + turn, radius * reach) for turn, reach in ((-40, 1), (0, 1.55), (40, 1))
            ]
            self._path([nose], fill=ink)
        add(self._circle(model.at, radius, fill=ink, **self._stroke("#111111", 0.04)), "title", model.name)
        if model.profile and model.glyph not in "●•∘":
            self._text(model.at, model.glyph, min(radius * 1.5, 1.6 * self.em), "#111111")

    def _lines(self, mark: Mark) -> None:
        at, ink = mark.points[0], self._mark_ink(mark)
        if mark.is_line:
            self._path([mark.points], **self._stroke(ink, 0.08, dashed=mark.dashed))
        elif mark.kind == "ring":
            self._circle(at, mark.radius, fill="none", **self._stroke(self.theme.text, 0.06, dashed=True))
        elif mark.kind == "toll":
            self._toll(mark)
        elif mark.kind == "template":
            self._circle(at, mark.radius, fill=ink, fill_opacity=0.14, **self._stroke(ink))

    def _sign(self, mark: Mark) -> None:
        ink, at, em = self._mark_ink(mark), mark.points[0], self.em
        match mark.kind:
            case "loss":
                self._cross(at, em * 0.35, ink, 0.16)
                self._keep_clear(at, em * 0.35)
            case "cross":
                self._cross(at, em * 0.5, ink)
            case "victim":
                self._circle(at, max(mark.radius, em * 0.6), fill="none", **self._stroke(ink))
            case "mine":
                self._circle(at, em * 0.3, fill=ink)
                self._cross(at, em * 0.4, ink)
                self._keep_clear(at, em * 0.4)
            case "flag":
                top = at.step(0, em * 1.3)
                self._path([[at, top, top.step(110, em), at.step(0, em * 0.65)]], fill=ink, **self._stroke(ink))

    def _names(self, marks: Sequence[Mark]) -> None:
        """What matters most is named first, and so gets the best place."""
        theme, view = self.theme, self.view
        for unit in view.units:
            above = [model.at for model in unit.on("surface")]
            below = dict.fromkeys(model.at for model in unit.on("below"))
            # One name will do for a unit that is partly below ground.
            apart = [[at] for at in below if not above or at.distance(centre(above)) > 2 * self.em]
            for group in filter(None, [above, *apart]):
                self._label(group, unit.name, mix(self._ink(unit), theme.text, 0.25), font_weight="bold")
        for opening in (fixture for fixture in view.fixtures if fixture.is_opening):
            self._label([opening.at], opening.name, self._opening_ink(opening))
        points = [(fixture.name, fixture.at) for fixture in view.fixtures if not fixture.is_opening]
        for name, at in dict.fromkeys([*points, *((mark.label, mark.points[0]) for mark in marks if mark.label)]):
            self._label([at], name, theme.accent)
        for tunnel in view.underground:
            self._label([centre(tunnel.points)], tunnel.label, theme.underground, class_="minor")
        for feature in view.ground.features:
            if not view.paints[feature.piece.kind].outlined:
                middle, ink = feature.shape.middle, mix(theme.muted, theme.text, 0.5)
                self._label([middle], feature.name, ink, on_it=not feature.kind.linear, class_="minor", stroke="none")

    def _label(self, points: Sequence[Point], text: str, ink: str, *, on_it: bool = False, **look: object) -> None:
        """Writes it beside the points, wherever it covers least. With `on_it`, their middle is tried first."""
        em, (xs, ys) = self.em, zip(*map(self._xy, points), strict=True)
        half, x, y, gap = 0.34 * em * len(text), sum(xs) / len(xs), sum(ys) / len(ys), 0.7 * em
        spots = [
            (x, min(ys) - gap - em / 2),
            (max(xs) + gap + half, y),
            (min(xs) - gap - half, y),
            (x, max(ys) + gap + em / 2),
        ]
        spots += [(side, level) for level in (spots[0][1], spots[3][1]) for side in (spots[1][0], spots[2][0])]
        spots += [(x, min(ys) - gap - 1.6 * em), (x, max(ys) + gap + 1.6 * em)]
        across, down = zip(*spots, strict=True)
        west, north, east, south = min(across) - half, min(down) - em, max(across) + half, max(down) + em
        near = [(w, t, r, b) for w, t, r, b in self._taken if west < r and east > w and north < b and south > t]

        def cost(spot: tuple[float, float]) -> float:
            left, top, right, bottom = spot[0] - half, spot[1] - em / 2, spot[0] + half, spot[1] + em / 2
            off = left < 0 or top < 0 or right > self.width or bottom > self.depth
            return 100 * off + sum(left < r and right > w and top < b and bottom > t for w, t, r, b in near)

        x, y = min([(x, y), *spots] if on_it else spots, key=cost)
        # Covering a name is worse than covering several models.
        self._taken += [(x - half, y - em / 2, x + half, y + em / 2)] * 8
        halo = {**self._stroke(self.theme.ground, 0.2), "paint_order": "stroke", "stroke_linejoin": "round"}
        add(self.layer, "text", text, x=x, y=y + 0.35 * em, fill=ink, **{"class_": "name", **halo, **look})
