"""Declaring a command. Its parsing, help, completion and reference page all derive from the one declaration."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Form, Slot
from referee.engine.commands.slots import SLOTS


def command(
    kind: Kind,
    *usage: str,
    aliases: Sequence[str] = (),
    examples: Sequence[str] = (),
    slots: Mapping[str, Slot] | None = None,
    secret: bool | Callable[[Any, str], bool] = False,
) -> Callable[[Callable[..., None]], Command]:
    """Declares a command. The function's docstring is its help, and the usage lines name its arguments."""

    def declare(function: Callable[..., None]) -> Command:
        verb = usage[0].split()[0]
        forms = tuple(Form(line.removeprefix(verb).strip(), {**SLOTS, **(slots or {})}) for line in usage)
        is_secret = secret if callable(secret) else lambda play, words: secret
        return Command(verb, tuple(aliases), kind, forms, tuple(examples) or (verb,), function, is_secret)

    return declare
