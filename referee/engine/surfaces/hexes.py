"""A map on which counters stand in hexes, and distances are counted."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any

from referee.engine.geometry_cache import GeometryCache
from referee.engine.rulings import Mark
from referee.engine.state import State
from referee.engine.surfaces.surface import Surface
from referee.geometry.hexes import ACROSS, HEX, Hex, read_hex
from referee.geometry.notation import read_point
from referee.geometry.points import Point

_NEARBY = 2
"""In hexes."""


class HexSurface(Surface):
    noun = "map"
    counters = True
    notation = """\
  0808        a hex: its column, then its row
  3ne         so many hexes, then n, ne, se, s, sw or nw
  i1  i1.2    a unit, and one of its squads or parts; h1,h2 is two units
  x  d  ne    a result from the table, in place of the die"""
    example_place = "0101"

    def __init__(self, geometry: GeometryCache, state: State[Any]) -> None:
        super().__init__(geometry, state)
        self.board = geometry.board(state)
        self.grid, self.is_stand_in = self.board.grid, self.board.sheet.stand_in

    @property
    def size(self) -> str:
        return f"{self.grid.columns} x {self.grid.rows}"

    @property
    def terrain_kinds(self) -> Sequence[str]:
        return self.board.kinds

    def read(self, text: str) -> tuple[str, Point]:
        if not re.fullmatch(HEX, text):
            point = read_point(text)
            return str(point), point
        hex = self.grid.checked(read_hex(text))
        return hex, self.grid.centre(hex)

    def name(self, point: Point) -> str:
        return self.grid.hex_at(point)

    def place_of(self, model: Any) -> str:
        return str(model.hex)

    def random_place(self, model: Any, luck: Random) -> str:
        return luck.choice(self.grid.within(model.hex, _NEARBY) if model.hex else self.grid.rim)

    def cell_size(self, across: int) -> float:
        return ACROSS

    def cell_middles(self, across: int) -> list[Point]:
        return [self.grid.centre(hex) for hex in self.grid.hexes]

    def cell_middle(self, point: Point, across: int) -> Point:
        return point

    def data(self) -> dict[str, Any]:
        return {"map": self.board.sheet.model_dump(mode="json")}

    def model_data(self, model: Any) -> dict[str, Any]:
        return {"hex": model.hex or None}

    def covered_by(self, template: Mark) -> Sequence[Hex]:
        return self.grid.within(self.name(template.points[0]), round(template.radius / ACROSS))
