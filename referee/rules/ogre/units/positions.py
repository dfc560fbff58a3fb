"""Who and what is in each hex, and whether it has room for more."""

from collections.abc import Iterable, Sequence

from referee.engine.hex_table import put
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, subject
from referee.rules.ogre.units.pieces import cargo, profile
from referee.rules.ogre.units.profiles import CLEAR_GROUND, TerrainRule

FAR = 999


def terrain_rule(play: OgrePlay, hex: Hex) -> TerrainRule:
    return play.book.terrain.get(play.board.terrain.get(hex, ""), CLEAR_GROUND)


def craters(play: OgrePlay) -> list[Hex]:
    return [hex for hex, kind in play.board.terrain.items() if kind == CRATER]


def is_crater(play: OgrePlay, hex: Hex) -> bool:
    return play.board.terrain.get(hex) == CRATER


def apart(play: OgrePlay, one: Hex, other: Hex) -> int:
    return play.board.grid.distance(one, other)


def nearest_range(play: OgrePlay, hex: Hex, pieces: Iterable[Piece]) -> int:
    """In hexes. It is `FAR` if there are no pieces, or from off the map."""
    return min((apart(play, hex, piece.hex) for piece in pieces if hex), default=FAR)


def occupants(play: OgrePlay, hex: Hex) -> list[Piece]:
    return [piece for piece in play.state.on_table() if piece.hex == hex and not piece.carrier]


def others_in(play: OgrePlay, hex: Hex, pieces: Sequence[Piece]) -> list[Piece]:
    names = {piece.name for piece in pieces}
    return [piece for piece in occupants(play, hex) if piece.name not in names]


def foes_in(play: OgrePlay, hex: Hex, piece: Piece) -> list[Piece]:
    return [other for other in occupants(play, hex) if play.side(other) != play.side(piece)]


def why_not_empty(play: OgrePlay, hex: Hex) -> str:
    """Drops and boats need a hex that is neither occupied nor a crater."""
    return "occupied" if occupants(play, hex) else "a crater" if is_crater(play, hex) else ""


def has_room(play: OgrePlay, hex: Hex, arriving: Sequence[Piece]) -> bool:
    """Only their own side counts. A vehicle takes as much room as a full group of squads."""
    rule, group, side = play.book.rules.stacking, play.book.rules.infantry.group, play.side(arriving[0])
    there = [piece for piece in others_in(play, hex, arriving) if play.side(piece) == side]
    vehicles = rule.gev_vehicles if is_on(play, "gev") else rule.vehicles
    if there and any(profile(play, piece).frail for piece in arriving):
        return False
    return sum(1 if profile(play, piece).is_squad else group for piece in (*there, *arriving)) <= vehicles * group


def no_room(play: OgrePlay, hex: Hex, arriving: Sequence[Piece]) -> str:
    """The refusal, naming whoever is in the way."""
    there = others_in(play, hex, arriving)
    cause = f", as {subject(play, there, 'is', 'are')} there" if there else ""
    return f"{hex} has no room for {label(play, arriving)}{cause}."


def set_down(play: OgrePlay, pieces: Sequence[Piece], hex: Hex) -> list[Piece]:
    """Puts them in the hex, with whatever they carry."""
    for rider in (rider for piece in pieces for rider in cargo(play, piece)):
        put(play, rider, hex)
    return [put(play, piece, hex, carrier="", entry="", held_entry="", aim="", held=False) for piece in pieces]
