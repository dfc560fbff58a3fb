"""Choosing the route for an order, and taking a stack along it into any ram or overrun."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.parties import still_there
from referee.engine.rulings import Measurement
from referee.geometry.hexes import WAYS, Hex
from referee.rules.ogre.asking import Event
from referee.rules.ogre.badlands.ambushes import Lookout
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.combat.overruns import overrun
from referee.rules.ogre.movement import ramming
from referee.rules.ogre.movement.pathfinding import RISK, Leg, Pathfinder
from referee.rules.ogre.movement.walking import roll_at_once, roll_for_hazards, walk
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked, subject
from referee.rules.ogre.units.pieces import is_infantry, is_ogre, profile
from referee.rules.ogre.units.positions import foes_in, has_room, is_crater, no_room
from referee.rules.ogre.vocabulary import Heading

Stack = Sequence[Piece]


class RamOrder(NamedTuple):
    """What an order to ram says, beyond where to go."""

    victims: tuple[str, ...] = ()
    declared: str = ""


def _pathfinder(play: OgrePlay, stack: Stack) -> Pathfinder:
    finder = Pathfinder(play, stack)
    if not (stack[0].hex or finder.entries):
        raise Refusal(f"{stack[0].unit} comes down from orbit. Use drop for infantry, or land for a boat.")
    return finder


def _route(play: OgrePlay, stack: Stack, hexes: Sequence[Hex]) -> Leg:
    """The safest way through these hexes. Where several are given, each step to a neighbour is taken as it is."""
    finder = _pathfinder(play, stack)
    leg = finder.start
    for hex in hexes:
        beside = hex in (play.board.grid.neighbours.get(leg.path[-1]) or finder.entries)
        direct = finder.onward(leg, hex) if beside and len(hexes) > 1 else None
        found = direct if direct and finder.affords(direct) else None
        leg = found or finder.way_to(hex, leg) or _too_far(finder, leg, hex)
    if len(leg.path) == 1:
        raise Refusal(f"{subject(play, stack, 'is', 'are')} already in {hexes[-1]}. Name another hex.")
    return leg


def _too_far(finder: Pathfinder, leg: Leg, hex: Hex) -> Leg:
    """Refuses the move. If that is overridden, it takes the shortest way, or else a straight line."""
    play, name, grid, here = finder.play, finder.piece.unit, finder.board.grid, leg.path[-1]
    start = here or min(finder.entries, key=lambda entry: grid.distance(entry, hex))
    line = grid.line(start, hex)[bool(here) :]
    obstacle = finder.obstacle(leg, line)
    can_get_nearer = not play.forced and way_toward(play, finder.stack, hex)
    instead = f"move {label(play, finder.stack)} to {hex}" if can_get_nearer else ""
    if whole := finder.way_to(hex, leg, unlimited=True):
        need, has = whole.spent - finder.piece.spent, max(finder.allowance - finder.piece.spent, 0)
        second_is_due = finder.kind.second_move and not has and not finder.piece.second
        again = " For its second move, type next." if second_is_due else ""
        detour = f", as {obstacle}" if obstacle else ""
        play.breach(
            f"{hex} takes {counted(need, 'movement point')}{detour}, and {name} has {has}.{again}",
            "movement",
            cure=f"With to, it goes as far as it can: {instead}" if instead else "",
            measurements=(Measurement(what="Movement points needed", value=need, limit=has, unit=""),),
            marks=(marked(play, "blocked", *filter(None, whole.path)),),
        )
        return whole
    play.breach(
        f"{name} cannot get to {hex}: {obstacle}.",
        "movement",
        cure=f"With to, it goes as near as it can: {instead}" if instead else "",
        marks=(marked(play, "blocked", start, hex),),
    )
    return Leg(risk=0, spent=leg.spent + len(line), off_road=True, path=(*leg.path, *line))


def way_toward(play: OgrePlay, stack: Stack, goal: Hex) -> Leg | None:
    """As near as it can get without a fight. It takes a risk only to get nearer.

    It goes round by a slope to a hex that it could stand in, but stops under the cliff for an enemy on top.
    """
    finder, grid = _pathfinder(play, stack), play.board.grid
    legs, costs = finder.reach(), finder.costs.costs_to(goal, entering=goal not in finder.foes)
    if not costs.keys() & legs.keys():
        costs = finder.costs.costs_to(goal)
    may_stay = not is_crater(play, stack[0].hex)

    def remoteness(hex: Hex) -> tuple[float, ...]:
        leg, straight = legs[hex], round(grid.centre(hex).distance(grid.centre(goal)), 3)
        return costs.get(hex, 999) + RISK * leg.risk * (hex != goal), grid.distance(hex, goal), leg.spent, straight

    free = (
        hex for hex in sorted(legs, key=remoteness) if (may_stay if hex == stack[0].hex else finder.can_stop_in(hex))
    )
    best = next(free, stack[0].hex)
    return legs[best] if best != stack[0].hex else None


def _check_the_end(play: OgrePlay, stack: Stack, hex: Hex, *, meant: bool) -> None:
    lead, foes = stack[0], foes_in(play, hex, stack[0])
    if foes and not is_on(play, "gev"):
        stop_short = f"Stop beside it with: move {lead.unit} to {hex}"
        rolls_over = is_infantry(play, foes[0]) and profile(play, lead).mobility == "ogre"
        if not foes[0].covered and (fault := ramming.ram_fault(play, lead, foes[0])):
            play.breach(f"{fault}.", "ramming", cure=stop_short)
        elif not (meant or rolls_over or is_ogre(play, lead)):
            # A ram can wreck anything but an Ogre, so a mistyped hex must not start one.
            raise Refusal(f"{foes[0].unit} is in {hex}. {stop_short}, or type: ram {lead.unit} {foes[0].unit}")
    if not has_room(play, hex, stack):
        play.breach(no_room(play, hex, stack), "stacking", cure="Choose another hex")


def travel(play: OgrePlay, journeys: Sequence[tuple[Stack, Sequence[Hex]]], ram: RamOrder | None = None) -> None:
    """Each stack goes by its own hexes. Units that overrun a hex all go in before the fight starts."""
    came_from: dict[str, Hex] = {}
    lookout = Lookout(play, [piece for stack, _ in journeys for piece in stack])
    for stack, hexes in journeys:
        # A nuke that was set off on an earlier mover may have caught this one.
        if not still_there(play, stack):
            continue
        path = _route(play, stack, hexes).path
        _check_the_end(play, stack, path[-1], meant=bool(ram))
        if not walk(play, stack, path, lookout) or not (foes := foes_in(play, path[-1], stack[0])):
            continue
        uncover(play, foes)
        roll_for_hazards(play, stack)
        if is_on(play, "gev"):
            came_from |= {piece.name: path[-2] for piece in stack}
        else:
            _collide(play, play.latest(stack[0]), path[-2], ram or RamOrder(), lookout)
    _overrun_all(play, came_from, lookout)
    roll_at_once(play, [piece for stack, _ in journeys for piece in stack])


def _overrun_all(play: OgrePlay, came_from: Mapping[str, Hex], lookout: Lookout) -> None:
    attackers = still_there(play, (play.state.models[name] for name in came_from))
    for hex in dict.fromkeys(piece.hex for piece in attackers):
        party = [piece for piece in attackers if piece.hex == hex]
        on_foot = (piece for piece in party if is_infantry(play, piece) and came_from[piece.name])
        climbers = [piece for piece in on_foot if play.board.cliff(came_from[piece.name], hex)]
        with Event(play) as event:
            lookout.on_arrival(event, party, "overrun")
            if still_there(play, party) and foes_in(play, hex, party[0]):
                overrun(play, play.side(party[0]), hex, climbers, event.ask)


def victims_in(play: OgrePlay, piece: Piece, ram: RamOrder) -> list[Piece]:
    """Those that were named come first."""
    return sorted(foes_in(play, piece.hex, piece), key=lambda foe: foe.name not in ram.victims)


def _collide(play: OgrePlay, piece: Piece, came_from: Hex, ram: RamOrder, lookout: Lookout) -> None:
    """A limit on rams that was overridden is not applied again."""
    victims = victims_in(play, piece, ram)
    if ramming.ram_fault(play, piece.but(rams=0, second=False), victims[0]):
        return
    with Event(play) as event:
        lookout.on_arrival(event, [piece], f"ram {victims[0].unit}")
        if still_there(play, [piece]) and still_there(play, victims):
            ramming.ram(play, piece, victims, came_from, ram.declared, ask=event.ask)


def hex_ahead(play: OgrePlay, piece: Piece, heading: Heading) -> Hex:
    if not piece.hex:
        raise Refusal(f"{piece.unit} is not on the map yet. Name a hex for it to come on to.")
    if not (end := play.board.grid.step(piece.hex, heading.way, heading.hexes)):
        raise Refusal(f"{heading.hexes} {WAYS[heading.way]} of {piece.hex} is off the map. To go off it, use leave.")
    return end
