"""Moving in the tunnels."""

import math
from collections.abc import Callable, Sequence

from referee.common.errors import Refusal
from referee.engine.commands.names import Party, Place
from referee.engine.rulings import Measurement, Ruling, mark
from referee.geometry.notation import compass, inches
from referee.geometry.points import off_axis
from referee.geometry.tunnels import JOINED, TunnelRoute, TunnelSpot
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.combat.mines import ambush_below, spring
from referee.rules.dirtside.morale.reaction import will_move
from referee.rules.dirtside.state import DirtPlay, DirtState, Element, Tunnel
from referee.rules.dirtside.turn.activation import name_and_verb
from referee.rules.dirtside.underground.discovery import explore, find_from_below
from referee.rules.dirtside.underground.knowledge import audience_for
from referee.rules.dirtside.underground.network import (
    by_tunnel_spot,
    hole_at,
    network,
    occupants,
    require_a_tunnel,
    tunnel_spot_near,
)
from referee.rules.dirtside.units.elements import change_unit, factors_left, is_bug

_WIDEST_TURN = 67.5
"""A direction picks the tunnel that leads nearest to it, if one is within this angle."""
_IN_A_TUNNEL = 0.5

Finder = Callable[[TunnelSpot], TunnelRoute]
"""Gives the way that a group at this spot means to go."""


def rate_below(play: DirtPlay, element: Element) -> float:
    rules = play.book.rules
    rate: float = getattr(rules.movement, rules.tunnels.bugs if is_bug(play, element) else rules.tunnels.humans)
    return max(rate, getattr(rules.movement, rules.worker_contact.going)) if element.held else rate


def reach_below(play: DirtPlay, element: Element) -> float:
    """In slow going, factors that do not buy a whole inch are lost."""
    rate = rate_below(play, element)
    reach = factors_left(play, element) / rate
    return math.floor(reach + 1e-6) if rate > 1 else reach


def _map_of(play: DirtPlay, mover: Element) -> DirtState:
    """Humans can make only for where they have been, whoever types the order."""
    return play.state if is_bug(play, mover) else play.public


def tunnel_spot_of(play: DirtPlay, mover: Element, target: Party[Element] | Place) -> TunnelSpot | None:
    """The place below that a target means, if it means one."""
    state = _map_of(play, mover)
    if isinstance(target, Party):
        below = [element for element in target.models if element.below]
        return min(below, key=lambda element: element.at.distance(mover.at)).tunnel_spot if below else None
    if isinstance(target.fixture, Tunnel) and (section := network(state).sections.get(target.name)):
        return TunnelSpot(section.name, max(section.start, section.end, key=mover.at.distance))
    return tunnel_spot_near(state, target.at, _IN_A_TUNNEL)


def way_to(play: DirtPlay, mover: Element, goal: TunnelSpot, name: str) -> Finder:
    def find(start: TunnelSpot) -> TunnelRoute:
        if way := network(_map_of(play, mover)).way(start, goal):
            return way
        known = "" if is_bug(play, mover) else "known "
        require_a_tunnel(play, [mover])
        raise Refusal(f"No {known}tunnel leads from {mover.unit} to {name}. Give a direction, or use exit.")

    return find


def way_heading(play: DirtPlay, mover: Element, bearing: float, distance: float | None) -> Finder:
    """Along the one section that leads that way, to its end or for the distance."""

    def find(start: TunnelSpot) -> TunnelRoute:
        ways = {leg.start.bearing(leg.end): leg for leg in network(play.state).ways_on(start)}
        best = min(ways, key=lambda way: off_axis(way, bearing), default=None)
        if best is None or off_axis(best, bearing) > _WIDEST_TURN:
            choices = " or ".join(dict.fromkeys(map(compass, ways)))
            cure = f"It can go {choices}." if ways else "There is none here; use exit."
            raise Refusal(f"No tunnel leads {compass(bearing)} from {mover.unit}. {cure}")
        return TunnelRoute(start, [ways[best]]).cut(math.inf if distance is None else distance)

    return find


