"""Finding one model's way across the table."""

import heapq
import math
from collections.abc import Iterable, Sequence

from referee.geometry.bases import Base
from referee.geometry.obstacles import Obstacle, round_obstacle, terrain_obstacles
from referee.geometry.points import TOLERANCE, Point, within
from referee.geometry.routes import Route, Toll, priced
from referee.geometry.terrain import Feature, Ground

_MOST_TRIES = 1500
"""A search gives up after testing this many legs, as when the goal is walled in."""
_CLIMB_STEP = 0.05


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
    ) -> None:
        """A mobility of "" ignores terrain. The solids are the bases that it cannot pass through.

        Its centre keeps the clearance from terrain that it cannot cross: by default, its radius.
        """
        self.ground, self.base, self.mobility, self.allowance = ground, base, mobility, allowance
        self._climb_within, self._to_roof = climb_within, to_roof
        self._barriers, self._roofs = (
            _for_move_from(base.at, terrain_obstacles(ground, mobility, clearance or base.radius, crossings))
            for crossings in (("barred", "whole-move"), ("roof",))
        )
        self._solids = [
            round_obstacle(at, radius + base.radius).eased_for(base.at)
            for _, at, radius, _, _ in solids
            if math.dist(at, base.at) - base.radius - radius <= allowance + TOLERANCE
        ]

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
        return self.can_stand(spot) and not _first_in_way(self._barriers, self.base.at, spot)

    def barrier(self, goal: Point) -> Feature | None:
        """The first terrain that stops a straight move to the goal."""
        start = self.base.at
        if not (first := _first_in_way(self._barriers, start, goal)):
            return None
        others = [obstacle for obstacle in self._barriers if obstacle is not first and obstacle.stops(start, goal)]
        return (min([first, *others], key=lambda obstacle: obstacle.distance(start)) if others else first).feature

    def route(self, goal: Point, *, longest: float = float("inf")) -> Route | None:
        """The cheapest way to the goal, whatever the allowance, or None if there is none."""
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
        """This move's share of the best way to the goal, or of a straight line if there is no way."""
        route, straight = self.route(goal), self.base.at.distance(goal)
        if route and within(route.cost, self.allowance):
            return route
        climb = self.climb(goal)
        if climb and (not route or route.cost > self.allowance + climb.end.distance(goal)):
            return climb
        barrier = self.barrier(goal)
        climbable = barrier and barrier.crossing(self.mobility) == "whole-move"
        if not route or (climbable and route.cost > straight + 2 * self.allowance):
            route = self.straight(goal)
        return route.afforded(self.allowance)

    def straight(self, goal: Point) -> Route:
        """Straight at the goal, up to the first obstacle or the table's edge."""
        start, obstacles = self.base.at, [*self._solids, *self._barriers]
        clear, blocked = 0.0, start.distance(goal)
        if self.ground.holds(goal) and not _first_in_way(obstacles, start, goal):
            return self.price([start, goal])
        while blocked - clear > 1e-4:
            middle = (clear + blocked) / 2
            spot = start.toward(goal, middle)
            if self.ground.holds(spot) and not _first_in_way(obstacles, start, spot):
                clear = middle
            else:
                blocked = middle
        return self.price([start, start.toward(goal, max(clear - 1e-4, 0.0))])

    def climb(self, goal: Point) -> Route | None:
        """Over the barrier beside the model, at the cost of its whole move, if it can be climbed."""
        start, feature = self.base.at, self.barrier(goal)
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
        if along > self.allowance + _CLIMB_STEP or not self.ground.holds(end) or _first_in_way(others, start, end):
            return None
        return Route([start, end], [Toll(edges[0], edges[0], max(self.allowance - along, 0.0), feature)])

    def price(self, points: Sequence[Point]) -> Route:
        if not self.mobility:
            return Route(points)
        return priced(self.ground, points, climbs_roofs=self._to_roof or bool(self._roofs))

    def _priced(self, points: list[Point] | None) -> Route | None:
        return self.price(points) if points else None

    def _search(self, goal: Point, obstacles: list[Obstacle], longest: float) -> list[Point] | None:
        """A* that tries the straight line first, and looks at an obstacle's corners only once it is in the way."""
        start = self.base.at
        if _first_in_way(obstacles, goal, goal):
            return None
        paths = {start: [start]}
        walked = {start: 0.0}
        met: set[tuple[Point, Obstacle]] = set()
        # Ties go to the leg that ends nearer the goal.
        legs = [(start.distance(goal), 0.0, start, goal)]
        for _ in range(_MOST_TRIES):
            while legs and legs[0][3] in paths and legs[0][3] != goal:
                heapq.heappop(legs)
            if not legs or not within(legs[0][0], longest):
                break
            estimate, left, here, there = heapq.heappop(legs)
            obstacle = _first_in_way(obstacles, here, there)
            if not obstacle:
                paths[there] = [*paths[here], there]
                if there == goal:
                    return paths[goal]
                walked[there] = estimate - left
                heapq.heappush(legs, (estimate, 0.0, there, goal))
            elif (here, obstacle) not in met:
                met.add((here, obstacle))
                for corner in obstacle.tangents(here):
                    if corner not in paths and self.ground.holds(corner, self.base.radius):
                        left = corner.distance(goal)
                        heapq.heappush(legs, (walked[here] + here.distance(corner) + left, left, here, corner))
        return None


def _for_move_from(start: Point, obstacles: Iterable[Obstacle]) -> list[Obstacle]:
    """A model that starts in or against terrain can always move out of it."""
    return [obstacle.eased_for(start) for obstacle in obstacles if not obstacle.encloses(start)]


def _first_in_way(obstacles: list[Obstacle], a: Point, b: Point) -> Obstacle | None:
    west, east = (a.x, b.x) if a.x < b.x else (b.x, a.x)
    south, north = (a.y, b.y) if a.y < b.y else (b.y, a.y)
    for obstacle in obstacles:
        left, bottom, right, top = obstacle.bounds
        if west < right and east > left and south < top and north > bottom and obstacle.stops(a, b):
            return obstacle
    return None
