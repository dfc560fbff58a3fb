"""The program's own choice of attack, for when the players leave a fight to it."""

from collections.abc import Sequence

from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.attacks import Attack, Gun, Setting, can_harm, plan, targets_among, totalled
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import D, X
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import attack_of

_ENOUGH = 5 / 6


def _threat(play: OgrePlay, target: Target) -> int:
    if target.part:
        return play.book.weapons[target.part].attack
    return attack_of(play, target.pieces)


def next_attack(play: OgrePlay, guns: Sequence[Gun], foes: Sequence[Piece], setting: Setting) -> list[Attack]:
    """On the most dangerous target that can be harmed, with as few guns as make it nearly sure. Missiles go last."""
    singly = [gun._replace(number=1) for gun in guns for _ in range(gun.number)]
    singly.sort(key=lambda gun: (gun.stats(play).is_missile, not gun.stats(play).anti_personnel))
    for target in sorted(targets_among(play, foes), key=lambda target: -_threat(play, target)):
        able = [gun for gun in singly if can_harm(play, gun, target)]
        if able and target.part == TREADS:
            return plan(play, totalled(able), target, setting)
        telling = X if target.part else D + X
        tries = [plan(play, totalled(able[: count + 1]), target, setting) for count in range(len(able))]
        best = max(tries, key=lambda attacks: min(float(attacks[0].odds.chance(telling)), _ENOUGH), default=None)
        if best and best[0].odds.chance(telling):
            return best
    return []
