"""Sight from one model to all the rest, against a plain loop in shapely that applies the same rules."""

import random
import time
from statistics import median

import numpy as np
import shapely

from referee import open_game
from referee.geometry.bases import Base, Crowd
from referee.geometry.free_spots import has_room
from referee.geometry.points import Point
from referee.geometry.sight import cover_of, look_around

EYES, EDGE = 20, 0.01
"""A verdict is near an edge if growing or shrinking every shape by this many inches changes it."""


def scatter(ground, count):
    """Troopers' bases, at random on VIP Hunt's table."""
    luck, bases = random.Random(count), []
    while len(bases) < count:
        at = Point(luck.uniform(0.5, 71.5), luck.uniform(0.5, 47.5))
        if has_room(at, 0.5, bases):
            bases.append(Base(str(len(bases)), at, 0.5, *ground.footing(at, "foot")))
    return bases


class PlainLoop:
    """Bases are buffered outside the timing. Each line is prepared, and tested against them all in one call."""

    def __init__(self, ground, bases, grown=0.0):
        self.bases, self.grown, self.depth_from_edge = bases, grown, ground.depth_from_edge
        self.discs = np.array([shapely.Point(base.at).buffer(base.radius + grown) for base in bases])
        self.levels = np.array([-1 if base.shelter else base.level for base in bases])
        opaque = [feature for feature in ground.features if feature.kind.sight not in ("clear", "parapet")]
        self.terrain = [(feature, feature.shape.geometry.buffer(grown)) for feature in opaque]
        shapely.prepare([shape for _, shape in self.terrain])

    def seen_by(self, eye):
        return {target.name for target in self.bases if target is not eye and self.sees(eye, target)}

    def sees(self, eye, target):
        line, high = shapely.LineString([eye.at, target.at]), max(eye.level, target.level)
        shapely.prepare(line)
        across = shapely.intersects(line, self.discs) & (self.levels >= high)
        across[[int(eye.name), int(target.name)]] = False
        if eye.shelter != target.shelter or across.any():
            return False
        return not any(self.hides(feature, shape, line, eye, target) for feature, shape in self.terrain)

    def hides(self, feature, shape, line, eye, target):
        (low, high), sight = sorted((eye.level, target.level)), feature.kind.sight
        if high > feature.level or not shape.intersects(line):
            return False
        on_it = sum(shapely.intersects_xy(shape, *end.at) for end in (eye, target))
        if not on_it:
            return sight != "crest" or high < feature.level
        if on_it == 1 and sight == "screen" and self.depth_from_edge:
            inside = next(end for end in (eye, target) if shapely.intersects_xy(shape, *end.at))
            return shape.boundary.distance(shapely.Point(inside.at)) > feature.kind.seen_within
        deep = on_it == 1 and (sight == "screen" or (sight == "crest" and low < feature.level))
        return deep and shape.intersection(line).length > feature.kind.seen_within


def timed(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), (time.perf_counter() - start) * 1000


def compare(ground, count):
    bases = scatter(ground, count)
    crowd, loops = Crowd(bases), [PlainLoop(ground, bases, grown) for grown in (0, EDGE, -EDGE)]

    def ours(eye):
        return {target.name: cover_of(ground, eye, target) for target in look_around(ground, crowd, eye)}

    fast, slow, seen, differing = [], [], 0, 0
    for eye in bases[:EYES]:
        (found, our_time), (plain, plain_time) = timed(ours, eye), timed(loops[0].seen_by, eye)
        fast, slow, seen = [*fast, our_time], [*slow, plain_time], seen + len(found)
        doubted = (bases[int(name)] for name in plain ^ set(found))
        differing += sum(len({loop.sees(eye, target) for loop in loops}) == 1 for target in doubted)
    times = f"{median(fast):.2f} ms against {median(slow):.1f} ms: {median(slow) / median(fast):.0f} times as fast"
    yield f"One model to all, {count} models", times
    yield f"  Verdicts that differ away from edges, of {EYES * (count - 1)}", f"{differing} ({seen} were in sight)"


def measure():
    ground = open_game("vip-hunt").view.ground
    for count in (150, 1500):
        yield from compare(ground, count)
