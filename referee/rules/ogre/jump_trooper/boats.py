"""Retrieval Boats: landing, unloading and taking off."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.speech import opening
from referee.geometry.hexes import Hex
from referee.rules.ogre.combat.damage import remove_from_play
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import ESCAPED, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import described, label, pointed_out, report_in, with_its_cargo
from referee.rules.ogre.units.pieces import is_boat, profile
from referee.rules.ogre.units.positions import set_down, why_not_empty
from referee.rules.ogre.vocabulary import WORDS


def disembark(play: OgrePlay, stack: Sequence[Piece], boat: Piece, hex: Hex) -> None:
    grid, name, is_a_gun = play.board.grid, label(play, stack), not profile(play, stack[0]).is_squad
    free = [near for near in grid.neighbours[boat.hex] if not why_not_empty(play, near)]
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
    disabled = ", disabled until its next turn" if is_a_gun else ""
    report_in(play, hex, f"{opening(described(play, stack))} unloads into {hex}{disabled}.", "boats")


def _boat(play: OgrePlay, who: Sequence[Piece], *, landed: bool) -> Piece:
    if not is_boat(play, who[0]) or bool(who[0].hex) != landed or len(who) > 1:
        raise Refusal(
            f"{label(play, who)} is not a boat that is {'on the ground' if landed else 'in orbit'}. Name one."
        )
    phases.begin(play, who, "second")
    return play.latest(who[0])


@command(Kind.ORDER, "land WHO HEX", examples=["land b1 0808"], slots=WORDS)
def land(play: OgrePlay, who: Sequence[Piece], hex: Hex) -> None:
    """Bring a Retrieval Boat down on an empty hex. It is the last act of a turn, so it ends the fire phase."""
    boat = _boat(play, who, landed=False)
    if play.state.turn < (first := army_of(play, play.side(boat)).boats_from):
        play.breach(f"Boats may land from turn {first}.", "boats")
    if reason := why_not_empty(play, hex):
        play.breach(f"{hex} is {reason}.", "boats", cure="Choose another hex")
    set_down(play, [boat], hex)
    play.change(boat, idle=True)
    report_in(
        play, hex, f"{opening(described(play, [boat]))} lands on {hex}. It can unload from the next turn.", "boats"
    )


@command(Kind.ORDER, "lift WHO", aliases=["takeoff"], examples=["lift b1"], slots=WORDS)
def lift(play: OgrePlay, who: Sequence[Piece]) -> None:
    """A Retrieval Boat takes off, and escapes with all that is in it. It is the last act of a turn."""
    boat = _boat(play, who, landed=True)
    if boat.is_disabled or boat.idle:
        play.breach(f"{boat.unit} {'is disabled' if boat.is_disabled else 'has only just landed'}.", "boats")
    aboard = with_its_cargo(play, boat)
    remove_from_play(play, [boat], ESCAPED)
    report_in(play, boat.hex, f"{opening(pointed_out(play, [boat]))} takes off{aboard}.", "boats")
