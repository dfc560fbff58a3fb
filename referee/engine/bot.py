"""What every bot is."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar, Generic, TypeVar

from referee.engine.questions import Question

P = TypeVar("P")
"""The game's own kind of `Play`."""
Choices = Iterable[str]
"""Lines to try for one order, the best first. The first that the rules accept is the one that is played."""


class Bot(ABC, Generic[P]):
    """It remembers nothing from one activation to the next, so the umpire can undo or overrule it at any time."""

    QUITTING: ClassVar[tuple[str, ...]] = ()
    """The verbs that give up, which even a random player leaves alone."""

    def __init__(self, play: P, side: str) -> None:
        self.play = play
        """The game as this side knows it. It is brought up to date after each order."""
        self.side = side

    @abstractmethod
    def is_due(self) -> bool:
        """Whether the others are waiting for this side."""

    @abstractmethod
    def ready(self) -> list[str]:
        """The units that could be given an order now."""

    @abstractmethod
    def act(self) -> Iterator[Choices]:
        """One activation, an order at a time."""

    def interrupt(self) -> Iterator[Choices]:
        """Orders that need not wait for its turn."""
        return iter(())

    def answer(self, question: Question[Any]) -> Choices:
        """The default is always the last resort."""
        return ()
