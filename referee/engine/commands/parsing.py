"""From the text of one command to a call."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.common.errors import Malformed
from referee.common.wording import nearest_word, quoted
from referee.engine.audience import SECRETLY
from referee.engine.commands.command import Command
from referee.engine.commands.grammar import Expected
from referee.engine.views import View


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
