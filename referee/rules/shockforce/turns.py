"""The turn sequence."""

from operator import attrgetter

from referee.common.wording import listed
from referee.engine.activations import require_game_on, roll_off, slip_of_the_finger, units_to_act
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling
from referee.rules.shockforce.activation import side_to_act
from referee.rules.shockforce.agenda import Task, at_end_of_turn, during_activations
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.bunker import search_while_idle
from referee.rules.shockforce.events import draw_event
from referee.rules.shockforce.reinforcements import reinforce
from referee.rules.shockforce.relief import roll_for_scouts
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.setup import set_up_faults
from referee.rules.shockforce.state import NEW_TURN, Battle
from referee.rules.shockforce.vips import vips_arrive

_of_the_turn = attrgetter(*NEW_TURN)


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(battle: Battle) -> None:
    """Take the next step of the turn. With nothing owed, that is the start of a new turn.

    Units yet to act do nothing. They keep any reserve fire, and those in a bunker search it.
    """
    if not battle.state.turn:
        for fault in set_up_faults(battle):
            battle.say(fault.message, "warning")
        _begin_turn(battle)
        return
    require_game_on(battle)
    # Free play has no steps to walk: one `next` settles everything.
    step_by_step = not battle.scenario.free_play
    for task in during_activations(battle):
        task.do(battle)
        if step_by_step:
            return
    _end_activations(battle)
    while tasks := at_end_of_turn(battle):
        _do(battle, tasks[0])
        if step_by_step:
            return
    if not battle.state.result:
        _begin_turn(battle)


def _do(battle: Battle, task: Task) -> None:
    battle.update(settled=(*battle.state.settled, task.name))
    task.do(battle)


def _end_activations(battle: Battle) -> None:
    if battle.state.activations_over:
        return
    if idle := units_to_act(battle):
        battle.say(f"Did nothing: {listed(idle)}.{slip_of_the_finger(battle)}")
    search_while_idle(battle)
    battle.update(activations_over=True, active=())


def _begin_turn(battle: Battle) -> None:
    state = battle.state
    models = {
        name: figure.but(**NEW_TURN) if any(_of_the_turn(figure)) else figure for name, figure in state.models.items()
    }
    battle.update(
        turn=state.turn + 1, models=models, activations_over=False, up="", active=(), card="", due=(), settled=()
    )
    battle.say(f"Turn {battle.state.turn}", "heading")
    if battle.state.turn > 1 and battle.state.events.left:
        draw_event(battle)
    arrivals = reinforce(battle)
    roll_for_scouts(battle)
    if not battle.scenario.free_play:
        _roll_initiative(battle)
    offer_fire_at_arrivals(battle, arrivals)
    if any(due.effect == "vips" for due in battle.state.due) and side_to_act(battle) != BUGS:
        vips_arrive(battle)


def _roll_initiative(battle: Battle) -> None:
    present = [side for side in (MI, BUGS) if units_to_act(battle, side)]
    if len(present) < 2:
        battle.update(up=present[0] if present else MI)
        return
    winner, scores, rolls = roll_off(battle, battle.book.rules.initiative.roll)
    battle.update(up=winner)
    verdict = f"Initiative: {side_title(battle, winner)} go first{scores}."
    battle.rule(Ruling(verdict=verdict, rules=("initiative",), rolls=rolls))
