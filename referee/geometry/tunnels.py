"""A network of straight tunnels. Sections join only where their ends meet, never where they cross."""

import heapq
import math
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from referee.geometry.points import Point, closest_point, distance_to_segment

JOINED = 1e-3
"""Points this close together are one."""


class Section(NamedTuple):
    name: str
    start: Point
    end: Point

    @property
    def length(self) -> float:
        return self.start.distance(self.end)

    def ends_at(self, point: Point) -> bool:
        return min(point.distance(self.start), point.distance(self.end)) < JOINED

    def nearest(self, point: Point) -> Point:
        return closest_point(point, self.start, self.end)

    def holds(self, point: Point) -> bool:
        return distance_to_segment(point, self.start, self.end) < JOINED

    def overlaps(self, other: "Section") -> bool:
        """Whether they share a stretch, and not just a point."""
        shared = [end for one, two in ((self, other), (other, self)) for end in (one.start, one.end) if two.holds(end)]
        return any(point.distance(shared[0]) > 2 * JOINED for point in shared)


class TunnelSpot(NamedTuple):
    """A place below ground. At a junction, `section` may name any section that ends there, or none."""

    section: str
    at: Point


class TunnelRoute:
    """A way through the tunnels. Each leg is the part of one section that it follows, in its own direction."""

    def __init__(self, start: TunnelSpot, legs: Iterable[Section] = ()) -> None:
        self.start, self.legs = start, [leg for leg in legs if leg.length >= JOINED]

    @property
    def length(self) -> float:
        return math.fsum(leg.length for leg in self.legs)

    @property
    def end(self) -> TunnelSpot:
        return TunnelSpot(self.legs[-1].name, self.legs[-1].end) if self.legs else self.start

    @property
    def points(self) -> list[Point]:
        return [self.start.at, *(leg.end for leg in self.legs)]

    def cut(self, along: float) -> "TunnelRoute":
        legs = []
        for leg in self.legs:
            if along > 0:
                legs.append(leg if along > leg.length - JOINED else leg._replace(end=leg.start.toward(leg.end, along)))
            along -= leg.length
        return TunnelRoute(self.start, legs)


def _square(point: Point) -> tuple[int, int]:
    return math.floor(point.x), math.floor(point.y)


def _squares_near(point: Point) -> set[tuple[int, int]]:
    return {_square(Point(point.x + dx, point.y + dy)) for dx in (-JOINED, JOINED) for dy in (-JOINED, JOINED)}


class _Approach(NamedTuple):
    """The shortest way to the start of a leg."""

    length: float
    before: list[Section]
    leg: Section


