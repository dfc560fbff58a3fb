"""Laying out a legal network at random, and putting the Bugs in it."""

import math
from collections.abc import Sequence
from itertools import combinations, islice, pairwise, permutations, product

from referee.common.errors import Refusal
from referee.engine.builtin.layout import lay_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import spare_name
from referee.engine.commands.rights import keeper_in_set_up
from referee.geometry.edges import ends, inward
from referee.geometry.points import Point, centre, distance_to_segment, off_axis
from referee.geometry.tunnels import Section, TunnelSpot
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.combat.sighting import footing
from referee.rules.dirtside.scenario import BugHole, Mine
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.network import NOWHERE, hole_at, lay_tunnel, network, occupants, put_below
from referee.rules.dirtside.units.brains import brain_units, swarms
from referee.rules.dirtside.units.elements import baseline, battle, from_baseline, humans, is_bug, with_role

_MARGIN = 3.0
_TRIES = 12
"""Each hole is the best spaced of so many random spots."""
_ROOMY = 12.0
"""Room beyond this counts for nothing. Otherwise every hole would be put in a corner."""
_SPUR = 6.0


def reach_of_network(play: DirtPlay) -> float:
    """How far from the Bugs' own edge their tunnels may run."""
    state = play.state
    across = state.depth if baseline(play, BUGS) in ("north", "south") else state.width
    reaches = {"anywhere": across, "rear": across / 3, "battle-area": 2 * across / 3}
    return reaches.get(battle(play).zone, play.book.rules.tunnels.attackers_reach)


def _between(play: DirtPlay, low: float, high: float) -> float:
    """To half an inch, so that it can be measured out on a real table."""
    steps = max(math.floor((high - low) * 2), 0)
    return math.ceil(low * 2) / 2 + play.streams.below(max(steps, 1), "network") / 2


def _spot(play: DirtPlay, along: float, depth: float) -> Point:
    edge = baseline(play, BUGS)
    start, end = ends(play.ground, edge)
    return start.toward(end, along).step(inward(edge), depth)


def _frontage(play: DirtPlay) -> float:
    return Point.distance(*ends(play.ground, baseline(play, BUGS)))


def _suits_a_hole(play: DirtPlay, spot: Point) -> bool:
    ground, reach = play.ground, play.book.rules.holes.found_within + 1
    barred = (f for f in ground.features if any(way == "barred" for way in f.kind.crossing.values()))
    return not (
        footing(ground, spot).deep
        or any(feature.shape.distance(spot) < 2 for feature in barred)
        or any(element.at.distance(spot) < reach for element in humans(play))
    )


def _is_apart(spot: Point, others: Sequence[Point]) -> bool:
    """A hole on the line between two others would join their tunnel, and link to too many."""
    lines = [*((spot, a, b) for a, b in combinations(others, 2)), *((a, spot, b) for a, b in permutations(others, 2))]
    return spot not in others and all(distance_to_segment(*line) > 0.05 for line in lines)


def _scatter_holes(play: DirtPlay, count: int) -> list[Point]:
    spots: list[Point] = []
    markers, width, depth = (
        [marker.at for marker in play.state.objectives],
        _frontage(play),
        reach_of_network(play),
    )

    def merit(spot: Point) -> tuple[bool, float]:
        return _suits_a_hole(play, spot), min([_ROOMY, *map(spot.distance, (*spots, *markers))])

    for _ in range(count):
        tries = [
            _spot(play, _between(play, _MARGIN, width - _MARGIN), _between(play, min(_MARGIN, depth / 2), depth - 1))
            for _ in range(_TRIES)
        ]
        spots += islice((spot for spot in sorted(tries, key=merit, reverse=True) if _is_apart(spot, spots)), 1)
    return spots


def _lay_ring(play: DirtPlay, holes: int, sections: int) -> None:
    """Each hole links to two others at most. Dead ends make up any more room that is needed."""
    spots = _scatter_holes(play, holes)
    for spot in spots:
        lay_fixture(play, "holes", BugHole(name=spare_name(play, "h"), at=spot))
    ring = sorted(spots, key=centre(spots).bearing)
    links = list(pairwise([*ring, ring[0]] if len(ring) > 2 else ring))
    for start, end in play.streams.shuffled(links, "network"):
        lay_tunnel(play, start, end)
    for number in range(sections - len(links)):
        _lay_spur(play, ring[number % len(ring)])


