"""A player of any game who makes legal moves at random: a yardstick for the bots, and a test of the rules."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from random import Random
from typing import Any

from referee.engine.bot import Bot, Choice, Choices
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import match_all
from referee.engine.play import AnyPlay
from referee.engine.questions import Question
from referee.geometry.hexes import WAYS
from referee.mechanics.activations import units_to_act

_PHRASES = ("{who}", "{who} {other}", "{who} to {other}", "{who} {way}", "{who} {place}")
_TRIES, _TRIES_ON_HEXES = 12, 3
_OFTENER = 4
_REASON = "this game has no bot of its own, so it is picked at random from what the rules allow"
"""A hint comes from this player only in such a game."""


@lru_cache(maxsize=8)
def _phrases(commands: tuple[Command, ...], place: str) -> list[tuple[str, str]]:
    """Each order's verb, with each phrase that its grammar takes. Common orders, which have letters, come oftener."""
    filled = {phrase: phrase.format(who="a", other="b", way="ne", place=place) for phrase in _PHRASES}
    return [
        (command.verb, phrase)
        for command in commands
        for phrase, words in filled.items()
        if command.kind is Kind.ORDER and any(form.acts for form, _ in match_all(command.forms, words))
        for _ in range(_OFTENER if any(len(alias) == 1 for alias in command.aliases) else 1)
    ]


class RandomBot(Bot[Any]):
    """It asks the game's own bot, if there is one, only whose turn it is and how not to give up."""

    def __init__(self, play: AnyPlay, side: str, luck: Random) -> None:
        super().__init__(play, side)
        self._bot, self.luck = play.ruleset.bot(play, side), luck

    def is_due(self) -> bool:
        return self._bot.is_due() if self._bot else bool(self.ready())

    def ready(self) -> list[str]:
        if self._bot:
            return self._bot.ready()
        return units_to_act(self.play, self.side) if self.play.state.up in (self.side, "") else []

    def act(self) -> Iterator[Choices]:
        if not (units := self.ready()):
            return
        if self.play.ruleset.surface_type.counters:
            # A side's units all act in one phase, and any of them may be left as it is.
            yield from (self._orders(unit, _TRIES_ON_HEXES) for unit in self.luck.sample(units, len(units)))
            return
        unit = self.luck.choice(units)
        yield chain(self._orders(unit, _TRIES), [Choice(f"hold {unit}", _REASON)])
        if self.luck.random() < 0.5:
            yield self._orders(unit, _TRIES)

    def _orders(self, unit: str, tries: int) -> Iterator[Choice]:
        """Half of its targets are among the nearest, or few of its attacks would be in range."""
        state = self.play.state
        if not (models := state.on_table(unit)):
            return
        surface = self.play.ruleset.surface(state)
        phrases = _phrases(tuple(self.play.ruleset.commands), surface.example_place)
        usable = [(verb, phrase) for verb, phrase in phrases if not self._bot or verb not in self._bot.QUITTING]
        things = [*state.by_unit(), *(fixture.name for fixture in state.fixtures())]
        foes = (model for model in state.on_surface() if self.play.side(model) != self.side)
        near = list(dict.fromkeys(foe.unit for foe in sorted(foes, key=lambda foe: foe.at.distance(models[0].at))))
        for _ in range(tries):
            (verb, phrase), others = self.luck.choice(usable), self.luck.choice([things, near[:2] or things])
            words = {"other": self.luck.choice(others), "way": self.luck.choice(WAYS)}
            place = surface.random_place(models[0], self.luck)
            yield Choice(f"{verb} {phrase.format(who=unit, place=place, **words)}", _REASON)

    def answer(self, question: Question[Any]) -> Choices:
        return [Choice(self.luck.choice([*question.words, ""]), _REASON)]
