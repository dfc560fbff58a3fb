"""Markers that scatter: where to put one, and what it costs to stand near one."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

from referee.chance.dice import Pool
from referee.chance.odds import totals
from referee.engine.bot import Choice, best_first
from referee.geometry.points import Point, centre
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.bot.aims import aim_of, rallying_point
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import Survey, ramp
from referee.rules.shockforce.bot.worth import Rating, chance
from referee.rules.shockforce.units.figures import defence_of

_STAYING = 0.5
"""How likely a unit with somewhere to go is to be found where it is at the end of the turn."""
_DRAWN = 0.7
"""How much of the M.I.'s fire each bug within a charge of them should draw, before a tanker comes up."""
_MOST_MARKED = 12
"""How many of the enemy's groups are tried as the place for a marker."""


@cache
def _scatters(distance: Pool) -> list[tuple[int, float]]:
    ways = totals(distance)
    return [(inches, count / sum(ways.values())) for inches, count in ways.items()]


@lru_cache(maxsize=2048)
def _chance_within(away: float, radius: float, hit_faces: int, distance: Pool) -> float:
    def share_of_arrows(inches: int) -> float:
        if not away * inches:
            return float(away + abs(inches) <= radius)
        cosine = (away**2 + inches**2 - radius**2) / (2 * away * abs(inches))
        return math.acos(min(max(cosine, -1), 1)) / math.pi

    on_an_arrow = math.fsum(share * share_of_arrows(inches) for inches, share in _scatters(distance))
    # A group is not a point, so even a hit catches it by degrees.
    return (hit_faces * ramp(away, 1.25 * radius, 0.75 * radius) + (6 - hit_faces) * on_an_arrow) / 6


def chance_within(survey: Survey, marker: Point, spot: Point, radius: float) -> float:
    """That a marker comes down within the radius of a spot."""
    rule = survey.play.book.rules.scatter
    return _chance_within(round(2 * math.dist(marker, spot)) / 2, radius, rule.hit_faces, rule.distance)


def _struck(survey: Survey, group: Group, weapon: str, most: int) -> float:
    """What the group should lose if the weapon strikes up to so many of it."""
    defence, attack = defence_of(survey.play, group.lead), survey.play.book.weapons[weapon].attack
    return chance(attack, defence) * group.worth * min(most / len(group.figures), 1) if defence else 0


def _air_loss(survey: Survey, group: Group, marker: Point, spot: Point) -> float:
    air = survey.play.book.weapons["air"]
    return chance_within(survey, marker, spot, air.radius) * _struck(survey, group, "air", air.victims)


def _tanker(survey: Survey) -> Rating:
    return survey.worth.of_profile(BUGS, survey.play.scenario.reinforcements.tanker)


def _flamed(survey: Survey, group: Group) -> float:
    """What the group should lose to one attack by a tanker."""
    weapon = _tanker(survey).weapon
    return _struck(survey, group, weapon, survey.play.book.weapons[weapon].victims) if weapon else 0


def hazard(survey: Survey, group: Group, spot: Point) -> float:
    """What this turn's card should cost a group that ends the turn in the open on this spot."""
    loss = 0.0
    if (due := survey.due("air")) and due.at:
        loss += _air_loss(survey, group, due.at, spot)
    if (due := survey.due("shaking")) and due.at and survey.play.side(group.lead) != BUGS:
        in_range = chance_within(survey, due.at, spot, _tanker(survey).range + group.spread)
        loss += min(7 - due.needs, 6) / 6 * in_range * _flamed(survey, group)
    if (due := survey.due("ship")) and due.at:
        under = ramp(spot.distance(due.at), survey.hull + group.spread, survey.hull - group.spread)
        loss += under * _struck(survey, group, "landing", len(group.figures))
    return loss


def _whereabouts(survey: Survey, group: Group) -> list[tuple[Point, float]]:
    """Where a group may be in the open at the end of the turn, and how likely each is."""
    if survey.play.side(group.lead) == BUGS:
        prey = min((human.middle for human in survey.humans), key=group.middle.distance, default=group.middle)
        goal, short_by = prey, group.move + group.range
    else:
        aim = aim_of(survey, group)
        goal, short_by = (aim.goal, aim.slack) if aim else (group.middle, 0)
    onward = group.middle.toward(goal, min(max(group.middle.distance(goal) - short_by, 0), group.move))
    return [] if group.sheltered else [(group.middle, _STAYING), (onward, 1 - _STAYING)]


