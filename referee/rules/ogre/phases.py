"""The phases of a side's turn. An order from a later one moves the turn on to that."""

from collections.abc import Sequence

from referee.engine.activations import require_game_on
from referee.engine.parties import side_title
from referee.rules.ogre.attacks import has_a_shot
from referee.rules.ogre.entries import gates
from referee.rules.ogre.going import Going
from referee.rules.ogre.knowledge import uncover
from referee.rules.ogre.movement import roll_for_hazards, slowest, walk
from referee.rules.ogre.pieces import cargo, enemies, forces, has_room, label, parts_left, profile, speed, stacks
from referee.rules.ogre.state import PHASES, Battle, Phase, Piece
from referee.rules.ogre.swarms import clear_the_craters
from referee.rules.ogre.terms import army, terms

PHASE_NAMES = {"move": "movement", "fire": "fire", "second": "second movement"}


def hindrance(battle: Battle, piece: Piece) -> str:
    """Why it cannot move at all just now, if it cannot."""
    if piece.is_disabled or piece.stuck:
        return "is stuck" if piece.stuck else "is disabled"
    if piece.idle or piece.halted:
        return "can move no further this turn"
    if speed(battle, piece):
        return ""
    return "has no second move" if piece.second and profile(battle, piece).move else "cannot move"


def can_move(battle: Battle, piece: Piece) -> bool:
    carried = piece.carrier and (not piece.hex or profile(battle, battle.state.models[piece.carrier]).kind != "boat")
    if carried or hindrance(battle, piece) or not (piece.hex or gates(battle, piece)):
        return False
    return piece.spent < speed(battle, piece)


def can_fly(battle: Battle, piece: Piece) -> bool:
    """Whether a boat could land, or has anyone to take off with."""
    if profile(battle, piece).kind != "boat" or piece.idle or piece.is_disabled:
        return False
    if piece.hex:
        return any(profile(battle, rider).is_squad for rider in cargo(battle, piece))
    return battle.state.turn >= army(battle, battle.side(piece)).boats_from


def can_launch(battle: Battle, piece: Piece) -> bool:
    loaded = any(count and battle.book.weapons[part].cruises for part, count in parts_left(battle, piece).items())
    return loaded and bool(piece.hex) and not (piece.is_disabled or piece.idle)


def able(battle: Battle, side: str, phase: Phase) -> list[Piece]:
    """Those that have something left to do in a phase, which may be yet to come."""
    own = forces(battle, side)
    if phase == "fire":
        foes = enemies(battle, side)
        return [piece for piece in own if has_a_shot(battle, piece, foes) or can_launch(battle, piece)]
    if phase == "move":
        return [piece for piece in own if can_move(battle, piece)]
    seconds = (piece if piece.second else piece.but(second=True, spent=0) for piece in own)
    return [piece for piece in seconds if (piece.hex and can_move(battle, piece)) or can_fly(battle, piece)]


def begin(battle: Battle, pieces: Sequence[Piece], phase: Phase) -> None:
    require_game_on(battle)
    state = battle.state
    if battle.scenario.free_play:
        return
    if strangers := [piece for piece in pieces if battle.side(piece) != state.up]:
        turn = f"It is the {PHASE_NAMES[state.phase]} phase of {side_title(battle, state.up)}"
        battle.breach(f"{turn}, and {strangers[0].unit} is on another side.", "turn", cure="Type next")
    elif army(battle, state.up).automatic:
        battle.breach(f"The solitaire rules play {pieces[0].unit}.", "solitaire-moves", cure="Type next")
    elif PHASES.index(phase) < PHASES.index(state.phase):
        battle.breach(f"The {PHASE_NAMES[phase]} phase is over.", "turn", cure="Undo back to it")
    elif phase != state.phase:
        go_to(battle, phase)


def go_to(battle: Battle, phase: Phase) -> None:
    if battle.state.phase == "move":
        end_movement(battle, battle.state.up)
    battle.update(phase=phase)
    if phase == "second":
        hover = (piece for piece in forces(battle, battle.state.up) if profile(battle, piece).second_move)
        battle.change_all(hover, second=True, spent=0, off_road=False)


def end_movement(battle: Battle, side: str) -> None:
    _bring_on(battle, side)
    clear_the_craters(battle, side)
    roll_for_hazards(battle, forces(battle, side))
    uncover(battle, [piece for piece in battle.state.on_table() if battle.side(piece) != side])


def _bring_on(battle: Battle, side: str) -> None:
    """A wave must come on in the turn that it is due. Any of it that was left off goes toward the middle."""
    exercise = terms(battle).exercise
    due = [piece for piece in forces(battle, side) if piece.entry and not piece.hex]
    for stack in stacks(battle, due) if exercise else ():
        going, grid = Going(battle, slowest(battle, stack)), battle.board.grid
        legs = going.reach(gates(battle, stack[0]))
        free = [hex for hex in legs if hex not in going.foes and has_room(battle, hex, stack)]
        if exercise and free:
            nearest = min(free, key=lambda hex: (legs[hex].risk, grid.distance(hex, exercise.post), hex))
            walk(battle, stack, legs[nearest].path)
        else:
            battle.say(f"{label(battle, stack)} finds no room to come on, and waits a turn.", "warning")
