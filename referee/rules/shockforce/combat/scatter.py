"""Scatter."""

from referee.engine.audience import UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import scatter_question
from referee.geometry.points import Point
from referee.mechanics.scatter import report_scatter, scattered
from referee.rules.shockforce.speech import rolled_by
from referee.rules.shockforce.state import ShockPlay


def scatter_from(play: ShockPlay, what: str, marker: Point, side: str, stream: str = "dice") -> Point:
    rule = play.book.rules.scatter
    question = scatter_question(play.streams, what, rule.hit_faces, rule.distance, stream)
    instruction = f"the scatter die and {rule.distance.in_words}, from {marker}"
    deviation = play.ask(rolled_by(play, side, question, what, instruction))
    return scattered(play, what, marker, deviation, str(rule.distance))


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(play: ShockPlay, point: Point) -> None:
    """Roll the scatter die and its distance from a point."""
    report_scatter(play, point, scatter_from(play, "Scatter", point, UMPIRE, "loose"))
