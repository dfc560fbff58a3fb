"""Exercise T's six entry points, by which waves and reinforcements come on."""

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.parties import side_of, side_title
from referee.engine.rulings import Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.combat.results_table import roll
from referee.rules.ogre.movement.pathfinding import Pathfinder, way_in_at
from referee.rules.ogre.movement.walking import walk
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import Moment, OgrePlay
from referee.rules.ogre.units.labels import label, marked
from referee.rules.ogre.units.pieces import stacks
from referee.rules.ogre.units.positions import apart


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


def roll_for_entry(play: OgrePlay, exercise: Exercise, side: str, *, occupy: bool) -> Hex:
    """Returns the hex by which all of them come on. Busy points are rolled again."""
    dice = [roll(play, f"Entry point for {side_title(play, side)}")]
    while is_busy(play, entry := exercise.entries[dice[-1].total - 1]):
        dice.append(roll(play, f"{entry} is busy. Another entry point"))
    if occupy:
        free_again = Moment(turn=play.state.turn + play.book.rules.entry.busy_turns, side=side)
        play.update(busy={**play.state.busy, entry: free_again})
    way_in = way_in_at(play, side, entry)
    blocked = f" Enemies are on it, so the way in is {way_in}." if way_in != entry else ""
    verdict = f"Entry point {dice[-1].total}: {entry}.{blocked}"
    play.rule(Ruling(verdict=verdict, rules=("entry",), rolls=tuple(dice), marks=(marked(play, "victim", way_in),)))
    return way_in


def bring_on_the_rest(play: OgrePlay, exercise: Exercise, side: str) -> None:
    """A wave must come on in the turn that it is due. Any of it that was left off moves toward the command post."""
    for stack in stacks(play, [piece for piece in side_of(play, side) if piece.entry and not piece.hex]):
        finder = Pathfinder(play, stack)
        legs = finder.reach()
        if free := list(filter(finder.can_stop_in, legs)):
            nearest = min(free, key=lambda hex: (legs[hex].risk, apart(play, hex, exercise.post), hex))
            walk(play, stack, legs[nearest].path)
        else:
            play.say(f"{label(play, stack)} finds no room to come on, and waits a turn.", "warning")
