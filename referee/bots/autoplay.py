"""Playing the sides that the umpire has handed to bots."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from referee.bots.roster import bot_for, play_for_side
from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, may_see
from referee.engine.bot import Bot, Choice, Choices
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.drift import require_tracking
from referee.engine.questions import Question
from referee.engine.rulings import Entry, Ruling
from referee.engine.state import State
from referee.game.executor import Executor
from referee.game.game import Game
from referee.game.previews import preview
from referee.saves.history import EVERY_SIDE, Style

_STYLES = {"on": "bot", "slowly": "slowly", "random": "random", "off": None}
_STYLE = Slot("on, off, slowly or random", "|".join(_STYLES), lambda play, word: _STYLES[word], lambda view: _STYLES)


class Autoplay:
    def __init__(self, game: Game) -> None:
        self._game = game
        game.bots = self
        game.learn([bot, self._hint_command()])

    def _bots(self, executor: Executor) -> Iterator[Bot[Any]]:
        """Those whose turn it is come first."""
        history, state = executor.position.history, executor.position.table
        if not (history.bots and state.turn and state.tracked) or state.result:
            return
        for side in sorted(executor.ruleset.sides(state), key=lambda side: side != state.up):
            if style := history.style_of(side):
                yield bot_for(executor, side, style)

    def prompt(self, executor: Executor) -> str:
        due = next((bot for bot in self._bots(executor) if bot.is_due()), None)
        return f"{due.play.sides[due.side].title} (bot) to act: type next, or give the order yourself." if due else ""

    def take_the_step(self, executor: Executor) -> bool:
        """What is done wholly in secret does not count as the step, or its very taking would give it away."""
        while True:
            said = len(executor.log)
            bots = list(self._bots(executor))
            has_interrupted = any(_give(executor, bot, bot.interrupt()) for bot in bots)
            if not (has_interrupted or any(_act(executor, bot) for bot in bots)):
                return False
            if executor.position.paused or any(entry.audience == PUBLIC for entry in executor.log[said:]):
                return True

    def answers(self, executor: Executor, question: Question[Any], table: State[Any]) -> list[str]:
        """The default is the last resort."""
        style = executor.position.history.style_of(question.owner)
        if not style or question.owner not in executor.ruleset.sides(table) or not table.tracked:
            return []
        return [
            *(choice.line for choice in _each(bot_for(executor, question.owner, style, table).answer(question))),
            "",
        ]

    def _hint_command(self) -> Command:
        @command(Kind.GAME, "hint [SIDE]", examples=["hint"])
        def hint(executor: Executor, side: str = "") -> None:
            """What a bot would do now, for the side that is due or for one that you name. It changes nothing."""
            side, choice = _advice(executor, side)
            line, reason, _ = choice or Choice("")
            seen = preview(self._game, line.partition(";")[0]) if line else None
            title = executor.looking().sides[side].title
            lines = [
                f"{title} would play: {line or 'next'}",
                reason and f"Why: {reason}.",
                seen and seen.ok and seen.text,
            ]
            text = "\n  ".join(each for each in lines if each)
            ruling = Ruling(verdict=text, marks=tuple(seen.marks) if seen else ())
            executor.output.append(Entry(text, "plain", executor.viewer, ruling))
            executor.data |= {"hint": line or "next", "reason": reason}

        return hint


def ways_to_hand_over(game: Game) -> list[str]:
    """What may follow `bot`. Playing slowly is offered only where it makes a difference."""
    sides = list(game.ruleset.sides(game.position.table))
    has_phases = any(bot_for(game.executor(), side).WHOLE_PHASES for side in sides)
    whom = [*sides, "all"]
    return [*whom, *(f"{each} slowly" for each in whom if has_phases)]


def _act(executor: Executor, bot: Bot[Any]) -> bool:
    """One activation, or a whole phase of them. Returns whether it changed anything."""
    if not _give(executor, bot, bot.act()):
        return False
    if bot.WHOLE_PHASES and executor.position.history.style_of(bot.side) != "slowly":
        _finish_the_phase(executor, bot)
    return True


def _finish_the_phase(executor: Executor, bot: Bot[Any]) -> None:
    """An order may itself begin the next phase, so each activation is tried on a copy first."""
    phase = bot.phase()
    while not _is_held_up(executor):
        trial = executor.fork()
        trial.data = dict(executor.data)
        if not _give(trial, bot, bot.act()) or bot.phase() != phase:
            return
        executor.take_over(trial)
        executor.data = trial.data


def _give(executor: Executor, bot: Bot[Any], orders: Iterator[Choices]) -> bool:
    """Returns whether the orders changed anything."""
    before = executor.position.table
    for choices in orders:
        if _play(executor, bot.side, choices):
            bot.play = play_for_side(executor.ruleset, executor.position.table, bot.side)
            if _is_held_up(executor):
                break
    return bool(executor.position.paused) or executor.position.table != before


def _is_held_up(executor: Executor) -> bool:
    """By a question for a person, or by the end of the game."""
    return bool(executor.position.paused or executor.position.table.result)


def _each(choices: Choices) -> Iterator[Choice]:
    return (Choice(choice) if isinstance(choice, str) else choice for choice in choices)


def _play(executor: Executor, side: str, choices: Choices) -> Choice | None:
    """Returns the one that was accepted, if any was."""
    return next((choice for choice in _each(choices) if executor.play_for(side, choice.line)), None)


def _advice(executor: Executor, side: str) -> tuple[str, Choice | None]:
    """The side, and the first line that its bot would play. The line is tried on a copy."""
    position, ruleset = executor.position, executor.ruleset
    if not position.table.turn or position.table.result:
        raise Refusal("There is no move to hint at. A hint is for a game that is under way.")
    require_tracking(position.table, "Ask the players")
    sides, question = list(ruleset.sides(position.table)), position.paused and position.paused.question
    asked = question.owner if question and question.rolled is False and question.owner in sides else ""
    if question and (not asked or side not in ("", asked)):
        raise Refusal("Answer the question first: = alone takes the default.")
    public = position._replace(state=ruleset.known_to(position.state, executor.viewer))
    due = (each for each in sides if bot_for(executor.fork(position=public), each).is_due())
    side = side or asked or next(due, position.table.up or sides[0])
    if side == ruleset.keeper and not may_see(executor.viewer, side):
        raise Refusal(f"A hint for {side} could give its secrets away. Ask in its own view, or the umpire's.")
    copy = executor.fork()
    copy.bots = None
    if question:
        answers = _each([*bot_for(copy, side).answer(question), ""])
        return side, _play(copy, side, (answer._replace(line=f"= {answer.line}".strip()) for answer in answers))
    bot = bot_for(copy, side)
    return side, next(filter(None, (_play(copy, side, choices) for choices in chain(bot.interrupt(), bot.act()))), None)


@command(
    Kind.GAME,
    "bot all [STYLE]",
    "bot [SIDE] [STYLE]",
    aliases=["bots"],
    examples=["bot {side}", "bot {side} off", "bot"],
    slots={"STYLE": _STYLE},
)
def bot(executor: Executor, side: str = "", style: Style | None = "bot", all: bool = False) -> None:
    """Hand a side to the program, or take it back with `off`. Alone, it says who plays each side.

    `next` then plays one of its activations, and it answers its own questions. You can still undo its orders,
    or give its units yours. In Ogre, `next` plays a whole phase, or with `slowly` one unit. With `random`, it makes
    legal moves at random.
    """
    sides, history = executor.looking().sides, executor.position.history
    if side or all or style != "bot":
        if style:
            require_tracking(executor.position.table, "A bot needs that to play. Let a person take the side")
        styles = {each: history.style_of(each) for each in sides} | {side: style} if side else {EVERY_SIDE: style}
        executor.record("bots", sides={each: its for each, its in styles.items() if its})
    players = {
        "bot": "the bot",
        "slowly": "the bot, one unit at a time",
        "random": "the bot, at random",
        None: "a person",
    }
    text = "; ".join(
        f"{each.title}: {players[executor.position.history.style_of(name)]}" for name, each in sides.items()
    )
    (executor.say if executor.events else executor.tell)(f"{text}.")
    if executor.events:
        executor.restart()
    executor.data["bots"] = {name: executor.position.history.style_of(name) for name in sides}
