"""Where Ogre's bot puts its boats and their guns, which score for the craters that they cover."""

from collections.abc import Iterable, Iterator

from referee.rules.ogre.pieces import apart, craters, enemies, forces, occupants, profile
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import last_turn, terms
from referee.table.hexes import Hex

_TURNS_TO_BE_READY = 2
"""A howitzer needs these after its boat has landed, and is safer in orbit until then."""
_SAFE = 7
"""Hexes. No Swarm comes so far in the turns that are left."""
_TRIES = 3


def has_boats(battle: Battle, side: str) -> bool:
    return any(battle.side(p) == side and profile(battle, p).kind == "boat" for p in battle.state.models.values())


def landing_ground(battle: Battle, side: str) -> Hex:
    """The middle of the craters; for a side with no boats, of the map."""
    grid = battle.board.grid
    return grid.middle_of(craters(battle) * has_boats(battle, side) or grid.hexes)


def landings(battle: Battle, boat: Piece) -> Iterator[str]:
    if boat.hex or battle.state.turn < last_turn(battle) - _TURNS_TO_BE_READY:
        return
    cargo = (piece for piece in forces(battle, battle.side(boat)) if piece.carrier == boat.name)
    for hex in _sites(battle, next(cargo, boat), battle.board.grid.hexes):
        yield f"land {boat.name} {hex}"


def unloadings(battle: Battle, gun: Piece) -> Iterator[str]:
    for hex in _sites(battle, gun, battle.board.grid.neighbours[gun.hex]):
        yield f"unload {gun.name} {hex}"
    yield f"unload {gun.name}"


def _sites(battle: Battle, gun: Piece, hexes: Iterable[Hex]) -> list[Hex]:
    """Of those from which it covers enough to win, the farthest from the enemy and from where more come up."""
    pits, foes, reach = craters(battle), enemies(battle, battle.side(gun)), profile(battle, gun).range
    too_few = [level.at_most.get("craters-covered") for level in terms(battle).victory.values()]
    enough = 1 + max((count for count in too_few if count is not None), default=len(pits))

    def merit(hex: Hex) -> tuple[int, ...]:
        gaps = [apart(battle, hex, pit) for pit in pits]
        danger = sum(max(_SAFE - gap, 0) ** 2 for gap in (apart(battle, hex, foe.hex) for foe in foes))
        return min(sum(gap <= reach for gap in gaps), enough), -danger, min(gaps, default=0)

    empty = (hex for hex in hexes if hex not in pits and not occupants(battle, hex))
    return sorted(empty, key=merit, reverse=True)[:_TRIES]
