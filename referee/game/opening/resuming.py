"""Carrying on a game from its save."""

from pathlib import Path

from referee.common.errors import Refusal, Unusable
from referee.common.wording import counted, printable
from referee.engine.audience import UMPIRE
from referee.engine.commands.calls import in_public
from referee.game.crashes import report_crash
from referee.game.game import Game
from referee.game.position import Paused, Position
from referee.saves.journal import Journal
from referee.saves.reading import Save, read_save, save_from, unreadable

_ALTERED = (
    "The first line of the save, which holds its rules and its set-up, has been edited or damaged. "
    "The game goes on with it as it is, so check any number that looks wrong."
)


def open_save(path: Path) -> Game:
    journal = Journal(path, "r+b")
    try:
        return _restore(journal)
    except BaseException as fault:
        journal.close()
        if isinstance(fault, Refusal):
            raise Unusable(str(fault)) from None
        raise


def look_at_save(path: Path) -> Game:
    """The game as it stands, cut off from its file."""
    save = read_save(path)
    game = Game(save.ruleset, Position(save.state, save.history), rulings=save.last_rulings)
    game.entries = save.entries
    return game


def _restore(journal: Journal) -> Game:
    save = save_from(journal.path, journal.contents)
    game = Game(save.ruleset, Position(save.state, save.history), journal, save.last_rulings)
    game.entries = save.entries
    if save.altered:
        try:
            game.view  # noqa: B018
        except Exception:
            raise unreadable(save.path) from None
        game.notices.append(_ALTERED)
    if backup := journal.go_on_from(save.whole, damaged=save.damaged > 0):
        game.notices.append(_what_was_lost(save, backup))
    _resume_question(game)
    return game


def _what_was_lost(save: Save, backup: Path) -> str:
    step, turn = save.history.done, save.state.turn
    last = f"its last whole step, '{printable(step.command)}'" if step else "its start"
    return (
        f"The save was damaged, and {counted(save.damaged, 'line')} at its end could not be used. "
        f"The game goes on from {last}, in {f'turn {turn}' if turn else 'set-up'}. "
        f"The damaged file is kept as {backup}."
    )


def _resume_question(game: Game) -> None:
    executor, waiting = game.executor(), game.position.history.waiting
    if not waiting:
        return
    texts = (waiting.command, *waiting.then)
    senders = waiting.senders or [UMPIRE] * len(texts)
    first, *then = map(game.vocabulary.parse, texts, senders)
    try:
        call = game.vocabulary.as_call(first)
        play, question = executor.attempt(call, waiting.answers)
    except Refusal:
        question = None
    except Exception:
        # A fault in one rule must not lock the umpire out of the game.
        report_crash(waiting.command)
        question = None
    if question and question.key == waiting.asks and tuple(play.answers) == waiting.answers:
        executor.update(paused=Paused(call, waiting.answers, tuple(then), question, play.state, play.entries))
    else:
        dropped = in_public([first, *then])
        game.notices.append(f"The rules have changed since '{dropped}' was left waiting. Type it again.")
        executor.wait(None)
    game.commit(executor)
