"""The state as geometry, rebuilt only for what has changed."""

from typing import Any

from referee.engine.book import Book
from referee.engine.state import Model, State
from referee.table.bases import Base, Crowd
from referee.table.board import Board
from referee.table.terrain import Ground


class Survey:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._ground = Ground(0, 0, (), {})
        self._bases: dict[str, tuple[Model, Base]] = {}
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
        if ground.pieces is state.terrain and ground.width == state.width and ground.depth == state.depth:
            return ground
        if ground.pieces == state.terrain:
            ground.pieces = state.terrain
        if ground.pieces is not state.terrain or (ground.width, ground.depth) != (state.width, state.depth):
            self._ground = Ground(state.width, state.depth, state.terrain, self._book.terrain)
            self._bases, self._crowd = {}, None
        return self._ground

    def base(self, ground: Ground, model: Model) -> Base:
        known = self._bases.get(model.name)
        if known and known[0] is model:
            return known[1]
        if known and _stands_as(known[0], model):
            known = self._bases[model.name] = (model, known[1])
        if not known or known[0] is not model:
            profile = self._book.profiles[model.profile]
            level, shelter = ground.footing(model.at, profile.mobility, climbed=model.climbed)
            known = self._bases[model.name] = (model, Base(model.name, model.at, profile.base / 2, level, shelter))
        return known[1]

    def crowd(self, state: State[Any]) -> Crowd:
        ground = self.ground(state)
        if not self._crowd or self._crowd[0] is not state.models:
            bases = [self.base(ground, model) for model in state.on_surface()]
            # Most changes to a model leave its base where it was.
            same = self._crowd and bases == list(self._crowd[1])
            self._crowd = (state.models, self._crowd[1] if self._crowd and same else Crowd(bases))
        return self._crowd[1]


def _stands_as(one: Model, other: Model) -> bool:
    return one.at == other.at and one.profile == other.profile and one.climbed == other.climbed
