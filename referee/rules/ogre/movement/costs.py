"""What each step costs, and the ways that a piece can go."""

import heapq
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from referee.geometry.hex_map import SLOPE, Board
from referee.geometry.hexes import Hex, hexside
from referee.rules.ogre.setup.variants import army
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import enemies, ground, profile, speed, standing_post, weapons
from referee.rules.ogre.units.profiles import TerrainRule

RISK = 3
"""On a long journey, a fall or a swamp is worth going this far round."""


class HexStep(NamedTuple):
    cost: int = 1
    stop: bool = False
    hazard: bool = False
    fall: bool = False
    road: bool = False
    first_only: bool = False
    barred: str = ""
    """What is in the way, if anything is."""


class Leg(NamedTuple):
    """A way from where the piece stands. The better of two sorts first."""

    risk: int
    spent: int
    off_road: bool
    path: tuple[Hex, ...]
    stopped: bool = False


@lru_cache(maxsize=64)
def _known(board: Board, *mover: object) -> tuple[dict[tuple[Hex, Hex], HexStep], dict[Hex, dict[Hex, int]]]:
    """The steps, and the costs to each goal, that have been worked out for all who move alike on this map."""
    return {}, {}


class Going:
    """The map as it lies for one piece."""

    def __init__(self, play: OgrePlay, piece: Piece) -> None:
        self.play, self.piece, self.kind = play, piece, profile(play, piece)
        self.board, self.allowance = play.board, speed(play, piece)
        self.passes = army(play, play.side(piece)).passes
        self.closed = {
            hex: "falling rock" for hex, opens in play.state.closed.items() if not play.state.has_come(opens)
        }
        self.closed[standing_post(play)] = "the command post"
        foes = enemies(play, play.side(piece))
        self.foes = {foe.hex for foe in foes}
        self.walls = {foe.hex for foe in foes if foe.covered or weapons(play, foe)}
        """Enemy hexes that it cannot simply pass through."""
        self._steps, self._costs = _known(
            self.board, self.kind.kind, self.kind.mobility, self.passes, *self.closed.items()
        )

    def step(self, start: Hex, end: Hex) -> HexStep:
        """From no hex, it is coming on to the map."""
        if (start, end) not in self._steps:
            self._steps[start, end] = self._step(start, end)
        return self._steps[start, end]

    def _step(self, start: Hex, end: Hex) -> HexStep:
        board, kinds, mobility = self.board, self.play.book.terrain, self.kind.mobility
        if end in self.closed:
            return HexStep(barred=self.closed[end])
        side = hexside(start, end) if start else ""
        route = board.routes.get(side) if start else next((k for s, k in board.routes.items() if end in s), None)
        if route and start:
            return HexStep(road=mobility in kinds[route].speeds)
        terrain, edge = ground(self.play, end), kinds.get(board.edges.get(side, ""))
        if mobility in terrain.barred or (edge and mobility in edge.barred):
            return HexStep(barred=f"the {board.terrain[end] if mobility in terrain.barred else board.edges[side]}")
        if route:
            return HexStep(road=mobility in kinds[route].speeds)
        cliff = board.cliff(start, end) if start and side not in self.passes else 0
        on_foot = self.kind.kind == "infantry"
        if cliff > 0 and not on_foot:
            return HexStep(barred="the cliff")
        cost = 1 if side in self.passes and board.terrain.get(end) == SLOPE else terrain.cost.get(mobility, 1)
        return HexStep(
            cost=max(cost, self.play.book.rules.cliffs.climb) if cliff > 0 else cost,
            stop=mobility in terrain.stops,
            hazard=mobility in terrain.disables or mobility in terrain.sticks,
            fall=cliff < 0 and not on_foot,
            first_only=bool(start) and self._is_a_bank(start, end, edge),
        )

    def _is_a_bank(self, start: Hex, end: Hex, edge: TerrainRule | None) -> bool:
        mobility = self.kind.mobility
        shore = (mobility in ground(self.play, start).first_step) != (mobility in ground(self.play, end).first_step)
        return shore or bool(edge and mobility in edge.first_step)

    @property
    def start(self) -> Leg:
        return Leg(0, self.piece.spent, self.piece.off_road, (self.piece.hex,))

    def onward(self, leg: Leg, end: Hex) -> Leg | None:
        """One step further, whatever it has to spend. None if it cannot go on that way in this move."""
        step = self.step(leg.path[-1], end)
        if step.barred or leg.stopped or (step.first_only and leg.spent):
            return None
        risk, off_road = leg.risk + step.fall + step.hazard, leg.off_road or not step.road
        return Leg(risk, leg.spent + step.cost, off_road, (*leg.path, end), step.stop or end in self.walls)

    def obstacle(self, leg: Leg, line: Sequence[Hex]) -> str:
        """The first thing that would keep it from going on through these hexes, in words."""
        for end in line:
            start, step = leg.path[-1], self.step(leg.path[-1], end)
            if leg.stopped:
                halt = "the enemy" if start in self.walls else f"the {self.board.terrain[start]}"
                return f"{halt} in {start} would stop it"
            if step.barred:
                return f"{step.barred} is in the way at {end}"
            if not (further := self.onward(leg, end)):
                bank = self.board.edges.get(hexside(start, end), "shore")
                return f"the {bank} at {end} can be crossed only as a move's first step"
            leg = further
        return ""

    def affords(self, leg: Leg) -> bool:
        """A first step is always allowed, and a whole move by road earns one more."""
        first = not self.piece.spent and len(leg.path) == 2
        return bool(self.allowance) and (first or leg.spent <= self.allowance + (not leg.off_road))

    def can_go_on(self, leg: Leg) -> bool:
        """Whether it has a movement point left at the end."""
        by_road = bool(leg.spent) and not leg.off_road
        return not leg.stopped and leg.spent < self.allowance + by_road

    def _beside(self, hex: Hex, gates: Sequence[Hex]) -> Sequence[Hex]:
        return self.board.grid.neighbours[hex] if hex else gates

    def legs(self, gates: Sequence[Hex] = (), start: Leg | None = None, *, unlimited: bool = False) -> Iterator[Leg]:
        """To every hex within its move: the safest ways first, and of those the shortest."""
        waiting, cheapest = [start or self.start], dict[tuple[Hex, bool, bool], int]()
        while waiting:
            leg = heapq.heappop(waiting)
            if leg.spent >= cheapest.get(key := (leg.path[-1], leg.off_road, leg.stopped), leg.spent + 1):
                continue
            cheapest[key] = leg.spent
            yield leg
            for end in self._beside(leg.path[-1], gates):
                if (further := self.onward(leg, end)) and (unlimited or self.affords(further)):
                    heapq.heappush(waiting, further._replace(risk=0) if unlimited else further)

    def reach(self, gates: Sequence[Hex] = ()) -> dict[Hex, Leg]:
        best: dict[Hex, Leg] = {}
        for leg in self.legs(gates):
            best.setdefault(leg.path[-1], leg)
        best.pop("", None)
        return best

    def costs_to(self, goal: Hex) -> dict[Hex, int]:
        """From every hex, over as many turns as it takes, and whoever is in the way."""
        if goal in self._costs:
            return self._costs[goal]
        costs, waiting = self._costs.setdefault(goal, {}), [(0, goal)]
        while waiting:
            cost, hex = heapq.heappop(waiting)
            if hex in costs:
                continue
            costs[hex] = cost
            for near in self.board.grid.neighbours[hex]:
                step = self.step(near, hex)
                # A goal that it cannot enter can still be approached.
                if near not in costs and (not step.barred or hex == goal):
                    heapq.heappush(waiting, (cost + step.cost + RISK * (step.fall + step.hazard), near))
        return costs
