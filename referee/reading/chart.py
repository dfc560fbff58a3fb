"""Every way in which the words of a line could be taken. Nothing is ruled out until a command is fitted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.engine.commands.grammar import Sort
from referee.reading.language import language


class Thing(NamedTuple):
    """One meaning of the words from `start` up to `end`."""

    start: int
    end: int
    sort: Sort
    plain: str
    """As a command takes it."""
    cost: int = 1
    """Higher for a less literal meaning. Only the readings that cost least count."""
    members: tuple[str, ...] = ()
    """Of a list."""
    together: bool = True
    """Whether a list may fill one slot. If not, the command is given once for each member."""
    particle: str = ""
    """A word that must come later, as `off` does in `take a.3 off`."""
    nearest_of: tuple[str, ...] = ()
    """It is meant only if, of these, it is the nearest to whoever acts."""
    only_for: str = ""
    """The one verb that may use it."""
    only_if_legal: bool = False
    """Of a list: the order is for those of its members that can take it."""
    is_a_bare_count: bool = False
    """Of some of a unit: only how many was said, and they are rank and file."""


class Chart:
    def __init__(self, words: Sequence[str], typed: Sequence[str]) -> None:
        self.words, self.typed = words, typed
        """In small letters; and for each, the line as it was typed from there on."""
        self.is_a_question = bool(words) and (words[0] in language().asking or typed[0].endswith("?"))
        self._starting: dict[int, list[Thing]] = defaultdict(list)
        self._by_sort: dict[Sort, list[Thing]] = defaultdict(list)
        self._costs: dict[tuple[object, ...], int] = {}

    def add(self, thing: Thing) -> None:
        meaning = (*thing[:4], thing.particle, thing.together, thing.only_for)
        if thing.cost < self._costs.get(meaning, thing.cost + 1):
            self._costs[meaning] = thing.cost
            self._starting[thing.start].append(thing)
            self._by_sort[thing.sort].append(thing)

    def join(self, first: Thing, last: Thing, sort: Sort, plain: str, cost: int = 1) -> None:
        self.add(Thing(first.start, last.end, sort, plain, cost))

    def join_names(self, first: Thing, last: Thing, members: Sequence[str], cost: int = 1) -> None:
        """One name, or a list of them. With none, nothing is added."""
        if members:
            several = tuple(members) if members[1:] else ()
            self.add(Thing(first.start, last.end, Sort.NAME, ",".join(members), cost, several))

    def all(self, *sorts: Sort) -> list[Thing]:
        return [thing for sort in sorts for thing in self._by_sort[sort]]

    def at(self, start: int, *sorts: Sort) -> list[Thing]:
        return [thing for thing in self._starting[start] if not sorts or thing.sort in sorts]

    def word(self, place: int) -> str:
        return self.words[place] if 0 <= place < len(self.words) else ""

    def after(self, thing: Thing, *sorts: Sort, over: frozenset[str] = frozenset()) -> Iterator[Thing]:
        """The things that come next, or after up to three of the words in `over`."""
        for start in range(thing.end, thing.end + 4):
            yield from self.at(start, *sorts)
            if self.word(start) not in over:
                return

    def unknown(self) -> list[int]:
        """The places of the words that mean nothing, except perhaps as a new name."""
        things = (
            thing for sort, things in self._by_sort.items() for thing in things if sort not in (Sort.NEW, Sort.TEXT)
        )
        known = {place for thing in things for place in range(thing.start, thing.end)}
        return [place for place in range(len(self.words)) if place not in known]
