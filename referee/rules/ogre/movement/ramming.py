"""Rams, and Ogres that roll over infantry."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.parties import still_there
from referee.engine.rulings import Roll, Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.attacks import defence_of
from referee.rules.ogre.combat.damage import Target, apply_result, destroy, lose_parts, loss_marks
from referee.rules.ogre.combat.results_table import AttackOdds, D, X, at_column, dice_of, odds_of, roll, roll_attacks
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import marked, rolls_in_words, subject
from referee.rules.ogre.units.pieces import counters, is_infantry, is_ogre, profile
from referee.rules.ogre.units.positions import set_down
from referee.rules.ogre.units.record_sheets import weapon_of, weapons


def ram_fault(play: OgrePlay, piece: Piece, victim: Piece) -> str:
    kind, limit = profile(play, piece), play.book.rules.ramming.limit
    if is_infantry(play, victim):
        return "" if kind.mobility == "ogre" else f"Only an Ogre or a superheavy can enter {victim.unit}'s hex"
    if kind.kind not in ("ogre", "armour"):
        return f"{piece.unit} cannot ram"
    if kind.kind == "armour" and kind.mobility != "hover" and not is_ogre(play, victim) and not victim.covered:
        return f"{piece.unit} can ram only an Ogre"
    if piece.second and piece.fired:
        return f"{piece.unit} cannot ram on its second move, as it has fired"
    if piece.rams >= limit or (piece.rams and is_ogre(play, victim)):
        return f"{piece.unit} may ram only {limit} units, or one Ogre, in a turn"
    return ""


class _Ram:
    def __init__(self, play: OgrePlay, piece: Piece, victim: Piece, declared: str) -> None:
        self.play, self.piece, self.victim, self.declared = play, piece, victim, declared
        self.rule, self.side, self.rolls = play.book.rules.ramming, play.side(piece), list[Roll]()
        self.heading = f"{piece.unit} rams {victim.unit}"

    def _attack(self, on: Piece, odds: AttackOdds) -> str:
        what = f"{self.heading} ({on.unit} at {odds})" if odds.column else self.heading
        (outcome,) = roll_attacks(self.play, what, [odds], self.declared)
        self.rolls += dice_of([what if on is self.victim else f"Shock to {on.unit}"], [outcome])
        credit = self.side if on is self.victim else ""
        return apply_result(self.play, Target((on,)), outcome.result, credit) or f"{on.unit} is unharmed"

    def _treads_by_dice(self, dice: int) -> str:
        self.rolls.append(roll(self.play, f"{self.heading}, treads taken", dice))
        return lose_parts(self.play, self.victim, TREADS, self.rolls[-1].total, self.side)

    def _toll(self, treads: int) -> list[str]:
        return [lose_parts(self.play, self.piece, TREADS, treads)] if treads else []

    def _wrecks_itself(self) -> str:
        destroy(self.play, [self.piece])
        return f"{self.piece.unit} is destroyed"

    def ogre_on_ogre(self, came_from: Hex) -> list[str]:
        if self.declared:
            raise Refusal("Between Ogres, a ram is a roll for treads. Leave the result out, and give it when asked.")
        size, theirs = (profile(self.play, each).size for each in (self.piece, self.victim))
        dice = max((count for least, count in self.rule.ogre_dice.items() if size >= least), default=1)
        effects = [
            self._treads_by_dice(dice),
            *self._toll(self.rule.larger_toll if theirs > size else self.rule.ogre_toll),
        ]
        self.play.change(self.piece, halted=True, rams=self.rule.limit)
        if came_from and not self.play.latest(self.piece).fate:
            set_down(self.play, [self.piece], came_from)
            effects.append(f"{self.piece.unit} stops in {came_from}")
        return effects

    def ogre_on_unit(self) -> list[str]:
        kind, victim = profile(self.play, self.victim), self.victim
        helpless = kind.kind == "post" or not kind.move or victim.is_disabled or victim.stuck
        if kind.massive and not victim.is_disabled:
            odds = at_column(self.play.book, self.rule.massive)
        else:
            odds = AttackOdds("", X * 6 if helpless else self.rule.victim)
        return [self._attack(victim, odds), *self._toll(kind.defence if kind.kind == "post" else kind.ram_toll)]

    def unit_on_ogre(self) -> list[str]:
        kind = profile(self.play, self.piece)
        if kind.massive:
            return [
                self._treads_by_dice(self.rule.massive_dice),
                self._attack(self.piece, at_column(self.play.book, self.rule.massive)),
            ]
        return [lose_parts(self.play, self.victim, TREADS, kind.ram_damage, self.side), self._wrecks_itself()]

    def unit_on_unit(self) -> list[str]:
        strength = profile(self.play, self.piece).attack * self.rule.hover_times
        odds = odds_of(self.play.book, strength, defence_of(self.play, Target((self.victim,))))
        return [self._attack(self.victim, odds), self._wrecks_itself()]


def ram(play: OgrePlay, piece: Piece, victims: Sequence[Piece], came_from: Hex = "", declared: str = "") -> None:
    """The rammer is already in its victims' hex. Nobody scores for the damage that it takes itself."""
    piece, victims = play.latest(piece), still_there(play, victims)
    if is_infantry(play, victims[0]):
        _roll_over(play, piece, victims)
        return
    piece = play.change(piece, rams=piece.rams + 1, off_road=True)
    clash = _Ram(play, piece, victims[0], declared)
    if is_ogre(play, piece):
        effects = clash.ogre_on_ogre(came_from) if is_ogre(play, victims[0]) else clash.ogre_on_unit()
    else:
        effects = clash.unit_on_ogre() if is_ogre(play, victims[0]) else clash.unit_on_unit()
    dice = rolls_in_words((each.total for each in clash.rolls), " and ")
    verdict = f"{clash.heading}{dice}: {'; '.join(effects)}."
    ruling = Ruling(verdict=verdict, rules=("ramming",), rolls=tuple(clash.rolls), marks=loss_marks(play, victims[:1]))
    play.rule(ruling, "loss")


def _roll_over(play: OgrePlay, piece: Piece, infantry: Sequence[Piece]) -> None:
    """It does not count as a ram, and costs no treads."""
    group = counters(play, infantry)[0]
    if any(weapon_of(play, piece, weapon).anti_personnel for weapon in weapons(play, piece)):
        verdict = f"{piece.unit} rolls over infantry: {apply_result(play, Target(group), D, play.side(piece))}."
    else:
        verdict = f"{piece.unit} has no anti-personnel guns, so {subject(play, infantry, 'is', 'are')} unharmed."
    marks = loss_marks(play, group) or (marked(play, "victim", piece.hex),)
    play.rule(Ruling(verdict=verdict, rules=("ramming", "anti-personnel"), marks=marks), "loss")
