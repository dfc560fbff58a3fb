"""What a result does to its target."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from referee.common.wording import counted
from referee.engine.audience import PUBLIC
from referee.engine.parties import still_there
from referee.engine.rulings import Mark, Ruling
from referee.engine.state import Award, Fate
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.results_table import NONE, AttackOdds, D, X, by_lot, dice_of, roll_attacks
from referee.rules.ogre.state import DESTROYED, Loss, OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked, subject, with_its_cargo
from referee.rules.ogre.units.pieces import cargo, profile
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


def with_count(what: str, count: int) -> str:
    return f"{what} x{count}" if count > 1 else what


def so_many(count: int, part: str) -> str:
    return counted(count, "tread") if part == TREADS else f"{count} {part}"


def remove_from_play(play: OgrePlay, pieces: Sequence[Piece], how: str, credit: str = "") -> None:
    """Whatever they carry goes with them."""
    riders = [rider for piece in pieces for rider in cargo(play, piece)]
    play.change_all([*pieces, *riders], fate=Fate(how=how, turn=play.state.turn, credit=credit))


def destroy(play: OgrePlay, pieces: Sequence[Piece], credit: str = "") -> None:
    remove_from_play(play, pieces, DESTROYED, credit)


def award(play: OgrePlay, side: str, points: int, reason: str) -> None:
    play.update(awards=(*play.state.awards, Award(side=side, points=points, reason=reason)))


def lose_parts(play: OgrePlay, piece: Piece, part: str, count: int, credit: str = "") -> str:
    """Returns what happened, in words. An Ogre with no treads and nothing to fire is destroyed."""
    piece = play.latest(piece)
    left, was_fast = parts_left(play, piece), speed(play, piece)
    count = min(count, left[part])
    losses = [Loss(part=part, count=count, credit=credit)] if count else []
    if (store := play.book.weapons[part].feeds_on) and (lost := min(count, left.get(store, 0))):
        losses.append(Loss(part=store, count=lost, credit=credit))
    piece = play.change(piece, losses=(*piece.losses, *losses))
    slowed = f", move {speed(play, piece)}" if speed(play, piece) < was_fast else ""
    text = f"{piece.unit} loses {so_many(count, part)} ({left[part] - count} left{slowed})"
    return f"{text}, and is destroyed" if destroy_if_wrecked(play, piece, credit) else text


def destroy_if_wrecked(play: OgrePlay, piece: Piece, credit: str = "") -> bool:
    if wrecked := is_wrecked(play, piece):
        destroy(play, [piece], credit)
    return wrecked


def disable(play: OgrePlay, piece: Piece) -> None:
    """A unit that is hit in another side's turn stays disabled through its own next turn."""
    play.change(piece, disabled=1 if play.side(piece) == play.state.up else 2)


def apply_result(play: OgrePlay, target: Target, result: str, credit: str, treads: int = 0) -> str:
    """Returns what happened, in words, or nothing for no effect. An X on treads destroys `treads` of them."""
    pieces = still_there(play, target.pieces)
    if not pieces or result == NONE or (target.part and result == D):
        return ""
    first, kind = pieces[0], profile(play, pieces[0])
    if target.part:
        has_any = parts_left(play, first)[target.part]
        return lose_parts(play, first, target.part, treads if target.part == TREADS else 1, credit) if has_any else ""
    if result == D and len(pieces) > 1:
        mixed = len({piece.profile for piece in pieces}) > 1
        lost = by_lot(play, "The squad that is lost", [p.name for p in pieces]) if mixed else pieces[-1].name
        losers = subject(play, pieces, "loses", "lose")
        destroy(play, [play.state.models[lost]], credit)
        return f"{losers} a squad ({lost}), leaving {len(pieces) - 1}"
    if result == X or kind.frail or kind.is_squad or first.is_disabled:
        aboard = with_its_cargo(play, first)
        losers = subject(play, pieces, "is", "are")
        destroy(play, pieces, credit)
        return f"{losers} destroyed{aboard}"
    disable(play, first)
    return f"{first.unit} is disabled"


def loss_marks(play: OgrePlay, pieces: Iterable[Piece]) -> tuple[Mark, ...]:
    """Given the pieces as they were before an attack, marks the hexes of those that it changed."""
    hurt = {piece.hex: play.latest(piece) for piece in pieces if play.latest(piece) is not piece}
    return tuple(marked(play, "loss" if piece.fate else "victim", hex) for hex, piece in hurt.items() if hex)


class Blow(NamedTuple):
    """An attack that nobody aims, such as a blast or spillover."""

    target: Target
    odds: AttackOdds
    treads: int = 0


def blows_on_parts(play: OgrePlay, ogre: Piece, odds: AttackOdds, tread_group: int) -> list[Blow]:
    """One on each weapon, and one on each group of treads. The last group may be short."""
    left, blows = parts_left(play, ogre), list[Blow]()
    for part, count in left.items():
        if play.book.weapons[part].defence:
            blows += [Blow(Target((ogre,), part), odds)] * count
    groups = (min(tread_group, left[TREADS] - start) for start in range(0, left[TREADS], tread_group))
    return [*blows, *(Blow(Target((ogre,), TREADS), odds, group) for group in groups)]


def roll_blows(play: OgrePlay, what: str, blows: Sequence[Blow], credit: Callable[[Piece], str], *rules: str) -> None:
    """Rolls them all at once, and reports each target once."""
    if not blows:
        return
    names = [target_name(play, blow.target) for blow in blows]
    headings = [f"{name} at {blow.odds}" for name, blow in zip(names, blows, strict=True)]
    live = Counter(heading for heading, blow in zip(headings, blows, strict=True) if not blow.odds.is_certain)
    order = ", ".join(with_count(heading, count) for heading, count in live.items())
    outcomes = roll_attacks(play, f"{what} on {order}", [blow.odds for blow in blows])
    by_target: dict[str, list[tuple[Blow, str]]] = {}
    for name, blow, outcome in zip(names, blows, outcomes, strict=True):
        by_target.setdefault(name, []).append((blow, outcome.result))
    effects = []
    for own in by_target.values():
        (target, _, _), result = own[0]
        side, kills = credit(target.pieces[0]), [blow for blow, result in own if result == X]
        if not target.part:
            effects.append(apply_result(play, target, result, side))
        elif kills and not play.latest(target.pieces[0]).fate:
            effects.append(lose_parts(play, target.pieces[0], target.part, sum(b.treads or 1 for b in kills), side))
    effect = "; ".join(filter(None, effects))
    ruling = Ruling(
        verdict=f"{what}: {effect or 'no effect'}.",
        rules=rules,
        rolls=dice_of((f"On {heading}" for heading in headings), outcomes),
        marks=loss_marks(play, (piece for blow in blows for piece in blow.target.pieces)),
    )
    play.rule(ruling, "loss" if effect else "plain", PUBLIC)
