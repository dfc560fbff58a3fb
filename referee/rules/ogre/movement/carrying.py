"""Getting on and off a vehicle or a Retrieval Boat."""

from collections import Counter
from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import still_there
from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.covers import names_a_covered_unit
from referee.rules.ogre.jump_trooper.boats import disembark
from referee.rules.ogre.setup.variants import army_of, is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label, report_in, subject
from referee.rules.ogre.units.pieces import cargo, distinct, is_boat, profile, stacks
from referee.rules.ogre.units.positions import apart, has_room, no_room
from referee.rules.ogre.vocabulary import WORDS


def _room_for_guns(play: OgrePlay, boat: Piece) -> int:
    """The scenario's own loading outranks the rule."""
    rule, army = play.book.rules.boats, army_of(play, play.side(boat))
    loads = Counter(
        placing.aboard for placing in army.units if placing.aboard and play.book.profiles[placing.of[0]].airlifted
    )
    is_big = is_on(play, "big-boats") or any(count > rule.guns for count in loads.values())
    return max(rule.guns, rule.loaded) if is_big else rule.guns


def load_fault(play: OgrePlay, carrier: Piece, aboard: Sequence[Piece]) -> str:
    """Why these do not all fit, or nothing if they do. A boat takes squads or howitzers, but not both."""
    kind, guns = profile(play, carrier), _room_for_guns(play, carrier)
    if kind.seats and all(profile(play, piece).is_squad for piece in aboard):
        return f"{carrier.unit} has room for {counted(kind.seats, 'squad')}." if len(aboard) > kind.seats else ""
    if kind.kind == "boat" and all(profile(play, piece).airlifted for piece in aboard):
        return f"{carrier.unit} has room for {counted(guns, 'howitzer')}." if len(aboard) > guns else ""
    return f"{carrier.unit} cannot carry {label(play, aboard)}."


def _boarding_fault(play: OgrePlay, piece: Piece, carrier: Piece) -> str:
    if piece.is_disabled or piece.idle:
        return f"{piece.unit} {'is disabled' if piece.is_disabled else 'can do nothing more this turn'}."
    if is_boat(play, carrier):
        return f"{piece.unit} must be beside {carrier.unit}." if apart(play, piece.hex, carrier.hex) > 1 else ""
    in_time = piece.hex == carrier.hex and not piece.spent
    return "" if in_time else f"Mounting takes {piece.unit}'s whole move, and it must start in {carrier.unit}'s hex."


@command(
    Kind.ORDER,
    "load WHO carriers:WHO",
    aliases=["mount"],
    examples=["load i1 b1", "load i1.1 h1"],
    slots=WORDS,
    secret=names_a_covered_unit,
)
def load(play: OgrePlay, who: Sequence[Piece], carriers: Sequence[Piece]) -> None:
    """Put squads or a howitzer in the boat beside them, or squads on a vehicle in their hex."""
    carrier, in_play = carriers[0], bool(play.state.turn and carriers[0].hex)
    unfit = any(p.name == carrier.name or play.side(p) != play.side(carrier) or cargo(play, p) for p in who)
    if unfit or carrier.carrier:
        raise Refusal(f"{carrier.unit} cannot carry {label(play, who)}. Name squads, and then a carrier of their side.")
    if play.state.turn and any(bool(piece.hex) != bool(carrier.hex) for piece in who):
        raise Refusal("One of them is not on the map. Bring it on first.")
    if in_play:
        phases.begin(play, who, "move")
    aboard = distinct((*cargo(play, carrier), *who))
    faults = (_boarding_fault(play, piece, carrier) for piece in who if in_play)
    topic = "boats" if is_boat(play, carrier) else "riding"
    if fault := load_fault(play, carrier, aboard) or next(filter(None, faults), ""):
        play.breach(fault, topic)
    play.change_all(who, carrier=carrier.name, hex=carrier.hex, at=carrier.at, aim="", entry="", halted=in_play)
    report_in(play, carrier.hex, f"{subject(play, who, 'is', 'are')} aboard {carrier.unit}.", topic)


@command(
    Kind.ORDER,
    "unload WHO [HEX]",
    aliases=["dismount"],
    examples=["unload w1 0809", "unload b1"],
    slots=WORDS,
    secret=names_a_covered_unit,
)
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
        if stack[0].halted and not is_boat(play, carrier):
            play.breach(f"{subject(play, stack, 'has', 'have')} only just mounted.", "riding")
        (disembark if is_boat(play, carrier) else _dismount)(play, stack, carrier, hex)


def _dismount(play: OgrePlay, squads: Sequence[Piece], carrier: Piece, hex: Hex) -> None:
    if hex and hex != carrier.hex:
        raise Refusal(f"Riders get off in their vehicle's hex, {carrier.hex}. Leave the hex out.")
    if not has_room(play, carrier.hex, squads):
        play.breach(no_room(play, carrier.hex, squads), "stacking")
    play.change_all(squads, carrier="", halted=bool(play.state.turn))
    report_in(
        play, carrier.hex, f"{subject(play, squads, 'gets', 'get')} off {carrier.unit} in {carrier.hex}.", "riding"
    )
