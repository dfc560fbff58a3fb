"""What a shot at a target is expected to gain, by the results table."""

from fractions import Fraction
from typing import NamedTuple

from referee.common.memo import by_identity
from referee.rules.ogre.book import TREADS, OgreBook
from referee.rules.ogre.bot import weights
from referee.rules.ogre.combat.attacks import defence_of, is_soft
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import AttackOdds, D, X, odds_of
from referee.rules.ogre.state import OgrePlay
from referee.rules.ogre.units.pieces import profile
from referee.rules.ogre.units.positions import terrain_rule
from referee.rules.ogre.units.record_sheets import parts_left

_DEFENCE_UNDER_A_COVER = 2
"""A guess, as most counters have about this much."""


@by_identity(1024)
def chances(book: OgreBook, strength: float, defence: int, bonus: int = 0) -> tuple[float, float]:
    """Of an X, and of a D."""
    odds = odds_of(book, Fraction(strength), defence, bonus)
    return float(odds.chance(X)), float(odds.chance(D))


@by_identity(16)
def _chance_on_treads(book: OgreBook, shielded: bool, bonus: int) -> float:
    rule = book.rules.tread_attacks
    return float(AttackOdds(TREADS, rule.shielded if shielded else rule.hits, bonus).chance(X))


def share_lost_to_a_d(play: OgrePlay, target: Target) -> float:
    piece = target.pieces[0]
    kind = profile(play, piece)
    if target.part:
        return 0
    if kind.is_squad:
        return 1 / len(target.pieces)
    return 1 if kind.frail or piece.is_disabled else weights.DISABLING


class Prey(NamedTuple):
    """A target, with all that is needed to price a shot at it."""

    book: OgreBook
    target: Target
    worth: float
    """Of one, for an Ogre's part."""
    number: int
    """How many such parts the Ogre has. Any other target is one."""
    defence: int
    lost_to_a_d: float
    is_soft: bool
    is_shielded: bool

    @classmethod
    def of(cls, play: OgrePlay, target: Target, worth: float) -> "Prey":
        piece = target.pieces[0]
        return cls(
            play.book,
            target,
            worth,
            number=parts_left(play, piece)[target.part] if target.part else 1,
            defence=_DEFENCE_UNDER_A_COVER if piece.covered else defence_of(play, target),
            lost_to_a_d=share_lost_to_a_d(play, target),
            is_soft=is_soft(play, target) and not piece.covered,
            is_shielded=terrain_rule(play, target.hex).shields_treads,
        )

    def loss(self, strength: float, bonus: int = 0) -> float:
        """How much of it one attack is expected to destroy: a share of it, or a number of treads."""
        if self.target.part == TREADS:
            return _chance_on_treads(self.book, self.is_shielded, bonus) * min(strength, self.number)
        destroyed, disabled = chances(self.book, strength, self.defence, bonus)
        return destroyed + disabled * self.lost_to_a_d

    def loss_in_company(self, strength: float, bonus: int = 0) -> float:
        """The same, except that a gun too weak for even odds takes its share of an attack that others join."""
        if strength >= self.defence:
            return self.loss(strength, bonus)
        return self.loss(self.defence, bonus) * strength / self.defence
