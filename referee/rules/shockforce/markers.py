"""Placing a card's marker."""

import math

from referee.engine.names import on_the_table
from referee.engine.parties import enemy_of, side_of, side_title
from referee.engine.questions import Question
from referee.engine.slots import read_spot
from referee.rules.shockforce.state import Battle
from referee.table.geometry import Point

_CLUSTER = 7.0
"""About as far as a marker scatters."""


def place_marker(battle: Battle, side: str, what: str) -> Point:
    return battle.ask(
        Question(
            key=f"marker {what}",
            text=f"{side_title(battle, side)}: where does the {what} marker go? Give a point, or a unit's name.",
            examples=["36,24", *[figure.unit for figure in side_of(battle, enemy_of(battle, side))][:1]],
            read=lambda answer: on_the_table(battle, read_spot(battle, answer)),
            default=lambda: _thickest_of_the_enemy(battle, side),
            words=battle.state.by_unit(),
            owner=side,
        )
    )


def _thickest_of_the_enemy(battle: Battle, side: str) -> Point:
    exposed = [figure for figure in battle.state.on_table() if not battle.base(figure).shelter]
    enemies = [figure.at for figure in exposed if battle.side(figure) != side]
    friends = [figure.at for figure in exposed if battle.side(figure) == side]

    def worth(spot: Point) -> int:
        caught, own = ([at for at in some if math.dist(spot, at) <= _CLUSTER] for some in (enemies, friends))
        return len(caught) - len(own)

    holes = [hole.at for hole in battle.state.holes if hole.open]
    return max([*enemies, *holes, Point(battle.state.width / 2, battle.state.depth / 2)], key=worth)
