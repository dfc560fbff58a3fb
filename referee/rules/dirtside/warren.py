"""Laying out a legal network at random, and putting the Bugs in it."""

import math
from collections.abc import Sequence
from itertools import combinations, islice, pairwise, permutations, product

from referee.common.errors import Refusal
from referee.engine.commands import Kind, command
from referee.engine.layout import lay_fixture
from referee.engine.names import spare_name
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.brains import brain_units, swarms
from referee.rules.dirtside.elements import from_baseline, humans, is_bug, with_role
from referee.rules.dirtside.network import NOWHERE, hole_at, lay_tunnel, network, occupants, put_below
from referee.rules.dirtside.scenario import BugHole, Mine
from referee.rules.dirtside.sighting import footing
from referee.rules.dirtside.state import Battle, Element
from referee.table.edges import ends, inward
from referee.table.geometry import Point, centre, distance_to_segment, off_axis
from referee.table.tunnels import Berth, Section

_MARGIN = 3.0
_TRIES = 12
"""Each hole is the best spaced of so many random spots."""
_ROOMY = 12.0
"""More room than this is no better, or every hole would be in a corner."""
_SPUR = 6.0


def reach_of_network(battle: Battle) -> float:
    """How far from the Bugs' own edge their tunnels may run."""
    state = battle.state
    across = state.depth if battle.scenario.baseline(BUGS) in ("north", "south") else state.width
    reaches = {"anywhere": across, "rear": across / 3, "battle-area": 2 * across / 3}
    return reaches.get(battle.scenario.zone, battle.book.rules.tunnels.attackers_reach)


def _between(battle: Battle, low: float, high: float) -> float:
    """To half an inch, so that it can be measured out on a real table."""
    steps = max(math.floor((high - low) * 2), 0)
    return math.ceil(low * 2) / 2 + battle.streams.below(max(steps, 1), "network") / 2


def _spot(battle: Battle, along: float, depth: float) -> Point:
    edge = battle.scenario.baseline(BUGS)
    start, end = ends(battle.ground, edge)
    return start.toward(end, along).step(inward(edge), depth)


def _frontage(battle: Battle) -> float:
    return Point.distance(*ends(battle.ground, battle.scenario.baseline(BUGS)))


def _suits_a_hole(battle: Battle, spot: Point) -> bool:
    ground, reach = battle.ground, battle.book.rules.holes.found_within + 1
    barred = (f for f in ground.features if any(way == "barred" for way in f.kind.crossing.values()))
    return not (
        footing(ground, spot).deep
        or any(feature.shape.distance(spot) < 2 for feature in barred)
        or any(element.at.distance(spot) < reach for element in humans(battle))
    )


def _is_apart(spot: Point, others: Sequence[Point]) -> bool:
    """A hole on the line between two others would join their tunnel, and link to too many."""
    lines = [*((spot, a, b) for a, b in combinations(others, 2)), *((a, spot, b) for a, b in permutations(others, 2))]
    return spot not in others and all(distance_to_segment(*line) > 0.05 for line in lines)


def _scatter_holes(battle: Battle, count: int) -> list[Point]:
    spots: list[Point] = []
    markers, width, depth = (
        [marker.at for marker in battle.state.objectives],
        _frontage(battle),
        reach_of_network(battle),
    )

    def merit(spot: Point) -> tuple[bool, float]:
        return _suits_a_hole(battle, spot), min([_ROOMY, *map(spot.distance, (*spots, *markers))])

    for _ in range(count):
        tries = [
            _spot(
                battle, _between(battle, _MARGIN, width - _MARGIN), _between(battle, min(_MARGIN, depth / 2), depth - 1)
            )
            for _ in range(_TRIES)
        ]
        spots += islice((spot for spot in sorted(tries, key=merit, reverse=True) if _is_apart(spot, spots)), 1)
    return spots


def _lay_ring(battle: Battle, holes: int, sections: int) -> None:
    """Each hole links to two others at most. Dead ends make up any more room that is needed."""
    spots = _scatter_holes(battle, holes)
    for spot in spots:
        lay_fixture(battle, "holes", BugHole(name=spare_name(battle, "h"), at=spot))
    ring = sorted(spots, key=centre(spots).bearing)
    links = list(pairwise([*ring, ring[0]] if len(ring) > 2 else ring))
    for start, end in battle.streams.shuffled(links, "network"):
        lay_tunnel(battle, start, end)
    for number in range(sections - len(links)):
        _lay_spur(battle, ring[number % len(ring)])


