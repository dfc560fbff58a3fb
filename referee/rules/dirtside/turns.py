"""The turn sequence."""

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.activations import require_game_on, roll_off, slip_of_the_finger
from referee.engine.audience import PUBLIC
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title
from referee.engine.rulings import Roll, Ruling
from referee.rules.dirtside.activation import end_activation, units_due
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.digging import keep_digging
from referee.rules.dirtside.drops import drop_in
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.muster import faults_of
from referee.rules.dirtside.network import is_berthed
from referee.rules.dirtside.scoring import check_sudden_victory, end_game, last_turn
from referee.rules.dirtside.state import NEW_TURN, UNIT_NEW_TURN, Battle
from referee.rules.dirtside.strikes import come_down
from referee.rules.dirtside.upkeep import keep_up


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(battle: Battle) -> None:
    """Take the next step of the turn: bring down called fire, or else end the turn and start another.

    Units yet to act do nothing, except that those with a standing order dig on. The first `next` makes any drop.
    """
    if not battle.state.turn:
        _leave_set_up(battle)
        _begin_turn(battle)
        return
    require_game_on(battle)
    end_activation(battle)
    while strikes := battle.state.strikes:
        battle.update(strikes=strikes[1:])
        come_down(battle, strikes[0])
        check_sudden_victory(battle)
        # Free play has no steps to walk: one `next` settles everything.
        if not battle.scenario.free_play or battle.state.result:
            return
    _end_turn(battle)
    if (last := last_turn(battle)) and battle.state.turn >= last:
        end_game(battle, f"Turn {battle.state.turn} was the last")
    else:
        _begin_turn(battle)


def _leave_set_up(battle: Battle) -> None:
    state = battle.state
    if any(element.below and not is_berthed(state, element.berth) for element in state.on_table()):
        raise Refusal("Some Bugs have no tunnel to start in. Lay more with tunnel, or type network random.")
    for side in (MI, BUGS):
        for fault in faults_of(battle, side):
            battle.say(fault.message, "warning", BUGS if side == BUGS else PUBLIC)
    drop_in(battle)


def _end_turn(battle: Battle) -> None:
    seen = [unit for side in battle.book.sides for unit in units_due(battle, battle.public, side)]
    if seen:
        announce(battle, f"Did nothing: {listed(seen)}.{slip_of_the_finger(battle)}")
    unseen = (unit for unit in units_due(battle, battle.state, BUGS) if unit not in seen)
    if idle := [unit for unit in unseen if not battle.state.units[unit].digging]:
        battle.say(f"Did nothing below: {listed(idle)}.", audience=BUGS)
    battle.update(heard=())
    keep_digging(battle)


def _begin_turn(battle: Battle) -> None:
    state = battle.state
    battle.change_all([e for e in state.on_table() if any(getattr(e, field) for field in NEW_TURN)], **NEW_TURN)
    busy = {
        name: u.but(**UNIT_NEW_TURN) for name, u in state.units.items() if any(getattr(u, f) for f in UNIT_NEW_TURN)
    }
    battle.update(
        turn=state.turn + 1, units={**state.units, **busy}, up="", chooser="", traffic={}, no_offensives=False
    )
    announce(battle, f"Turn {battle.state.turn}", tone="heading")
    if not battle.scenario.free_play:
        keep_up(battle, battle.state)
        _choose_who_starts(battle)


def _choose_who_starts(battle: Battle) -> None:
    """Only the units that all can see are counted."""
    state = battle.public
    counts = {side: sum(state.units[name].side == side for name in state.by_unit()) for side in (MI, BUGS)}
    side, why = min(counts, key=counts.__getitem__), "have fewer units on the table, and"
    rolls: tuple[Roll, ...] = ()
    if counts[MI] == counts[BUGS]:
        side, scores, rolls = roll_off(battle, battle.book.rules.activation.roll)
        why = f"win the roll{scores}, and"
    battle.update(up=side, chooser=side)
    verdict = f"The {side_title(battle, side)} {why} choose who starts."
    announce(battle, Ruling(verdict=verdict, rules=("activation",), rolls=rolls))
