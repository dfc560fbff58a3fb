"""On random tables, both measured games move their figures as a person would.

Set REFEREE_ROUNDS to try more tables.
"""

import math
import os
import random
import re
from itertools import combinations

import pytest
import shapely

from referee.geometry.points import Point, centre
from tests.umpire import Umpire

SEEDS = range(8 * int(os.environ.get("REFEREE_ROUNDS", "1")))
GAMES = {
    "shock-force": (["rocks", "rocks", "cliff", "hill", "woods", "bunker"], "fence", ["squad", "warriors"]),
    "dirtside": (["building", "fire", "water", "swamp", "woods", "hill"], "building", ["squad", "pack"]),
}
ALL = pytest.mark.parametrize(("rules", "seed"), [(rules, seed) for rules in GAMES for seed in SEEDS])


class Field(Umpire):
    """A unit called u in the middle of the table, which may have terrain and other units round it."""

    def __init__(self, rules, seed, pieces=0, crowd=0):
        super().__init__(f"{rules}-blank", options={"opportunity-fire": "off"} if rules == "dirtside" else {})
        self.chance = chance = random.Random(seed)
        kinds, self.barrier, squads = GAMES[rules]
        self.own, self.enemy = chance.sample(squads, 2)
        for _ in range(pieces):
            at, size = self.somewhere(7, 16), chance.uniform(1, 3.5)
            shapes = [f"circle {at} {size:.1f}", f"rect {at} {at.step(chance.choice([40, 130, 220]), size + 2)}"]
            run = f"{self.barrier} line {at} {at.step(chance.uniform(0, 360), 3 * size)}"
            self.do(f"terrain {chance.choice([run, *(f'{chance.choice(kinds)} {shape}' for shape in shapes)])}")
        self.do(f"add u {self.own} 36,24")
        for number in range(crowd):
            self.do(f"add c{number} {chance.choice(squads)} {self.somewhere(6, 14)}")

    def somewhere(self, nearest, furthest):
        return Point(36, 24).step(self.chance.uniform(0, 360), self.chance.uniform(nearest, furthest))

    @property
    def places(self):
        return {model.name: model.at for model in self.game.view.models if model.unit == "u"}

    @property
    def out(self):
        return self.ask("cohesion u")["out"]

    @property
    def overlaps(self):
        pairs = combinations(self.game.view.models, 2)
        return [(a.name, b.name) for a, b in pairs if math.dist(a.at, b.at) < a.radius + b.radius - 1e-3]

    def paths(self, reply):
        return [
            mark.points for entry in reply.entries if entry.ruling for mark in entry.ruling.marks if mark.kind == "path"
        ]


def gain(before, after, bearing):
    start, end = centre(before.values()), centre(after.values())
    return start.distance(end) * math.cos(math.radians(start.bearing(end) - bearing))


@ALL
def test_a_unit_keeps_together_goes_where_it_is_sent_and_says_where_it_ends(rules, seed):
    field = Field(rules, seed, pieces=6, crowd=seed % 4)
    for _ in range(4):
        hour, before, was_together = field.chance.randint(1, 12), field.places, not field.out
        order = field.chance.choice([f"{hour}h", f"5@{hour}h", f"to {field.somewhere(10, 22)}"])
        reply = field.game.send(f"move u {order}")
        after = field.places
        assert "fault of its own" not in reply.text
        assert not field.overlaps
        moved = [at for name, at in after.items() if at != before[name]]
        if reply.ok and moved:
            assert re.search(rf"(to|about) {centre(moved)}\b", reply.text) or "closes up" in reply.text
        if was_together and "left at" not in reply.text:
            assert not field.out, order
        if was_together and not order.startswith("to"):
            assert gain(before, after, 30 * hour) > -0.01, order
        field.do("next")


