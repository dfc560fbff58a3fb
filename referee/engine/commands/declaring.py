"""Declaring a command. Its parsing, help, completion and reference page all derive from the one declaration."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.grammar import Form, Slot
from referee.engine.commands.rights import acting_side
from referee.engine.commands.slots import SLOTS


def _usually_by(kind: Kind, forms: Sequence[Form]) -> str | Callable[[Any, Mapping[str, Any]], str]:
    if kind is Kind.ORDER and any(form.acts for form in forms):
        return acting_side
    return PUBLIC if kind is Kind.LOOK else UMPIRE


def command(
    kind: Kind,
    *usage: str,
    aliases: Sequence[str] = (),
    examples: Sequence[str] = (),
    slots: Mapping[str, Slot] | None = None,
    secret: bool | Callable[[Any, str], bool] = False,
    by: str | Callable[[Any, Mapping[str, Any]], str] | None = None,
    deliberate: bool = False,
) -> Callable[[Callable[..., None]], Command]:
    """Declares a command. The function's docstring is its help, and the usage lines name its arguments.

    Unless `by` says otherwise, anyone may look, an order is for the side whose unit acts, and the rest is the umpire's.
    """

    def declare(function: Callable[..., None]) -> Command:
        verb = usage[0].split()[0]
        forms = tuple(Form(line.removeprefix(verb).strip(), {**SLOTS, **(slots or {})}) for line in usage)
        is_secret = secret if callable(secret) else lambda play, words: secret
        return Command(
            verb,
            tuple(aliases),
            kind,
            forms,
            tuple(examples) or (verb,),
            function,
            is_secret,
            by or _usually_by(kind, forms),
            deliberate,
        )

    return declare
