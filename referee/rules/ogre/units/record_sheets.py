"""What each piece has left: its parts, weapons, speed and value."""

import math
from collections.abc import Iterable
from functools import cache

from referee.common.wording import counted
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import is_infantry, is_ogre, profile
from referee.rules.ogre.units.profiles import Part


def built_with(play: OgrePlay, piece: Piece) -> dict[str, int]:
    kind = profile(play, piece)
    if not kind.parts:
        return {}
    exercise = played_scenario(play).exercise
    stripped = exercise.stripped if exercise and kind.kind == "ogre" else ()
    return {part: count for part, count in kind.parts.items() if count and part not in stripped}


def parts_left(play: OgrePlay, piece: Piece) -> dict[str, int]:
    left = built_with(play, piece)
    for loss in piece.losses:
        if loss.part in left:
            left[loss.part] -= loss.count
    return left


def weapon_of(play: OgrePlay, piece: Piece, name: str) -> Part:
    """`GUN` is the attack printed on its counter. Any other name is a part on its record sheet."""
    if name != GUN:
        return play.book.weapons[name]
    kind = profile(play, piece)
    return _gun(kind.attack // kind.shots, kind.range)


@cache
def _gun(attack: int, reach: int) -> Part:
    return Part.model_construct(attack=attack, range=reach)


def weapons(play: OgrePlay, piece: Piece) -> dict[str, int]:
    """How many of each it could fire in a turn."""
    kind, left = profile(play, piece), parts_left(play, piece)
    found = {GUN: kind.shots} if kind.attack else {}
    for name, count in left.items():
        part = play.book.weapons[name]
        if part.attack and (loaded := min(count, left.get(part.feeds_on, 0)) if part.feeds_on else count):
            found[name] = loaded
    return found


def unfired(play: OgrePlay, piece: Piece) -> dict[str, int]:
    """How many of each it can still fire this turn. A squad that has fired one weapon cannot fire its other."""
    if piece.fired and is_infantry(play, piece):
        return {}
    left, found = parts_left(play, piece), {}
    for name, count in weapons(play, piece).items():
        part = weapon_of(play, piece, name)
        ready = count if part.single_use else min(count, left.get(name, count) - piece.fired.get(name, 0))
        if ready > 0:
            found[name] = ready
    return found


def longest_range(play: OgrePlay, piece: Piece, names: Iterable[str]) -> int:
    return max((weapon_of(play, piece, name).range for name in names), default=0)


def cruise_missile_of(play: OgrePlay, piece: Piece) -> str:
    """The name of the part, or nothing if it has none left."""
    return next(
        (part for part, left in parts_left(play, piece).items() if left and play.book.weapons[part].cruises), ""
    )


def speed(play: OgrePlay, piece: Piece) -> int:
    """Its movement points for its first or second move. An Ogre slows in equal steps as it loses treads."""
    kind = profile(play, piece)
    if kind.kind == "ogre" and not piece.second:
        return math.ceil(kind.move * parts_left(play, piece)[TREADS] / kind.parts[TREADS])
    return kind.second_move if piece.second else kind.move


def value(play: OgrePlay, piece: Piece) -> int:
    """In victory points. An Ogre is worth the parts that it has left, and a crawler is worth less once it has fired."""
    left, kind = parts_left(play, piece), profile(play, piece)
    if kind.kind == "ogre":
        return sum(play.book.weapons[part].points * count for part, count in left.items())
    launched = (play.book.weapons[part] for part, count in left.items() if not count)
    return kind.points - sum(part.points for part in launched if part.cruises)


def is_wrecked(play: OgrePlay, piece: Piece) -> bool:
    return is_ogre(play, piece) and not parts_left(play, piece)[TREADS] and not weapons(play, piece)


def move_spent(play: OgrePlay, piece: Piece) -> str:
    """`2 of 3`. One step can cost more than a slow unit has, and an Ogre can lose speed that it has already used."""
    by_road = bool(piece.spent and speed(play, piece)) and not piece.off_road
    allowance = speed(play, piece) + by_road
    return (
        f"{piece.spent} of {allowance}"
        if piece.spent <= allowance
        else f"{counted(piece.spent, 'point')}, its whole move"
    )
