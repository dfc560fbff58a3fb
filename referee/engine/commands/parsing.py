"""From a line's text to its calls and answers."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from referee.common.errors import Malformed
from referee.common.wording import nearest_word, quoted
from referee.engine.audience import SECRETLY, UMPIRE
from referee.engine.commands.calls import Call, Response, Typed
from referee.engine.commands.command import Command
from referee.engine.commands.grammar import Expected, match_all
from referee.engine.commands.lines import split_line
from referee.engine.views import View


def _verb(text: str) -> str:
    word = text.partition(" ")[0]
    return word.rstrip("!") or word


class Vocabulary:
    """The commands of one game."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.commands = list(commands)
        # A game's own words come first, and outrank a shared command's short forms.
        self._by_word = {word: c for c in reversed(self.commands) for word in (c.verb, *c.aliases)}

    @cached_property
    def _wording(self) -> frozenset[tuple[object, ...]]:
        return frozenset((at, c.verb, c.aliases, c.deliberate, *c.usage) for at, c in enumerate(self.commands))

    def __eq__(self, other: object) -> bool:
        """Whether their commands are worded alike. Two games can then share what is worked out from the words."""
        return isinstance(other, Vocabulary) and self._wording == other._wording

    def __hash__(self) -> int:
        return hash(self._wording)

    def get(self, word: str) -> Command | None:
        return self._by_word.get(word.lower())

    def find(self, word: str) -> Command:
        if found := self.get(word):
            return found
        near = nearest_word(word.lower(), (known for known in self._by_word if len(known) > 1))
        cure = f"Did you mean {self._by_word[near].verb}?" if near else "Type help for the list."
        raise Malformed(f"There is no command {quoted(word)}. {cure}")

    def parse_line(self, line: str, sender: str = UMPIRE) -> list[Typed]:
        """A / at the start makes the whole line secret."""
        parts = [self.parse(text, sender) for text in split_line(line)]
        return [replace(part, secret=True, marked=True) for part in parts] if parts and parts[0].secret else parts

    def parse(self, typed: str, sender: str = UMPIRE) -> Typed:
        text, secret = typed.lstrip(SECRETLY + " "), typed.startswith(SECRETLY)
        if text.startswith("="):
            return Response(text=text, sender=sender, secret=secret, marked=secret, answer=text[1:].strip())
        if not (command := self.get(_verb(text))):
            return Typed(text=text, sender=sender, secret=secret, marked=secret)
        words, forced = text.partition(" ")[2], text.endswith("!")
        if forced and match_all([form for form in command.forms if form.verbatim], words):
            # Free text keeps its closing !.
            forced = False
        words = words.rstrip("! ") if forced else words
        matches = match_all(command.forms, words)
        return Call(
            text=text,
            sender=sender,
            secret=secret,
            marked=secret,
            command=command,
            words=words,
            forced=forced,
            matches=matches,
        )

    def require_known(self, part: Typed) -> None:
        if not isinstance(part, Call | Response):
            self.find(_verb(part.text))

    def as_call(self, part: Typed) -> Call:
        self.require_known(part)
        assert isinstance(part, Call), "an answer is not a command"
        return part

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
