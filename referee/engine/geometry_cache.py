"""The state as geometry, rebuilt only for what has changed."""

from collections import deque
from collections.abc import Mapping
from typing import Any

from referee.common.memo import each_by_identity
from referee.engine.book import Book
from referee.engine.state import Model, State
from referee.geometry.bases import Base, Crowd
from referee.geometry.hex_map import Board
from referee.geometry.terrain import Ground, Terrain

_GROUNDS: deque[Ground] = deque(maxlen=12)


def _ground_of(state: State[Any], book: Book) -> Ground:
    """Recent grounds are kept with their cached geometry, since undo or the next game may need one again."""
    plan = state.width, state.depth, state.terrain, book.terrain, book.depth_from_edge(state.options)
    for ground in tuple(_GROUNDS):
        if (ground.width, ground.depth, ground.pieces, ground.kinds, ground.depth_from_edge) == plan:
            return ground
    _GROUNDS.appendleft(ground := Ground(*plan))
    return ground


class GeometryCache:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._terrain: tuple[Terrain, ...] | None = None
        self._options: Mapping[str, str] = {}
        self._ground = Ground(0, 0, (), {})
        self._bases: dict[str, tuple[Model, Base]] = {}
        self._each_base = each_by_identity(self._surface_base)
        self._crowd: tuple[object, Crowd] | None = None
        self._board: Board | None = None

    def board(self, state: State[Any]) -> Board:
        assert state.hex_map, "only a game on hexes has one"
        if not self._board or (self._board.sheet is not state.hex_map and self._board.sheet != state.hex_map):
            self._board = Board(state.hex_map)
        self._board.sheet = state.hex_map
        return self._board

    def ground(self, state: State[Any]) -> Ground:
        ground = self._ground
        resized = ground.width != state.width or ground.depth != state.depth
        if self._options is not state.options and self._book.depth_from_edge(state.options) == ground.depth_from_edge:
            # No other option bears on the ground, and a bot's view of the game has options of its own.
            self._options = state.options
        if resized or self._terrain is not state.terrain or self._options is not state.options:
            self._terrain, self._options, self._ground = state.terrain, state.options, _ground_of(state, self._book)
            if self._ground is not ground:
                self._bases, self._each_base, self._crowd = {}, each_by_identity(self._surface_base), None
        return self._ground

    def base(self, ground: Ground, model: Model) -> Base:
        earlier, base = self._bases.get(model.name, (None, None))
        if base and earlier is model:
            return base
        if not (base and earlier and _stands_as(earlier, model)):
            profile = self._book.profiles[model.profile]
            level, shelter = ground.footing(model.at, profile.mobility, climbed=model.climbed)
            base = Base(model.name, model.at, profile.base / 2, level, shelter)
        self._bases[model.name] = (model, base)
        return base

    def _surface_base(self, model: Model) -> Base | None:
        return self.base(self._ground, model) if model.fate is None and model.layer == "surface" else None

    def crowd(self, state: State[Any]) -> Crowd:
        self.ground(state)
        if not self._crowd or self._crowd[0] is not state.models:
            bases = list(filter(None, self._each_base(state.models.values())))
            # Most changes to a model leave its base where it was.
            same = self._crowd and bases == self._crowd[1].standing
            self._crowd = (state.models, self._crowd[1] if self._crowd and same else Crowd(bases))
        return self._crowd[1]


def _stands_as(one: Model, other: Model) -> bool:
    return one.at == other.at and one.profile == other.profile and one.climbed == other.climbed
