"""The program's own choice of attack, for when the players leave a fight to it."""

from collections.abc import Sequence

from referee.rules.ogre.attacks import Attack, Gun, Setting, can_harm, plan, targets_among, totalled
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.damage import Target
from referee.rules.ogre.pieces import profile, weapon_of
from referee.rules.ogre.results import D, X
from referee.rules.ogre.state import Battle, Piece

_ENOUGH = 5 / 6


def _threat(battle: Battle, target: Target) -> int:
    if target.part:
        return battle.book.weapons[target.part].attack
    return sum(profile(battle, piece).attack for piece in target.pieces)


def next_attack(battle: Battle, guns: Sequence[Gun], foes: Sequence[Piece], setting: Setting) -> list[Attack]:
    """On the most dangerous target that can be harmed, with as few guns as make it nearly sure. Missiles go last."""
    singly = [gun._replace(number=1) for gun in guns for _ in range(gun.number)]
    singly.sort(
        key=lambda gun: (weapon_of(battle, *gun[:2]).is_missile, not weapon_of(battle, *gun[:2]).anti_personnel)
    )
    for target in sorted(targets_among(battle, foes), key=lambda target: -_threat(battle, target)):
        able = [gun for gun in singly if can_harm(battle, gun, target)]
        if able and target.part == TREADS:
            return plan(battle, totalled(able), target, setting)
        telling = X if target.part else D + X
        tries = [plan(battle, totalled(able[: count + 1]), target, setting) for count in range(len(able))]
        best = max(tries, key=lambda attacks: min(float(attacks[0].odds.chance(telling)), _ENOUGH), default=None)
        if best and best[0].odds.chance(telling):
            return best
    return []
