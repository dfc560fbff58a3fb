"""The table's four edges."""

from typing import Literal, get_args

from referee.geometry.points import Point, Segment, closest_point
from referee.geometry.terrain import Ground

Edge = Literal["north", "east", "south", "west"]
EDGES: tuple[Edge, ...] = get_args(Edge)


def ends(ground: Ground, edge: Edge) -> Segment:
    """From its south or west end."""
    width, depth = ground.width, ground.depth
    return {
        "north": (Point(0, depth), Point(width, depth)),
        "east": (Point(width, 0), Point(width, depth)),
        "south": (Point(0, 0), Point(width, 0)),
        "west": (Point(0, 0), Point(0, depth)),
    }[edge]


def inward(edge: Edge) -> float:
    return (EDGES.index(edge) * 90 + 180) % 360


def nearest_on(ground: Ground, edge: Edge, point: Point) -> Point:
    return closest_point(point, *ends(ground, edge))
