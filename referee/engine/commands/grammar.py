"""Matching typed words against a usage line such as `move WHO to TARGET [facing facing:DIR]`.

Small words stand for themselves and capitals for slots. `name:SLOT` names the argument, `SLOT...`
repeats, and bracketed groups are optional, in any order.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, nearest_word, quoted
from referee.engine.views import View
from referee.geometry.notation import refuse_decimal_commas


class Sort(StrEnum):
    """What some words of a line can be. A slot says which sorts it takes, and the reader finds them."""

    NAME = "a unit, a model or a place"
    NEW = "a name for something new"
    WORD = "one of a slot's own words"
    WORDS = "counted or listed words, such as 2 secondary"
    NUMBER = "a number"
    LENGTH = "a length"
    DIRECTION = "a direction"
    VECTOR = "a length and a direction"
    POINT = "a point or a hex"
    RESULT = "what happened at the table"
    TEXT = "text in quotes"
    RAW = "notation that a slot's pattern matches as it is typed"
    # These fill no slot.
    VERB = "a command"
    SMALL = "a small word"
    KIND = "a kind of model or place"
    SCORING = "a word that makes a number into kills, as in got two"
    FURTHEST = "northernmost, and the like"
    RELATIVE = "forward, towards, and the like"


@dataclass(frozen=True)
class Slot:
    about: str
    pattern: str
    read: Callable[[Any, str], Any] = lambda play, text: text
    words: Callable[[View], Iterable[str]] = lambda view: ()
    verbatim: bool = False
    """Free text, which keeps its capitals and its closing !."""
    takes: tuple[Sort, ...] = (Sort.WORD,)


@dataclass(frozen=True)
class Term:
    argument: str
    slot: Slot
    literal: bool = False
    repeats: bool = False


@dataclass
class Expected:
    """What would have fitted at the furthest point that any form reached."""

    at: int = 0
    parts: list[Term] = field(default_factory=list)

    def note(self, at: int, part: Term | None) -> None:
        if at > self.at:
            self.at, self.parts = at, []
        if at == self.at and part:
            self.parts.append(part)


class Form:
    def __init__(self, pattern: str, slots: Mapping[str, Slot]) -> None:
        self.usage = re.sub(r"\w+:", "", pattern)
        self._required = _parts(re.sub(r"\[.*?\]", "", pattern), slots)
        self._optional = [_parts(group, slots) for group in re.findall(r"\[(.*?)\]", pattern)]
        parts = [*self._required, *(part for group in self._optional for part in group)]
        self.terms = parts
        """The required ones, and then each optional group's."""
        self._groups: list[range | None] = [None] * len(self._required)
        for group in self._optional:
            self._groups += [range(len(self._groups), len(self._groups) + len(group))] * len(group)
        uses = Counter(part.argument for part in parts if not part.literal)
        self._lists = {part.argument for part in parts if part.repeats or uses[part.argument] > 1}
        self.acts = bool(parts) and parts[0].argument == "who"
        """Whether it starts by naming who does it."""
        self.verbatim = any(part.slot.verbatim for part in parts)

    def group_of(self, term: int) -> range | None:
        """The terms that are optional together with this one. None if it is required."""
        return self._groups[term]

    def introduces(self, term: int) -> bool:
        """Whether it is a small word that leads to a slot, as `with` does in `[with WEAPON]`."""
        following = term + 1 < len(self.terms) and self._groups[term + 1] == self._groups[term]
        return self.terms[term].literal and following and not self.terms[term + 1].literal

    def match(self, text: str, expected: Expected) -> list[tuple[Term, str]] | None:
        found = _match_parts(self._required, text, 0, expected)
        if not found:
            return None
        captures, at = found
        unused = list(self._optional)
        while fits := [(g, more) for g in unused if (more := _match_parts(g, text, at, expected))]:
            group, (more_captures, at) = fits[0]
            captures += more_captures
            unused.remove(group)
        expected.note(at, None)
        return captures if at == len(text) else None

    def read(self, play: Any, captures: list[tuple[Term, str]]) -> dict[str, Any]:
        arguments: dict[str, Any] = {}
        for part, text in captures:
            value = part.slot.read(play, text if part.slot.verbatim else text.lower())
            if part.argument in self._lists:
                arguments.setdefault(part.argument, []).append(value)
            else:
                arguments[part.argument] = value
        return arguments


class Match(NamedTuple):
    """A form, and the words that fill its terms."""

    form: Form
    captures: list[tuple[Term, str]]


def match_all(forms: Sequence[Form], text: str) -> list[Match]:
    tried = ((form, form.match(text, Expected())) for form in forms)
    return [Match(form, captures) for form, captures in tried if captures is not None]


def read_first(matches: Sequence[Match], play: Any) -> dict[str, Any]:
    """The arguments of the first match whose names all exist."""
    refusals = []
    for form, captures in matches:
        try:
            return form.read(play, captures)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def read_words(forms: Sequence[Form], play: Any, text: str) -> dict[str, Any]:
    if matches := match_all(forms, text):
        return read_first(matches, play)
    raise misfit(forms, text)


def misfit(forms: Sequence[Form], text: str) -> Malformed:
    """Why the words fit none of the forms."""
    expected = Expected()
    for form in forms:
        form.match(text, expected)
    refuse_decimal_commas(text)
    wanted = listed(dict.fromkeys(part.slot.about for part in expected.parts), "or")
    if expected.at == len(text):
        return Malformed(f"Something is missing at the end: {wanted}.")
    word = text[expected.at :].split()[0]
    if re.match(r"[0-9]+,[0-9]", word) and any(
        re.fullmatch(part.slot.pattern, word.replace(",", "."), re.IGNORECASE) for part in expected.parts
    ):
        return Malformed(f"{quoted(word)} has a decimal comma. Write {word.replace(',', '.')}.")
    if near := nearest_word(word.lower(), (part.argument for part in expected.parts if part.literal)):
        return Malformed(f"{quoted(word)} is not understood. Did you mean {near}?")
    if not expected.parts:
        return Malformed(f"{quoted(text[expected.at :])} is more than the command takes.")
    return Malformed(f"{quoted(word)} does not fit. Expected {wanted}.")


def _parts(pattern: str, slots: Mapping[str, Slot]) -> list[Term]:
    parts = []
    for word in pattern.split():
        argument, _, name = word.removesuffix("...").rpartition(":")
        if name.isupper():
            parts.append(Term(argument or name.lower(), slots[name], repeats=word.endswith("...")))
        else:
            parts.append(Term(name, _literal(name), literal=True))
    return parts


def _literal(word: str) -> Slot:
    return Slot(f"'{word}'", re.escape(word), lambda play, text: True, lambda view: [word])


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"({pattern})(?:\s+|$)", re.IGNORECASE)


def _match_parts(
    parts: Sequence[Term], text: str, at: int, expected: Expected
) -> tuple[list[tuple[Term, str]], int] | None:
    captures = []
    for part in parts:
        count = 0
        while count == 0 or part.repeats:
            expected.note(at, part)
            match = _compiled(part.slot.pattern).match(text, at)
            if not match:
                break
            captures.append((part, match[1]))
            at, count = match.end(), count + 1
        if not count:
            return None
    return captures, at
