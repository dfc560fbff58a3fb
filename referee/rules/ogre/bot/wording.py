"""Naming pieces in an order."""

from collections.abc import Sequence

from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import by_unit


def named(play: OgrePlay, pieces: Sequence[Piece]) -> str:
    """As a player would type it: a unit's name stands for all its pieces."""
    return ",".join(
        unit if len(some) == len(play.state.on_table(unit)) else ",".join(piece.name for piece in some)
        for unit, some in by_unit(pieces).items()
    )
