"""Finding a way: where a piece may come on, what each step costs, and where it can get to."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from referee.common.memo import by_identity
from referee.geometry.hex_map import SLOPE, Board
from referee.geometry.hexes import Hex, hexside
from referee.rules.ogre.book import CRATER, OgreBook
from referee.rules.ogre.exercise_t.command_post import standing_post
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import enemies, is_infantry, profile
from referee.rules.ogre.units.positions import has_room
from referee.rules.ogre.units.profiles import CLEAR_GROUND, TerrainRule
from referee.rules.ogre.units.record_sheets import speed, weapons

RISK = 3
"""The movement points that a detour may cost, to avoid a fall or a swamp."""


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
    """A way from where the piece stands. Legs sort with the safest first, and then the cheapest."""

    risk: int
    spent: int
    off_road: bool
    path: tuple[Hex, ...]
    stopped: bool = False


class StepCosts:
    """What each step on a map costs one kind of mover. It has no access to the game, so its answers never go stale."""

    def __init__(
        self,
        book: OgreBook,
        board: Board,
        mobility: str,
        on_foot: bool,
        passes: Sequence[str],
        closed: Iterable[tuple[Hex, str]],
    ) -> None:
        self.book, self.board, self.mobility, self.on_foot = book, board, mobility, on_foot
        self.passes, self.closed = passes, dict(closed)
        self._steps, self._costs = dict[tuple[Hex, Hex], HexStep](), dict[tuple[Hex, bool], dict[Hex, int]]()

    def _terrain_rule(self, hex: Hex) -> TerrainRule:
        return self.book.terrain.get(self.board.terrain.get(hex, ""), CLEAR_GROUND)

    def step(self, start: Hex, end: Hex) -> HexStep:
        """With no `start`, the step is on to the map."""
        if (start, end) not in self._steps:
            self._steps[start, end] = self._step(start, end)
        return self._steps[start, end]

    def _step(self, start: Hex, end: Hex) -> HexStep:
        board, kinds, mobility = self.board, self.book.terrain, self.mobility
        if end in self.closed:
            return HexStep(barred=self.closed[end])
        side = hexside(start, end) if start else ""
        route = board.routes.get(side) if start else next((k for s, k in board.routes.items() if end in s), None)
        if route and start:
            return HexStep(road=mobility in kinds[route].speeds)
        terrain, edge = self._terrain_rule(end), kinds.get(board.edges.get(side, ""))
        if mobility in terrain.barred or (edge and mobility in edge.barred):
            return HexStep(barred=f"the {board.terrain[end] if mobility in terrain.barred else board.edges[side]}")
        if route:
            return HexStep(road=mobility in kinds[route].speeds)
        cliff = board.cliff(start, end) if start and side not in self.passes else 0
        if cliff > 0 and not self.on_foot:
            return HexStep(barred="the cliff")
        cost = 1 if side in self.passes and board.terrain.get(end) == SLOPE else terrain.cost.get(mobility, 1)
        return HexStep(
            cost=max(cost, self.book.rules.cliffs.climb) if cliff > 0 else cost,
            stop=mobility in terrain.stops,
            hazard=mobility in terrain.disables or mobility in terrain.sticks,
            fall=cliff < 0 and not self.on_foot,
            first_only=bool(start) and self._crosses_a_bank(start, end, edge),
        )

    def _crosses_a_bank(self, start: Hex, end: Hex, edge: TerrainRule | None) -> bool:
        mobility = self.mobility
        shore = (mobility in self._terrain_rule(start).first_step) != (mobility in self._terrain_rule(end).first_step)
        return shore or bool(edge and mobility in edge.first_step)

    def costs_to(self, goal: Hex, *, entering: bool = False) -> dict[Hex, int]:
        """From every hex, over as many turns as it takes, and ignoring enemies.

        Unless it is `entering` the goal, any hex beside that will do, even with a cliff between.
        """
        if (goal, entering) in self._costs:
            return self._costs[goal, entering]
        costs, waiting = self._costs.setdefault((goal, entering), {}), [(0, goal)]
        while waiting:
            cost, hex = heapq.heappop(waiting)
            if hex in costs:
                continue
            costs[hex] = cost
            for near in self.board.grid.neighbours[hex]:
                step = self.step(near, hex)
                if near not in costs and (not step.barred or (hex == goal and not entering)):
                    heapq.heappush(waiting, (cost + step.cost + RISK * (step.fall + step.hazard), near))
        return costs


_shared_costs = by_identity(64)(StepCosts)


def entry_hexes(play: OgrePlay, piece: Piece) -> list[Hex]:
    """The hexes by which a piece that is off the map may come on."""
    side, grid = play.side(piece), play.board.grid
    if piece.entry in grid:
        return [way_in_at(play, side, piece.entry), *filter(None, [piece.held_entry])]
    army = army_of(play, side)
    return grid.edge(army.enters) if army.enters else [] if army.drops else grid.rim


def way_in_at(play: OgrePlay, side: str, entry: Hex) -> Hex:
    """The entry point or, if enemies are on it, the next free hex clockwise round the edge."""
    board, rim = play.board, play.board.grid.rim
    if entry not in {foe.hex for foe in enemies(play, side)}:
        return entry
    taken, start = {piece.hex for piece in play.state.on_surface()}, rim.index(entry) if entry in rim else 0
    onward = (hex for hex in (*rim[start:], *rim[:start]) if hex not in taken)
    return next((hex for hex in onward if board.terrain.get(hex) not in (CRATER, "water")), entry)


def slowest(play: OgrePlay, stack: Sequence[Piece]) -> Piece:
    """The one that sets the pace. Marines keep to what ordinary squads can do."""
    return min(stack, key=lambda piece: (speed(play, piece), profile(play, piece).mobility == "marine"))


class Pathfinder:
    """Finds where a stack can go in its present move. Its slowest piece sets the pace."""

    def __init__(self, play: OgrePlay, stack: Sequence[Piece]) -> None:
        piece, side = slowest(play, stack), play.side(stack[0])
        self.play, self.stack, self.piece, self.kind = play, stack, piece, profile(play, piece)
        self.board, self.allowance = play.board, speed(play, piece)
        self.entries = [] if stack[0].hex else entry_hexes(play, stack[0])
        self.foes: dict[Hex, list[Piece]] = {}
        for foe in enemies(play, side):
            self.foes.setdefault(foe.hex, []).append(foe)
        rocks = ((hex, "falling rock") for hex, opens in play.state.closed.items() if not play.state.has_come(opens))
        closed, on_foot = (*rocks, (standing_post(play), "the command post")), is_infantry(play, piece)
        self.costs = _shared_costs(
            play.book, play.board, self.kind.mobility, on_foot, army_of(play, side).passes, closed
        )

    @property
    def start(self) -> Leg:
        return Leg(0, self.piece.spent, self.piece.off_road, (self.piece.hex,))

    def _is_blocked(self, hex: Hex) -> bool:
        """Whether it has enemies that the stack cannot simply pass through."""
        return hex in self.foes and any(foe.covered or weapons(self.play, foe) for foe in self.foes[hex])

    def onward(self, leg: Leg, end: Hex) -> Leg | None:
        """One step further, even if it cannot afford it. None if it cannot go on that way in this move."""
        step = self.costs.step(leg.path[-1], end)
        if step.barred or leg.stopped or (step.first_only and leg.spent):
            return None
        risk, off_road = leg.risk + step.fall + step.hazard, leg.off_road or not step.road
        return Leg(risk, leg.spent + step.cost, off_road, (*leg.path, end), step.stop or self._is_blocked(end))

    def obstacle(self, leg: Leg, line: Sequence[Hex]) -> str:
        """The first thing that would keep it from going on through these hexes, in words."""
        for end in line:
            start, step = leg.path[-1], self.costs.step(leg.path[-1], end)
            if leg.stopped:
                halt = "the enemy" if self._is_blocked(start) else f"the {self.board.terrain[start]}"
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

    def can_stop_in(self, hex: Hex) -> bool:
        """Without a fight, and within the stacking limit."""
        return hex not in self.foes and has_room(self.play, hex, self.stack)

    def can_go_on(self, leg: Leg) -> bool:
        """Whether it has a movement point left at the end."""
        by_road = bool(leg.spent) and not leg.off_road
        return not leg.stopped and leg.spent < self.allowance + by_road

    def legs(self, start: Leg | None = None, *, unlimited: bool = False) -> Iterator[Leg]:
        """To every hex within its move: the safest ways first, and of those the shortest."""
        waiting, cheapest = [start or self.start], dict[tuple[Hex, bool, bool], int]()
        while waiting:
            leg = heapq.heappop(waiting)
            if leg.spent >= cheapest.get(key := (leg.path[-1], leg.off_road, leg.stopped), leg.spent + 1):
                continue
            cheapest[key] = leg.spent
            yield leg
            if not (unlimited or len(leg.path) == 1 or leg.spent < self.allowance + (not leg.off_road)):
                continue
            for end in self.board.grid.neighbours[leg.path[-1]] if leg.path[-1] else self.entries:
                if (further := self.onward(leg, end)) and (unlimited or self.affords(further)):
                    heapq.heappush(waiting, further._replace(risk=0) if unlimited else further)

    def way_to(self, hex: Hex, start: Leg, *, unlimited: bool = False) -> Leg | None:
        return next((leg for leg in self.legs(start, unlimited=unlimited) if leg.path[-1] == hex), None)

    def reach(self) -> dict[Hex, Leg]:
        best: dict[Hex, Leg] = {}
        for leg in self.legs():
            best.setdefault(leg.path[-1], leg)
        best.pop("", None)
        return best
