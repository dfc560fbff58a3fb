"""What a command is."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from referee.common.errors import Malformed
from referee.engine.commands.grammar import Form, read_words


class Kind(Enum):
    """What a command may do. The values head the sections of the help."""

    ORDER = "Play"
    """Moves the game on. It has to wait for a required question, and passes an optional one."""
    LOOK = "Look and explain"
    """Changes nothing."""
    CORRECTION = "Correct and set up"
    """Applies even while a question is open."""
    GAME = "The game itself"
    """Works on the record of the game, not on the table."""


@dataclass(frozen=True)
class Command:
    verb: str
    aliases: tuple[str, ...]
    kind: Kind
    forms: tuple[Form, ...]
    examples: tuple[str, ...]
    function: Callable[..., None]
    secret: Callable[[Any, str], bool]
    """Whether the command, typed with these words, must be kept from the players."""

    @property
    def help(self) -> str:
        return inspect.getdoc(self.function) or ""

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    @property
    def usage(self) -> list[str]:
        return [f"{self.verb} {form.usage}".strip() for form in self.forms]

    def read(self, play: Any, words: str) -> dict[str, Any]:
        try:
            return read_words(self.forms, play, words)
        except Malformed as fault:
            raise Malformed(f"{fault} For example: {self.examples[0]}") from None

    def run(self, context: Any, play: Any, words: str) -> None:
        """Calls the function with its context and those of the arguments that it takes."""
        arguments, code = self.read(play, words), self.function.__code__
        taken = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
        self.function(context, **{name: value for name, value in arguments.items() if name in taken})
