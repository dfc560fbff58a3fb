"""Badlands' cliffs: firing down from one, falling over one, and turning one into slopes."""

from collections.abc import Iterable

from referee.engine.builtin.hex_layout import repaint
from referee.engine.rulings import Ruling
from referee.geometry.hex_map import SLOPE
from referee.geometry.hexes import Hex
from referee.rules.ogre.asking import roll
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.damage import destroy, lose_parts, loss_marks
from referee.rules.ogre.combat.results_table import NONE, D, at_column, attacks_question, dice_of, odds_of, roll_attacks
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, described, report_effects, rolls_in_words
from referee.rules.ogre.units.pieces import is_ogre, profile
from referee.rules.ogre.units.positions import apart, is_crater


def plunges(play: OgrePlay, start: Hex, end: Hex) -> bool:
    board, rule = play.board, play.book.rules.plunging_fire
    if board.height(end) >= board.height(start) or apart(play, start, end) > rule.reach:
        return False
    cliffs = [board.cliff(start, near) for near in board.grid.neighbours[start]]
    return any(cliffs) if rule.any_cliff and not is_on(play, "cliff-top-fire") else min(cliffs) < 0


def takes_the_fall(play: OgrePlay, piece: Piece) -> bool:
    """Returns whether it can go on."""
    rule, what = play.book.rules.falls, f"Fall of {piece.unit}"
    side, purpose = play.side(piece), f"the fall of {described(play, [piece])} into {piece.hex}"
    if is_ogre(play, piece):
        dice = roll(play, side, f"{what}, treads lost", f"the treads lost in {purpose}", rule.ogre_dice)
        ruling = Ruling(verdict="It went down the cliff.", rules=("falls",), rolls=(dice,))
        report_effects(play, [lose_parts(play, piece, TREADS, dice.total)], ruling)
        return not play.latest(piece).fate
    odds = odds_of(play.book, rule.attack, profile(play, piece).defence)
    if odds.is_hopeless and is_on(play, "hard-falls"):
        odds = at_column(play.book, rule.hard)
    (outcome,) = roll_attacks(
        play, attacks_question(play, side, f"{what} ({odds})", [odds], f"{purpose}: {odds.needs()}")
    )
    if outcome.result == D:
        play.change(piece, halted=True, idle=True)
    elif outcome.result != NONE:
        destroy(play, [piece])
    fate = "is shaken, and can do no more this turn" if outcome.result == D else "is destroyed"
    way = "finds a way down" if outcome.result == NONE else "went over"
    verdict = f"{piece.unit} {way} the cliff ({odds}){rolls_in_words([outcome.die])}."
    ruling = Ruling(
        verdict=verdict, rules=("falls",), rolls=dice_of([what], [outcome]), marks=loss_marks(play, [piece])
    )
    report_effects(play, [] if outcome.result == NONE else [Effect(piece, f"{piece.unit} {fate}")], ruling)
    return outcome.result == NONE


def make_slopes(play: OgrePlay, hexes: Iterable[Hex]) -> list[Hex]:
    """Returns the hexes that became slopes. A crater stays as it is."""
    slopes = [hex for hex in hexes if not is_crater(play, hex)]
    repaint(play, "terrain", SLOPE, slopes)
    return slopes
