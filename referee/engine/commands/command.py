"""What a command is."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from typing import Any

from referee.engine.commands.grammar import Form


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
    by: str | Callable[[Any, Mapping[str, Any]], str]
    """Who may give it besides the umpire: a side, the public for any side, or a function of its arguments."""
    deliberate: bool = False
    """It ends the game, so it is never read into other words, and the screen asks before doing it."""
    extension: "Command | None" = None
    """A game's own forms of a shared command. They are told from the rest by the name of their first argument."""

    @property
    def help(self) -> str:
        own = inspect.getdoc(self.function) or ""
        return f"{own}\n\n{self.extension.help}" if self.extension else own

    @property
    def summary(self) -> str:
        return self.help.partition("\n")[0]

    @property
    def usage(self) -> list[str]:
        return [f"{self.verb} {form.usage}".strip() for form in self.forms]

    def extended(self, extension: "Command") -> "Command":
        forms, examples = (*self.forms, *extension.forms), (*self.examples, *extension.examples)
        return replace(self, forms=forms, examples=examples, extension=extension)

    def __call__(self, *arguments: Any, **named: Any) -> None:
        """One rule may use another's command as the function that it is."""
        self.function(*arguments, **named)

    def run(self, context: Any, arguments: Mapping[str, Any]) -> None:
        """Calls the function with its context and those of the arguments that it takes."""
        if self.extension and any(form.terms[0].argument in arguments for form in self.extension.forms):
            self.extension.run(context, arguments)
            return
        code = self.function.__code__
        taken = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
        self.function(context, **{name: value for name, value in arguments.items() if name in taken})
