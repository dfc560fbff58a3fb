"""Two sides that take turns to activate a unit."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from referee.chance.dice import Pool, Throw
from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted
from referee.engine.book import Book
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import enemy_of, side_of, side_title
from referee.engine.play import AnyPlay, Play
from referee.engine.questions import Question
from referee.engine.rulings import Roll, Ruling, rolled
from referee.engine.scenario import Scenario
from referee.engine.state import M, Model, State
from referee.mechanics.declared_results import read_opposed


def units_to_act(play: AnyPlay, side: str | None = None) -> list[str]:
    models = side_of(play, side) if side else play.state.on_table()
    return list(dict.fromkeys(model.unit for model in models if not model.activated))


def side_to_act(play: AnyPlay, waiting: Callable[[Any, str], Sequence[str]] = units_to_act) -> str | None:
    """Sides alternate, and when one has no units waiting the other finishes."""
    up = play.state.up
    return next((side for side in (up, enemy_of(play, up)) if waiting(play, side)), None) if up else None


def alternate(play: AnyPlay, unit: Sequence[Model], due: str | None, audience: str = "") -> bool:
    """As a unit activates, makes it the other side's go. Returns False if the unit had already activated.

    The table outranks the laptop, so a unit that acts out of order draws only a warning.
    """
    side = play.side(unit[0])
    if all(model.activated for model in unit):
        play.say(f"Out of order: {unit[0].unit}'s activation had ended.", "warning", audience)
        return False
    if due and due != side:
        play.say(f"Out of order: the {side_title(play, due)} were due to act.", "warning", audience)
    play.update(up=enemy_of(play, side))
    return True


def report_idle(play: AnyPlay, units: Sequence[str], audience: str = "") -> None:
    """As a turn ends. If nobody has been seen to act, `next` may have been typed twice by mistake."""
    if units:
        acted = play.scenario.free_play or any(model.activated for model in play.public.on_table())
        advice = "" if acted else " That was a whole turn: undo takes it back."
        play.say(f"Did nothing: {listed(units)}.{advice}", audience=audience)


def require_one_unit(models: Sequence[Model]) -> None:
    if any(model.unit != models[0].unit for model in models):
        raise Refusal("Units act one at a time. Name models of one unit.")


def acting(play: Play[State[M], Book, Scenario], who: Party[M] | None) -> Party[M]:
    """The party named, or else the models whose activation is under way."""
    if who:
        return who
    models = tuple(play.latest(model) for model in play.known.on_table() if model.name in play.state.active)
    if not models:
        raise Refusal("No unit is in the middle of its activation. Name the unit that acts, and then any target.")
    return Party(models[0].unit, models, whole=True)


def roll_initiative(play: AnyPlay, pool: Pool, *rules: str) -> None:
    """The winner activates first. There is no roll unless both sides have units."""
    present = [side for side in play.book.sides if units_to_act(play, side)]
    if len(present) < 2:
        play.update(up=next(iter(present or play.book.sides)))
        return
    winner, scores, rolls = roll_off(play, pool)
    play.update(up=winner)
    play.rule(Ruling(verdict=f"Initiative: {side_title(play, winner)} go first{scores}.", rules=rules, rolls=rolls))


def roll_off(play: AnyPlay, pool: Pool) -> tuple[str, str, tuple[Roll, ...]]:
    """Returns the winning side, the scores in words, and the dice. A tie is rolled again."""
    first, second = play.book.sides
    rolls: list[Roll] = []
    while not isinstance(result := play.ask(_roll_off_question(play, pool, again=bool(rolls))), str):
        ours, theirs = result
        rolls += [rolled(side_title(play, first), pool, ours), rolled(side_title(play, second), pool, theirs)]
        if ours.total != theirs.total:
            winner = first if ours.total > theirs.total else enemy_of(play, first)
            return winner, f" ({ours.total} v {theirs.total})", tuple(rolls)
    return result, "", tuple(rolls)


def _roll_off_question(play: AnyPlay, pool: Pool, *, again: bool) -> Question[str | tuple[Throw, Throw]]:
    sides = play.book.sides

    def read(answer: str) -> str | tuple[Throw, Throw]:
        for name, side in sides.items():
            if name.startswith(answer) or answer == side.title.lower():
                return name
        if len(re.findall("[0-9]+", answer)) < 2:
            raise Malformed(f"{quoted(answer)} is not a winner. Say {listed(sides, 'or')}, or give both rolls: 5 v 3.")
        halves = answer.split()
        return read_opposed(" v ".join(halves) if len(halves) == 2 and "v" not in answer else answer, [(pool, pool)])[0]

    titles = " v ".join(side.title for side in sides.values())
    return Question(
        key="initiative",
        text=f"{'A tie. ' if again else ''}Initiative: each side rolls {pool.in_words}, {titles}. Or say who won.",
        examples=["5 v 3", *sides],
        read=read,
        default=lambda: (play.streams.roll(pool), play.streams.roll(pool)),
        rolled=None,
        words=sides,
    )


@command(Kind.CORRECTION, "initiative SIDE", examples=["initiative {side}"])
def initiative(play: AnyPlay, side: str) -> None:
    """Say which side activates next, whatever was rolled."""
    play.update(up=side)
    play.say(f"{side_title(play, side)} to act.")
