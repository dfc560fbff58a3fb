"""Rolling loose dice."""

from collections.abc import Sequence
from dataclasses import replace

from referee.chance.dice import Throw
from referee.chance.loose_dice import Sum, read_answer, read_sums
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.play import AnyPlay
from referee.engine.questions import Question, roll_question
from referee.engine.rulings import Ruling, rolled

_WHAT, _STREAM = "Loose dice", "loose"
_DICE = Slot("dice (3d6, 4d6kh3, d6+d8, d66, 3d6 v 2d6)", r".+", lambda play, text: read_sums(text), takes=(Sort.RAW,))


def _ask(play: AnyPlay, sums: Sequence[Sum]) -> list[list[Throw]]:
    """For each side, the throw of each of its pools."""
    first, *more = (term.pool for each in sums for term in each.terms)
    if not more:
        return [[play.ask(replace(roll_question(play.streams, _WHAT, first, _STREAM), audience=play.audience))]]
    faces = (" ".join("2" for term in each.terms for _ in range(term.pool.count)) for each in sums)
    return play.ask(
        Question(
            key=f"roll {_WHAT} {' v '.join(each.name for each in sums)}",
            text=f"{_WHAT}: roll {', against '.join(each.in_words for each in sums)}.",
            examples=[" v ".join(faces)],
            read=lambda answer: read_answer(answer, sums),
            default=lambda: [[play.streams.roll(term.pool, _STREAM) for term in each.terms] for each in sums],
            rolled=None,
            audience=play.audience,
        )
    )


@command(
    Kind.CORRECTION,
    "roll DICE",
    examples=["roll 3d6", "roll 4d6kh3", "roll d6+d8", "roll d66", "roll 3d6 v 2d6"],
    slots={"DICE": _DICE},
)
def roll(play: AnyPlay, dice: Sequence[Sum]) -> None:
    """Roll some loose dice.

    A d66 is read as tens and units. With `v`, it says which side is higher.
    """
    throws = _ask(play, dice)
    ours, *against = totals = [each.throw(some) for each, some in zip(dice, throws, strict=True)]
    verdict = " v ".join(f"{each.name}: {total}" for each, total in zip(dice, totals, strict=True))
    play.data = {"total": ours.total, "faces": list(ours.faces)}
    for theirs in against:
        margin = ours.total - theirs.total
        verdict += f". The {'first' if margin > 0 else 'second'} wins by {abs(margin)}." if margin else ". A tie."
        play.data |= {"against": {"total": theirs.total, "faces": list(theirs.faces)}, "margin": margin}
    pairs = (pair for each, some in zip(dice, throws, strict=True) for pair in zip(each.terms, some, strict=True))
    play.rule(Ruling(verdict=verdict, rolls=tuple(rolled(_WHAT, term.pool, throw) for term, throw in pairs)))
    if play.forced or any(each.explodes for each in dice):
        play.say("Dice do not explode here. To add more for the highest faces, roll them by themselves.", "warning")
