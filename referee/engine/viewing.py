"""Building a view."""

from collections import Counter

from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.play import AnyPlay
from referee.engine.state import REMOVED, Model
from referee.engine.views import ModelView, Paint, ScoreLine, UnitView, View


def score_lines(play: AnyPlay) -> list[ScoreLine]:
    awards = [ScoreLine(award.side, award.reason, 1, award.points) for award in play.state.awards]
    return [*play.ruleset.score(play), *awards]


def score_totals(play: AnyPlay) -> dict[str, int]:
    lines = score_lines(play)
    return {side: sum(line.points for line in lines if line.side == side) for side in play.book.sides}


def view_of(play: AnyPlay) -> View:
    state, book, viewer = play.state, play.book, play.viewer
    situation, present = play.ruleset.situation(play), state.by_unit()
    lost = Counter(model.unit for model in state.models.values() if model.fate and model.fate.how != REMOVED)
    options = {name: state.options[name] for name, o in book.options.items() if may_see(viewer, o.audience)}
    return View(
        viewer=viewer,
        title=play.scenario.title,
        turn=state.turn,
        result=state.result,
        sides={name: side.title for name, side in book.sides.items()},
        score=score_totals(play),
        ground=play.ground,
        paints={name: Paint(kind.glyph, kind.tint) for name, kind in book.terrain.items()},
        holes=state.holes,
        landmarks=state.landmarks,
        units=[_unit_view(play, name, present[name], lost[name]) for name in state.units if name in present],
        markers=situation.markers,
        drawn=situation.drawn,
        card=situation.card,
        owed=[owed.text for owed in play.ruleset.owed(play) if may_see(viewer, owed.audience)],
        prompt=situation.prompt,
        options=options,
        words={
            "profile": [*book.profiles, *book.squads],
            "terrain": list(book.terrain),
            "topic": [name for name, rule in book.topics().items() if may_see(viewer, rule.audience)],
            "value": [choice for name in options for choice in book.options[name].choices],
            "viewer": [PUBLIC, UMPIRE, *book.sides],
            **situation.words,
        },
    )


def _unit_view(play: AnyPlay, name: str, models: list[Model], lost: int) -> UnitView:
    unit, status, bases = play.state.units[name], play.ruleset.status(play, models), play.crowd.bases
    views = []
    for model in models:
        base, profile = bases[model.name], play.book.profiles[model.profile]
        views.append(
            ModelView(
                name=model.name,
                unit=name,
                side=unit.side,
                profile=model.profile,
                at=model.at,
                radius=base.radius,
                level=base.level,
                facing=model.facing if profile.faces else None,
                glyph=profile.glyph,
                status=status.models[model.name],
            )
        )
    return UnitView(name, unit.side, unit.title, unit.colour, views, lost, status.activation, status.badges)
