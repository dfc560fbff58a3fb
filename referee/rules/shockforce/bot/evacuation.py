"""Getting away by ship: waiting at the bunker's door, the order of boarding, and when to leave."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from referee.engine.bot import Choice
from referee.geometry.bases import Base
from referee.geometry.formations import StandingBases
from referee.geometry.points import Point, closest_point, distance_to_segment
from referee.geometry.terrain import Feature
from referee.rules.shockforce.bot.clash import lesser
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import FORESIGHT, Survey, ramp
from referee.rules.shockforce.bot.worth import PROSPECTS
from referee.rules.shockforce.events.ship import waiting_to_leave
from referee.rules.shockforce.state import Figure
from referee.rules.shockforce.units.cohesion import are_characters

_STEP = 0.1
"""Points are typed to this many inches."""
_DOORWAY = 2
"""Squads keep this many bases away from the spot where characters will wait."""


class Boarders(NamedTuple):
    group: Group
    turns: int
    """How many more turns they need. 0, if they can board in this one."""
    value: float


class Departure(NamedTuple):
    boarders: Sequence[Boarders]
    """Those to wait for, in order."""
    survival: float
    """The ship's chance of lasting until then."""


def _boarders(survey: Survey, ship: Figure) -> list[Boarders]:
    """The soonest first, and then those worth most. A group that will arrive piecemeal is listed for each turn."""
    play, found, hull = survey.play, [], survey.play.base(ship)
    for group in (group for group in survey.humans if group.move):
        values: dict[int, float] = {}
        for figure, rating in zip(group.figures, group.ratings, strict=True):
            if (gap := play.base(figure).gap(hull) - play.book.rules.assault.gap) > 0:
                can_act = group.idle and not play.state.activations_over
                turns = math.ceil(gap / rating.move) - can_act
                values[turns] = values.get(turns, 0) + survey.passenger_value(figure)
        found += [Boarders(group, turns, value) for turns, value in values.items() if value > 0]
    in_time = (each for each in found if each.turns <= min(survey.turns_left, 2 * FORESIGHT))
    return sorted(in_time, key=lambda each: (each.turns, -each.value))


def _survival(survey: Survey, ship: Figure, turns: int, activations: int) -> float:
    """The ship's chance of lasting so many more turns, and then so many of the bugs' activations."""
    play, hull = survey.play, survey.hull
    now, later = [], []
    for bug in survey.bugs:
        reach, gap = bug.move + bug.range, bug.gap(ship.at) - hull
        now.append(bug.kills * ramp(gap, reach + bug.spread, reach - bug.spread) if bug.idle else 0)
        later.append(bug.kills * ramp(gap, reach + turns * bug.move, reach + (turns - 1) * bug.move) if turns else 0)
    now = [] if play.state.activations_over else now
    later += [survey.squads_a_turn * math.fsum(rating.kills for rating in survey.arrivals) / 2] * turns
    last = sorted(later if turns else now, reverse=True)[:activations]
    blows = math.fsum([*now, *later * (turns - 1), *last] if turns else last)
    guards = (group for group in survey.humans if not group.sheltered)
    held = (
        (figure.reserve + turns)
        * rating.halts[figure.steady]
        * ramp(figure.at.distance(ship.at) - hull, rating.range, 0)
        for group in guards
        for figure, rating in zip(group.figures, group.ratings, strict=True)
        if rating.range
    )
    through = blows - float(lesser(np.array(blows), np.array(math.fsum(held))))
    toughness = survey.rating(ship).toughness
    return math.exp(-through / toughness) if toughness else 1


def best_departure(survey: Survey, ship: Figure) -> Departure:
    """Each group that boards gives the bugs an activation, in which they may destroy the ship with all aboard."""
    queue, aboard = _boarders(survey, ship), math.fsum(map(survey.passenger_value, waiting_to_leave(survey.play)))
    best, most = Departure([], 1), aboard
    for count, last in enumerate(queue, start=1):
        waited_for = queue[:count]
        survival = _survival(survey, ship, last.turns, sum(each.turns == last.turns for each in waited_for))
        # Those with further to come may not get there.
        hoped = math.fsum(each.value * (PROSPECTS if each.turns else 1) for each in waited_for)
        if (value := survival * (aboard + hoped)) > most:
            best, most = Departure(waited_for, survival), value
    return best


def reason_to_leave(survey: Survey) -> str:
    if any(group.move for group in survey.humans):
        return "waiting for the others is not worth the risk to those aboard"
    return "nobody is left to wait for"


def door_orders(survey: Survey, group: Group) -> Iterator[Choice]:
    """For a group in a bunker. Characters wait on the spots nearest to the landing point, and squads keep clear."""
    shelter, landing = survey.shelter_near(group.middle), survey.landing
    if not (shelter and landing and group.move):
        return
    play, door = survey.play, shelter.shape.nearest_edge(landing)
    bases = [play.base(figure) for figure in group.figures]
    if are_characters(play, group.figures):
        others = [base for base in play.crowd if base not in bases]
        spots = _nearest_spots(shelter, landing, bases, others)
        gain = max(b.at.distance(landing) for b in bases) - max(spot.distance(landing) for spot in spots.values())
        if gain > 2 * _STEP:
            yield Choice(_moves(bases, spots), "from there the dash to the ship is shortest")
    elif _characters_are_expected(survey):
        doorway = Base("", door, _DOORWAY * 2 * bases[0].radius)
        if in_the_way := [base for base in bases if base.overlaps(doorway)]:
            floor, spots = StandingBases([doorway, *play.crowd]), {}
            for base in in_the_way:
                spot = floor.free_spot(base.at, base.radius + _STEP, shelter.shape.contains, reach=group.move)
                spots[base.name] = spot or base.at
                floor.put(base, spots[base.name])
            if line := _moves(in_the_way, spots):
                yield Choice(line, "it leaves the corner nearest the ship for those who are worth most")


def _characters_are_expected(survey: Survey) -> bool:
    play = survey.play
    is_coming = "vips" in play.scenario.cards and "vips" not in play.state.events.drawn
    return is_coming or any(are_characters(play, group.figures) for group in survey.humans)


def _nearest_spots(shelter: Feature, landing: Point, bases: Sequence[Base], others: list[Base]) -> dict[str, Point]:
    """Just inside the walls, and as near to the landing point as there is room."""
    shape, floor, spots = shelter.shape, StandingBases(others), {}
    door, span = shape.nearest_edge(landing), 2 * (len(bases) + _DOORWAY) * bases[0].radius
    walls = [(a, b) for a, b in shape.edges if distance_to_segment(door, a, b) <= span]
    rim = (
        closest_point(door, a, b).toward(end, step * _STEP)
        for a, b in walls
        for end in (a, b)
        for step in range(int(min(span, closest_point(door, a, b).distance(end)) / _STEP) + 1)
    )
    inside = (Point(*(round(part, 1) for part in spot.toward(shape.middle, 2 * _STEP))) for spot in rim)
    nearest = sorted(inside, key=landing.distance)
    for base in bases:
        free = (spot for spot in nearest if floor.has_room(spot, base.radius) and shape.contains(spot))
        spots[base.name] = next(free, base.at)
        floor.put(base, spots[base.name])
    return spots


def _moves(bases: Sequence[Base], spots: dict[str, Point]) -> str:
    return "; ".join(f"move {b.name} to {spots[b.name]}" for b in bases if b.at.distance(spots[b.name]) > _STEP)
