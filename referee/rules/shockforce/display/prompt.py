"""The prompt: who is to act, and an order or two that would make sense."""

from collections.abc import Sequence

from referee.common.wording import listed
from referee.engine.audience import UMPIRE
from referee.engine.commands.names import find_place
from referee.engine.parties import enemy_of, side_of
from referee.mechanics.activations import side_to_act, units_to_act
from referee.mechanics.turns import call_to_act, general_prompt
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.attacks import aim, attacker, can_be_struck
from referee.rules.shockforce.combat.casualties import aboard, brain_is_dead, is_confused
from referee.rules.shockforce.combat.shooting import usable_weapons
from referee.rules.shockforce.events.psychic import nearest_hole
from referee.rules.shockforce.events.relief import offered
from referee.rules.shockforce.events.ship import landed_ship, on_foot
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import attacks_left, crewman_of, spread_of
from referee.rules.shockforce.turn.agenda import at_end_of_turn, during_activations
from referee.rules.shockforce.units.cohesion import are_characters
from referee.rules.shockforce.units.figures import acting_with_unit, move_of, profile

_ARRIVED = 4.0
"""A unit with a model this close to a place is not sent there again."""


def prompt(play: ShockPlay) -> str:
    state = play.state
    if not (state.tracked or state.result):
        return _untracked_prompt(play)
    set_up = "match the real table with place, add and terrain. Then type next to begin."
    first_unit = "a model on the table, such as add a trooper 10,10"
    if general := general_prompt(play, set_up=set_up, first_unit=first_unit, orders="move, fire or reserve"):
        return general
    side = None if state.activations_over else side_to_act(play)
    scripted = during_activations(play)
    if scripted and scripted[0].name == "vips" and side != BUGS:
        return "The VIPs have the first M.I. activation. Type next to bring them on."
    if side != BUGS and not state.activations_over and (due := offered(play)):
        others = f", or give an order to {listed(units, 'or')}" if (units := units_to_act(play, MI)[:8]) else ""
        return f"M.I. to act. Type arrive to bring on the {due.effect}{others}."
    if side is None:
        tasks = [task for task in (*scripted, *at_end_of_turn(play)) if task.audience != UMPIRE]
        return f"Type next: {tasks[0].text}." if tasks else "All done. Type next to go on."
    units = units_to_act(play, side)
    orders = ", ".join(suggested_orders(play, units[0]))
    return f"{call_to_act(play, side, units)} Try {orders}, or next to {'go on' if scripted else 'end the turn'}."


def _untracked_prompt(play: ShockPlay) -> str:
    """The players take their own turns, so it offers only what the program needs to be told."""
    if not play.state.turn:
        return "Set-up: put the figures down. Tracking is off, so no place is typed. Type next to begin."
    if not play.state.on_table():
        return "Free play: list who is on the table, such as add a squad. Type help for more."
    if any(task.name == "vips" for task in during_activations(play)):
        return "The VIPs have the first M.I. activation. When it comes, type next to bring them on."
    humans, bugs = ([f.unit for f in side_of(play, side) if move_of(play, f)][:1] for side in (MI, BUGS))
    orders = [f"losses {', '.join(f'1 {unit}' for unit in (*bugs, *humans))}"] if humans or bugs else []
    orders += [f"fire {humans[0]} {bugs[0]}"] if humans and bugs else []
    if landed_ship(play) and (walking := on_foot(play)):
        orders = [*orders, f"board {walking[0].unit}"]
    tasks = [task for task in (*during_activations(play), *at_end_of_turn(play)) if task.audience != UMPIRE]
    then = f"next: {tasks[0].text}" if tasks else "next to end the turn"
    return (
        f"Move on the table, and type what happens: {' or '.join(orders)}. Then {then}." if orders else f"Type {then}."
    )


