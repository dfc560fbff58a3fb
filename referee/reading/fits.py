"""What the search for a line's readings finds, and keeps."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.engine.commands.command import Command
from referee.engine.commands.grammar import Form, Slot, Sort, Term
from referee.reading.chart import Chart, Thing
from referee.reading.scanning import Scene

HINTS = {"reversed", "less", "times", "places", "whole"}
"""In the word lists, these follow a verb to say how its slots are filled. english.toml explains them."""
TIMES = -1
"""In place of a term's number, for the count in `undo the last two`."""
_MOST_STEPS = 20_000


class Filled(NamedTuple):
    term: int
    thing: Thing
    for_each: bool = False
    """The command is given once for each member of this list."""
    is_the_goal: bool = False
    """It was said first, but is reached last."""


class Fit(NamedTuple):
    command: Command
    form: Form
    filled: tuple[Filled, ...]
    cost: int
    verb: Thing | None
    is_for_each: bool = False
    """The line has the word `each`."""

    @property
    def hints(self) -> set[str]:
        return HINTS.intersection(self.verb.plain.split()) if self.verb else set()

    def saying(self, word: str) -> "Fit":
        """With one of its form's small words as well."""
        terms = (number for number, term in enumerate(self.form.terms) if term.literal and term.argument == word)
        return self._replace(filled=(*self.filled, *(Filled(term, Thing(-1, -1, Sort.WORD, word)) for term in terms)))

    @property
    def is_bare(self) -> bool:
        """Whether it is an order that says nothing but who acts."""
        return bool(self.actor) and len(self.filled) == 1

    @property
    def actor(self) -> Filled | None:
        return next((filled for filled in self.filled if filled.term == 0), None) if self.form.acts else None


@dataclass
class Search:
    """One line's search, and how near it came."""

    scene: Scene
    chart: Chart
    steps: int = 0
    furthest: tuple[int, Command | None] = (-1, None)
    """The first word that no reading could use, and the command that got that far."""
    missing: tuple[Command, Term] | None = None
    fillings: dict[tuple[Form, Thing], list[Filled]] = field(default_factory=dict)
    _sorts: dict[tuple[int, int], set[Sort]] = field(default_factory=dict)
    _accepted: dict[tuple[int, str], bool] = field(default_factory=dict)

    def step(self) -> None:
        """So that no line is slow. Half a search might find the wrong reading, so it gives none."""
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise Malformed("That is too tangled to read. Give one order at a time, or put ; between them.")

    def sorts_in(self, clause: "Clause") -> set[Sort]:
        span = (clause.start, clause.end)
        if span not in self._sorts:
            things = (thing for place in range(*span) for thing in self.chart.at(place))
            self._sorts[span] = {thing.sort for thing in things if thing.end <= clause.end}
        return self._sorts[span]

    def accepts(self, slot: Slot, sort: Sort, plain: str) -> bool:
        if sort not in slot.takes and (sort is not Sort.RAW or {Sort.NEW, Sort.WORD, Sort.TEXT} & set(slot.takes)):
            return False
        if (id(slot), plain) not in self._accepted:
            # What is in angle brackets is worked out later, once it is known who acts.
            on_hexes = self.scene.view.surface.counters
            sample = re.sub(
                "@?<.*>" if on_hexes else "<.*>", "1,1" if sort is Sort.POINT else "n" if on_hexes else "90deg", plain
            )
            self._accepted[id(slot), plain] = self._reads(slot, sort, sample)
        return self._accepted[id(slot), plain]

    def _reads(self, slot: Slot, sort: Sort, plain: str) -> bool:
        if not re.fullmatch(slot.pattern, plain, re.IGNORECASE):
            return False
        if sort is Sort.WORD and plain not in self.scene.words_of(slot):
            return False
        try:
            slot.read(self.scene.play, plain)
        except Refusal:
            # A point is still a point when it is off the table, and the command will say so.
            return sort is Sort.POINT and Sort.NAME not in slot.takes
        return True


class Clause(NamedTuple):
    start: int
    end: int
    subject: str = ""
    """The actor of the clause before, who acts again."""
    target: str = ""
    """Whoever else the clause before named, as in `w1 closes on Echo and fires`."""
    verb: str = ""
    """The verb of the clause before, if this one is put in the same way: `drop i2 at 0307, i3 at 0703`."""
    without: str = ""
    """Those of the subject who are left out of a move, as it is for `the rest`."""
