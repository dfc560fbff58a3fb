"""What a game on hexes has in place of a measured table."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import model_validator

from referee.common.errors import Refusal
from referee.common.faults import Faults
from referee.common.fields import AnySpelling, Name
from referee.common.wording import listed
from referee.engine.book import Book, Rule, TerrainRule, require
from referee.engine.play import AnyPlay
from referee.engine.scenario import Scenario
from referee.engine.state import Model
from referee.engine.surfaces.hexes import HexSurface
from referee.geometry.hex_map import Board, HexMap
from referee.geometry.hexes import Hex

Lie = Literal["terrain", "edges", "routes"]
LIES: tuple[Lie, ...] = ("terrain", "edges", "routes")


class HexTerrain(TerrainRule):
    lies: Annotated[Lie, AnySpelling] = "terrain"
    """The part of a map that lists it."""


class MapRule(HexMap, Rule):
    def sheet(self) -> HexMap:
        return HexMap.model_construct(**{field: getattr(self, field) for field in HexMap.model_fields})

    def figures(self) -> str:
        return f"{self.title or 'A map'}: {self.columns} columns and {self.rows} rows."


class HexBook(Book):
    terrain: Mapping[Name, HexTerrain] = {}
    maps: Mapping[Name, MapRule]

    def check(self, faults: Faults) -> None:
        super().check(faults)
        for name, sheet in self.maps.items():
            for lie in LIES:
                for kind in getattr(sheet, lie):
                    with faults.at("maps", name, lie, kind):
                        require(kind, self.terrain, "terrain")
                        if self.terrain[kind].lies != lie:
                            raise Refusal(f"List {kind} under {self.terrain[kind].lies}, not {lie}.")

    def topics(self) -> dict[str, Rule]:
        return {**self.maps, **super().topics()}


class HexScenario(Scenario):
    SURFACE = HexSurface

    map: Name
    """One of the ruleset's maps, or of those under house-rules."""

    @model_validator(mode="after")
    def _has_nothing_in_inches(self) -> Self:
        if given := [key for key in ("terrain", "units") if getattr(self, key)]:
            raise Refusal(f"A game on hexes takes no {listed(given, 'or')} here. Put those in its map or its sides.")
        return self


class HexModel(Model):
    hex: Hex = ""
    """Empty while it is off the map. Change it with `put`, which keeps its point in step."""


H = TypeVar("H", bound=HexModel)


def put(play: AnyPlay, model: H, hex: Hex, **changes: Any) -> H:
    return play.change(model, hex=hex, at=play.board.grid.centre(hex), **changes)


def lay_map(play: AnyPlay, sheet: HexMap, name: str = "") -> None:
    """Changes the map. Every model keeps the number of its hex."""
    grid, models = Board(sheet).grid, [m for m in play.state.models.values() if isinstance(m, HexModel) and m.hex]
    if off := list(dict.fromkeys(model.unit for model in models if model.hex not in grid and not model.fate)):
        raise Refusal(f"That would leave {listed(off)} off the map. Use place or remove on them first.")
    play.update(hex_map=sheet, map_name=name or play.state.map_name, width=grid.width, depth=grid.depth)
    points = {m.name: grid.centre(m.hex) for m in models if m.hex in grid}
    play.change_each({m.name: {"at": points[m.name]} for m in models if points.get(m.name, m.at) != m.at})
    play.change_all((model for model in models if model.hex not in grid), hex="")
