"""Two sides that take turns to activate a unit."""

import re
from collections.abc import Sequence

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
from referee.engine.rulings import Roll, rolled
from referee.engine.scenario import Scenario
from referee.engine.state import M, Model, State
from referee.mechanics.declared_results import read_opposed


def units_to_act(play: AnyPlay, side: str | None = None) -> list[str]:
    models = side_of(play, side) if side else play.state.on_table()
    return list(dict.fromkeys(model.unit for model in models if not model.activated))


def slip_of_the_finger(play: AnyPlay) -> str:
    """What to add when `next` ends a turn in which nobody has been seen to act."""
    acted = play.scenario.free_play or any(model.activated for model in play.public.on_table())
    return "" if acted else " That was a whole turn: undo takes it back."


def require_game_on(play: AnyPlay) -> None:
    if play.state.result:
        raise Refusal("The game is over. Type score for the result, or undo to go back.")
    if not play.state.turn:
        raise Refusal("The game has not begun. Type next to start turn 1.")


def require_one_unit(models: Sequence[Model]) -> None:
    if any(model.unit != models[0].unit for model in models):
        raise Refusal("Units act one at a time. Name models of one unit.")


def acting(play: Play[State[M], Book, Scenario], who: Party[M] | None) -> Party[M]:
    """The party named, or else those in the activation that is under way."""
    if who:
        return who
    models = tuple(play.latest(model) for model in play.known.on_table() if model.name in play.state.active)
    if not models:
        raise Refusal("No unit is in the middle of its activation. Name the unit that acts, and then any target.")
    return Party(models[0].unit, models, whole=True)


def roll_off(play: AnyPlay, pool: Pool) -> tuple[str, str, tuple[Roll, ...]]:
    """The winning side, the scores in words, and the dice. A tie is rolled again."""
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
        text=f"{'A tie. ' if again else ''}Initiative: {pool} each, {titles}. Or say who won.",
        examples=["5 v 3", *sides],
        read=read,
        default=lambda: (play.streams.roll(pool), play.streams.roll(pool)),
        rolled=None,
        words=sides,
    )


@command(Kind.CORRECTION, "initiative SIDE", examples=["initiative bugs"])
def initiative(play: AnyPlay, side: str) -> None:
    """Say which side activates next, whatever was rolled."""
    play.update(up=side)
    play.say(f"{side_title(play, side)} to act.")
