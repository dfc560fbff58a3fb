"""The order to fire, and the checks that it must pass."""

from collections.abc import Mapping, Sequence

from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.rights import acting_side, side_to_play
from referee.engine.parties import still_there
from referee.mechanics.turns import require_game_on
from referee.rules.ogre.asking import Event
from referee.rules.ogre.badlands.ambushes import goes_off_before_fire
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.badlands.making_slopes import fire_at_cliff
from referee.rules.ogre.combat.aiming import firers_of, guns_of, only_so_many, target_of
from referee.rules.ogre.combat.attacks import Attack, gun_fault, guns_that_bear, plan, range_fault
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.resolution import resolve
from referee.rules.ogre.jump_trooper.swarms import ask_about_the_craters, lingering
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label, subject
from referee.rules.ogre.units.positions import occupants
from referee.rules.ogre.vocabulary import ALL, WORDS, Pick


def _up_to_date(play: OgrePlay, pick: Pick) -> Pick:
    return pick._replace(pieces=tuple(still_there(play, pick.pieces)))


def _check_the_sides(play: OgrePlay, firers: Sequence[Piece], target: Target) -> None:
    side = play.side(firers[0])
    if strangers := [piece for piece in firers if play.side(piece) != side]:
        verdict = f"{firers[0].unit} and {strangers[0].unit} are on different sides."
        play.breach(verdict, "fire", cure="Fire them one at a time")
    if play.side(target.pieces[0]) == side:
        verdict = f"{subject(play, target.pieces, 'is', 'are')} on the firer's own side."
        play.breach(verdict, "fire", cure="Name the firers and then the enemy")


def checked_attacks(
    play: OgrePlay,
    picks: Sequence[Pick],
    aim: Pick,
    arms: Mapping[str, int] | None,
    *,
    asking: bool,
    declared: bool = False,
    shots: int | None = None,
) -> list[Attack]:
    """With a declared result, range is only warned about: the players have counted it on the real map."""
    firers = firers_of(picks)
    target = target_of(play, firers, aim, asking=False)
    _check_the_sides(play, firers, target)
    # Nobody is asked for an Ogre's part only to be told that there is no shot.
    if asking and (declared or play.forced or any(guns_that_bear(play, piece, target) for piece in firers)):
        target = target_of(play, firers, aim, asking=True)
    if shots is None:
        guns = guns_of(play, picks, arms, target, asking=asking)
    else:
        picks = [pick._replace(number=pick.number or ALL) for pick in picks]
        arms = arms and {name: number or ALL for name, number in arms.items()}
        guns = only_so_many(play, guns_of(play, picks, arms, target, asking=asking), shots)
    if absent := [gun.piece for gun in guns if not gun.piece.hex]:
        raise Refusal(f"{absent[0].unit} is not on the map. Move it on.")
    for gun in guns:
        fault = gun_fault(play, gun, target)
        if fault and declared and fault == range_fault(play, gun, target.hex):
            play.say(f"By the laptop's map, {fault.reason}. Check their hexes, and use place if need be.", "warning")
        elif fault:
            play.breach(f"No shot: {fault.reason}.", *fault.rules, marks=fault.marks, measurements=fault.measurements)
    return plan(play, guns, target)


@command(
    Kind.ORDER,
    "fire who:GUNS TARGET [shots shots:N] [with arms:WEAPON] [RESULT]",
    "fire who:GUNS CLIFF [with arms:WEAPON]",
    "fire all TARGET [RESULT]",
    aliases=["f"],
    examples=["fire h1,m1 o1.main", "fire h1,i2 o1.treads", "fire o1 h1 with main 2 secondary", "fire g1 h1 d"],
    slots=WORDS,
    by=lambda play, arguments: (acting_side if "who" in arguments else side_to_play)(play, arguments),
)
def fire(
    play: OgrePlay,
    who: Sequence[Pick] = (),
    target: Pick | None = None,
    arms: Mapping[str, int] | None = None,
    result: str = "",
    cliff: str = "",
    *,
    shots: int | None = None,
) -> None:
    """Fire together at one target. The first shot of a turn ends its movement phase.

    An Ogre's weapons are named after `with`, or like `o1.main` and `o1.secondary*2`; the start of a name will
    do. As a target, its parts are named the same way. Shots at treads are rolled one by one. A squad fires
    alone as `i1.2`, and a superheavy splits its fire `with half`. End with the die, or with x, d or ne, to
    give the result from the table. With structure points on, a cliff is a target too.

    With `shots`, only so many squads or guns fire. `all` is every gun of the side that bears, but no missile.
    """
    if not target:
        phases.begin(play, firers_of(who), "fire")
        fire_at_cliff(play, [_up_to_date(play, pick) for pick in who], arms, cliff)
        return
    if not who:
        who = _all_that_bear(play, target)
    side, is_the_first = play.state.up, play.state.phase == "move"
    with Event(play) as event:
        if is_the_first and play.side(firers_of(who)[0]) == side and lingering(play, side):
            # Tried on a copy, so that nobody is asked only for the order to be refused.
            checked_attacks(
                OgrePlay(play.ruleset, play.state, forced=play.forced or bool(result)), who, target, arms, asking=False
            )
            ask_about_the_craters(play, side, event.interrupt)
        could_move = is_the_first and any(piece.hex and not piece.spent for piece in phases.able(play, side, "move"))
        phases.begin(play, firers_of(who), "fire")
        if could_move and play.state.phase == "fire":
            play.say("That ends the movement phase.")
        if not (who := [pick for each in who if (pick := _up_to_date(play, each)).pieces]):
            event.forget()
            return
        uncover(play, [piece for each in target.pieces if each.hex for piece in occupants(play, each.hex)])
        aim = _up_to_date(play, target)
        attacks = checked_attacks(play, who, aim, arms, asking=True, declared=bool(result), shots=shots)
        if (first := attacks[0]).odds.is_hopeless and not result:
            verdict = f"{float(first.strength):g} against {first.defence} is {first.odds}, and can do nothing."
            play.breach(verdict, "results", cure="Add more firers")
        if is_the_first and play.state.phase == "fire" and goes_off_before_fire(play, event, side):
            play.say("The shot has not been fired. Give it again if it still stands.", "warning")
            return
        resolve(play, attacks, declared=result, ask=event.ask)


def _all_that_bear(play: OgrePlay, aim: Pick) -> list[Pick]:
    require_game_on(play)
    theirs = play.side(aim.pieces[0])
    others = [p for p in play.state.on_table() if play.side(p) != theirs and play.state.up in ("", play.side(p))]
    picks = [
        Pick((piece,), gun.weapon, ALL)
        for piece in others
        for gun in guns_that_bear(play, piece, target_of(play, [piece], aim, asking=False))
        # Whether anti-personnel guns bear on a covered counter would show what it is.
        if not gun.stats(play).is_missile and not (aim.pieces[0].covered and gun.stats(play).anti_personnel)
    ]
    if not picks:
        raise Refusal(f"No gun that has yet to fire bears on {label(play, aim.pieces)}. Choose another target.")
    return picks
