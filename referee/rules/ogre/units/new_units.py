"""Making units."""

from collections.abc import Sequence

from referee.engine.commands.names import spare_name
from referee.engine.forces import enlist, require_profile
from referee.geometry.points import Point
from referee.rules.ogre.state import OgrePlay, Piece


def recruit(play: OgrePlay, side: str, unit: str, profiles: Sequence[str], **marks: object) -> list[Piece]:
    """Off the map, until they are set down."""
    for name in profiles:
        require_profile(play, name)
    return [play.change(enlist(play, unit, name, Point(0, 0), side=side), **marks) for name in profiles]


def recruit_mix(play: OgrePlay, side: str, mix: Sequence[str], **marks: object) -> list[Piece]:
    """Each counter, and each three squads, is a new unit."""
    profiles, size = play.book.profiles, play.book.rules.infantry.group
    squads = [name for name in mix if profiles[name].is_squad]
    units = [[name] for name in mix if not profiles[name].is_squad]
    units += [squads[start : start + size] for start in range(0, len(squads), size)]
    pieces: list[Piece] = []
    for unit in units:
        pieces += recruit(play, side, spare_name(play, profiles[unit[0]].prefix), unit, **marks)
    return pieces


def mix_in_words(mix: Sequence[str]) -> str:
    return " ".join(f"{mix.count(name)} {name}".removeprefix("1 ") for name in dict.fromkeys(mix))
