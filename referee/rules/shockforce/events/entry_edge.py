"""The edge by which bugs arrive."""

import math
from functools import lru_cache, partial

from referee.geometry.edges import EDGES, Edge, nearest_on
from referee.geometry.points import Point, centre
from referee.geometry.terrain import Ground
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import Figure, ShockPlay


def note_the_start(play: ShockPlay) -> None:
    """The M.I.'s places are kept from the first time that they are seen, since the edge does not follow them about."""
    if not play.state.started_at:
        play.update(started_at=tuple(centre(f.at for f in squad) for squad in _squads(play)))


def _squads(play: ShockPlay) -> list[list[Figure]]:
    return [squad for squad in play.state.by_unit().values() if play.side(squad[0]) == MI]


def entry_edge(play: ShockPlay) -> Edge | None:
    scenario, starts = amended(play), play.state.started_at
    rule = scenario.reinforcements.edge
    if rule is None or rule in EDGES:
        return rule

    remoteness = partial(_remoteness, play.ground, starts)
    # An edge that the umpire has named outranks the figures, which may never have been moved on the laptop.
    zone = play.state.amendments.deployment.get(MI) if starts else scenario.deployment.get(MI)
    if not (zone and zone.edge) and rule == "furthest":
        return max(EDGES, key=remoteness)
    own = zone.edge if zone and zone.edge else min(EDGES, key=remoteness)
    return EDGES[(EDGES.index(own) + 2) % len(EDGES)]


@lru_cache(maxsize=32)
def _remoteness(ground: Ground, starts: tuple[Point, ...], edge: Edge) -> float:
    return math.fsum(at.distance(nearest_on(ground, edge, at)) for at in starts)
