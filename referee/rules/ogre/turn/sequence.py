"""The order of play, and what is checked after every command."""

from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_of, side_title
from referee.engine.rulings import Ruling
from referee.engine.speech import announce
from referee.engine.viewing import score_totals
from referee.mechanics.turns import begin_turn, require_game_on, reset
from referee.rules.ogre.asking import Event, die_question, roll_for_each, thrown
from referee.rules.ogre.exercise_t import radio
from referee.rules.ogre.exercise_t.command_post import standing_post
from referee.rules.ogre.exercise_t.entry_points import require_entry_points
from referee.rules.ogre.exercise_t.waves import draw_first_player, is_playing, next_wave
from referee.rules.ogre.jump_trooper import solitaire
from referee.rules.ogre.jump_trooper.descent import make_drops
from referee.rules.ogre.jump_trooper.emergence import emerge
from referee.rules.ogre.jump_trooper.swarms import ask_about_the_craters, clear_the_craters, drown
from referee.rules.ogre.movement.walking import roll_for_hazards
from referee.rules.ogre.setup.corrections import follow_names
from referee.rules.ogre.setup.deployment import follow_options
from referee.rules.ogre.setup.limits import require_a_legal_set_up
from referee.rules.ogre.setup.variants import army_of, last_turn, played_scenario
from referee.rules.ogre.state import FRESH, PHASES, OgrePlay, OgreState
from referee.rules.ogre.turn import phases
from referee.rules.ogre.turn.victory import check_for_the_end, end_game
from referee.rules.ogre.units.labels import label, marked, pointed_out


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
    elif army_of(play, play.state.up).automatic:
        phases.go_to(play, "fire")
        solitaire.fire(play, play.state.up)
        _pass_the_turn(play)
    elif not _next_phase(play):
        _pass_the_turn(play)


def _begin_game(play: OgrePlay) -> None:
    require_a_legal_set_up(play)
    if played_scenario(play).exercise:
        draw_first_player(play)
    begin_turn(play)
    _begin_side(play, play.state.seats[0])


def _next_phase(play: OgrePlay) -> bool:
    """Goes on to the next phase in which the side can act. Returns whether there is one."""
    side, phase = play.state.up, play.state.phase
    if phase == "move":
        ask_about_the_craters(play, side, play.ask)
    if idle := [
        piece for piece in phases.able(play, side, phase) if piece.hex and (phase == "fire" or not piece.spent)
    ]:
        shot = phase == "fire" and any(piece.fired for piece in idle)
        announce(
            play, f"{'Shots unused' if shot else 'Not fired' if phase == 'fire' else 'Not moved'}: {label(play, idle)}."
        )
    for later in PHASES[PHASES.index(phase) + 1 :]:
        phases.go_to(play, later)
        if phases.able(play, side, later):
            play.say(f"{side_title(play, side)}: {phases.PHASE_NAMES[later]} phase.")
            return True
    return False


def _pass_the_turn(play: OgrePlay) -> None:
    """A player who has nothing left is passed over."""
    state, exercise = play.state, played_scenario(play).exercise
    roll_for_hazards(play, side_of(play, state.up))
    drown(play, state.up)
    check_for_the_end(play)
    if play.state.result:
        return
    seats = [side for side in state.seats if not exercise or is_playing(play, side)]
    later = [side for side in state.seats[state.seats.index(state.up) + 1 :] if side in seats]
    if not later and not _next_turn(play):
        return
    _begin_side(play, (later or seats)[0])


def _next_turn(play: OgrePlay) -> bool:
    """Starts the next turn, or ends the game after the last. Returns whether play goes on."""
    turn, post = play.state.turn, standing_post(play)
    if (last := last_turn(play)) and turn >= last:
        end_game(play, f"Turn {turn} was the last")
        return False
    begin_turn(play)
    if post and not standing_post(play):
        verdict = f"The command post in {post} has blown up, harming nobody. There are no more reinforcements."
        announce(play, Ruling(verdict=verdict, rules=("radio",), marks=(marked(play, "loss", post),)), "warning")
    return True


def _begin_side(play: OgrePlay, side: str) -> None:
    scenario = played_scenario(play)
    play.update(up=side, phase="move", blasts=())
    announce(play, f"{side_title(play, side)}: movement phase.")
    _recover(play, side)
    make_drops(play, side)
    if scenario.emergence and scenario.emergence.side == side:
        emerge(play, scenario.emergence)
    if scenario.exercise:
        with Event(play) as event:
            next_wave(play, event, scenario.exercise, side)
            radio.call(play, event, scenario.exercise, side)
    if army_of(play, side).automatic:
        solitaire.move(play, side)
        clear_the_craters(play, side)


def _recover(play: OgrePlay, side: str) -> None:
    """Every side's moves and shots are reset, as a rack that fired in an enemy's overrun may fire in its own turn."""
    reset(play, play.state.on_table(), FRESH)
    recovered, needs = [], play.book.rules.hazards.recovers
    questions = {
        piece.name: die_question(
            play,
            side,
            f"{piece.unit}, to get going again",
            f"{pointed_out(play, [piece])} to get going again, on {needs} or more",
            outcomes={"free": needs, "bogged": needs - 1},
        )
        for piece in side_of(play, side)
        if piece.bogged
    }
    dice = dict(
        zip(questions, roll_for_each(play, questions, "Units are bogged down", ("free", "bogged")), strict=True)
    )
    for piece in (piece for piece in side_of(play, side) if piece.is_disabled):
        bogged = piece.bogged and dice[piece.name].total < needs
        if not play.change(piece, disabled=max(piece.disabled - 1, 0), bogged=bogged).is_disabled:
            recovered.append(piece)
    still = [piece for piece in side_of(play, side) if piece.is_disabled]
    groups = {"Recovered": recovered, "Still disabled": still}
    if news := [f"{what}: {pointed_out(play, some)}." for what, some in groups.items() if some]:
        rules = ("disabling", "hazards") if dice else ("disabling",)
        announce(play, Ruling(verdict=" ".join(news), rules=rules, rolls=thrown(*dice.values())))


def _free_turn(play: OgrePlay) -> None:
    for side in play.state.seats:
        clear_the_craters(play, side)
        drown(play, side)
    if _next_turn(play):
        play.update(blasts=())
        for side in play.state.seats:
            _recover(play, side)


def settle(play: OgrePlay, before: OgreState) -> None:
    if play.state.options is not before.options:
        follow_options(play, before)
    if play.state.hex_map is not before.hex_map:
        require_entry_points(play)
    if play.state.models.keys() != before.models.keys():
        follow_names(play, before)
    if played_scenario(play).exercise and play.state.turn and play.state.models is not before.models:
        _announce_the_points(play, before)
    check_for_the_end(play)


def _announce_the_points(play: OgrePlay, before: OgreState) -> None:
    was = score_totals(OgrePlay(play.ruleset, before))
    for side, points in score_totals(play).items():
        if change := points - was.get(side, 0):
            verb = "scores" if change > 0 else "loses"
            announce(play, f"{side_title(play, side)} {verb} {abs(change)} VP, and has {points}.", audience=PUBLIC)
