"""Finding one model's way across the table."""

import heapq
import math
from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from typing import Self

from referee.geometry.bases import Base
from referee.geometry.effort import Effort
from referee.geometry.obstacles import Obstacle, round_obstacle, terrain_obstacles
from referee.geometry.points import Point, within
from referee.geometry.routes import Route, Toll, priced
from referee.geometry.terrain import Feature, FeatureIndex, Ground

_MOST_TRIES = 1500
"""A search gives up after testing this many legs, as when the goal is walled in."""
_CLIMB_STEP = 0.05
_LEG_WORK, _EDGE_WORK, _CORNER_WORK, _PRICE_WORK = 30, 4, 10, 10
"""The work of trying a leg, testing an edge, weighing a corner, and pricing a leg against one side of a piece."""


class Walker:
    """One model about to move: where it starts, how far it may go, and what is in its way."""

    def __init__(
        self,
        ground: Ground,
        base: Base,
        *,
        mobility: str,
        allowance: float,
        solids: Iterable[Base] = (),
        climb_within: float = 0,
        to_roof: bool = False,
        clearance: float | None = None,
        effort: Effort | None = None,
    ) -> None:
        """A mobility of "" ignores terrain. The solids are the bases that it cannot pass through.

        Its centre keeps the clearance from terrain that it cannot cross: by default, its radius.
        Those that move in one command share an effort.
        """
        self.ground, self.base, self.mobility, self.allowance = ground, base, mobility, allowance
        self.effort = effort or Effort()
        self.gave_up: set[Point] = set()
        """The goals to which it found no way, though there may be one."""
        self.via: tuple[Point, ...] = ()
        """The points that it has been told to pass through."""
        self._climb_within, self._to_roof, self._clearance = climb_within, to_roof, clearance or base.radius
        self._bases = [solid for solid in solids if within(base.gap(solid), allowance)]
        self._lead_in: list[Point] = []
        self._onward: Walker | None = None
        """With points to pass through: its way to the last of them, and the same model standing there."""
        self._set_out_from(base.at)

    def _set_out_from(self, start: Point) -> None:
        self.base = self.base._replace(at=start)
        self._routes: dict[Point, Route | None] = {}
        self._barriers, self._roofs = (
            _for_move_from(start, terrain_obstacles(self.ground, self.mobility, self._clearance, crossings))
            for crossings in (("barred", "whole-move"), ("roof",))
        )
        self._solids = [round_obstacle(b.at, b.radius + self.base.radius).eased_for(start) for b in self._bases]

    def by_way_of(self, points: Sequence[Point]) -> Self | None:
        """The same model, whose every route then passes through these points. None if it has no way to one."""
        walker = copy(self)
        for point in points:
            if not (route := walker.route(point)):
                return None
            onward = copy(self)
            onward.via, onward._onward = (), None
            onward._set_out_from(point)
            walker.via, walker._lead_in, walker._onward = (*walker.via, point), list(route.points), onward
            walker._routes = {}
        return walker

    def can_stand(self, spot: Point) -> bool:
        """Whether the terrain leaves room for the base here. Other bases are not counted."""
        if not self.ground.holds(spot):
            return False
        x, y = spot
        for obstacle in self._barriers:
            west, south, east, north = obstacle.bounds
            if west < x < east and south < y < north and (obstacle.stops(spot, spot) or obstacle.encloses(spot)):
                return False
        return True

    def can_step_to(self, spot: Point) -> bool:
        """Whether the terrain lets the base go straight to this spot and stand there."""
        return self.can_stand(spot) and not self._first_in_way(self._barriers, self.base.at, spot)

    def barrier(self, goal: Point) -> Feature | None:
        """The first terrain that stops a straight move to the goal."""
        if self._onward:
            return self._onward.barrier(goal)
        first = self._nearest_in_way(self._barriers, goal)
        return first.feature if first else None

    def blocker(self, goal: Point) -> Feature | Base | None:
        """The first terrain or base that does."""
        if self._onward:
            return self._onward.blocker(goal)
        first = self._nearest_in_way([*self._solids, *self._barriers], goal)
        return (first.feature or self._bases[self._solids.index(first)]) if first else None

    def _nearest_in_way(self, obstacles: list[Obstacle], goal: Point) -> Obstacle | None:
        start, found = self.base.at, []
        while first := self._first_in_way(obstacles, start, goal):
            found.append(first)
            obstacles = obstacles[obstacles.index(first) + 1 :]
        return min(found, key=lambda obstacle: obstacle.distance(start) - obstacle.clearance, default=None)

    @property
    def large_barriers(self) -> list[Obstacle]:
        """The terrain that a unit goes round all on one side."""
        return [obstacle for obstacle in self._barriers if obstacle.large_parts]

    def divider(self, a: Point, b: Point) -> Obstacle | None:
        """Any of that terrain that lies between two points."""
        return self._first_in_way(self.large_barriers, a, b)

    def could_climb(self, goal: Point) -> bool:
        """Whether what is in its way can be climbed, once the model is beside it."""
        blocker = self.blocker(goal) if self._climbs else None
        return isinstance(blocker, Feature) and blocker.crossing(self.mobility) == "whole-move"

    @cached_property
    def _climbs(self) -> bool:
        return any(feature.crossing(self.mobility) == "whole-move" for feature in self.ground.joined)

    def route(self, goal: Point, *, longest: float = math.inf) -> Route | None:
        """The cheapest way to the goal, whatever the allowance, or None if there is none."""
        if goal in self._routes:
            return self._routes[goal]
        if self._onward:
            rest = self._onward.route(goal, longest=longest)
            route = rest and self.price([*self._lead_in, *rest.points[1:]])
        else:
            route = self._find(goal, longest)
        if route or longest == math.inf:
            self._routes[goal] = route
        return route

    def has_route(self, way: Route) -> bool:
        """Whether this result of `way` gets to its goal on foot, and neither climbs nor stops short."""
        return way is self._routes.get(way.end)

    def _find(self, goal: Point, longest: float) -> Route | None:
        if not self.can_stand(goal):
            return None
        obstacles = [*self._solids, *self._barriers]
        over = self._priced(self._search(goal, obstacles, longest))
        if over and self._roofs and any(toll.feature.kind.shelter for toll in over.tolls):
            around = self._priced(self._search(goal, obstacles + self._roofs, over.cost))
            if around and around.cost < over.cost:
                return around
        return over

    def reach(self, goal: Point) -> Route | None:
        """A way to the goal that the allowance pays for."""
        route = self.route(goal, longest=self.allowance)
        if route and within(route.cost, self.allowance):
            return route
        climb = self.climb(goal)
        just_beyond = climb and goal.distance(climb.end) <= self.base.radius * 2
        if climb and just_beyond and within(self.base.at.distance(goal), self.allowance) and self.can_stand(goal):
            return Route([climb.start, goal], climb.tolls)
        return None

    def toward(self, goal: Point) -> Route:
        """This move's share of its way to the goal."""
        return self.way(goal).afforded(self.allowance)

    def way(self, goal: Point) -> Route:
        """The best way to the goal: round, or over, or else straight at it as far as the obstacle."""
        route, straight = self.route(goal), self.base.at.distance(goal)
        if route and within(route.cost, self.allowance):
            return route
        climb = self.climb(goal)
        if climb and (not route or route.cost > self.allowance + climb.end.distance(goal)):
            return climb
        if not route or (not self.via and route.cost > straight + 2 * self.allowance and self.could_climb(goal)):
            return self.straight(goal)
        return route

    def follow(self, bends: list[Point], goal: Point) -> Route | None:
        """To the goal by the bends of another model's way, with no search."""
        return self._priced(self._follow(bends, goal, [*self._solids, *self._barriers]))

    def straight(self, goal: Point) -> Route:
        """Straight at the goal, up to the first obstacle or the table's edge."""
        if self._onward:
            return self.price([*self._lead_in, *self._onward.straight(goal).points[1:]])
        start, obstacles = self.base.at, [*self._solids, *self._barriers]
        clear, blocked = 0.0, start.distance(goal)
        if self.ground.holds(goal) and not self._first_in_way(obstacles, start, goal):
            return self.price([start, goal])
        while blocked - clear > 1e-4:
            middle = (clear + blocked) / 2
            spot = start.toward(goal, middle)
            if self.ground.holds(spot) and not self._first_in_way(obstacles, start, spot):
                clear = middle
            else:
                blocked = middle
        return self.price([start, start.toward(goal, max(clear - 1e-4, 0.0))])

    def climb(self, goal: Point) -> Route | None:
        """Over the barrier beside the model, at the cost of its whole move, if it can be climbed."""
        start, feature = self.base.at, self.barrier(goal) if self._climbs and not self.via else None
        if not feature or feature.crossing(self.mobility) != "whole-move":
            return None
        edges = [at for span in feature.shape.spans(start, goal) for at in span if 0 < at < start.distance(goal)]
        if not edges or not within(feature.shape.edge_distance(start) - self.base.radius, self._climb_within):
            return None
        along = edges[0]
        while along < self.allowance and not self.can_stand(start.toward(goal, along)):
            along += _CLIMB_STEP
        end = start.toward(goal, along)
        others = [obstacle for obstacle in (*self._solids, *self._barriers) if obstacle.feature is not feature]
        if along > self.allowance + _CLIMB_STEP or not self.ground.holds(end) or self._first_in_way(others, start, end):
            return None
        return Route([start, end], [Toll(edges[0], edges[0], max(self.allowance - along, 0.0), feature)])

    def price(self, points: Sequence[Point]) -> Route:
        if not self.mobility:
            return Route(points)
        route = priced(self.ground, points, climbs_roofs=self._to_roof or bool(self._roofs))
        building = self.ground.building_at(points[0]) if self._to_roof and self.base.shelter else None
        return Route(points, [Toll(0, 0, building.kind.toll, building), *route.tolls]) if building else route

    def _priced(self, points: list[Point] | None) -> Route | None:
        if not points:
            return None
        passed = (feature for a, b in pairwise(points) for feature in self._priced_terrain().along(a, b))
        self.effort.done += _PRICE_WORK * sum(len(feature.shape.sides) for feature in passed)
        return self.price(points)

    def _priced_terrain(self) -> FeatureIndex:
        return self.ground.costly

    def _search(self, goal: Point, obstacles: list[Obstacle], longest: float) -> list[Point] | None:
        """A* that tries the straight line first, and looks at an obstacle's corners only once it is in the way."""
        start, effort, limit = self.base.at, self.effort, self.effort.next_limit()
        if self._first_in_way(obstacles, goal, goal):
            return None
        paths = {start: [start]}
        walked = {start: 0.0}
        met: set[tuple[Point, Obstacle]] = set()
        # Ties go to the leg that ends nearer the goal.
        legs = [(start.distance(goal), 0.0, start, goal)]
        for tries in range(_MOST_TRIES):
            while legs and legs[0][3] in paths and legs[0][3] != goal:
                heapq.heappop(legs)
            if not legs or not within(legs[0][0], longest):
                return None
            if tries and effort.done > limit:
                break
            estimate, left, here, there = heapq.heappop(legs)
            obstacle = self._first_in_way(obstacles, here, there)
            if not obstacle:
                paths[there] = [*paths[here], there]
                if there == goal:
                    effort.last_way = paths[goal] if tries else effort.last_way
                    return paths[goal]
                walked[there] = estimate - left
                heapq.heappush(legs, (estimate, 0.0, there, goal))
            elif (here, obstacle) not in met:
                met.add((here, obstacle))
                effort.done += _CORNER_WORK * obstacle.corner_count
                for corner in obstacle.tangents(here):
                    if corner not in paths and self.ground.holds(corner, self.base.radius):
                        left = corner.distance(goal)
                        heapq.heappush(legs, (walked[here] + here.distance(corner) + left, left, here, corner))
        if not (way := self._follow(effort.last_way[1:-1], goal, obstacles)):
            self.gave_up.add(goal)
        return way

    def _follow(self, bends: list[Point], goal: Point, obstacles: list[Obstacle]) -> list[Point] | None:
        """By another model's way: joining it as late as it can, and leaving it as soon as it can."""
        start = self.base.at
        joins = (i for i in reversed(range(len(bends))) if not self._first_in_way(obstacles, start, bends[i]))
        way = [start]
        for bend in bends[next(joins, len(bends)) :]:
            if not self.ground.holds(bend, self.base.radius) or self._first_in_way(obstacles, way[-1], bend):
                return None
            way.append(bend)
            if not self._first_in_way(obstacles, bend, goal):
                return [*way, goal]
        return None

    def _first_in_way(self, obstacles: list[Obstacle], a: Point, b: Point) -> Obstacle | None:
        (x, y), (x2, y2) = a, b
        dx, dy, work = x2 - x, y2 - y, _LEG_WORK + len(obstacles)
        west, east = (x, x2) if x < x2 else (x2, x)
        south, north = (y, y2) if y < y2 else (y2, y)
        found = None
        for obstacle in obstacles:
            w, s, e, n = obstacle.bounds
            if west < e and east > w and south < n and north > s:
                work += _EDGE_WORK
                # A slanting leg may still pass it by.
                if abs(dx * (s + n - 2 * y) - dy * (w + e - 2 * x)) <= abs(dx) * (n - s) + abs(dy) * (e - w):
                    work += _EDGE_WORK * len(obstacle.edges)
                    if obstacle.stops(a, b):
                        found = obstacle
                        break
        self.effort.done += work
        return found


def _for_move_from(start: Point, obstacles: Iterable[Obstacle]) -> list[Obstacle]:
    """A model that starts in or against terrain can always move out of it."""
    return [obstacle.eased_for(start) for obstacle in obstacles if not obstacle.encloses(start)]
