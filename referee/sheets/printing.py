"""The sheets for setting up a table, and for playing without the laptop."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import Rule
from referee.engine.ruleset import Template
from referee.engine.viewing import score_lines, view_of
from referee.engine.views import ModelView, UnitView, View
from referee.game.game import Game
from referee.sheets.maps import PAPER, map_svg
from referee.sheets.pages import environment
from referee.sheets.svg import add, markup, number, root
from referee.table.geometry import centre
from referee.table.notation import compass, inches
from referee.table.terrain import Feature

WIDTH, HEIGHT = 7.2, 6.4
"""Inches that a map or a template may take up, within the margins of both A4 and Letter."""
_MAP_MARGIN = 1.06


@dataclass(frozen=True)
class Cutout:
    caption: str
    svg: Markup


def _outline(feature: Feature) -> str:
    piece = feature.piece
    if piece.circle:
        return f"{inches(2 * piece.radius)} across, centred on {piece.circle}"
    if piece.rect:
        (x1, y1), (x2, y2) = piece.rect
        return f"{inches(abs(x2 - x1))} by {inches(abs(y2 - y1))}, from {piece.rect[0]} to {piece.rect[1]}"
    west, south, east, north = feature.shape.bounds
    corners = " · ".join(map(str, piece.points))
    return (
        f"through {corners}" if piece.line else f'about {east - west:.0f}" by {north - south:.0f}", corners {corners}'
    )


def _scale(view: View) -> int:
    """A round one at which the table fits the page."""
    least = _MAP_MARGIN * max(view.ground.width / WIDTH, view.ground.depth / HEIGHT)
    return next(scale for scale in (2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64) if scale >= least)


def _to_scale(view: View) -> Markup:
    return map_svg(view, theme=PAPER, scale=_scale(view))


def _cutout(template: Template) -> Cutout:
    """True to size: whole if it fits the page, or else a quarter, to be swung about its corner."""
    radius, reach = max(template.radii), " / ".join(inches(radius) for radius in template.radii)
    whole = 2 * radius <= HEIGHT
    size = min(2 * radius if whole else radius, HEIGHT) + 0.1
    x, y = (size / 2, size / 2) if whole else (0.05, size - 0.05)
    svg = root(
        (0, 0, size, size), template.title, width=f"{number(size)}in", height=f"{number(size)}in", font_size=0.14
    )
    lines = add(svg, "g", fill="none", stroke="#111111", stroke_width=0.012)
    for each in template.radii:
        if whole:
            add(lines, "circle", cx=x, cy=y, r=float(each))
        else:
            add(lines, "path", d="M{0},{1}h{2}a{2},{2} 0 0 0 -{2},-{2}z".format(*map(number, (x, y, each))))
        add(svg, "text", inches(each), x=x + each - 0.06, y=y - 0.06, text_anchor="end")
    add(lines, "path", d=f"M{number(x - 0.1)},{number(y)}h0.2M{number(x)},{number(y - 0.1)}v0.2")
    part = (
        ""
        if whole
        else " A quarter of it: swing it about its corner."
        if radius <= HEIGHT
        else " Too big for the page."
    )
    return Cutout(f"{template.title}: radius {reach}.{part}", markup(svg))


def _make_up(models: Sequence[ModelView]) -> str:
    return ", ".join(
        f"{count} {kind or 'of unknown type'}" for kind, count in Counter(m.profile for m in models).most_common()
    )


def _whereabouts(unit: UnitView) -> str:
    places = {"surface": "about {}", "below": "below {}", "carried": "carried at {}", "away": "off the table"}
    layers = {layer: [m.at for m in unit.models if m.layer == layer] for layer in places}
    return "; ".join(places[layer].format(centre(points)) for layer, points in layers.items() if points)


def _rules(rules: Mapping[str, Rule], viewer: str) -> list[tuple[str, Rule]]:
    return [(name, rule) for name, rule in rules.items() if may_see(viewer, rule.audience)]


def sheets_html(game: Game, *, seed: int | None = None) -> str:
    """Anything secret is on pages of its own. `seed` is given for a scenario that was opened only to be printed."""
    draft, viewer, book = game.draft(), game.viewer, game.ruleset.book
    shared, own = draft.looking(PUBLIC), draft.looking()
    public, view, kit = view_of(shared), view_of(own), game.ruleset.kit(own)
    shown = {model.name: model for model in public.models}
    topics, scenario = book.topics(), game.ruleset.scenario
    return (
        environment()
        .get_template("sheets.html")
        .render(
            scenario=scenario,
            book=book,
            public=public,
            view=view,
            seed=seed,
            scale=_scale(public),
            public_map=_to_scale(public),
            secret_map=_to_scale(view) if own.state != shared.state and _differs(view, public) else None,
            secret_units=[unit for unit in view.units if any(shown.get(m.name) != m for m in unit.models)],
            briefings={audience: text for audience, text in scenario.briefings.items() if may_see(viewer, audience)},
            rules=_rules({name: topics[name] for name in kit.topics}, PUBLIC),
            profiles=_rules({name: kind for name, kind in book.profiles.items() if not kind.stand_in}, PUBLIC),
            weapons=_rules(kit.weapons, PUBLIC),
            terrain=_rules(
                {kind: book.terrain[kind] for kind in sorted({p.kind for p in public.ground.pieces})}, PUBLIC
            ),
            cards=kit.cards if viewer == UMPIRE else (),
            cards_left=Counter(f"{card.title} ({card.deck})" for card in kit.left)
            if viewer == UMPIRE and view.turn
            else {},
            secret_owed=[text for text in view.owed if text not in public.owed] if view.turn else [],
            notes=[entry.text for entry in game.log if entry.tone == "note" and entry.audience != PUBLIC],
            cutouts=[_cutout(template) for template in kit.templates],
            score=score_lines(shared),
            secret_score=score_lines(own),
            outline=_outline,
            make_up=_make_up,
            whereabouts=_whereabouts,
            compass=compass,
        )
    )


def _differs(view: View, public: View) -> bool:
    return (view.models, view.holes, view.underground, view.markers) != (
        public.models,
        public.holes,
        public.underground,
        public.markers,
    )
