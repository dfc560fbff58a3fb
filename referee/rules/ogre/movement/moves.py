"""The three orders that move a unit: to a hex, into an enemy, and off the map."""

import math
from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import agreeing, counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import still_there
from referee.engine.speech import opening
from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.ambushes import Lookout
from referee.rules.ogre.combat.damage import remove_from_play
from referee.rules.ogre.combat.overruns import overrun
from referee.rules.ogre.movement import ramming
from referee.rules.ogre.movement.pathfinding import Pathfinder, entry_hexes
from referee.rules.ogre.movement.routes import RamOrder, Stack, hex_ahead, travel, victims_in, way_toward
from referee.rules.ogre.movement.walking import roll_at_once, walk
from referee.rules.ogre.setup.variants import army_of, is_on
from referee.rules.ogre.state import ESCAPED, SECOND_MOVE, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import described, label, report_in, subject
from referee.rules.ogre.units.pieces import by_unit, is_in_a_boat, is_ogre, profile, stacks
from referee.rules.ogre.units.positions import apart, foes_in, has_room
from referee.rules.ogre.units.record_sheets import speed
from referee.rules.ogre.vocabulary import WORDS, Heading, Pick


def _could_move(play: OgrePlay, piece: Piece) -> bool:
    """In this phase or a later one. A unit of the wrong side counts, so that it is refused by name."""
    is_riding = piece.carrier and not (piece.hex and is_in_a_boat(play, piece))
    is_in_orbit = not (piece.hex or entry_hexes(play, piece))
    if play.state.up not in ("", play.side(piece)):
        return True
    is_too_late = play.state.phase != "move" and not profile(play, piece).second_move
    return not (is_riding or is_in_orbit or is_too_late or phases.why_cannot_move(play, piece))


def _ready(play: OgrePlay, who: Sequence[Piece]) -> list[list[Piece]]:
    """Brings the turn to the phase in which they move, and refuses those that cannot.

    Of several units, any that cannot move are left where they are, so long as one can.
    """
    able = [piece for piece in who if _could_move(play, piece)]
    if able and not play.forced and (left := [piece for piece in who if piece.unit not in by_unit(able)]):
        play.say(f"{label(play, left)} cannot move now.")
        who = [piece for piece in who if piece not in left]
    hovers = all(profile(play, piece).second_move for piece in who)
    phases.begin(play, who, "second" if hovers and play.state.phase != "move" else "move")
    for piece in still_there(play, who):
        spent_first = piece.fired or piece.spent >= speed(play, piece)
        if play.scenario.free_play and hovers and spent_first and not piece.second:
            play.change(piece, **SECOND_MOVE)
        elif piece.carrier and not (piece.hex and is_in_a_boat(play, piece)):
            carrier = play.state.models[piece.carrier].unit
            raise Refusal(f"{piece.unit} is aboard {carrier}. Move or land that, or type unload {piece.unit}.")
    found = stacks(play, still_there(play, who))
    for stack in found:
        if hindered := [piece for piece in stack if phases.why_cannot_move(play, piece)]:
            name = stack[0].unit if label(play, hindered) == stack[0].unit else label(play, hindered[:1])
            play.breach(f"{name} {phases.why_cannot_move(play, hindered[0])}.", "movement")
    return found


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
    play: OgrePlay,
    who: Sequence[Piece],
    hexes: Sequence[Hex] = (),
    vector: Heading | None = None,
    goal: Hex = "",
    target: Pick | None = None,
) -> None:
    """Move units, or single squads, by the safest way. Several hexes, or those after `via`, give the way.

    `to` goes as far as it can toward a hex or a unit, and stops short of a fight. Moving into an enemy's hex
    rams it, or under G.E.V. rules overruns it. A unit can move on with the points that it has left. After the
    fire phase has begun, this is a GEV's second move.
    """
    if vector:
        ready = _ready(play, who)
        journeys = [(stack, [hex_ahead(play, stack[0], vector)]) for stack in ready]
        # The head of a column goes first, to leave room for the rest.
        travel(play, sorted(journeys, key=lambda journey: -_how_far_along(play, journey[0][0].hex, vector.way)))
    elif hexes:
        travel(play, [(stack, hexes) for stack in _ready(play, who)])
    elif target and not any(piece.hex for piece in target.pieces):
        raise Refusal(f"{subject(play, target.pieces, 'is', 'are')} not on the map. Name a hex to move toward.")
    else:
        _approach(play, who, [piece.hex for piece in target.pieces if piece.hex] if target else [goal])


def _how_far_along(play: OgrePlay, hex: Hex, way: int) -> float:
    at, bearing = play.board.grid.centre(hex), math.radians(60 * way)
    return round(at.x * math.sin(bearing) + at.y * math.cos(bearing), 3)


