"""Where something lands once it has scattered."""

from referee.chance.scatter import Deviation
from referee.engine.audience import PUBLIC
from referee.engine.play import AnyPlay
from referee.engine.rulings import Measurement, Roll, Ruling, mark
from referee.geometry.notation import exact_direction
from referee.geometry.points import Point


def land(play: AnyPlay, what: str, marker: Point, drift: Deviation, dice: str) -> Point:
    """`dice` names those that gave the distance."""
    spot = marker.step(drift.bearing, drift.distance)
    if not drift.distance:
        ruling = Ruling(verdict=f"{what}: a hit, on {spot}.", rules=("scatter",), marks=(mark("cross", spot),))
    else:
        where = f"{spot}" if play.ground.holds(spot) else f"{spot}, off the table"
        ruling = Ruling(
            verdict=f'{what}: {drift.distance}" {exact_direction(drift.bearing)}, to {where}.',
            rules=("scatter",),
            measurements=(Measurement(what="Arrow, clockwise from north", value=drift.bearing, unit=" degrees"),),
            rolls=(Roll(what="Distance", pool=dice, total=drift.distance),),
            marks=(mark("arrow", marker, spot),),
        )
    play.rule(ruling, audience=PUBLIC)
    return spot
