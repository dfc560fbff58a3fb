"""The ways by which a Bug unit below ground could get to a place on the surface."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from referee.geometry.points import Point, closest_point, off_axis
from referee.geometry.tunnels import Section, TunnelSpot
from referee.rules.dirtside.bot.aims import Aim, gap_to, value_of
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.underground.network import hole_at, main_body, network
from referee.rules.dirtside.underground.tunnel_moves import rate_below
from referee.rules.dirtside.units.elements import with_role

SPARED = 0.85
"""Each turn of walking in the open, and not below, leaves this share of a plan's worth."""
NEW_HOLE = 0.95
"""Opening a hole leaves this share of a plan's worth, so that one which is already there is preferred."""
_APART = 5
"""Degrees. A new tunnel is not worth digging any closer than this to one that is there."""


class Way(NamedTuple):
    turns: float
    """Until the unit comes up."""
    up: Point
    hole: BugHole | None = None
    """Without one, it opens its own."""
    line: str = ""
    """The order that starts it off, if it has to dig."""


class Burrow:
    def __init__(self, outlook: Outlook, group: Group) -> None:
        self._outlook, self._group, self._tunnels = outlook, group, network(outlook.state)
        self.here = main_body(group.body)[0]
        self.pace = group.pace / rate_below(outlook.play, group.body[0])
        """Inches of tunnel in a turn."""
        self._workers = sum(not worker.systems_down for worker in with_role(outlook.play, group.body, "worker"))

    def turns_to(self, goal: TunnelSpot) -> float:
        way = self._tunnels.way(self.here, goal)
        return way.length / self.pace if way else math.inf

    def is_clear_to(self, goal: TunnelSpot) -> bool:
        """Whether a tunnel leads there with no humans in the way. Nobody gets past an enemy below."""
        way = self._tunnels.way(self.here, goal)
        humans = [foe.body[0].tunnel_spot for foe in self._outlook.foes if foe.below]
        return way is not None and self._tunnels.first_met(way, humans) is None

    @cached_property
    def holes(self) -> list[Way]:
        """Each that it can get to, open or not."""
        ways = (Way(self.turns_to(TunnelSpot("", hole.at)), hole.at, hole) for hole in self._outlook.state.holes)
        return [way for way in ways if way.turns < math.inf]

    @cached_property
    def _faces(self) -> list[tuple[Section, float]]:
        """Each dead end that it can get to, with the turns that that takes."""
        sections, state = self._tunnels.sections.values(), self._outlook.state
        legs = (leg for s in sections for leg in (s, s._replace(start=s.end, end=s.start)))
        ends = (leg for leg in legs if len(self._tunnels.meeting_at(leg.end)) == 1 and not hole_at(state, leg.end))
        faces = ((leg, self.turns_to(TunnelSpot(leg.name, leg.end))) for leg in ends)
        return [(leg, turns) for leg, turns in faces if turns < math.inf]

    def value(self, aim: Aim, way: Way) -> float:
        """A unit that is too big for a hole to let through at once loses a turn there."""
        group = self._group
        walking = gap_to(aim, way.up) / group.pace
        queuing = min(walking, 1) if len(group.body) > self._outlook.rules.holes.traffic else 0
        value = value_of(self._outlook, group, aim, way.turns + walking + queuing)
        return value * math.pow(SPARED, walking + queuing) * (1 if way.hole else NEW_HOLE)

    def best_way(self, aim: Aim, *, least_turns: float = 0) -> Way | None:
        """With `least_turns`, it stays below for that long at any rate."""
        ways = (way._replace(turns=least_turns) if way.turns < least_turns else way for way in self._ways(aim))
        return max(ways, key=lambda way: round(self.value(aim, way), 9), default=None)

    def _ways(self, aim: Aim) -> Iterator[Way]:
        rules = self._outlook.rules
        yield from (way for way in self.holes if way.hole and way.hole.open)
        if self._workers < rules.holes.workers:
            return
        if self._has_room_for_a_hole:
            yield Way(0, self.here.at)
        if rate := self._workers * rules.digging.rate:
            yield from self._straight_on(aim.at, rate)
            yield from self._from_a_hole(aim.at, rate)

    @cached_property
    def _has_room_for_a_hole(self) -> bool:
        at, apart = self.here.at, 2 * self._outlook.rules.holes.radius
        above = (feature for feature in self._outlook.play.ground.everything.at(at) if feature.shape.contains(at))
        is_barred = any(feature.crossing("bug") == "barred" for feature in above)
        return not is_barred and all(hole.at.distance(at) >= apart for hole in self._outlook.state.holes)

    def _straight_on(self, goal: Point, rate: float) -> Iterator[Way]:
        """A tunnel cannot bend, so it is dug for as long as it gets any nearer."""
        name = self._group.name
        for leg, turns in self._faces:
            end = closest_point(goal, leg.end, leg.start.toward(leg.end, leg.length + leg.end.distance(goal)))
            length = leg.end.distance(end) if self._outlook.play.ground.holds(end, 1) else 0
            if length >= 1 and leg.name == self.here.section and turns <= 1:
                # Fewer workers dig, if they all would overshoot.
                crew = f" with {math.ceil(length / self._outlook.rules.digging.rate)}" if length < rate else ""
                yield Way(
                    math.ceil(length / rate), end, line=f"dig {name} {round(leg.start.bearing(leg.end))}deg{crew}"
                )
            elif turns:
                digging = math.ceil(length / rate) if length >= 1 else 0
                yield Way(math.ceil(turns) + digging, end if digging else leg.end, line=f"move {name} to {leg.end}")

    def _from_a_hole(self, goal: Point, rate: float) -> Iterator[Way]:
        """A new tunnel, from the hole that suits best. One that has already been begun is followed instead."""
        start = min(self.holes, key=lambda way: way.turns + way.up.distance(goal) / rate, default=None)
        if not (start and start.hole) or (length := start.up.distance(goal)) < 2 * self._outlook.rules.holes.radius:
            return
        tunnels = self._tunnels.ways_on(TunnelSpot("", start.up))
        if all(off_axis(start.up.bearing(leg.end), start.up.bearing(goal)) > _APART for leg in tunnels):
            name = self._group.name
            line = f"move {name} to {start.hole.name}" if start.turns else f"dig {name} to {goal}"
            yield Way(math.ceil(start.turns) + math.ceil(length / rate), goal, line=line)
