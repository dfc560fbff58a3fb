"""Workers that carry a Brain out of danger, and units that flee a tunnel."""

from collections.abc import Iterator

from referee.engine.bot import Choice, best_first
from referee.geometry.tunnels import TunnelSpot
from referee.rules.dirtside.bot.blasts import doomed_below, has_a_nuke
from referee.rules.dirtside.bot.bugs.burrows import Burrow
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.state import Element
from referee.rules.dirtside.underground.network import network
from referee.rules.dirtside.underground.tunnel_moves import reach_below
from referee.rules.dirtside.units.elements import with_role

_MOST_REFUGES = 3


def brain_with(outlook: Outlook, group: Group) -> Element | None:
    brains = (brain for brain in outlook.brains if brain.carrier)
    return next((brain for brain in brains if brain.carrier in group.worths), None)


def _is_in_peril(outlook: Outlook, brain: Element) -> bool:
    """On the surface with a hole to go to; or near humans in the tunnels; or in a tunnel that they could nuke."""
    if not brain.below:
        return any(hole.open for hole in outlook.state.holes)
    for foe in outlook.foes_near(brain.at, below=True):
        way = network(outlook.state).way(foe.body[0].tunnel_spot, brain.tunnel_spot)
        if way and (way.length <= foe.pace or (len(way.legs) <= 1 and has_a_nuke(outlook, foe))):
            return True
    return brain.tunnel in doomed_below(outlook)


def rescues(outlook: Outlook, group: Group, burrow: Burrow) -> Iterator[Choice]:
    """For each Brain in peril that the unit could pick up this turn."""
    if group.has_moved or not with_role(outlook.play, group.body, "worker"):
        return
    for brain in outlook.brains:
        if not brain.carrier and _is_in_peril(outlook, brain) and _can_reach(group, burrow, brain):
            yield Choice(f"carry {group.name} {brain.unit}", "the Brain is in danger where it is")


def _can_reach(group: Group, burrow: Burrow, brain: Element) -> bool:
    if brain.below != group.below:
        return False
    if brain.below:
        return burrow.turns_to(brain.tunnel_spot) < 1 and burrow.is_clear_to(brain.tunnel_spot)
    return group.middle.distance(brain.at) < group.pace


def orders_for_bearer(outlook: Outlook, group: Group, burrow: Burrow, brain: Element) -> Iterator[Choice]:
    if not _is_in_peril(outlook, brain):
        yield Choice(f"release {brain.unit}", "the Brain is as safe here as anywhere")
    elif group.has_moved:
        return
    elif brain.below:
        yield from escapes(outlook, group, burrow)
    else:
        hole = min((hole for hole in outlook.state.holes if hole.open), key=lambda hole: hole.at.distance(brain.at))
        yield Choice(f"enter {group.name} {hole.name}", "the Brain is safer below")


def escapes(outlook: Outlook, group: Group, burrow: Burrow) -> list[Choice]:
    """To the tunnels that are furthest from the humans below, by ways that do not meet them."""
    tunnels, doomed, refuges = network(outlook.state), doomed_below(outlook), []
    humans = [foe.body[0].tunnel_spot for foe in outlook.foes if foe.below]
    for section in tunnels.sections.values():
        refuge = TunnelSpot(section.name, section.start.toward(section.end, section.length / 2))
        if (way := tunnels.way(burrow.here, refuge)) and way.length >= 1 and burrow.is_clear_to(refuge):
            end = way.cut(reach_below(outlook.play, group.body[0])).end
            safety = min((end.at.distance(spot.at) for spot in humans), default=1) if end.section not in doomed else 0
            refuges.append(Choice(f"move {group.name} to {refuge.at}", "this tunnel is no longer safe", safety))
    return best_first(refuges)[:_MOST_REFUGES]
