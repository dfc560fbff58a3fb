"""Scatter."""

from referee.chance.dice import Pool
from referee.chance.scatter import Deviation
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import scatter_question
from referee.geometry.points import Point
from referee.mechanics.scatter import land
from referee.rules.shockforce.state import ShockPlay


def roll_drift(play: ShockPlay, what: str, distance: Pool) -> Deviation:
    return play.ask(scatter_question(play.streams, what, play.book.rules.scatter.hit_faces, distance))


def scatter_from(play: ShockPlay, what: str, marker: Point) -> Point:
    dice = play.book.rules.scatter.distance
    return land(play, what, marker, roll_drift(play, what, dice), str(dice))


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(play: ShockPlay, point: Point) -> None:
    """Roll the scatter die and its distance from a point."""
    rule = play.book.rules.scatter
    drift = play.ask(scatter_question(play.streams, "Scatter", rule.hit_faces, rule.distance, "loose"))
    spot = land(play, "Scatter", point, drift, str(rule.distance))
    play.data = {"x": spot.x, "y": spot.y, "hit": not drift.distance}
