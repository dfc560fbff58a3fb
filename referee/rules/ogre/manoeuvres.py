"""Orders to move, ram and leave the map."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.commands import Kind, command
from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.rules.ogre import phases, ramming
from referee.rules.ogre.damage import take_off
from referee.rules.ogre.entries import gates
from referee.rules.ogre.going import RISK, Going, Leg
from referee.rules.ogre.knowledge import uncover
from referee.rules.ogre.movement import roll_for_hazards, slowest, walk
from referee.rules.ogre.overruns import overrun
from referee.rules.ogre.pieces import (
    apart,
    foes_in,
    has_room,
    is_in_a_boat,
    is_infantry,
    is_ogre,
    label,
    marked,
    no_room,
    profile,
    speed,
    stacks,
    subject,
)
from referee.rules.ogre.state import ESCAPED, Battle, Piece
from referee.rules.ogre.terms import army, is_on
from referee.rules.ogre.words import WORDS, Heading, Pick
from referee.table.hexes import WAYS, Hex

Stack = Sequence[Piece]


class _Ram(NamedTuple):
    """What an order to ram says, beyond where to go."""

    victims: tuple[str, ...] = ()
    declared: str = ""


def _ready(battle: Battle, who: Sequence[Piece]) -> list[list[Piece]]:
    """Brings the turn to the phase in which they move, and refuses those that cannot."""
    hovers = all(profile(battle, piece).second_move for piece in who)
    phases.begin(battle, who, "second" if hovers and battle.state.phase != "move" else "move")
    for piece in still_there(battle, who):
        spent_first = piece.fired or piece.spent >= speed(battle, piece)
        if battle.scenario.free_play and hovers and spent_first and not piece.second:
            battle.change(piece, second=True, spent=0, off_road=False)
        elif piece.carrier and not (piece.hex and is_in_a_boat(battle, piece)):
            carrier = battle.state.models[piece.carrier].unit
            raise Refusal(f"{piece.unit} is aboard {carrier}. Move or land that, or type unload {piece.unit}.")
    found = stacks(battle, still_there(battle, who))
    for stack in found:
        if hindered := [piece for piece in stack if phases.hindrance(battle, piece)]:
            name = stack[0].unit if label(battle, hindered) == stack[0].unit else label(battle, hindered[:1])
            battle.breach(f"{name} {phases.hindrance(battle, hindered[0])}.", "movement")
    return found


def _gates(battle: Battle, stack: Stack) -> list[Hex]:
    if stack[0].hex:
        return []
    if found := gates(battle, stack[0]):
        return found
    raise Refusal(f"{stack[0].unit} comes down from orbit. Use drop for infantry, or land for a boat.")


def _route(battle: Battle, stack: Stack, hexes: Sequence[Hex]) -> Leg:
    """The safest way through these hexes. Where several are given, each step to a neighbour is taken as it is."""
    going, ways_in = Going(battle, slowest(battle, stack)), _gates(battle, stack)
    leg = going.start
    for hex in hexes:
        beside = hex in (battle.board.grid.neighbours.get(leg.path[-1]) or ways_in)
        direct = going.onward(leg, hex) if beside and len(hexes) > 1 else None
        found = direct if direct and going.affords(direct) else None
        leg = (
            found
            or next((each for each in going.legs(ways_in, leg) if each.path[-1] == hex), None)
            or _too_far(going, leg, hex, ways_in)
        )
    if len(leg.path) == 1:
        raise Refusal(f"{subject(battle, stack, 'is', 'are')} already in {hexes[-1]}. Name another hex.")
    return leg


def _too_far(going: Going, leg: Leg, hex: Hex, ways_in: Sequence[Hex]) -> Leg:
    """Refuses the move. If that is overridden, it takes the shortest way, or else a straight line."""
    battle, name, grid, here = going.battle, going.piece.unit, going.board.grid, leg.path[-1]
    start = here or min(ways_in, key=lambda gate: grid.distance(gate, hex))
    line = grid.line(start, hex)[bool(here) :]
    obstacle = going.obstacle(leg, line)
    if whole := next((each for each in going.legs(ways_in, leg, unlimited=True) if each.path[-1] == hex), None):
        need, has = whole.spent - going.piece.spent, max(going.allowance - going.piece.spent, 0)
        again = " For its second move, type next." * (
            bool(going.kind.second_move) and not has and not going.piece.second
        )
        detour = f", as {obstacle}" * bool(obstacle)
        battle.breach(
            f"{hex} takes {counted(need, 'movement point')}{detour}, and {name} has {has}.{again}",
            "movement",
            cure=f"Go part of the way with: move {name} to {hex}" * bool(has),
            measurements=(Measurement(what="Needed", value=need, limit=has, unit=" movement points"),),
            marks=(marked(battle, "blocked", *filter(None, whole.path)),),
        )
        return whole
    battle.breach(
        f"{name} cannot get to {hex}: {obstacle}.",
        "movement",
        cure=f"Go as near as it can with: move {name} to {hex}",
        marks=(marked(battle, "blocked", start, hex),),
    )
    return Leg(risk=0, spent=leg.spent + len(line), off_road=True, path=(*leg.path, *line))


def _toward(battle: Battle, stack: Stack, goal: Hex) -> Leg | None:
    """As near as it can get without a fight. It takes a risk only to get nearer."""
    going = Going(battle, slowest(battle, stack))
    legs, costs, grid = going.reach(_gates(battle, stack)), going.costs_to(goal), battle.board.grid
    free = [h for h in legs if h == stack[0].hex or (h not in going.foes and has_room(battle, h, stack))]

    def remoteness(hex: Hex) -> tuple[float, ...]:
        leg, crow = legs[hex], round(grid.centre(hex).distance(grid.centre(goal)), 3)
        return costs.get(hex, 999) + RISK * leg.risk * (hex != goal), grid.distance(hex, goal), leg.spent, crow

    best = min(free, key=remoteness, default=stack[0].hex)
    return legs[best] if best != stack[0].hex else None


def _check_the_end(battle: Battle, stack: Stack, hex: Hex, *, meant: bool) -> None:
    lead, foes = stack[0], foes_in(battle, hex, stack[0])
    if foes and not is_on(battle, "gev"):
        stop_short = f"Stop beside it with: move {lead.unit} to {hex}"
        rolls_over = is_infantry(battle, foes[0]) and profile(battle, lead).mobility == "ogre"
        if not foes[0].covered and (fault := ramming.ram_fault(battle, lead, foes[0])):
            battle.breach(f"{fault}.", "ramming", cure=stop_short)
        elif not (meant or rolls_over or is_ogre(battle, lead)):
            # A ram can wreck anything but an Ogre, so a mistyped hex must not start one.
            raise Refusal(f"{foes[0].unit} is in {hex}. {stop_short}, or type: ram {lead.unit} {foes[0].unit}")
    if not has_room(battle, hex, stack):
        battle.breach(no_room(battle, hex, stack), "stacking", cure="Choose another hex")


def _go(battle: Battle, journeys: Sequence[tuple[Stack, Sequence[Hex]]], ram: _Ram | None = None) -> None:
    """Each stack goes by its own hexes. Units that overrun a hex all go in before the fight starts."""
    came_from: dict[str, Hex] = {}
    for stack, hexes in journeys:
        path = _route(battle, stack, hexes).path
        _check_the_end(battle, stack, path[-1], meant=bool(ram))
        if not walk(battle, stack, path) or not (foes := foes_in(battle, path[-1], stack[0])):
            continue
        uncover(battle, foes)
        roll_for_hazards(battle, stack)
        if is_on(battle, "gev"):
            came_from |= {piece.name: path[-2] for piece in stack}
        else:
            _collide(battle, battle.latest(stack[0]), path[-2], ram or _Ram())
    _overrun_all(battle, came_from)
    _roll_at_once(battle, [piece for stack, _ in journeys for piece in stack])


def _overrun_all(battle: Battle, came_from: Mapping[str, Hex]) -> None:
    attackers = still_there(battle, (battle.state.models[name] for name in came_from))
    for hex in dict.fromkeys(piece.hex for piece in attackers):
        party = [piece for piece in attackers if piece.hex == hex]
        on_foot = (piece for piece in party if is_infantry(battle, piece) and came_from[piece.name])
        climbers = [piece for piece in on_foot if battle.board.cliff(came_from[piece.name], hex)]
        overrun(battle, battle.side(party[0]), hex, climbers)


def _victims(battle: Battle, piece: Piece, ram: _Ram) -> list[Piece]:
    """Those that were named come first."""
    return sorted(foes_in(battle, piece.hex, piece), key=lambda foe: foe.name not in ram.victims)


def _collide(battle: Battle, piece: Piece, came_from: Hex, ram: _Ram) -> None:
    """A limit on rams that was overridden is not applied again."""
    victims = _victims(battle, piece, ram)
    if not ramming.ram_fault(battle, piece.but(rams=0, second=False), victims[0]):
        ramming.ram(battle, piece, victims, came_from, ram.declared)


def _hex_ahead(battle: Battle, piece: Piece, heading: Heading) -> Hex:
    if not piece.hex:
        raise Refusal(f"{piece.unit} is not on the map yet. Name a hex for it to come on to.")
    if not (end := battle.board.grid.step(piece.hex, heading.way, heading.hexes)):
        raise Refusal(f"{heading.hexes} {WAYS[heading.way]} of {piece.hex} is off the map. To go off it, use leave.")
    return end


def _roll_at_once(battle: Battle, who: Sequence[Piece]) -> None:
    """Only the first movement phase has a step of its own for hazards."""
    if battle.scenario.free_play or battle.state.phase != "move":
        roll_for_hazards(battle, who)


@command(
    Kind.ORDER,
    "move WHO hexes:HEX...",
    "move WHO VECTOR",
    "move WHO to goal:HEX",
    "move WHO to TARGET",
    aliases=["m"],
    examples=["move h1 0808", "move o1 0820 0819 0718", "move g1 3ne", "move h1,h2,i1 to o1"],
    slots=WORDS,
)
def move(
    battle: Battle,
    who: Sequence[Piece],
    hexes: Sequence[Hex] = (),
    vector: Heading | None = None,
    goal: Hex = "",
    target: Pick | None = None,
) -> None:
    """Move units, or single squads, by the safest way. Several hexes give the way to take.

    `to` goes as far as it can toward a hex or a unit, and stops short of a fight. Moving into an enemy's hex
    rams it, or under G.E.V. rules overruns it. A unit can move on with the points that it has left. After the
    fire phase has begun, this is a GEV's second move.
    """
    if vector:
        ready = _ready(battle, who)
        journeys = [(stack, [_hex_ahead(battle, stack[0], vector)]) for stack in ready]
        # The head of a column goes first, to leave room for the rest.
        _go(battle, sorted(journeys, key=lambda journey: -_how_far_along(battle, journey[0][0].hex, vector.way)))
    elif hexes:
        _go(battle, [(stack, hexes) for stack in _ready(battle, who)])
    elif target and not any(piece.hex for piece in target.pieces):
        raise Refusal(f"{subject(battle, target.pieces, 'is', 'are')} not on the map. Name a hex to move toward.")
    else:
        _approach(battle, who, [piece.hex for piece in target.pieces if piece.hex] if target else [goal])


def _how_far_along(battle: Battle, hex: Hex, way: int) -> float:
    at, bearing = battle.board.grid.centre(hex), math.radians(60 * way)
    return round(at.x * math.sin(bearing) + at.y * math.cos(bearing), 3)


def _approach(battle: Battle, who: Sequence[Piece], goals: Sequence[Hex]) -> None:
    # The nearest go first, or they would find the best hexes taken by those from behind.
    ready = sorted(_ready(battle, who), key=lambda stack: apart(battle, stack[0].hex, goals[0]) if stack[0].hex else 99)
    for stack in ready:
        nearest = min(goals, key=lambda hex: apart(battle, stack[0].hex or hex, hex))
        if leg := _toward(battle, stack, nearest):
            walk(battle, stack, leg.path)
        elif len(ready) == 1:
            raise Refusal(f"{label(battle, stack)} can get no nearer to {nearest}. Name a hex to move to.")
        else:
            battle.say(f"{label(battle, stack)} can get no nearer.")
    _roll_at_once(battle, who)


@command(
    Kind.ORDER,
    "ram WHO TARGET [RESULT]",
    aliases=["overrun", "r"],
    examples=["ram o1 h1", "ram o1 h1 x", "overrun h1,i1 0808"],
    slots=WORDS,
)
def ram(battle: Battle, who: Sequence[Piece], target: Pick, result: str = "") -> None:
    """Move into an enemy's hex, and ram or overrun it.

    It is an overrun under G.E.V. rules. An Ogre that is already in the hex spends a movement point to ram again,
    or to roll over another squad.
    """
    victims = [piece for piece in target.pieces if piece.hex and battle.side(piece) != battle.side(who[0])]
    if not victims:
        raise Refusal(f"{target.pieces[0].unit} is not an enemy on the map. Name one that is.")
    if result and is_on(battle, "gev"):
        raise Refusal("An overrun is fought shot by shot. Leave the result out, and give each one when asked.")
    hex = min((victim.hex for victim in victims), key=lambda hex: apart(battle, who[0].hex or hex, hex))
    order, ready = _Ram(tuple(victim.name for victim in victims), result), _ready(battle, who)
    if journeys := [(stack, [hex]) for stack in ready if stack[0].hex != hex]:
        _go(battle, journeys, order)
    for stack in ready:
        if stack[0].hex == hex and (there := still_there(battle, stack)) and foes_in(battle, hex, there[0]):
            _ram_again(battle, there, order)


def _ram_again(battle: Battle, stack: Stack, order: _Ram) -> None:
    piece = stack[0]
    if piece.spent >= speed(battle, piece):
        battle.breach(f"{piece.unit} has no movement point left to ram with.", "ramming")
    battle.change_all(stack, spent=piece.spent + 1)
    if is_on(battle, "gev"):
        overrun(battle, battle.side(piece), piece.hex)
        return
    victims = _victims(battle, piece, order)
    if fault := ramming.ram_fault(battle, piece, victims[0]):
        battle.breach(f"{fault}.", "ramming")
    ramming.ram(battle, piece, victims, declared=order.declared)


@command(Kind.ORDER, "leave WHO", aliases=["escape"], examples=["leave o1"], slots=WORDS)
def leave(battle: Battle, who: Sequence[Piece]) -> None:
    """Go off the map by the side's own edge. The last step costs one movement point, and there is no coming back."""
    for stack in _ready(battle, who):
        side, name, grid = battle.side(stack[0]), label(battle, stack), battle.board.grid
        orders, going = army(battle, side), Going(battle, slowest(battle, stack))
        if not stack[0].hex:
            raise Refusal(f"{stack[0].unit} has not come on to the map. Use remove to take it out of the game.")
        allowed = orders.leaves and (is_ogre(battle, stack[0]) or not orders.only_ogres_leave)
        if not (allowed or battle.scenario.free_play):
            battle.breach(f"In this scenario, {name} may not leave the map.", "movement")
        edge = grid.edge(orders.leaves) if orders.leaves else grid.rim
        if not (legs := [leg for hex, leg in going.reach().items() if hex in edge and going.can_go_on(leg)]):
            where = f"the {orders.leaves} edge" if orders.leaves else "an edge"
            battle.breach(f"{name} cannot reach {where} with a movement point to spare.", "movement")
        path = min(legs).path if legs else (stack[0].hex,)
        if walk(battle, stack, path):
            leaves = subject(battle, stack, "leaves", "leave")
            take_off(battle, stack, ESCAPED)
            marks = (marked(battle, "victim", path[-1]),)
            battle.rule(Ruling(verdict=f"{leaves} the map from {path[-1]}.", rules=("movement",), marks=marks))


COMMANDS = [move, ram, leave]
