"""Where a group of bugs goes when it is not attacking."""

import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from referee.engine.bot import Choice, best_first
from referee.geometry.points import Point
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.bot.aims import aim_of, is_a_squad, rallying_point
from referee.rules.shockforce.bot.arrivals import fire_at
from referee.rules.shockforce.bot.cordon import cordon
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.markers import hazard
from referee.rules.shockforce.bot.survey import FORESIGHT, Survey, ramp
from referee.rules.shockforce.bot.ways import Way, clear_spots
from referee.rules.shockforce.movement.fences import touches

_EAGERNESS = 5
"""How much more a group is worth for being a whole move nearer to its prey, as a multiple of its worth."""
_ANTICIPATION = 0.5
"""The share of its next move that the prey is taken to have made."""
_FUSS = 0.5
"""A move must gain this share of the group's worth, so that figures are not shuffled about for nothing."""
_PARTING_SHOTS = 0.6
"""The share of a turn's fire that a group still takes when it moves out of it."""
_MISSED = 0.3
"""How many moves late it counts as, to be just out of reach."""
_SHARED = 0.15
"""The share of the other bugs that are taken to draw the same guns' fire."""
_PLENTY = 1.5
"""With this many times the strength that the M.I. could absorb already in place, no more need come."""
_TURNS_ASIDE = (0, -30, 30)
"""Degrees round its prey at which it tries places to wait."""


class Quarry(NamedTuple):
    name: str
    at: Point
    spread: float
    """How far out from that point it can be attacked."""
    worth: float


class Stalking:
    def __init__(self, survey: Survey) -> None:
        self._survey, self._quarries = survey, _quarries(survey)
        self._cordon = cordon(survey)
        guns = math.fsum([each.still for human in survey.foes for each in human.guns])
        self._resistance = guns + math.fsum([human.toughness for human in survey.humans if human.move])
        self._strength = math.fsum([bug.toughness for bug in survey.bugs])

    def distance(self, group: Group) -> float:
        return round(min(group.middle.distance(quarry.at) for quarry in self._quarries), 6)

    def _quarry(self, group: Group) -> Quarry:
        reach = group.move + group.range
        return max(self._quarries, key=lambda q: round(q.worth / (reach + group.middle.distance(q.at)) ** 2, 9))

    def _need_of(self, group: Group, quarry: Quarry) -> float:
        """From 1 down to 0, as those already in place become more than enough to kill every human."""
        if self._survey.ship_is_here or not self._resistance:
            return 1
        others = (bug for bug in self._survey.bugs if bug is not group)
        in_place = math.fsum(
            [b.kills for b in others if math.dist(b.middle, quarry.at) <= _reach(b, quarry) + b.spread]
        )
        return ramp(in_place, _PLENTY * self._resistance, self._resistance)

    def orders(self, group: Group) -> Iterator[Choice]:
        """Those that are better than staying where it is."""
        if not group.move:
            return
        if place := self._cordon.get(group):
            if group.middle.distance(place) > group.spread / 2:
                yield Choice(f"move {group.name} to {place}", "it bars the way from the bunker to the ship")
            return
        survey, middle, quarry = self._survey, group.middle, self._quarry(group)
        reach, eagerness = _reach(group, quarry), _EAGERNESS * self._need_of(group, quarry)
        # There is no use in chasing what it cannot catch before the game ends.
        eagerness *= ramp(survey.turns_left - (middle.distance(quarry.at) - reach) / group.move, -1, 0)
        if not (eagerness or survey.base or survey.foes or survey.due("air")):
            return
        way = Way(survey.play, group, quarry.at)
        yield from _through_a_fence(survey, way)
        targets = group.toughness + _SHARED * (self._strength - group.toughness)

        def lateness(spot: Point) -> float:
            """In moves. To be even a little out of reach is to miss a wave."""
            short_by = max(way.left(spot) - reach - group.radius, 0)
            return short_by / group.move + _MISSED * ramp(short_by, 0, group.spread)

        late_now = lateness(middle)

        @cache
        def shot(spot: Point) -> float:
            return min(fire_at(survey, spot, group.spread) / (targets or math.inf), 1)

        def best_case(spot: Point) -> float:
            """What the group is worth there, if it lives. The further it is from a charge, the less use it is."""
            use = group.worth * (1 + eagerness * (late_now - lateness(spot)))
            return use + _holding(survey, spot) - hazard(survey, group, spot)

        def reason(spot: Point) -> str:
            if _holding(survey, spot):
                return "it holds the base there"
            is_near = way.left(spot) <= reach + group.radius
            return f"it can attack {quarry.name} from there" if is_near else f"it closes on {quarry.name}"

        # A move draws the reserve fire of those who can see it set out.
        staying = best_case(middle) * (1 - shot(middle)) + _FUSS * group.worth
        if group.worth * (1 + eagerness * late_now) > staying or survey.base:
            leaving = 1 - _PARTING_SHOTS * shot(middle)
            hopes = ((spot, best_case(spot) * leaving) for spot in _spots(survey, way, quarry.at, reach))
            gains = ((spot, hope * (1 - shot(spot)) - staying) for spot, hope in hopes if hope > staying)
            yield from best_first(
                Choice(f"move {group.name} to {at}", reason(at), gain) for at, gain in gains if gain > 0
            )


