"""What an umpire needs on paper."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.engine.book import Rule


class CardFace(NamedTuple):
    deck: str
    title: str
    text: str


class Template(NamedTuple):
    title: str
    radii: Sequence[float]


@dataclass(frozen=True, slots=True)
class Kit:
    topics: Sequence[str]
    """The rules for a quick reference."""
    weapons: Mapping[str, Rule] = field(default_factory=dict)
    templates: Sequence[Template] = ()
    cards: Sequence[CardFace] = ()
    left: Sequence[CardFace] = ()
    """The cards that are yet to be drawn."""
    starred: str = ""
    """Something that hidden models may carry, as their status names it. The secret sheet marks them with *."""
