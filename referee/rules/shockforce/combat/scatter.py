"""Scatter."""

from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import scatter_question
from referee.geometry.points import Point
from referee.mechanics.scatter import report_scatter, scattered
from referee.rules.shockforce.state import ShockPlay


def scatter_from(play: ShockPlay, what: str, marker: Point, stream: str = "dice") -> Point:
    rule = play.book.rules.scatter
    deviation = play.ask(scatter_question(play.streams, what, rule.hit_faces, rule.distance, stream))
    return scattered(play, what, marker, deviation, str(rule.distance))


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(play: ShockPlay, point: Point) -> None:
    """Roll the scatter die and its distance from a point."""
    report_scatter(play, point, scatter_from(play, "Scatter", point, "loose"))
