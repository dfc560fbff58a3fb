"""The state as geometry, rebuilt only for what has changed."""

from typing import Any

from referee.engine.book import Book
from referee.engine.state import Model, State
from referee.table.bases import Base, Crowd
from referee.table.terrain import Ground


class Survey:
    def __init__(self, book: Book) -> None:
        self._book = book
        self._ground = Ground(0, 0, (), {})
        self._bases: dict[str, tuple[Model, Base]] = {}
        self._crowd: tuple[object, Crowd] | None = None

    def ground(self, state: State[Any]) -> Ground:
        ground = self._ground
        if ground.pieces is not state.terrain and ground.pieces == state.terrain:
            ground.pieces = state.terrain
        if ground.pieces is not state.terrain or (ground.width, ground.depth) != (state.width, state.depth):
            self._ground = Ground(state.width, state.depth, state.terrain, self._book.terrain)
            self._bases, self._crowd = {}, None
        return self._ground

    def base(self, ground: Ground, model: Model) -> Base:
        known = self._bases.get(model.name)
        if not known or known[0] is not model:
            profile = self._book.profiles[model.profile]
            level, shelter = ground.footing(model.at, profile.mobility, climbed=model.climbed)
            known = self._bases[model.name] = (model, Base(model.name, model.at, profile.base / 2, level, shelter))
        return known[1]

    def crowd(self, state: State[Any]) -> Crowd:
        ground = self.ground(state)
        if not self._crowd or self._crowd[0] is not state.models:
            self._crowd = (state.models, Crowd(self.base(ground, model) for model in state.on_surface()))
        return self._crowd[1]
