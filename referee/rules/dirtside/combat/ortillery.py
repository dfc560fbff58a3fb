"""Fire from orbit: its scatter, and what it does where it lands."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.chance.scatter import Deviation
from referee.common.errors import Malformed
from referee.common.wording import natural
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.questions import Question, read_deviation, read_throws
from referee.engine.rulings import Mark, Ruling, mark
from referee.geometry.points import Point, distance_to_segment, within
from referee.mechanics.scatter import land
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.combat.casualties import loss_marks, suffer, summary
from referee.rules.dirtside.combat.damage import Draw
from referee.rules.dirtside.combat.declared_results import Declared, declared_harms
from referee.rules.dirtside.combat.hits import Hit, HitResult, draw_chits
from referee.rules.dirtside.combat.shots import armour_of
from referee.rules.dirtside.morale.confidence import take_stock
from referee.rules.dirtside.state import DirtPlay, Element, Strike
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.units.elements import change_unit, is_exposed, profile

CLOCK = Pool(1, 12)


def scatter_question(play: DirtPlay, what: str, stream: str = "dice") -> Question[Deviation]:
    rule = play.book.rules.scatter
    pools = [CLOCK, Pool(1, rule.far), Pool(1, rule.back)]

    def drift(faces: Sequence[int]) -> Deviation:
        hour, far, back = faces
        return Deviation(hour % 12 * 30, far - back) if far > back else Deviation()

    def distance(text: str) -> int:
        if len(text.replace(",", " ").split()) == 2:
            return drift([12, *(throw.total for throw in read_throws(text, pools[1:]))]).distance
        if not text.strip().isdecimal() or int(text) >= rule.far:
            raise Malformed(f"d{rule.far} less d{rule.back} is at most {rule.far - 1}. Give that, or both dice.")
        return int(text)

    def read(answer: str) -> Deviation:
        if answer.replace(",", "").replace(" ", "").isdecimal():
            return drift([throw.total for throw in read_throws(answer, pools)])
        return read_deviation(answer, distance)

    return Question(
        key=f"scatter {what}",
        text=f"{what}: roll d12 for the hour, and d{rule.far} less d{rule.back} for the inches.",
        examples=["2 4 1", "2h 3", "hit"],
        read=read,
        default=lambda: drift([play.streams.roll(pool, stream).total for pool in pools]),
        rolled=None,
        words=["hit"],
    )


def _scattered(play: DirtPlay, what: str, marker: Point, stream: str = "dice") -> tuple[Point, Deviation]:
    rule, drift = play.book.rules.scatter, play.ask(scatter_question(play, what, stream))
    return land(play, what, marker, drift, f"d{rule.far}-d{rule.back}"), drift


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(play: DirtPlay, point: Point) -> None:
    """Roll ortillery's scatter from a point."""
    spot, drift = _scattered(play, "Scatter", point, "loose")
    play.data = {"x": spot.x, "y": spot.y, "hit": not drift.distance}


def _impacts(play: DirtPlay, at: Point, line: float | None) -> list[Point]:
    """An open sheaf lays its guns side by side."""
    rule = play.book.rules.ortillery
    return [at] if line is None else [at.step(line, 2 * rule.radius * gun) for gun in range(rule.guns)]


def beaten(play: DirtPlay, at: Point, line: float | None = None) -> list[Element]:
    """Those in the beaten zone, nearest first."""
    radius, end = play.book.rules.ortillery.radius, _impacts(play, at, line)[-1]
    under = (e for e in play.state.on_table() if within(distance_to_segment(e.at, at, end), radius))
    return sorted(
        (e for e in under if is_exposed(play, e)), key=lambda e: (round(e.at.distance(at), 6), natural(e.name))
    )


def beaten_marks(play: DirtPlay, at: Point, line: float | None = None) -> list[Mark]:
    return [mark("template", impact, radius=play.book.rules.ortillery.radius) for impact in _impacts(play, at, line)]


def shell_draw(play: DirtPlay, element: Element, shell: str) -> Draw | None:
    """None where the shell cannot hurt it."""
    rule, kind = play.book.rules.ortillery, profile(play, element)
    column = ("infantry" if kind.infantry else "vehicles") + "_dug_in" * element.dug_in
    if shell == "harass" or not (valid := getattr(getattr(rule, shell), column)):
        return None
    return Draw(
        rule.infantry_chits if kind.infantry else rule.vehicle_chits,
        valid,
        armour_of(play, element, None),
        infantry=kind.infantry,
        ignores_firer=play.state.options["firer-chit"] == "ignored",
    )


def bombard(play: DirtPlay, strike: Strike, declared: Declared | None = None) -> None:
    at = strike.at if declared else _scattered(play, "Ortillery", strike.at)[0]
    before, victims = play.state, beaten(play, at, strike.line)
    draws = play.book.rules.ortillery.guns if strike.line is None else 1
    hits = [Hit(e, draw) for e in victims if (draw := shell_draw(play, e, strike.shell)) for _ in range(draws)]
    outcome = HitResult(declared_harms(play, declared, victims)) if declared else draw_chits(play, "Ortillery", hits)
    ruling = Ruling(
        verdict=f"Ortillery at {at}: {summary(play, outcome.harms) if victims else 'nobody is under it'}.",
        rules=("ortillery",),
        modifiers=tuple(outcome.working),
        marks=(*beaten_marks(play, at, strike.line), *loss_marks(outcome.harms)),
    )
    announce(play, ruling, tone="loss" if any(harm.kill for _, harm in outcome.harms) else "plain")
    on_foot = dict.fromkeys(element.unit for element in victims if profile(play, element).infantry)
    for unit in {element.unit for element in victims} if strike.shell == "harass" else on_foot:
        change_unit(play, unit, under_fire=True)
    suffer(play, outcome.harms, MI)
    take_stock(play, before, also={unit: {"shelled": play.book.rules.confidence.shelled} for unit in on_foot})
