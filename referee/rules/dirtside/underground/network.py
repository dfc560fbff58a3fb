"""The Bugs' holes and tunnels, and who is in them."""

from collections.abc import Iterable, Sequence

from referee.common.errors import Refusal
from referee.common.memo import by_identity
from referee.engine.builtin.layout import lay_fixture, replace_fixture
from referee.engine.commands.names import spare_name
from referee.geometry.points import Point
from referee.geometry.tunnels import JOINED, Network, Section, TunnelSpot
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay, DirtState, Element, Tunnel
from referee.rules.dirtside.units.elements import is_bug, role

_SHORTEST = 0.1
_SNAP = 2.0
"""An element that is placed this near to a tunnel is put in it."""
NOWHERE = TunnelSpot("", Point(0, 0))
"""Where bugs wait until a tunnel is laid for them."""


def network(state: DirtState) -> Network:
    return _network_of(state.tunnels)


@by_identity(8)
def _network_of(tunnels: Sequence[Tunnel]) -> Network:
    return Network(tunnel.section for tunnel in tunnels)


def hole_at(state: DirtState, point: Point) -> BugHole | None:
    return next((hole for hole in state.holes if hole.at.distance(point) < JOINED), None)


def by_tunnel_spot(elements: Iterable[Element]) -> dict[TunnelSpot, list[Element]]:
    groups: dict[TunnelSpot, list[Element]] = {}
    for element in elements:
        groups.setdefault(element.tunnel_spot, []).append(element)
    return groups


def main_body(elements: Iterable[Element]) -> tuple[TunnelSpot, list[Element]]:
    """The largest group of them, and where it is."""
    return max(by_tunnel_spot(elements).items(), key=lambda group: len(group[1]))


def occupants(play: DirtPlay, state: DirtState, section: str) -> set[str]:
    """The units that count against its capacity."""
    return {e.unit for e in state.on_table() if e.below and e.tunnel == section and role(play, e) != "brain"}


def in_contact_below(play: DirtPlay, one: TunnelSpot, other: TunnelSpot) -> bool:
    return network(play.state).distance(one, other, play.book.rules.tunnels.contact) is not None


def is_in_a_tunnel(state: DirtState, tunnel_spot: TunnelSpot) -> bool:
    tunnel = next((tunnel for tunnel in state.tunnels if tunnel.name == tunnel_spot.section), None)
    return (
        tunnel.section.holds(tunnel_spot.at)
        if tunnel
        else not tunnel_spot.section and bool(hole_at(state, tunnel_spot.at))
    )


def tunnel_spot_near(state: DirtState, point: Point, reach: float = _SNAP) -> TunnelSpot | None:
    tunnel_spots = [*filter(None, [network(state).nearest(point)]), *(TunnelSpot("", hole.at) for hole in state.holes)]
    return min(
        (b for b in tunnel_spots if b.at.distance(point) <= reach), key=lambda b: b.at.distance(point), default=None
    )


def put_below(play: DirtPlay, elements: Sequence[Element], tunnel_spot: TunnelSpot) -> None:
    play.change_all(elements, below=True, tunnel=tunnel_spot.section, at=tunnel_spot.at, off_table=False, dug_in=False)
    hole = hole_at(play.state, tunnel_spot.at)
    play.change_all([play.latest(e) for e in elements if not is_bug(play, e)], came_down=hole.name if hole else "")


def require_a_new_line(play: DirtPlay, start: Point, end: Point) -> None:
    if twin := next((t for t in play.state.tunnels if t.section.overlaps(Section("", start, end))), None):
        raise Refusal(f"{twin.name} already runs that way. Use it, or choose another line.")


def lay_tunnel(play: DirtPlay, start: Point, end: Point, name: str = "") -> Tunnel:
    if start.distance(end) < _SHORTEST:
        raise Refusal("A tunnel needs two different ends. Name two holes, or a hole and a point.")
    if not play.ground.holds(end):
        raise Refusal(f"{end} is off the table. End the tunnel on it.")
    tunnel = Tunnel(name=name or spare_name(play, "tun"), at=start, to=end)
    lay_fixture(play, "tunnels", tunnel)
    return tunnel


def split(play: DirtPlay, name: str, point: Point) -> None:
    """Makes two sections of one, at a point along it."""
    tunnel = next(tunnel for tunnel in play.state.tunnels if tunnel.name == name)
    at, (start, end) = tunnel.at.distance(point), tunnel.explored or (0, 0)
    second = Tunnel(
        name=spare_name(play, "tun"),
        at=point,
        to=tunnel.to,
        explored=(max(start - at, 0), end - at) if end > at else None,
    )
    replace_fixture(play, name, tunnel.but(to=point, explored=(start, min(end, at)) if start < min(end, at) else None))
    lay_fixture(play, "tunnels", second)
    inside = (element for element in play.state.on_table() if element.below and element.tunnel == name)
    play.change_all([e for e in inside if tunnel.at.distance(e.at) > at + JOINED], tunnel=second.name)


def join_at(play: DirtPlay, *points: Point) -> None:
    """Makes a junction at each point, by dividing any tunnel that runs through it."""
    for point in points:
        for section in (tunnel.section for tunnel in play.state.tunnels):
            if section.holds(point) and not section.ends_at(point):
                split(play, section.name, point)


def join_holes(play: DirtPlay) -> None:
    join_at(play, *(hole.at for hole in play.state.holes))


def follow_holes(play: DirtPlay, before: DirtState) -> None:
    """When a hole is put somewhere else, its tunnels and all that is in them go with it."""
    was = {hole.name: hole.at for hole in before.holes}
    for hole in play.state.holes:
        if (old := was.get(hole.name, hole.at)) == hole.at:
            continue
        below = [element for element in play.state.on_table() if element.below]
        for tunnel in [tunnel for tunnel in play.state.tunnels if tunnel.section.ends_at(old)]:
            moved = tunnel.but(**{"at" if tunnel.at.distance(old) < JOINED else "to": hole.at})
            if moved.section.length < _SHORTEST:
                raise Refusal(f"{hole.name} would be on top of the next hole. Choose another point.")
            stretch = moved.section.length / tunnel.section.length
            explored = tunnel.explored and (tunnel.explored[0] * stretch, tunnel.explored[1] * stretch)
            replace_fixture(play, tunnel.name, moved.but(explored=explored))
            for tunnel_spot, group in by_tunnel_spot(e for e in below if e.tunnel == tunnel.name).items():
                play.change_all(group, at=moved.at.toward(moved.to, tunnel.at.distance(tunnel_spot.at) * stretch))
            for mine in play.state.mines:
                if mine.below and tunnel.section.holds(mine.at):
                    at = moved.at.toward(moved.to, tunnel.at.distance(mine.at) * stretch)
                    replace_fixture(play, mine.name, mine.but(at=at))
        play.change_all([e for e in below if not e.tunnel and e.at.distance(old) < JOINED], at=hole.at)


def roomiest(play: DirtPlay, sections: Iterable[Section]) -> Section | None:
    return min(sections, key=lambda section: len(occupants(play, play.state, section.name)), default=None)


def require_a_tunnel(play: DirtPlay, unit: Sequence[Element]) -> None:
    if any(element.below and not is_in_a_tunnel(play.state, element.tunnel_spot) for element in unit):
        raise Refusal(f"{unit[0].unit} has no tunnel yet. Lay one with tunnel, or type network random.")
