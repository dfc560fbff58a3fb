"""Keeping the underground in one piece after a correction that knows nothing of it."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.forces import stand_clear
from referee.rules.dirtside.elements import change_unit, is_bug, role
from referee.rules.dirtside.network import (
    NOWHERE,
    berth_near,
    by_berth,
    is_berthed,
    network,
    occupants,
    put_below,
    roomiest,
)
from referee.rules.dirtside.state import Battle, DirtState, Element
from referee.table.tunnels import Berth


def follow_names(battle: Battle, before: DirtState) -> None:
    """Whatever refers to a renamed unit, hole or tunnel takes the new name. A rename keeps its place in the list."""
    state = battle.state
    if state.units.keys() != before.units.keys() and len(state.models) == len(before.models):
        models, units = _renamed(list(before.models), list(state.models)), _renamed([*before.units], [*state.units])
        battle.change_each({e.name: {"carrier": models[e.carrier]} for e in state.on_table() if e.carrier in models})
        battle.update(active=tuple(models.get(name, name) for name in state.active))
        for name, unit in state.units.items():
            change_unit(battle, name, brain=units.get(unit.brain, unit.brain))
    if holes := _renamed([hole.name for hole in before.holes], [hole.name for hole in state.holes]):
        battle.update(traffic={holes.get(name, name): count for name, count in state.traffic.items()})
    if tunnels := _renamed([tunnel.name for tunnel in before.tunnels], [tunnel.name for tunnel in state.tunnels]):
        battle.change_each({e.name: {"tunnel": tunnels[e.tunnel]} for e in state.on_table() if e.tunnel in tunnels})
        strikes = (s.but(tunnel=tunnels[s.tunnel]) if s.tunnel and s.tunnel in tunnels else s for s in state.strikes)
        battle.update(strikes=tuple(strikes))


def _renamed(was: Sequence[str], now: Sequence[str]) -> dict[str, str]:
    if len(was) != len(now) or was == now:
        return {}
    return {old: new for old, new in zip(was, now, strict=True) if old not in now and new not in was}


def keep_on_the_table(battle: Battle) -> None:
    """A tunnel's far end is not among the places that `table` checks."""
    if off := [tunnel.name for tunnel in battle.state.tunnels if not battle.ground.holds(tunnel.to)]:
        name = off[0] if off[0] in battle.known.names() else "something hidden"
        raise Refusal(f"That would leave {name} off the table. Remove it first.")


def rehouse(battle: Battle, before: DirtState) -> None:
    """Keeps all who are below in some tunnel."""
    below = [element for element in battle.state.on_table() if element.layer == "below"]
    for berth, group in by_berth(below).items():
        # Where a human may be placed must not tell the players of a tunnel.
        placed = [e for e in group if (old := before.models.get(e.name)) and old.below and old.at != e.at]
        state = battle.known if any(not is_bug(battle, element) for element in placed) else battle.state
        if not is_berthed(state, berth):
            for unit in dict.fromkeys(element.unit for element in group):
                _put_somewhere(battle, before, state, [element for element in group if element.unit == unit])


def _put_somewhere(battle: Battle, before: DirtState, state: DirtState, unit: Sequence[Element]) -> None:
    """During set-up, bugs whose tunnel has gone wait for a new one."""
    first, setting_up = unit[0], not battle.state.turn
    homeless = is_bug(battle, first) and first.tunnel not in network(state).sections
    if homeless and (first.berth == NOWHERE or (setting_up and not first.tunnel)):
        _find_room(battle, unit)
    elif near := berth_near(state, first.at):
        put_below(battle, unit, near)
    elif homeless and setting_up:
        _find_room(battle, unit)
    elif all((old := before.models.get(element.name)) and old.fate for element in unit):
        battle.change_all(unit, below=False, tunnel="", seen=False)
        stand_clear(battle, [battle.latest(element) for element in unit])
        battle.say(f"There is no tunnel there, so {first.unit} is on the surface. To put it below, use bury.")
    else:
        raise Refusal(f"{first.unit} would be below ground with no tunnel round it. Use bury or unearth on it.")


def _find_room(battle: Battle, unit: Sequence[Element]) -> None:
    section, most = roomiest(battle, network(battle.state).sections.values()), battle.book.rules.tunnels.at_start
    if section and (role(battle, unit[0]) == "brain" or len(occupants(battle, battle.state, section.name)) < most):
        put_below(battle, unit, Berth(section.name, section.start.toward(section.end, section.length / 2)))
    elif unit[0].berth != NOWHERE:
        put_below(battle, unit, NOWHERE)
