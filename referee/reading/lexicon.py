"""All the words that mean something in one game: those that its commands and its book declare, and their synonyms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from referee.common.memo import by_identity
from referee.engine.book import Book, Rule
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.parsing import Vocabulary
from referee.reading.language import key, language, words_of

LIGHT_VERB = "a light verb"
"""The meaning of `makes` in `a makes a charge`."""
WHAT_WAS_WRONG = "what was wrong"
"""The meaning of `not 20` after a correction."""
KILL_ALL = "kill 999"
"""It becomes a true count once the target is known."""


class Meaning(NamedTuple):
    sort: Sort
    plain: str
    particle: str = ""


class Phrases:
    """Looks phrases up by their stems."""

    def __init__(self) -> None:
        self.meanings: dict[str, list[Meaning]] = defaultdict(list)
        self.spellings: list[str] = []

    def add(self, phrase: str, sort: Sort, plain: str, particle: str = "") -> None:
        meanings, meaning = self.meanings[key(phrase) or phrase], Meaning(sort, plain, particle)
        if meaning not in meanings:
            meanings.append(meaning)
            self.spellings.append(phrase)


class Lexicon(Phrases):
    def __init__(self, vocabulary: Vocabulary, book: Book) -> None:
        super().__init__()
        english, own = language(), words_of(book.ruleset)
        self.implied, self.followed = own.implied, own.followed
        self.slots: list[Slot] = []
        """Those whose words depend on the table."""
        self._vocabulary = vocabulary
        self._add_english()
        self._add_commands()
        for phrase, plain in _titles(book):
            self.add(phrase, Sort.WORD, plain)
        for plain, phrases in english.answers.items():
            for phrase in phrases:
                self.add(phrase, Sort.WORD, plain)
        # A user's file may spell `remove killed` with a space or a hyphen, and either arrives as a hyphen.
        with_a_space = {plain.replace("-", " ", 1): phrases for plain, phrases in book.words.items() if "-" in plain}
        for synonyms in (english.words, own.words, book.words, with_a_space):
            for plain, phrases in synonyms.items():
                self._add_synonyms(plain, phrases)

    def _add_english(self) -> None:
        english = language()
        small = (english.articles, english.small, english.aiming, english.by, english.using, english.belonging)
        for words in (*small, english.joining, english.particles, english.classifiers, english.asking):
            for word in sorted(words):
                self.add(word, Sort.SMALL, word)
        for word in english.idle:
            self.add(word, Sort.SMALL, word)
        for word in english.light:
            self.add(word, Sort.SMALL, LIGHT_VERB)
        for word in english.scoring:
            self.add(word, Sort.SCORING, "")
        for phrase in english.wiping_out:
            self.add(phrase, Sort.RESULT, KILL_ALL)
        for word in sorted(english.every):
            self.add(word, Sort.WORD, "all")

    def _add_commands(self) -> None:
        for command in self._vocabulary.commands:
            for word in () if command.deliberate else (command.verb, *command.aliases):
                if self._vocabulary.get(word) is command:
                    self._add_verb(word, command.verb)
            for term in (term for form in command.forms for term in form.terms):
                if term.literal:
                    self.add(term.argument, Sort.WORD, term.argument)
                elif {Sort.WORD, Sort.RESULT} & set(term.slot.takes) and term.slot not in self.slots:
                    self.slots.append(term.slot)

    def _add_synonyms(self, plain: str, phrases: Iterable[str]) -> None:
        """A plain form that starts with a verb may go on with words of that command, as `remove killed` does."""
        verb, _, rest = plain.partition(" ")
        command = self._vocabulary.get(verb)
        for phrase in phrases:
            if command and command.verb == verb:
                self._add_verb(phrase, plain)
            if not rest:
                self.add(phrase, Sort.WORD, plain)
        if not (rest or command):
            self.add(plain, Sort.WORD, plain)

    def _add_verb(self, phrase: str, plain: str) -> None:
        self.add(phrase, Sort.VERB, plain)
        first, _, rest = phrase.replace("-", " ").partition(" ")
        if rest and rest.split()[0] in language().particles | language().aiming | {"underground", "below", "as"}:
            self.add(first, Sort.VERB, plain, particle=key(rest))


def _titles(book: Book) -> Iterator[tuple[str, str]]:
    """What each profile, weapon, card and kind of terrain is called."""
    tables = (table for _, table in book if isinstance(table, Mapping))
    for name, rule in (entry for table in tables for entry in table.items() if isinstance(entry[1], Rule)):
        yield from ((phrase, name) for phrase in (name, getattr(rule, "title", ""), *rule.also) if phrase)
        yield from ((role, role) for role in getattr(rule, "roles", ()))


@by_identity(8)
def lexicon_of(book: Book, vocabulary: Vocabulary) -> Lexicon:
    return Lexicon(vocabulary, book)
