"""Where Ogre's bot puts its boats and their guns, which score for the craters that they cover."""

from collections.abc import Iterable, Iterator

from referee.geometry.hexes import Hex
from referee.rules.ogre.setup.variants import last_turn, played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import cargo, enemies, is_boat, profile
from referee.rules.ogre.units.positions import apart, craters, occupants

_TURNS_TO_BE_READY = 2
"""A howitzer can fire this many turns after its boat lands. The boat stays safe in orbit as long as it can."""
_SAFE = 7
"""Hexes. No Swarm comes so far in the turns that are left."""
_TRIES = 3


def has_boats(play: OgrePlay, side: str) -> bool:
    return any(play.side(p) == side and is_boat(play, p) for p in play.state.models.values())


def landing_ground(play: OgrePlay, side: str) -> Hex:
    """The middle of the craters; for a side with no boats, of the map."""
    grid = play.board.grid
    return grid.middle_of((craters(play) if has_boats(play, side) else []) or grid.hexes)


def landings(play: OgrePlay, boat: Piece) -> Iterator[str]:
    if boat.hex or play.state.turn < last_turn(play) - _TURNS_TO_BE_READY:
        return
    for hex in _sites(play, next(iter(cargo(play, boat)), boat), play.board.grid.hexes):
        yield f"land {boat.name} {hex}"


def unloadings(play: OgrePlay, gun: Piece) -> Iterator[str]:
    for hex in _sites(play, gun, play.board.grid.neighbours[gun.hex]):
        yield f"unload {gun.name} {hex}"
    yield f"unload {gun.name}"


def _sites(play: OgrePlay, gun: Piece, hexes: Iterable[Hex]) -> list[Hex]:
    """The best few: those that cover enough craters to win, and then those farthest from enemies and craters."""
    pits, foes, reach = craters(play), enemies(play, play.side(gun)), profile(play, gun).range
    too_few = [level.at_most.get("craters-covered") for level in played_scenario(play).victory.values()]
    enough = 1 + max((count for count in too_few if count is not None), default=len(pits))

    def merit(hex: Hex) -> tuple[int, ...]:
        gaps = [apart(play, hex, pit) for pit in pits]
        danger = sum(max(_SAFE - gap, 0) ** 2 for gap in (apart(play, hex, foe.hex) for foe in foes))
        return min(sum(gap <= reach for gap in gaps), enough), -danger, min(gaps, default=0)

    empty = (hex for hex in hexes if hex not in pits and not occupants(play, hex))
    return sorted(empty, key=merit, reverse=True)[:_TRIES]
