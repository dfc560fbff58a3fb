"""What one model can see and reach, sampled over the table."""

from dataclasses import dataclass
from itertools import compress

from referee.game.game import Game
from referee.geometry.points import Point

_SAMPLES = 72
"""Along the table's longer side: every inch of a six-foot one."""


@dataclass(frozen=True, slots=True)
class Overlay:
    """Each set holds the middles of squares or, on a hex map, of hexes."""

    pitch: float
    seen: frozenset[Point]
    reached: frozenset[Point]

    def square(self, point: Point) -> Point:
        return _middle(int(point.x // self.pitch), int(point.y // self.pitch), self.pitch)


def _middle(across: int, up: int, pitch: float) -> Point:
    return Point((across + 0.5) * pitch, (up + 0.5) * pitch)


def overlay_of(game: Game, name: str) -> Overlay | None:
    """None once the viewer no longer sees that model on the surface. On hexes, it may be waiting to come on."""
    play = game.looking()
    surface = game.ruleset.surface(play.state)
    models = play.state.on_table() if surface.counters else play.state.on_surface()
    if not (model := next((model for model in models if model.name == name), None)):
        return None
    middles = surface.cell_middles(_SAMPLES)
    spots = [surface.ground.clamp(middle) for middle in middles]
    seen, reached = (compress(middles, test(play, model, spots)) for test in (game.ruleset.sees, game.ruleset.reaches))
    return Overlay(surface.cell_size(_SAMPLES), frozenset(seen), frozenset(reached))
