"""What a picture shows is entered as ordinary corrections, so a save never depends on the picture."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from referee.engine.audience import SECRETLY
from referee.engine.play import AnyPlay
from referee.game.executor import Executor


def send(executor: Executor, line: str) -> None:
    """A plain correction, on behalf of the command in hand."""
    inner = executor.fork()
    inner.run(inner.parse(SECRETLY + line if executor.in_secret else line))
    executor.secret |= inner.secret
    executor.take_over(inner)


@contextmanager
def one_step(executor: Executor, title: str) -> Iterator[AnyPlay]:
    """All that is done to the play becomes one step, which `undo` calls by this title."""
    call = replace(executor.vocabulary.as_call(executor.vocabulary.parse(title)), secret=executor.in_secret)
    # As for any correction, this is the table before a waiting command, which then starts again.
    play = executor.playing(call, executor.position.state)
    yield play
    executor.finish(call, play)
    executor.restart()


def apply(executor: Executor, play: AnyPlay, line: str) -> None:
    """A plain correction, as a part of one step."""
    executor.vocabulary.as_call(executor.vocabulary.parse(line)).run(play, play)