def _lay_spur(play: DirtPlay, start: Point) -> None:
    taken = [start.bearing(leg.end) for leg in network(play.state).ways_on(TunnelSpot("", start))]
    others = [hole.at for hole in play.state.holes if hole.at != start]
    turn, reach = play.streams.below(360, "network"), reach_of_network(play)
    for length, step in product((_SPUR, _SPUR / 4), range(0, 360, 10)):
        end = start.step(turn + step, length)
        inside = play.ground.holds(end) and from_baseline(play, BUGS, end) <= reach
        free = all(off_axis(turn + step, bearing) > 5 for bearing in taken)
        if inside and free and not any(Section("", start, end).holds(at) for at in others):
            lay_tunnel(play, start, end)
            return
    raise Refusal("There is no room for so many tunnels. Give the network more holes, or the Bugs fewer units.")


def _lay_saps(play: DirtPlay, sections: int) -> None:
    """Attackers begin with dead ends that run in from their own edge."""
    pitch, reach = (_frontage(play) - 2 * _MARGIN) / sections, reach_of_network(play)
    for number in range(sections):
        start = _MARGIN + pitch * number
        along = _between(play, start, start + pitch) if pitch >= 1 else start
        lay_tunnel(play, _spot(play, along, 0), _spot(play, along, _between(play, reach * 2 / 3, reach)))


def _tunnel_spot_in(play: DirtPlay, section: Section, *, ready: bool) -> TunnelSpot:
    """A unit waits at a face or close to a hole. A Brain keeps well back from either."""
    start, end = play.streams.shuffled([section.start, section.end], "network")
    if not hole_at(play.state, start):
        start, end = end, start
    if not ready:
        return TunnelSpot(section.name, start.toward(end, section.length * _between(play, 3, 7) / 10))
    if not hole_at(play.state, start):
        return TunnelSpot(section.name, section.end)
    return TunnelSpot(section.name, start.toward(end, min(_between(play, 2.5, 5), section.length / 2)))


def put_in_tunnels(play: DirtPlay, units: list[list[Element]]) -> None:
    """Each goes to one of the emptiest sections."""
    brains = brain_units(play)
    for unit in units:
        sections = play.streams.shuffled(list(network(play.state).sections.values()), "network")
        if unit[0].unit in brains:
            homes = {element.tunnel for element in with_role(play, play.state.on_table(), "brain")}
            section = min(sections, key=lambda section: section.name in homes, default=None)
        else:
            section = min(sections, key=lambda s: len(occupants(play, play.state, s.name)), default=None)
        if section:
            put_below(play, unit, _tunnel_spot_in(play, section, ready=unit[0].unit not in brains))


def clear_network(play: DirtPlay) -> list[list[Element]]:
    """Returns the units that are left waiting for a tunnel."""
    play.update(holes=(), tunnels=(), mines=(), traffic={})
    buried = [unit for unit in play.state.by_unit().values() if unit[0].below and is_bug(play, unit[0])]
    for unit in buried:
        put_below(play, unit, NOWHERE)
    return buried


def lay_at_random(play: DirtPlay) -> None:
    buried, plan, rules = clear_network(play), play.scenario.network, play.book.rules
    units = max(len(swarms(play)), 1)
    sections = math.ceil(units / rules.tunnels.at_start)
    if battle(play).zone == "baseline":
        _lay_saps(play, sections)
    else:
        _lay_ring(play, plan.holes or math.ceil(units / 2), sections)
    put_in_tunnels(play, buried)
    if "mines" in play.scenario.nukes and play.state.holes:
        for _ in range(len(brain_units(play)) // rules.allowances.brains_per_mine):
            hole = play.streams.shuffled(play.state.holes, "network")[0]
            # On the way that the enemy will come, and too far out to close the hole.
            at = hole.at.step(inward(baseline(play, BUGS)) + _between(play, -45, 45), _between(play, 3, 6))
            x, y = play.ground.clamp(at, 1)
            lay_fixture(play, "mines", Mine(name=spare_name(play, "mine"), at=Point(round(x), round(y))))


@command(
    Kind.CORRECTION,
    "network random",
    "network clear",
    examples=["network random", "network clear"],
    by=keeper_in_set_up,
    secret=True,
)
def network_(play: DirtPlay, clear: bool = False) -> None:
    """Replace the Bugs' holes, tunnels and mines with a new legal layout, or clear them away.

    After `clear`, lay your own with `hole`, `tunnel` and `mine`. The units go into tunnels as those are laid,
    and `bury` moves them.
    """
    if play.state.turn and not play.scenario.free_play:
        raise Refusal("The game has begun. Correct the network with hole, tunnel, place and remove.")
    if any(element.below for element in humans(play)):
        raise Refusal("There are humans in the tunnels. Bring them up first, with unearth.")
    if clear:
        clear_network(play)
        play.say("The network is cleared. Lay holes and tunnels, and check them with forces.")
    else:
        lay_at_random(play)
        state = play.state
        play.say(f"Laid at random: holes {len(state.holes)}, tunnels {len(state.tunnels)}, mines {len(state.mines)}.")
