"""The sheets for setting up a table, and for playing without the laptop."""

from collections.abc import Mapping, Sequence

from markupsafe import Markup

from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.book import Book, Rule
from referee.engine.kit import Kit
from referee.engine.rulings import Entry
from referee.engine.viewing import score_lines, view_of
from referee.engine.views import ModelView, UnitView, View
from referee.game.game import Game
from referee.geometry.notation import compass, inches
from referee.geometry.points import centre
from referee.geometry.terrain import Feature
from referee.sheets.cutouts import cutout
from referee.sheets.maps import map_svg, paper_scale
from referee.sheets.pages import render, tally
from referee.sheets.themes import PAPER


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


def _to_scale(view: View) -> Markup:
    return map_svg(view, theme=PAPER, scale=paper_scale(view))


def _make_up(models: Sequence[ModelView]) -> str:
    return tally(model.profile or "unknown type" for model in models)


def _whereabouts(unit: UnitView) -> str:
    if hexes := dict.fromkeys(model.hex for model in unit.models if model.hex):
        return ", ".join(hexes)
    places = {"surface": "about {}", "below": "below {}", "carried": "carried at {}", "away": "off the table"}
    layers = {layer: [m.at for m in unit.models if m.layer == layer] for layer in places}
    return "; ".join(places[layer].format(centre(points)) for layer, points in layers.items() if points)


def _public(rules: Mapping[str, Rule]) -> list[tuple[str, Rule]]:
    return [(name, rule) for name, rule in rules.items() if rule.audience == PUBLIC]


def _on_the_map(view: View) -> object:
    return view.models, view.fixtures, view.underground, view.markers


def _reference(book: Book, kit: Kit, view: View) -> dict[str, object]:
    topics = book.topics()
    return {
        "rules": _public({name: topics[name] for name in kit.topics}),
        "terrain": _public({kind: book.terrain[kind] for kind in view.surface.terrain_kinds}),
        "profiles": _public({name: kind for name, kind in book.profiles.items() if not kind.stand_in}),
        "weapons": _public(kit.weapons),
    }


def _secrets(view: View, public: View, kit: Kit) -> dict[str, object]:
    """What this viewer knows, and the public does not."""
    shown, cards = {model.name: model for model in public.models}, kit.left if view.viewer == UMPIRE else ()
    return {
        "secret_map": _to_scale(view) if _on_the_map(view) != _on_the_map(public) else None,
        "secret_units": [unit for unit in view.units if any(shown.get(m.name) != m for m in unit.models)],
        "secret_owed": [text for text in view.owed if view.turn and text not in public.owed],
        "cards_left": cards if view.turn else (),
    }


def sheets_html(game: Game, *, notes: Sequence[Entry] = (), seed: int | None = None) -> str:
    """Anything secret is on pages of its own. `seed` is given for a scenario that was opened only to be printed."""
    viewer, ruleset = game.viewer, game.ruleset
    shared, own = game.looking(PUBLIC), game.looking()
    public, view, kit, score = view_of(shared), view_of(own), ruleset.kit(own), score_lines(shared)
    return render(
        "sheets.html",
        **_reference(ruleset.book, kit, public),
        **_secrets(view, public, kit),
        scenario=ruleset.scenario,
        book=ruleset.book,
        badges=ruleset.badges,
        public=public,
        view=view,
        # Whoever knows the seed can work out every secret, and the dice.
        seed=seed if viewer == UMPIRE else None,
        scale=paper_scale(public),
        public_map=_to_scale(public),
        briefings={name: text for name, text in ruleset.scenario.briefings.items() if may_see(viewer, name)},
        cards=kit.cards if viewer == UMPIRE else (),
        notes=[note.text for note in notes if note.audience == PUBLIC],
        secret_notes=[note.text for note in notes if note.audience != PUBLIC and may_see(viewer, note.audience)],
        cutouts=[cutout(template) for template in kit.templates],
        starred=kit.starred,
        score=score,
        secret_score=[line for line in score_lines(own) if line not in score],
        outline=_outline,
        make_up=_make_up,
        whereabouts=_whereabouts,
        compass=compass,
    )
