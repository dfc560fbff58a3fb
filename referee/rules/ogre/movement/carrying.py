"""Retrieval Boats, and infantry who ride on vehicles."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.hex_table import put
from referee.engine.parties import still_there
from referee.engine.rulings import Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.combat.damage import take_off
from referee.rules.ogre.movement.moves import set_down
from referee.rules.ogre.setup.variants import army
from referee.rules.ogre.state import ESCAPED, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.pieces import (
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
from referee.rules.ogre.vocabulary import WORDS


def _is_a_boat(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "boat"


def _is_empty(play: OgrePlay, hex: Hex) -> bool:
    return play.board.terrain.get(hex) != CRATER and not occupants(play, hex)


def _tell(play: OgrePlay, carrier: Piece, verdict: str, hex: Hex) -> None:
    topic, marks = "boats" if _is_a_boat(play, carrier) else "riding", (marked(play, "victim", hex),) if hex else ()
    play.rule(Ruling(verdict=verdict, rules=(topic,), marks=marks))


def load_fault(play: OgrePlay, carrier: Piece, aboard: Sequence[Piece]) -> str:
    """Whether all of these fit. A boat takes squads or howitzers, but not both."""
    kind, guns = profile(play, carrier), play.book.rules.boats.guns
    if kind.seats and all(profile(play, piece).is_squad for piece in aboard):
        return f"{carrier.unit} has room for {counted(kind.seats, 'squad')}." * (len(aboard) > kind.seats)
    if kind.kind == "boat" and all(profile(play, piece).airlifted for piece in aboard):
        return f"{carrier.unit} has room for {guns} howitzers." * (len(aboard) > guns)
    return f"{carrier.unit} cannot carry {label(play, aboard)}."


def _boarding_fault(play: OgrePlay, piece: Piece, carrier: Piece) -> str:
    if piece.is_disabled or piece.idle:
        return f"{piece.unit} {'is disabled' if piece.is_disabled else 'can do nothing more this turn'}."
    if _is_a_boat(play, carrier):
        return f"{piece.unit} must be beside {carrier.unit}." * (apart(play, piece.hex, carrier.hex) > 1)
    in_time = piece.hex == carrier.hex and not piece.spent
    return f"Mounting takes {piece.unit}'s whole move, and it must start in {carrier.unit}'s hex." * (not in_time)


@command(Kind.ORDER, "load WHO carriers:WHO", aliases=["mount"], examples=["load i1 b1", "load i1.1 h1"], slots=WORDS)
def load(play: OgrePlay, who: Sequence[Piece], carriers: Sequence[Piece]) -> None:
    """Put squads or a howitzer in the boat beside them, or squads on a vehicle in their hex."""
    carrier, in_play = carriers[0], bool(play.state.turn and carriers[0].hex)
    if (
        any(p.name == carrier.name or play.side(p) != play.side(carrier) or cargo(play, p) for p in who)
        or carrier.carrier
    ):
        raise Refusal(f"{carrier.unit} cannot carry {label(play, who)}. Name squads, and then a carrier of their side.")
    if play.state.turn and any(bool(piece.hex) != bool(carrier.hex) for piece in who):
        raise Refusal("One of them is not on the map. Bring it on first.")
    if in_play:
        phases.begin(play, who, "move")
    aboard = list({piece.name: piece for piece in (*cargo(play, carrier), *who)}.values())
    faults = [
        load_fault(play, carrier, aboard),
        *(_boarding_fault(play, piece, carrier) for piece in who if in_play),
    ]
    if fault := next(filter(None, faults), ""):
        play.breach(fault, "boats" if _is_a_boat(play, carrier) else "riding")
    play.change_all(who, carrier=carrier.name, hex=carrier.hex, at=carrier.at, aim="", entry="", halted=in_play)
    _tell(play, carrier, f"{subject(play, who, 'is', 'are')} aboard {carrier.unit}.", carrier.hex)


@command(Kind.ORDER, "unload WHO [HEX]", aliases=["dismount"], examples=["unload w1 0809", "unload b1"], slots=WORDS)
def unload(play: OgrePlay, who: Sequence[Piece], hex: Hex = "") -> None:
    """Set passengers down, or all that a carrier holds. Riders get off in its hex, and a boat's cargo beside it.

    Squads in a boat can also simply move. A howitzer comes out disabled, until its side's next turn.
    """
    riders = [rider for piece in who for rider in ([piece] if piece.carrier else cargo(play, piece))]
    if not riders or not all(rider.hex for rider in riders):
        raise Refusal(f"{who[0].unit} has nothing to unload on the map. Name a passenger, or a landed carrier.")
    if play.state.turn:
        phases.begin(play, riders, "move")
    for stack in stacks(play, still_there(play, riders)):
        carrier = play.state.models[stack[0].carrier]
        if stack[0].halted and not _is_a_boat(play, carrier):
            play.breach(f"{subject(play, stack, 'has', 'have')} only just mounted.", "riding")
        (_disembark if _is_a_boat(play, carrier) else _dismount)(play, stack, carrier, hex)


def _dismount(play: OgrePlay, squads: Sequence[Piece], carrier: Piece, hex: Hex) -> None:
    if hex and hex != carrier.hex:
        raise Refusal(f"Riders get off in their vehicle's hex, {carrier.hex}. Leave the hex out.")
    if not has_room(play, carrier.hex, squads):
        play.breach(no_room(play, carrier.hex, squads), "stacking")
    play.change_all(squads, carrier="", halted=bool(play.state.turn))
    _tell(play, carrier, f"{subject(play, squads, 'gets', 'get')} off {carrier.unit} in {carrier.hex}.", carrier.hex)


def _disembark(play: OgrePlay, stack: Sequence[Piece], boat: Piece, hex: Hex) -> None:
    grid, name, is_a_gun = play.board.grid, label(play, stack), not profile(play, stack[0]).is_squad
    free = [near for near in grid.neighbours[boat.hex] if _is_empty(play, near)]
    if stack[0].halted or boat.idle or (is_a_gun and boat.is_disabled):
        reason = "is disabled" if is_a_gun and boat.is_disabled else "did not begin this turn on the ground with it"
        play.breach(f"{name} cannot unload, as {boat.unit} {reason}.", "boats")
    if not (hex or free):
        raise Refusal(f"No hex beside {boat.unit} is empty. Clear one, or name a hex and add !.")
    if hex and hex not in free:
        play.breach(
            f"{name} must unload into an empty hex beside {boat.unit}: {' '.join(free) or 'there is none'}.", "boats"
        )
    hex = hex or min(free, key=lambda near: grid.distance(near, grid.middle_of(grid.hexes)))
    set_down(play, stack, hex)
    play.change_all(stack, disabled=int(is_a_gun), spent=1, off_road=True)
    _tell(play, boat, f"{name} unloads into {hex}{', disabled until its next turn' * is_a_gun}.", hex)


def _boat(play: OgrePlay, who: Sequence[Piece], *, landed: bool) -> Piece:
    if not _is_a_boat(play, who[0]) or bool(who[0].hex) != landed or len(who) > 1:
        raise Refusal(
            f"{label(play, who)} is not a boat that is {'on the ground' if landed else 'in orbit'}. Name one."
        )
    phases.begin(play, who, "second")
    return play.latest(who[0])


@command(Kind.ORDER, "land WHO HEX", examples=["land b1 0808"], slots=WORDS)
def land(play: OgrePlay, who: Sequence[Piece], hex: Hex) -> None:
    """Bring a Retrieval Boat down on an empty hex. It is the last act of a turn, so it ends the fire phase."""
    boat = _boat(play, who, landed=False)
    if play.state.turn < (first := army(play, play.side(boat)).boats_from):
        play.breach(f"Boats may land from turn {first}.", "boats")
    if not _is_empty(play, hex):
        play.breach(
            f"{hex} is {'occupied' if occupants(play, hex) else 'a crater'}.", "boats", cure="Choose another hex"
        )
    set_down(play, [boat], hex)
    put(play, boat, hex, idle=True)
    _tell(play, boat, f"{boat.unit} lands on {hex}. It can unload from the next turn.", hex)


@command(Kind.ORDER, "lift WHO", aliases=["takeoff"], examples=["lift b1"], slots=WORDS)
def lift(play: OgrePlay, who: Sequence[Piece]) -> None:
    """A Retrieval Boat takes off, and escapes with all that is in it. It is the last act of a turn."""
    boat = _boat(play, who, landed=True)
    if boat.is_disabled or boat.idle:
        play.breach(f"{boat.unit} {'is disabled' if boat.is_disabled else 'has only just landed'}.", "boats")
    aboard = f", with {label(play, riders)}" if (riders := cargo(play, boat)) else ""
    take_off(play, [boat], ESCAPED)
    _tell(play, boat, f"{boat.unit} takes off{aboard}.", boat.hex)


COMMANDS = [load, unload, land, lift]
