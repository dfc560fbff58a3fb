"""Combat drops."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.chance.dice import D6, Pool, read_throw
from referee.chance.scatter import Drift
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed
from referee.engine.activations import require_game_on
from referee.engine.commands import Kind, command
from referee.engine.forces import stand_clear
from referee.engine.names import on_the_table
from referee.engine.parties import names, still_there
from referee.engine.questions import Question, read_drift, rolls_question
from referee.engine.rulings import Roll, Ruling, mark, rolled
from referee.engine.slots import read_spot
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.casualties import take_off_table
from referee.rules.dirtside.elements import baseline_point, change_unit, profile
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.morale import confidence_test, take_stock
from referee.rules.dirtside.ortillery import CLOCK
from referee.rules.dirtside.sighting import kind_of
from referee.rules.dirtside.state import CONFIDENT, LOST, Battle, Element
from referee.rules.dirtside.words import Who
from referee.table import notation
from referee.table.edges import inward
from referee.table.geometry import Point, centre

_D8 = Pool(1, 8)
_OFF = Point(-1, -1)
_MARCH = ("march", "no", "stay")


class Markers(NamedTuple):
    points: Sequence[Point]
    """One to aim at, or where each marker fell."""
    aimed: bool


def drop_in(battle: Battle) -> None:
    """Before the first turn, in a scenario that has a drop."""
    if battle.scenario.drop == "never":
        return
    forced, limit = False, battle.book.rules.drops.forced_on
    if battle.scenario.drop == "roll":
        throw = battle.roll(f"The M.I. must drop on 1 to {limit}", _D8)
        forced = throw.total <= limit
        verdict = f"The M.I. {'must' if forced else 'may'} drop ({throw.total})."
        announce(battle, Ruling(verdict=verdict, rules=("drops",), rolls=(rolled("Drop", _D8, throw),)))
    for name, unit in battle.state.by_unit().items():
        able = [element for element in unit if profile(battle, element).drops and element.layer == "surface"]
        if able and (markers := battle.ask(_where_question(battle, name, able, forced=forced))):
            _drop(battle, able, markers)


def _where_question(
    battle: Battle, name: str, elements: Sequence[Element], *, forced: bool
) -> Question[Markers | None]:
    """None is to march. A lone element's marker is told from a point to aim at by the word `at`."""
    edge = baseline_point(battle, MI, centre(element.at for element in elements))
    inland = battle.ground.clamp(edge.step(inward(battle.scenario.baseline(MI)), battle.ground.depth / 3))
    planned = next((plan.drop_at for plan in battle.scenario.units if plan.name == name), None)
    usual = planned or inland

    def read(answer: str) -> Markers | None:
        if answer in _MARCH:
            if forced:
                battle.breach(f"The die says that {name} must drop.", "drops", cure="Give a point")
            return None
        words = re.findall(rf"{notation.POINT}|\S+", answer.removeprefix("at "))
        aimed = len(words) == 1 and words != ["off"] and not answer.startswith("at ")
        if not aimed and len(words) != len(elements):
            raise Malformed(f"Give one point to aim at, or {len(elements)}: where each marker fell, or off.")
        spots = [_OFF if word == "off" else read_spot(battle, word) for word in words]
        return Markers([on_the_table(battle, spots[0])] if aimed else spots, aimed)

    fell = f"where its {len(elements)} markers fell" if len(elements) > 1 else "at and the point where its marker fell"
    return Question(
        key=f"drop {name}",
        text=f"Where does {name} drop? Give a point to aim at, or {fell}.",
        examples=[str(usual), *([] if forced else ["march"])],
        read=read,
        default=lambda: Markers([usual], aimed=True) if forced or planned else None,
        words=["off", *([] if forced else ["march"])],
        marks=[mark("cross", usual, label=name)],
        owner=MI,
    )


