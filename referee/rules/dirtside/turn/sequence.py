"""The turn sequence."""

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_title
from referee.engine.rulings import Roll, Ruling
from referee.mechanics.activations import report_idle, roll_off
from referee.mechanics.turns import begin_turn, end_on_points, has_reached, require_game_on, reset, turn_limit
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.combat.nukes import burst
from referee.rules.dirtside.combat.ortillery import bombard
from referee.rules.dirtside.movement.drops import drop_in
from referee.rules.dirtside.scoring import check_sudden_victory
from referee.rules.dirtside.setup.limits import faults_of
from referee.rules.dirtside.state import NEW_TURN, UNIT_NEW_TURN, DirtPlay
from referee.rules.dirtside.turn.activation import end_activation, units_due
from referee.rules.dirtside.turn.upkeep import follow_changes
from referee.rules.dirtside.underground.digging import keep_digging
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import is_in_a_tunnel
from referee.rules.dirtside.units.elements import change_unit


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(play: DirtPlay) -> None:
    """Take the next step of the turn: bring down called fire, or else end the turn and start another.

    Units yet to act do nothing, except that those with a standing order dig on. The first `next` makes any drop.
    """
    if not play.state.turn:
        _leave_set_up(play)
        _open_turn(play)
        return
    require_game_on(play)
    end_activation(play)
    while strikes := play.state.strikes:
        play.update(strikes=strikes[1:])
        (burst if strikes[0].shell == "nuke" else bombard)(play, strikes[0])
        check_sudden_victory(play)
        # In free play, one `next` takes all the steps.
        if not play.scenario.free_play or play.state.result:
            return
    _end_turn(play)
    if has_reached(play, turn_limit(play, play.scenario.turns)):
        end_on_points(play, f"Turn {play.state.turn} was the last", "victory")
    else:
        _open_turn(play)


def _leave_set_up(play: DirtPlay) -> None:
    state = play.state
    if any(element.below and not is_in_a_tunnel(state, element.tunnel_spot) for element in state.on_table()):
        raise Refusal("Some Bugs have no tunnel to start in. Lay more with tunnel, or type network random.")
    for side in (MI, BUGS):
        for fault in faults_of(play, side):
            play.say(fault.message, "warning", BUGS if side == BUGS else PUBLIC)
    drop_in(play)


def _end_turn(play: DirtPlay) -> None:
    seen = [unit for side in play.book.sides for unit in units_due(play, play.public, side)]
    report_idle(play, seen, PUBLIC)
    unseen = (unit for unit in units_due(play, play.state, BUGS) if unit not in seen)
    if idle := [unit for unit in unseen if not play.state.units[unit].digging]:
        play.say(f"Did nothing below: {listed(idle)}.", audience=BUGS)
    play.update(heard=())
    keep_digging(play)


def _open_turn(play: DirtPlay) -> None:
    reset(play, play.state.on_table(), NEW_TURN)
    for name in play.state.units:
        change_unit(play, name, **UNIT_NEW_TURN)
    begin_turn(play, PUBLIC, up="", chooser="", traffic={}, reported=(), no_offensives=False)
    if not play.scenario.free_play:
        follow_changes(play, play.state)
        _choose_who_starts(play)


def _choose_who_starts(play: DirtPlay) -> None:
    """Only the units that all can see are counted."""
    state = play.public
    counts = {side: sum(state.units[name].side == side for name in state.by_unit()) for side in (MI, BUGS)}
    side, why = min(counts, key=counts.__getitem__), "have fewer units on the table, and"
    rolls: tuple[Roll, ...] = ()
    if counts[MI] == counts[BUGS]:
        side, scores, rolls = roll_off(play, play.book.rules.activation.roll)
        why = f"win the roll{scores}, and"
    play.update(up=side, chooser=side)
    verdict = f"The {side_title(play, side)} {why} choose who starts."
    announce(play, Ruling(verdict=verdict, rules=("activation",), rolls=rolls))
