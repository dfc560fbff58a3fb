"""The signs that are on the map just now, for any rows that it has to spare."""

from rich.text import Text

from referee.common.colours import mix
from referee.engine.views import FixtureView, View
from referee.tui.colours import FIXTURES, MUTED, TEXT, style

Signs = dict[tuple[str, str], str]
"""The ink for each sign and its meaning."""


def _meaning(fixture: FixtureView) -> str:
    return f"hidden {fixture.kind}" if fixture.hidden else fixture.kind


def signs_in_view(view: View) -> Signs:
    models = {(model.glyph, model.profile or "of unknown type"): TEXT for model in view.models}
    fixtures = {(fixture.sign, _meaning(fixture)): FIXTURES[fixture.look] for fixture in view.fixtures}
    paints = ((piece.kind, view.paints[piece.kind]) for piece in view.ground.pieces)
    terrain = {(paint.glyph, kind): mix(paint.tint, "#ffffff", 0.4) for kind, paint in paints}
    return models | fixtures | terrain


def key_line(signs: Signs) -> Text:
    return Text(",  ", style(MUTED)).join(
        Text.assemble((sign, style(ink, bold=True)), (f" {meaning}", style(MUTED)))
        for (sign, meaning), ink in signs.items()
    )
