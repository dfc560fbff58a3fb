"""Scatter."""

import re

from referee.engine.audience import UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import scatter_question
from referee.engine.rulings import Ruling, mark
from referee.geometry.notation import POINT, read_point
from referee.geometry.points import Point
from referee.mechanics.scatter import report_scatter, scattered
from referee.rules.shockforce.speech import or_outcome, rolled_by
from referee.rules.shockforce.state import ShockPlay


def _landing_place(answer: str) -> Point | None:
    return read_point(answer) if re.fullmatch(POINT, answer) else None


def scatter_from(play: ShockPlay, what: str, marker: Point, side: str, stream: str = "dice") -> Point:
    rule = play.book.rules.scatter
    question = scatter_question(play.streams, what, rule.hit_faces, rule.distance, stream)
    instruction = f"the scatter die and {rule.distance.in_words}, from {marker}"
    question = rolled_by(play, side, question, what, instruction)
    deviation = play.ask(or_outcome(question, _landing_place, [str(marker)]))
    if isinstance(deviation, Point):
        play.rule(Ruling(verdict=f"{what}: at {deviation}, as declared.", marks=(mark("cross", deviation),)))
        return deviation
    return scattered(play, what, marker, deviation, str(rule.distance))


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(play: ShockPlay, point: Point) -> None:
    """Roll the scatter die and its distance from a point."""
    report_scatter(play, point, scatter_from(play, "Scatter", point, UMPIRE, "loose"))
