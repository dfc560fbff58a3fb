"""Fire from orbit: its scatter, and what it does where it lands."""

from collections.abc import Sequence

from referee.chance.dice import Pool
from referee.chance.scatter import Drift
from referee.common.errors import Malformed
from referee.common.wording import natural
from referee.engine.commands import Kind, command
from referee.engine.drift import land
from referee.engine.questions import Question, read_drift, read_throws
from referee.engine.rulings import Mark, Ruling, mark
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.casualties import loss_marks, suffer, summary
from referee.rules.dirtside.damage import Draw
from referee.rules.dirtside.elements import change_unit, is_exposed, profile
from referee.rules.dirtside.hits import Hit, Outcome, draw_chits
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.morale import take_stock
from referee.rules.dirtside.results import Declared, declared_harms
from referee.rules.dirtside.shots import armour_of
from referee.rules.dirtside.state import Battle, Element, Strike
from referee.table.geometry import Point, distance_to_segment, within

CLOCK = Pool(1, 12)


def scatter_question(battle: Battle, what: str, stream: str = "dice") -> Question[Drift]:
    rule = battle.book.rules.scatter
    pools = [CLOCK, Pool(1, rule.far), Pool(1, rule.back)]

    def drift(faces: Sequence[int]) -> Drift:
        hour, far, back = faces
        return Drift(hour % 12 * 30, far - back) if far > back else Drift()

    def distance(text: str) -> int:
        if len(text.replace(",", " ").split()) == 2:
            return drift([12, *(throw.total for throw in read_throws(text, pools[1:]))]).distance
        if not text.strip().isdecimal() or int(text) >= rule.far:
            raise Malformed(f"d{rule.far} less d{rule.back} is at most {rule.far - 1}. Give that, or both dice.")
        return int(text)

    def read(answer: str) -> Drift:
        if answer.replace(",", "").replace(" ", "").isdecimal():
            return drift([throw.total for throw in read_throws(answer, pools)])
        return read_drift(answer, distance)

    return Question(
        key=f"scatter {what}",
        text=f"{what}: roll d12 for the hour, and d{rule.far} less d{rule.back} for the inches.",
        examples=["2 4 1", "2h 3", "hit"],
        read=read,
        default=lambda: drift([battle.streams.roll(pool, stream).total for pool in pools]),
        rolled=None,
        words=["hit"],
    )


def _scattered(battle: Battle, what: str, marker: Point, stream: str = "dice") -> tuple[Point, Drift]:
    rule, drift = battle.book.rules.scatter, battle.ask(scatter_question(battle, what, stream))
    return land(battle, what, marker, drift, f"d{rule.far}-d{rule.back}"), drift


@command(Kind.CORRECTION, "scatter POINT", examples=["scatter 36,24"])
def scatter(battle: Battle, point: Point) -> None:
    """Roll ortillery's scatter from a point."""
    spot, drift = _scattered(battle, "Scatter", point, "loose")
    battle.data = {"x": spot.x, "y": spot.y, "hit": not drift.distance}


def _impacts(battle: Battle, at: Point, line: float | None) -> list[Point]:
    """An open sheaf lays its guns side by side."""
    rule = battle.book.rules.ortillery
    return [at] if line is None else [at.step(line, 2 * rule.radius * gun) for gun in range(rule.guns)]


def beaten(battle: Battle, at: Point, line: float | None = None) -> list[Element]:
    """Those in the beaten zone, nearest first."""
    radius, end = battle.book.rules.ortillery.radius, _impacts(battle, at, line)[-1]
    under = (e for e in battle.state.on_table() if within(distance_to_segment(e.at, at, end), radius))
    return sorted(
        (e for e in under if is_exposed(battle, e)), key=lambda e: (round(e.at.distance(at), 6), natural(e.name))
    )


def beaten_marks(battle: Battle, at: Point, line: float | None = None) -> list[Mark]:
    return [
        mark("template", impact, radius=battle.book.rules.ortillery.radius) for impact in _impacts(battle, at, line)
    ]


def shell_draw(battle: Battle, element: Element, shell: str) -> Draw | None:
    """None where the shell cannot hurt it."""
    rule, kind = battle.book.rules.ortillery, profile(battle, element)
    column = ("infantry" if kind.infantry else "vehicles") + "_dug_in" * element.dug_in
    if shell == "harass" or not (valid := getattr(getattr(rule, shell), column)):
        return None
    return Draw(
        rule.infantry_chits if kind.infantry else rule.vehicle_chits,
        valid,
        armour_of(battle, element, None),
        infantry=kind.infantry,
        ignores_firer=battle.state.options["firer-chit"] == "ignored",
    )


def bombard(battle: Battle, strike: Strike, declared: Declared | None = None) -> None:
    at = strike.at if declared else _scattered(battle, "Ortillery", strike.at)[0]
    before, victims = battle.state, beaten(battle, at, strike.line)
    draws = battle.book.rules.ortillery.guns if strike.line is None else 1
    hits = [Hit(e, draw) for e in victims if (draw := shell_draw(battle, e, strike.shell)) for _ in range(draws)]
    outcome = Outcome(declared_harms(battle, declared, victims)) if declared else draw_chits(battle, "Ortillery", hits)
    ruling = Ruling(
        verdict=f"Ortillery at {at}: {summary(battle, outcome.harms) if victims else 'nobody is under it'}.",
        rules=("ortillery",),
        modifiers=tuple(outcome.working),
        marks=(*beaten_marks(battle, at, strike.line), *loss_marks(outcome.harms)),
    )
    announce(battle, ruling, tone="loss" if any(harm.kill for _, harm in outcome.harms) else "plain")
    on_foot = dict.fromkeys(element.unit for element in victims if profile(battle, element).infantry)
    for unit in {element.unit for element in victims} if strike.shell == "harass" else on_foot:
        change_unit(battle, unit, under_fire=True)
    suffer(battle, outcome.harms, MI)
    take_stock(battle, before, also={unit: {"shelled": battle.book.rules.confidence.shelled} for unit in on_foot})
