"""All that the page draws over a picture, in inches east, north and up. The page does the projecting."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from referee.common.colours import UNITS, mix
from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.play import AnyPlay
from referee.engine.viewing import view_of
from referee.engine.views import UnitView, View
from referee.game.executor import Executor
from referee.geometry.hexes import WAYS
from referee.geometry.points import Point
from referee.photos.album import Album, Photo
from referee.photos.catching_up import distinctions
from referee.photos.survey import level_height

_GRID = 12
"""Inches between the lines of the grid, so that they fall on the seams of most tiles."""
_GRID_INK = "#ffffff"


class Stroke(NamedTuple):
    ends: Sequence[Point]
    """Two for each stretch of line."""
    colour: str
    height: float = 0
    faint: bool = False


class Label(NamedTuple):
    at: Point
    text: str
    colour: str
    height: float = 0


def scene(executor: Executor, album: Album) -> dict[str, Any]:
    """Of the table as the executor has it, which may be after a line that is only being tried."""
    play, photo = executor.looking(UMPIRE), album.photos[-1] if album.photos else None
    view, fit = view_of(play), _fit(photo) if photo else {}
    rise = 0 if fit.get("is_flat") else level_height(play)
    on_hexes, public = view.surface.counters, executor.looking(PUBLIC)
    drawn = [*(_map(play, view) if on_hexes else _table(view, rise)), *_fixtures(view, rise)]
    units = (_unit(public, view, unit, rise) for unit in view.units)
    return {
        "photo": photo and {**photo.model_dump(), **fit},
        "photos": sorted(each.number for each in album.photos),
        "size": [view.ground.width, view.ground.depth],
        "on_hexes": on_hexes,
        "level_height": level_height(play),
        "known": _known_hexes(play) if on_hexes else _known_points(view),
        "strokes": [each._asdict() for each in drawn if isinstance(each, Stroke)],
        "labels": [each._asdict() for each in drawn if isinstance(each, Label)],
        "kinds": list(play.book.terrain),
        "linear_kinds": [name for name, kind in play.book.terrain.items() if kind.linear],
        "has_holes": executor.vocabulary.get("hole") is not None,
        "units": [unit for unit in units if unit["models"]],
    }


def _fit(photo: Photo) -> dict[str, Any]:
    try:
        camera = photo.fit().camera
    except Refusal:
        return {}
    return {"matrix": camera.matrix.tolist(), "is_flat": camera.looks_straight_down}


def _marks(length: float) -> list[float]:
    return sorted({*range(0, int(length), _GRID), length})


def _known_points(view: View) -> list[tuple[str, Point]]:
    """What a pin may be put on, under the names that `pin` takes. The four corners come first."""
    ground = view.ground
    width, depth = ground.width, ground.depth
    known = {Point(0, 0): "sw", Point(width, 0): "se", Point(width, depth): "ne", Point(0, depth): "nw"}
    known |= {fixture.at: fixture.name for fixture in view.fixtures if not fixture.hidden and fixture.at not in known}
    walls = (edge for feature in ground.features if feature.kind.shelter for edge in feature.shape.edges)
    others = [*(corner for corner, _ in walls), *(Point(x, y) for x in _marks(width) for y in _marks(depth))]
    known |= {at: f"{at.x:g},{at.y:g}" for at in others if at not in known and ground.holds(at)}
    return [(name, at) for at, name in known.items()]


def _known_hexes(play: AnyPlay) -> list[tuple[str, Point]]:
    grid = play.board.grid
    west, east = grid.edge("west"), grid.edge("east")
    return [(hex, grid.centre(hex)) for hex in dict.fromkeys([west[0], east[0], east[-1], west[-1], *grid.hexes])]


def _ink(view: View, kind: str) -> str:
    """The map's tints are too dark to show on a photograph."""
    return mix(view.paints[kind].tint, "#ffffff", 0.55)


def _table(view: View, rise: float) -> Iterator[Stroke]:
    width, depth = view.ground.width, view.ground.depth
    yield Stroke([Point(x, y) for x in _marks(width) for y in (0, depth)], _GRID_INK, faint=True)
    yield Stroke([Point(x, y) for y in _marks(depth) for x in (0, width)], _GRID_INK, faint=True)
    for feature in view.ground.features:
        ends = [end for edge in feature.shape.edges for end in edge]
        ink, height = _ink(view, feature.piece.kind), feature.level * rise
        if feature.kind.raised:
            yield Stroke(ends, ink, max(height - rise, 0), faint=True)
        yield Stroke(ends, ink, height)


def _map(play: AnyPlay, view: View) -> Iterator[Stroke | Label]:
    board, grid = play.board, play.board.grid
    # Half of a hex's sides are its neighbours' too.
    own = [(hex, way) for hex in grid.hexes for way in range(len(WAYS)) if way < 3 or not grid.step(hex, way)]
    yield Stroke([end for side in own for end in grid.side(*side)], _GRID_INK, faint=True)
    for side, kind in (*board.edges.items(), *board.routes.items()):
        ends = [grid.centre(hex) for hex in side.split("/")]
        if kind == board.edges.get(side):
            ends = list(grid.side(side[:4], round(ends[0].bearing(ends[1]) / 60) % len(WAYS)))
        yield Stroke(ends, _ink(view, kind))
    for hex in grid.hexes:
        height = str(board.height(hex) or "")
        if covering := board.terrain.get(hex):
            yield Label(grid.centre(hex), view.paints[covering].glyph + height, _ink(view, covering))
        elif height:
            yield Label(grid.centre(hex), height, _GRID_INK)


def _fixtures(view: View, rise: float) -> Iterator[Label]:
    for fixture in view.fixtures:
        yield Label(fixture.at, fixture.sign, _GRID_INK, rise * view.ground.ground_level(fixture.at))


def _unit(public: AnyPlay, view: View, unit: UnitView, rise: float) -> dict[str, Any]:
    """Figures are told apart only as far as anyone at the table can tell. A counter takes one tap, however many."""
    on_hexes = view.surface.counters
    models = [model for model in unit.models if model.layer == "surface" or (on_hexes and model.layer == "away")]
    special = {} if on_hexes else distinctions(public, unit.name)
    fallen = Counter(model.unit for model in public.state.models.values() if model.fate and model.layer == "surface")
    return {
        "name": unit.name,
        "title": unit.title,
        "colour": UNITS[unit.colour],
        "fallen": 0 if on_hexes else fallen[unit.name],
        "models": [
            {
                "name": model.name,
                "at": model.at if model.layer == "surface" else None,
                "height": model.level * rise,
                "error": model.error,
                "radius": model.radius,
                "special": special.get(model.name, ""),
            }
            for model in (models[:1] if on_hexes else models)
        ],
    }
