"""What the umpire's own page may not do: touch the laptop's files, its screen or its settings."""

from collections.abc import Iterable

from referee.common.errors import Refusal
from referee.engine.commands.calls import Call, Typed
from referee.engine.commands.rights import LAPTOP


def refuse_laptop_commands(parts: Iterable[Typed]) -> None:
    for part in parts:
        if isinstance(part, Call) and part.command.by == LAPTOP:
            raise Refusal(f"{part.command.verb} works on the laptop itself. Type it there.")
