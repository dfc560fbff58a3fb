"""What there is for each unit to do, and which unit does what."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from referee.geometry.points import Point
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.bot import search
from referee.rules.dirtside.bot.blasts import gain_down, has_a_nuke
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.bot.values import KEPT, PATIENCE
from referee.rules.dirtside.scenario import BugHole, Objective
from referee.rules.dirtside.underground.tunnel_moves import rate_below
from referee.rules.dirtside.units.elements import profile, role, with_role

SECOND = 0.35
"""Each further unit that is sent to one aim adds this share of what the one before it did."""
GUARD = 0.5
"""Standing by a marker is expected to save it this often from an enemy who comes for it."""
UNSEEN = 0.4
"""The chance that Bugs whom the M.I. cannot see will come for any one marker."""
HUNT = 0.25
"""Closing with an enemy unit is worth this share of it. With no markers on the table, it is worth all."""
SWEEP = 0.5
"""The chance that a unit's next stretch of sweeping leads to a hole, while some are hidden."""
ONE_MORE = 0.5
"""Once the M.I. have found as many holes as they expected, a tunnel is this likely to lead to yet another."""
DUG_HOLE = 0.5
"""Closing a hole that has no marker is worth this share of one."""
GOOD_RANGE = 0.8
"""A unit need get no nearer to an enemy than where it does this share of its greatest harm."""
_MOST_PREY = 3
ON_FOOT = ("line", "powered", "bug")

Task = Literal["take", "enter", "close", "nuke", "block", "guard", "attack", "look", "hunt"]


class Aim(NamedTuple):
    task: Task
    name: str
    at: Point
    worth: float
    reason: str
    """To follow "to"."""
    work: float = 0
    """The turns that it takes once the unit is there."""
    near: float = 0
    """How many inches away is near enough."""
    hole: BugHole | None = None
    """The way in, for an aim that is below ground or at a hole."""

    @property
    def key(self) -> tuple[Task, str]:
        return self.task, self.name

    @property
    def stays_below(self) -> bool:
        return self.task in ("nuke", "block", "hunt")


def value_of(outlook: Outlook, group: Group, aim: Aim, turns: float) -> float:
    """If the unit is so many turns away from it."""
    return aim.worth * outlook.values.after(turns + aim.work, group.turns)


def gap_to(aim: Aim, at: Point) -> float:
    """On the surface."""
    return max(at.distance(aim.hole.at if aim.hole else aim.at) - aim.near, 0)


def assign(outlook: Outlook, prospect: Callable[[Group, Aim], float]) -> dict[str, Aim]:
    """The best pair of a unit and an aim is settled first. `prospect` gives the value of one aim to one unit."""
    movers, shared = [group for group in outlook.friends if group.pace], _shared_aims(outlook)
    options = [[(prospect(g, aim), aim) for aim in _aims_for(outlook, g, shared) if aim.worth > 0] for g in movers]
    sent, aims = Counter[tuple[Task, str]](), dict[str, Aim]()

    def best_for(number: int) -> tuple[float, Aim]:
        left = ((round(value * SECOND ** sent[aim.key], 9), aim) for value, aim in options[number])
        return max(left, key=lambda pair: pair[0])

    queue = sorted((-best_for(number)[0], number) for number in range(len(movers)) if options[number])
    while queue:
        hoped, number = heapq.heappop(queue)
        value, aim = best_for(number)
        if value < -hoped:
            heapq.heappush(queue, (-value, number))
        elif value > 0:
            aims[movers[number].name] = aim._replace(worth=aim.worth * SECOND ** sent[aim.key])
            sent[aim.key] += 1
    return aims


def _shared_aims(outlook: Outlook) -> list[Aim]:
    """The markers. The Bugs guard no hole: that would show where it is, and they can take it back from below."""
    aims = []
    for marker in outlook.state.markers():
        if not _can_change_hands(outlook, marker):
            continue
        name, swing = marker.name, outlook.values.swing(marker)
        hole = marker if isinstance(marker, BugHole) else None
        if marker.holder != outlook.side:
            aims.append(
                Aim("enter" if hole else "take", name, marker.at, swing, f"take the marker at {name}", hole=hole)
            )
        elif hole and outlook.side == MI:
            # Nobody gets past an enemy in a tunnel. That matters more, the less time is left to take the hole again.
            worth = GUARD * swing * math.pow(PATIENCE, outlook.values.turns_left - 1)
            aims.append(Aim("block", name, marker.at, worth, f"hold the foot of {name}", hole=hole))
        elif not hole:
            aims.append(Aim("guard", name, marker.at, GUARD * swing * _threat_to(outlook, marker), f"guard {name}"))
    return aims


