"""The pages as HTML."""

import base64
import hashlib
from collections import deque
from functools import cache
from pathlib import Path
from typing import Any

from markupsafe import Markup

from referee.engine.ruleset import AnyRuleset
from referee.sheets.maps import map_svg
from referee.sheets.pages import render
from referee.web.outlook import Outlook

_TEMPLATES = Path(__file__).with_name("templates")
_STYLES, _SCRIPTS = ("page.css", "orders.css"), ("map.js", "orders.js", "page.js")


@cache
def _joined(names: tuple[str, ...]) -> Markup:
    return Markup("".join((_TEMPLATES / name).read_text(encoding="utf-8") for name in names))


@cache
def content_policy(*, private: bool) -> str:
    return policy_for(_joined(_SCRIPTS), _joined(_STYLES), private=private)


def policy_for(script: str, style: str, *, private: bool, images: str = "data:") -> str:
    """A page may run its own script and style, and talk to this server. It can load nothing from elsewhere."""
    script, style = (base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for text in (script, style))
    policy = (
        f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; connect-src 'self'; "
        f"img-src {images}; base-uri 'none'; form-action 'none'"
    )
    return f"{policy}; frame-ancestors 'none'" if private else policy


def fragment(template: str, **values: Any) -> str:
    return render(template, _TEMPLATES, **values)


_recent_maps: deque[tuple[object, Markup]] = deque(maxlen=4)


def _map(outlook: Outlook) -> Markup:
    """Several viewers often know the same things, and drawing is most of the work."""
    view = outlook.view
    shown = (view.title, view.units, view.fixtures, view.markers, view.underground, view.paints, outlook.marks)
    key = (*shown, view.tracked, view.ground, view.surface.data())
    if not (drawn := next((drawn for known, drawn in tuple(_recent_maps) if known == key), None)):
        _recent_maps.append((key, drawn := map_svg(view, outlook.marks, live=True)))
    return drawn


def board(outlook: Outlook, ruleset: AnyRuleset) -> str:
    """The parts of the page that change."""
    view, profiles = outlook.view, ruleset.book.profiles
    kinds = dict.fromkeys(model.profile for model in view.models if model.profile)
    # Those that the map draws with no letter are told apart by their unit.
    lettered = [kind for kind in kinds if view.surface.counters or profiles[kind].glyph not in "●•∘"]
    return fragment(
        "board.html",
        outlook=outlook,
        view=view,
        map=_map(outlook),
        model_signs=[f"{profiles[kind].glyph} {kind}" for kind in lettered],
        key=[*ruleset.opening_signs, *ruleset.signs, *ruleset.badges],
    )


def page(title: str, board: str = "") -> str:
    """With no board, it says that the link does not work, and waits in case it comes to."""
    return fragment("page.html", title=title, board=Markup(board), style=_joined(_STYLES), script=_joined(_SCRIPTS))
