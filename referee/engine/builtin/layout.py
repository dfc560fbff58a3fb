"""Laying out the table: terrain and fixtures."""

from collections.abc import Sequence
from typing import Any

import shapely
from pydantic import ValidationError

from referee.common.errors import Refusal
from referee.common.wording import counted, listed, slug
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Place, new_name, on_the_table, spare_name_in_sight
from referee.engine.play import AnyPlay
from referee.engine.scenario import MOST_FIXTURES, within_outline_limit
from referee.engine.state import Fixture
from referee.geometry.notation import LONGEST, inches
from referee.geometry.points import Point
from referee.geometry.terrain import HIGHEST_LEVEL, MOST_CORNERS, Feature, Terrain

_SMALLEST = 0.1


def _outline(piece: Terrain) -> shapely.Geometry:
    return piece.course() if piece.line else piece.area().geometry


def touches_table(play: AnyPlay, piece: Terrain) -> bool:
    return bool(shapely.intersects(_outline(piece), shapely.box(0, 0, play.state.width, play.state.depth)))


def lay_terrain(play: AnyPlay, piece: Terrain) -> Terrain:
    kind = play.book.terrain_called(piece.kind)
    if not touches_table(play, piece):
        on_the_table(play, piece.points[0])
    if shapely.length(_outline(piece)) < _SMALLEST:
        raise Refusal(f'That {kind} is too small to matter. Draw it at least {_SMALLEST:g}" long.')
    within_outline_limit((*play.state.terrain, piece))
    name = new_name(play, slug(piece.name)) if piece.name else spare_name_in_sight(play, kind, bare_first=True)
    piece = piece.but(kind=kind, name=name)
    play.update(terrain=_extended(play.state.terrain, piece))
    return piece


def lay_fixture(play: AnyPlay, sort: str, fixture: Fixture) -> None:
    new_name(play, fixture.name)
    on_the_table(play, fixture.at)
    play.update(**{sort: _extended(getattr(play.state, sort), fixture)})


def _extended(fixtures: Sequence[Any], fixture: Any) -> tuple[Any, ...]:
    if len(fixtures) >= MOST_FIXTURES:
        raise Refusal(f"A table holds at most {MOST_FIXTURES} of these. Remove one first.")
    return (*fixtures, fixture)


def replace_fixture(play: AnyPlay, name: str, new: Terrain | Fixture | None) -> None:
    for sort in ("terrain", *play.state.FIXTURES):
        fixtures = getattr(play.state, sort)
        if any(fixture.name == name for fixture in fixtures):
            replaced = (new if fixture.name == name else fixture for fixture in fixtures)
            play.update(**{sort: tuple(filter(None, replaced))})


def move_terrain(play: AnyPlay, piece: Terrain) -> None:
    """Replaces a piece with its shifted or turned copy. That is checked afresh, as a save must be able to load it."""
    if not touches_table(play, piece) or any(abs(part) > LONGEST for point in piece.points for part in point):
        raise Refusal(f"{piece.name} would reach too far off the table. Remove it and draw it smaller.")
    replace_fixture(play, piece.name, _drawn(piece.model_dump()))
    within_outline_limit(play.state.terrain)


def _drawn(fields: dict[str, Any]) -> Terrain:
    try:
        return Terrain.model_validate(fields)
    except ValidationError as error:
        raise Refusal(error.errors()[0]["msg"].removeprefix("Value error, ")) from None


def _fixture(play: AnyPlay, place: Place) -> Fixture | Feature:
    if not place.fixture:
        things = listed(["a unit", "a model", *play.ruleset.fixture_nouns, "a piece of terrain"], "or")
        raise Refusal(f"{place.name} is only a point. Name {things}.")
    return place.fixture


def shift_fixture(play: AnyPlay, place: Place, goal: Point, facing: float | None) -> None:
    fixture = _fixture(play, place)
    if isinstance(fixture, Feature):
        move_terrain(play, fixture.piece.shifted(place.at, goal))
    else:
        moved = fixture.carried_to(goal, play.ground)
        replace_fixture(play, place.name, moved if facing is None else moved.faced(facing))
        if facing is None and moved != fixture.moved_to(goal):
            play.say(f"{place.name} changes its facing, to suit the ground there.")


