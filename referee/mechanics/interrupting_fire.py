"""Fire that interrupts an enemy's move: the move, the question about it, and the answer."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from referee.common.errors import Refusal
from referee.common.wording import agreeing, listed
from referee.engine.commands.grammar import Form, Slot, read_words
from referee.engine.commands.names import find_party
from referee.engine.commands.slots import SLOTS, WHO
from referee.engine.parties import called, enemy_of, names, still_there
from referee.engine.play import AnyPlay
from referee.engine.questions import Question
from referee.engine.state import M
from referee.geometry.notation import inches
from referee.geometry.routes import Route
from referee.mechanics.declared_results import Declared

R = TypeVar("R", bound=Route)
Offer = TypeVar("Offer")
"""What a game records of one unit's chance to fire."""
Checked = TypeVar("Checked")
"""A salvo that the game has checked, in the form in which it fires it."""


@dataclass(frozen=True)
class Salvo(Generic[M]):
    """An answer that calls for fire. Whatever it leaves out is empty."""

    firers: Sequence[M] = ()
    targets: Sequence[M] = ()
    weapon: str | None = None
    along: float | None = None
    """How many inches into the move."""
    declared: Declared | None = None
    everyone: bool = False
    """The answer was `all`."""
    shots: int | None = None
    """Only so many fire."""


def answer_forms(tail: str, slots: Mapping[str, Slot]) -> list[Form]:
    """An answer names who fires, and perhaps at whom. The tail has the optional words that may follow."""
    others = "|".join([*(group.split()[0] for group in tail.strip("[]").split("] [")), slots["RESULT"].pattern])
    party = Slot("a unit that can fire", rf"(?!(?:{others})(?:\s|$)){WHO}", find_party)
    return [Form(f"{who} {tail}", {**SLOTS, **slots, "PARTY": party}) for who in ("", "all", "parties:PARTY...")]


def orders_as_answers(
    play: AnyPlay, verbs: Collection[str], units: Collection[str], *, only_at: str = ""
) -> Callable[[str, str], str | None]:
    """Lets an order such as `fire d w1` answer the question, if d is among the units. `nuke d` names the weapon too.

    With `only_at`, fire at any other unit is not an answer.
    """

    def claims(verb: str, words: str) -> str | None:
        if verb not in verbs or not words:
            return None
        targets = {word.partition(".")[0] for word in words.lower().split()[1:2]} & play.public.units.keys()
        if only_at and targets - {only_at}:
            return None
        try:
            firer = find_party(play, _unit_or_model(play, words.split()[0].lower()))
        except Refusal:
            return None
        return words + (f" with {verb}" if verb != "fire" else "") if firer.models[0].unit in units else None

    return claims


def _unit_or_model(play: AnyPlay, typed: str) -> str:
    """Whether a hidden model or a secret type may be named is for the answer itself to settle."""
    return typed if typed in play.public.models else re.split("[.,]", typed)[0]


class WatchedMove(ABC, Generic[M, R, Offer, Checked]):
    """Models on the move, at which the enemy may fire. A game says who can, and what the fire does."""

    FIRE: ClassVar[str]
    """The game's name for such fire."""
    ANSWERS: ClassVar[Sequence[Form]]

    def __init__(self, play: AnyPlay, routes: Mapping[str, R]) -> None:
        self.play, self.routes = play, dict(routes)
        self.side = play.side(play.state.models[next(iter(routes))])
        self.answered: set[str] = set()
        """Those who are not asked again during this move."""

    @property
    def movers(self) -> list[M]:
        return still_there(self.play, (self.play.state.models[name] for name in self.routes))

    @abstractmethod
    def offers(self) -> dict[str, Offer]:
        """The units that can still fire."""

    @abstractmethod
    def ask(self, offers: dict[str, Offer]) -> tuple[Checked, bool] | None:
        """Stands the movers where the fire would come, and asks `question`."""

    @abstractmethod
    def check(self, salvo: Salvo[M], offers: dict[str, Offer]) -> Checked:
        """Refuses an answer that cannot be carried out."""

    @abstractmethod
    def fire(self, salvo: Checked, offers: dict[str, Offer]) -> None: ...

    def offer_fire(self, offers: dict[str, Offer]) -> dict[str, R]:
        """Asks until all have fired or passed. Returns the survivors' routes, cut short where they were stopped."""
        while offers and (answer := self.ask(offers)):
            salvo, forced = answer
            with self.play.answering(), self.play.forcing(forced):
                self.fire(salvo, offers)
            offers = self.offers()
        return {mover.name: self.routes[mover.name] for mover in self.movers}

    def question(self, offers: dict[str, Offer], who_can: str, **details: Any) -> Question[tuple[Checked, bool] | None]:
        """Its answer is None for a pass, or else the salvo and whether it ended in !."""
        play = self.play

        def read(answer: str) -> tuple[Checked, bool] | None:
            return None if answer in ("pass", "no", "none") else (self.check(self._read(answer), offers), play.forced)

        return Question(
            key=f"{self.FIRE.lower().split()[0]} {listed(offers)} at {names(self.movers)}",
            text=f"{self.FIRE} at {called(play, self.movers)}? {who_can}",
            read=read,
            passing="pass",
            owner=enemy_of(play, self.side),
            **details,
        )

    def _read(self, answer: str) -> Salvo[M]:
        words = read_words(self.ANSWERS, self.play, answer)
        named = [model for party in words.get("parties", []) for model in party.models]
        return Salvo(
            firers=[model for model in named if self.play.side(model) != self.side],
            targets=[model for model in named if self.play.side(model) == self.side],
            weapon=words.get("weapon") or ("nuke" if "nuke" in words else None),
            along=words.get("along"),
            declared=words.get("result"),
            everyone="all" in words,
            shots=words.get("count"),
        )

    def refuse_bystanders(self, bystanders: Sequence[str]) -> None:
        if bystanders:
            they_are = agreeing(listed(bystanders), "is", "are")
            raise Refusal(f"{they_are} not moving. {self.FIRE} is at {called(self.play, self.movers)}.")


def check_distance(salvo: Salvo[Any], length: float) -> None:
    """Refuses fire at a point beyond the end of the move, unless its result is declared."""
    if (salvo.along or 0) > length + 0.05 and not salvo.declared:
        raise Refusal(f"The move is only {inches(length)} long. After at, give how far along it they fire.")
