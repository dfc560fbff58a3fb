"""The order to fire, and the checks that it must pass."""

from collections.abc import Mapping, Sequence

from referee.common.errors import Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.badlands.making_slopes import fire_at_cliff
from referee.rules.ogre.combat.aiming import firers_of, guns_of, target_of
from referee.rules.ogre.combat.attacks import Attack, gun_fault, guns_that_bear, plan, range_fault
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.resolution import resolve
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import subject
from referee.rules.ogre.units.positions import occupants
from referee.rules.ogre.vocabulary import WORDS, Pick


def _up_to_date(play: OgrePlay, pick: Pick) -> Pick:
    return pick._replace(pieces=tuple(map(play.latest, pick.pieces)))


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
) -> list[Attack]:
    """With a declared result, range is only warned about: the players have counted it on the real map."""
    firers = firers_of(picks)
    target = target_of(play, firers, aim, asking=False)
    _check_the_sides(play, firers, target)
    # Nobody is asked for an Ogre's part only to be told that there is no shot.
    if asking and (declared or play.forced or any(guns_that_bear(play, piece, target) for piece in firers)):
        target = target_of(play, firers, aim, asking=True)
    guns = guns_of(play, picks, arms, target, asking=asking)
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
    "fire who:GUNS TARGET [with arms:WEAPON] [RESULT]",
    "fire who:GUNS CLIFF [with arms:WEAPON]",
    aliases=["f"],
    examples=["fire h1,m1 o1.main", "fire h1,i2 o1.treads", "fire o1 h1 with main 2 secondary", "fire g1 h1 d"],
    slots=WORDS,
)
def fire(
    play: OgrePlay,
    who: Sequence[Pick],
    target: Pick | None = None,
    arms: Mapping[str, int] | None = None,
    result: str = "",
    cliff: str = "",
) -> None:
    """Fire together at one target. The first shot of a turn ends its movement phase.

    An Ogre's weapons are named after `with`, or like `o1.main` and `o1.secondary*2`; the start of a name will
    do. As a target, its parts are named the same way. Shots at treads are rolled one by one. A squad fires
    alone as `i1.2`, and a superheavy splits its fire `with half`. End with the die, or with x, d or ne, to
    give the result from the table. With structure points on, a cliff is a target too.
    """
    phases.begin(play, firers_of(who), "fire")
    who = [_up_to_date(play, pick) for pick in who]
    if not target:
        fire_at_cliff(play, who, arms, cliff)
        return
    uncover(play, [piece for each in target.pieces if each.hex for piece in occupants(play, each.hex)])
    attacks = checked_attacks(play, who, _up_to_date(play, target), arms, asking=True, declared=bool(result))
    if (first := attacks[0]).odds.is_hopeless and not result:
        verdict = f"{float(first.strength):g} against {first.defence} is {first.odds}, and can do nothing."
        play.breach(verdict, "results", cure="Add more firers")
    resolve(play, attacks, declared=result)
