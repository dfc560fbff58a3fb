"""The parts of a line, once they have been parsed. Nothing deeper than this reads a line's text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from referee.common.errors import Malformed
from referee.engine.audience import SECRETLY, UMPIRE
from referee.engine.commands.command import Command
from referee.engine.commands.grammar import Match, misfit, read_first

MASKED = "a secret command"
"""Stands for one wherever the players could read it, and in a save's steps."""


@dataclass(frozen=True, kw_only=True)
class Typed:
    """One part of a line, between semicolons. If it is of neither kind below, it was not understood."""

    text: str
    sender: str = UMPIRE
    """The umpire, or a side."""
    secret: bool = False
    """Whether it must be kept from the players."""
    marked: bool = False
    """Whether it was typed with a /."""
    was_read: bool = False
    """It is the reader's plain form of something else that was typed."""

    @property
    def stored(self) -> str:
        """As a save holds it, so that it stays secret in whichever view it goes on."""
        return SECRETLY + self.text if self.secret else self.text

    @property
    def in_public(self) -> str:
        return MASKED if self.secret else self.text

    def as_reading_of(self, typed: "Typed") -> Self:
        return replace(self, secret=typed.marked, marked=typed.marked, was_read=True)

    def secretly(self) -> Self:
        return replace(self, secret=True)


@dataclass(frozen=True, kw_only=True)
class Response(Typed):
    """An answer to the open question, which alone can read it."""

    answer: str


@dataclass(frozen=True, kw_only=True)
class Call(Typed):
    """A command with its words."""

    command: Command
    words: str
    forced: bool
    """It ends in !, which overrides the rules."""
    matches: Sequence[Match]
    """The forms of the command that the words fit."""

    @property
    def needs_confirming(self) -> bool:
        return self.command.deliberate and bool(self.matches) and not (self.was_read or self.forced)

    def arguments(self, play: Any) -> dict[str, Any]:
        """What the words name on this table."""
        try:
            if not self.matches:
                raise misfit(self.command.forms, self.words)
            return read_first(self.matches, play)
        except Malformed as fault:
            raise Malformed(f"{fault} For example: {self.command.examples[0]}") from None

    def run(self, context: Any, play: Any) -> None:
        self.command.run(context, self.arguments(play))


def in_public(parts: Sequence[Typed]) -> str:
    """A chain as it may be quoted in front of the players."""
    return "; ".join(part.in_public for part in parts)
