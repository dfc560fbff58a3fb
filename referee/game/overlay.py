"""What one model can see and reach, sampled over the table."""

import math
from dataclasses import dataclass

from referee.game.game import Game
from referee.table.geometry import Point, within

_SAMPLES = 72
"""Along the table's longer side: every inch of a six-foot one."""


@dataclass(frozen=True, slots=True)
class Overlay:
    pitch: float
    seen: frozenset[tuple[int, int]]
    reached: frozenset[tuple[int, int]]

    def square(self, point: Point) -> tuple[int, int]:
        return int(point.x // self.pitch), int(point.y // self.pitch)


def overlay_of(game: Game, name: str) -> Overlay | None:
    """None once the viewer no longer sees that model on the surface."""
    play = game.draft().looking()
    if not (model := next((model for model in play.state.on_surface() if model.name == name), None)):
        return None
    ground = play.ground
    pitch = max(ground.width, ground.depth) / _SAMPLES
    squares = [(i, j) for i in range(math.ceil(ground.width / pitch)) for j in range(math.ceil(ground.depth / pitch))]
    spots = [ground.clamp(Point((i + 0.5) * pitch, (j + 0.5) * pitch)) for i, j in squares]
    seen = (square for square, clear in zip(squares, game.ruleset.sees(play, model, spots), strict=True) if clear)
    walker = game.ruleset.walker(play, model)
    reached = (
        square
        for square, spot in zip(squares, spots, strict=True)
        if walker and within(model.at.distance(spot), walker.allowance) and walker.reach(spot)
    )
    return Overlay(pitch, frozenset(seen), frozenset(reached))
