"""Exercise T's six entry points, by which waves and reinforcements come on."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.parties import side_of, side_title, still_there
from referee.engine.rulings import Roll, Ruling
from referee.engine.speech import announce, opening
from referee.geometry.hexes import Hex
from referee.rules.ogre.asking import Event, die_question, thrown
from referee.rules.ogre.badlands.ambushes import Lookout
from referee.rules.ogre.movement.pathfinding import Pathfinder, way_in_at
from referee.rules.ogre.movement.walking import walk
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.setup.variants import is_on, played_scenario
from referee.rules.ogre.state import Moment, OgrePlay, Piece
from referee.rules.ogre.units.labels import described, label, marked, pointed_out
from referee.rules.ogre.units.new_units import recruit_mix
from referee.rules.ogre.units.pieces import profile, stacks
from referee.rules.ogre.units.positions import apart, set_down


def require_entry_points(play: OgrePlay) -> None:
    """An exercise cannot be played on a map that lacks its command post's hex, or an entry point."""
    exercise = played_scenario(play).exercise
    needed = (exercise.post, *exercise.entries) if exercise else ()
    if missing := [hex for hex in needed if hex not in play.board.grid]:
        raise Refusal(
            f"The command post and entry points need {listed(missing)}, which this map lacks. "
            "Use a bigger map, or other hexes in the scenario's file."
        )


def is_busy(play: OgrePlay, hex: Hex) -> bool:
    return hex in play.state.busy and not play.state.has_come(play.state.busy[hex])


def has_a_free_entry(play: OgrePlay, exercise: Exercise) -> bool:
    return not all(is_busy(play, hex) for hex in exercise.entries)


def _roll_for_entry(play: OgrePlay, event: Event, exercise: Exercise, side: str) -> tuple[Hex, list[Roll]]:
    """Busy points are rolled again."""
    free = {hex: face for face, hex in enumerate(exercise.entries, start=1) if not is_busy(play, hex)}
    table = ", ".join(f"{face} is {hex}" for hex, face in free.items())
    what, purpose, dice = f"Entry point for {side_title(play, side)}", "the entry point", list[Roll]()
    while True:
        dice.append(event.ask(die_question(play, side, what, f"{purpose}: {table}", outcomes=free)))
        if not is_busy(play, entry := exercise.entries[dice[-1].total - 1]):
            return entry, dice
        what, purpose = f"{entry} is busy. Another entry point", f"another entry point, as {entry} is busy"


def send_in(
    play: OgrePlay, event: Event, exercise: Exercise, side: str, mix: Sequence[str], *, wave: int = 0
) -> list[Piece]:
    """Rolls their entry point, which a wave makes busy, and has them wait there."""
    entry, dice = _roll_for_entry(play, event, exercise, side)
    if wave:
        free_again = Moment(turn=play.state.turn + play.book.rules.entry.busy_turns, side=side)
        play.update(busy={**play.state.busy, entry: free_again})
    way_in = way_in_at(play, side, entry)
    may_contest = way_in != entry and play.book.rules.entry.may_contest and not is_on(play, "clockwise-entry")
    verdict = f"Entry point {dice[-1].total}: {entry}."
    if way_in != entry:
        verdict += f" Enemies are on it, so the way in is {way_in}{f', or {entry} by force' if may_contest else ''}."
    marks = (marked(play, "victim", way_in),)
    announce(play, Ruling(verdict=verdict, rules=("entry",), rolls=thrown(*dice), marks=marks))
    pieces = recruit_mix(play, side, mix, wave=wave, entry=way_in, held_entry=entry if may_contest else "")
    for gun in (piece for piece in pieces if not profile(play, piece).move):
        _emplace(play, gun)
    return pieces


def _emplace(play: OgrePlay, gun: Piece) -> None:
    """What cannot move is set down where it comes on, or on the next hex clockwise that has room."""
    finder, rim = Pathfinder(play, [gun]), play.board.grid.rim
    start = rim.index(gun.entry) if gun.entry in rim else 0
    for hex in (gun.entry, *rim[start:], *rim[:start]):
        if finder.can_stop_in(hex) and not finder.costs.step("", hex).barred:
            set_down(play, [gun], hex)
            announce(play, Ruling(verdict=f"{opening(described(play, [gun]))} is set down in {hex}.", rules=("waves",)))
            return


def bring_on_the_rest(play: OgrePlay, exercise: Exercise, side: str) -> None:
    """A wave must come on in the turn that it is due. Any of it that was left off moves toward the command post."""
    waiting = [piece for piece in side_of(play, side) if piece.entry and not piece.hex]
    for stack in stacks(play, waiting):
        finder = Pathfinder(play, stack)
        legs = finder.reach()
        if free := list(filter(finder.can_stop_in, legs)):
            nearest = min(free, key=lambda hex: (legs[hex].risk, apart(play, hex, exercise.post), hex))
            walk(play, stack, legs[nearest].path, Lookout(play))
        else:
            play.say(f"{label(play, stack)} finds no room to come on, and waits a turn.", "warning")
    if arrived := [piece for piece in still_there(play, waiting) if piece.hex]:
        announce(play, f"{side_title(play, side)} brings on {pointed_out(play, arrived)}.")
