"""The screen's map and key for each kind of surface."""

from referee.engine.ruleset import AnyRuleset
from referee.engine.surfaces.hexes import HexSurface
from referee.engine.surfaces.inches import InchSurface
from referee.engine.surfaces.surface import Surface
from referee.tui.map.hex_map import HexMapPanel
from referee.tui.map.table_map import TableMap
from referee.tui.map_panel import MapPanel

PANELS: dict[type[Surface], type[MapPanel]] = {InchSurface: TableMap, HexSurface: HexMapPanel}


def key_of(ruleset: AnyRuleset) -> dict[str, list[str]]:
    """What each sign means, by section."""
    book, panel = ruleset.book, PANELS[ruleset.surface_type]
    terrain = [f"{kind.glyph} {name}" for name, kind in book.terrain.items()]
    return {
        "Models": [f"{kind.glyph} {name}" for name, kind in book.profiles.items()],
        "Terrain": [*terrain, *ruleset.opening_signs, *panel.terrain_key],
        "Marks": [*ruleset.point_signs, *panel.marks_key, *ruleset.signs],
        "Roster": [*panel.roster_key, *ruleset.badges],
    }
