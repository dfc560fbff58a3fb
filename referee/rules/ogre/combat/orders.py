"""Orders to fire."""

from collections.abc import Mapping, Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.builtin.hex_layout import repaint
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.rulings import Ruling
from referee.geometry.hex_map import SLOPE
from referee.rules.ogre.badlands.knowledge import uncover
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.combat.aiming import firers_of, guns_of, how_many, require_one_each, target_of
from referee.rules.ogre.combat.attacks import (
    Attack,
    Gun,
    gun_fault,
    guns_name,
    guns_that_bear,
    plan,
    range_fault,
    silence,
)
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.firing import resolve, spend
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.pieces import marked, occupants, subject, unfired, weapon_of
from referee.rules.ogre.vocabulary import WORDS, Pick


def _as_they_are(play: OgrePlay, pick: Pick) -> Pick:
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
    """Those who declare a result have counted the range on the real map."""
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
    who = [_as_they_are(play, pick) for pick in who]
    if not target:
        _batter(play, who, arms, cliff)
        return
    uncover(play, [piece for each in target.pieces if each.hex for piece in occupants(play, each.hex)])
    attacks = checked_attacks(play, who, _as_they_are(play, target), arms, asking=True, declared=bool(result))
    if attacks[0].odds.is_hopeless and not result:
        verdict = (
            f"{float(attacks[0].strength):g} against {attacks[0].defence} is {attacks[0].odds}, and can do nothing."
        )
        play.breach(verdict, "results", cure="Add more firers")
    resolve(play, attacks, declared=result)


def _guns_on(play: OgrePlay, piece: Piece, arms: Mapping[str, int], cliff: str) -> list[Gun]:
    """With none named, all that reach but the missiles."""
    guns = []
    for name, ready in unfired(play, piece).items():
        weapon, asked = weapon_of(play, piece, name), arms.get(name)
        wanted = asked is not None or not (any(arms) or weapon.is_missile)
        gun = Gun(piece, name, ready)
        if asked is not None:
            gun = gun._replace(number=min(how_many(play, gun, asked), ready))
        if wanted and not weapon.anti_personnel and not all(range_fault(play, gun, hex) for hex in cliff.split("/")):
            guns.append(gun)
    return guns


def _batter(play: OgrePlay, picks: Sequence[Pick], arms: Mapping[str, int] | None, cliff: str) -> None:
    """Enough damage turns a cliff into a slope. There is no roll."""
    rule, hexes, guns = play.book.rules.making_slopes, cliff.split("/"), list[Gun]()
    if not play.board.cliff(*hexes):
        raise Refusal(f"There is no cliff at {cliff}. Name the hexes on either side of one.")
    if not is_on(play, "structure-points"):
        play.breach(
            "Cliffs can be fired on only with structure points.", "making-slopes", cure="Type set structure-points on"
        )
    for pick in picks:
        able = (piece for piece in pick.pieces if not silence(play, piece))
        own = [
            g
            for piece in able
            for g in _guns_on(play, piece, {pick.part: pick.number} if pick.part else arms or {}, cliff)
        ]
        if not own:
            firers = subject(play, pick.pieces, "has", "have")
            raise Refusal(f"{firers} nothing that can fire on {cliff} now. Name another firer.")
        guns += [gun for gun in own if gun not in guns]
    require_one_each(play, guns)
    damage = rule.times * sum(weapon_of(play, gun.piece, gun.weapon).attack * gun.number for gun in guns)
    total = play.state.cliffs.get(cliff, 0) + damage
    spend(play, guns)
    play.update(cliffs={**play.state.cliffs, cliff: total})
    verdict = f"{guns_name(play, guns)} at the cliff {cliff}: {damage} damage, {total} of {rule.structure} in all."
    if total >= rule.structure:
        slopes = [hex for hex in hexes if play.board.terrain.get(hex) != CRATER]
        repaint(play, "terrain", SLOPE, slopes)
        verdict += f" It falls, and there are slopes in {listed(slopes)}."
    marks = tuple(marked(play, "sight", gun.piece.hex, hex) for gun in guns for hex in hexes)
    play.rule(Ruling(verdict=verdict, rules=("making-slopes",), marks=marks))
