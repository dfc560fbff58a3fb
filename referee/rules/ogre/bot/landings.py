"""Where to put boats and their guns, which score for the craters that they cover."""

import math
from collections.abc import Iterable, Iterator

from referee.engine.bot import Choice
from referee.geometry.hexes import Hex
from referee.rules.ogre.bot.outlook import Outlook, armament, first_move
from referee.rules.ogre.jump_trooper.emergence import cup
from referee.rules.ogre.setup.variants import last_turn, played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import cargo, is_boat, profile
from referee.rules.ogre.units.positions import craters, why_not_empty

_TURNS_TO_BE_READY = 2
"""By the rules, a howitzer unloads the turn after its boat lands, and can fire the turn after that."""
_TRIES = 3


def has_boats(play: OgrePlay, side: str) -> bool:
    return any(play.side(p) == side and is_boat(play, p) for p in play.state.models.values())


def landings(outlook: Outlook, boat: Piece) -> Iterator[Choice]:
    """A boat stays safe in orbit for as long as it can."""
    play = outlook.play
    if boat.hex or play.state.turn < last_turn(play) - _TURNS_TO_BE_READY:
        return
    for hex in _sites(outlook, next(iter(cargo(play, boat)), boat), outlook.grid.hexes):
        yield Choice(f"land {boat.unit} {hex}", "it is the safest place from which its guns cover the craters")


def unloadings(outlook: Outlook, gun: Piece) -> Iterator[Choice]:
    for hex in _sites(outlook, gun, outlook.grid.neighbours[gun.hex]):
        yield Choice(f"unload {gun.unit} {hex}", "it is the safest place from which it covers the craters")


def _sites(outlook: Outlook, gun: Piece, hexes: Iterable[Hex]) -> list[Hex]:
    """The best few: those that cover enough craters to win, and of those, where the fewest shots will fall."""
    play = outlook.play
    scenario, pits, reach = played_scenario(play), craters(play), profile(play, gun).range
    too_few = [level.at_most.get("craters-covered") for level in scenario.victory.values()]
    enough = 1 + max((count for count in too_few if count is not None), default=len(pits))
    turns = max(last_turn(play) - play.state.turn + 1, 1) if last_turn(play) else _TURNS_TO_BE_READY
    threats = [
        (outlook.ranges(foe.hex), weapon.attack * number * 1.0, weapon.range, first_move(play, foe))
        for foe in outlook.foes
        for weapon, number in armament(play, foe)
    ]
    # Whatever is in the cup may come up in any crater.
    waiting = [play.book.profiles[name] for name in cup(play, scenario.emergence)] if scenario.emergence else []
    threats += [(outlook.ranges(pit), k.attack / len(pits), k.range, k.move) for k in waiting for pit in pits]

    def merit(hex: Hex) -> tuple[float, ...]:
        gaps = [outlook.ranges(pit)[hex] for pit in pits]
        shots = math.fsum(
            strength * sum(ranges[hex] <= its_range + move * turn for turn in range(1, turns + 1))
            for ranges, strength, its_range, move in threats
        )
        return min(sum(gap <= reach for gap in gaps), enough), -round(shots, 6), min(gaps, default=0)

    return sorted((hex for hex in hexes if not why_not_empty(play, hex)), key=merit, reverse=True)[:_TRIES]
