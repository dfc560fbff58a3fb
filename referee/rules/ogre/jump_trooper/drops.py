"""Aiming the Jump Troopers that are in orbit."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.rights import acting_side, side_to_play
from referee.engine.parties import side_title
from referee.geometry.hexes import Hex
from referee.rules.ogre.jump_trooper.descent import could_drop, in_orbit, make_drops
from referee.rules.ogre.setup.variants import army_of, is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label
from referee.rules.ogre.units.pieces import by_unit
from referee.rules.ogre.units.positions import is_crater, why_not_empty
from referee.rules.ogre.vocabulary import WORDS


def aim_fault(play: OgrePlay, platoon: Sequence[Piece], hex: Hex) -> str:
    size, names = play.book.rules.drops.platoon, {piece.name for piece in platoon}
    if len(platoon) != size:
        return f"A platoon drops as {size} squads, and {platoon[0].unit} has {len(platoon)}."
    if army_of(play, play.side(platoon[0])).aims_anywhere:
        return f"{hex} is a crater, where the platoon would be lost." if is_crater(play, hex) else ""
    if reason := why_not_empty(play, hex):
        return f"{hex} is {reason}, and a drop is aimed at an empty hex."
    others = [
        piece for piece in play.state.on_table() if piece.aim == hex and piece.name not in names and not piece.held
    ]
    return f"{others[0].unit} is already aimed at {hex}." if others else ""


@command(
    Kind.ORDER,
    "drop WHO hexes:HEX...",
    "drop hexes:HEX...",
    "drop all hexes:HEX...",
    "drop WHO later",
    "drop later",
    examples=["drop i1 0808", "drop 0304 0708 0903 1111 1207 0511", "drop later"],
    by=lambda play, arguments: (acting_side if "who" in arguments else side_to_play)(play, arguments),
    slots=WORDS,
)
def drop(play: OgrePlay, hexes: Sequence[Hex] = (), who: Sequence[Piece] = (), *, later: bool = False) -> None:
    """Aim platoons that are in orbit, one at each hex. With no names, it takes them in order.

    During set-up this only marks the hexes, and the first `next` makes the drop. Later, they drop at once. `later`
    holds platoons back in that first turn, so that each can be aimed after seeing where the last came down.
    """
    if later:
        _hold_back(play, who or [squad for platoon in _first_in_orbit(play, None) for squad in platoon])
        return
    platoons = list(by_unit(who).values()) if who else _first_in_orbit(play, len(hexes))
    squads = [squad for platoon in platoons for squad in platoon]
    if not squads:
        raise Refusal("No infantry is in orbit. Use add for a new platoon, with no hex.")
    side = play.side(squads[0])
    if not (army_of(play, side).drops or play.scenario.free_play):
        play.breach(f"This scenario has no drop for {side_title(play, side)}.", "drops", cure="Use move or place")
    if grounded := [squad for squad in squads if not could_drop(play, squad)]:
        raise Refusal(f"{grounded[0].unit} is not infantry in orbit. Name a platoon that has yet to drop.")
    if len(platoons) != len(hexes):
        given = f"{counted(len(hexes), 'hex', 'hexes')} for {counted(len(platoons), 'platoon')}"
        raise Refusal(f"That is {given}. Give one hex for each.")
    if play.state.turn:
        phases.begin(play, squads, "move")
    play.change_all(squads, aim="", held=False)
    for platoon, hex in zip(platoons, hexes, strict=True):
        if fault := aim_fault(play, platoon, hex):
            whole = len(platoon) == play.book.rules.drops.platoon
            play.breach(fault, "drops", cure="Choose another hex" if whole else "Add or remove squads")
        play.change_all(platoon, aim=hex)
    if play.state.turn:
        make_drops(play, side)
    else:
        aims = (f"{platoon[0].unit} at {hex}" for platoon, hex in zip(platoons, hexes, strict=True))
        play.say(f"Aimed: {', '.join(aims)}.")


def _hold_back(play: OgrePlay, squads: Sequence[Piece]) -> None:
    if not squads or not all(could_drop(play, squad) and squad.aim for squad in squads):
        raise Refusal("Only a platoon that is aimed, and is still in orbit, can be held back. Name one.")
    if is_on(play, "planned-drops"):
        play.breach("With planned drops, every target is named before any roll.", "drops")
    play.change_all(squads, held=True)
    play.say(f"Held back: {label(play, squads)}. Once the game has begun, drop each in turn.")


def _first_in_orbit(play: OgrePlay, count: int | None) -> list[list[Piece]]:
    sides = [side for side in play.sides if army_of(play, side).drops] or list(play.sides)
    return [platoon for side in sides for platoon in in_orbit(play, side)][:count]