def _can_change_hands(outlook: Outlook, marker: Objective | BugHole) -> bool:
    if isinstance(marker, BugHole):
        return marker.open
    reach = outlook.rules.objectives.taken_within
    return not any(
        all(feature.crossing(mobility) == "barred" for mobility in ON_FOOT)
        and feature.shape.contains(marker.at)
        and feature.shape.edge_distance(marker.at) > reach
        for feature in outlook.play.ground.everything.at(marker.at)
    )


def _threat_to(outlook: Outlook, marker: Objective | BugHole) -> float:
    threats = (
        outlook.values.after(foe.middle.distance(marker.at) / foe.pace, foe.turns)
        for foe in outlook.foes_near(marker.at)
        if foe.pace
    )
    return max([UNSEEN if outlook.side == MI else 0, *threats])


def _aims_for(outlook: Outlook, group: Group, shared: list[Aim]) -> Iterator[Aim]:
    play = outlook.play
    fits_a_hole = any(profile(play, element).mobility in ON_FOOT for element in group.elements)
    engineers = with_role(play, group.elements, "engineer")
    for aim in shared:
        if (fits_a_hole or aim.task not in ("enter", "block")) and not (engineers and aim.task in ("guard", "block")):
            yield aim._replace(near=group.pace / 2) if aim.task == "guard" else aim
    if group.guns and not engineers:
        share = HUNT if outlook.state.markers() else 1
        for foe in outlook.foes_near(group.middle)[:_MOST_PREY]:
            is_a_marker = role(play, foe.elements[0]) == "brain"
            worth, near = foe.worth * (1 if is_a_marker else share), _stand_off(outlook, group, foe)
            yield Aim("attack", foe.name, foe.middle, worth, f"attack {foe.name}", near=near)
    if outlook.side == MI:
        yield from _hole_work(outlook, group) if fits_a_hole else ()
        yield from _searches(outlook, group)


def _stand_off(outlook: Outlook, group: Group, foe: Group) -> float:
    """The longest range at which its fire is nearly at its best. Workers want to touch, and the blind to get nearer."""
    if with_role(outlook.play, group.body, "worker") or not outlook.sees(group.middle, foe.middle):
        return 0
    ranges = {limit for gun in group.guns for limit in outlook.gunnery.limits[gun.profile]}
    fire = {limit: outlook.firepower(group, foe, foe.mark, limit) for limit in ranges}
    return max(limit for limit in ranges if fire[limit] >= GOOD_RANGE * max(fire.values()))


def _hole_work(outlook: Outlook, group: Group) -> Iterator[Aim]:
    play, values = outlook.play, outlook.values
    holes = [hole for hole in outlook.state.holes if hole.open]
    if with_role(play, group.elements, "engineer"):
        for hole in holes:
            taking = values.swing(hole) if hole.holder == BUGS else 0
            worth = DUG_HOLE * values.usual if hole.dug else values.closing(MI) + KEPT * taking
            yield Aim("close", hole.name, hole.at, worth, f"close {hole.name}", hole=hole)
        return
    if has_a_nuke(outlook, group):
        for hole in holes:
            reason = f"fire a nuke at the foot of {hole.name}"
            yield Aim("nuke", hole.name, hole.at, gain_down(outlook, hole, group), reason, work=1, hole=hole)
    if group.guns and values.hidden_brains:
        usual, tunnels = search.usual_tunnel(outlook), values.bug_units / outlook.rules.tunnels.at_start
        crawl = group.pace / rate_below(play, group.body[0])
        for hole, leg in search.dark_ends(outlook):
            # A Brain keeps to the middle of its tunnel, so hope fades beyond that.
            chance = min(values.hidden_brains / tunnels, 1) * min(2 - 2 * leg.length / usual, 1)
            work = max(usual / 2 - leg.length, 0) / crawl + 1
            yield Aim("hunt", leg.name, leg.end, chance * 2 * values.usual, "hunt for a Brain below", work, hole=hole)


def _searches(outlook: Outlook, group: Group) -> Iterator[Aim]:
    values = outlook.values
    hole = 2 * values.usual
    for leg in search.leads(outlook):
        if at := search.along_lead(outlook, group, leg):
            work = max(search.usual_tunnel(outlook) - at.distance(leg.start), 0) / group.pace
            yield Aim(
                "look",
                leg.name,
                at,
                hole * min(values.hidden_holes + ONE_MORE, 1),
                "follow the line of a tunnel to the next hole",
                work,
            )
    sweepers = [other for other in outlook.friends if other.pace and (other.guns or other is group)]
    if values.hidden_holes and (at := search.sweep_point(outlook, group, sweepers)):
        worth = SWEEP * hole * math.tanh(values.hidden_holes)
        yield Aim("look", group.name, at, worth, "sweep for holes", work=1)
