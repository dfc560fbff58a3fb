"""Retrieval Boats, and infantry who ride on vehicles."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.commands import Kind, command
from referee.engine.hex_table import put
from referee.engine.parties import still_there
from referee.engine.rulings import Ruling
from referee.rules.ogre import phases
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.damage import take_off
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.pieces import (
    apart,
    cargo,
    has_room,
    label,
    marked,
    no_room,
    occupants,
    profile,
    stacks,
    subject,
)
from referee.rules.ogre.state import ESCAPED, Battle, Piece
from referee.rules.ogre.terms import army
from referee.rules.ogre.words import WORDS
from referee.table.hexes import Hex


def _is_a_boat(battle: Battle, piece: Piece) -> bool:
    return profile(battle, piece).kind == "boat"


def _is_empty(battle: Battle, hex: Hex) -> bool:
    return battle.board.terrain.get(hex) != CRATER and not occupants(battle, hex)


def _tell(battle: Battle, carrier: Piece, verdict: str, hex: Hex) -> None:
    topic, marks = "boats" if _is_a_boat(battle, carrier) else "riding", (marked(battle, "victim", hex),) if hex else ()
    battle.rule(Ruling(verdict=verdict, rules=(topic,), marks=marks))


def load_fault(battle: Battle, carrier: Piece, aboard: Sequence[Piece]) -> str:
    """Whether all of these fit. A boat takes squads or howitzers, but not both."""
    kind, guns = profile(battle, carrier), battle.book.rules.boats.guns
    if kind.seats and all(profile(battle, piece).is_squad for piece in aboard):
        return f"{carrier.unit} has room for {counted(kind.seats, 'squad')}." * (len(aboard) > kind.seats)
    if kind.kind == "boat" and all(profile(battle, piece).airlifted for piece in aboard):
        return f"{carrier.unit} has room for {guns} howitzers." * (len(aboard) > guns)
    return f"{carrier.unit} cannot carry {label(battle, aboard)}."


def _boarding_fault(battle: Battle, piece: Piece, carrier: Piece) -> str:
    if piece.is_disabled or piece.idle:
        return f"{piece.unit} {'is disabled' if piece.is_disabled else 'can do nothing more this turn'}."
    if _is_a_boat(battle, carrier):
        return f"{piece.unit} must be beside {carrier.unit}." * (apart(battle, piece.hex, carrier.hex) > 1)
    in_time = piece.hex == carrier.hex and not piece.spent
    return f"Mounting takes {piece.unit}'s whole move, and it must start in {carrier.unit}'s hex." * (not in_time)


@command(Kind.ORDER, "load WHO carriers:WHO", aliases=["mount"], examples=["load i1 b1", "load i1.1 h1"], slots=WORDS)
def load(battle: Battle, who: Sequence[Piece], carriers: Sequence[Piece]) -> None:
    """Put squads or a howitzer in the boat beside them, or squads on a vehicle in their hex."""
    carrier, in_play = carriers[0], bool(battle.state.turn and carriers[0].hex)
    if (
        any(p.name == carrier.name or battle.side(p) != battle.side(carrier) or cargo(battle, p) for p in who)
        or carrier.carrier
    ):
        raise Refusal(
            f"{carrier.unit} cannot carry {label(battle, who)}. Name squads, and then a carrier of their side."
        )
    if battle.state.turn and any(bool(piece.hex) != bool(carrier.hex) for piece in who):
        raise Refusal("One of them is not on the map. Bring it on first.")
    if in_play:
        phases.begin(battle, who, "move")
    aboard = list({piece.name: piece for piece in (*cargo(battle, carrier), *who)}.values())
    faults = [
        load_fault(battle, carrier, aboard),
        *(_boarding_fault(battle, piece, carrier) for piece in who if in_play),
    ]
    if fault := next(filter(None, faults), ""):
        battle.breach(fault, "boats" if _is_a_boat(battle, carrier) else "riding")
    battle.change_all(who, carrier=carrier.name, hex=carrier.hex, at=carrier.at, aim="", entry="", halted=in_play)
    _tell(battle, carrier, f"{subject(battle, who, 'is', 'are')} aboard {carrier.unit}.", carrier.hex)


@command(Kind.ORDER, "unload WHO [HEX]", aliases=["dismount"], examples=["unload w1 0809", "unload b1"], slots=WORDS)
def unload(battle: Battle, who: Sequence[Piece], hex: Hex = "") -> None:
    """Set passengers down, or all that a carrier holds. Riders get off in its hex, and a boat's cargo beside it.

    Squads in a boat can also simply move. A howitzer comes out disabled, until its side's next turn.
    """
    riders = [rider for piece in who for rider in ([piece] if piece.carrier else cargo(battle, piece))]
    if not riders or not all(rider.hex for rider in riders):
        raise Refusal(f"{who[0].unit} has nothing to unload on the map. Name a passenger, or a landed carrier.")
    if battle.state.turn:
        phases.begin(battle, riders, "move")
    for stack in stacks(battle, still_there(battle, riders)):
        carrier = battle.state.models[stack[0].carrier]
        if stack[0].halted and not _is_a_boat(battle, carrier):
            battle.breach(f"{subject(battle, stack, 'has', 'have')} only just mounted.", "riding")
        (_disembark if _is_a_boat(battle, carrier) else _dismount)(battle, stack, carrier, hex)


def _dismount(battle: Battle, squads: Sequence[Piece], carrier: Piece, hex: Hex) -> None:
    if hex and hex != carrier.hex:
        raise Refusal(f"Riders get off in their vehicle's hex, {carrier.hex}. Leave the hex out.")
    if not has_room(battle, carrier.hex, squads):
        battle.breach(no_room(battle, carrier.hex, squads), "stacking")
    battle.change_all(squads, carrier="", halted=bool(battle.state.turn))
    _tell(
        battle, carrier, f"{subject(battle, squads, 'gets', 'get')} off {carrier.unit} in {carrier.hex}.", carrier.hex
    )


def _disembark(battle: Battle, stack: Sequence[Piece], boat: Piece, hex: Hex) -> None:
    grid, name, is_a_gun = battle.board.grid, label(battle, stack), not profile(battle, stack[0]).is_squad
    free = [near for near in grid.neighbours[boat.hex] if _is_empty(battle, near)]
    if stack[0].halted or boat.idle or (is_a_gun and boat.is_disabled):
        reason = "is disabled" if is_a_gun and boat.is_disabled else "did not begin this turn on the ground with it"
        battle.breach(f"{name} cannot unload, as {boat.unit} {reason}.", "boats")
    if not (hex or free):
        raise Refusal(f"No hex beside {boat.unit} is empty. Clear one, or name a hex and add !.")
    if hex and hex not in free:
        battle.breach(
            f"{name} must unload into an empty hex beside {boat.unit}: {' '.join(free) or 'there is none'}.", "boats"
        )
    hex = hex or min(free, key=lambda near: grid.distance(near, grid.middle_of(grid.hexes)))
    set_down(battle, stack, hex)
    battle.change_all(stack, disabled=int(is_a_gun), spent=1, off_road=True)
    _tell(battle, boat, f"{name} unloads into {hex}{', disabled until its next turn' * is_a_gun}.", hex)


def _boat(battle: Battle, who: Sequence[Piece], *, landed: bool) -> Piece:
    if not _is_a_boat(battle, who[0]) or bool(who[0].hex) != landed or len(who) > 1:
        raise Refusal(
            f"{label(battle, who)} is not a boat that is {'on the ground' if landed else 'in orbit'}. Name one."
        )
    phases.begin(battle, who, "second")
    return battle.latest(who[0])


@command(Kind.ORDER, "land WHO HEX", examples=["land b1 0808"], slots=WORDS)
def land(battle: Battle, who: Sequence[Piece], hex: Hex) -> None:
    """Bring a Retrieval Boat down on an empty hex. It is the last act of a turn, so it ends the fire phase."""
    boat = _boat(battle, who, landed=False)
    if battle.state.turn < (first := army(battle, battle.side(boat)).boats_from):
        battle.breach(f"Boats may land from turn {first}.", "boats")
    if not _is_empty(battle, hex):
        battle.breach(
            f"{hex} is {'occupied' if occupants(battle, hex) else 'a crater'}.", "boats", cure="Choose another hex"
        )
    set_down(battle, [boat], hex)
    put(battle, boat, hex, idle=True)
    _tell(battle, boat, f"{boat.unit} lands on {hex}. It can unload from the next turn.", hex)


@command(Kind.ORDER, "lift WHO", aliases=["takeoff"], examples=["lift b1"], slots=WORDS)
def lift(battle: Battle, who: Sequence[Piece]) -> None:
    """A Retrieval Boat takes off, and escapes with all that is in it. It is the last act of a turn."""
    boat = _boat(battle, who, landed=True)
    if boat.is_disabled or boat.idle:
        battle.breach(f"{boat.unit} {'is disabled' if boat.is_disabled else 'has only just landed'}.", "boats")
    aboard = f", with {label(battle, riders)}" if (riders := cargo(battle, boat)) else ""
    take_off(battle, [boat], ESCAPED)
    _tell(battle, boat, f"{boat.unit} takes off{aboard}.", boat.hex)


COMMANDS = [load, unload, land, lift]