def _lay_spur(battle: Battle, start: Point) -> None:
    taken = [start.bearing(leg.end) for leg in network(battle.state).ways_on(Berth("", start))]
    others = [hole.at for hole in battle.state.holes if hole.at != start]
    turn, reach = battle.streams.below(360, "network"), reach_of_network(battle)
    for length, step in product((_SPUR, _SPUR / 4), range(0, 360, 10)):
        end = start.step(turn + step, length)
        inside = battle.ground.holds(end) and from_baseline(battle, BUGS, end) <= reach
        free = all(off_axis(turn + step, bearing) > 5 for bearing in taken)
        if inside and free and not any(Section("", start, end).holds(at) for at in others):
            lay_tunnel(battle, start, end)
            return
    raise Refusal("There is no room for so many tunnels. Give the network more holes, or the Bugs fewer units.")


def _lay_saps(battle: Battle, sections: int) -> None:
    """Attackers begin with dead ends that run in from their own edge."""
    pitch, reach = (_frontage(battle) - 2 * _MARGIN) / sections, reach_of_network(battle)
    for number in range(sections):
        start = _MARGIN + pitch * number
        along = _between(battle, start, start + pitch) if pitch >= 1 else start
        lay_tunnel(battle, _spot(battle, along, 0), _spot(battle, along, _between(battle, reach * 2 / 3, reach)))


def _berth_in(battle: Battle, section: Section, *, ready: bool) -> Berth:
    """A unit waits at a face or close to a hole. A Brain keeps well back from either."""
    start, end = battle.streams.shuffled([section.start, section.end], "network")
    if not hole_at(battle.state, start):
        start, end = end, start
    if not ready:
        return Berth(section.name, start.toward(end, section.length * _between(battle, 3, 7) / 10))
    if not hole_at(battle.state, start):
        return Berth(section.name, section.end)
    return Berth(section.name, start.toward(end, min(_between(battle, 2.5, 5), section.length / 2)))


def house(battle: Battle, units: list[list[Element]]) -> None:
    """Each goes to one of the emptiest sections."""
    brains = brain_units(battle)
    for unit in units:
        sections = battle.streams.shuffled(list(network(battle.state).sections.values()), "network")
        if unit[0].unit in brains:
            homes = {element.tunnel for element in with_role(battle, battle.state.on_table(), "brain")}
            section = min(sections, key=lambda section: section.name in homes, default=None)
        else:
            section = min(sections, key=lambda s: len(occupants(battle, battle.state, s.name)), default=None)
        if section:
            put_below(battle, unit, _berth_in(battle, section, ready=unit[0].unit not in brains))


def clear_network(battle: Battle) -> list[list[Element]]:
    """Returns the units that are left waiting for a tunnel."""
    battle.update(holes=(), tunnels=(), mines=(), traffic={})
    buried = [unit for unit in battle.state.by_unit().values() if unit[0].below and is_bug(battle, unit[0])]
    for unit in buried:
        put_below(battle, unit, NOWHERE)
    return buried


def lay_at_random(battle: Battle) -> None:
    buried, plan, rules = clear_network(battle), battle.scenario.network, battle.book.rules
    units = max(len(swarms(battle)), 1)
    sections = math.ceil(units / rules.tunnels.at_start)
    if battle.scenario.zone == "baseline":
        _lay_saps(battle, sections)
    else:
        _lay_ring(battle, plan.holes or math.ceil(units / 2), sections)
    house(battle, buried)
    if "mines" in battle.scenario.nukes and battle.state.holes:
        for _ in range(len(brain_units(battle)) // rules.allowances.brains_per_mine):
            hole = battle.streams.shuffled(battle.state.holes, "network")[0]
            # On the way that the enemy will come, and too far out to close the hole.
            at = hole.at.step(
                inward(battle.scenario.baseline(BUGS)) + _between(battle, -45, 45), _between(battle, 3, 6)
            )
            x, y = battle.ground.clamp(at, 1)
            lay_fixture(battle, "mines", Mine(name=spare_name(battle, "mine"), at=Point(round(x), round(y))))


@command(
    Kind.CORRECTION,
    "network random",
    "network clear",
    examples=["network random", "network clear"],
    secret=True,
)
def network_(battle: Battle, clear: bool = False) -> None:
    """Replace the Bugs' holes, tunnels and mines with a new legal layout, or clear them away.

    After `clear`, lay your own with `hole`, `tunnel` and `mine`. The units go into tunnels as those are laid,
    and `bury` moves them.
    """
    if battle.state.turn and not battle.scenario.free_play:
        raise Refusal("The game has begun. Correct the network with hole, tunnel, place and remove.")
    if any(element.below for element in humans(battle)):
        raise Refusal("There are humans in the tunnels. Bring them up first, with unearth.")
    if clear:
        clear_network(battle)
        battle.say("The network is cleared. Lay holes and tunnels, and check them with forces.")
    else:
        lay_at_random(battle)
        state = battle.state
        battle.say(f"Laid at random: holes {len(state.holes)}, tunnels {len(state.tunnels)}, mines {len(state.mines)}.")
