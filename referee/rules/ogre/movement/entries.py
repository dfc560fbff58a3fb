"""Where units come on to the map."""

from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import enemies


def entry_hexes(play: OgrePlay, piece: Piece) -> list[Hex]:
    """The hexes by which a piece that is off the map may come on."""
    side, grid = play.side(piece), play.board.grid
    if piece.entry in grid:
        return [way_in_at(play, side, piece.entry)]
    army = army_of(play, side)
    return grid.edge(army.enters) if army.enters else [] if army.drops else grid.rim


def way_in_at(play: OgrePlay, side: str, entry: Hex) -> Hex:
    """The entry point or, if enemies are on it, the next free hex clockwise round the edge."""
    board, rim = play.board, play.board.grid.rim
    if entry not in {foe.hex for foe in enemies(play, side)}:
        return entry
    taken, start = {piece.hex for piece in play.state.on_surface()}, rim.index(entry) if entry in rim else 0
    onward = (hex for hex in (*rim[start:], *rim[:start]) if hex not in taken)
    return next((hex for hex in onward if board.terrain.get(hex) not in (CRATER, "water")), entry)
