"""Combat drops."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from referee.chance.dice import Pool, read_throw
from referee.chance.scatter import Deviation
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed
from referee.engine.audience import UMPIRE
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import on_the_table
from referee.engine.commands.slots import read_spot
from referee.engine.forces import stand_clear
from referee.engine.parties import names, still_there
from referee.engine.questions import Question, read_deviation, roll_question
from referee.engine.rulings import Roll, Ruling, mark, rolled
from referee.engine.speech import to_roll, unit_named
from referee.geometry import notation
from referee.geometry.edges import inward
from referee.geometry.points import Point, centre
from referee.mechanics.turns import require_game_on
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.combat.casualties import take_off_table
from referee.rules.dirtside.combat.scatter import CLOCK
from referee.rules.dirtside.combat.sighting import kind_of
from referee.rules.dirtside.morale.confidence import confidence_test, take_tests_after_losses
from referee.rules.dirtside.state import CONFIDENT, LOST, DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce, in_sight, unit_does
from referee.rules.dirtside.units.elements import baseline, baseline_point, battle, change_unit, profile
from referee.rules.dirtside.units.rolls import roll_for_each
from referee.rules.dirtside.vocabulary import Who

_D8 = Pool(1, 8)
_OFF = Point(-1, -1)
_MARCH = ("march", "no", "stay")


class Markers(NamedTuple):
    points: Sequence[Point]
    """One to aim at, or where each marker fell."""
    aimed: bool


def drop_in(play: DirtPlay) -> None:
    """Before the first turn, in a scenario that has a drop."""
    if battle(play).drop == "never":
        return
    forced, limit = False, play.book.rules.drops.forced_on
    if battle(play).drop == "roll":
        throw = play.ask(replace(roll_question(play.streams, f"The M.I. must drop on 1 to {limit}", _D8), owner=MI))
        forced = throw.total <= limit
        verdict = f"The M.I. {'must' if forced else 'may'} drop ({throw.total})."
        announce(play, Ruling(verdict=verdict, rules=("drops",), rolls=(rolled("Drop", _D8, throw),)))
    for name, unit in play.state.by_unit().items():
        able = [element for element in unit if profile(play, element).drops and element.layer == "surface"]
        if able and (markers := play.ask(_where_question(play, name, able, forced=forced))):
            _drop(play, able, markers)


def _where_question(
    play: DirtPlay, name: str, elements: Sequence[Element], *, forced: bool
) -> Question[Markers | None]:
    """The answer None is to march on. For a lone element, `at` marks a point as where it fell, not its aim."""
    edge = baseline_point(play, MI, centre(element.at for element in elements))
    inland = play.ground.clamp(edge.step(inward(baseline(play, MI)), play.ground.depth / 3))
    planned = next((plan.drop_at for plan in play.scenario.units if plan.name == name), None)
    usual = planned or inland

    def read(answer: str) -> Markers | None:
        if answer in _MARCH:
            if forced:
                play.breach(f"The die says that {name} must drop.", "drops", cure="Give a point")
            return None
        words = re.findall(rf"{notation.POINT}|\S+", answer.removeprefix("at "))
        aimed = len(words) == 1 and words != ["off"] and not answer.startswith("at ")
        if not aimed and len(words) != len(elements):
            raise Malformed(f"Give one point to aim at, or {len(elements)}: where each marker fell, or off.")
        spots = [_OFF if word == "off" else read_spot(play, word) for word in words]
        return Markers([on_the_table(play, spots[0])] if aimed else spots, aimed)

    fell = f"where its {len(elements)} markers fell" if len(elements) > 1 else "at and the point where its marker fell"
    return Question(
        key=f"drop {name}",
        text=f"Where does {unit_named(play, name)} drop? Give a point to aim at, or {fell}.",
        examples=[str(usual), *([] if forced else ["march"])],
        read=read,
        default=lambda: Markers([usual], aimed=True) if forced or planned else None,
        words=["off", *([] if forced else ["march"])],
        marks=[mark("cross", usual, label=name)],
        owner=MI,
    )


def _scatter_question(play: DirtPlay, elements: Sequence[Element]) -> Question[list[Deviation]]:
    pool, streams = play.book.rules.drops.distance, play.streams

    def read(answer: str) -> list[Deviation]:
        if len(parts := answer.split(",")) != len(elements):
            raise Malformed(f"Give {counted(len(elements), 'hour and distance', 'hours and distances')}, with commas.")
        hours = (re.sub(r"^([0-9]{1,2}) (?=[0-9])", r"\1h ", part.strip()) for part in parts)
        return [read_deviation(part, lambda text: read_throw(text, pool).total) for part in hours]

    return Question(
        key=f"drop scatter {names(elements)}",
        text=f"{to_roll(play, MI)} {unit_named(play, elements[0].unit)} drops. For each of its {len(elements)}, roll "
        f"a d12 for the hour and {pool.in_words} for the inches.",
        examples=[", ".join(f"{i % 12 + 1}h {pool.least + i % 2}" for i in range(len(elements)))],
        read=read,
        default=lambda: [Deviation(streams.roll(CLOCK).total % 12 * 30, streams.roll(pool).total) for _ in elements],
        rolled=None,
        owner=MI,
    )


def _drop(play: DirtPlay, elements: Sequence[Element], markers: Markers) -> None:
    before, name, spots, aim = play.state, elements[0].unit, markers.points, markers.points[0]
    if markers.aimed:
        spots = [
            aim.step(deviation.bearing, deviation.distance) for deviation in play.ask(_scatter_question(play, elements))
        ]
    change_unit(play, name, confidence=CONFIDENT, dropped=True)
    lost = [element for element, at in zip(elements, spots, strict=True) if not play.ground.holds(at)]
    landed = {e.name: {"at": at, "dug_in": False} for e, at in zip(elements, spots, strict=True) if e not in lost}
    play.change_each(landed)
    unlucky, rolls = _lost_on_landing(play, [play.state.models[name] for name in landed])
    lost += unlucky
    for element in lost:
        take_off_table(play, element, LOST)
    down = stand_clear(play, still_there(play, elements))
    places = f": {listed(f'{element.name} at {element.at}' for element in down)}" if down else ""
    ruling = Ruling(
        verdict=(f"Lost: {in_sight(play, lost)}. " if lost else "")
        + f"{unit_does(play, name, 'drops', 'drop')}{places}.",
        rules=("drops",),
        rolls=tuple(rolls),
        marks=tuple(mark("path", aim, e.at) if markers.aimed else mark("victim", e.at) for e in down),
    )
    announce(play, ruling, tone="loss" if lost else "plain")
    if lost:
        confidence_test(play, name, {"losses in the drop": play.book.rules.drops.threat})
        take_tests_after_losses(play, before, skip=[name])


def _lost_on_landing(play: DirtPlay, elements: Sequence[Element]) -> tuple[list[Element], Sequence[Roll]]:
    risks = {}
    for element in elements:
        kinds = [kind_of(feature) for feature in play.ground.features if feature.shape.contains(element.at)]
        safe = profile(play, element).powered
        if needs := [k.drop_lost_on for k in kinds if k.drop_lost_on and not (safe and k.powered_land_safely)]:
            risks[element.name] = min(needs)
    chancy = [element for element in elements if risks.get(element.name, 1) > 1]
    what = f"Bad landings: {listed(f'{element.name} is lost on {risks[element.name]}+' for element in chancy)}"
    needed = [risks[element.name] for element in chancy]
    each = listed(f"{in_sight(play, element)} is lost on {risks[element.name]} or more" for element in chancy)
    text = f"a die for each bad landing: {each}. Or say who is lost."
    unlucky, rolls = roll_for_each(play, chancy, needed, what, text) if chancy else ([], ())
    return [element for element in elements if risks.get(element.name) == 1 or element in unlucky], rolls


@command(
    Kind.ORDER,
    "drop WHO at points:POINT...",
    "drop WHO aim:POINT",
    examples=["drop a 30,24", "drop a at 28,20 33,25 35,19 26,27 31,30"],
    # It costs no activation, so a player could use it to go anywhere.
    by=UMPIRE,
)
def drop(play: DirtPlay, who: Who, aim: Point | None = None, points: list[Point] | None = None) -> None:
    """Make a combat drop: rolled from an aim point, or `at` the points where real markers fell.

    A scenario's own drop is asked for by the first `next`. This is for any other. It uses no activation.
    """
    if play.state.result:
        require_game_on(play)
    able = [element for element in who.models if profile(play, element).drops and element.layer == "surface"]
    if not able or any(element.unit != able[0].unit for element in able):
        raise Refusal(f"{who.name} cannot drop. Name one unit of suits, or of engineers on foot.")
    if points and len(points) != len(able):
        raise Refusal(
            f"{who.name} has {counted(len(able), 'marker')}. Give a point for each, off the table if need be."
        )
    _drop(play, able, Markers(points or [on_the_table(play, aim or who.at)], aimed=not points))
