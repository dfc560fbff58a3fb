"""Building a view."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from referee.common.memo import by_identity
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.hex_table import HexModel
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import REMOVED, Model, State
from referee.engine.views import Activation, ModelView, Paint, ScoreLine, UnitView, View
from referee.geometry.bases import Base


def score_lines(play: AnyPlay) -> list[ScoreLine]:
    awards = [ScoreLine(award.side, award.reason, 1, award.points) for award in play.state.awards]
    return [*play.ruleset.score(play), *awards]


def score_totals(play: AnyPlay) -> dict[str, int]:
    lines = score_lines(play)
    return {side: sum(line.points for line in lines if line.side == side) for side in play.sides}


@by_identity(8)
def view_for(known: State[Any], ruleset: AnyRuleset, viewer: str) -> View:
    return view_of(Play(ruleset, known, viewer=viewer, audience=viewer))


def view_of(play: AnyPlay) -> View:
    state, book, viewer = play.state, play.book, play.viewer
    situation = play.ruleset.situation(play)
    options = {name: state.options[name] for name, o in play.ruleset.options.items() if may_see(viewer, o.audience)}
    return View(
        viewer=viewer,
        title=play.scenario.title,
        turn=state.turn,
        result=state.result,
        sides={name: side.title for name, side in play.sides.items()},
        score=score_totals(play),
        surface=play.ruleset.surface(state),
        paints={name: Paint(kind.glyph, kind.tint, kind.outlined) for name, kind in book.terrain.items()},
        fixtures=play.ruleset.fixture_views(state, situation.unseen),
        units=_unit_views(play),
        underground=situation.underground,
        more=play.ruleset.fixture_data(state) | situation.data,
        markers=situation.markers,
        drawn=situation.drawn,
        card=situation.card,
        owed=[owed.text for owed in play.ruleset.owed(play) if may_see(viewer, owed.audience)],
        prompt=situation.prompt,
        options=options,
        words={
            "profile": list(book.recruits()),
            "terrain": list(book.terrain),
            "topic": [name for name, rule in book.topics().items() if may_see(viewer, rule.audience)],
            "value": [choice for name in options for choice in book.options[name].choices],
            "viewer": [PUBLIC, UMPIRE, *play.sides],
            **situation.words,
        },
    )


def _unit_views(play: AnyPlay) -> list[UnitView]:
    state, present = play.state, play.state.by_unit()
    lost = Counter(model.unit for model in state.models.values() if model.fate and model.fate.how != REMOVED)
    # Looked up once, and not for each model.
    base_of = partial(play.ruleset.geometry.base, play.ground) if state.tracked else play.base
    return [_unit_view(play, present[name], lost[name], base_of) for name in state.units if name in present]


def _activation(models: list[Model], active: tuple[str, ...]) -> Activation:
    if not {model.name for model in models}.isdisjoint(active):
        return "active"
    return "done" if all(model.activated for model in models) else "ready"


def _unit_view(play: AnyPlay, models: list[Model], lost: int, base_of: Callable[[Model], Base]) -> UnitView:
    name, profiles, on_hexes = models[0].unit, play.book.profiles, isinstance(models[0], HexModel)
    unit, status = play.state.units[name], play.ruleset.status(play, models)
    views = []
    for model in models:
        base, profile = base_of(model), profiles[model.profile]
        views.append(
            ModelView(
                model.name,
                name,
                unit.side,
                None if profile.stand_in else model.profile,
                model.at,
                base.radius,
                base.level,
                model.layer,
                model.error,
                model.facing if profile.faces else None,
                profile.glyph,
                status.models[model.name],
                cast(HexModel, model).hex if on_hexes else "",
            )
        )
    title, activation = unit.title or status.title, status.activation or _activation(models, play.state.active)
    return UnitView(
        name, unit.side, title, unit.colour, views, lost, activation, status.badges, status.record, status.note
    )
