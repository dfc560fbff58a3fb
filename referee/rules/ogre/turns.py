"""The order of play."""

from referee.common.wording import listed
from referee.engine.activations import require_game_on
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling
from referee.rules.ogre import phases, radio, solitaire
from referee.rules.ogre.drops import make_drops
from referee.rules.ogre.emergence import emerge
from referee.rules.ogre.limits import require_a_legal_set_up
from referee.rules.ogre.movement import roll_for_hazards
from referee.rules.ogre.pieces import forces, label, marked, standing_post
from referee.rules.ogre.results import by_lot, roll
from referee.rules.ogre.state import FRESH, PHASES, Battle
from referee.rules.ogre.swarms import clear_the_craters, drown
from referee.rules.ogre.terms import army, last_turn, terms
from referee.rules.ogre.victory import check_for_the_end, end_game
from referee.rules.ogre.waves import is_playing, next_wave


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(battle: Battle) -> None:
    """Go on to the next phase in which the side can do something, or else to the next side's turn.

    The first `next` makes any drop. For a side that the solitaire rules play, one `next` brings on and moves
    its units, and the next one fires them.
    """
    if not battle.state.turn:
        _begin_game(battle)
        return
    require_game_on(battle)
    if battle.scenario.free_play:
        _free_turn(battle)
    elif army(battle, battle.state.up).automatic:
        phases.go_to(battle, "fire")
        solitaire.fire(battle, battle.state.up)
        _pass_the_turn(battle)
    elif not _next_phase(battle):
        _pass_the_turn(battle)


def _begin_game(battle: Battle) -> None:
    require_a_legal_set_up(battle)
    seats = battle.state.seats
    if terms(battle).exercise:
        first = seats.index(by_lot(battle, "The first player", seats))
        battle.update(seats=(seats := (*seats[first:], *seats[:first])))
        battle.rule(
            Ruling(verdict=f"The order of play is {listed(side_title(battle, s) for s in seats)}.", rules=("waves",))
        )
    _new_turn(battle)
    _begin_side(battle, seats[0])


def _next_phase(battle: Battle) -> bool:
    """Returns whether the side has one."""
    side, phase = battle.state.up, battle.state.phase
    if idle := [
        piece for piece in phases.able(battle, side, phase) if piece.hex and (phase == "fire" or not piece.spent)
    ]:
        shot = phase == "fire" and any(piece.fired for piece in idle)
        battle.say(
            f"{'Shots unused' if shot else 'Not fired' if phase == 'fire' else 'Not moved'}: {label(battle, idle)}."
        )
    for later in PHASES[PHASES.index(phase) + 1 :]:
        phases.go_to(battle, later)
        if phases.able(battle, side, later):
            battle.say(f"{side_title(battle, side)}: {phases.PHASE_NAMES[later]} phase.")
            return True
    return False


def _pass_the_turn(battle: Battle) -> None:
    """A player who has nothing left is passed over."""
    state, exercise = battle.state, terms(battle).exercise
    roll_for_hazards(battle, forces(battle, state.up))
    drown(battle, state.up)
    check_for_the_end(battle)
    if battle.state.result:
        return
    seats = [side for side in state.seats if not exercise or is_playing(battle, side)]
    later = [side for side in state.seats[state.seats.index(state.up) + 1 :] if side in seats]
    if not later and not _ends_the_turn(battle):
        return
    _begin_side(battle, (later or seats)[0])


def _ends_the_turn(battle: Battle) -> bool:
    """Returns whether there is another."""
    turn, post = battle.state.turn, standing_post(battle)
    if (last := last_turn(battle)) and turn >= last:
        end_game(battle, f"Turn {turn} was the last")
        return False
    _new_turn(battle)
    if post and not standing_post(battle):
        verdict = f"The command post in {post} has blown up, harming nobody. There are no more reinforcements."
        battle.rule(Ruling(verdict=verdict, rules=("radio",), marks=(marked(battle, "loss", post),)), "warning")
    return True


def _new_turn(battle: Battle) -> None:
    battle.update(turn=battle.state.turn + 1)
    battle.say(f"Turn {battle.state.turn}", "heading")


def _begin_side(battle: Battle, side: str) -> None:
    scenario = terms(battle)
    battle.update(up=side, phase="move", blasts=())
    battle.say(f"{side_title(battle, side)}: movement phase.")
    _recover(battle, side)
    make_drops(battle, side)
    if scenario.emergence and scenario.emergence.side == side:
        emerge(battle, scenario.emergence)
    if scenario.exercise:
        next_wave(battle, scenario.exercise, side)
        radio.call(battle, scenario.exercise, side)
    if army(battle, side).automatic:
        solitaire.move(battle, side)
        clear_the_craters(battle, side)


def _recover(battle: Battle, side: str) -> None:
    """Everyone's turn is wiped clean, as a rack that fired in another's overrun may fire again in its own turn."""
    worn = (piece for piece in battle.state.on_table() if any(getattr(piece, f) != v for f, v in FRESH.items()))
    battle.change_all(worn, **FRESH)
    recovered, dice = [], []
    for piece in (piece for piece in forces(battle, side) if piece.is_disabled):
        dice += [roll(battle, f"{piece.unit}, to get going again")] if piece.bogged else []
        bogged = piece.bogged and dice[-1].total < battle.book.rules.hazards.recovers
        if not battle.change(piece, disabled=max(piece.disabled - 1, 0), bogged=bogged).is_disabled:
            recovered.append(piece)
    still = [piece for piece in forces(battle, side) if piece.is_disabled]
    news = [
        f"{what}: {label(battle, some)}."
        for what, some in (("Recovered", recovered), ("Still disabled", still))
        if some
    ]
    if news:
        battle.rule(Ruling(verdict=" ".join(news), rules=("disabling", *["hazards"] * bool(dice)), rolls=tuple(dice)))


def _free_turn(battle: Battle) -> None:
    for side in battle.state.seats:
        clear_the_craters(battle, side)
        drown(battle, side)
    if _ends_the_turn(battle):
        battle.update(blasts=())
        for side in battle.state.seats:
            _recover(battle, side)
