"""Correcting where the game has got to: the phase, the order of play, waves, and hexes that are shut for a time."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted, listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.parties import side_of, side_title
from referee.geometry.hexes import Hex
from referee.mechanics.turns import require_game_on
from referee.rules.ogre.exercise_t.waves import require_exercise
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import PHASES, SECOND_MOVE, Moment, OgrePlay, Phase
from referee.rules.ogre.turn.phases import PHASE_NAMES
from referee.rules.ogre.units.pieces import profile

_LONGEST_WAIT = 9
_PHASE = Slot(listed(PHASES, "or"), "|".join(PHASES), words=lambda view: PHASES)


@command(
    Kind.CORRECTION,
    "phase phase:PHASE [for SIDE]",
    examples=["phase move", "phase fire"],
    slots={"PHASE": _PHASE},
)
def phase_(play: OgrePlay, phase: Phase, side: str = "") -> None:
    """Go straight to a phase, of this side's turn or another's. Nothing is rolled, and nothing recovers or arrives.

    Moves and shots that have been made stay spent: `unmark` gives them back. `set turn` corrects the turn's number.
    """
    require_game_on(play)
    if play.scenario.free_play:
        raise Refusal("Free play has no phases. Use mark or unmark for what a unit has done.")
    side = side or play.state.up
    play.update(up=side, phase=phase)
    hover = [piece for piece in side_of(play, side) if profile(play, piece).second_move]
    changing = [piece for piece in hover if piece.second != (phase == "second")]
    play.change_all(changing, **SECOND_MOVE | {"second": phase == "second"})
    play.say(f"{side_title(play, side)}: {PHASE_NAMES[phase]} phase.")


@command(Kind.CORRECTION, "seats sides:SIDE...", examples=["seats blue red green"])
def seats(play: OgrePlay, sides: Sequence[str]) -> None:
    """Set the order of play, by naming every side."""
    if sorted(sides) != sorted(play.state.seats):
        raise Refusal(f"Name each side once: seats {' '.join(play.state.seats)}")
    play.update(seats=tuple(sides))
    play.say(f"The order of play is {listed(side_title(play, side) for side in sides)}.")


@command(Kind.CORRECTION, "waves SIDE count:N", examples=["waves red 1"])
def waves(play: OgrePlay, side: str, count: int) -> None:
    """Set how many waves a player of Exercise T has had. `mark` says which wave a unit belongs to."""
    most, player = len(require_exercise(play).waves), play.state.players[side]
    if not 0 <= count <= most:
        raise Refusal(f"This game has {counted(most, 'wave')}. Give a number from 0 to that.")
    play.update(players={**play.state.players, side: player.but(wave=count)})
    play.say(f"{player.title} has had {counted(count, 'wave')}.")


@command(Kind.CORRECTION, "clock HEX turns:N", examples=["clock 0801 2", "clock 0801 0"])
def clock(play: OgrePlay, hex: Hex, turns: int) -> None:
    """Set for how many turns from now an entry point is busy, or any other hex is closed by falling rock.

    0 frees it at once, and also lets cruise missiles fly near it again if one has just gone off there.
    """
    require_game_on(play)
    if not 0 <= turns <= _LONGEST_WAIT:
        raise Refusal(f"Give a number of turns from 0 to {_LONGEST_WAIT}.")
    state, exercise = play.state, played_scenario(play).exercise
    is_an_entry = bool(exercise and hex in exercise.entries)
    shut = {other: moment for other, moment in (state.busy if is_an_entry else state.closed).items() if other != hex}
    if turns:
        shut[hex] = Moment(turn=state.turn + turns, side=state.up, phase="move" if is_an_entry else state.phase)
    else:
        play.update(blasts=tuple(blast for blast in state.blasts if blast != hex))
    play.update(**{"busy" if is_an_entry else "closed": shut})
    until = f"{'busy' if is_an_entry else 'closed'} until this point in turn {state.turn + turns}"
    play.say(f"{hex} is {until if turns else 'free'}.")


COMMANDS = [phase_, seats, waves, clock]
