"""Attacks that nobody aims, such as a blast or spillover. They are all rolled at once."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.audience import PUBLIC
from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.called_losses import LOST, CalledLoss, example_loss, read_losses
from referee.rules.ogre.combat.damage import Target, apply_result, lose_parts, loss_marks, target_name
from referee.rules.ogre.combat.results_table import (
    NONE,
    AttackOdds,
    AttackResult,
    X,
    attacks_question,
    dice_of,
    roll_attacks,
)
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, report_effects, so_many
from referee.rules.ogre.units.pieces import distinct
from referee.rules.ogre.units.record_sheets import parts_left

Credit = Callable[[Piece], str]
"""The side that scores for each victim."""


class Blow(NamedTuple):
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


def _heading(play: OgrePlay, blow: Blow) -> str:
    return f"{target_name(play, blow.target)} at {blow.odds}"


def blows_question(play: OgrePlay, side: str, what: str, blows: Sequence[Blow]) -> Question[list[AttackResult]]:
    """It takes the dice, their results, or the losses by name."""
    live = [blow for blow in blows if not blow.odds.is_certain]
    counts = Counter(_heading(play, blow) for blow in live)
    key = ", ".join(f"{heading} x{count}" if count > 1 else heading for heading, count in counts.items())
    each = ", ".join(f"{count} on {heading}" for heading, count in counts.items())
    mortal = [blow.target.pieces[0] for blow in live if blow.odds.chance(X)]
    return attacks_question(
        play,
        side,
        f"{what} on {key}",
        [blow.odds for blow in blows],
        f"{what.lower()}: {each}. Or name what is {LOST}",
        outcome=lambda answer: _called(play, answer, blows),
        examples=[f"{LOST} {example_loss(play, mortal)}"] if mortal else [],
        # Listed, so that a loss that is refused is never read again as a bare number of hits.
        words=[LOST, *dict.fromkeys(name for blow in blows for name in _names(play, blow.target))],
    )


def _names(play: OgrePlay, target: Target) -> list[str]:
    return [target.pieces[0].unit, target_name(play, target), *filter(None, [target.part])]


def _called(play: OgrePlay, answer: str, blows: Sequence[Blow]) -> list[str]:
    """A result for each blow. Those that are not named have no effect, unless their result is certain."""
    results = [blow.odds.on(1).result if blow.odds.is_certain else NONE for blow in blows]
    unused = list(range(len(blows)))
    for loss in read_losses(play, answer, distinct(piece for blow in blows for piece in blow.target.pieces)):
        own = [n for n in unused if blows[n].target.part == loss.part and loss.piece in blows[n].target.pieces]
        for number in _enough(play, loss, own, blows):
            results[number] = loss.result
            if loss.part:
                unused.remove(number)
    return results


def _enough(play: OgrePlay, loss: CalledLoss, own: Sequence[int], blows: Sequence[Blow]) -> Sequence[int]:
    """Which of its own blows make up this loss."""
    name = f"{loss.piece.unit}.{loss.part}" if loss.part else loss.piece.unit
    if not own:
        cure = "Leave it out" if loss.part else f"Name its parts: {LOST} {example_loss(play, [loss.piece])}"
        raise Refusal(f"There is no roll for {name}. {cure}.")
    sizes = [blows[number].treads or 1 for number in own]
    # The short group of treads comes last, so counting back takes it in and counting on leaves it out.
    for count in range(len(own) + 1):
        if sum(sizes[:count]) == loss.number:
            return own[:count]
        if sum(sizes[len(own) - count :]) == loss.number:
            return own[len(own) - count :]
    groups = f"go in groups of {listed(map(str, dict.fromkeys(sizes)))}" if loss.part == TREADS else "are fewer"
    raise Refusal(
        f"{loss.piece.unit} cannot lose {so_many(loss.number, loss.part)} here, as they {groups}. Count again."
    )


def apply_blows(
    play: OgrePlay, what: str, blows: Sequence[Blow], outcomes: Sequence[AttackResult], credit: Credit, *rules: str
) -> None:
    """Reports each target once."""
    if not blows:
        return
    rolls = dice_of([f"On {_heading(play, blow)}" for blow in blows], outcomes)
    by_target: dict[str, list[tuple[Blow, str]]] = {}
    for blow, outcome in zip(blows, outcomes, strict=True):
        by_target.setdefault(target_name(play, blow.target), []).append((blow, outcome.result))
    effects: list[Effect] = []
    for own in by_target.values():
        (target, _, _), result = own[0]
        side, kills = credit(target.pieces[0]), [blow for blow, result in own if result == X]
        if not target.part:
            effects += apply_result(play, target, result, side)
        elif kills and not play.latest(target.pieces[0]).fate:
            effects.append(lose_parts(play, target.pieces[0], target.part, sum(b.treads or 1 for b in kills), side))
    marks = loss_marks(play, (piece for blow in blows for piece in blow.target.pieces))
    report_effects(play, effects, Ruling(verdict=f"({what}.)", rules=rules, rolls=rolls, marks=marks), PUBLIC)


def roll_blows(
    play: OgrePlay, side: str, what: str, blows: Sequence[Blow], credit: Credit, rule: str, declared: str = ""
) -> None:
    """`side` throws the dice."""
    apply_blows(play, what, blows, roll_attacks(play, blows_question(play, side, what, blows), declared), credit, rule)
