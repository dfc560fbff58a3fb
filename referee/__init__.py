"""Referee: an assistant for the umpire of a tabletop miniatures game.

The public Python surface is what is named here. Everything else may change.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from referee.bots.open_game import open_game
    from referee.common.errors import Unusable

__all__ = ["Unusable", "open_game"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `referee --help` and `referee odds` start quickly.
    if name == "open_game":
        from referee.bots.open_game import open_game

        return open_game
    if name == "Unusable":
        from referee.common.errors import Unusable

        return Unusable
    raise AttributeError(f"module 'referee' has no attribute {name!r}")
