"""Fire from orbit: calling it, and what it does where it lands."""

from referee.chance.scatter import Deviation
from referee.common.wording import natural
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Mark, Ruling, mark
from referee.geometry.points import Point, distance_to_segment, within
from referee.mechanics.declared_results import Declared
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.combat.attacks import blast_draw
from referee.rules.dirtside.combat.called_fire import (
    aim_point,
    choose_spotter,
    is_delayed,
    make_the_call,
    mark_the_aim,
)
from referee.rules.dirtside.combat.casualties import apply_harms
from referee.rules.dirtside.combat.damage import Draw
from referee.rules.dirtside.combat.declared_results import declared_result, or_result
from referee.rules.dirtside.combat.hits import Hit, announce_harms, draw_chits
from referee.rules.dirtside.combat.scatter import landing, scatter_question
from referee.rules.dirtside.morale.confidence import take_tests_after_losses
from referee.rules.dirtside.scenery.buildings import shell_the_ground
from referee.rules.dirtside.state import DirtPlay, Element, Strike
from referee.rules.dirtside.turn.activation import activate, free_to_act, take_action
from referee.rules.dirtside.units.elements import change_unit, is_exposed, profile
from referee.rules.dirtside.vocabulary import WORDS, Target, Who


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
    column = ("infantry" if kind.infantry else "vehicles") + ("_dug_in" if element.dug_in else "")
    if shell == "harass" or not (valid := getattr(getattr(rule, shell), column)):
        return None
    return blast_draw(play, element, rule.infantry_chits if kind.infantry else rule.vehicle_chits, valid)


def bombard(play: DirtPlay, strike: Strike, declared: Declared | None = None) -> None:
    """A declared result falls on those under the marker, with no scatter."""
    roll = scatter_question(play, "Ortillery", MI)
    answer = declared or play.ask(or_result(play, roll, "Or give the result, for those under the marker.", "miss"))
    if isinstance(answer, Deviation):
        land_shells(play, strike.but(at=landing(play, "Ortillery", strike.at, answer)))
    else:
        land_shells(play, strike, answer)


def land_shells(play: DirtPlay, strike: Strike, declared: Declared | None = None) -> None:
    before, at, victims = play.state, strike.at, beaten(play, strike.at, strike.line)
    draws = play.book.rules.ortillery.guns if strike.line is None else 1
    hits = [Hit(e, draw) for e in victims if (draw := shell_draw(play, e, strike.shell)) for _ in range(draws)]
    if declared:
        outcome = declared_result(play, declared, victims)
    else:
        outcome = draw_chits(play, f"ortillery at {at}", hits, MI, area=beaten_marks(play, at, strike.line))
    verdict = f"Ortillery at {at}: {len(victims) or 'nobody is'} under it."
    marks = tuple(beaten_marks(play, at, strike.line))
    announce_harms(play, Ruling(verdict=verdict, rules=("ortillery",), marks=marks), outcome)
    on_foot = dict.fromkeys(element.unit for element in victims if profile(play, element).infantry)
    for unit in {element.unit for element in victims} if strike.shell == "harass" else on_foot:
        change_unit(play, unit, under_fire=True)
    apply_harms(play, outcome.harms, MI)
    shelled = {unit: {"shelled": play.book.rules.confidence.shelled} for unit in on_foot}
    take_tests_after_losses(play, before, also=shelled, failed=outcome.failed)
    shell_the_ground(play, strike, _impacts(play, at, strike.line), is_declared=outcome.is_declared)


@command(
    Kind.ORDER,
    "ortillery WHO TARGET [hef] [harass] [open line:DIR] [RESULT]",
    aliases=["call"],
    examples=["ortillery a w1", "ortillery a 30,30 harass"],
    slots=WORDS,
)
def ortillery(
    play: DirtPlay,
    who: Who,
    target: Target,
    *,
    hef: bool = False,
    harass: bool = False,
    line: float | None = None,
    result: Declared | None = None,
) -> None:
    """Have a command suit call fire from orbit on a point that it can see.

    It lands after one Bug activation, when you type `next`, and scatters. The shells pierce armour, unless
    `hef` asks for those against infantry. `harass` only puts units Under Fire. `open` spreads a battery of
    several guns in a direction.
    """
    state, allowed = play.state, play.state.options["ortillery"]
    suits = [element for element in activate(play, who) if profile(play, element).commands]
    if allowed == "off" or (allowed.isdecimal() and len(state.missions) >= int(allowed)):
        play.breach("The M.I. have no ortillery mission left.", "ortillery", cure="Allow more with set ortillery on")
    if state.turn in state.missions:
        play.breach("The ortillery has already been called this turn.", "ortillery")
    at = aim_point(play, target, play.book.rules.ortillery.radius)
    spotter = choose_spotter(play, suits and free_to_act(play, suits, who.name), [], at, lenient=bool(result))
    take_action(play, [spotter])
    if call := result or make_the_call(play, spotter, "ortillery", play.book.rules.spotting.ortillery_needs):
        result = None if call is True else call
        play.update(missions=(*state.missions, state.turn))
        strike = Strike(shell="harass" if harass else "hef" if hef else "mak", at=at, line=line)
        if is_delayed(play, result):
            mark_the_aim(play, strike, beaten_marks(play, at, line))
        else:
            bombard(play, strike, result)
