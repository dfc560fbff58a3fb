"""The order of play."""

from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling
from referee.mechanics.activations import require_game_on
from referee.rules.ogre.combat.results_table import by_lot, roll
from referee.rules.ogre.exercise_t import radio
from referee.rules.ogre.exercise_t.waves import is_playing, next_wave
from referee.rules.ogre.jump_trooper import solitaire
from referee.rules.ogre.jump_trooper.drops import make_drops
from referee.rules.ogre.jump_trooper.emergence import emerge
from referee.rules.ogre.jump_trooper.swarms import clear_the_craters, drown
from referee.rules.ogre.movement.moves import roll_for_hazards
from referee.rules.ogre.setup.limits import require_a_legal_set_up
from referee.rules.ogre.setup.variants import army, last_turn, terms
from referee.rules.ogre.state import FRESH, PHASES, OgrePlay
from referee.rules.ogre.turn import phases
from referee.rules.ogre.turn.victory import check_for_the_end, end_game
from referee.rules.ogre.units.pieces import forces, label, marked, standing_post


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(play: OgrePlay) -> None:
    """Go on to the next phase in which the side can do something, or else to the next side's turn.

    The first `next` makes any drop. For a side that the solitaire rules play, one `next` brings on and moves
    its units, and the next one fires them.
    """
    if not play.state.turn:
        _begin_game(play)
        return
    require_game_on(play)
    if play.scenario.free_play:
        _free_turn(play)
    elif army(play, play.state.up).automatic:
        phases.go_to(play, "fire")
        solitaire.fire(play, play.state.up)
        _pass_the_turn(play)
    elif not _next_phase(play):
        _pass_the_turn(play)


def _begin_game(play: OgrePlay) -> None:
    require_a_legal_set_up(play)
    seats = play.state.seats
    if terms(play).exercise:
        first = seats.index(by_lot(play, "The first player", seats))
        play.update(seats=(seats := (*seats[first:], *seats[:first])))
        play.rule(
            Ruling(verdict=f"The order of play is {listed(side_title(play, s) for s in seats)}.", rules=("waves",))
        )
    _new_turn(play)
    _begin_side(play, seats[0])


def _next_phase(play: OgrePlay) -> bool:
    """Returns whether the side has one."""
    side, phase = play.state.up, play.state.phase
    if idle := [
        piece for piece in phases.able(play, side, phase) if piece.hex and (phase == "fire" or not piece.spent)
    ]:
        shot = phase == "fire" and any(piece.fired for piece in idle)
        play.say(f"{'Shots unused' if shot else 'Not fired' if phase == 'fire' else 'Not moved'}: {label(play, idle)}.")
    for later in PHASES[PHASES.index(phase) + 1 :]:
        phases.go_to(play, later)
        if phases.able(play, side, later):
            play.say(f"{side_title(play, side)}: {phases.PHASE_NAMES[later]} phase.")
            return True
    return False


def _pass_the_turn(play: OgrePlay) -> None:
    """A player who has nothing left is passed over."""
    state, exercise = play.state, terms(play).exercise
    roll_for_hazards(play, forces(play, state.up))
    drown(play, state.up)
    check_for_the_end(play)
    if play.state.result:
        return
    seats = [side for side in state.seats if not exercise or is_playing(play, side)]
    later = [side for side in state.seats[state.seats.index(state.up) + 1 :] if side in seats]
    if not later and not _ends_the_turn(play):
        return
    _begin_side(play, (later or seats)[0])


def _ends_the_turn(play: OgrePlay) -> bool:
    """Returns whether there is another."""
    turn, post = play.state.turn, standing_post(play)
    if (last := last_turn(play)) and turn >= last:
        end_game(play, f"Turn {turn} was the last")
        return False
    _new_turn(play)
    if post and not standing_post(play):
        verdict = f"The command post in {post} has blown up, harming nobody. There are no more reinforcements."
        play.rule(Ruling(verdict=verdict, rules=("radio",), marks=(marked(play, "loss", post),)), "warning")
    return True


def _new_turn(play: OgrePlay) -> None:
    play.update(turn=play.state.turn + 1)
    play.say(f"Turn {play.state.turn}", "heading")


def _begin_side(play: OgrePlay, side: str) -> None:
    scenario = terms(play)
    play.update(up=side, phase="move", blasts=())
    play.say(f"{side_title(play, side)}: movement phase.")
    _recover(play, side)
    make_drops(play, side)
    if scenario.emergence and scenario.emergence.side == side:
        emerge(play, scenario.emergence)
    if scenario.exercise:
        next_wave(play, scenario.exercise, side)
        radio.call(play, scenario.exercise, side)
    if army(play, side).automatic:
        solitaire.move(play, side)
        clear_the_craters(play, side)


def _recover(play: OgrePlay, side: str) -> None:
    """Everyone's turn is wiped clean, as a rack that fired in another's overrun may fire again in its own turn."""
    worn = (piece for piece in play.state.on_table() if any(getattr(piece, f) != v for f, v in FRESH.items()))
    play.change_all(worn, **FRESH)
    recovered, dice = [], []
    for piece in (piece for piece in forces(play, side) if piece.is_disabled):
        dice += [roll(play, f"{piece.unit}, to get going again")] if piece.bogged else []
        bogged = piece.bogged and dice[-1].total < play.book.rules.hazards.recovers
        if not play.change(piece, disabled=max(piece.disabled - 1, 0), bogged=bogged).is_disabled:
            recovered.append(piece)
    still = [piece for piece in forces(play, side) if piece.is_disabled]
    news = [
        f"{what}: {label(play, some)}." for what, some in (("Recovered", recovered), ("Still disabled", still)) if some
    ]
    if news:
        play.rule(Ruling(verdict=" ".join(news), rules=("disabling", *["hazards"] * bool(dice)), rolls=tuple(dice)))


def _free_turn(play: OgrePlay) -> None:
    for side in play.state.seats:
        clear_the_craters(play, side)
        drown(play, side)
    if _ends_the_turn(play):
        play.update(blasts=())
        for side in play.state.seats:
            _recover(play, side)
