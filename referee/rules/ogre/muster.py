"""Making units."""

from collections.abc import Sequence

from referee.engine.forces import enlist, require_profile
from referee.engine.names import spare_name
from referee.rules.ogre.state import Battle, Piece
from referee.table.geometry import Point


def recruit(battle: Battle, side: str, unit: str, profiles: Sequence[str], **marks: object) -> list[Piece]:
    """Off the map, until they are set down."""
    for name in profiles:
        require_profile(battle, name)
    return [battle.change(enlist(battle, unit, name, Point(0, 0), side=side), **marks) for name in profiles]


def recruit_mix(battle: Battle, side: str, mix: Sequence[str], **marks: object) -> list[Piece]:
    """Each counter, and each three squads, is a new unit."""
    profiles, size = battle.book.profiles, battle.book.rules.infantry.group
    squads = [name for name in mix if profiles[name].is_squad]
    units = [[name] for name in mix if not profiles[name].is_squad]
    units += [squads[start : start + size] for start in range(0, len(squads), size)]
    pieces: list[Piece] = []
    for unit in units:
        pieces += recruit(battle, side, spare_name(battle, profiles[unit[0]].prefix), unit, **marks)
    return pieces


def mix_in_words(mix: Sequence[str]) -> str:
    return " ".join(f"{mix.count(name)} {name}".removeprefix("1 ") for name in dict.fromkeys(mix))
