"""Falling back from a close assault, on the surface or in a tunnel."""

from collections.abc import Sequence

from referee.engine.rulings import Ruling
from referee.geometry.notation import inches
from referee.geometry.points import Point, centre, off_axis, within
from referee.geometry.tunnels import TunnelRoute, TunnelSpot
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.state import IN_THE_OPEN, DirtPlay, Element
from referee.rules.dirtside.underground.discovery import find_holes
from referee.rules.dirtside.underground.holes import first_in_line, surface
from referee.rules.dirtside.underground.knowledge import announce_first, unit_does
from referee.rules.dirtside.underground.network import by_tunnel_spot, hole_at, network
from referee.rules.dirtside.underground.tunnel_moves import as_far_as_it_can, go_along, rate_below
from referee.rules.dirtside.units.elements import change_unit, is_bug, move_factor, on_layer


def fall_back(play: DirtPlay, unit: str, enemies: Sequence[Element], rules: tuple[str, ...], *, below: bool) -> None:
    change_unit(play, unit, under_fire=True)
    movers = [e for e in on_layer(play.state.on_table(unit), "below" if below else "surface") if not e.immobilised]
    if not movers:
        return
    enemies, start = [play.latest(enemy) for enemy in enemies], centre(mover.at for mover in movers)
    factors = min(move_factor(play, mover) for mover in movers) / 2
    if below:
        for group in by_tunnel_spot(movers).values():
            _retreat_below(play, group, enemies, factors)
    else:
        _retreat(play, movers, centre(enemy.at for enemy in enemies), factors)
    moved = [play.latest(mover) for mover in movers]
    end, climbed = centre(mover.at for mover in moved), below and on_layer(moved, "surface")
    how = "out of the tunnel" if climbed else inches(start.distance(end))
    verdict = f"{unit_does(play, unit, 'falls', 'fall')} back {how} to {end}, Under Fire."
    announce_first(play, Ruling(verdict=verdict, rules=rules), tone="warning")


def _retreat(play: DirtPlay, movers: Sequence[Element], threat: Point, factors: float) -> None:
    """As far as the factors go, but the least distance is made whatever the going."""
    least, rules = play.book.rules.close_assault.retreat, play.book.rules.movement
    move = DirtMove(play, movers, factors=lambda play, element: factors)
    away = threat.bearing(move.middle)
    routes = move.in_step(move.middle.step(away, factors / rules.normal))
    if not within(least, move.middle.distance(centre(route.end for route in routes.values()))):
        move = DirtMove(play, movers, factors=lambda play, element: (least + 1) * rules.difficult)
        routes = move.in_step(move.middle.step(away, least))
    play.change_each({name: {"at": route.end, **IN_THE_OPEN} for name, route in routes.items()})
    if not is_bug(play, movers[0]):
        find_holes(play, routes)


def _retreat_below(play: DirtPlay, group: Sequence[Element], enemies: Sequence[Element], factors: float) -> None:
    """Those that get back to their hole with distance still to go climb out of it."""
    distance = max(play.book.rules.close_assault.retreat, factors / rate_below(play, group[0]))
    back = _way_back(play, group[0], enemies)
    way = as_far_as_it_can(play, group, back or _way_from(play, group[0], enemies), distance)
    go_along(play, group, way, ends_move=True)
    hole = hole_at(play.state, way.end.at)
    if back and hole and hole.open and not within(distance, way.length):
        surface(play, first_in_line(play, hole, [play.latest(element) for element in group]), hole)


def _way_back(play: DirtPlay, element: Element, enemies: Sequence[Element]) -> TunnelRoute | None:
    """To the hole that it came down, by tunnels that it knows. There is none if the enemy stands in the way."""
    hole = next((hole for hole in play.state.holes if hole.name == element.came_down), None)
    way = network(play.public).way(element.tunnel_spot, TunnelSpot("", hole.at)) if hole else None
    if not (hole and way) or not (hole.open or way.length):
        return None
    standing = list(by_tunnel_spot(enemy for enemy in enemies if not enemy.fate))
    return way if network(play.state).first_met(way, standing) is None else None


def _way_from(play: DirtPlay, element: Element, enemies: Sequence[Element]) -> TunnelRoute:
    toward = element.at.bearing(centre(enemy.at for enemy in enemies))
    ways = network(play.state).ways_on(element.tunnel_spot)
    away = max(ways, key=lambda leg: off_axis(leg.start.bearing(leg.end), toward), default=None)
    return TunnelRoute(element.tunnel_spot, [away] if away else [])
