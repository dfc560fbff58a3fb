"""Badlands' cliffs: firing down from one, falling over one, and turning one into slopes."""

from collections.abc import Iterable

from referee.engine.builtin.hex_layout import repaint
from referee.engine.rulings import Ruling
from referee.geometry.hex_map import SLOPE
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.damage import destroy, lose_parts, loss_marks
from referee.rules.ogre.combat.results_table import NONE, D, at_column, dice_of, odds_of, roll, roll_attacks
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import rolls_in_words
from referee.rules.ogre.units.pieces import is_ogre, profile
from referee.rules.ogre.units.positions import apart, is_crater


def plunges(play: OgrePlay, start: Hex, end: Hex) -> bool:
    board = play.board
    return (
        board.height(end) < board.height(start)
        and apart(play, start, end) <= play.book.rules.plunging_fire.reach
        and any(board.cliff(start, near) < 0 for near in board.grid.neighbours[start])
    )


def takes_the_fall(play: OgrePlay, piece: Piece) -> bool:
    """Returns whether it can go on."""
    rule, what = play.book.rules.falls, f"Fall of {piece.unit}"
    if is_ogre(play, piece):
        dice = roll(play, f"{what}, treads lost", rule.ogre_dice)
        verdict = f"Down the cliff, {lose_parts(play, piece, TREADS, dice.total)}."
        play.rule(Ruling(verdict=verdict, rules=("falls",), rolls=(dice,)), "loss")
        return not play.latest(piece).fate
    odds = odds_of(play.book, rule.attack, profile(play, piece).defence)
    if odds.is_hopeless and is_on(play, "hard-falls"):
        odds = at_column(play.book, rule.hard)
    (outcome,) = roll_attacks(play, f"{what} ({odds})", [odds])
    if outcome.result == D:
        play.change(piece, halted=True, idle=True)
    elif outcome.result != NONE:
        destroy(play, [piece])
    fate = {NONE: "finds a way down", D: "is shaken, and can do no more this turn"}.get(outcome.result, "is destroyed")
    verdict = f"Over the cliff ({odds}){rolls_in_words([outcome.die])}: {piece.unit} {fate}."
    ruling = Ruling(
        verdict=verdict, rules=("falls",), rolls=dice_of([what], [outcome]), marks=loss_marks(play, [piece])
    )
    play.rule(ruling, "plain" if outcome.result == NONE else "loss")
    return outcome.result == NONE


def make_slopes(play: OgrePlay, hexes: Iterable[Hex]) -> list[Hex]:
    """Returns the hexes that became slopes. A crater stays as it is."""
    slopes = [hex for hex in hexes if not is_crater(play, hex)]
    repaint(play, "terrain", SLOPE, slopes)
    return slopes
