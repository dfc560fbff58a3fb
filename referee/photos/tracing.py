"""From taps on a picture to the plain correction that lays out what they outline."""

from collections.abc import Sequence
from typing import cast

import shapely

from referee.common.errors import Refusal
from referee.engine.builtin.hex_layout import CLEAR
from referee.engine.hex_table import HexBook
from referee.engine.play import AnyPlay
from referee.geometry.hexes import WAYS, Grid, hexside
from referee.geometry.points import Point, centre
from referee.photos.camera import Pixel
from referee.photos.survey import Survey

_NEAR_A_FACE = 1.0
"""A hole within this many inches of a cliff's edge is in that cliff."""


def _typed(point: Point) -> str:
    return f"{round(point.x, 2):g},{round(point.y, 2):g}"


def outline(play: AnyPlay, survey: Survey, kind: str, pixels: Sequence[Pixel], *, top: bool, circle: bool) -> str:
    taps = [survey.locate(pixel) for pixel in pixels]
    if top:
        level = min(tap.level for tap in taps) + 1
        taps = [survey.locate(pixel, level=level) for pixel in pixels]
    points, is_linear = [tap.at for tap in taps], play.book.terrain[kind].linear
    if circle:
        if len(points) != 2:
            raise Refusal("A round piece takes two pixels, on opposite sides of it. Give two, or leave out round.")
        return f"terrain {kind} circle {_typed(centre(points))} {points[0].distance(points[1]) / 2:.2f}"
    if len(points) < (2 if is_linear else 3):
        cure = "both ends, and any bends" if is_linear else "three or more corners, or two across a round piece"
        raise Refusal(f"That is too few to outline {kind}. Give {cure}.")
    if not is_linear and not shapely.Polygon(points).is_valid:
        raise Refusal("That outline crosses itself. Give its corners in order, round the edge.")
    return f"terrain {kind} {'line' if is_linear else 'poly'} {' '.join(map(_typed, points))}"


def hole(survey: Survey, pixel: Pixel) -> str:
    """One at the edge of sheer ground is put in its face, looking straight out."""
    at = survey.locate(pixel).at
    spot = shapely.Point(at)
    cliffs = [f.shape for f in survey.ground.features if f.kind.raised and not f.kind.slope]
    faces = [(shapely.LineString(edge), cliff) for cliff in cliffs for edge in cliff.edges]
    near = [(face, cliff) for face, cliff in faces if face.distance(spot) <= _NEAR_A_FACE]
    if not near:
        return f"hole {_typed(at)}"
    face, cliff = min(near, key=lambda each: each[0].distance(spot))
    start, end = (Point(*corner) for corner in face.coords)
    outward = start.bearing(end) + 90
    if cliff.contains(centre([start, end]).step(outward, 0.01)):
        outward += 180
    return f"hole {_typed(start.toward(end, face.project(spot)))} facing {round(outward) % 360}deg"


def landing_point(survey: Survey, pixel: Pixel, name: str) -> str:
    return f"landmark {name} {_typed(survey.locate(pixel).at)} landing"


# On a map of hexes


def hexes_at(play: AnyPlay, survey: Survey, pixels: Sequence[Pixel]) -> str:
    return " ".join(play.board.grid.hex_at(survey.locate(pixel).at) for pixel in pixels)


def hex_terrain(play: AnyPlay, survey: Survey, kind: str, pixels: Sequence[Pixel]) -> list[str]:
    """What a tap means depends on where the kind lies. To clear, it is whichever is nearer: a side or a middle."""
    grid, points = play.board.grid, [survey.locate(pixel).at for pixel in pixels]
    lies = "" if kind == CLEAR else cast(HexBook, play.book).terrain[kind].lies
    hexes, sides = [], []
    for point in points:
        hex, (side, middle) = grid.hex_at(point), _nearest_side(grid, point)
        if lies == "edges" or (not lies and point.distance(middle) < point.distance(grid.centre(hex))):
            sides.append(side)
        else:
            hexes.append(hex)
    return [f"terrain {kind} {' '.join(places)}" for places in (hexes, sides) if places]


def _nearest_side(grid: Grid, point: Point) -> tuple[str, Point]:
    """Its name and its middle. The map's own edge is no hexside."""
    hex = grid.hex_at(point)
    beyond = {way: other for way in range(len(WAYS)) if (other := grid.step(hex, way))}
    middles = {hexside(hex, other): centre(grid.side(hex, way)) for way, other in beyond.items()}
    return min(middles.items(), key=lambda side: point.distance(side[1]))
