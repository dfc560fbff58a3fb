"""What to do next, with an order that is legal and worth giving."""

from collections.abc import Sequence

from referee.engine.audience import may_see
from referee.engine.parties import enemy_of, side_title
from referee.geometry.points import Point, centre, within
from referee.geometry.tunnels import TunnelSpot
from referee.mechanics.turns import call_to_act, general_prompt
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.volleys import plan_volley
from referee.rules.dirtside.morale.reaction import owed_move
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import BROKEN, ROUTED, DirtPlay, Element
from referee.rules.dirtside.turn.activation import side_due, units_due
from referee.rules.dirtside.underground.holes import room_at
from referee.rules.dirtside.underground.network import in_contact_below, network
from referee.rules.dirtside.units.elements import baseline, force, load_of, move_factor, on_layer, profile, role
from referee.rules.dirtside.units.integrity import Chain

_MOST_TRIED = 3
"""Only so many of the nearest enemies are tried as targets, as the prompt is worked out after every line."""


def prompt(play: DirtPlay) -> str:
    state, insider = play.state, may_see(play.viewer, BUGS)
    secrets = "forces checks it" if insider else "the Bug player may look at his tunnels with view bugs"
    set_up = f"match the real table with place, add and terrain; {secrets}. Then type next."
    first_unit = "something on the table, such as add a squad 20,10"
    if general := general_prompt(play, set_up=set_up, first_unit=first_unit, orders="move or fire"):
        return general
    if any(strike.due for strike in state.strikes):
        return "Type next to bring down the called fire."
    if state.strikes:
        return f"The Bugs have one activation{'' if insider else ' (start a secret order with /)'}. Then type next."
    side = side_due(play, state)
    hint = "" if insider else " A secret order starts with /."
    if side is None:
        return f"All that are in sight have acted. Type next to go on.{hint}"
    units = units_due(play, state, side)
    either = f"The {side_title(play, state.chooser)} may start, or let the enemy. " if state.chooser else ""
    hint = hint if BUGS in (side, state.up) else ""
    unit = state.on_table(units[0])
    order = _compulsory(play, unit) or _attack(play, unit) or _advance(play, unit) or f"hold {units[0]}"
    return f"{either}{call_to_act(play, side, units, 10)} Try {order}, or next.{hint}"


def _able_to_move(play: DirtPlay, unit: Sequence[Element], layer: str) -> list[Element]:
    return [element for element in on_layer(unit, layer) if move_factor(play, element) and not element.moved]


def _compulsory(play: DirtPlay, unit: Sequence[Element]) -> str:
    """What a unit must do, or had better."""
    name, own = unit[0].unit, force(play, unit[0])
    movers = _able_to_move(play, unit, "surface")
    has_a_prize = own.side == MI and any(role(play, load) == "brain" for e in unit for load in load_of(play, e))
    if movers and Chain(play, unit).breaks:
        return f"close {name}"
    if own.confidence == ROUTED or has_a_prize:
        return f"withdraw {name}" if movers else _way_up(play, unit) or f"hold {name}"
    return (owed_move(play, unit) or f"hold {name}") if own.confidence == BROKEN else ""


def _enemies(play: DirtPlay, unit: Sequence[Element], layer: str) -> list[Element]:
    """The nearest first. A Brain that is being carried is on neither layer."""
    side, here = play.side(unit[0]), centre(element.at for element in unit)
    others = (element for element in on_layer(play.state.on_table(), layer) if play.side(element) != side)
    return sorted(others, key=lambda other: here.distance(other.at))


def _attack(play: DirtPlay, unit: Sequence[Element]) -> str:
    name, ready = unit[0].unit, [element for element in unit if not (element.acted or element.systems_down)]
    if play.side(unit[0]) == MI:
        for enemy in _enemies(play, unit, "surface")[:_MOST_TRIED]:
            if plan_volley(play, on_layer(ready, "surface"), [enemy], None).shots:
                return f"fire {name} {enemy.unit}"
    elif (movers := _able_to_move(play, ready, "surface")) and (near := _enemies(play, movers, "surface")):
        return f"charge {name} {near[0].unit}" if _can_reach(play, movers, near[0].at) else ""
    fighters = [e for e in on_layer(ready, "below") if profile(play, e).assault_chits]
    for enemy in _enemies(play, unit, "below")[:1] if fighters and not play.state.no_offensives else ():
        if in_contact_below(play, fighters[0].tunnel_spot, enemy.tunnel_spot) and all(e.below for e in unit):
            return f"assault {name} {enemy.unit}"
    return ""


def _can_reach(play: DirtPlay, movers: Sequence[Element], goal: Point) -> bool:
    reach = (move_factor(play, mover) / play.book.rules.movement.normal for mover in movers)
    return any(within(mover.at.distance(goal), inches) for mover, inches in zip(movers, reach, strict=True))


def _advance(play: DirtPlay, unit: Sequence[Element]) -> str:
    name, side = unit[0].unit, play.side(unit[0])
    if not (movers := _able_to_move(play, unit, "surface")):
        return _way_up(play, unit)
    onward = f"move {name} {baseline(play, enemy_of(play, side))[0]}"
    if side == BUGS:
        return next((f"move {name} to {enemy.unit}" for enemy in _enemies(play, movers, "surface")), onward)
    is_engineer = role(play, movers[0]) == "engineer"
    wanted = [hole for hole in _open_holes(play) if is_engineer or (hole.holder != side and not hole.dug)]
    if not (hole := min(wanted, key=lambda hole: hole.at.distance(movers[0].at), default=None)):
        return onward
    if not _can_reach(play, movers, hole.at):
        return f"move {name} to {hole.name}"
    if is_engineer:
        return "" if force(play, movers[0]).under_fire else f"demolish {name} {hole.name}"
    return f"enter {name} {hole.name}" if room_at(play, hole) and not profile(play, movers[0]).seats else ""


def _open_holes(play: DirtPlay) -> list[BugHole]:
    return [hole for hole in play.state.holes if hole.open and hole.found]


def _way_up(play: DirtPlay, unit: Sequence[Element]) -> str:
    """Humans know only the tunnels that they have walked."""
    if not (movers := _able_to_move(play, unit, "below")):
        return ""
    is_bug = play.side(movers[0]) == BUGS
    tunnels = network(play.state if is_bug else play.public)
    holes = [hole for hole in play.state.holes if hole.open] if is_bug else _open_holes(play)
    spots = {mover.tunnel_spot for mover in movers}
    for hole in sorted(holes, key=lambda hole: hole.at.distance(movers[0].at)):
        if room_at(play, hole) and all(tunnels.way(spot, TunnelSpot("", hole.at)) for spot in spots):
            return f"exit {movers[0].unit} {hole.name}"
    return f"dig {movers[0].unit}" if force(play, movers[0]).digging else ""
