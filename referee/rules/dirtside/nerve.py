"""Whether a unit will make a move: its confidence, and its reaction test."""

from collections.abc import Mapping, Sequence

from referee.rules.dirtside.elements import change_unit, force, from_baseline, on_layer, profile
from referee.rules.dirtside.morale import has_morale, is_on_foot, reaction_test
from referee.rules.dirtside.sighting import footing, kind_of
from referee.rules.dirtside.state import BROKEN, LEVELS, ROUTED, SHAKEN, Battle, Element
from referee.table.geometry import Point, centre

_A_STEP = 0.5
"""A move that gains less than this is no advance."""


def _advances(battle: Battle, movers: Sequence[Element], start: Point, end: Point) -> bool:
    side = battle.side(movers[0])
    enemies = [e.at for e in battle.public.on_table() if battle.side(e) != side and e.below == movers[0].below]
    if not enemies:
        return from_baseline(battle, side, end) > from_baseline(battle, side, start) + _A_STEP
    return min(map(end.distance, enemies)) < min(map(start.distance, enemies)) - _A_STEP


def to_cover(battle: Battle, point: Point) -> float | None:
    """None on a table that has no cover."""
    covers = (feature for feature in battle.ground.features if kind_of(feature).cover != "none")
    return min((feature.shape.distance(point) for feature in covers), default=None)


def in_the_open(battle: Battle, elements: Sequence[Element]) -> bool:
    return any(not (e.dug_in or footing(battle.ground, e.at).cover) for e in on_layer(elements, "surface"))


def _check_confidence(battle: Battle, movers: Sequence[Element], start: Point, end: Point) -> None:
    unit, side, level = movers[0].unit, battle.side(movers[0]), force(battle, movers[0]).confidence
    state = f"{unit} is {LEVELS[level].title()}"
    if level == ROUTED:
        nearer = max(from_baseline(battle, side, start) - 1e-3, 1e-3)
        if from_baseline(battle, side, end) > nearer and not movers[0].below:
            battle.breach(f"{state}, and must retreat to the {battle.scenario.baseline(side)} edge.", "nerve")
    elif level == BROKEN:
        before, after = to_cover(battle, start), to_cover(battle, end)
        if in_the_open(battle, movers) and before and after is not None:
            if after >= before:
                battle.breach(f"{state} in the open, and must make for the nearest cover.", "nerve")
        elif not is_on_foot(battle, movers) and _advances(battle, movers, start, end):
            battle.breach(f"{state}, and cannot advance.", "nerve")


def standing_causes(battle: Battle, movers: Sequence[Element]) -> dict[str, int]:
    """The reasons to test that hold for any move or assault."""
    unit, rule = force(battle, movers[0]), battle.book.rules.reaction
    on_foot = any(profile(battle, mover).infantry for mover in movers)
    causes = {"Under Fire": rule.infantry if on_foot else rule.vehicles} if unit.under_fire else {}
    return causes | ({"its Brain is overloaded": rule.overloaded} if unit.overloaded else {})


def will_move(battle: Battle, movers: Sequence[Element], ends: Mapping[str, Point]) -> bool:
    """One test serves for the whole activation. A unit that fails it loses its move."""
    unit, name = force(battle, movers[0]), movers[0].unit
    start, end = centre(mover.at for mover in movers), centre(ends[mover.name] for mover in movers)
    causes = standing_causes(battle, movers)
    if unit.confidence >= SHAKEN and has_morale(battle, name):
        _check_confidence(battle, movers, start, end)
        moved = [mover.but(at=ends[mover.name], dug_in=False) for mover in movers]
        exposes = in_the_open(battle, moved) and not in_the_open(battle, movers)
        bold = exposes or _advances(battle, movers, start, end)
        if bold and is_on_foot(battle, movers) and unit.confidence != ROUTED and not in_retreat(battle, movers):
            causes[f"{LEVELS[unit.confidence].title()}, and advancing"] = battle.book.rules.reaction.shaken
    if unit.tested or not causes or unit.confidence == ROUTED:
        return True
    if reaction_test(battle, name, causes, "it does not move"):
        change_unit(battle, name, tested=True)
        return True
    battle.change_all(battle.state.on_table(name), moved=True)
    return False


def in_retreat(battle: Battle, elements: Sequence[Element]) -> bool:
    """Whether it is bound to move: to its own edge, or to cover."""
    level = force(battle, elements[0]).confidence
    return level == ROUTED or (
        level == BROKEN and in_the_open(battle, elements) and to_cover(battle, elements[0].at) is not None
    )
