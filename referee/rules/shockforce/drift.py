"""Scatter."""

from referee.chance.dice import Pool
from referee.chance.scatter import Drift
from referee.engine.commands import Kind, command
from referee.engine.questions import scatter_question
from referee.engine.rulings import Measurement, Roll, Ruling, mark
from referee.rules.shockforce.state import Battle
from referee.table.geometry import Point
from referee.table.notation import compass


def roll_drift(battle: Battle, what: str, distance: Pool) -> Drift:
    return battle.ask(scatter_question(battle.streams, what, battle.book.rules.scatter.hit_faces, distance))


def _land(battle: Battle, what: str, marker: Point, drift: Drift) -> Point:
    spot = marker.step(drift.bearing, drift.distance)
    if not drift.distance:
        ruling = Ruling(verdict=f"{what}: a hit, on {spot}.", rules=("scatter",), marks=(mark("cross", spot),))
    else:
        where = f"{spot}" if battle.ground.holds(spot) else f"{spot}, off the table"
        ruling = Ruling(
            verdict=f'{what}: {drift.distance}" {compass(drift.bearing)}, to {where}.',
            rules=("scatter",),
            measurements=(Measurement(what="Arrow, clockwise from north", value=drift.bearing, unit=" degrees"),),
            rolls=(Roll(what="Distance", pool=str(battle.book.rules.scatter.distance), total=drift.distance),),
            marks=(mark("arrow", marker, spot),),
        )
    battle.rule(ruling)
    return spot


def scatter_from(battle: Battle, what: str, marker: Point) -> Point:
    return _land(battle, what, marker, roll_drift(battle, what, battle.book.rules.scatter.distance))


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(battle: Battle, point: Point) -> None:
    """Roll the scatter die and its distance from a point."""
    rule = battle.book.rules.scatter
    drift = battle.ask(scatter_question(battle.streams, "Scatter", rule.hit_faces, rule.distance, "loose"))
    spot = _land(battle, "Scatter", point, drift)
    battle.data = {"x": spot.x, "y": spot.y, "hit": not drift.distance}