def as_far_as_it_can(
    play: DirtPlay, group: Sequence[Element], way: TunnelRoute, reach: float | None = None
) -> TunnelRoute:
    """At the pace of its slowest, and never past an enemy."""
    side, contact = play.side(group[0]), play.book.rules.tunnels.contact
    reach = min(reach_below(play, element) for element in group) if reach is None else reach
    enemies = list(by_tunnel_spot(e for e in play.state.on_table() if e.layer == "below" and play.side(e) != side))
    met = network(play.state).first_met(way.cut(reach + contact), enemies)
    return way.cut(reach if met is None else min(reach, max(met - contact, 0)))


def go_along(play: DirtPlay, group: Sequence[Element], way: TunnelRoute, *, ends_move: bool) -> None:
    changes = {"at": way.end.at, "tunnel": way.end.section, "moved": ends_move}
    spent = {e.name: round(e.spent + way.length * rate_below(play, e), 6) for e in group}
    play.change_each({name: {**changes, "spent": factors} for name, factors in spent.items()})
    if not is_bug(play, group[0]):
        explore(play, way.legs)
        for point in way.points:
            find_from_below(play, group[0], point)
    elif way.length and 2 * len(group) > len(play.state.on_table(group[0].unit)):
        change_unit(play, group[0].unit, digging=None)


def can_get_to(play: DirtPlay, movers: Sequence[Element], goal: TunnelSpot, name: str) -> bool:
    """With what is left of their move."""
    groups = by_tunnel_spot(movers).items()
    ways = (
        as_far_as_it_can(play, group, way_to(play, group[0], goal, name)(tunnel_spot)) for tunnel_spot, group in groups
    )
    return any(way.end.at.distance(goal.at) < JOINED for way in ways)


def crawl(
    play: DirtPlay, movers: Sequence[Element], find: Finder, *, wanted: float | None = None, ends_move: bool = True
) -> bool:
    """Moves those below, each group along its own way. `wanted` is a distance that was asked for exactly.

    Returns False if they fail their reaction test, or a mine stops them.
    """
    groups, ways = by_tunnel_spot(movers), {}
    for tunnel_spot, group in groups.items():
        way, reach = find(tunnel_spot), min(reach_below(play, element) for element in group)
        if wanted is not None and wanted > reach + 1e-6:
            rate = rate_below(play, group[0])
            verdict = f"{group[0].unit} can go {inches(reach)} in a tunnel, at {rate:g} factors an inch."
            play.breach(verdict, "tunnels", cure="Give the direction alone")
            reach = wanted
        ways[tunnel_spot] = as_far_as_it_can(play, group, way, reach)
        _require_room(play, group[0], ways[tunnel_spot].end)
    if not will_move(
        play, movers, {e.name: ways[tunnel_spot].end.at for tunnel_spot, group in groups.items() for e in group}
    ):
        return False
    for tunnel_spot, group in groups.items():
        if ambush := ambush_below(play, group[0], ways[tunnel_spot]):
            ways[tunnel_spot] = ways[tunnel_spot].cut(ambush.along)
        # Even a bug that the humans can see may move out of sight, so its move is kept secret.
        audience = BUGS if is_bug(play, group[0]) else audience_for(play, group)
        play.rule(_ruling(play, group, ways[tunnel_spot]), audience=audience)
        go_along(play, group, ways[tunnel_spot], ends_move=ends_move and not ambush)
        if ambush:
            spring(play, ambush)
            return False
    return True


def _require_room(play: DirtPlay, mover: Element, end: TunnelSpot) -> None:
    others = occupants(play, _map_of(play, mover), end.section) - {mover.unit}
    most = play.book.rules.tunnels.capacity
    if end.section not in ("", mover.tunnel) and len(others) >= most:
        play.breach(f"{end.section} already holds {most} units.", "tunnels", cure="Stop short of it")


def _ruling(play: DirtPlay, group: Sequence[Element], way: TunnelRoute) -> Ruling:
    hole = hole_at(play.state, way.end.at)
    where = f"the foot of {hole.name}" if hole else str(way.end.at)
    reach = min(reach_below(play, element) for element in group)
    return Ruling(
        verdict=f"{name_and_verb(play, group, 'goes', 'go')} {inches(way.length)} below ground, to {where}.",
        rules=("tunnels",),
        measurements=(Measurement(what="Along the tunnels", value=way.length, limit=reach),),
        marks=(mark("path", *way.points),),
    )
