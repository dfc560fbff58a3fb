"""A table on which figures stand anywhere, and distances are measured with a tape."""

import math
import re
from random import Random
from typing import Any

from referee.common.errors import Malformed
from referee.common.wording import quoted
from referee.engine.surfaces.surface import Surface
from referee.geometry.hexes import HEX
from referee.geometry.notation import read_point
from referee.geometry.points import Point


class InchSurface(Surface):
    noun = "table"
    counters = False
    notation = """\
  30,20       a point: inches east and north of the south-west corner
  9e  7@2h    a vector: inches, then a compass point or a clock hour
  a  a.2      a unit, and one of its models; a role may stand for the number
  kill 2      a result from the table, in place of dice (short: k2 s1)"""
    example_place = "1,1"

    @property
    def size(self) -> str:
        return f'{self.ground.width:g}" x {self.ground.depth:g}"'

    @property
    def terrain_kinds(self) -> list[str]:
        return sorted({piece.kind for piece in self.ground.pieces})

    def read(self, text: str) -> tuple[str, Point]:
        if re.fullmatch(HEX, text):
            raise Malformed(f"{quoted(text)} is not a point. Write X,Y in inches, like 30,20.")
        point = read_point(text)
        return str(point), point

    def name(self, point: Point) -> str:
        return str(point)

    def place_of(self, model: Any) -> str:
        return str(model.at)

    def random_place(self, model: Any, luck: Random) -> str:
        return f"{luck.randint(0, int(self.ground.width))},{luck.randint(0, int(self.ground.depth))}"

    def cell_size(self, across: int) -> float:
        return max(self.ground.width, self.ground.depth) / across

    def cell_middles(self, across: int) -> list[Point]:
        size = self.cell_size(across)
        columns, rows = (range(math.ceil(length / size)) for length in (self.ground.width, self.ground.depth))
        return [Point((column + 0.5) * size, (row + 0.5) * size) for column in columns for row in rows]

    def cell_middle(self, point: Point, across: int) -> Point:
        size = self.cell_size(across)
        return Point((point.x // size + 0.5) * size, (point.y // size + 0.5) * size)
