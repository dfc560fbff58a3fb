"""Where the M.I. look for holes and Brains. A bot keeps no notes, so it goes by the turn and by the tunnels seen."""

import math
from collections.abc import Sequence

from referee.geometry.edges import ends, inward
from referee.geometry.points import Point, distance_to_segment, off_axis
from referee.geometry.tunnels import JOINED, Section, TunnelSpot
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.underground.network import hole_at, network
from referee.rules.dirtside.underground.random_tunnels import reach_of_network
from referee.rules.dirtside.units.elements import baseline, from_baseline

DELAYS = 1.6
"""A sweep is allowed this many times as long as marching straight across the table."""
_LANES = (0.5, 0.25, 0.75)
"""How far across its own strip of the table a unit walks, lap by lap."""
_COMING_BACK = 45
"""Degrees. A unit that faces back along a tunnel's line is taken to have looked there already."""


def sweep_point(outlook: Outlook, group: Group, sweepers: Sequence[Group]) -> Point | None:
    """The sweepers go up the table in even lanes, and then come back down between them. None at the end of a lane."""
    play, sight, edge = outlook.play, outlook.rules.holes.found_within, baseline(outlook.play, BUGS)
    start, end = ends(play.ground, edge)
    width = start.distance(end)
    length = play.ground.width * play.ground.depth / width
    turns_a_lap = math.ceil(DELAYS * length / max(other.pace for other in sweepers))
    lap = (play.state.turn - 1) // turns_a_lap

    abreast = sorted(sweepers, key=lambda other: other.middle.x if start.y == end.y else other.middle.y)
    lane = width * (abreast.index(group) + _LANES[lap % len(_LANES)]) / len(abreast)

    # Depths are measured from the Bugs' edge.
    depth, is_coming_back = from_baseline(play, BUGS, group.middle), lap % 2 == 1
    to_go = reach_of_network(play) - sight - depth if is_coming_back else depth - sight
    if to_go < 1:
        return None
    stride = min(to_go, group.pace)
    new_depth = depth + stride if is_coming_back else depth - stride
    return play.ground.clamp(start.toward(end, lane).step(inward(edge), new_depth))


def tunnels_from(outlook: Outlook, hole: BugHole) -> list[Section]:
    """The stretches that have been seen, each leading away from the hole."""
    return network(outlook.state).ways_on(TunnelSpot("", hole.at))


def _beyond_the_table(outlook: Outlook, leg: Section) -> Point:
    """A point on its line that is beyond the table."""
    return leg.start.toward(leg.end, outlook.state.width + outlook.state.depth)


def hole_along(outlook: Outlook, leg: Section) -> BugHole | None:
    """The known hole that a tunnel points at. Tunnels run straight."""
    far, radius = _beyond_the_table(outlook, leg), outlook.rules.holes.radius
    others = (hole for hole in outlook.state.holes if hole.at.distance(leg.start) > JOINED)
    in_line = (hole for hole in others if distance_to_segment(hole.at, leg.start, far) < radius)
    return min(in_line, key=lambda hole: hole.at.distance(leg.start), default=None)


def leads(outlook: Outlook) -> list[Section]:
    """The tunnels that point to a hole which has yet to be found."""
    holes = (hole for hole in outlook.state.holes if not hole.dug)
    return [leg for hole in holes for leg in tunnels_from(outlook, hole) if not hole_along(outlook, leg)]


def along_lead(outlook: Outlook, group: Group, leg: Section) -> Point | None:
    """The next place to look from: a move further along, once the unit is on the line. None at the nest's edge."""
    play, sight = outlook.play, outlook.rules.holes.found_within
    nearest = Section("", leg.start, _beyond_the_table(outlook, leg)).nearest(group.middle)
    along = leg.start.distance(nearest) if nearest.distance(group.middle) <= sight else 0
    if along > sight and off_axis(group.body[0].facing, leg.end.bearing(leg.start)) < _COMING_BACK:
        return None
    ahead = leg.start.toward(leg.end, along + sight)
    if not play.ground.holds(ahead) or from_baseline(play, BUGS, ahead) > reach_of_network(play):
        return None
    return play.ground.clamp(leg.start.toward(leg.end, along + max(group.pace, sight)), 1)


def usual_tunnel(outlook: Outlook) -> float:
    """How long one is likely to be, from the room that the nest has."""
    play = outlook.play
    area = Point.distance(*ends(play.ground, baseline(play, BUGS))) * reach_of_network(play)
    return math.sqrt(area * outlook.rules.tunnels.at_start / outlook.values.bug_units)


def dark_ends(outlook: Outlook) -> list[tuple[BugHole, Section]]:
    """Each tunnel from an open hole that has been seen only in part, as far as where the dark begins."""
    legs = ((hole, leg) for hole in outlook.state.holes if hole.open for leg in tunnels_from(outlook, hole))
    return [(hole, leg) for hole, leg in legs if not hole_at(outlook.state, leg.end)]
