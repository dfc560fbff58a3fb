"""Making units."""

from collections.abc import Sequence
from itertools import groupby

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
    profiles, size, pieces = battle.book.profiles, battle.book.rules.infantry.group, list[Piece]()
    for on_foot, names in groupby(
        sorted(mix, key=lambda name: profiles[name].is_squad), lambda n: profiles[n].is_squad
    ):
        listed, step = list(names), size if on_foot else 1
        for start in range(0, len(listed), step):
            unit = spare_name(battle, profiles[listed[start]].prefix)
            pieces += recruit(battle, side, unit, listed[start : start + step], **marks)
    return pieces


def mix_in_words(mix: Sequence[str]) -> str:
    return " ".join(f"{mix.count(name)} {name}".removeprefix("1 ") for name in dict.fromkeys(mix))
