"""The sheets for setting up a table, and for playing without the laptop."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from markupsafe import Markup

from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.kit import Kit
from referee.engine.rulings import Entry
from referee.engine.viewing import score_lines, view_of
from referee.engine.views import UnitView, View
from referee.game.game import Game
from referee.geometry.notation import compass, inches
from referee.geometry.points import centre
from referee.geometry.terrain import Feature
from referee.sheets.cutouts import Cutout, cutout
from referee.sheets.maps import legend, map_svg, paper_scale, playing_map
from referee.sheets.pages import render, tally
from referee.sheets.reference import Index, Reference, basis_of, public_part, secret_part
from referee.sheets.themes import PAPER

_LONGEST_TRACK = 20
"""The turns that the score sheet has room for."""
_SHOWN_ELSEWHERE = ("leader", "below", "off table")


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


def _make_up(titles: Mapping[str, str], unit: UnitView) -> str:
    return tally(titles[model.profile] if model.profile else "unknown type" for model in unit.models)


def _headings(units: Sequence[UnitView], records: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Those under which any of these units has something."""
    return list(dict.fromkeys(head for unit in units for head, text in records.get(unit.name, {}).items() if text))


def _state_of(unit: UnitView, starred: str) -> str:
    """In words, so that it needs no key. A count is given for whatever is true of only some of its models."""
    words = (word for model in unit.models for word in model.status)
    counts = Counter(word for word in words if word not in (*_SHOWN_ELSEWHERE, starred))
    return ", ".join(word if count == len(unit.models) else f"{count} × {word}" for word, count in counts.items())


def _whereabouts(unit: UnitView, surface: str) -> str:
    if hexes := dict.fromkeys(model.hex for model in unit.models if model.hex):
        return ", ".join(hexes)
    places = {
        "surface": "about {}",
        "below": "below {}",
        "carried": "carried at {}",
        "away": f"off\N{NO-BREAK SPACE}{surface}",
    }
    layers = {layer: [m.at for m in unit.models if m.layer == layer] for layer in places}
    return "; ".join(places[layer].format(centre(points)) for layer, points in layers.items() if points)


def _on_the_map(view: View) -> object:
    return view.models, view.fixtures, view.underground, view.markers


def _secrets(view: View, public: View, kit: Kit, shared: Kit) -> dict[str, object]:
    """What this viewer knows of the table, and the public does not."""
    shown = {model.name: model for model in public.models}

    def is_secret(unit: UnitView) -> bool:
        is_known = all(shown.get(model.name) == model for model in unit.models)
        return not is_known or kit.records.get(unit.name) != shared.records.get(unit.name)

    return {
        "secret_map": _to_scale(view) if _on_the_map(view) != _on_the_map(public) else None,
        "secret_units": list(filter(is_secret, view.units)),
        "has_stars": any(kit.starred in model.status for model in view.models if shown.get(model.name) != model),
        "secret_owed": [text for text in view.owed if view.turn and text not in public.owed],
        "cards_left": kit.left if view.turn and view.viewer == UMPIRE else (),
    }


def _cutouts(public: View, kit: Kit) -> list[Cutout]:
    """A map of our own making can be had nowhere else, so it is printed to be played on."""
    cutouts = [cutout(template) for template in sorted(kit.templates, key=lambda template: max(template.radii))]
    return [*cutouts, playing_map(public)] if public.surface.is_stand_in else cutouts


def sheets_html(game: Game, *, notes: Sequence[Entry] = (), seed: int | None = None) -> str:
    """Anything secret is on pages of its own. `seed` is given for a scenario that was opened only to be printed."""
    viewer, ruleset, book = game.viewer, game.ruleset, game.ruleset.book
    shared, own = game.looking(PUBLIC), game.looking()
    public, view, score = view_of(shared), view_of(own), score_lines(shared)
    for_all, for_viewer = Reference(shared), Reference(own)
    open_part, secret = public_part(for_all), secret_part(for_viewer, for_all)
    meanings = for_all.meanings()
    briefings = {name: for_all.briefing(text) for name, text in ruleset.scenario.briefings.items()}
    return render(
        "sheets.html",
        **_secrets(view, public, for_viewer.kit, for_all.kit),
        scenario=ruleset.scenario,
        book=book,
        public=public,
        view=view,
        open_part=open_part,
        secret=secret,
        terms=for_all.terms(),
        # A public page must not refer to a secret rule.
        public_index=Index(open_part.paragraphs),
        index=Index([*open_part.paragraphs, *secret.paragraphs]),
        bases={topic: basis_of(rule) for topic, rule in for_all.topics.items()},
        public_kit=for_all.kit,
        kit=for_viewer.kit,
        turns=range(1, min(for_all.kit.last_turn or _LONGEST_TRACK, _LONGEST_TRACK) + 1),
        # Whoever knows the seed can work out every secret, and the dice.
        seed=seed if viewer == UMPIRE else None,
        scale=paper_scale(public),
        public_map=_to_scale(public),
        public_legend=legend(public, meanings),
        legend=legend(view, meanings),
        story=briefings.get(PUBLIC, ""),
        briefings={name: text for name, text in briefings.items() if text and name != PUBLIC and may_see(viewer, name)},
        cards=for_viewer.kit.cards if viewer == UMPIRE else (),
        notes=[note.text for note in notes if note.audience == PUBLIC],
        secret_notes=[note.text for note in notes if note.audience != PUBLIC and may_see(viewer, note.audience)],
        cutouts=_cutouts(public, for_viewer.kit),
        score=score,
        secret_score=[line for line in score_lines(own) if view.turn and line not in score],
        make_up=partial(_make_up, meanings),
        headings=_headings,
        outline=_outline,
        state_of=_state_of,
        whereabouts=_whereabouts,
        compass=compass,
    )
