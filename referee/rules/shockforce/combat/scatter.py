"""Scatter."""

import re

from referee.engine.audience import UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import scatter_question
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import announce, to_roll
from referee.geometry.notation import POINT, exact_direction, read_point
from referee.geometry.points import Point
from referee.mechanics.scatter import report_scatter, scattered
from referee.rules.shockforce.speech import or_outcome, rolled_by
from referee.rules.shockforce.state import ShockPlay


def _landing_place(answer: str) -> Point | None:
    return read_point(answer) if re.fullmatch(POINT, answer) else None


def scatter_from(play: ShockPlay, what: str, marker: Point, side: str) -> Point:
    """Where it lands. With tracking off the players move the marker, so their own roll is not asked for."""
    if play.state.tracked:
        return _scatter(play, what, marker, side, "dice")
    rule = play.book.rules.scatter
    if play.table_dice:
        dice = f"the scatter die and {rule.distance.in_words}"
        verdict = f"{what}. {to_roll(play, side)} {dice}, and move the marker that way."
    else:
        roll = play.ask(scatter_question(play.streams, what, rule.hit_faces, rule.distance))
        way = f'move the marker {roll.distance}" {exact_direction(roll.bearing)}'
        verdict = f"{what}: {way if roll.distance else 'a hit, on the marker'}."
    announce(play, Ruling(verdict=verdict, rules=("scatter",)))
    return marker


def _scatter(play: ShockPlay, what: str, marker: Point, side: str, stream: str) -> Point:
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
    report_scatter(play, point, _scatter(play, "Scatter", point, UMPIRE, "loose"))
