"""The most awkward tables that we can build, and the slowest lines on each.

Each is built at the usual size (`times` is 1) and at ten times that, which reaches the documented limits.
"""

import math
import tempfile
from pathlib import Path
from typing import NamedTuple

import tomlkit

from referee import open_game
from referee.geometry.points import Point


class Trial(NamedTuple):
    game: object
    lines: list
    """Each is timed from the same position. A tuple is several lines in turn."""


def opened(ruleset, lines=(), *, width=72, depth=48, **scenario):
    table = {} if ruleset == "ogre" else {"table": {"width": width, "depth": depth}}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "worst.toml")
        plan = {"ruleset": ruleset, "title": "Worst", "free-play": True, **table, **scenario}
        path.write_text(tomlkit.dumps(plan), encoding="utf-8")
        game = open_game(path, seed=1)
    for line in lines:
        reply = game.send(line)
        assert reply.ok, f"{line}: {reply.text}"
    return game


def grid(count, west, south, east, north):
    """So many points, spread evenly over a rectangle."""
    across = math.ceil(math.sqrt(count * (east - west) / (north - south)))
    dx, dy = (east - west) / across, (north - south) / math.ceil(count / across)
    return [Point(west + (i % across + 0.5) * dx, south + (i // across + 0.5) * dy) for i in range(count)]


def piece(kind, middle, radius, corners=10, dent=1.0):
    """A regular outline or, with every other corner dented, a star."""
    points = (middle.step(360 * i / corners, radius * (dent if i % 2 else 1)) for i in range(corners))
    return {"kind": kind, "poly": [f"{x:.3f},{y:.3f}" for x, y in points]}


def units(prefix, points, **plan):
    return [{"name": f"{prefix}{number}", "at": str(at), **plan} for number, at in enumerate(points, 1)]


def moves(unit, enemy, far):
    return [f"move {unit} to {enemy}", f"charge {unit} {enemy}", f"move {unit} {far}", f"move {unit} {far}!"]


LOOKS = ["state", "hint", "owed", "score", "cohesion", "next"]


def rocks(times):
    """Gaps too narrow for a warrior, who may move 100 inches."""
    field = [piece("rocks", at, 0.7) for at in grid(20 * times, 8, 0, 8 + 5.6 * times, 48)]
    game = opened(
        "shock-force",
        ["add a squad 4,24", "add w1 warriors 68,42"],
        terrain=field,
        units=units("x", [Point(68, 14)], mix={"warrior": 20}, facing="w"),
        **{"house-rules": {"profiles": {"warrior": {"move": 100}}}},
    )
    lines = [*moves("w1", "a", "4,10"), *moves("x1", "a", "4,10"), *moves("a", "w1", "68,30")]
    return Trial(game, [*lines, "overlay a.1", "overlay w1.1"])


def crags(times, ruleset="shock-force", kind="rocks"):
    """Outlines of 200 corners each, between two large units."""
    stars = [piece(kind, at, 5.5, 200, 0.6) for at in grid(times, 12, 0, 60, 48)]
    mixes = ({"trooper": 50}, {"warrior": 50}) if ruleset == "shock-force" else ({"infantry": 50}, {"worker": 50})
    forces = [
        *units("a", [Point(7, 24)], mix=mixes[0], facing="e"),
        *units("w", [Point(66, 24)], mix=mixes[1], facing="w"),
    ]
    lines = [*moves("w1", "a1", "7,40"), *moves("a1", "w1", "65,8"), "sight a1", "sight a1 w1", "odds a1 w1"]
    return Trial(opened(ruleset, terrain=stars, units=forces), [*lines, "overlay a1.1"])


def hills(times):
    """Hills that all overlap, each with a slope to be paid for."""
    heaps = [piece("hill", at, 9) for at in grid(20 * times, 20, 12, 52, 36)]
    forces = [*units("a", [Point(30, 24)], mix={"trooper": 20}), *units("w", [Point(44, 24)], mix={"warrior": 20})]
    lines = [*moves("w1", "a1", "6,40"), "sight a1", "fire a1 w1", ("reserve a1", "charge w1 a1"), "overlay a1.1"]
    return Trial(opened("shock-force", terrain=heaps, units=forces), lines)


def cliffs(times):
    """Plateaus that overlap their neighbours."""
    heaps = [piece("cliff", at, 4) for at in grid(20 * times, 20, 12, 52, 36)]
    game = opened("shock-force", ["add a squad 6,24", "add w1 warriors 66,24"], terrain=heaps)
    return Trial(game, [*moves("w1", "a", "6,40"), "overlay a.1"])


def fences(times):
    """Zigzag fences for a tanker to flatten."""
    runs = [
        [f"{x + i % 2:.2f},{y + 2 * i:.2f}" for i in range(10)] for x, y in grid(20 * times, 10, -5, 60, 30) if y >= 0
    ]
    terrain = [{"kind": "fence", "line": run} for run in runs]
    game = opened("shock-force", ["add a squad 4,24", "add t tanker 64,24", "add w1 warriors 66,10"], terrain=terrain)
    return Trial(game, [*moves("t", "a", "4,14"), *moves("w1", "a", "4,10"), *moves("a", "t", "68,40")])


def _battlefield(times, ruleset, kinds, humans, bugs):
    """Two armies of so many units of ten, on a table that grows with them."""
    width, depth = round(72 * math.sqrt(times)), round(48 * math.sqrt(times))
    places = grid(20 * times, 0, 0, width, depth)
    terrain = [piece(kinds[i % len(kinds)], at, 1.5) for i, at in enumerate(places)]
    front = Point(width / 2, depth / 2)
    south = sorted(grid(24 * times, 2, 2, width - 2, depth / 2), key=front.distance)
    north = sorted(grid(24 * times, 2, depth / 2, width - 2, depth - 2), key=front.distance)
    forces = [*units("a", south, mix=humans), *units("w", north, mix=bugs, facing="s")]
    return opened(ruleset, width=width, depth=depth, terrain=terrain, units=forces), depth


def shock_force_armies(times):
    game, depth = _battlefield(
        times, "shock-force", ["rocks", "woods", "hill"], {"trooper": 9, "nuker": 1}, {"warrior": 10}
    )
    lines = [*moves("w1", "a1", "5,2"), *moves("a1", "w1", f"5,{depth - 2}"), "fire a1 w1", "nuke a1 w3!", "odds a1 w1"]
    return Trial(game, [*lines, "sight a1", "overlay a1.1", "add z warriors 30,30", "place a1 20,20", *LOOKS])


def confusion(times):
    """With the Brain dead, each bug of a unit makes a move of its own."""
    game = shock_force_armies(times).game
    for line in ("add br brain 1.5,1.5", "remove br killed"):
        assert game.send(line).ok
    return Trial(game, ["confused w1"])


def reserves(times):
    """Every trooper is on reserve. They answer one unit at a time, and all at once."""
    game = shock_force_armies(times).game
    for number in range(1, 24 * times + 1):
        game.send(f"reserve a{number}")
    one_by_one = [f"= a{number} miss" for number in range(1, 13)]
    return Trial(game, [("charge w1 a1", *one_by_one), "move w1 to a2", "move w1 5,2!", "next"])


def dirtside_armies(times):
    """Nobody has activated, so every unit may give opportunity fire."""
    humans, bugs = {"combat-suit": 9, "nuke-suit": 1}, {"armed-warrior": 10}
    game, depth = _battlefield(times, "dirtside", ["building", "woods", "hill", "swamp"], humans, bugs)
    one_by_one = [f"= a{number} miss" for number in range(1, 13)]
    lines = [*moves("w1", "a1", "5,2"), *moves("a1", "w1", f"5,{depth - 2}"), ("move w1 to a1", *one_by_one)]
    lines += [("move w1 to a1", "= all"), "fire a1 w1", "assault w1 a1!", "nuke a1 w3!", "blast nuke w3", "odds a1 w1"]
    return Trial(game, [*lines, "sight a1", "overlay a1.1", "add z swarm 30,30", "view public", *LOOKS])


def dirtside_crags(times):
    return crags(times, "dirtside", "building")


def warren(times):
    """Holes joined in one winding tunnel, with a unit in every other section and a mine beside each hole."""
    places = grid(20 * times - 1, 2, 2, 70, 42)
    rows = sorted({at.y for at in places})
    places.sort(key=lambda at: (at.y, -at.x if rows.index(at.y) % 2 else at.x))
    holes = [{"name": f"h{number}", "at": str(at)} for number, at in enumerate(places, 1)]
    tunnels = [{"name": f"t{n}", "ends": [f"h{n}", f"h{n + 1}"]} for n in range(1, len(holes))]
    mines = [{"name": f"m{number}", "at": str(at.step(0, 1))} for number, at in enumerate(places, 1)]
    below = [{"name": f"w{n}", "squad": "swarm", "tunnel": f"t{n}"} for n in range(1, len(holes), 2)]
    last = f"h{len(holes)}"
    set_up = ["add a squad 60,46", "add b squad 10,46", f"bury b {last}"]
    game = opened("dirtside", set_up, holes=holes, tunnels=tunnels, mines=mines, units=below)
    lines = [
        "move w1 to a",
        f"move w1 to {last}",
        "move w1 to b",
        "move b to h1",
        "move a 5,5!",
        f"exit w1 {last}",
        "exit w1",
    ]
    lines += ["dig w1 s", "open w1", "detonate m1!", "nuke a h9!", "place h1 1,1", "assault w1 b!", "view public"]
    return Trial(game, [*lines, *LOOKS])


def hexes(times):
    """A map of swamps and forests, with an Ogre at one end and stacks of tanks at the other."""
    side = round(19 * math.sqrt(times))
    every = [f"{column:02}{row:02}" for row in range(1, side + 1) for column in range(1, side + 1)]
    terrain = {"swamp": " ".join(every[side * 2 :: 7]), "forest": " ".join(every[side * 2 + 3 :: 7])}
    sheet = {"basis": "house", "text": "A test.", "columns": side, "rows": side, "terrain": terrain}
    tanks = [{"name": f"h{n}", "of": "hvy", "at": every[-1 - n // 5]} for n in range(98 * times)]
    ogres = [{"name": "o1", "of": "mk5", "at": "0101"}, {"name": "o2", "of": "mk5", "at": every[-20 * times - side]}]
    ogres += [{"name": "c1", "of": "crawler", "at": "0201"}]
    sides = {"ogre": {"role": "attacker", "units": ogres}}
    squads = [{"name": f"i{n}", "of": "8 inf", "at": every[-20 * times - 2 * side - n]} for n in range(49 * times)]
    # A file gives a side at most 500 units.
    sides |= {f"defence{n}": {"units": (tanks + squads)[n::3]} for n in range(3)}
    game = opened("ogre", map="big", sides=sides, options={"gev": "on"}, **{"house-rules": {"maps": {"big": sheet}}})
    front = f"h{98 * times - 1}"
    stack = ",".join(f"h{98 * times - n}" for n in range(3, 93, 3))
    lines = [
        "move o1 to h0",
        f"move o1 {every[-1]}",
        f"move o1 {every[-1]}!",
        f"move {stack} to o1",
        f"ram o2 {front}!",
    ]
    lines += [
        f"fire {stack} o2.main!",
        f"launch c1 {every[-1]}",
        "blast cruise h0",
        "overlay o1.1",
        f"overlay {front}.1",
        "forces",
    ]
    return Trial(game, [*lines, "state", "hint", "owed", "score", "next"])


TABLES = {
    "Shock Force": [rocks, crags, hills, cliffs, fences, shock_force_armies, confusion, reserves],
    "Dirtside II": [dirtside_crags, warren, dirtside_armies],
    "Ogre": [hexes],
}
