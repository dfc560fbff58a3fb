"""The words of the language and of each game, from rulesets/words/."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any

from pydantic import Field

from referee.common.frozen import Frozen
from referee.common.wording import slug
from referee.files.folders import bundled

Words = frozenset[str]
Synonyms = Mapping[str, tuple[str, ...]]
"""By each plain form, the other ways of saying it."""


class Language(Frozen):
    """rulesets/words/english.toml explains each field."""

    articles: Words
    small: tuple[str, ...]
    aiming: Words
    by: Words
    using: Words
    belonging: Words
    joining: Words
    particles: Words
    asking: Words
    classifiers: Words
    numbering: Words
    every: Words
    rolled: Words
    across: Words
    light: tuple[str, ...]
    idle: tuple[str, ...]
    scoring: tuple[str, ...]
    losing: Words
    helping: Words
    fallen: Words
    nearest: Words
    beside: Words
    remainder: Words
    hostile: Words
    openers: Words
    correcting: tuple[str, ...]
    admitting: Words
    went: Words
    denying: Words
    pronouns: Words
    repeating: Words
    replying: Words
    excepting: Words
    wiping_out: tuple[str, ...]
    never_passed: Words
    irregular: Mapping[str, str]
    signs: Mapping[str, str]
    ordinals: tuple[str, ...]
    numbers: Mapping[str, float]
    lengths: Mapping[str, str]
    bearings: Mapping[str, str]
    directions: Synonyms
    furthest: Synonyms
    relative: Synonyms
    answers: Synonyms
    words: Synonyms


class GameWords(Frozen):
    words: Synonyms = Field(default_factory=dict)
    implied: Synonyms = Field(default_factory=dict)
    """The verbs that can be left out, each with the small words that may then stand in for it."""
    all_means: Mapping[str, str] = Field(default_factory=dict)
    """By verb, the side that `all` stands for whoever is to act."""
    followed: Mapping[str, Mapping[str, str]] = Field(default_factory=dict)
    """By two verbs, the word that the first takes when the same unit goes on to the second."""


def _read(name: str) -> dict[str, Any]:
    path = bundled("rulesets") / "words" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def language() -> Language:
    return Language.model_validate(_read("english"))


@cache
def words_of(ruleset: str) -> GameWords:
    return GameWords.model_validate(_read(ruleset))


@lru_cache(maxsize=8192)
def key(phrase: str) -> str:
    """One spelling for all the forms of a word or a phrase, so that `opens fire` finds `open fire`."""
    import snowballstemmer

    words = re.split("[-/]", re.sub("[.']", "", re.sub(r"'s\b", "-is", slug(phrase)).lstrip("-")))
    # A stemmer holds state as it works, so threads cannot share one.
    stems: list[str] = snowballstemmer.stemmer("english").stemWords([language().irregular.get(w, w) for w in words])
    # It does not know that DFFGs is a plural.
    return "-".join(re.sub("^([^aeiouy]{2,})s$", r"\1", stem) for stem in stems)
