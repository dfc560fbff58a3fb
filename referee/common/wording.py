"""Small helpers for plain English."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache

# Control characters and bidirectional overrides could rewrite the terminal; surrogates cannot be saved.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BRITISH = {"defense": "defence", "armor": "armour", "color": "colour", "gray": "grey"}
# Whole words only, so that a unit can be called Colorado.
_AMERICAN = re.compile(rf"(?<![a-z])({'|'.join(_BRITISH)})(?=(?:s|ed)?(?![a-z]))")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def counted(count: int, noun: str, plural: str = "") -> str:
    regular = re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{count} {noun if count == 1 else plural or regular}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def agreeing(subject: str, singular: str, plural: str) -> str:
    """A name, a list of names or a run of numbers such as w1.2-7, with the verb that suits it."""
    several = " and " in subject or re.search(r"\.[0-9]+[-,][0-9]", subject)
    return f"{subject} {plural if several else singular}"


def quoted(text: str) -> str:
    return f"'{text if len(text) <= 40 else text[:37] + '...'}'"


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """One spelling for a name, whatever its case and its spaces, hyphens or underscores."""
    words = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).strip().lower())
    return _AMERICAN.sub(lambda word: _BRITISH[word[0]], words)


@lru_cache(maxsize=4096)
def natural(name: str) -> tuple[str | int, ...]:
    """A sort key that puts w2 before w10."""
    return tuple(int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]+)", name)))


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    choices = list(known)
    # Swapped letters are the commonest slip, and difflib rates them low in short words.
    swapped = [choice for choice in choices if sorted(choice) == sorted(word)]
    return next(iter(swapped or get_close_matches(word[:60], choices, n=1)), None)


def is_slip_for(word: str, known: str) -> bool:
    """Whether the word is probably a misspelling of the known one. A number added to the end is deliberate."""
    if re.fullmatch(rf"{re.escape(known)}-?[0-9]+", word):
        return False
    return sorted(word) == sorted(known) or SequenceMatcher(None, word[:60], known).ratio() >= 0.83


def suggestion(word: str, known: Iterable[str]) -> str:
    """The sentence that follows 'there is no such thing': a near name, or else the choices."""
    choices = list(known)
    if near := nearest_word(word, choices):
        return f"Did you mean {near}?"
    if not choices:
        return "There are none yet."
    if len(choices) > 16:
        return f"Choose from {', '.join(choices[:16])} and {len(choices) - 16} more."
    return f"Choose from {listed(choices, 'or')}."
