"""Where each M.I. group should be going, and how much it matters. The bugs read the same aims, to get in the way."""

import math
from functools import lru_cache
from typing import NamedTuple

from referee.geometry.points import Point
from referee.geometry.terrain import Ground, Terrain
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import FORESIGHT, Survey
from referee.rules.shockforce.bot.worth import PROSPECTS
from referee.rules.shockforce.units.figures import is_squaddie

_HASTE = 1.0
"""What one move is worth, as a multiple of what is at stake, when there is no turn to spare."""
_STATION = 0.5
"""A group is in place once it is within this share of a move of its goal."""


class Aim(NamedTuple):
    goal: Point
    slack: float
    """It has arrived once it is this near."""
    stake: float
    turns: float
    """How many it can count on to get there."""
    name: str

    def rate(self, inches: float, move: float) -> float:
        """What each inch of progress is worth, to a group with so far to go."""
        needed = max(inches - self.slack, 0) / move
        return _HASTE * self.stake * min((needed + 1) / (self.turns + 1), 1) / move


def aim_of(survey: Survey, group: Group) -> Aim | None:
    """The one with most at stake. With no other, it is to get the enemy in range."""
    if not group.move:
        return None
    aims = (aim for aim in (_to_the_ship(survey, group), _to_the_base(survey, group)) if aim and aim.stake > 0)
    return max(aims, key=lambda aim: aim.stake, default=None) or _to_the_enemy(survey, group)


def _to_the_ship(survey: Survey, group: Group) -> Aim | None:
    if not survey.landing:
        return None
    stake = PROSPECTS * math.fsum(survey.worth.scored(MI, "evacuated", figure.profile) for figure in group.figures)
    if survey.ship:
        return Aim(survey.landing, survey.hull, stake, 0, "the ship")
    if survey.due("ship"):
        return Aim(survey.landing, survey.hull + _STATION * group.move, stake, 0, "the landing point")
    post = _post(survey, survey.landing, group.move)
    return Aim(post, _STATION * group.move, stake, survey.turns_to_the_ship or 0, "the landing point")


def _post(survey: Survey, landing: Point, move: float) -> Point:
    """Clear of the ship and within a move of it, on the side where there is shelter."""
    side = _side_of_shelter(survey.play.ground, landing)
    return landing.toward(side, min(survey.hull + (1 - _STATION) * move, landing.distance(side)))


@lru_cache(maxsize=8)
def _side_of_shelter(ground: Ground, landing: Point) -> Point:
    doors = (feature.shape.nearest_edge(landing) for feature in ground.joined if feature.kind.shelter)
    return min(doors, key=landing.distance, default=ground.middle)


def base_stake(survey: Survey) -> float:
    """Whoever takes the base also denies it to the other."""
    return survey.worth.base_points(MI) + survey.worth.base_points(BUGS)


def is_a_squad(survey: Survey, group: Group) -> bool:
    """As against characters and mechs, who cannot hold a base."""
    return any(is_squaddie(survey.play, figure) for figure in group.figures)


def _heart_of(survey: Survey, base: Terrain) -> Point:
    """A shelter inside it, or else its middle."""
    middles = (shelter.shape.middle for shelter in survey.shelters)
    return next(filter(base.encloses, middles), None) or base.area().middle


def _to_the_base(survey: Survey, group: Group) -> Aim | None:
    """Those who cannot hold it go along, for their own safety and the others'."""
    if not (base := survey.base):
        return None
    goal, figures = _heart_of(survey, base), sum(len(each.figures) for each in survey.humans)
    slack = min(_STATION * group.move, base.area().edge_distance(goal) / 2)
    stake = base_stake(survey) * len(group.figures) / figures
    return Aim(goal, slack, stake, min(survey.turns_left, FORESIGHT), base.name)


def _to_the_enemy(survey: Survey, group: Group) -> Aim | None:
    foes = [bug for bug in survey.bugs if bug.exposed]
    if not (foes and group.kills):
        return None
    foe = min(foes, key=lambda bug: bug.gap(group.middle))
    stake = min(group.kills / foe.toughness, 1) * foe.worth
    return Aim(foe.middle, max(group.range - group.spread, 0), stake, FORESIGHT, foe.name)


def rallying_point(survey: Survey) -> Point:
    """Where the M.I. will have to come."""
    if survey.landing:
        return _post(survey, survey.landing, max((group.move for group in survey.humans), default=0))
    if survey.base:
        return _heart_of(survey, survey.base)
    return max(survey.humans, key=lambda group: group.worth).middle if survey.humans else survey.play.ground.middle
