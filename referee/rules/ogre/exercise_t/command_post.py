"""Exercise T's command post, which belongs to nobody."""

from referee.geometry.hexes import Hex
from referee.rules.ogre.setup.variants import is_on, played_scenario
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.positions import apart


def standing_post(play: OgrePlay) -> Hex:
    """Its hex, or nothing once it has blown up."""
    exercise = played_scenario(play).exercise
    return exercise.post if exercise and play.state.turn <= exercise.post_turns else ""


def holders(play: OgrePlay) -> set[str]:
    """The sides with a unit beside it."""
    post = standing_post(play)
    beside = (piece for piece in play.state.on_surface() if post and apart(play, piece.hex, post) == 1)
    any_counts = play.book.rules.radio.disabled_count and not is_on(play, "able-radio")
    return {play.side(piece) for piece in beside if any_counts or not piece.is_disabled}
