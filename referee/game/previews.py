"""Trying a line without doing it: what it would do, and what a unit could do now.

A preview runs on the game as the viewer knows it, and stops at the first die or card, so it can give nothing away.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed
from referee.engine.audience import UMPIRE
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.command import Kind
from referee.engine.commands.grammar import match_all
from referee.engine.commands.rights import require_right
from referee.engine.play import AnyPlay
from referee.engine.rulings import Breach, Mark, mark
from referee.engine.state import State
from referee.game.crashes import log_crash
from referee.game.game import Game
from referee.game.players.turns import require_turn
from referee.game.position import Position
from referee.game.rereading.as_commands import plain_commands
from referee.reading.troubles import Ambiguous
from referee.saves.history import History


@dataclass(frozen=True, slots=True)
class Preview:
    ok: bool
    text: str = ""
    marks: Sequence[Mark] = ()


def preview(game: Game, line: str, by: str = UMPIRE) -> Preview | None:
    """Of the last command in the line, within the rights of its sender. None where there is nothing to show."""
    if game.is_secret(line):
        return None
    try:
        state, shown, read_as = game.looking().state, None, list[Typed]()
        for part in game.vocabulary.parse_line(line, by):
            for call in _in_plain_form(game, part, state):
                read_as.append(call)
                if shown and not shown.ok:
                    break
                shown, state = _try(game, call, state) if isinstance(call, Call) else (None, state)
            if not shown or not shown.ok:
                break
    except Ambiguous as ambiguous:
        return Preview(False, f"It could be {listed(ambiguous.choices, 'or')}.")
    except Malformed:
        return None
    except Refusal as refusal:
        return Preview(False, str(refusal))
    except Exception:
        # It is only a glimpse. If the line is sent, the umpire is told then.
        log_crash(f"preview of {line}")
        return None
    if not any(call.was_read for call in read_as):
        return shown
    shown, plain = shown or Preview(True), "; ".join(call.text for call in read_as)
    return replace(shown, text=f"{plain}  ▸ {shown.text}" if shown.text else plain)


def _in_plain_form(game: Game, part: Typed, state: State[Any]) -> list[Typed]:
    executor = game.executor().fork(position=Position(state, History()))
    # While a question is open, words that are no command are more likely its answer.
    if isinstance(part, Response) or (game.question and not game.question.optional):
        return [part]
    try:
        game.vocabulary.as_call(part).arguments(executor.playing(part))
    except Refusal as refusal:
        return plain_commands(executor, game.vocabulary, part, refusal)
    return [part]


def _try(game: Game, call: Call, state: State[Any]) -> tuple[Preview | None, State[Any]]:
    question = game.question
    if question and call.command.kind is Kind.ORDER and call.sender not in (UMPIRE, question.owner):
        raise Refusal("The game is waiting for someone else to answer a question.")
    must_wait = call.command.kind is Kind.ORDER and question and not question.optional
    # The umpire's commands of one word, such as next, may turn on what no view shows.
    if call.command.kind is Kind.GAME or not (call.words or call.sender != UMPIRE) or must_wait:
        return None, state
    executor = game.executor().fork(position=Position(state, History()))
    require_right(executor.playing(call), call)
    try:
        play, asked = executor.attempt(call, sealed=True)
    except Breach as breach:
        return Preview(False, breach.cause, breach.ruling.marks), state
    require_turn(game.ruleset, game.allowed, call.sender, executor.position, play.state)
    texts = [entry.text for entry in play.entries]
    marks = [mark for entry in play.entries if entry.ruling for mark in entry.ruling.marks]
    if call.words and (pattern := game.ruleset.previews.get(call.command.verb)):
        look = preview(game, pattern.format(words=call.words, target=call.words.split()[-1]))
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


def orders_for(game: Game, who: str, target: str = "", by: str = UMPIRE) -> list[str]:
    """The orders that would be accepted for a unit or a model: those at the target, or else those that need none."""
    found = []
    for command in game.vocabulary.commands:
        phrases = [f"{who} {target}", f"{who} to {target}"] if target else [who]
        for words in phrases if command.kind is Kind.ORDER else ():
            line = f"{command.verb} {words}"
            fits = any(form.acts for form, _ in match_all(command.forms, words))
            if fits and (tried := preview(game, line, by)) and tried.ok:
                found.append(line)
                break
    return found


def reach_of(game: Game, name: str) -> float:
    """How far a model's whole move takes it over open ground."""
    play = game.looking()
    walker = game.ruleset.walker(play, play.state.models[name])
    return walker.allowance if walker else 0
