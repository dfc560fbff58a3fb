"""Whether to drop, and where."""

import math
from statistics import fmean

from referee.chance.dice import D6
from referee.engine.bot import Choice, best_first
from referee.geometry.points import Point
from referee.rules.dirtside.bot.aims import Aim, gap_to, value_of
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.combat.sighting import kind_of
from referee.rules.dirtside.units.elements import profile

CLOSING_UP = 1.5
"""The turns that a unit loses by landing scattered."""
LANDING_LOSS = 2
"""An element that is lost in the drop counts this many times over, as its unit must test its confidence too."""
_HOURS = range(0, 360, 30)
_WAYS = range(0, 360, 45)


def drop_answers(outlook: Outlook, group: Group, aim: Aim | None, *, may_march: bool) -> list[Choice]:
    """It weighs its aim, and the places round that, against marching. A unit keeps by those that cannot drop."""
    ground, scatter = outlook.play.ground, outlook.rules.drops.distance
    is_whole = all(profile(outlook.play, element).drops for element in group.elements)
    if not (aim and is_whole):
        return [Choice("march", "it has no need to drop")] if may_march else []
    middling = (scatter.least + scatter.most) / 2
    around = (aim.at.step(bearing, reach) for bearing in _WAYS for reach in (middling, scatter.most))
    choices = [
        Choice(
            str(at),
            f"it can land there in fair safety, to {aim.purpose}",
            value_of(outlook, group, aim, CLOSING_UP + gap_to(aim, at) / group.pace)
            - LANDING_LOSS * group.worth * _risk(outlook, group, at),
        )
        for at in (aim.at, *around)
        if ground.holds(at)
    ]
    if may_march:
        marching = value_of(outlook, group, aim, gap_to(aim, group.middle) / group.pace)
        choices.append(Choice("march", "a drop would gain too little for its risks", marching))
    return best_first(choices)


def _risk(outlook: Outlook, group: Group, at: Point) -> float:
    """The share of its elements that would be lost, off the table or in bad ground."""
    scatter = outlook.rules.drops.distance
    spread = scatter.most - scatter.least
    reaches = (scatter.least + spread * share for share in (0.25, 0.5, 0.75))
    return fmean(_chance_lost(outlook, group, at.step(hour, reach)) for reach in reaches for hour in _HOURS)


def _chance_lost(outlook: Outlook, group: Group, at: Point) -> float:
    ground, is_powered = outlook.play.ground, profile(outlook.play, group.body[0]).powered
    if not ground.holds(at):
        return 1
    kinds = (kind_of(feature) for feature in ground.everything.at(at) if feature.shape.contains(at))
    needs = (kind.drop_lost_on for kind in kinds if kind.drop_lost_on and not (is_powered and kind.powered_land_safely))
    return max(D6.sides + 1 - min(needs, default=math.inf), 0) / D6.sides
