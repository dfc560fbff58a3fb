"""What a result does to its target."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.engine.parties import still_there
from referee.engine.rulings import Mark
from referee.engine.speech import kind_named
from referee.engine.state import Award, Fate
from referee.rules.ogre.asking import by_lot
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.results_table import NONE, D, X
from referee.rules.ogre.state import DESTROYED, Loss, OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, label, marked, so_many, subject, with_its_cargo
from referee.rules.ogre.units.pieces import cargo, profile, stacks
from referee.rules.ogre.units.record_sheets import is_wrecked, parts_left, speed


class Target(NamedTuple):
    """One counter, a group of squads, or one part of an Ogre."""

    pieces: tuple[Piece, ...]
    part: str = ""

    @property
    def hex(self) -> str:
        return self.pieces[0].hex


def target_name(play: OgrePlay, target: Target) -> str:
    name = label(play, target.pieces)
    return f"{name}.{target.part}" if target.part else name


def remove_from_play(play: OgrePlay, pieces: Sequence[Piece], how: str, credit: str = "") -> None:
    """Whatever they carry goes with them."""
    riders = [rider for piece in pieces for rider in cargo(play, piece)]
    play.change_all([*pieces, *riders], fate=Fate(how=how, turn=play.state.turn, credit=credit))


def destroy(play: OgrePlay, pieces: Sequence[Piece], credit: str = "") -> None:
    remove_from_play(play, pieces, DESTROYED, credit)


def destroyed(play: OgrePlay, pieces: Sequence[Piece]) -> list[Effect]:
    """The words for pieces that are about to be."""
    return [Effect(stack[0], f"{subject(play, stack, 'is', 'are')} destroyed") for stack in stacks(play, pieces)]


def award(play: OgrePlay, side: str, points: int, reason: str) -> None:
    play.update(awards=(*play.state.awards, Award(side=side, points=points, reason=reason)))


def lose_parts(play: OgrePlay, piece: Piece, part: str, count: int, credit: str = "") -> Effect:
    """An Ogre with no treads and nothing to fire is destroyed."""
    piece = play.latest(piece)
    left, was_fast = parts_left(play, piece), speed(play, piece)
    count = min(count, left[part])
    losses = [Loss(part=part, count=count, credit=credit)] if count else []
    if (store := play.book.weapons[part].feeds_on) and (lost := min(count, left.get(store, 0))):
        losses.append(Loss(part=store, count=lost, credit=credit))
    piece = play.change(piece, losses=(*piece.losses, *losses))
    slowed = f", move {speed(play, piece)}" if speed(play, piece) < was_fast else ""
    text = f"{piece.unit} loses {so_many(count, part)} ({left[part] - count} left{slowed})"
    return Effect(piece, f"{text}, and is destroyed" if destroy_if_wrecked(play, piece, credit) else text)


def destroy_if_wrecked(play: OgrePlay, piece: Piece, credit: str = "") -> bool:
    if wrecked := is_wrecked(play, piece):
        destroy(play, [piece], credit)
    return wrecked


def disable(play: OgrePlay, piece: Piece) -> None:
    """A unit that is hit in another side's turn stays disabled through its own next turn."""
    play.change(piece, disabled=1 if play.side(piece) == play.state.up else 2)


def apply_result(play: OgrePlay, target: Target, result: str, credit: str, treads: int = 0) -> list[Effect]:
    """Returns what happened, or nothing for no effect. An X on treads destroys `treads` of them."""
    pieces = still_there(play, target.pieces)
    if not pieces or result == NONE or (target.part and result == D):
        return []
    first, kind = pieces[0], profile(play, pieces[0])
    if target.part:
        has_any = parts_left(play, first)[target.part]
        return [lose_parts(play, first, target.part, treads if target.part == TREADS else 1, credit)] if has_any else []
    if result == D and len(pieces) > 1:
        mixed = len({piece.profile for piece in pieces}) > 1
        names = [piece.name for piece in pieces]
        lost = by_lot(play, play.side(first), "The squad that is lost", names) if mixed else names[-1]
        which = f"{lost}, {kind_named(play, play.state.models[lost].profile)}" if mixed else lost
        losers = subject(play, pieces, "loses", "lose")
        destroy(play, [play.state.models[lost]], credit)
        return [Effect(first, f"{losers} a squad ({which}), leaving {len(pieces) - 1}")]
    if result == X or kind.frail or kind.is_squad or first.is_disabled:
        aboard = with_its_cargo(play, first)
        losers = subject(play, pieces, "is", "are")
        destroy(play, pieces, credit)
        return [Effect(first, f"{losers} destroyed{aboard}")]
    disable(play, first)
    return [Effect(first, f"{first.unit} is disabled")]


def loss_marks(play: OgrePlay, pieces: Iterable[Piece]) -> tuple[Mark, ...]:
    """Given the pieces as they were before an attack, marks the hexes of those that it changed."""
    hurt = {piece.hex: play.latest(piece) for piece in pieces if play.latest(piece) is not piece}
    return tuple(marked(play, "loss" if piece.fate else "victim", hex) for hex, piece in hurt.items() if hex)
