"""Commands that report on any game."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed, nearest_word, quoted, slug
from referee.engine.audience import may_see
from referee.engine.builtin.rolling import roll
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place
from referee.engine.explanations import explain_rule
from referee.engine.play import AnyPlay
from referee.engine.rulings import Ruling, mark
from referee.engine.state import Model
from referee.engine.viewing import score_lines, score_totals, view_of
from referee.engine.views import ModelView, View
from referee.geometry.notation import inches
from referee.geometry.points import centre
from referee.geometry.terrain import Feature

_MOST_LISTED = 8


@command(Kind.LOOK, "state [who:TARGET]", "state terrain", aliases=["show"], examples=["state", "state a"])
def state(play: AnyPlay, who: Party[Model] | Place | None = None, *, terrain: bool = False) -> None:
    """The game as this view sees it, one unit model by model, where a place is, or the pieces of terrain."""
    view = view_of(play)
    play.data = view.as_data()
    if who is None:
        play.say(_terrain(play) if terrain else _overview(view))
        return
    if isinstance(who, Place):
        kind = f": {who.fixture.piece.kind}" if isinstance(who.fixture, Feature) else ""
        play.rule(Ruling(verdict=f"{who.name}{kind} at {view.place(who.at)}.", marks=(mark("victim", who.at),)))
        return
    names = {model.name for model in who.models}
    models = [model for model in view.models if model.name in names]
    marks = tuple(
        mark("victim", model.at, radius=model.radius, label=model.name) for model in models if model.layer != "away"
    )
    tracks = [track for unit in view.units if unit.name == who.models[0].unit for track in unit.record]
    lines = [*(_described(view, m) for m in models), *(f"  {t.name} {t.left} of {t.most}: {t.note}" for t in tracks)]
    play.rule(Ruling(verdict="\n".join(lines), marks=marks))


def _terrain(play: AnyPlay) -> str:
    pieces = (f"{piece.name}: {piece.kind} at {centre(piece.points)}" for piece in play.state.terrain)
    return "\n".join(pieces) or "No terrain has a name. The map shows what there is."


def _overview(view: View) -> str:
    score = ", ".join(f"{title} {view.score[side]}" for side, title in view.sides.items())
    lines = [f"{view.title}, {f'turn {view.turn}' if view.turn else 'set-up'}. {score}."]
    for unit in view.units:
        notes = ", ".join([unit.activation, *(badge.text for badge in unit.badges)])
        lines.append(f"{unit.name} ({notes}): " + _whereabouts(view, unit.models))
    lines += [
        f"{fixture.name}: {fixture.summary} at {view.place(fixture.at)}{', not yet found' if fixture.hidden else ''}"
        for fixture in view.fixtures
        if fixture.summary
    ]
    lines += [f"{way.label}: tunnel from {way.points[0]} to {way.points[-1]}" for way in view.underground]
    lines += [
        f"{sign.label}: at {view.place(sign.points[0])}"
        for sign in view.markers
        if sign.kind in ("flag", "mine") and sign.label
    ]
    return "\n".join([*lines, view.prompt])


def _whereabouts(view: View, models: Sequence[ModelView]) -> str:
    """A big unit of figures is given by its middle."""
    if not view.tracked:
        return "  ".join(f"{model.name} {model.profile}" for model in models)
    if view.surface.counters or len(models) <= _MOST_LISTED:
        return "  ".join(f"{model.name} {view.surface.place_of(model) or 'off the map'}" for model in models)
    layers = {layer: [m.at for m in models if m.layer == layer] for layer in dict.fromkeys(m.layer for m in models)}
    return ", ".join(
        f"{len(at)} {'about' if layer == 'surface' else f'{layer} at'} {centre(at)}" for layer, at in layers.items()
    )


def _described(view: View, model: ModelView) -> str:
    notes = [*([f"level {model.level}"] if model.level else []), *model.status]
    guessed = f" (estimated, within {inches(model.error)})" if model.error else ""
    where = f"at {place}{guessed}" if (place := view.surface.place_of(model)) else "off the map"
    kind = f"{model.name} {model.profile or 'of unknown type'}"
    return (f"{kind} {where}" if view.tracked else kind) + (f": {', '.join(notes)}" if notes else "")


@command(Kind.LOOK, "score")
def score(play: AnyPlay) -> None:
    """Each side's points, itemised."""
    lines, totals = score_lines(play), score_totals(play)
    for side, total in totals.items():
        items = [f"  {s.what}: {s.count} x {s.each} = {s.points}" for s in lines if s.side == side]
        play.say("\n".join([f"{play.sides[side].title}: {total}", *items]))
    items_data = [{"side": s.side, "what": s.what, "count": s.count, "points": s.points} for s in lines]
    play.data = {"score": totals, "items": items_data}


@command(Kind.LOOK, "owed")
def owed(play: AnyPlay) -> None:
    """What is still to be done this turn. `next` walks the list."""
    view = view_of(play)
    play.say("\n".join([*(f"- {text}" for text in view.owed or ["Nothing is owed."]), view.prompt]))
    play.data = {"owed": list(view.owed)}


@command(Kind.LOOK, "rule [TOPIC]", aliases=["rules"])
def rule(play: AnyPlay, topic: str = "") -> None:
    """A rule, profile, weapon or kind of terrain, with its basis. Alone, it lists the topics."""
    topics = {name: rule for name, rule in play.book.topics().items() if may_see(play.viewer, rule.audience)}
    if not topic:
        play.say(f"Topics: {', '.join(sorted(topics))}.")
        return
    named = (
        [name for name in topics if name == topic]
        or [name for name, rule in topics.items() if topic in (*rule.also, slug(getattr(rule, "title", "")))]
        or [name for name in topics if topic.removesuffix("s") in (word.removesuffix("s") for word in name.split("-"))]
    )
    if not named:
        near = nearest_word(topic, topics)
        raise Refusal(
            f"There is no rule {quoted(topic)}. {f'Did you mean {near}?' if near else 'Type rule for the list.'}"
        )
    play.say("\n".join(line for name in named for line in explain_rule(name, topics[name])))
    play.data = {
        "rules": [{"topic": name, "basis": topics[name].basis, "changed": list(topics[name].changed)} for name in named]
    }


@command(Kind.LOOK, "options")
def options(play: AnyPlay) -> None:
    """The optional rules and how they are set."""
    for name, value in view_of(play).options.items():
        option = play.book.options[name]
        play.say(f"{name} = {value} ({listed(option.allowed, 'or')})\n  {' '.join(option.text.split())}")


@command(Kind.LOOK, "briefing")
def briefing(play: AnyPlay) -> None:
    """The scenario's briefings that this view may read."""
    scenario = play.scenario
    play.say(scenario.title, "heading")
    play.say(" ".join(f"{scenario.summary} {scenario.credit}".split()))
    for audience, text in scenario.briefings.items():
        if may_see(play.viewer, audience):
            side = play.sides.get(audience)
            play.say(f"{side.title if side else audience.title()} briefing", "heading")
            play.say(" ".join(text.split()))
    if unread := [f"view {name}" for name in scenario.briefings if not may_see(play.viewer, name)]:
        play.say(f"For the other briefings, first type {listed(unread, 'or')}.")


COMMANDS = [state, score, owed, rule, options, briefing, roll]
