"""Orders to move, ram and leave the map."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title, still_there
from referee.engine.rulings import Measurement, Ruling
from referee.rules.ogre import phases, ramming
from referee.rules.ogre.damage import take_off
from referee.rules.ogre.entries import gates
from referee.rules.ogre.going import Going, Leg
from referee.rules.ogre.knowledge import uncover
from referee.rules.ogre.movement import roll_for_hazards, slowest, walk
from referee.rules.ogre.overruns import overrun
from referee.rules.ogre.pieces import (
    apart,
    has_room,
    is_in_a_boat,
    is_infantry,
    is_ogre,
    label,
    marked,
    occupants,
    profile,
    speed,
    stacks,
)
from referee.rules.ogre.state import ESCAPED, Battle, Piece
from referee.rules.ogre.terms import army, is_on
from referee.rules.ogre.words import WORDS, Heading, Pick
from referee.table.hexes import WAYS, Hex

Stack = Sequence[Piece]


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
        if reason := next(filter(None, (phases.hindrance(battle, piece) for piece in stack)), ""):
            battle.breach(f"{label(battle, stack)} {reason}.", "movement")
    return found


def _gates(battle: Battle, stack: Stack) -> list[Hex]:
    if stack[0].hex or (found := gates(battle, stack[0])):
        return [] if stack[0].hex else found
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
        raise Refusal(f"{label(battle, stack)} is already in {hexes[-1]}. Name another hex.")
    return leg


def _too_far(going: Going, leg: Leg, hex: Hex, ways_in: Sequence[Hex]) -> Leg:
    """Refuses the move. If that is overridden, it takes the shortest way, or else a straight line."""
    battle, name, grid, here = going.battle, going.piece.unit, going.board.grid, leg.path[-1]
    start = here or min(ways_in, key=lambda gate: grid.distance(gate, hex))
    line = grid.line(start, hex)[bool(here) :]
    steps = (going.step(*pair) for pair in zip([here, *line], line, strict=False))
    barred = next(
        (f"{step.barred} is in the way at {at}" for step, at in zip(steps, line, strict=True) if step.barred), ""
    )
    if whole := next((each for each in going.legs(ways_in, leg, unlimited=True) if each.path[-1] == hex), None):
        need, has = whole.spent - going.piece.spent, max(going.allowance - going.piece.spent, 0)
        again = " For its second move, type next." * (
            bool(going.kind.second_move) and not has and not going.piece.second
        )
        detour = f", as {barred}" * bool(barred)
        battle.breach(
            f"{hex} takes {counted(need, 'movement point')}{detour}, and {name} has {has}.{again}",
            "movement",
            cure=f"Go part of the way with: move {name} to {hex}" * bool(has),
            measurements=(Measurement(what="Needed", value=need, limit=has, unit=" movement points"),),
            marks=(marked(battle, "blocked", *filter(None, whole.path)),),
        )
        return whole
    reason = barred or "enemies, or ground that ends its move, lie between"
    battle.breach(f"{name} cannot get to {hex}: {reason}.", "movement", marks=(marked(battle, "blocked", start, hex),))
    return Leg(0, leg.spent + len(line), (*leg.path, *line), off_road=True)


def _toward(battle: Battle, stack: Stack, goal: Hex) -> Leg | None:
    """As near as it can get without a fight. It takes a risk only to get nearer."""
    going = Going(battle, slowest(battle, stack))
    legs, costs, grid = going.reach(_gates(battle, stack)), going.costs_to(goal), battle.board.grid
    free = [h for h in legs if h == stack[0].hex or (h not in going.foes and has_room(battle, h, stack))]

    def remoteness(hex: Hex) -> tuple[float, ...]:
        leg, crow = legs[hex], round(grid.centre(hex).distance(grid.centre(goal)), 3)
        return costs.get(hex, 999) + 3 * leg.risk * (hex != goal), grid.distance(hex, goal), leg.spent, crow

    best = min(free, key=remoteness, default=stack[0].hex)
    return legs[best] if best != stack[0].hex else None


def _foes_in(battle: Battle, hex: Hex, piece: Piece) -> list[Piece]:
    return [other for other in occupants(battle, hex) if battle.side(other) != battle.side(piece)]


def _check_the_end(battle: Battle, stack: Stack, hex: Hex, *, meant: bool) -> None:
    lead, foes = stack[0], _foes_in(battle, hex, stack[0])
    rams = bool(foes) and not is_on(battle, "gev")
    if rams and not foes[0].covered and (fault := ramming.ram_fault(battle, lead, foes[0])):
        battle.breach(f"{fault}.", "ramming", cure=f"Stop beside it with: move {lead.unit} to {hex}")
    elif rams and profile(battle, lead).mobility != "ogre" and not meant:
        raise Refusal(f"{foes[0].unit} is in {hex}. Type move {lead.unit} to {hex} to stop beside it, or else ram.")
    elif not has_room(battle, hex, stack):
        there = label(battle, [piece for piece in occupants(battle, hex) if piece not in foes])
        battle.breach(f"{hex} has no room for {label(battle, stack)}, as {there} is there.", "stacking")


def _go(battle: Battle, who: Sequence[Piece], hexes: Sequence[Hex], declared: str = "", *, meant: bool = False) -> None:
    """Units that overrun a hex all go in before the fight starts."""
    arrived: dict[str, Hex] = {}
    for stack in _ready(battle, who):
        path = _route(battle, stack, hexes).path
        _check_the_end(battle, stack, path[-1], meant=meant)
        if not walk(battle, stack, path) or not (foes := _foes_in(battle, path[-1], stack[0])):
            continue
        uncover(battle, foes)
        roll_for_hazards(battle, stack)
        arrived |= {piece.name: path[-2] for piece in stack}
        if not is_on(battle, "gev"):
            _collide(battle, battle.latest(stack[0]), path[-2], declared)
    attackers = still_there(battle, (battle.state.models[name] for name in arrived))
    if attackers and is_on(battle, "gev"):
        climbers = [
            p
            for p in attackers
            if is_infantry(battle, p) and arrived[p.name] and battle.board.cliff(arrived[p.name], p.hex)
        ]
        overrun(battle, battle.side(attackers[0]), attackers[0].hex, climbers)
    _roll_at_once(battle, who)


def _collide(battle: Battle, piece: Piece, came_from: Hex, declared: str) -> None:
    foes = _foes_in(battle, piece.hex, piece)
    if not ramming.ram_fault(battle, piece.but(rams=0, second=False), foes[0]):
        ramming.ram(battle, piece, foes, came_from, declared)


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
    if vector and (start := who[0].hex):
        if not (end := battle.board.grid.step(start, vector.way, vector.hexes)):
            raise Refusal(f"{vector.hexes} {WAYS[vector.way]} of {start} is off the map. To go off it, use leave.")
        hexes = [end]
    if hexes:
        _go(battle, who, hexes)
        return
    if not (goals := [goal] if goal else [piece.hex for piece in (target.pieces if target else ()) if piece.hex]):
        raise Refusal(f"{'That' if target else who[0].unit} is not on the map. Name a hex.")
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
    """Move into an enemy's hex and ram it, or under G.E.V. rules overrun it.

    An Ogre that is already in the hex spends a movement point to ram again, or to roll over another squad.
    """
    victims = [piece for piece in target.pieces if piece.hex and battle.side(piece) != battle.side(who[0])]
    if not victims:
        raise Refusal(f"{label(battle, target.pieces)} is not an enemy on the map. Name one that is.")
    hex = min((victim.hex for victim in victims), key=lambda hex: apart(battle, who[0].hex or hex, hex))
    if who[0].hex != hex:
        _go(battle, who, [hex], result, meant=True)
        return
    piece = _ready(battle, who)[0][0]
    if piece.spent >= speed(battle, piece):
        battle.breach(f"{piece.unit} has no movement point left.", "ramming")
    battle.change(piece, spent=piece.spent + 1)
    if is_on(battle, "gev"):
        overrun(battle, battle.side(piece), hex)
        return
    if fault := ramming.ram_fault(battle, piece, victims[0]):
        battle.breach(f"{fault}.", "ramming")
    ramming.ram(battle, piece, _foes_in(battle, hex, piece), declared=result)


@command(Kind.ORDER, "leave WHO", aliases=["escape"], examples=["leave o1"], slots=WORDS)
def leave(battle: Battle, who: Sequence[Piece]) -> None:
    """Go off the map by the side's own edge. The last step costs one movement point, and there is no coming back."""
    for stack in _ready(battle, who):
        side, name, grid = battle.side(stack[0]), label(battle, stack), battle.board.grid
        orders, going = army(battle, side), Going(battle, slowest(battle, stack))
        if not stack[0].hex:
            raise Refusal(f"{name} has not come on to the map. Use remove to take it out of the game.")
        if not battle.scenario.free_play and not (
            orders.leaves and (is_ogre(battle, stack[0]) or not orders.only_ogres_leave)
        ):
            battle.breach(f"{name} of {side_title(battle, side)} may not leave the map.", "movement")
        edge = grid.edge(orders.leaves) if orders.leaves else grid.rim
        legs = [leg for hex, leg in going.reach().items() if hex in edge and not leg.stopped]
        if not (
            legs := [leg for leg in legs if leg.spent < going.allowance + (not leg.off_road and len(leg.path) > 1)]
        ):
            where = listed([orders.leaves] if orders.leaves else ["nearest"])
            battle.breach(f"{name} cannot reach the {where} edge with a movement point to spare.", "movement")
        path = min(legs).path if legs else (stack[0].hex,)
        if walk(battle, stack, path):
            take_off(battle, stack, ESCAPED)
            marks = (marked(battle, "victim", path[-1]),)
            battle.rule(Ruling(verdict=f"{name} leaves the map from {path[-1]}.", rules=("movement",), marks=marks))


COMMANDS = [move, ram, leave]
