"""Orders to fire."""

from collections.abc import Mapping, Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands import Kind, command
from referee.engine.hex_layout import repaint
from referee.engine.rulings import Ruling
from referee.rules.ogre import phases
from referee.rules.ogre.aiming import firers_of, guns_of, how_many, require_one_each, target_of
from referee.rules.ogre.attacks import Attack, Gun, gun_fault, guns_name, guns_that_bear, plan, range_fault, silence
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.damage import Target
from referee.rules.ogre.firing import resolve, spend
from referee.rules.ogre.knowledge import uncover
from referee.rules.ogre.pieces import marked, occupants, subject, unfired, weapon_of
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import is_on
from referee.rules.ogre.words import WORDS, Pick
from referee.table.board import SLOPE


def _as_they_are(battle: Battle, pick: Pick) -> Pick:
    return pick._replace(pieces=tuple(map(battle.latest, pick.pieces)))


def _check_the_sides(battle: Battle, firers: Sequence[Piece], target: Target) -> None:
    side = battle.side(firers[0])
    if strangers := [piece for piece in firers if battle.side(piece) != side]:
        verdict = f"{firers[0].unit} and {strangers[0].unit} are on different sides."
        battle.breach(verdict, "fire", cure="Fire them one at a time")
    if battle.side(target.pieces[0]) == side:
        verdict = f"{subject(battle, target.pieces, 'is', 'are')} on the firer's own side."
        battle.breach(verdict, "fire", cure="Name the firers and then the enemy")


def checked_attacks(
    battle: Battle,
    picks: Sequence[Pick],
    aim: Pick,
    arms: Mapping[str, int] | None,
    *,
    asking: bool,
    declared: bool = False,
) -> list[Attack]:
    """Those who declare a result have counted the range on the real map."""
    firers = firers_of(picks)
    target = target_of(battle, firers, aim, asking=False)
    _check_the_sides(battle, firers, target)
    # Nobody is asked for an Ogre's part only to be told that there is no shot.
    if asking and (declared or battle.forced or any(guns_that_bear(battle, piece, target) for piece in firers)):
        target = target_of(battle, firers, aim, asking=True)
    guns = guns_of(battle, picks, arms, target, asking=asking)
    if absent := [gun.piece for gun in guns if not gun.piece.hex]:
        raise Refusal(f"{absent[0].unit} is not on the map. Move it on.")
    for gun in guns:
        fault = gun_fault(battle, gun, target)
        if fault and declared and fault == range_fault(battle, gun, target.hex):
            battle.say(f"By the laptop's map, {fault.reason}. Check their hexes, and use place if need be.", "warning")
        elif fault:
            battle.breach(f"No shot: {fault.reason}.", *fault.rules, marks=fault.marks, measurements=fault.measurements)
    return plan(battle, guns, target)


@command(
    Kind.ORDER,
    "fire who:GUNS TARGET [with arms:WEAPON] [RESULT]",
    "fire who:GUNS CLIFF [with arms:WEAPON]",
    aliases=["f"],
    examples=["fire h1,m1 o1.main", "fire h1,i2 o1.treads", "fire o1 h1 with main 2 secondary", "fire g1 h1 d"],
    slots=WORDS,
)
def fire(
    battle: Battle,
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
    phases.begin(battle, firers_of(who), "fire")
    who = [_as_they_are(battle, pick) for pick in who]
    if not target:
        _batter(battle, who, arms, cliff)
        return
    uncover(battle, [piece for each in target.pieces if each.hex for piece in occupants(battle, each.hex)])
    attacks = checked_attacks(battle, who, _as_they_are(battle, target), arms, asking=True, declared=bool(result))
    if attacks[0].odds.is_hopeless and not result:
        verdict = (
            f"{float(attacks[0].strength):g} against {attacks[0].defence} is {attacks[0].odds}, and can do nothing."
        )
        battle.breach(verdict, "results", cure="Add more firers")
    resolve(battle, attacks, declared=result)


def _guns_on(battle: Battle, piece: Piece, arms: Mapping[str, int], cliff: str) -> list[Gun]:
    """With none named, all that reach but the missiles."""
    guns = []
    for name, ready in unfired(battle, piece).items():
        weapon, asked = weapon_of(battle, piece, name), arms.get(name)
        wanted = asked is not None or not (any(arms) or weapon.is_missile)
        gun = Gun(piece, name, ready)
        if asked is not None:
            gun = gun._replace(number=min(how_many(battle, gun, asked), ready))
        if wanted and not weapon.anti_personnel and not all(range_fault(battle, gun, hex) for hex in cliff.split("/")):
            guns.append(gun)
    return guns


def _batter(battle: Battle, picks: Sequence[Pick], arms: Mapping[str, int] | None, cliff: str) -> None:
    """Enough damage turns a cliff into a slope. There is no roll."""
    rule, hexes, guns = battle.book.rules.making_slopes, cliff.split("/"), list[Gun]()
    if not battle.board.cliff(*hexes):
        raise Refusal(f"There is no cliff at {cliff}. Name the hexes on either side of one.")
    if not is_on(battle, "structure-points"):
        battle.breach(
            "Cliffs can be fired on only with structure points.", "making-slopes", cure="Type set structure-points on"
        )
    for pick in picks:
        able = (piece for piece in pick.pieces if not silence(battle, piece))
        own = [
            g
            for piece in able
            for g in _guns_on(battle, piece, {pick.part: pick.number} if pick.part else arms or {}, cliff)
        ]
        if not own:
            firers = subject(battle, pick.pieces, "has", "have")
            raise Refusal(f"{firers} nothing that can fire on {cliff} now. Name another firer.")
        guns += [gun for gun in own if gun not in guns]
    require_one_each(battle, guns)
    damage = rule.times * sum(weapon_of(battle, gun.piece, gun.weapon).attack * gun.number for gun in guns)
    total = battle.state.cliffs.get(cliff, 0) + damage
    spend(battle, guns)
    battle.update(cliffs={**battle.state.cliffs, cliff: total})
    verdict = f"{guns_name(battle, guns)} at the cliff {cliff}: {damage} damage, {total} of {rule.structure} in all."
    if total >= rule.structure:
        slopes = [hex for hex in hexes if battle.board.terrain.get(hex) != CRATER]
        repaint(battle, "terrain", SLOPE, slopes)
        verdict += f" It falls, and there are slopes in {listed(slopes)}."
    marks = tuple(marked(battle, "sight", gun.piece.hex, hex) for gun in guns for hex in hexes)
    battle.rule(Ruling(verdict=verdict, rules=("making-slopes",), marks=marks))
