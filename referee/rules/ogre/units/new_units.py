"""Making units."""

from collections.abc import Sequence

from referee.engine.commands.names import spare_name
from referee.engine.forces import enlist, require_profile
from referee.geometry.points import Point
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import infantry_groups


def recruit(play: OgrePlay, side: str, unit: str, profiles: Sequence[str], **fields: object) -> list[Piece]:
    """They start off the map, with these values in their fields."""
    for name in profiles:
        require_profile(play, name)
    return [play.change(enlist(play, unit, name, Point(0, 0), side=side), **fields) for name in profiles]


def recruit_mix(play: OgrePlay, side: str, mix: Sequence[str], **fields: object) -> list[Piece]:
    """Each counter, and each three squads, is a new unit."""
    profiles = play.book.profiles
    squads = [name for name in mix if profiles[name].is_squad]
    counters = [(name,) for name in mix if not profiles[name].is_squad]
    pieces: list[Piece] = []
    for unit in (*counters, *infantry_groups(play, squads)):
        pieces += recruit(play, side, spare_name(play, profiles[unit[0]].prefix), unit, **fields)
    return pieces


def can_share_a_unit(play: OgrePlay, profiles: Sequence[str]) -> bool:
    return len(profiles) < 2 or all(play.book.profiles[name].is_squad for name in profiles)


def points_of(play: OgrePlay, mix: Sequence[str]) -> int:
    return sum(play.book.profiles[name].points for name in mix)