def clear_fixture(play: AnyPlay, place: Place) -> None:
    _fixture(play, place)
    replace_fixture(play, place.name, None)


@command(
    Kind.CORRECTION,
    "terrain KIND circle points:POINT radius:INCHES [level level:N] [named NAME]",
    "terrain KIND rect points:POINT points:POINT [level level:N] [named NAME]",
    "terrain KIND poly points:POINT... [level level:N] [named NAME]",
    "terrain KIND line points:POINT... [level level:N] [named NAME]",
    "terrain KIND middle:POINT width:INCHES by depth:INCHES [level level:N] [named NAME]",
    "terrain clear",
    examples=["terrain {terrain} circle 9,9 4"],
)
def terrain(
    play: AnyPlay,
    kind: str = "",
    points: Sequence[Point] = (),
    *,
    clear: bool = False,
    radius: float = 0,
    middle: Point | None = None,
    width: float = 0,
    depth: float = 0,
    level: int | None = None,
    name: str = "",
    rect: bool = False,
    poly: bool = False,
    line: bool = False,
) -> None:
    """Add terrain. Rough shapes do, such as a middle and a size: `20,12 8 by 6`. `terrain clear` takes it all away.

    The level is the top of a hill or cliff, or the ground under anything else. Left out, it follows
    what lies beneath.
    """
    if clear:
        play.say(f"Removed {counted(len(play.state.terrain), 'piece')} of terrain.")
        play.update(terrain=())
        return
    if level is not None and not 0 <= level <= HIGHEST_LEVEL:
        raise Refusal(f"There is no level {level}. Levels run from 0 to {HIGHEST_LEVEL}.")
    if len(points) == 1 and poly:
        raise Refusal(f"That gives no size. Add a radius, as in terrain {kind} circle {points[0]} 3, or more corners.")
    if len(points) > MOST_CORNERS:
        raise Refusal(f"An outline has at most {MOST_CORNERS} points. Leave some out.")
    if len(points) == 1 and not (radius or rect or poly or line):
        raise Refusal(f"Give its size as well. For example: terrain {kind} circle {points[0]} 4")
    if middle:
        (x, y), rect = middle, True
        points = [Point(x - width / 2, y - depth / 2), Point(x + width / 2, y + depth / 2)]
    outline = "rect" if rect else "poly" if poly else "line" if line else "circle"
    piece = _drawn({"name": name, "kind": kind, outline: points, "radius": radius, "level": level})
    play.say(f"Added {kind}, named {lay_terrain(play, piece).name}.")


@command(
    Kind.CORRECTION,
    "alter what:TARGET KIND",
    "alter what:TARGET radius:INCHES",
    "alter what:TARGET level level:N",
    "alter what:TARGET points:POINT points:POINT...",
    examples=["alter {terrain} 6", "alter {terrain} level 1"],
)
def alter(
    play: AnyPlay,
    what: Place,
    kind: str = "",
    radius: float = 0,
    level: int | None = None,
    points: Sequence[Point] = (),
) -> None:
    """Make a piece of terrain another kind, size or level, or give it new corners.

    The size is from its middle to its furthest edge.
    """
    if not isinstance(feature := getattr(what, "fixture", None), Feature):
        raise Refusal(f"{what.name} is not terrain. Name a piece of it, or use change for a model.")
    piece = feature.piece
    if kind:
        piece = piece.but(kind=kind, level=None)
    elif level is not None:
        piece = piece.but(level=level)
    elif points:
        outline = "line" if piece.line else "poly" if points[2:] else "rect"
        piece = _drawn({"name": piece.name, "kind": piece.kind, outline: points, "level": piece.level})
    elif radius < _SMALLEST:
        raise Refusal(f'That is too small to matter. Give at least {_SMALLEST:g}", or use remove.')
    else:
        piece = piece.resized(radius)
    move_terrain(play, piece)
    size = f"{inches(2 * radius)} across" if radius else f"through {listed(map(str, points))}"
    change = kind or (size if level is None else f"at level {level}")
    play.say(f"{what.name} is now {change}.")
