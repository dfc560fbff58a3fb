"""Exercise T's command post, which belongs to nobody."""

from referee.geometry.hexes import Hex
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.positions import apart


def standing_post(play: OgrePlay) -> Hex:
    """Its hex, or nothing once it has blown up."""
    exercise = played_scenario(play).exercise
    return exercise.post if exercise and play.state.turn <= exercise.post_turns else ""


def holders(play: OgrePlay) -> set[str]:
    """The sides with a unit beside it that is not disabled."""
    post = standing_post(play)
    beside = (piece for piece in play.state.on_surface() if post and apart(play, piece.hex, post) == 1)
    return {play.side(piece) for piece in beside if not piece.is_disabled}
