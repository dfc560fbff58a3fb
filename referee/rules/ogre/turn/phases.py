"""The phases of a side's turn. An order that belongs to a later phase moves the turn on to it."""

from collections.abc import Sequence

from referee.engine.parties import side_of, side_title
from referee.mechanics.turns import require_game_on
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.combat.attacks import has_a_shot
from referee.rules.ogre.exercise_t.entry_points import bring_on_the_rest
from referee.rules.ogre.jump_trooper.descent import make_drops
from referee.rules.ogre.jump_trooper.swarms import clear_the_craters
from referee.rules.ogre.movement.pathfinding import entry_hexes
from referee.rules.ogre.movement.walking import roll_for_hazards
from referee.rules.ogre.setup.variants import army_of, played_scenario
from referee.rules.ogre.state import PHASES, SECOND_MOVE, OgrePlay, Phase, Piece
from referee.rules.ogre.units.pieces import cargo, enemies, is_boat, is_in_a_boat, profile
from referee.rules.ogre.units.record_sheets import cruise_missile_of, speed

PHASE_NAMES = {"move": "movement", "fire": "fire", "second": "second movement"}


def why_cannot_move(play: OgrePlay, piece: Piece) -> str:
    """Empty if it can."""
    if piece.is_disabled or piece.stuck:
        return "is stuck" if piece.stuck else "is disabled"
    if piece.idle or piece.halted:
        return "can move no further this turn"
    if speed(play, piece):
        return ""
    return "has no second move" if piece.second and profile(play, piece).move else "cannot move"


def can_move(play: OgrePlay, piece: Piece) -> bool:
    carried = piece.carrier and (not piece.hex or not is_in_a_boat(play, piece))
    if carried or why_cannot_move(play, piece) or not (piece.hex or entry_hexes(play, piece)):
        return False
    return piece.spent < speed(play, piece)


def can_fly(play: OgrePlay, piece: Piece) -> bool:
    """Whether a boat could land, or has anyone to take off with."""
    if not is_boat(play, piece) or piece.idle or piece.is_disabled:
        return False
    if piece.hex:
        return any(profile(play, rider).is_squad for rider in cargo(play, piece))
    return play.state.turn >= army_of(play, play.side(piece)).boats_from


def can_launch(play: OgrePlay, piece: Piece) -> bool:
    return bool(cruise_missile_of(play, piece) and piece.hex) and not (piece.is_disabled or piece.idle)


def can_fire(play: OgrePlay, piece: Piece, foes: Sequence[Piece]) -> bool:
    return has_a_shot(play, piece, foes) or can_launch(play, piece)


def able(play: OgrePlay, side: str, phase: Phase) -> list[Piece]:
    """The side's pieces that have something left to do in this phase, or in one that is still to come."""
    own = side_of(play, side)
    if phase == "fire":
        foes = enemies(play, side)
        return [piece for piece in own if can_fire(play, piece, foes)]
    if phase == "move":
        return [piece for piece in own if can_move(play, piece)]
    seconds = (piece if piece.second else piece.but(**SECOND_MOVE) for piece in own)
    return [piece for piece in seconds if (piece.hex and can_move(play, piece)) or can_fly(play, piece)]


def begin(play: OgrePlay, pieces: Sequence[Piece], phase: Phase) -> None:
    """Checks that these pieces may act in this phase, and moves the turn on to it."""
    require_game_on(play)
    state = play.state
    if play.scenario.free_play:
        return
    if strangers := [piece for piece in pieces if play.side(piece) != state.up]:
        turn = f"It is the {PHASE_NAMES[state.phase]} phase of {side_title(play, state.up)}"
        play.breach(f"{turn}, and {strangers[0].unit} is on another side.", "turn", cure="Type next")
    elif army_of(play, state.up).automatic:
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
        hover = (piece for piece in side_of(play, play.state.up) if profile(play, piece).second_move)
        play.change_all(hover, **SECOND_MOVE)


def end_movement(play: OgrePlay, side: str) -> None:
    if any(piece.held for piece in side_of(play, side)):
        make_drops(play, side, held_too=True)
    if exercise := played_scenario(play).exercise:
        bring_on_the_rest(play, exercise, side)
    clear_the_craters(play, side)
    roll_for_hazards(play, side_of(play, side))
    uncover(play, [piece for piece in play.state.on_table() if play.side(piece) != side])
