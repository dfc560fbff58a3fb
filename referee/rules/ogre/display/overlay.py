"""What the map shades for a selected unit: where it can fire, and where it can move."""

from collections.abc import Sequence

from referee.geometry.points import Point
from referee.rules.ogre.movement.pathfinding import Pathfinder
from referee.rules.ogre.state import SECOND_MOVE, OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.positions import apart
from referee.rules.ogre.units.record_sheets import longest_range, unfired, weapons


def sees(play: OgrePlay, model: Piece, spots: Sequence[Point]) -> list[bool]:
    if not (model.hex and (armed := unfired(play, model) or weapons(play, model))):
        return [False for _ in spots]
    reach = longest_range(play, model, armed)
    return [apart(play, model.hex, play.board.grid.hex_at(spot)) <= reach for spot in spots]


def reaches(play: OgrePlay, model: Piece, spots: Sequence[Point]) -> list[bool]:
    """Once its side has begun to fire, this shows its second move."""
    if play.side(model) == play.state.up and play.state.phase != "move" and not model.second:
        model = model.but(**SECOND_MOVE)
    finder = Pathfinder(play, [model])
    ends = set() if phases.why_cannot_move(play, model) else set(filter(finder.can_stop_in, finder.reach()))
    return [play.board.grid.hex_at(spot) in ends for spot in spots]
