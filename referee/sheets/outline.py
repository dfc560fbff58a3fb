"""The shape of the files in rulesets/paper/, which say what of a game's rules goes on paper, and when."""

import re
import tomllib
from collections.abc import Collection, Mapping
from functools import cache

from referee.common.frozen import Frozen
from referee.files.folders import bundled

Condition = str
"""Facts, joined by `and` and `or`, each with `not` before it if need be. `and` binds the closer."""
ALWAYS = "always"
BRIEFINGS = "briefings"
"""Stands for a scenario's briefings, where the name of a rule is expected."""

_SENTENCE_END = re.compile(r"(?<=[.!?]) (?=[A-Z{])")


def holds(condition: Condition, facts: Collection[str]) -> bool:
    def is_true(term: str) -> bool:
        return term.removeprefix("not ") not in facts if term.startswith("not ") else term in facts or term == ALWAYS

    return any(all(map(is_true, choice.split(" and "))) for choice in condition.split(" or "))


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(text.split()))


def _unwanted(conditions: Mapping[Condition, tuple[str, ...]], facts: Collection[str]) -> tuple[str, ...]:
    return tuple(text for when, texts in conditions.items() if not holds(when, facts) for text in texts)


class Step(Frozen):
    """One step of the turn. It is printed only if the first rule that it refers to is, and may quote its numbers."""

    title: str
    text: str
    see: tuple[str, ...]
    when: Condition = ALWAYS


class Outline(Frozen):
    steps: tuple[Step, ...] = ()
    chapters: Mapping[str, Mapping[str, Condition]] = {}
    """Every rule, under its heading, with when it is needed."""
    titles: Mapping[str, str] = {}
    """For the rules whose names would not do as headings."""
    only: Mapping[str, Mapping[Condition, tuple[str, ...]]] = {}
    """By rule, the sentences that are printed only on a condition. Each is given by its first words."""
    phrases: Mapping[str, Mapping[Condition, tuple[str, ...]]] = {}
    """The same for parts of sentences. Each is given whole, and the sentence must read well without it."""
    options: Mapping[str, Mapping[str, str]] = {}
    """By rule, what is added to it under an option, such as `capture=quadruple`."""
    marks: Mapping[str, Mapping[Condition, str]] = {}
    """What each kind of mark on the map means, and when."""
    needs: Mapping[Condition, str] = {}
    """What the players must bring, and when."""
    terms: Mapping[str, str] = {}
    """What a newcomer may not know. Each is explained on the sheets that use it."""

    def trimmed(self, topic: str, text: str, facts: Collection[str]) -> str:
        """The text without the sentences and phrases that have no bearing on this game."""
        starts = _unwanted(self.only.get(topic, {}), facts)
        text = " ".join(sentence for sentence in sentences(text) if not sentence.startswith(starts))
        for phrase in _unwanted(self.phrases.get(topic, {}), facts):
            text = text.replace(phrase, "")
        return text

    def terms_in(self, text: str) -> dict[str, str]:
        return {
            term: meaning
            for term, meaning in self.terms.items()
            if re.search(rf"\b{re.escape(term)}s?(?!\w)", text, re.IGNORECASE)
        }


@cache
def outline_of(ruleset: str) -> Outline:
    """A game that has no file has an empty outline."""
    path = bundled("rulesets") / "paper" / f"{ruleset}.toml"
    return Outline.model_validate(tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {})
