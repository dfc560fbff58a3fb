"""What there is for each unit to do, and which unit does what."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from referee.geometry.points import Point
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.bot import search
from referee.rules.dirtside.bot.blasts import gain_of_nuke_below, has_a_nuke
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.bot.values import CHANGES_HANDS, PATIENCE
from referee.rules.dirtside.scenario import BugHole, Objective
from referee.rules.dirtside.underground.tunnel_moves import rate_below
from referee.rules.dirtside.units.elements import profile, role, with_role

ONE_MORE_UNIT = 0.35
"""Each further unit that is sent to one aim adds this share of what the one before it did."""
GUARD = 0.5
"""Standing by a marker is expected to save it this often from an enemy who comes for it."""
UNSEEN = 0.4
"""The chance that Bugs whom the M.I. cannot see will come for any one marker."""
HUNT = 0.25
"""Closing with an enemy unit is worth this share of it. With no markers on the table, it is worth all."""
SWEEP = 0.5
"""The chance that a unit's next stretch of sweeping leads to a hole, while some are hidden."""
ONE_MORE_HOLE = 0.5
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
    purpose: str
    """For a hint, after "to": "take the marker at h1"."""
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
    return aim.worth * outlook.values.share_after(turns + aim.work, group.moves_left)


def gap_to(aim: Aim, at: Point) -> float:
    """On the surface."""
    return max(at.distance(aim.hole.at if aim.hole else aim.at) - aim.near, 0)


def assign(outlook: Outlook, prospect: Callable[[Group, Aim], float]) -> dict[str, Aim]:
    """The best pair of a unit and an aim is settled first. `prospect` gives the value of one aim to one unit."""
    movers, shared = [group for group in outlook.friends if group.pace], _shared_aims(outlook)
    options = [[(prospect(g, aim), aim) for aim in _aims_for(outlook, g, shared) if aim.worth > 0] for g in movers]
    sent, aims = Counter[tuple[Task, str]](), dict[str, Aim]()

    def best_for(number: int) -> tuple[float, Aim]:
        left = ((round(value * ONE_MORE_UNIT ** sent[aim.key], 9), aim) for value, aim in options[number])
        return max(left, key=lambda pair: pair[0])

    # A value can only fall as units are sent, so one that has fallen since it was queued just goes back in the queue.
    queue = sorted((-best_for(number)[0], number) for number in range(len(movers)) if options[number])
    while queue:
        queued, number = heapq.heappop(queue)
        value, aim = best_for(number)
        if value < -queued:
            heapq.heappush(queue, (-value, number))
        elif value > 0:
            aims[movers[number].name] = aim._replace(worth=aim.worth * ONE_MORE_UNIT ** sent[aim.key])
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
            aims.append(
                Aim(
                    "guard", name, marker.at, GUARD * swing * _threat_to(outlook, marker), f"guard the marker at {name}"
                )
            )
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
        outlook.values.share_after(foe.middle.distance(marker.at) / foe.pace, foe.moves_left)
        for foe in outlook.foes_near(marker.at)
        if foe.pace
    )
    return max([UNSEEN if outlook.side == MI else 0, *threats])


def _aims_for(outlook: Outlook, group: Group, shared: list[Aim]) -> Iterator[Aim]:
    play = outlook.play
    fits_a_hole = any(profile(play, element).mobility in ON_FOOT for element in group.elements)
    engineers = with_role(play, group.elements, "engineer")
    for aim in shared:
        is_too_big = aim.task in ("enter", "block") and not fits_a_hole
        has_better_to_do = aim.task in ("guard", "block") and engineers
        if not (is_too_big or has_better_to_do):
            yield aim._replace(near=group.pace / 2) if aim.task == "guard" else aim
    if group.guns and not engineers:
        share = HUNT if outlook.state.markers() else 1
        for foe in outlook.foes_near(group.middle)[:_MOST_PREY]:
            is_a_marker = role(play, foe.elements[0]) == "brain"
            worth, near = foe.worth * (1 if is_a_marker else share), _best_range(outlook, group, foe)
            yield Aim("attack", foe.name, foe.middle, worth, f"attack {foe.title}", near=near)
    if outlook.side == MI:
        if fits_a_hole:
            yield from _hole_work(outlook, group)
        yield from _searches(outlook, group)


def _best_range(outlook: Outlook, group: Group, foe: Group) -> float:
    """The longest range at which its fire is nearly at its best. With workers, or out of sight, it closes in."""
    if with_role(outlook.play, group.body, "worker") or not outlook.sees(group.middle, foe.middle):
        return 0
    ranges = {limit for gun in group.guns for limit in outlook.gunnery.limits[gun.profile]}
    fire = {limit: outlook.firepower(group, foe, foe.best_target, limit) for limit in ranges}
    return max(limit for limit in ranges if fire[limit] >= GOOD_RANGE * max(fire.values()))


def _hole_work(outlook: Outlook, group: Group) -> Iterator[Aim]:
    play, values = outlook.play, outlook.values
    holes = [hole for hole in outlook.state.holes if hole.open]
    if with_role(play, group.elements, "engineer"):
        for hole in holes:
            taking = values.swing(hole) if hole.holder == BUGS else 0
            worth = DUG_HOLE * values.usual_marker if hole.dug else values.closing(MI) + CHANGES_HANDS * taking
            yield Aim("close", hole.name, hole.at, worth, f"close {hole.name}", hole=hole)
        return
    if has_a_nuke(outlook, group):
        for hole in holes:
            purpose = f"fire a nuke at the foot of {hole.name}"
            yield Aim("nuke", hole.name, hole.at, gain_of_nuke_below(outlook, hole, group), purpose, work=1, hole=hole)
    if group.guns and values.hidden_brains:
        usual, tunnels = search.usual_tunnel(outlook), values.bug_units / outlook.rules.tunnels.at_start
        crawl = group.pace / rate_below(play, group.body[0])
        for hole, leg in search.dark_ends(outlook):
            # A Brain keeps to the middle of its tunnel, so hope fades beyond that.
            chance = min(values.hidden_brains / tunnels, 1) * min(2 - 2 * leg.length / usual, 1)
            work = max(usual / 2 - leg.length, 0) / crawl + 1
            yield Aim(
                "hunt", leg.name, leg.end, chance * 2 * values.usual_marker, "hunt for a Brain below", work, hole=hole
            )


def _searches(outlook: Outlook, group: Group) -> Iterator[Aim]:
    values = outlook.values
    swing = 2 * values.usual_marker
    for leg in search.leads(outlook):
        if at := search.along_lead(outlook, group, leg):
            work = max(search.usual_tunnel(outlook) - at.distance(leg.start), 0) / group.pace
            yield Aim(
                "look",
                leg.name,
                at,
                swing * min(values.hidden_holes + ONE_MORE_HOLE, 1),
                "follow the line of a tunnel to the next hole",
                work,
            )
    sweepers = [other for other in outlook.friends if other.pace and (other.guns or other is group)]
    if values.hidden_holes and (at := search.sweep_point(outlook, group, sweepers)):
        # The hope of a find grows with the holes that are left, but never beyond one.
        worth = SWEEP * swing * math.tanh(values.hidden_holes)
        yield Aim("look", group.name, at, worth, "look for hidden holes", work=1)
