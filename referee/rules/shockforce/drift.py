"""Scatter."""

from referee.chance.dice import Pool
from referee.chance.scatter import Drift
from referee.engine.commands import Kind, command
from referee.engine.drift import land
from referee.engine.questions import scatter_question
from referee.rules.shockforce.state import Battle
from referee.table.geometry import Point


def roll_drift(battle: Battle, what: str, distance: Pool) -> Drift:
    return battle.ask(scatter_question(battle.streams, what, battle.book.rules.scatter.hit_faces, distance))


def scatter_from(battle: Battle, what: str, marker: Point) -> Point:
    dice = battle.book.rules.scatter.distance
    return land(battle, what, marker, roll_drift(battle, what, dice), str(dice))


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(battle: Battle, point: Point) -> None:
    """Roll the scatter die and its distance from a point."""
    rule = battle.book.rules.scatter
    drift = battle.ask(scatter_question(battle.streams, "Scatter", rule.hit_faces, rule.distance, "loose"))
    spot = land(battle, "Scatter", point, drift, str(rule.distance))
    battle.data = {"x": spot.x, "y": spot.y, "hit": not drift.distance}
