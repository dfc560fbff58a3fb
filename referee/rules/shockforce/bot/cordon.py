"""Bugs standing in the way of a dash from a bunker to the ship."""

from referee.geometry.points import Point
from referee.rules.shockforce.bot.arrivals import fire_at
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import Survey

_PLACES = (0, 1, -1)
"""Where the groups stand, in widths of a squad from the straight way."""
_TENABLE = 0.5
"""A place is taken only if the M.I. should kill less than this share of the group there in a turn."""


def cordon(survey: Survey) -> dict[Group, Point]:
    """Who should stand where, from the turn before the ship could come. Humans cannot pass through bugs."""
    landing, turns, play = survey.landing, survey.turns_to_the_ship, survey.play
    indoors = [human for human in survey.humans if human.sheltered]
    if not (landing and indoors and turns is not None and turns <= 1):
        return {}
    shelter = play.ground.building_at(max(indoors, key=lambda human: human.worth).lead.at)
    door = shelter.shape.nearest_edge(landing) if shelter else landing
    free = [bug for bug in survey.bugs if bug.move and bug.kills and not (bug.range or bug.lead.maddened)]
    if not free or door.distance(landing) <= survey.hull:
        return {}
    middle, across = door.toward(landing, (door.distance(landing) - survey.hull) / 2), door.bearing(landing) + 90
    width, places = 2 * max(bug.radius * len(bug.figures) ** 0.5 for bug in free), {}
    for place in _PLACES[: len(free)]:
        spot = middle.step(across, place * width)
        # A remnant leaves gaps, so it is passed over for a whole squad that is a little further off.
        group = min(free, key=lambda bug: round((bug.middle.distance(spot) + width) / len(bug.figures), 6))
        if fire_at(survey, spot, group.spread) < _TENABLE * group.toughness:
            places[group] = spot
            free.remove(group)
    return places
