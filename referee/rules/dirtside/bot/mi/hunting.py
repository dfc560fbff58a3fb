"""The M.I. below ground: nukes down holes, fights in tunnels, and Brains to kill or carry off."""

import math
from collections.abc import Iterator

from referee.engine.bot import Choice
from referee.geometry.notation import direction_name
from referee.geometry.tunnels import JOINED, TunnelSpot
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.bot.aims import Aim, gap_to
from referee.rules.dirtside.bot.blasts import doomed_below
from referee.rules.dirtside.bot.fights import fight_gain
from referee.rules.dirtside.bot.outlook import Group, Outlook, gainful
from referee.rules.dirtside.underground.holes import room_at
from referee.rules.dirtside.underground.network import network
from referee.rules.dirtside.underground.tunnel_moves import rate_below, reach_below
from referee.rules.dirtside.units.elements import factors_left, from_baseline, load_of, on_layer, role, with_role

WAY_HOME = 1.5
"""A unit that carries a Brain is allowed this many times as long as it would take unhindered."""


def turns_to(outlook: Outlook, group: Group, aim: Aim) -> float:
    """A unit below crawls to an aim that is in its own tunnels, and otherwise to a hole."""
    tunnels, first = network(outlook.state), group.body[0]
    crawl = group.pace / rate_below(outlook.play, first)
    below = aim.hole.at.distance(aim.at) / crawl if aim.hole else 0
    if not group.below:
        return gap_to(aim, group.middle) / group.pace + below
    if aim.task == "hunt" and (way := tunnels.way(first.tunnel_spot, TunnelSpot(aim.name, aim.at))):
        return way.length / crawl
    ways = ((h, tunnels.way(first.tunnel_spot, TunnelSpot("", h.at))) for h in outlook.state.holes if h.open)
    turns = (way.length / crawl + gap_to(aim, hole.at) / group.pace + below for hole, way in ways if way)
    return min(turns, default=math.inf)


def stragglers(outlook: Outlook, group: Group, aim: Aim | None) -> Iterator[Choice]:
    """For a unit that is mostly on the surface. Those below come up, unless the rest are to follow them down."""
    is_going_down = aim and aim.stays_below and not outlook.state.strikes
    if not is_going_down and any(not (e.moved or e.immobilised) for e in on_layer(group.elements, "below")):
        yield Choice(f"exit {group.name}", "the rest of it is on the surface")


def orders_below(outlook: Outlook, group: Group, aim: Aim | None) -> Iterator[Choice]:
    if doomed_below(outlook):
        yield from _way_out(outlook, group, "its nuke is about to bring the tunnel down")
        return
    hole = aim.hole if aim else None
    is_at_the_foot = hole is not None and hole.at.distance(group.middle) < JOINED
    if aim and aim.task == "nuke" and hole and is_at_the_foot:
        # A nuke is fired before moving, so a unit that has just come down must wait a turn.
        if not any(e.spent or e.acted for e in group.body) and room_at(outlook.play, hole) >= len(group.body):
            reason = "it will bring down every tunnel from here, and has time to climb out"
            yield Choice(f"nuke {group.name} {hole.name}", reason)
        return
    yield from gainful(_fights(outlook, group))
    sections = _sections_to(outlook, group, TunnelSpot(aim.name, aim.at)) if aim and aim.task == "hunt" else None
    if aim and sections is not None:
        if reach_below(outlook.play, group.body[0]):
            # Only a direction leads on into the dark.
            where = direction_name(round(group.middle.bearing(aim.at))) if sections <= 1 else f"to {aim.at}"
            yield Choice(f"move {group.name} {where}", f"it means to {aim.purpose}")
    elif not (aim and aim.task == "block" and is_at_the_foot):
        yield from _way_out(outlook, group, "it has nothing more to do below")


def _sections_to(outlook: Outlook, group: Group, goal: TunnelSpot) -> int | None:
    """How many sections it must follow. None if no known tunnel leads there."""
    way = network(outlook.state).way(group.body[0].tunnel_spot, goal)
    return len(way.legs) if way else None


def _way_out(outlook: Outlook, group: Group, reason: str) -> Iterator[Choice]:
    if group.has_moved or not group.pace:
        return
    holes = (hole for hole in outlook.state.holes if hole.open and room_at(outlook.play, hole))
    for hole in sorted(holes, key=lambda hole: hole.at.distance(group.middle)):
        sections = _sections_to(outlook, group, TunnelSpot("", hole.at))
        if sections == 0 or (sections and reach_below(outlook.play, group.body[0])):
            yield Choice(f"exit {group.name} {hole.name}", reason)


def _fights(outlook: Outlook, group: Group) -> Iterator[Choice]:
    first, tunnels = group.body[0], network(outlook.state)
    reach = outlook.rules.tunnels.contact + (0 if group.has_moved else reach_below(outlook.play, first))
    for foe in outlook.foes_near(first.at, below=True) if not group.has_acted else ():
        if tunnels.distance(first.tunnel_spot, foe.body[0].tunnel_spot, reach) is not None:
            reason = f"it expects to get the better of {foe.title} hand to hand"
            yield Choice(f"assault {group.name} {foe.name}", reason, fight_gain(outlook, group, foe))


def captures(outlook: Outlook, group: Group) -> Iterator[Choice]:
    """A Brain is carried off if there is time, and if the extra points are worth the unit's leaving with it."""
    play, first = outlook.play, group.body[0]
    if group.has_moved or not with_role(play, group.body, "suit"):
        return
    if any(with_role(play, load_of(play, element), "brain") for element in group.elements):
        yield Choice(f"{'exit' if group.below else 'withdraw'} {group.name}", "it is carrying a Brain off the table")
        return
    reach = reach_below(play, first) if group.below else factors_left(play, first)
    # A captured Brain scores its marker so many more times than a dead one. Its `worth` is twice its marker.
    extra = 3 if play.state.options["capture"] == "quadruple" else 1
    for foe in outlook.foes_near(group.middle, below=group.below):
        brain = foe.elements[0]
        if role(play, brain) == "brain" and not brain.carrier and brain.at.distance(group.middle) <= reach:
            turns = WAY_HOME * _turns_home(outlook, group, foe)
            # The unit is missed only if there are markers left for it to take or hold.
            missed = group.worth if outlook.state.markers() else 0
            if turns < group.moves_left and extra * foe.worth / 2 > missed:
                yield Choice(f"carry {group.name} {foe.name}", "a captured Brain is worth more than a dead one")


def _turns_home(outlook: Outlook, group: Group, brain: Group) -> float:
    factors = from_baseline(outlook.play, MI, brain.middle)
    if group.below:
        holes = (hole.at.distance(brain.middle) for hole in outlook.state.holes if hole.open)
        factors += min(holes, default=math.inf) * rate_below(outlook.play, group.body[0])
    return 1 + factors / group.pace
