"""Tables for the geometry tests, with kinds of terrain that no ruleset can change."""

from referee.geometry.bases import Base
from referee.geometry.paths import Walker
from referee.geometry.points import Point
from referee.geometry.terrain import Ground, Terrain, TerrainKind

KINDS = {
    "rocks": TerrainKind(sight="solid", cover_within=2, crossing={"foot": "barred", "tank": "whole-move"}),
    "woods": TerrainKind(sight="screen", seen_within=2),
    "hill": TerrainKind(raised=True, sight="crest", seen_within=2, slope=6, uphill_cost=2),
    "cliff": TerrainKind(raised=True, sight="crest", seen_within=2, crossing={"foot": "barred"}),
    "wall": TerrainKind(linear=True, sight="parapet", cover_within=1, thickness=0.5, toll=1),
    "fence": TerrainKind(linear=True, section=6, crossing={"foot": "barred", "climber": "whole-move"}),
    "bunker": TerrainKind(shelter=True, sight="solid", toll=2, crossing={"bug": "roof"}),
}


def rect(kind, west, south, east, north, **more):
    return Terrain(kind=kind, rect=((west, south), (east, north)), **more)


def circle(kind, x, y, radius, **more):
    return Terrain(kind=kind, circle=(x, y), radius=radius, **more)


def poly(kind, *corners):
    return Terrain(kind=kind, poly=corners)


def line(kind, *points):
    return Terrain(kind=kind, line=points)


def table(*pieces):
    named = [piece.but(name=f"{piece.kind}{number}") for number, piece in enumerate(pieces, 1)]
    return Ground(72, 48, named, KINDS)


def scattered(chance, kinds, count):
    for _ in range(count):
        kind, x, y = chance.choice(kinds), chance.randint(2, 22), chance.randint(2, 22)
        w, h = chance.randint(1, 8), chance.randint(1, 8)
        arrow = poly(kind, (x, y), (x + w, y + h / 2), (x, y + h), (x + w / 2, y + h / 2))
        yield chance.choice([rect(kind, x, y, x + w, y + h), circle(kind, x, y, w / 2), arrow])


def base(x, y, name="", radius=0.5, level=0):
    return Base(name or f"at-{x}-{y}", Point(x, y), radius, level)


def standing(ground, x, y):
    """A base at the level, and in the building, that the ground gives it."""
    return Base(f"at-{x}-{y}", Point(x, y), 0.5, *ground.footing(Point(x, y), "foot"))


def walker(ground, x, y, allowance=1000, mobility="foot", name="", **more):
    return Walker(ground, base(x, y, name), mobility=mobility, allowance=allowance, **more)
