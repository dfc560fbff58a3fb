"""Where units come on to the map, and Exercise T's entry points."""

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.pieces import enemies, marked
from referee.rules.ogre.results import roll
from referee.rules.ogre.scenario import Exercise
from referee.rules.ogre.state import Battle, Moment, Piece
from referee.rules.ogre.terms import army, terms
from referee.table.hexes import Hex


def gates(battle: Battle, piece: Piece) -> list[Hex]:
    """The hexes by which one that is off the map may come on."""
    side, grid = battle.side(piece), battle.board.grid
    if piece.entry in grid:
        return [_way_in(battle, side, piece.entry)]
    orders = army(battle, side)
    return grid.edge(orders.enters) if orders.enters else [] if orders.drops else grid.rim


def _way_in(battle: Battle, side: str, entry: Hex) -> Hex:
    """Round the edge, clockwise, if enemies are on the entry point."""
    board, rim = battle.board, battle.board.grid.rim
    if entry not in {foe.hex for foe in enemies(battle, side)}:
        return entry
    taken, start = {piece.hex for piece in battle.state.on_surface()}, rim.index(entry) if entry in rim else 0
    onward = (hex for hex in (*rim[start:], *rim[:start]) if hex not in taken)
    return next((hex for hex in onward if board.terrain.get(hex) not in (CRATER, "water")), entry)


def require_landmarks(battle: Battle) -> None:
    """An exercise cannot be played on a map that lacks its command post's hex, or an entry point."""
    exercise = terms(battle).exercise
    needed = (exercise.post, *exercise.entries) if exercise else ()
    if missing := [hex for hex in needed if hex not in battle.board.grid]:
        raise Refusal(
            f"The command post and entry points need {listed(missing)}, which this map lacks. "
            "Use a bigger map, or other hexes in the scenario's file."
        )


def is_busy(battle: Battle, hex: Hex) -> bool:
    return hex in battle.state.busy and not battle.state.has_come(battle.state.busy[hex])


def has_a_free_entry(battle: Battle, exercise: Exercise) -> bool:
    return not all(is_busy(battle, hex) for hex in exercise.entries)


def roll_for_entry(battle: Battle, exercise: Exercise, side: str, *, occupy: bool) -> Hex:
    """Returns the hex by which all of them come on. Busy points are rolled again."""
    dice = [roll(battle, f"Entry point for {side_title(battle, side)}")]
    while is_busy(battle, entry := exercise.entries[dice[-1].total - 1]):
        dice.append(roll(battle, f"{entry} is busy. Another entry point"))
    if occupy:
        free_again = Moment(turn=battle.state.turn + battle.book.rules.entry.busy_turns, side=side)
        battle.update(busy={**battle.state.busy, entry: free_again})
    way_in = _way_in(battle, side, entry)
    blocked = f" Enemies are on it, so the way in is {way_in}." if way_in != entry else ""
    verdict = f"Entry point {dice[-1].total}: {entry}.{blocked}"
    battle.rule(Ruling(verdict=verdict, rules=("entry",), rolls=tuple(dice), marks=(marked(battle, "victim", way_in),)))
    return way_in