class Network:
    def __init__(self, sections: Iterable[Section]) -> None:
        self.sections = {section.name: section for section in sections}
        self._approaches = lru_cache(maxsize=64)(self._explore)
        """Remembered, as the way to every hole may be wanted from one place."""

    @cached_property
    def _by_end(self) -> dict[tuple[int, int], list[Section]]:
        """The sections that end in or beside each square inch."""
        found: dict[tuple[int, int], list[Section]] = {}
        for section in self.sections.values():
            for square in _squares_near(section.start) | _squares_near(section.end):
                found.setdefault(square, []).append(section)
        return found

    def meeting_at(self, point: Point) -> list[Section]:
        return [section for section in self._by_end.get(_square(point), []) if section.ends_at(point)]

    def nearest(self, point: Point) -> TunnelSpot | None:
        tunnel_spots = (TunnelSpot(section.name, section.nearest(point)) for section in self.sections.values())
        return min(tunnel_spots, key=lambda tunnel_spot: tunnel_spot.at.distance(point), default=None)

    def _is_midway(self, tunnel_spot: TunnelSpot) -> bool:
        return tunnel_spot.section in self.sections and not self.sections[tunnel_spot.section].ends_at(tunnel_spot.at)

    def ways_on(self, tunnel_spot: TunnelSpot) -> list[Section]:
        """Each leg that leads from here to the far end of a section."""
        sections = (
            [self.sections[tunnel_spot.section]] if self._is_midway(tunnel_spot) else self.meeting_at(tunnel_spot.at)
        )
        legs = (
            Section(section.name, tunnel_spot.at, end) for section in sections for end in (section.start, section.end)
        )
        return [leg for leg in legs if leg.length >= JOINED]

    def _passes(self, leg: Section, tunnel_spot: TunnelSpot) -> bool:
        at_its_end = self.sections[leg.name].ends_at(tunnel_spot.at) and not self._is_midway(tunnel_spot)
        return leg.holds(tunnel_spot.at) and (tunnel_spot.section == leg.name or at_its_end)

    def _coincide(self, a: TunnelSpot, b: TunnelSpot) -> bool:
        joined = a.section == b.section or not (self._is_midway(a) or self._is_midway(b))
        return joined and a.at.distance(b.at) < JOINED

    def way(self, start: TunnelSpot, goal: TunnelSpot, limit: float = math.inf) -> TunnelRoute | None:
        """The shortest, or None if the tunnels do not connect them. It looks no further than the limit."""
        if self._coincide(start, goal):
            return TunnelRoute(start)
        approaches, ways = self._approaches(start, limit), []
        for name in {goal.section, *(section.name for section in self.meeting_at(goal.at))}:
            for length, before, leg in approaches.get(name, []):
                if self._passes(leg, goal):
                    last = leg._replace(end=goal.at)
                    ways.append((length + last.length, [*before, last]))
        return TunnelRoute(start, min(ways)[1]) if ways else None

    def _explore(self, start: TunnelSpot, limit: float) -> dict[str, list[_Approach]]:
        """For each section, the shortest ways into it."""
        paths: list[tuple[float, list[Section]]] = [(0.0, [])]
        visited: dict[tuple[int, int], list[TunnelSpot]] = {}
        found: dict[str, list[_Approach]] = {}
        while paths and paths[0][0] <= limit:
            length, legs = heapq.heappop(paths)
            here = TunnelSpot(legs[-1].name, legs[-1].end) if legs else start
            if not any(self._coincide(here, earlier) for earlier in visited.get(_square(here.at), [])):
                for square in _squares_near(here.at):
                    visited.setdefault(square, []).append(here)
                for leg in self.ways_on(here):
                    found.setdefault(leg.name, []).append(_Approach(length, legs, leg))
                    heapq.heappush(paths, (length + leg.length, [*legs, leg]))
        return found

    def distance(self, a: TunnelSpot, b: TunnelSpot, limit: float) -> float | None:
        """Through the tunnels, if that is within the limit."""
        way = self.way(a, b, limit + JOINED) if a.at.distance(b.at) <= limit + JOINED else None
        return way.length if way and way.length <= limit + JOINED else None

    def first_met(self, crawl: TunnelRoute, others: Sequence[TunnelSpot]) -> float | None:
        """How far along its way the first of these stands. One that is at its very start is not in the way."""
        along = 0.0
        for leg in crawl.legs:
            met = [along + leg.start.distance(other.at) for other in others if self._passes(leg, other)]
            if ahead := [inches for inches in met if inches >= JOINED]:
                return min(ahead)
            along += leg.length
        return None

    def around(self, tunnel_spot: TunnelSpot, reach: float) -> list[Section]:
        """The parts of sections that are within reach of a place."""
        found: list[Section] = []
        open_ends = [(tunnel_spot, reach)] if reach >= JOINED else []
        while open_ends:
            here, left = open_ends.pop()
            for leg in self.ways_on(here):
                if here is tunnel_spot or all(leg.name != part.name for part in found):
                    found.append(TunnelRoute(here, [leg]).cut(left).legs[0])
                    if left - leg.length >= JOINED:
                        open_ends.append((TunnelSpot(leg.name, leg.end), left - leg.length))
        return found