def suggested_orders(play: ShockPlay, unit: str) -> list[str]:
    """For a unit that has yet to act."""
    squad = play.state.on_table(unit)
    waiting = [figure for figure in squad if not figure.activated]
    if any(is_confused(play, figure) for figure in waiting):
        return ["confused" if brain_is_dead(play) else f"confused {unit}"]
    if carrier := next((figure for figure in waiting if figure.captive), None):
        hole = nearest_hole(play, carrier)
        return [f"move {carrier.name} to {hole.name}" if hole and not carrier.moved else f"hold {unit}"]
    name, figures = unit, [figure for figure in acting_with_unit(waiting) if not figure.takes_no_orders] or waiting
    if are_characters(play, squad) and (waiting != squad or spread_of(squad) > play.book.rules.characters.together):
        name, figures = figures[0].name, figures[:1]
    orders = _bug_orders(play, name, figures) if play.side(squad[0]) == BUGS else _human_orders(play, name, figures)
    return orders or [f"hold {name}"]


def _nearest_enemy(play: ShockPlay, figure: Figure) -> Figure | None:
    side = play.side(figure)
    enemies = sorted(side_of(play, enemy_of(play, side)), key=lambda enemy: figure.at.distance(enemy.at))
    return next((enemy for enemy in enemies if can_be_struck(play, side, enemy)), None)


def _weapons(play: ShockPlay, figure: Figure) -> list[str]:
    """Those that it could use now."""
    if profile(play, figure).crewed and not crewman_of(play, figure):
        return []
    return [weapon for weapon in usable_weapons(play, figure, None) if attacks_left(play, figure, weapon)]


def _has_a_shot(play: ShockPlay, figures: Sequence[Figure], target: Figure) -> bool:
    attackers = (attacker(play, figure, weapon, still=False) for figure in figures for weapon in _weapons(play, figure))
    return any(not aim(play, who, target).fault for who in attackers)


def _movers(play: ShockPlay, figures: Sequence[Figure]) -> list[Figure]:
    return [figure for figure in figures if move_of(play, figure) and not (figure.moved or figure.planted)]


def _bug_orders(play: ShockPlay, name: str, figures: Sequence[Figure]) -> list[str]:
    prey = _nearest_enemy(play, figures[0])
    if prey and _has_a_shot(play, figures, prey):
        return [f"fire {name} {prey.unit}"]
    # The Brain has no attack, and the bugs can ill afford to lose it.
    hunters = [bug for bug in _movers(play, figures) if _weapons(play, bug)]
    if not prey or not hunters:
        return []
    in_reach = any(play.base(bug).gap(play.base(prey)) <= move_of(play, bug) for bug in hunters)
    return [f"charge {name} {prey.unit}" if in_reach else f"move {name} to {prey.unit}"]


def _human_orders(play: ShockPlay, name: str, figures: Sequence[Figure]) -> list[str]:
    target, movers, ship = _nearest_enemy(play, figures[0]), _movers(play, figures), landed_ship(play)
    orders = []
    if ship in figures and aboard(play) and not on_foot(play):
        orders.append("takeoff")
    if target and _has_a_shot(play, figures, target):
        orders.append(f"fire {name} {target.unit}")
    elif movers and ship and len(aboard(play)) < profile(play, ship).seats:
        orders.append(f"board {name}")
    elif movers and (goal := _goal(play, movers)):
        orders.append(f"move {name} to {goal}")
    return [*orders, f"reserve {name}"] if any(_weapons(play, figure) for figure in figures) else orders


def _goal(play: ShockPlay, figures: Sequence[Figure]) -> str:
    """The scenario's objective, unless they are there already."""
    scenario, landings = amended(play), (landmark.name for landmark in play.state.landmarks if landmark.landing)
    names = filter(None, [scenario.base, scenario.vips.refuge if scenario.vips else "", *landings])
    place = next(filter(None, (find_place(play, name) for name in names)), None)
    if not place or any(play.base(f).shelter == place.name or f.at.distance(place.at) < _ARRIVED for f in figures):
        return ""
    return place.name
