"""How far things are: in hexes, and in movement points round whatever is in the way."""

import heapq
from collections.abc import Iterable, Mapping
from functools import lru_cache

from referee.common.memo import by_identity
from referee.geometry.hexes import Grid, Hex
from referee.rules.ogre.movement.pathfinding import RISK, StepCosts

Distances = Mapping[Hex, int]


@lru_cache(maxsize=512)
def ranges_from(grid: Grid, hex: Hex) -> Distances:
    return {other: grid.distance(hex, other) for other in grid.hexes}


@by_identity(32)
def _steps_into(costs: StepCosts) -> dict[Hex, list[tuple[Hex, int]]]:
    """For each hex, the neighbours from which it can be entered, and at what cost."""
    return {
        hex: [
            (near, step.cost + RISK * (step.fall + step.hazard))
            for near in neighbours
            if not (step := costs.step(near, hex)).barred
        ]
        for hex, neighbours in costs.board.grid.neighbours.items()
    }


def way_to(costs: StepCosts, goals: Iterable[Hex], reach: int) -> Distances:
    """The movement points from each hex until one of the goals is in range. A hex with no way there is left out."""
    return _way_to(costs, tuple(sorted(set(goals))), reach)


@by_identity(256)
def _way_to(costs: StepCosts, goals: tuple[Hex, ...], reach: int) -> Distances:
    steps, grid = _steps_into(costs), costs.board.grid
    found = {hex: 0 for goal in goals for hex in grid.within(goal, reach)}
    waiting = sorted((0, hex) for hex in found)
    while waiting:
        cost, hex = heapq.heappop(waiting)
        for near, step in steps[hex]:
            if near not in found or cost + step < found[near]:
                found[near] = cost + step
                heapq.heappush(waiting, (cost + step, near))
    return found


@by_identity(256)
def track(costs: StepCosts, start: Hex, goals: tuple[Hex, ...], reach: int, paces: tuple[int, ...]) -> tuple[Hex, ...]:
    """Where a mover stands after each turn, if it goes the shortest and straightest way until a goal is in range.

    `paces` is its move in each turn, and the last of them holds from then on.
    """
    way, grid, hex, stops = way_to(costs, goals, reach), costs.board.grid, start, list[Hex]()
    goal = grid.centre(min(goals, key=ranges_from(grid, start).__getitem__))
    while way[hex]:
        limit = way[hex] - paces[min(len(stops), len(paces) - 1)]
        while way[hex] > max(limit, 0):
            onward = (near for near in grid.neighbours[hex] if near in way and not costs.step(hex, near).barred)
            hex = min(onward, key=lambda near: (way[near], round(grid.centre(near).distance(goal), 4)))
        stops.append(hex)
    return tuple(stops) or (start,)
