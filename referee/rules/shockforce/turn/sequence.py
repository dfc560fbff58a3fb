"""The turn sequence."""

from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.merged import part_of
from referee.mechanics.activations import report_idle, roll_initiative, side_to_act, units_to_act
from referee.mechanics.turns import begin_turn, require_game_on, reset
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.combat.reserve_fire import offer_fire_at_arrivals
from referee.rules.shockforce.events.bunker import search_while_idle
from referee.rules.shockforce.events.deck import draw_event, require_a_deck
from referee.rules.shockforce.events.reinforcements import reinforce
from referee.rules.shockforce.events.relief import roll_for_scouts
from referee.rules.shockforce.events.vips import vips_arrive
from referee.rules.shockforce.setup.limits import set_up_faults
from referee.rules.shockforce.state import NEW_TURN, ShockPlay
from referee.rules.shockforce.turn.agenda import Task, at_end_of_turn, during_activations

_START = "start of the turn"


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(play: ShockPlay) -> None:
    """Take the next step of the turn. With nothing owed, that is the start of a new turn.

    Units yet to act do nothing. They keep any reserve fire, and those in a bunker search it.
    """
    _take_a_step(play)


@command(Kind.ORDER, "draw")
def draw(play: ShockPlay) -> None:
    """Go on to the next event card, through whatever is owed first."""
    require_a_deck(play)
    play.data["card"], last = None, max(play.state.turn, 1)
    _take_a_step(play)
    while play.state.turn <= last and not play.state.result:
        _take_a_step(play)


def _take_a_step(play: ShockPlay) -> None:
    if not play.state.turn:
        for fault in set_up_faults(play):
            play.say(fault.message, "warning")
        _open_turn(play)
        return
    require_game_on(play)
    # In free play, one `next` takes all the steps.
    step_by_step = not play.scenario.free_play
    for task in during_activations(play):
        task.do(play)
        if step_by_step:
            return
    _end_activations(play)
    while tasks := at_end_of_turn(play):
        _do(play, tasks[0])
        if step_by_step:
            return
    if not play.state.result:
        _open_turn(play)


def _do(play: ShockPlay, task: Task) -> None:
    play.update(settled=(*play.state.settled, task.name))
    task.do(play)


def _end_activations(play: ShockPlay) -> None:
    if play.state.activations_over:
        return
    report_idle(play, units_to_act(play) if play.state.tracked else ())
    search_while_idle(play)
    play.update(activations_over=True, active=())


def _open_turn(play: ShockPlay) -> None:
    reset(play, play.state.models.values(), NEW_TURN)
    waiting = tuple(due for due in play.state.due if due.put_off)
    begin_turn(play, activations_over=False, up="", active=(), card="", due=waiting, settled=(), rout_tests={})
    with part_of(_START, "One line may give all of the turn's start, in order."):
        if play.state.turn > 1 and play.state.events.left:
            draw_event(play)
    with part_of(_START, "The line may go on to who starts."):
        arrivals = reinforce(play)
        roll_for_scouts(play)
    with part_of(_START):
        if not play.scenario.free_play:
            roll_initiative(play, play.book.rules.initiative.roll, "initiative")
    offer_fire_at_arrivals(play, arrivals)
    if any(due.effect == "vips" for due in play.state.due) and side_to_act(play) != BUGS:
        vips_arrive(play)
