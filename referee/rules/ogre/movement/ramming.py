"""Rams, and Ogres that roll over infantry."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import quoted
from referee.engine.parties import still_there
from referee.engine.rulings import Roll, Ruling
from referee.geometry.hexes import Hex
from referee.rules.ogre.asking import Ask, roll
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.attacks import defence_of
from referee.rules.ogre.combat.damage import Target, apply_result, destroy, lose_parts, loss_marks
from referee.rules.ogre.combat.results_table import (
    AttackOdds,
    D,
    X,
    at_column,
    attacks_question,
    dice_of,
    odds_of,
    roll_attacks,
)
from referee.rules.ogre.setup.variants import is_on, played_scenario
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, marked, pointed_out, report_effects, rolls_in_words, subject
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
    def __init__(self, play: OgrePlay, piece: Piece, victim: Piece, declared: str, ask: Ask | None) -> None:
        self.play, self.piece, self.victim, self.declared, self.ask = play, piece, victim, declared, ask
        self.rule, self.side, self.rolls = play.book.rules.ramming, play.side(piece), list[Roll]()
        self.heading = f"{piece.unit} rams {victim.unit}"

    def _attack(self, on: Piece, odds: AttackOdds) -> list[Effect]:
        what = f"{self.heading} ({on.unit} at {odds})" if odds.column else self.heading
        purpose = f"what the ram does to {pointed_out(self.play, [on])}: {odds.needs()}"
        question = attacks_question(self.play, self.side, what, [odds], purpose)
        (outcome,) = roll_attacks(self.play, question, self.declared, self.ask)
        self.rolls += dice_of([what if on is self.victim else f"Shock to {on.unit}"], [outcome])
        credit = self.side if on is self.victim else self._own_loss()
        return apply_result(self.play, Target((on,)), outcome.result, credit) or [Effect(on, f"{on.unit} is unharmed")]

    def _treads_by_dice(self, dice: int) -> Effect:
        purpose = f"the treads that the ram takes off {pointed_out(self.play, [self.victim])}"
        self.rolls.append(roll(self.play, self.side, f"{self.heading}, treads taken", purpose, dice, self.ask))
        return lose_parts(self.play, self.victim, TREADS, self.rolls[-1].total, self.side)

    def _toll(self, treads: int) -> list[Effect]:
        return [lose_parts(self.play, self.piece, TREADS, treads)] if treads else []

    def _own_loss(self) -> str:
        """In Exercise T, a player pays for a unit that destroys itself."""
        pays = self.play.book.rules.points.rammer_pays and not is_on(self.play, "free-rams")
        return self.side if pays and played_scenario(self.play).exercise else ""

    def _wrecks_itself(self) -> Effect:
        destroy(self.play, [self.piece], self._own_loss())
        return Effect(self.piece, f"{self.piece.unit} is destroyed")

    def ogre_on_ogre(self, came_from: Hex) -> list[Effect]:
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
            effects.append(Effect(self.piece, f"{self.piece.unit} stops in {came_from}"))
        return effects

    def ogre_on_unit(self) -> list[Effect]:
        kind, victim = profile(self.play, self.victim), self.victim
        helpless = kind.kind == "post" or not kind.move or victim.is_disabled or victim.stuck
        if kind.massive and not victim.is_disabled:
            odds = at_column(self.play.book, self.rule.massive)
        else:
            odds = AttackOdds("", X * 6 if helpless else self.rule.victim)
        return [*self._attack(victim, odds), *self._toll(kind.defence if kind.kind == "post" else kind.ram_toll)]

    def unit_on_ogre(self) -> list[Effect]:
        kind = profile(self.play, self.piece)
        if kind.massive:
            return [
                self._treads_by_dice(self.rule.massive_dice),
                *self._attack(self.piece, at_column(self.play.book, self.rule.massive)),
            ]
        _needs_no_result(self.play, self.declared)
        return [lose_parts(self.play, self.victim, TREADS, kind.ram_damage, self.side), self._wrecks_itself()]

    def unit_on_unit(self) -> list[Effect]:
        strength = profile(self.play, self.piece).attack * self.rule.hover_times
        odds = odds_of(self.play.book, strength, defence_of(self.play, Target((self.victim,))))
        return [*self._attack(self.victim, odds), self._wrecks_itself()]


def _needs_no_result(play: OgrePlay, declared: str) -> None:
    if declared:
        play.say(f"That takes no roll, so {quoted(declared)} is not used.", "warning")


def ram(
    play: OgrePlay,
    piece: Piece,
    victims: Sequence[Piece],
    came_from: Hex = "",
    declared: str = "",
    *,
    ask: Ask | None = None,
) -> None:
    """The rammer is already in its victims' hex. No enemy scores for the damage that it takes itself."""
    piece, victims = play.latest(piece), still_there(play, victims)
    if is_infantry(play, victims[0]):
        _needs_no_result(play, declared)
        _roll_over(play, piece, victims)
        return
    piece = play.change(piece, rams=piece.rams + 1, off_road=True)
    clash = _Ram(play, piece, victims[0], declared, ask)
    if is_ogre(play, piece):
        effects = clash.ogre_on_ogre(came_from) if is_ogre(play, victims[0]) else clash.ogre_on_unit()
    else:
        effects = clash.unit_on_ogre() if is_ogre(play, victims[0]) else clash.unit_on_unit()
    dice = rolls_in_words((each.total for each in clash.rolls), " and ")
    verdict = f"{clash.heading}{dice}."
    ruling = Ruling(verdict=verdict, rules=("ramming",), rolls=tuple(clash.rolls), marks=loss_marks(play, victims[:1]))
    report_effects(play, effects, ruling)


def _roll_over(play: OgrePlay, piece: Piece, infantry: Sequence[Piece]) -> None:
    """It does not count as a ram, and costs no treads."""
    group = counters(play, infantry)[0]
    if any(weapon_of(play, piece, weapon).anti_personnel for weapon in weapons(play, piece)):
        effects, verdict = apply_result(play, Target(group), D, play.side(piece)), f"{piece.unit} rolls over infantry."
    else:
        effects, verdict = (
            [],
            f"{piece.unit} has no anti-personnel guns, so {subject(play, infantry, 'is', 'are')} unharmed.",
        )
    marks = loss_marks(play, group) or (marked(play, "victim", piece.hex),)
    report_effects(play, effects, Ruling(verdict=verdict, rules=("ramming", "anti-personnel"), marks=marks))
