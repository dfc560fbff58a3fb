"""Rolls that a side makes for its units and elements. Each also takes its outcome in place of the dice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.chance.dice import D6, Pool, Throw
from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC
from referee.engine.questions import Question, roll_question, rolls_question
from referee.engine.rulings import Roll, rolled
from referee.engine.speech import to_roll
from referee.mechanics.declared_results import models_named
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import is_seen


def unit_audience(play: DirtPlay, unit: str) -> str:
    return PUBLIC if any(is_seen(play.state, element) for element in play.state.on_table(unit)) else BUGS


def unit_roll(
    play: DirtPlay, unit: str, key: str, text: str, pool: Pool, outcomes: Mapping[str, int]
) -> Question[Throw]:
    """Each outcome stands for a total, and its throw has no faces.

    Out of sight the program rolls, from a stream of its own, so that no pause or die gives a unit away.
    """
    side, is_public = play.state.units[unit].side, unit_audience(play, unit) == PUBLIC
    question = roll_question(play.streams, key, pool, "dice" if is_public else "secret")
    return replace(
        question,
        text=f"{to_roll(play, side)} {text}",
        examples=[str(min(next(iter(outcomes.values())), pool.most)), *outcomes],
        read=lambda answer: Throw(outcomes[answer]) if answer in outcomes else question.read(answer),
        rolled=None if is_public else True,
        words=[word for outcome in outcomes for word in outcome.split()],
        owner=side,
    )


def to_beat(play: DirtPlay, unit: str, key: str, what: str, pool: Pool, target: int) -> Question[Throw]:
    text = f"{what}. Roll {pool.in_words}, and beat {target}."
    return unit_roll(play, unit, key, text, pool, {"pass": target + 1, "fail": target})


def against(throw: Throw, target: int) -> str:
    return f"{throw.total} v {target}" if throw.faces else "as declared"


def shown(label: str, pool: Pool, throw: Throw) -> tuple[Roll, ...]:
    """For a ruling. An outcome that was declared has no dice to show."""
    return (rolled(label, pool, throw),) if throw.faces else ()


def roll_for_each(
    play: DirtPlay, elements: Sequence[Element], needs: Sequence[int], key: str, text: str
) -> tuple[list[Element], tuple[Roll, ...]]:
    """Those whose die reaches what it needs, and the dice. The answer may name them, or say all or none."""
    dice, side = rolls_question(play.streams, key, [D6] * len(elements)), play.side(elements[0])
    everyone = [element.name for element in elements]

    def read(answer: str) -> list[Throw]:
        if not answer[0].isalpha():
            return dice.read(answer)
        named = everyone if answer == "all" else [] if answer == "none" else models_named(play, answer)
        if strangers := [name for name in named if name not in everyone]:
            raise Refusal(f"{strangers[0]} does not roll. Give the dice, all, none, or names such as {everyone[0]}.")
        return [Throw(D6.most if name in named else 0) for name in everyone]

    question = replace(
        dice,
        text=f"{to_roll(play, side)} {text}",
        examples=[*dice.examples, "none", "all", everyone[0]],
        read=read,
        words=["none", "all"],
        owner=side,
    )
    throws = list(zip(elements, play.ask(question), needs, strict=True))
    rolls = tuple(roll for element, throw, _ in throws for roll in shown(element.name, D6, throw))
    return [element for element, throw, least in throws if throw.total >= least], rolls
