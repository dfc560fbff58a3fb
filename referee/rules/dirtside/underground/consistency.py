"""The shared corrections know nothing of tunnels. These put the tunnels, and those in them, right afterwards."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.forces import stand_clear
from referee.geometry.tunnels import TunnelSpot
from referee.rules.dirtside.state import DirtPlay, DirtState, Element
from referee.rules.dirtside.underground.network import (
    NOWHERE,
    by_tunnel_spot,
    is_in_a_tunnel,
    network,
    occupants,
    put_below,
    roomiest,
    tunnel_spot_near,
)
from referee.rules.dirtside.units.elements import change_unit, is_bug, role


def follow_names(play: DirtPlay, before: DirtState) -> None:
    """Whatever refers to a renamed unit, hole or tunnel takes the new name. A rename keeps its place in the list."""
    state = play.state
    if state.units.keys() != before.units.keys() and len(state.models) == len(before.models):
        models, units = _renamed(list(before.models), list(state.models)), _renamed([*before.units], [*state.units])
        play.change_each({e.name: {"carrier": models[e.carrier]} for e in state.on_table() if e.carrier in models})
        play.update(active=tuple(models.get(name, name) for name in state.active))
        for name, unit in state.units.items():
            change_unit(play, name, brain=units.get(unit.brain, unit.brain))
    if holes := _renamed([hole.name for hole in before.holes], [hole.name for hole in state.holes]):
        play.update(traffic={holes.get(name, name): count for name, count in state.traffic.items()})
    if tunnels := _renamed([tunnel.name for tunnel in before.tunnels], [tunnel.name for tunnel in state.tunnels]):
        play.change_each({e.name: {"tunnel": tunnels[e.tunnel]} for e in state.on_table() if e.tunnel in tunnels})
        strikes = (s.but(tunnel=tunnels[s.tunnel]) if s.tunnel and s.tunnel in tunnels else s for s in state.strikes)
        play.update(strikes=tuple(strikes))


def _renamed(was: Sequence[str], now: Sequence[str]) -> dict[str, str]:
    if len(was) != len(now) or was == now:
        return {}
    return {old: new for old, new in zip(was, now, strict=True) if old not in now and new not in was}


def keep_on_the_table(play: DirtPlay) -> None:
    """A tunnel's far end is not among the places that `table` checks."""
    if off := [tunnel.name for tunnel in play.state.tunnels if not play.ground.holds(tunnel.to)]:
        name = off[0] if off[0] in play.known.names() else "something hidden"
        raise Refusal(f"That would leave {name} off the table. Remove it first.")


def keep_in_tunnels(play: DirtPlay, before: DirtState) -> None:
    """Keeps all who are below in some tunnel."""
    below = [element for element in play.state.on_table() if element.layer == "below"]
    for tunnel_spot, group in by_tunnel_spot(below).items():
        # Where a human may be placed must not tell the players of a tunnel.
        placed = [e for e in group if (old := before.models.get(e.name)) and old.below and old.at != e.at]
        state = play.known if any(not is_bug(play, element) for element in placed) else play.state
        if not is_in_a_tunnel(state, tunnel_spot):
            for unit in dict.fromkeys(element.unit for element in group):
                _put_somewhere(play, before, state, [element for element in group if element.unit == unit])


def _put_somewhere(play: DirtPlay, before: DirtState, state: DirtState, unit: Sequence[Element]) -> None:
    """During set-up, bugs whose tunnel has gone wait for a new one."""
    first, setting_up = unit[0], not play.state.turn
    has_no_tunnel = is_bug(play, first) and first.tunnel not in network(state).sections
    if has_no_tunnel and (first.tunnel_spot == NOWHERE or (setting_up and not first.tunnel)):
        _find_room(play, unit)
    elif near := tunnel_spot_near(state, first.at):
        put_below(play, unit, near)
    elif has_no_tunnel and setting_up:
        _find_room(play, unit)
    elif all((old := before.models.get(element.name)) and old.fate for element in unit):
        play.change_all(unit, below=False, tunnel="", seen=False)
        stand_clear(play, [play.latest(element) for element in unit])
        play.say(f"There is no tunnel there, so {first.unit} is on the surface. To put it below, use bury.")
    else:
        raise Refusal(f"{first.unit} would be below ground with no tunnel round it. Use bury or unearth on it.")


def _find_room(play: DirtPlay, unit: Sequence[Element]) -> None:
    section, most = roomiest(play, network(play.state).sections.values()), play.book.rules.tunnels.at_start
    if section and (role(play, unit[0]) == "brain" or len(occupants(play, play.state, section.name)) < most):
        put_below(play, unit, TunnelSpot(section.name, section.start.toward(section.end, section.length / 2)))
    elif unit[0].tunnel_spot != NOWHERE:
        put_below(play, unit, NOWHERE)
