"""Breaking fences."""

from collections.abc import Mapping, Sequence
from itertools import islice

from referee.common.errors import Refusal
from referee.engine.questions import Question
from referee.engine.rulings import Roll, Ruling, mark, rolled
from referee.engine.speech import to_roll
from referee.geometry.pieces.piece import shape_of
from referee.geometry.pieces.sections import broken_at
from referee.geometry.points import Point, within
from referee.geometry.routes import Route
from referee.geometry.terrain import Feature, Terrain
from referee.mechanics.declared_results import Declared, Opposed, read_opposed
from referee.rules.shockforce.combat.ammunition import spend
from referee.rules.shockforce.combat.attacks import Attacker
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import profile
from referee.rules.shockforce.vocabulary import OUTCOMES

_CRUSH_STEP = 0.25


def touches(play: ShockPlay, figure: Figure, fence: Feature) -> bool:
    gap = play.ground.whole(fence).shape.distance(figure.at) - play.base(figure).radius
    return within(gap, play.book.rules.assault.gap)


def breakers(play: ShockPlay, attackers: Sequence[Attacker], fence: Feature) -> list[Attacker]:
    """Those of them who may assault a fence."""
    if able := [who for who in attackers if play.book.weapons[who.weapon].breaks_fences]:
        return able
    raise Refusal(f"Only a warrior's close assault breaks {fence.name}. Use move to get past it, or name a model.")


def _standing_near(pieces: Sequence[Terrain], at: Point, reach: float) -> Point | None:
    """The nearest point of these fences, if it is within reach."""
    shapes = (shape for piece in pieces if (shape := shape_of(piece, True)) and shape.is_within(reach, at))
    return min((shape.nearest_edge(at) for shape in shapes), key=at.distance, default=None)


def _break(play: ShockPlay, fence: Feature, at: Point, reach: float = 0.01) -> Point | None:
    """Removes the nearest section within reach, of any fence of this kind. Returns where, unless all have gone."""
    pieces = [piece for piece in play.state.terrain if piece.kind == fence.piece.kind]
    if spot := _standing_near(pieces, at, reach):
        left = {piece.name: piece for piece in broken_at(pieces, spot, fence.kind.section)}
        play.update(terrain=tuple(left.get(piece.name, piece) for piece in play.state.terrain))
    return spot


def assault_fence(play: ShockPlay, attackers: Sequence[Attacker], fence: Feature, declared: Declared | None) -> None:
    """Each attacker strikes at the section nearest to it."""
    whole = play.ground.whole(fence)
    spots = [whole.shape.nearest_edge(who.figure.at) for who in attackers if who.figure]
    result = declared or play.ask(_question(play, attackers, fence))
    rolls: list[Roll] = []
    if isinstance(result, Mapping):
        broken = list(islice((spot for spot in spots if _break(play, fence, spot)), result["kill"].count))
    else:
        broken = [s for s, (a, d) in zip(spots, result, strict=True) if a.total > d.total and _break(play, fence, s)]
        for who, (attack, defence) in zip(attackers, result, strict=True):
            rolls.append(rolled(f"{who.name} attacks", who.pool, attack))
            rolls.append(rolled(f"  {fence.name} defends", play.book.rules.breaking_fences.defence, defence))
    spend(play, attackers)
    _report(play, fence.name, broken, rolls)


def _question(play: ShockPlay, attackers: Sequence[Attacker], fence: Feature) -> Question[Declared | list[Opposed]]:
    pools = [(who.pool, play.book.rules.breaking_fences.defence) for who in attackers]
    shots = " · ".join(f"{who.name} {a} v {d}" for who, (a, d) in zip(attackers, pools, strict=True))
    calls = (
        f"{who.name}: roll {a.in_words}, against {d.in_words}." for who, (a, d) in zip(attackers, pools, strict=True)
    )
    return Question(
        key=f"fence {shots}",
        text=f"{to_roll(play, attackers[0].side)} assault on {fence.name}. {' '.join(calls)}",
        examples=["kill", "miss", "12 v 7"],
        read=lambda text: OUTCOMES.read_answer(play, text) or read_opposed(text, pools),
        default=lambda: [(play.streams.roll(a), play.streams.roll(d)) for a, d in pools],
        rolled=None,
        owner=attackers[0].side,
    )


def crush_fences(play: ShockPlay, figure: Figure, route: Route) -> None:
    """A tanker flattens every section that its base touches on the way."""
    mobility, radius = profile(play, figure).mobility, play.base(figure).radius
    for fence in [f for f in play.ground.joined if f.kind.section and f.crossing(mobility) == "crush"]:
        broken = []
        for step in range(int(route.length / _CRUSH_STEP) + 2):
            at = route.at(step * _CRUSH_STEP)
            while fence.shape.is_within(radius, at) and (spot := _break(play, fence, at, radius)):
                broken.append(spot)
        if broken:
            _report(play, fence.name, broken, [])


def _report(play: ShockPlay, name: str, broken: Sequence[Point], rolls: Sequence[Roll]) -> None:
    where = " and ".join(map(str, broken))
    verdict = f"{name} is broken at {where}." if broken else f"{name} holds."
    marks = tuple(mark("loss", spot) for spot in broken)
    play.rule(Ruling(verdict=verdict, rules=("breaking-fences",), rolls=tuple(rolls), marks=marks))
