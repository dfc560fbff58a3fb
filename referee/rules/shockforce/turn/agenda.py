"""What is owed this turn, in the order in which `next` takes it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from referee.common.wording import listed
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.drift import at_place
from referee.engine.parties import called
from referee.rules.shockforce.events.deck import air_strike
from referee.rules.shockforce.events.psychic import carriers, deadline, psychic_wakes
from referee.rules.shockforce.events.relief import bring_offered, offered, scouts_return, wiped_out
from referee.rules.shockforce.events.ship import (
    landed_ship,
    landing_place,
    last_boarding,
    offer_take_off,
    on_foot,
    touch_down,
    waiting_to_leave,
)
from referee.rules.shockforce.events.tankers import shake_ground
from referee.rules.shockforce.events.vips import vips_arrive
from referee.rules.shockforce.morale.confusion import all_act_at_random, confused_to_act
from referee.rules.shockforce.morale.rout import shaken_units, take_rout_tests
from referee.rules.shockforce.scoring import end_game, is_last_turn, missile_lands
from referee.rules.shockforce.state import Due, ShockPlay
from referee.rules.shockforce.units.figures import profile


@dataclass(frozen=True, slots=True)
class Task:
    name: str
    text: str
    do: Callable[[ShockPlay], object]
    audience: str = PUBLIC


def during_activations(play: ShockPlay) -> list[Task]:
    """The activations that `next` makes before it ends the turn."""
    if play.state.activations_over or play.state.result:
        return []
    tasks = []
    if any(due.effect == "vips" for due in play.state.due):
        tasks.append(Task("vips", "VIPs: first M.I. activation", vips_arrive))
    if due := offered(play):
        tasks.append(Task("arrival", f"The {due.effect} may arrive", partial(bring_offered, due=due)))
    if units := confused_to_act(play):
        bugs = called(play, (bug for some in units.values() for bug in some))
        tasks.append(Task("confused", f"Confused: {bugs}", all_act_at_random))
    return tasks


def at_end_of_turn(play: ShockPlay) -> list[Task]:
    state, scenario = play.state, play.scenario
    if state.result or not state.turn:
        return []
    tasks = [task for due in state.due if (task := _card_task(play, due))]
    for carrier in carriers(play):
        if state.turn >= deadline(play, carrier):
            text = f"The psychic wakes and kills {carrier.name}"
            tasks.append(Task(f"wakes-{carrier.name}", text, partial(psychic_wakes, carrier=carrier)))
    last_turn = is_last_turn(play)
    if last_turn and "ship" in state.settled:
        if landed_ship(play) and state.options["last-ship"] != "strict":
            # Listing it for the players would tell them that this is the last turn.
            tasks.append(Task("take-off", "Last boarding move", last_boarding, UMPIRE))
    elif waiting_to_leave(play):
        tasks.append(Task("take-off", "Ship: go or stay", offer_take_off))
    if last_turn and scenario.missile:
        tasks.append(Task("end", "The missile lands", missile_lands, UMPIRE))
    if _nobody_left_to_save(play):
        tasks.append(Task("end", "Final score", end_game))
    if units := shaken_units(play):
        tasks.append(Task("rout", f"Rout test: {listed(units)}", take_rout_tests))
    if last_turn and not scenario.missile:
        tasks.append(Task("end", "Final score", end_game))
    return [task for task in tasks if task.name not in state.settled]


def _card_task(play: ShockPlay, due: Due) -> Task | None:
    match due.effect:
        case "air" if due.at:
            return Task("air", f"Air strike{at_place(play.state, due.at, ' on')}", partial(air_strike, marker=due.at))
        case "shaking" if due.at:
            roll = f" on {due.needs}+" if due.needs else ""
            return Task("shaking", f"Tanker{roll}{at_place(play.state, due.at)}", partial(shake_ground, due=due))
        case "ship" if due.at:
            return Task("ship", f"Ship lands{landing_place(play, due.at)}", partial(touch_down, spot=due.at))
        case "scouts" if due.unit in wiped_out(play):
            return Task(f"scouts-{due.unit}", f"Scouts return: {due.unit}", partial(scouts_return, due=due))
    return None


def _nobody_left_to_save(play: ShockPlay) -> bool:
    """The ship has come and gone, and no human is left or still to come."""
    state = play.state
    gone = "ship" in state.events.drawn and any(
        figure.fate and profile(play, figure).seats for figure in state.models.values()
    )
    to_come = "vips" in state.events.left or "ship" in state.events.left
    return gone and not (to_come or play.scenario.free_play or on_foot(play) or landed_ship(play))
