"""The phases of a side's turn. An order from a later one moves the turn on to that."""

from collections.abc import Sequence

from referee.engine.parties import side_title
from referee.mechanics.activations import require_game_on
from referee.rules.ogre.badlands.knowledge import uncover
from referee.rules.ogre.combat.attacks import has_a_shot
from referee.rules.ogre.jump_trooper.swarms import clear_the_craters
from referee.rules.ogre.movement.costs import Going
from referee.rules.ogre.movement.entries import gates
from referee.rules.ogre.movement.moves import roll_for_hazards, slowest, walk
from referee.rules.ogre.setup.variants import army, terms
from referee.rules.ogre.state import PHASES, OgrePlay, Phase, Piece
from referee.rules.ogre.units.pieces import cargo, enemies, forces, has_room, label, parts_left, profile, speed, stacks

PHASE_NAMES = {"move": "movement", "fire": "fire", "second": "second movement"}


def hindrance(play: OgrePlay, piece: Piece) -> str:
    """Why it cannot move at all just now, if it cannot."""
    if piece.is_disabled or piece.stuck:
        return "is stuck" if piece.stuck else "is disabled"
    if piece.idle or piece.halted:
        return "can move no further this turn"
    if speed(play, piece):
        return ""
    return "has no second move" if piece.second and profile(play, piece).move else "cannot move"


def can_move(play: OgrePlay, piece: Piece) -> bool:
    carried = piece.carrier and (not piece.hex or profile(play, play.state.models[piece.carrier]).kind != "boat")
    if carried or hindrance(play, piece) or not (piece.hex or gates(play, piece)):
        return False
    return piece.spent < speed(play, piece)


def can_fly(play: OgrePlay, piece: Piece) -> bool:
    """Whether a boat could land, or has anyone to take off with."""
    if profile(play, piece).kind != "boat" or piece.idle or piece.is_disabled:
        return False
    if piece.hex:
        return any(profile(play, rider).is_squad for rider in cargo(play, piece))
    return play.state.turn >= army(play, play.side(piece)).boats_from


def can_launch(play: OgrePlay, piece: Piece) -> bool:
    loaded = any(count and play.book.weapons[part].cruises for part, count in parts_left(play, piece).items())
    return loaded and bool(piece.hex) and not (piece.is_disabled or piece.idle)


def able(play: OgrePlay, side: str, phase: Phase) -> list[Piece]:
    """Those that have something left to do in a phase, which may be yet to come."""
    own = forces(play, side)
    if phase == "fire":
        foes = enemies(play, side)
        return [piece for piece in own if has_a_shot(play, piece, foes) or can_launch(play, piece)]
    if phase == "move":
        return [piece for piece in own if can_move(play, piece)]
    seconds = (piece if piece.second else piece.but(second=True, spent=0) for piece in own)
    return [piece for piece in seconds if (piece.hex and can_move(play, piece)) or can_fly(play, piece)]


def begin(play: OgrePlay, pieces: Sequence[Piece], phase: Phase) -> None:
    require_game_on(play)
    state = play.state
    if play.scenario.free_play:
        return
    if strangers := [piece for piece in pieces if play.side(piece) != state.up]:
        turn = f"It is the {PHASE_NAMES[state.phase]} phase of {side_title(play, state.up)}"
        play.breach(f"{turn}, and {strangers[0].unit} is on another side.", "turn", cure="Type next")
    elif army(play, state.up).automatic:
        play.breach(f"The solitaire rules play {pieces[0].unit}.", "solitaire-moves", cure="Type next")
    elif PHASES.index(phase) < PHASES.index(state.phase):
        play.breach(f"The {PHASE_NAMES[phase]} phase is over.", "turn", cure="Undo back to it")
    elif phase != state.phase:
        go_to(play, phase)


def go_to(play: OgrePlay, phase: Phase) -> None:
    if play.state.phase == "move":
        end_movement(play, play.state.up)
    play.update(phase=phase)
    if phase == "second":
        hover = (piece for piece in forces(play, play.state.up) if profile(play, piece).second_move)
        play.change_all(hover, second=True, spent=0, off_road=False)


def end_movement(play: OgrePlay, side: str) -> None:
    _bring_on(play, side)
    clear_the_craters(play, side)
    roll_for_hazards(play, forces(play, side))
    uncover(play, [piece for piece in play.state.on_table() if play.side(piece) != side])


def _bring_on(play: OgrePlay, side: str) -> None:
    """A wave must come on in the turn that it is due. Any of it that was left off goes toward the middle."""
    exercise = terms(play).exercise
    due = [piece for piece in forces(play, side) if piece.entry and not piece.hex]
    for stack in stacks(play, due) if exercise else ():
        going, grid = Going(play, slowest(play, stack)), play.board.grid
        legs = going.reach(gates(play, stack[0]))
        free = [hex for hex in legs if hex not in going.foes and has_room(play, hex, stack)]
        if exercise and free:
            nearest = min(free, key=lambda hex: (legs[hex].risk, grid.distance(hex, exercise.post), hex))
            walk(play, stack, legs[nearest].path)
        else:
            play.say(f"{label(play, stack)} finds no room to come on, and waits a turn.", "warning")
