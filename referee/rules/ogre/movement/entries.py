"""Where units come on to the map, and Exercise T's entry points."""

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.combat.results_table import roll
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.setup.variants import army, terms
from referee.rules.ogre.state import Moment, OgrePlay, Piece
from referee.rules.ogre.units.pieces import enemies, marked


def gates(play: OgrePlay, piece: Piece) -> list[Hex]:
    """The hexes by which one that is off the map may come on."""
    side, grid = play.side(piece), play.board.grid
    if piece.entry in grid:
        return [_way_in(play, side, piece.entry)]
    orders = army(play, side)
    return grid.edge(orders.enters) if orders.enters else [] if orders.drops else grid.rim


def _way_in(play: OgrePlay, side: str, entry: Hex) -> Hex:
    """Round the edge, clockwise, if enemies are on the entry point."""
    board, rim = play.board, play.board.grid.rim
    if entry not in {foe.hex for foe in enemies(play, side)}:
        return entry
    taken, start = {piece.hex for piece in play.state.on_surface()}, rim.index(entry) if entry in rim else 0
    onward = (hex for hex in (*rim[start:], *rim[:start]) if hex not in taken)
    return next((hex for hex in onward if board.terrain.get(hex) not in (CRATER, "water")), entry)


def require_landmarks(play: OgrePlay) -> None:
    """An exercise cannot be played on a map that lacks its command post's hex, or an entry point."""
    exercise = terms(play).exercise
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
    way_in = _way_in(play, side, entry)
    blocked = f" Enemies are on it, so the way in is {way_in}." if way_in != entry else ""
    verdict = f"Entry point {dice[-1].total}: {entry}.{blocked}"
    play.rule(Ruling(verdict=verdict, rules=("entry",), rolls=tuple(dice), marks=(marked(play, "victim", way_in),)))
    return way_in
