"""Placing a card's marker."""

import math

from referee.engine.commands.names import on_the_table
from referee.engine.commands.slots import read_spot
from referee.engine.parties import enemy_of, side_of, side_title
from referee.engine.questions import Question
from referee.geometry.points import Point
from referee.rules.shockforce.state import ShockPlay

MARKERS = {"air": "air strike", "shaking": "shaking ground", "ship": "ship"}
"""What the marker of each card is called."""
_CLUSTER = 7.0
"""About as far as a marker scatters."""


def place_marker(play: ShockPlay, side: str, effect: str) -> Point:
    what = MARKERS[effect]
    return play.ask(
        Question(
            key=f"marker {what}",
            text=f"{side_title(play, side)}: where does the {what} marker go? Give a point, or a unit's name.",
            examples=["36,24", *[figure.unit for figure in side_of(play, enemy_of(play, side))][:1]],
            read=lambda answer: on_the_table(play, read_spot(play, answer)),
            default=lambda: _thickest_of_the_enemy(play, side),
            words=play.state.by_unit(),
            owner=side,
            is_a_place=True,
        )
    )


def _thickest_of_the_enemy(play: ShockPlay, side: str) -> Point:
    exposed = [figure for figure in play.state.on_table() if not play.base(figure).shelter]
    enemies = [figure.at for figure in exposed if play.side(figure) != side]
    friends = [figure.at for figure in exposed if play.side(figure) == side]

    def worth(spot: Point) -> int:
        caught, own = ([at for at in some if math.dist(spot, at) <= _CLUSTER] for some in (enemies, friends))
        return len(caught) - len(own)

    holes = [hole.at for hole in play.state.holes if hole.open]
    return max([*enemies, *holes, play.ground.middle], key=worth)
