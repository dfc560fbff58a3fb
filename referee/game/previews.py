"""Trying a line without doing it: what it would do, and what a unit could do now.

A trial runs on the game as the viewer knows it, and stops at the first die or card, so it can give nothing away.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from referee.chance.streams import Streams
from referee.common.errors import Malformed, Refusal
from referee.engine.commands.command import Kind
from referee.engine.commands.grammar import Expected
from referee.engine.commands.parsing import Order
from referee.engine.play import AnyPlay, Play
from referee.engine.questions import Pause
from referee.engine.rulings import Breach, Mark, mark
from referee.engine.state import State
from referee.game.crashes import log_crash
from referee.game.game import Game
from referee.game.lines import split_line


@dataclass(frozen=True, slots=True)
class Preview:
    ok: bool
    text: str = ""
    marks: Sequence[Mark] = ()


class _Unknowable(Exception):
    """The rest turns on chance."""


class _Sealed(Streams):
    def below(self, limit: int, stream: str = "dice") -> int:
        raise _Unknowable


def preview(game: Game, line: str) -> Preview | None:
    """Of the last command in the line. None where there is nothing to show."""
    if game.is_secret(line):
        return None
    try:
        orders = [game.vocabulary.order(text) for text in split_line(line)]
        state, shown = game.draft().looking().state, None
        for order in orders:
            shown, state = _try(game, order, state)
            if not shown or not shown.ok:
                break
    except Malformed:
        return None
    except Refusal as refusal:
        return Preview(False, str(refusal))
    except Exception:
        # It is only a glimpse. If the line is sent, the umpire is told then.
        log_crash(f"preview of {line}")
        return None
    return shown


def _try(game: Game, order: Order, state: State[Any]) -> tuple[Preview | None, State[Any]]:
    question = game.question
    must_wait = order.command.kind is Kind.ORDER and question and not question.optional
    if order.command.kind is Kind.GAME or not order.words or must_wait:
        return None, state
    play: AnyPlay = Play(
        game.ruleset, state, viewer=game.viewer, audience=game.viewer, table_dice=True, forced=order.forced
    )
    play.streams, asked = _Sealed(0, {}), None
    try:
        order.command.run(play, play, order.words)
    except Breach as breach:
        return Preview(False, breach.cause, breach.ruling.marks), state
    except Pause as pause:
        asked = pause.question
    except _Unknowable:
        pass
    texts = [entry.text for entry in play.entries]
    marks = [mark for entry in play.entries if entry.ruling for mark in entry.ruling.marks]
    if pattern := game.ruleset.previews.get(order.command.verb):
        look = preview(game, pattern.format(words=order.words, target=order.words.split()[-1]))
        if look and look.ok:
            return look, play.state
    if asked:
        texts, marks = [*texts, asked.text], [*marks, *asked.marks]
    text = " ".join(text.partition("\n")[0] for text in texts)
    return Preview(True, text, [*marks, *_ghosts(play, state)]), play.state


def _ghosts(play: AnyPlay, before: State[Any]) -> list[Mark]:
    """Whatever would be somewhere new."""
    after, was = play.state, before.models
    moved = [m for m in after.on_table() if m.name not in was or was[m.name].at != m.at or was[m.name].fate]
    marks = [mark("ghost", model.at, radius=play.base(model).radius) for model in moved]
    marks += [mark("ghost", fixture.at) for fixture in after.fixtures() if fixture not in before.fixtures()]
    for feature in play.ground.features if after.terrain is not before.terrain else ():
        if feature.piece not in before.terrain:
            marks += [mark("sight", *edge) for edge in feature.shape.edges]
    return marks


def orders_for(game: Game, who: str, target: str = "") -> list[str]:
    """The orders that would be accepted for a unit or a model: those at the target, or else those that need none."""
    found = []
    for command in game.vocabulary.commands:
        phrases = [f"{who} {target}", f"{who} to {target}"] if target else [who]
        for words in phrases if command.kind is Kind.ORDER else ():
            line = f"{command.verb} {words}"
            fits = any(form.acts and form.match(words, Expected()) for form in command.forms)
            if fits and (tried := preview(game, line)) and tried.ok:
                found.append(line)
                break
    return found


def reach_of(game: Game, name: str) -> float:
    """How far a model's whole move takes it over open ground."""
    play = game.draft().looking()
    walker = game.ruleset.walker(play, play.state.models[name])
    return walker.allowance if walker else 0
