"""The kinds of piece, and how pieces are grouped."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import TypeVar

from referee.common.memo import by_identity
from referee.common.wording import natural
from referee.geometry.hexes import Hex
from referee.rules.ogre.state import OgrePlay, OgreState, Piece
from referee.rules.ogre.units.profiles import OgreProfile

T = TypeVar("T")


def profile(play: OgrePlay, piece: Piece) -> OgreProfile:
    return play.book.profiles[piece.profile]


def is_ogre(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "ogre"


def is_infantry(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "infantry"


def is_post(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "post"


def is_boat(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).kind == "boat"


def is_in_a_boat(play: OgrePlay, piece: Piece) -> bool:
    return bool(piece.carrier) and is_boat(play, play.state.models[piece.carrier])


def attack_of(play: OgrePlay, pieces: Iterable[Piece]) -> int:
    """The strength printed on their counters, which leaves out an Ogre's weapons."""
    return sum(profile(play, piece).attack for piece in pieces)


def enemies(play: OgrePlay, side: str) -> list[Piece]:
    return [piece for piece in play.state.on_surface() if play.side(piece) != side]


def cargo(play: OgrePlay, carrier: Piece) -> list[Piece]:
    return [piece for piece in _carried(play.state) if piece.carrier == carrier.name]


@by_identity(8)
def _carried(state: OgreState) -> list[Piece]:
    return [piece for piece in state.on_table() if piece.carrier]


def riders_on(play: OgrePlay, carrier: Piece) -> list[Piece]:
    """Those that ride on the outside. A boat's cargo is inside it."""
    return [] if is_boat(play, carrier) else cargo(play, carrier)


def distinct(pieces: Iterable[Piece]) -> list[Piece]:
    return list({piece.name: piece for piece in pieces}.values())


def by_unit(pieces: Iterable[Piece]) -> dict[str, list[Piece]]:
    units: dict[str, list[Piece]] = {}
    for piece in pieces:
        units.setdefault(piece.unit, []).append(piece)
    return units


def infantry_groups(play: OgrePlay, squads: Sequence[T]) -> list[tuple[T, ...]]:
    size = play.book.rules.infantry.group
    return [tuple(squads[start : start + size]) for start in range(0, len(squads), size)]


def counters(play: OgrePlay, pieces: Iterable[Piece]) -> list[tuple[Piece, ...]]:
    """Grouped as targets: a side's squads in one hex go in threes, and every other piece is alone."""
    found: list[tuple[Piece, ...]] = []
    groups: dict[tuple[Hex, str], list[Piece]] = {}
    for piece in pieces:
        if profile(play, piece).is_squad:
            groups.setdefault((piece.hex, play.side(piece)), []).append(piece)
        else:
            found.append((piece,))
    for squads in groups.values():
        found += infantry_groups(play, sorted(squads, key=lambda squad: natural(squad.name)))
    return found


def stacks(play: OgrePlay, pieces: Iterable[Piece]) -> list[list[Piece]]:
    """Grouped as movers: a unit's squads go together if they stand together, and every other piece is alone."""

    def together(piece: Piece) -> object:
        return (piece.unit, piece.hex, piece.carrier, piece.spent) if profile(play, piece).is_squad else piece.name

    return [list(stack) for _, stack in groupby(pieces, together)]


def rank_and_file_first(play: OgrePlay, pieces: Sequence[Piece]) -> list[Piece]:
    """The order in which they are lost when only a number is given: the cheapest, and of those the last."""
    return sorted(pieces, key=lambda piece: (profile(play, piece).cost, -piece.number))