def _likely_places(survey: Survey, groups: Sequence[Group]) -> list[tuple[Group, Point, float]]:
    most_worth = sorted(groups, key=lambda group: -group.worth)[:_MOST_MARKED]
    return [(group, *where) for group in most_worth for where in _whereabouts(survey, group)]


def air_marker(survey: Survey) -> list[Choice]:
    """The strike falls at the end of the turn, when everyone has moved."""
    ground, radius = survey.play.ground, survey.play.book.weapons["air"].radius
    theirs, ours = _likely_places(survey, survey.foes), _likely_places(survey, survey.humans)
    spots = [*(spot for _, spot, _ in theirs), *(hole.at for hole in survey.play.state.holes if hole.open)]
    if ours:
        # A marker beyond the enemy still catches some, and is further from friends.
        platoon = centre(spot for _, spot, _ in ours)
        spots += [spot.toward(platoon, -radius) for spot in spots if spot.distance(platoon) < 3 * radius]
        spots += [Point(x, y) for x in (0, ground.width) for y in (0, ground.depth)]

    def choice(spot: Point) -> Choice:
        gain, cost = (math.fsum(p * _air_loss(survey, g, spot, at) for g, at, p in some) for some in (theirs, ours))
        risk = f", at a risk of {cost:.1f}" if round(cost, 1) else ""
        return Choice(str(spot), f"allowing for scatter, it should be worth {gain:.1f} points{risk}", gain - cost)

    return best_first(map(choice, dict.fromkeys(map(ground.clamp, spots))))[:1]


def shaking_marker(survey: Survey) -> list[Choice]:
    """Among the M.I., if a tanker would live to use its flame there. Otherwise out of range, to join a later attack."""
    tanker, theirs, meeting = _tanker(survey), _likely_places(survey, survey.foes), rallying_point(survey)

    def survival(group: Group) -> float:
        near = (foe for foe in survey.foes if foe.middle.distance(group.middle) <= foe.range + foe.spread)
        halts = math.fsum(_usual_fire(survey, foe) for foe in near) - _DRAWN * _charging(survey, group)
        return math.exp(-max(halts, 0) / (tanker.toughness or math.inf))

    chances = {group: survival(group) for group in survey.foes}
    harm = {group: chances[group] * _flamed(survey, group) for group in survey.foes}

    def choice(spot: Point) -> Choice:
        flames = (
            p / _STAYING * harm[g] * chance_within(survey, spot, at, tanker.range + g.spread) for g, at, p in theirs
        )
        deaths = ((1 - chances[g]) * chance_within(survey, spot, at, g.range + g.spread) for g, at, _ in theirs)
        gain, death = max(flames, default=0), max(deaths, default=0)
        use = tanker.promise / (1 + spot.distance(meeting) / (tanker.move + tanker.range + 1))
        reason = f"a tanker there should gain {gain:.1f} points at once, with a {death:.0%} chance of being shot"
        return Choice(str(spot), reason, gain + (1 - death) * use - death * tanker.points)

    out = 2 * tanker.range
    spots = [meeting, *(at for _, at, _ in theirs), *(meeting.step(bearing, out) for bearing in range(0, 360, 45))]
    return best_first(map(choice, dict.fromkeys(map(survey.play.ground.clamp, spots))))[:1]


def _usual_fire(survey: Survey, group: Group) -> float:
    """How many chargers it should halt in a turn. A group with far to go is taken to fire on the move."""
    aim = aim_of(survey, group)
    moving = ramp(group.middle.distance(aim.goal) - aim.slack, 0, 2 * group.move) if aim else 0
    return math.fsum(moving * guns.moved + (1 - moving) * guns.still for guns in group.guns)


def _charging(survey: Survey, prey: Group) -> float:
    near = (bug for bug in survey.bugs if prey.gap(bug.middle) <= bug.move + bug.range + bug.spread)
    return math.fsum(bug.toughness for bug in near)
