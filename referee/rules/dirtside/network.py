"""The Bugs' holes and tunnels, and who is in them."""

from collections.abc import Iterable, Sequence

from referee.common.errors import Refusal
from referee.engine.layout import lay_fixture, replace_fixture
from referee.engine.names import spare_name
from referee.rules.dirtside.elements import is_bug, role
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import Battle, DirtState, Element, Tunnel
from referee.table.geometry import Point
from referee.table.tunnels import JOINED, Berth, Network, Section

_SHORTEST = 0.1
_SNAP = 2.0
"""An element that is placed this near to a tunnel is put in it."""


def network(state: DirtState) -> Network:
    return Network(tunnel.section for tunnel in state.tunnels)


def hole_at(state: DirtState, point: Point) -> BugHole | None:
    return next((hole for hole in state.holes if hole.at.distance(point) < JOINED), None)


def by_berth(elements: Iterable[Element]) -> dict[Berth, list[Element]]:
    groups: dict[Berth, list[Element]] = {}
    for element in elements:
        groups.setdefault(element.berth, []).append(element)
    return groups


def occupants(battle: Battle, state: DirtState, section: str) -> set[str]:
    """The units that count against its capacity."""
    return {e.unit for e in state.on_table() if e.below and e.tunnel == section and role(battle, e) != "brain"}


def in_contact_below(battle: Battle, one: Berth, other: Berth) -> bool:
    return network(battle.state).distance(one, other, battle.book.rules.tunnels.contact) is not None


def is_berthed(state: DirtState, berth: Berth) -> bool:
    tunnel = next((tunnel for tunnel in state.tunnels if tunnel.name == berth.section), None)
    return tunnel.section.holds(berth.at) if tunnel else not berth.section and bool(hole_at(state, berth.at))


def berth_near(state: DirtState, point: Point, reach: float = _SNAP) -> Berth | None:
    berths = [*filter(None, [network(state).nearest(point)]), *(Berth("", hole.at) for hole in state.holes)]
    return min((b for b in berths if b.at.distance(point) <= reach), key=lambda b: b.at.distance(point), default=None)


def put_below(battle: Battle, elements: Sequence[Element], berth: Berth) -> None:
    battle.change_all(elements, below=True, tunnel=berth.section, at=berth.at, off_table=False, dug_in=False)


def lay_tunnel(battle: Battle, start: Point, end: Point, name: str = "") -> Tunnel:
    if start.distance(end) < _SHORTEST:
        raise Refusal("A tunnel needs two different ends. Name two holes, or a hole and a point.")
    if not battle.ground.holds(end):
        raise Refusal(f"{end} is off the table. End the tunnel on it.")
    if twin := next((t for t in battle.state.tunnels if t.section.ends_at(start) and t.section.ends_at(end)), None):
        raise Refusal(f"{twin.name} already joins those. Choose other ends.")
    tunnel = Tunnel(name=name or spare_name(battle, "tun"), at=start, to=end)
    lay_fixture(battle, "tunnels", tunnel)
    return tunnel


def split(battle: Battle, name: str, point: Point) -> None:
    """Makes two sections of one, at a point along it."""
    tunnel = next(tunnel for tunnel in battle.state.tunnels if tunnel.name == name)
    at, (start, end) = tunnel.at.distance(point), tunnel.explored or (0, 0)
    second = Tunnel(
        name=spare_name(battle, "tun"),
        at=point,
        to=tunnel.to,
        explored=(max(start - at, 0), end - at) if end > at else None,
    )
    replace_fixture(
        battle, name, tunnel.but(to=point, explored=(start, min(end, at)) if start < min(end, at) else None)
    )
    lay_fixture(battle, "tunnels", second)
    inside = (element for element in battle.state.on_table() if element.below and element.tunnel == name)
    battle.change_all([e for e in inside if tunnel.at.distance(e.at) > at + JOINED], tunnel=second.name)


def join_holes(battle: Battle) -> None:
    """A hole part of the way along a tunnel divides it."""
    for hole in battle.state.holes:
        for section in (tunnel.section for tunnel in battle.state.tunnels):
            if section.holds(hole.at) and not section.ends_at(hole.at):
                split(battle, section.name, hole.at)


def follow_holes(battle: Battle, before: DirtState) -> None:
    """When a hole is put somewhere else, its tunnels and all who are in them go with it."""
    was = {hole.name: hole.at for hole in before.holes}
    for hole in battle.state.holes:
        if (old := was.get(hole.name, hole.at)) == hole.at:
            continue
        below = [element for element in battle.state.on_table() if element.below]
        for tunnel in [tunnel for tunnel in battle.state.tunnels if tunnel.section.ends_at(old)]:
            moved = tunnel.but(**{"at" if tunnel.at.distance(old) < JOINED else "to": hole.at})
            if moved.section.length < _SHORTEST:
                raise Refusal(f"{hole.name} would be on top of the next hole. Choose another point.")
            stretch = moved.section.length / tunnel.section.length
            explored = tunnel.explored and (tunnel.explored[0] * stretch, tunnel.explored[1] * stretch)
            replace_fixture(battle, tunnel.name, moved.but(explored=explored))
            for berth, group in by_berth(e for e in below if e.tunnel == tunnel.name).items():
                battle.change_all(group, at=moved.at.toward(moved.to, tunnel.at.distance(berth.at) * stretch))
        battle.change_all([e for e in below if not e.tunnel and e.at.distance(old) < JOINED], at=hole.at)


def roomiest(battle: Battle, sections: Iterable[Section]) -> Section | None:
    return min(sections, key=lambda section: len(occupants(battle, battle.state, section.name)), default=None)


def rehouse(battle: Battle) -> None:
    """Keeps all who are below in some tunnel, after a correction has moved them or it.

    During set-up, bugs whose tunnel has gone wait for a new one.
    """
    state = battle.state
    for berth, group in by_berth(e for e in state.on_table() if e.below and not e.carrier).items():
        if is_berthed(state, berth):
            continue
        waiting = not berth.section and not state.turn
        if not waiting and (near := berth_near(state, berth.at)):
            put_below(battle, group, near)
        elif state.turn or not is_bug(battle, group[0]) or berth.section in network(state).sections:
            raise Refusal(f"{group[0].unit} would be below ground with no tunnel round it. Use bury or unearth on it.")
        else:
            for unit in dict.fromkeys(element.unit for element in group):
                _find_room(battle, [element for element in group if element.unit == unit])


def _find_room(battle: Battle, unit: Sequence[Element]) -> None:
    section, most = roomiest(battle, network(battle.state).sections.values()), battle.book.rules.tunnels.at_start
    if section and (role(battle, unit[0]) == "brain" or len(occupants(battle, battle.state, section.name)) < most):
        put_below(battle, unit, Berth(section.name, section.start.toward(section.end, section.length / 2)))
    elif unit[0].tunnel:
        put_below(battle, unit, Berth("", Point(0, 0)))
