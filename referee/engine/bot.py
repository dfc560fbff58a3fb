"""What every bot is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from referee.engine.questions import Question

P = TypeVar("P")
"""The game's own kind of `Play`."""


class Choice(NamedTuple):
    """A line that a bot could play."""

    line: str
    reason: str = ""
    """Why, for `hint`: "it expects to kill 2.4 bugs"."""
    gain: float = 0
    """What it is expected to be worth, on a scale of the bot's own."""


Choices = Iterable[Choice | str]
"""Lines to try for one order, the best first. The first that the rules accept is the one that is played."""


def best_first(choices: Iterable[Choice]) -> list[Choice]:
    """Gains that differ only by rounding keep their order, so that a seed gives one game on any machine."""
    return sorted(choices, key=lambda choice: -round(choice.gain, 6))


class Bot(ABC, Generic[P]):
    """It remembers nothing from one activation to the next, so the umpire can undo or overrule it at any time."""

    QUITTING: ClassVar[tuple[str, ...]] = ()
    """The verbs that give up, which even a random player leaves alone."""
    WHOLE_PHASES: ClassVar[bool] = False
    """Whether one `next` calls `act` again and again, until the bot does nothing more or its `phase` would change.

    A side that is played slowly gets one call for each `next`, whatever this says.
    """

    def __init__(self, play: P, side: str) -> None:
        self.play = play
        """The game as this side knows it. It is brought up to date after each order."""
        self.side = side
        self.look_ahead: Callable[[P, str], P | None] = lambda play, line: None
        """Runs one command through the real rules, up to its first die or question. None if they refuse it."""

    @abstractmethod
    def is_due(self) -> bool:
        """Whether the others are waiting for this side."""

    @abstractmethod
    def ready(self) -> list[str]:
        """The units that could be given an order now."""

    @abstractmethod
    def act(self) -> Iterator[Choices]:
        """One activation, an order at a time."""

    def phase(self) -> str:
        """The part of the turn that is under way, in a game whose turns have several."""
        return ""

    def interrupt(self) -> Iterator[Choices]:
        """Orders that need not wait for its turn."""
        return iter(())

    def answer(self, question: Question[Any]) -> Choices:
        """The default is always the last resort."""
        return ()
