"""Scatter: a clock hour for the direction, and one die less another for the distance."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.chance.scatter import Deviation
from referee.common.errors import Malformed
from referee.engine.audience import UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import Question, read_deviation, read_throws
from referee.engine.speech import to_roll
from referee.geometry.points import Point
from referee.mechanics.scatter import report_scatter, scattered
from referee.rules.dirtside.state import DirtPlay

CLOCK = Pool(1, 12)


def scatter_question(play: DirtPlay, what: str, side: str, stream: str = "dice") -> Question[Deviation]:
    rule = play.book.rules.scatter
    pools = [CLOCK, Pool(1, rule.far), Pool(1, rule.back)]

    def deviation(faces: Sequence[int]) -> Deviation:
        hour, far, back = faces
        return Deviation(hour % 12 * 30, far - back) if far > back else Deviation()

    def distance(text: str) -> int:
        if len(text.replace(",", " ").split()) == 2:
            return deviation([12, *(throw.total for throw in read_throws(text, pools[1:]))]).distance
        if not text.strip().isdecimal() or int(text) >= rule.far:
            raise Malformed(f"d{rule.far} less d{rule.back} is at most {rule.far - 1}. Give that, or both dice.")
        return int(text)

    def read(answer: str) -> Deviation:
        if answer.replace(",", "").replace(" ", "").isdecimal():
            return deviation([throw.total for throw in read_throws(answer, pools)])
        return read_deviation(answer, distance)

    return Question(
        key=f"scatter {what}",
        text=f"{to_roll(play, side)} the shells' scatter. Roll a d12 for the hour, and a d{rule.far} less a "
        f"d{rule.back} for the inches.",
        examples=["2 4 1", "2h 3", "hit"],
        read=read,
        default=lambda: deviation([play.streams.roll(pool, stream).total for pool in pools]),
        rolled=None,
        words=["hit"],
        owner=side,
    )


def landing(play: DirtPlay, what: str, marker: Point, deviation: Deviation) -> Point:
    rule = play.book.rules.scatter
    return scattered(play, what, marker, deviation, f"d{rule.far}-d{rule.back}")


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(play: DirtPlay, point: Point) -> None:
    """Roll ortillery's scatter from a point."""
    deviation = play.ask(scatter_question(play, "Scatter", UMPIRE, "loose"))
    report_scatter(play, point, landing(play, "Scatter", point, deviation))
