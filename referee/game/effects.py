"""What a line does outside the game: to files, links and the screen. It happens in order, once the line is saved."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from referee.common.errors import Refusal
from referee.engine.rulings import Entry

Effect = Callable[[dict[str, Any]], str]
"""It may add to the reply's data, and returns what to tell the sender. It raises a Refusal if it fails."""


class Queued(NamedTuple):
    command: str
    effect: Effect

    def silenced(self) -> "Queued":
        """For a reply that someone else will read."""

        def quietly(data: dict[str, Any]) -> str:
            with suppress(Refusal):
                self.effect({})
            return ""

        return Queued(self.command, quietly)


def carry_out(output: Iterable[Entry | Queued], data: dict[str, Any], viewer: str, *, saved: bool) -> list[Entry]:
    """The reply's entries, with what each effect says in its place. Nothing follows an effect that fails."""
    entries, failed, stands = [], False, saved
    for item in output:
        if isinstance(item, Entry):
            entries.append(item)
        elif not failed:
            try:
                entries += [Entry(text, "plain", viewer) for text in [item.effect(data)] if text]
                stands = True
            except Refusal as refusal:
                if not stands:
                    raise
                failed, data["refused"] = True, item.command
                entries.append(Entry(f"Not done: {item.command}. {refusal}", "refusal", viewer))
    return entries
