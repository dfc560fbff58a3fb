"""Losses as the table calls them, in place of the dice: `lost h1, 2 i1, 15 o1.treads`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.common.fields import NAME
from referee.common.wording import counted, quoted, slug
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.results_table import X
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, so_many
from referee.rules.ogre.units.pieces import is_ogre, rank_and_file_first
from referee.rules.ogre.units.record_sheets import parts_left
from referee.rules.ogre.vocabulary import read_pick

LOST = "lost"
_ITEM = rf"(?:([0-9]{{1,2}})\s+)?({NAME}(?:\.[\w-]+)?)(?:\*([0-9]{{1,2}}))?(?:\s+([xd])(?![\w.-]))?(?:[\s,]+|$)"


class CalledLoss(NamedTuple):
    piece: Piece
    part: str = ""
    number: int = 1
    result: str = X


def read_losses(play: OgrePlay, text: str, among: Sequence[Piece]) -> list[CalledLoss]:
    """A side's name stands for all of it, and a part needs no unit if only one Ogre is among them."""
    items, losses, at = text.removeprefix(f"{LOST} ").replace(" and ", ", "), list[CalledLoss](), 0
    while at < len(items):
        if not (item := re.compile(_ITEM).match(items, at)):
            raise Malformed(
                f"{quoted(text)} is not a list of losses. Write it like: {LOST} {example_loss(play, among)}"
            )
        count, result, at = item[1] or item[3], (item[4] or X).upper(), item.end()
        gone = {loss.piece.name for loss in losses if not loss.part}
        named = _named(play, item[2], int(count) if count else None, [p for p in among if p.name not in gone])
        losses += [loss._replace(result=result) for loss in named]
    return losses


def example_loss(play: OgrePlay, among: Iterable[Piece]) -> str:
    piece = next(iter(among))
    if not is_ogre(play, piece):
        return label(play, [piece])
    left = parts_left(play, piece)
    part = next(name for name, count in left.items() if count and (name == TREADS or play.book.weapons[name].defence))
    return f"{left[part] if part == TREADS else 1} {piece.unit}.{part}"


def _named(play: OgrePlay, name: str, count: int | None, among: Sequence[Piece]) -> list[CalledLoss]:
    ogres = [piece for piece in among if is_ogre(play, piece)]
    if slug(name) in play.sides and name not in play.state.units:
        pieces, part = [piece for piece in among if play.side(piece) == slug(name)], ""
    else:
        is_a_part = len(ogres) == 1 and name in play.book.weapons and name not in play.state.units
        pick = read_pick(play, f"{ogres[0].unit}.{name}" if is_a_part else name)
        pieces, part = [piece for piece in among if piece.name in {each.name for each in pick.pieces}], pick.part
    if not pieces:
        raise Refusal(f"{name} cannot be lost here. Choose among {label(play, among)}.")
    if part:
        return [_part_lost(play, pieces[0], part, count)]
    if count is not None and count > len(pieces):
        raise Refusal(f"{name} has only {counted(len(pieces), 'piece')} here. Give no more than that.")
    return [CalledLoss(piece) for piece in rank_and_file_first(play, pieces)[:count]]


def _part_lost(play: OgrePlay, piece: Piece, part: str, count: int | None) -> CalledLoss:
    if not is_ogre(play, piece):
        raise Refusal(f"Only an Ogre loses parts. Name {piece.unit} as a whole.")
    if count is None and part == TREADS:
        raise Malformed(f"Say how many treads, as in: {LOST} 5 {piece.unit}.{part}")
    count = 1 if count is None else count
    if count > (left := parts_left(play, piece)[part]):
        raise Refusal(f"{piece.unit} has only {so_many(left, part)}. Give no more than that.")
    return CalledLoss(piece, part, count)
