"""What a game puts on paper: the things that its scenario can call for, and its tables."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.engine.book import Rule
from referee.engine.views import Track


class CardFace(NamedTuple):
    deck: str
    title: str
    text: str
    topic: str = ""
    """The rule that says what it does."""


class Template(NamedTuple):
    title: str
    radii: Sequence[float]


class Token(NamedTuple):
    """A half-inch square to cut out."""

    face: str
    small_print: str = ""


class Row(NamedTuple):
    cells: Sequence[str]
    topic: str = ""
    """The profile, weapon or terrain whose numbers these are. Its basis is printed at the end of the row."""


@dataclass(frozen=True, slots=True)
class Panel:
    """A box on the sheets, with a table, a few lines, or both. A column that is empty is left out."""

    title: str
    heads: Sequence[str] = ()
    rows: Sequence[Row] = ()
    lines: Sequence[str] = ()
    see: Sequence[str] = ()
    """The rules behind it. It is printed only if the first of them is."""
    wide: bool = False


@dataclass(frozen=True, slots=True)
class Kit:
    """It is made from the game as one viewer knows it. What is not also in the public's goes on secret pages."""

    topics: Sequence[str] = ()
    """Rules to print, in a game that has no outline in rulesets/paper/ to choose them."""
    things: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The profiles, weapons, terrain and cards that can come into play, as topics under headings."""
    facts: Collection[str] = ()
    """What else is true of the game. The outline's conditions ask about these, the things and the options."""
    panels: Sequence[Panel] = ()
    """For the quick reference."""
    set_up: Sequence[Panel] = ()
    """For the page with the map."""
    records: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By unit and then by heading, more columns for the rosters."""
    records_key: str = ""
    blank_records: Mapping[str, Sequence[Track]] = field(default_factory=dict)
    """Record sheets for units that are yet to arrive, by title."""
    spare_lines: Mapping[str, int] = field(default_factory=dict)
    """For the roster of each side that has many units yet to come."""
    last_turn: int | None = None
    """None if there is no limit, or if it is a secret from the players."""
    templates: Sequence[Template] = ()
    tokens: Mapping[str, Sequence[Token]] = field(default_factory=dict)
    """By caption, the chits and counters that the players may not own."""
    cards: Sequence[CardFace] = ()
    left: Sequence[CardFace] = ()
    """The cards that are yet to be drawn."""
    starred: str = ""
    """Something that hidden models may carry, as their status names it. The secret sheet marks them with *."""


def row(*cells: object, topic: str = "") -> Row:
    """None and False leave a cell empty."""
    return Row([_cell(cell) for cell in cells], topic)


def _cell(value: object) -> str:
    if value is None or value is False:
        return ""
    return f"{value:g}" if isinstance(value, float) else str(value)


def those_that_hold(claims: Mapping[str, object]) -> list[str]:
    """Facts or lines, each given with whether it is true of this game."""
    return [claim for claim, holds in claims.items() if holds]


def title_of(name: str, among: Mapping[str, Rule]) -> str:
    """Its title, unless it has none or shares it. Then its name tells it apart, with the title's capitals."""
    title: str = getattr(among[name], "title", "")
    if title and [vars(rule).get("title") for rule in among.values()].count(title) == 1:
        return title
    spellings = {word.lower(): word for word in re.findall(r"\w+", title)}
    return " ".join(spellings.get(word, word) for word in name.split("-"))


def in_book_order(names: Iterable[str], section: Mapping[str, Rule]) -> list[str]:
    """The order of the rules file, unlike that of the table, tells nothing of what is hidden."""
    wanted = set(names)
    return [name for name in section if name in wanted]