@ALL
def test_a_unit_takes_one_way_round_an_obstacle(rules, seed):
    field = Field(rules, seed)
    chance, goal = field.chance, Point(66, 24)
    x, half, off = chance.uniform(42, 46), chance.uniform(2.5, 9), chance.uniform(-0.6, 0.6)
    kind = "rocks" if rules == "shock-force" else "building"
    outline = chance.choice(
        [
            f"rect {x:.1f},{24 + off - half:.1f} {x + 2:.1f},{24 + off + half:.1f}",
            f"circle {x + 2:.1f},{24 + off:.1f} 3",
        ]
    )
    field.do(f"terrain {kind} {outline}")
    trails = {name: [at] for name, at in field.places.items()}
    for _ in range(7):
        if centre(field.places.values()).distance(goal) > 1.5:
            reply = field.do(f"move u to {goal}")
            assert not field.out
            drawn = {path[0]: path for path in field.paths(reply)}
            trails = {name: trail + list(drawn.get(trail[-1], [field.places[name]])) for name, trail in trails.items()}
            field.do("next")
    across, block = shapely.LineString([(x + 1, 0), (x + 1, 48)]), field.game.view.ground.features[0].shape.geometry
    # Dirtside draws only some of the paths, so a trail may cut a corner.
    whole = [line for line in map(shapely.LineString, trails.values()) if not line.crosses(block)]
    assert len({line.intersection(across).centroid.y > 24 + off for line in whole}) == 1
    assert centre(field.places.values()).distance(goal) <= 1.5


@ALL
def test_a_charge_round_terrain_keeps_together_unless_that_would_cost_it_all_contact(rules, seed):
    field = Field(rules, seed, pieces=5)
    field.do(f"add e {field.enemy} {field.somewhere(9, 17)}")
    was_together, reply = not field.out, field.game.send("move u to e")
    assert "fault of its own" not in reply.text
    assert not field.overlaps
    ours, theirs = ([m for m in field.game.view.models if m.unit == unit] for unit in "ue")
    touching = [a for a in ours for b in theirs if math.dist(a.at, b.at) < a.radius + b.radius + 0.1]
    assert not (was_together and field.out) or touching or "left at" in reply.text
    assert bool(field.out) == bool(re.search("Out of cohesion|is disorganised", reply.text)) or not was_together


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_in_a_strung_out_squad_goes_against_the_order(seed):
    field = Field("shock-force", seed)
    for name in field.chance.sample(sorted(field.places), 2):
        field.do(f"place {name} {field.somewhere(7, 14)} !")
    hour, before, out = field.chance.randint(1, 12), field.places, field.out
    reply = field.do(f"move u {field.chance.choice(['', '5@'])}{hour}h")
    assert all(gain({0: before[name]}, {0: at}, 30 * hour) > -0.5 for name, at in field.places.items())
    assert gain(before, field.places, 30 * hour) > 2.5
    assert set(field.out) <= set(out)
    assert ("Out of cohesion" in reply.text) == bool(field.out)


@ALL
def test_a_boxed_in_model_does_not_hold_up_the_rest(rules, seed):
    field = Field(rules, seed)
    name, hour = field.chance.choice(sorted(field.places)), field.chance.choice([2, 3, 4])
    west = min(field.places.values())
    pen = west.step(270, 1.9 if rules == "dirtside" else 2.2)
    field.do(f"place {name} {pen.x:.2f},{pen.y:.2f}")
    kind, r = ("rocks", 0.8) if rules == "shock-force" else ("building", 0.55)
    for x1, y1, x2, y2 in [(-1, -1, 1, -1), (-1, 1, 1, 1), (-1, -1, -1, 1), (1, -1, 1, 1)]:
        a, b = (
            Point(pen.x + r * min(x1, x2), pen.y + r * min(y1, y2)),
            Point(pen.x + r * max(x1, x2), pen.y + r * max(y1, y2)),
        )
        field.do(f"terrain {kind} rect {a.x - 0.02:.2f},{a.y - 0.02:.2f} {b.x + 0.02:.2f},{b.y + 0.02:.2f}")
    before, was_together = field.places, not field.out
    reply = field.do(f"move u {hour}h")
    free = {other: at for other, at in field.places.items() if other != name}
    assert field.places[name].distance(before[name]) < 1.2
    if was_together or rules == "shock-force":
        assert gain({other: before[other] for other in free}, free, 30 * hour) > 7
        assert re.search(rf"{re.escape(name)}\) is left at", reply.text)
