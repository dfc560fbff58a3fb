"""The turn sequence."""

import re

from referee.chance.dice import Throw
from referee.common.errors import Malformed
from referee.common.wording import listed, quoted
from referee.engine.commands import Kind, command
from referee.engine.questions import Question
from referee.engine.rulings import Roll, Ruling, rolled
from referee.rules.shockforce.activation import require_game_on, side_to_act, units_to_act
from referee.rules.shockforce.agenda import Task, at_end_of_turn, during_activations
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.bunker import search_while_idle
from referee.rules.shockforce.events import draw_event
from referee.rules.shockforce.figures import side_title
from referee.rules.shockforce.reinforcements import reinforce
from referee.rules.shockforce.relief import roll_for_scouts
from referee.rules.shockforce.reserve import offer_fire_at_arrivals
from referee.rules.shockforce.results import read_opposed
from referee.rules.shockforce.setup import set_up_faults
from referee.rules.shockforce.state import NEW_TURN, Battle
from referee.rules.shockforce.vips import vips_arrive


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
        battle.say(f"Did nothing: {listed(idle)}.")
    search_while_idle(battle)
    battle.update(activations_over=True, active=())


def _begin_turn(battle: Battle) -> None:
    state = battle.state
    models = {
        name: figure.but(**NEW_TURN) if any(getattr(figure, field) for field in NEW_TURN) else figure
        for name, figure in state.models.items()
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
    pool = battle.book.rules.initiative.roll
    rolls: list[Roll] = []
    while not isinstance(result := battle.ask(_initiative_question(battle, again=bool(rolls))), str):
        mi, bugs = result
        rolls += [rolled(side_title(battle, MI), pool, mi), rolled(side_title(battle, BUGS), pool, bugs)]
        if mi.total != bugs.total:
            result = MI if mi.total > bugs.total else BUGS
            break
    battle.update(up=result)
    scores = f" ({rolls[-2].total} v {rolls[-1].total})" if rolls and rolls[-2].total != rolls[-1].total else ""
    verdict = f"Initiative: {side_title(battle, result)} go first{scores}."
    battle.rule(Ruling(verdict=verdict, rules=("initiative",), rolls=tuple(rolls)))


def _initiative_question(battle: Battle, *, again: bool) -> Question[str | tuple[Throw, Throw]]:
    pool = battle.book.rules.initiative.roll

    def read(answer: str) -> str | tuple[Throw, Throw]:
        if winner := {"mi": MI, "m.i.": MI, "m": MI, "bugs": BUGS, "bug": BUGS, "b": BUGS}.get(answer):
            return winner
        if len(re.findall("[0-9]+", answer)) < 2:
            raise Malformed(f"{quoted(answer)} is not a winner. Say mi or bugs, or give both rolls: 5 v 3.")
        halves = answer.split()
        return read_opposed(" v ".join(halves) if len(halves) == 2 and "v" not in answer else answer, [(pool, pool)])[0]

    return Question(
        key="initiative",
        text=f"{'A tie. ' if again else ''}Initiative: {pool} each, M.I. v Bugs. Or say who won.",
        examples=["5 v 3", "mi", "bugs"],
        read=read,
        default=lambda: (battle.streams.roll(pool), battle.streams.roll(pool)),
        rolled=None,
        words=[MI, BUGS],
    )


@command(Kind.CORRECTION, "initiative SIDE", examples=["initiative bugs"])
def initiative(battle: Battle, side: str) -> None:
    """Say which side activates next, whatever was rolled."""
    battle.update(up=side)
    battle.say(f"{side_title(battle, side)} to act.")
