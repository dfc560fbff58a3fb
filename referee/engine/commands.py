"""Commands. Each is declared once; parsing, help, completion and the reference page derive from that."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from referee.common.errors import Malformed
from referee.common.wording import nearest_word, quoted
from referee.engine.audience import SECRETLY
from referee.engine.grammar import Expected, Form, Slot, read_words
from referee.engine.play import AnyPlay
from referee.engine.slots import SLOTS
from referee.engine.views import View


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
    secret: Callable[[AnyPlay, str], bool]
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

    def read(self, play: AnyPlay, words: str) -> dict[str, Any]:
        try:
            return read_words(self.forms, play, words)
        except Malformed as fault:
            raise Malformed(f"{fault} For example: {self.examples[0]}") from None

    def run(self, context: Any, play: AnyPlay, words: str) -> None:
        """Calls the function with its context and those of the arguments that it takes."""
        arguments, code = self.read(play, words), self.function.__code__
        taken = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]
        self.function(context, **{name: value for name, value in arguments.items() if name in taken})


def command(
    kind: Kind,
    *usage: str,
    aliases: Sequence[str] = (),
    examples: Sequence[str] = (),
    slots: Mapping[str, Slot] | None = None,
    secret: bool | Callable[[Any, str], bool] = False,
) -> Callable[[Callable[..., None]], Command]:
    """Declares a command. The function's docstring is its help, and the usage lines name its arguments."""

    def declare(function: Callable[..., None]) -> Command:
        verb = usage[0].split()[0]
        forms = tuple(Form(line.removeprefix(verb).strip(), {**SLOTS, **(slots or {})}) for line in usage)
        is_secret = secret if callable(secret) else lambda play, words: secret
        return Command(verb, tuple(aliases), kind, forms, tuple(examples) or (verb,), function, is_secret)

    return declare


@dataclass(frozen=True, slots=True)
class Order:
    """One command as typed."""

    command: Command
    words: str
    forced: bool
    secretly: bool


class Vocabulary:
    """The commands of one game."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = list(commands)
        # A game's own words come first, and outrank a shared command's short forms.
        self._by_word = {word: c for c in reversed(self.commands) for word in (c.verb, *c.aliases)}

    def get(self, word: str) -> Command | None:
        return self._by_word.get(word.lower())

    def find(self, word: str) -> Command:
        if found := self.get(word):
            return found
        near = nearest_word(word.lower(), (known for known in self._by_word if len(known) > 1))
        cure = f"Did you mean {self._by_word[near].verb}?" if near else "Type help for the list."
        raise Malformed(f"There is no command {quoted(word)}. {cure}")

    def order(self, text: str) -> Order:
        verb, _, words = text.lstrip(SECRETLY + " ").partition(" ")
        found, secretly = self.find(verb.rstrip("!") or verb), text.startswith(SECRETLY)
        if any(form.verbatim and form.match(words, Expected()) for form in found.forms):
            return Order(found, words.strip(), forced=False, secretly=secretly)
        return Order(found, words.rstrip("! ").strip(), forced=text.endswith("!"), secretly=secretly)

    def completions(self, text: str, view: View) -> list[str]:
        """The words that could finish the last word of a part-typed command."""
        before, _, partial = text.lstrip().lower().rpartition(" ")
        verb, _, words = before.partition(" ")
        if not verb:
            return [c.verb for c in self.commands if c.verb.startswith(partial)]
        expected, found = Expected(), self.get(verb)
        for form in found.forms if found else ():
            form.match(words.strip(), expected)
        parts = expected.parts if expected.at == len(words.strip()) else []
        offered = dict.fromkeys(word for part in parts for word in part.slot.words(view))
        # Models are offered only after the dot, or they would bury the units.
        return [word for word in offered if word.startswith(partial) and ("." in word) == ("." in partial)]
