"""Decks in sections.

A deck records which cards are left, not their order. The order is settled as each card is drawn, so
the program's draws and those from a real deck can be mixed freely.
"""

from collections.abc import Callable, Iterable
from functools import reduce

from referee.chance.streams import Streams
from referee.common.errors import Refusal
from referee.common.frozen import Frozen


class Deck(Frozen):
    sections: tuple[tuple[str, ...], ...] = ()
    drawn: tuple[str, ...] = ()

    @property
    def left(self) -> tuple[str, ...]:
        return tuple(card for section in self.sections for card in section)

    @property
    def top_section(self) -> tuple[str, ...]:
        return next((section for section in self.sections if section), ())

    def top_card(self, streams: Streams, stream: str, may_be_last: Callable[[str], bool] | None = None) -> str:
        """The card that a shuffle of the top section turns up."""
        section = self.top_section
        if not section:
            raise Refusal("The deck is empty.")
        order = streams.shuffled(section, stream)
        if may_be_last and section == self.left and any(map(may_be_last, section)):
            while not may_be_last(order[-1]):
                order = streams.shuffled(section, stream)
        return order[0]

    def less(self, cards: Iterable[str]) -> "Deck":
        """The deck once these are drawn, in this order."""
        return reduce(Deck.without, cards, self)

    def without(self, card: str) -> "Deck":
        """The deck once this card is drawn from the first section that holds it."""
        for number, section in enumerate(self.sections):
            if card in section:
                at = section.index(card)
                sections = list(self.sections)
                sections[number] = section[:at] + section[at + 1 :]
                return Deck(sections=tuple(sections), drawn=(*self.drawn, card))
        raise Refusal(f"No {card} card is left in the deck.")
