"""Where something lands once it has scattered."""

from referee.chance.scatter import Deviation
from referee.engine.audience import PUBLIC
from referee.engine.play import AnyPlay
from referee.engine.rulings import Measurement, Roll, Ruling, mark
from referee.geometry.notation import exact_direction
from referee.geometry.points import Point


def scattered(play: AnyPlay, what: str, marker: Point, deviation: Deviation, dice: str) -> Point:
    """Announces and returns the spot. `dice` are those that gave the distance."""
    spot = marker.step(deviation.bearing, deviation.distance)
    if not deviation.distance:
        ruling = Ruling(verdict=f"{what}: a hit, on {spot}.", rules=("scatter",), marks=(mark("cross", spot),))
    else:
        where = f"{spot}" if play.ground.holds(spot) else f"{spot}, off the table"
        ruling = Ruling(
            verdict=f'{what}: {deviation.distance}" {exact_direction(deviation.bearing)}, to {where}.',
            rules=("scatter",),
            measurements=(Measurement(what="Arrow, clockwise from north", value=deviation.bearing, unit=" degrees"),),
            rolls=(Roll(what="Distance", pool=dice, total=deviation.distance),),
            marks=(mark("arrow", marker, spot),),
        )
    play.rule(ruling, audience=PUBLIC)
    return spot


def report_scatter(play: AnyPlay, start: Point, spot: Point) -> None:
    """The data in the reply to `scatter`."""
    play.data = {"x": spot.x, "y": spot.y, "hit": spot == start}