def _scatter_question(battle: Battle, elements: Sequence[Element]) -> Question[list[Drift]]:
    pool, streams = battle.book.rules.drops.distance, battle.streams

    def read(answer: str) -> list[Drift]:
        if len(parts := answer.split(",")) != len(elements):
            raise Malformed(f"Give {counted(len(elements), 'hour and distance', 'hours and distances')}, with commas.")
        hours = (re.sub(r"^([0-9]{1,2}) (?=[0-9])", r"\1h ", part.strip()) for part in parts)
        return [read_drift(part, lambda text: read_throw(text, pool).total) for part in hours]

    return Question(
        key=f"drop scatter {names(elements)}",
        text=f"{elements[0].unit} drops: for each of {len(elements)}, roll d12 for the hour and {pool} for inches.",
        examples=[", ".join(f"{i % 12 + 1}h {pool.least + i % 2}" for i in range(len(elements)))],
        read=read,
        default=lambda: [Drift(streams.roll(CLOCK).total % 12 * 30, streams.roll(pool).total) for _ in elements],
        rolled=None,
    )


def _drop(battle: Battle, elements: Sequence[Element], markers: Markers) -> None:
    before, name, spots, aim = battle.state, elements[0].unit, markers.points, markers.points[0]
    if markers.aimed:
        spots = [aim.step(drift.bearing, drift.distance) for drift in battle.ask(_scatter_question(battle, elements))]
    change_unit(battle, name, confidence=CONFIDENT, dropped=True)
    lost = [element for element, at in zip(elements, spots, strict=True) if not battle.ground.holds(at)]
    landed = {e.name: {"at": at, "dug_in": False} for e, at in zip(elements, spots, strict=True) if e not in lost}
    battle.change_each(landed)
    unlucky, rolls = _lost_on_landing(battle, [battle.state.models[name] for name in landed])
    lost += unlucky
    for element in lost:
        take_off_table(battle, element, LOST)
    down = stand_clear(battle, still_there(battle, elements))
    places = f": {listed(f'{element.name} at {element.at}' for element in down)}" if down else ""
    ruling = Ruling(
        verdict=f"{name} drops{places}." + f" Lost: {names(lost)}." * bool(lost),
        rules=("drops",),
        rolls=tuple(rolls),
        marks=tuple(mark("path", aim, e.at) if markers.aimed else mark("victim", e.at) for e in down),
    )
    announce(battle, ruling, tone="loss" if lost else "plain")
    if lost:
        confidence_test(battle, name, {"losses in the drop": battle.book.rules.drops.threat})
        take_stock(battle, before, skip=[name])


def _lost_on_landing(battle: Battle, elements: Sequence[Element]) -> tuple[list[Element], list[Roll]]:
    risks = {}
    for element in elements:
        kinds = [kind_of(feature) for feature in battle.ground.features if feature.shape.contains(element.at)]
        safe = profile(battle, element).powered
        if needs := [k.drop_lost_on for k in kinds if k.drop_lost_on and not (safe and k.powered_land_safely)]:
            risks[element.name] = min(needs)
    chancy = [element for element in elements if risks.get(element.name, 1) > 1]
    what = f"Bad landings: {listed(f'{element.name} is lost on {risks[element.name]}+' for element in chancy)}"
    throws = battle.ask(rolls_question(battle.streams, what, [D6] * len(chancy))) if chancy else []
    unlucky = [element for element, throw in zip(chancy, throws, strict=True) if throw.total >= risks[element.name]]
    rolls = [rolled(f"{element.name}'s landing", D6, throw) for element, throw in zip(chancy, throws, strict=True)]
    return [element for element in elements if risks.get(element.name) == 1 or element in unlucky], rolls


@command(
    Kind.ORDER,
    "drop WHO at points:POINT...",
    "drop WHO aim:POINT",
    examples=["drop a 30,24", "drop a at 28,20 33,25 35,19 26,27 31,30"],
)
def drop(battle: Battle, who: Who, aim: Point | None = None, points: list[Point] | None = None) -> None:
    """Make a combat drop: rolled from an aim point, or `at` the points where real markers fell.

    A scenario's own drop is asked for by the first `next`. This is for any other. It uses no activation.
    """
    if battle.state.result:
        require_game_on(battle)
    able = [element for element in who.models if profile(battle, element).drops and element.layer == "surface"]
    if not able or any(element.unit != able[0].unit for element in able):
        raise Refusal(f"{who.name} cannot drop. Name one unit of suits, or of engineers on foot.")
    if points and len(points) != len(able):
        raise Refusal(
            f"{who.name} has {counted(len(able), 'marker')}. Give a point for each, off the table if need be."
        )
    _drop(battle, able, Markers(points or [on_the_table(battle, aim or who.at)], aimed=not points))
