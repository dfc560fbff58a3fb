"""Whether a unit will make a move: its confidence, and its reaction test."""

from collections.abc import Mapping, Sequence

from referee.geometry.points import Point, centre
from referee.geometry.terrain import Feature
from referee.rules.dirtside.combat.sighting import footing, kind_of
from referee.rules.dirtside.morale.confidence import has_morale, is_on_foot, reaction_test
from referee.rules.dirtside.state import BROKEN, LEVELS, ROUTED, SHAKEN, DirtPlay, Element
from referee.rules.dirtside.units.elements import (
    baseline,
    change_unit,
    force,
    from_baseline,
    move_factor,
    on_layer,
    profile,
)

_A_STEP = 0.5
"""A move that gains less than this is no advance."""


def _advances(play: DirtPlay, movers: Sequence[Element], start: Point, end: Point) -> bool:
    side = play.side(movers[0])
    enemies = [e.at for e in play.public.on_table() if play.side(e) != side and e.below == movers[0].below]
    if not enemies:
        return from_baseline(play, side, end) > from_baseline(play, side, start) + _A_STEP
    return min(map(end.distance, enemies)) < min(map(start.distance, enemies)) - _A_STEP


def _nearest_cover(play: DirtPlay, point: Point) -> Feature | None:
    covers = (feature for feature in play.ground.features if kind_of(feature).cover != "none")
    return min(covers, key=lambda feature: feature.shape.distance(point), default=None)


def to_cover(play: DirtPlay, point: Point) -> float | None:
    """None on a table that has no cover."""
    cover = _nearest_cover(play, point)
    return cover.shape.distance(point) if cover else None


def in_the_open(play: DirtPlay, elements: Sequence[Element]) -> bool:
    return any(not (e.dug_in or footing(play.ground, e.at).cover) for e in on_layer(elements, "surface"))


def _check_confidence(play: DirtPlay, movers: Sequence[Element], start: Point, end: Point) -> None:
    unit, side, level = movers[0].unit, play.side(movers[0]), force(play, movers[0]).confidence
    state = f"{unit} is {LEVELS[level].title()}"
    if level == ROUTED:
        nearer = max(from_baseline(play, side, start) - 1e-3, 1e-3)
        if from_baseline(play, side, end) > nearer and not movers[0].below:
            play.breach(
                f"{state}, and must retreat to the {baseline(play, side)} edge.", "nerve", cure=f"Type withdraw {unit}"
            )
    elif level == BROKEN:
        before, after = to_cover(play, start), to_cover(play, end)
        if in_the_open(play, movers) and before and after is not None:
            if after >= before:
                cure = f"Type {owed_move(play, movers) or f'hold {unit}'}"
                play.breach(f"{state} in the open, and must make for the nearest cover.", "nerve", cure=cure)
        elif not is_on_foot(play, movers) and _advances(play, movers, start, end):
            play.breach(f"{state}, and cannot advance.", "nerve")


def standing_causes(play: DirtPlay, movers: Sequence[Element]) -> dict[str, int]:
    """The reasons to test that hold for any move or assault."""
    unit, rule = force(play, movers[0]), play.book.rules.reaction
    on_foot = any(profile(play, mover).infantry for mover in movers)
    causes = {"Under Fire": rule.infantry if on_foot else rule.vehicles} if unit.under_fire else {}
    return causes | ({"its Brain is overloaded": rule.overloaded} if unit.overloaded else {})


def will_move(play: DirtPlay, movers: Sequence[Element], ends: Mapping[str, Point]) -> bool:
    """One test serves for the whole activation. A unit that fails it loses its move."""
    unit, name = force(play, movers[0]), movers[0].unit
    start, end = centre(mover.at for mover in movers), centre(ends[mover.name] for mover in movers)
    causes = standing_causes(play, movers)
    if unit.confidence >= SHAKEN and has_morale(play, name):
        _check_confidence(play, movers, start, end)
        moved = [mover.but(at=ends[mover.name], dug_in=False) for mover in movers]
        exposes = in_the_open(play, moved) and not in_the_open(play, movers)
        bold = exposes or _advances(play, movers, start, end)
        if bold and is_on_foot(play, movers) and unit.confidence != ROUTED and not in_retreat(play, movers):
            causes[f"{LEVELS[unit.confidence].title()}, and advancing"] = play.book.rules.reaction.shaken
    if unit.tested or not causes or unit.confidence == ROUTED:
        return True
    if reaction_test(play, name, causes, "it does not move"):
        change_unit(play, name, tested=True)
        return True
    play.change_all(play.state.on_table(name), moved=True)
    return False


def in_retreat(play: DirtPlay, elements: Sequence[Element]) -> bool:
    """Whether it is bound to move: to its own edge, or to cover."""
    level = force(play, elements[0]).confidence
    return level == ROUTED or (
        level == BROKEN and in_the_open(play, elements) and to_cover(play, elements[0].at) is not None
    )


def owed_move(play: DirtPlay, elements: Sequence[Element]) -> str:
    """The order that makes the move which a Broken or Routed unit owes. Empty if it has none to make on the surface."""
    movers = [e for e in on_layer(elements, "surface") if move_factor(play, e) and not (e.moved or e.immobilised)]
    if not (movers and in_retreat(play, movers)):
        return ""
    name, middle = movers[0].unit, centre(mover.at for mover in movers)
    if force(play, movers[0]).confidence == ROUTED:
        return f"withdraw {name}"
    cover = _nearest_cover(play, middle)
    if not cover:
        return ""
    # A unit that has come up against cover which it cannot enter has done all that it can.
    barred = cover.crossing(profile(play, movers[0]).mobility) == "barred"
    is_beside = any(cover.shape.distance(mover.at) < play.base(mover).radius + _A_STEP for mover in movers)
    return "" if barred and is_beside else f"move {name} to {cover.name}"