def _reach(group: Group, quarry: Quarry) -> float:
    """How near it waits. That is near enough for all of it to attack, and no nearer."""
    return group.move + group.range + quarry.spread / 2


def _quarries(survey: Survey) -> list[Quarry]:
    """Those who cannot be attacked yet are awaited where they must come out. Nothing is worth as much as the ship."""
    if survey.landing and survey.ship_is_here:
        return [Quarry("the ship", survey.landing, survey.hull, 0)]
    quarries = [Quarry(foe.name, _heading(survey, foe), foe.spread, foe.worth) for foe in survey.foes]
    if unseen := [human for human in survey.humans if not human.exposed]:
        worth, best = math.fsum(human.worth for human in unseen) / FORESIGHT, max(unseen, key=lambda each: each.worth)
        if survey.landing:
            quarries.append(Quarry("the ship", survey.landing, survey.hull, worth))
        else:
            quarries.append(Quarry(best.name, best.middle, 0, worth))
    return quarries or [Quarry("any humans who come", rallying_point(survey), 0, 0)]


def _heading(survey: Survey, prey: Group) -> Point:
    if not (aim := aim_of(survey, prey)):
        return prey.middle
    inches = min(max(prey.middle.distance(aim.goal) - aim.slack, 0), prey.move)
    return prey.middle.toward(aim.goal, _ANTICIPATION * inches)


def _spots(survey: Survey, way: Way, focus: Point, reach: float) -> list[Point]:
    group, middle = way.group, way.group.middle
    needed, bearing = way.left(middle) - reach, focus.bearing(middle)
    ahead = [way.along(min(needed, group.move))] if needed > 0 else []
    tries = [survey.base.area().middle] if survey.base else []
    if needed <= 2 * group.move:
        tries += [focus.step(bearing + turn, reach) for turn in _TURNS_ASIDE]
        tries += [middle.step(bearing, group.move), *_hiding_places(survey, group, focus)]
    spots = [*ahead, *clear_spots(survey.play, group, tries)] if tries else ahead
    return [spot for spot in spots if spot.distance(middle) > group.spread]


def _hiding_places(survey: Survey, group: Group, eye: Point) -> Iterator[Point]:
    """Just behind each piece that blocks sight, if that is within a move."""
    for feature in survey.play.ground.joined:
        middle = feature.shape.middle
        if feature.kind.sight not in ("clear", "parapet") and middle.distance(group.middle) < 2 * group.move:
            for _, far_side in feature.shape.spans(eye, middle.toward(eye, -2 * group.move))[-1:]:
                if (spot := eye.toward(middle, far_side + group.spread)).distance(group.middle) <= group.move:
                    yield spot


def _holding(survey: Survey, spot: Point) -> float:
    """What it is worth to stand in the base, as the end draws near. One squad of M.I. inside would deny it."""
    base = survey.base
    if not (base and base.encloses(spot)):
        return 0
    if any(is_a_squad(survey, human) and base.encloses(human.middle) for human in survey.humans):
        return 0
    holders = sum(base.encloses(bug.middle) and not bug.idle for bug in survey.bugs)
    return survey.worth.base_points(BUGS) / ((survey.turns_left + 1) * (holders + 1)) ** 2


def _through_a_fence(survey: Survey, way: Way) -> Iterator[Choice]:
    """If it can break one, and the way round would put its prey out of reach."""
    group, weapon = way.group, way.group.ratings[0].weapon
    if not (weapon and survey.play.book.weapons[weapon].breaks_fences):
        return
    longest = max(group.middle.distance(way.goal) + group.move / 4, group.move)
    fence = way.barrier() if not way.gets_there or way.left(group.middle) > longest else None
    if fence and fence.kind.section and fence.shape.distance(group.middle) <= group.move:
        reason, attack = f"breaking {fence.name} is quicker than going round", f"fire {group.name} {fence.name}"
        if any(touches(survey.play, figure, fence) for figure in group.figures):
            yield Choice(attack, reason)
        # The move stands by itself too, as reserve fire may leave nobody to make the attack.
        move = f"move {group.name} to {fence.name}"
        yield from (Choice(line, reason) for line in (f"{move}; {attack}", move))
