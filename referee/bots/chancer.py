"""A player of any game who makes legal moves at random: a yardstick for the bots, and a test of the rules."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import Any

from referee.bots.bot import Bot, Choices
from referee.engine.commands import Command, Kind
from referee.engine.grammar import Expected
from referee.engine.questions import Question
from referee.table.hexes import WAYS

_PHRASES = ("{who}", "{who} {other}", "{who} to {other}", "{who} {way}", "{who} {place}")
_TRIES = 12
_NEARBY = 4
"""Hexes."""


@lru_cache(maxsize=512)
def _phrases(command: Command, place: str) -> list[str]:
    """Those that the command's grammar takes."""
    filled = {phrase: phrase.format(who="a", other="b", way="ne", place=place) for phrase in _PHRASES}
    acting = [form for form in command.forms if form.acts]
    return [phrase for phrase, words in filled.items() if any(form.match(words, Expected()) for form in acting)]


class Chancer(Bot[Any]):
    """It leans on the game's own bot only to know whose turn it is."""

    def __init__(self, bot: Bot[Any], luck: Random) -> None:
        super().__init__(bot.battle, bot.side)
        self._bot, self.luck = bot, luck

    def is_due(self) -> bool:
        return self._bot.is_due()

    def ready(self) -> list[str]:
        return self._bot.ready()

    def act(self) -> Iterator[Choices]:
        if not (units := self.ready()):
            return
        # On hexes, a side's units all act in one phase.
        for unit in self.luck.sample(units, len(units) if self.battle.state.hex_map else 1):
            yield self._orders(unit, last_resort=f"hold {unit}")
            if self.luck.random() < 0.5 and not self.battle.state.hex_map:
                yield self._orders(unit)

    def _orders(self, unit: str, last_resort: str = "") -> Iterator[str]:
        commands = [
            c for c in self.battle.ruleset.commands if c.kind is Kind.ORDER and c.verb not in self._bot.QUITTING
        ]
        state = self.battle.state
        others = [*state.by_unit(), *(fixture.name for fixture in state.fixtures())]
        usable = [(c.verb, phrases) for c in commands if (phrases := _phrases(c, "0101" if state.hex_map else "1,1"))]
        for _ in range(_TRIES if state.on_table(unit) else 0):
            verb, phrases = self.luck.choice(usable)
            words = {"other": self.luck.choice(others), "way": self.luck.choice(WAYS), "place": self._place(unit)}
            yield f"{verb} {self.luck.choice(phrases).format(who=unit, **words)}"
        yield from filter(None, [last_resort])

    def _place(self, unit: str) -> str:
        state, model = self.battle.state, self.battle.state.on_table(unit)[0]
        if not state.hex_map:
            return f"{self.luck.randint(0, int(state.width))},{self.luck.randint(0, int(state.depth))}"
        grid = self.battle.board.grid
        return str(self.luck.choice(grid.within(model.hex, _NEARBY) if model.hex else grid.rim))

    def answer(self, question: Question[Any]) -> Choices:
        return [self.luck.choice([*question.words, ""])]
