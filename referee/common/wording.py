"""Small helpers for plain English."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

# Control characters and bidirectional overrides could rewrite the terminal; surrogates cannot be saved.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *others, final = list(words) or ["none"]
    return f"{', '.join(others)} {last} {final}" if others else final


def quoted(text: str) -> str:
    return f"'{text if len(text) <= 40 else text[:37] + '...'}'"


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()


def slug(name: str) -> str:
    """One spelling for a name, whatever its case and its spaces, hyphens or underscores."""
    words = re.sub(r"[\s_-]+", "-", name.strip().lower())
    return words.replace("defense", "defence").replace("armor", "armour").replace("color", "colour")


def natural(name: str) -> tuple[str | int, ...]:
    """A sort key that puts w2 before w10."""
    return tuple(int(part) if i % 2 else part for i, part in enumerate(re.split(r"([0-9]+)", name)))


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    choices = list(known)
    # Swapped letters are the commonest slip, and difflib rates them low in short words.
    swapped = [choice for choice in choices if sorted(choice) == sorted(word)]
    return next(iter(swapped or get_close_matches(word[:60], choices, n=1)), None)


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