def _approach(play: OgrePlay, who: Sequence[Piece], goals: Sequence[Hex]) -> None:
    before, lookout, stuck = play.state, Lookout(play, who), list[Piece]()
    # The nearest go first, or they would find the best hexes taken by those from behind.
    ready = sorted(_ready(play, who), key=lambda stack: apart(play, stack[0].hex, goals[0]) if stack[0].hex else 99)
    for stack in ready:
        nearest = min(goals, key=lambda hex: apart(play, stack[0].hex or hex, hex))
        if not still_there(play, stack):
            continue
        if leg := way_toward(play, stack, nearest):
            if walk(play, stack, leg.path, lookout):
                _report_shortfall(play, stack, leg.path[-1], nearest)
        elif len(ready) == 1:
            is_full = not (has_room(play, nearest, stack) or foes_in(play, nearest, stack[0]))
            full = ", which is full" if is_full else ""
            raise Refusal(f"{label(play, stack)} can get no nearer to {nearest}{full}. Name a hex to move to.")
        else:
            stuck += stack
    if stuck:
        play.say(f"{label(play, stuck)} can get no nearer.")
    if len(stuck) == sum(map(len, ready)) and before.phase != "move":
        # Nothing has moved, so the fire phase is not over.
        play.state = before
    roll_at_once(play, who)


def _report_shortfall(play: OgrePlay, stack: Stack, end: Hex, goal: Hex) -> None:
    """Nobody expects to reach an enemy's own hex."""
    if end == goal or foes_in(play, goal, stack[0]) or not still_there(play, stack):
        return
    why = f"{goal} is full" if not has_room(play, goal, stack) else "it has too few points to get nearer"
    short = counted(apart(play, end, goal), "hex", "hexes")
    play.say(f"{label(play, stack)} stops {short} short of {goal}, as {why}.", "warning")


@command(Kind.ORDER, "hold WHO", examples=["hold h1"], slots=WORDS)
def hold(play: OgrePlay, who: Sequence[Piece]) -> None:
    """Leave units where they are in this phase. They can still fire. `next` does the same for all that are left."""
    for stack in _ready(play, who):
        play.change_each({piece.name: {"spent": max(piece.spent, speed(play, piece))} for piece in stack})
    play.say(f"{subject(play, who, 'stays', 'stay')} put.")


@command(
    Kind.ORDER,
    "ram WHO TARGET [RESULT]",
    aliases=["overrun", "r"],
    examples=["ram o1 h1", "ram o1 h1 x", "overrun h1,i1 0808"],
    slots=WORDS,
)
def ram(play: OgrePlay, who: Sequence[Piece], target: Pick, result: str = "") -> None:
    """Move into an enemy's hex, and ram or overrun it.

    It is an overrun under G.E.V. rules. An Ogre that is already in the hex spends a movement point to ram again,
    or to roll over another squad.
    """
    victims = [piece for piece in target.pieces if piece.hex and play.side(piece) != play.side(who[0])]
    if not victims:
        raise Refusal(f"{target.pieces[0].unit} is not an enemy on the map. Name one that is.")
    if result and is_on(play, "gev"):
        raise Refusal("An overrun is fought shot by shot. Leave the result out, and give each one when asked.")
    hex = min((victim.hex for victim in victims), key=lambda hex: apart(play, who[0].hex or hex, hex))
    order, ready = RamOrder(tuple(victim.name for victim in victims), result), _ready(play, who)
    if journeys := [(stack, [hex]) for stack in ready if stack[0].hex != hex]:
        travel(play, journeys, order)
    for stack in ready:
        if stack[0].hex == hex and (there := still_there(play, stack)) and foes_in(play, hex, there[0]):
            _ram_again(play, there, order)


def _ram_again(play: OgrePlay, stack: Stack, order: RamOrder) -> None:
    piece = stack[0]
    if piece.spent >= speed(play, piece):
        play.breach(f"{piece.unit} has no movement point left to ram with.", "ramming")
    play.change_all(stack, spent=piece.spent + 1)
    if is_on(play, "gev"):
        overrun(play, play.side(piece), piece.hex)
        return
    victims = victims_in(play, piece, order)
    if fault := ramming.ram_fault(play, piece, victims[0]):
        play.breach(f"{fault}.", "ramming")
    ramming.ram(play, piece, victims, declared=order.declared)


@command(Kind.ORDER, "leave WHO", aliases=["escape"], examples=["leave o1"], slots=WORDS)
def leave(play: OgrePlay, who: Sequence[Piece]) -> None:
    """Go off the map by the side's own edge. The last step costs one movement point, and there is no coming back."""
    lookout = Lookout(play, who)
    for stack in _ready(play, who):
        side, name, grid = play.side(stack[0]), label(play, stack), play.board.grid
        army, finder = army_of(play, side), Pathfinder(play, stack)
        if not stack[0].hex:
            raise Refusal(f"{stack[0].unit} has not come on to the map. Use remove to take it out of the game.")
        allowed = army.leaves and (is_ogre(play, stack[0]) or not army.only_ogres_leave)
        if not (allowed or play.scenario.free_play):
            play.breach(f"In this scenario, {name} may not leave the map.", "movement")
        edge = grid.edge(army.leaves) if army.leaves else grid.rim
        if not (legs := [leg for hex, leg in finder.reach().items() if hex in edge and finder.can_go_on(leg)]):
            where = f"the {army.leaves} edge" if army.leaves else "an edge"
            play.breach(f"{name} cannot reach {where} with a movement point to spare.", "movement")
        path = min(legs).path if legs else (stack[0].hex,)
        if walk(play, stack, path, lookout):
            leaves = opening(agreeing(described(play, stack), "leaves", "leave"))
            remove_from_play(play, stack, ESCAPED)
            report_in(play, path[-1], f"{leaves} the map from {path[-1]}.", "movement")


COMMANDS = [move, hold, ram, leave]
