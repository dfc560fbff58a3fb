"""Faults in a file, gathered so that all can be reported at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from referee.common.errors import Refusal

KeyPath = tuple[str | int, ...]
"""Where a value is in a file, as keys and list indexes."""


class Fault(NamedTuple):
    path: KeyPath
    message: str


class Faults(list[Fault]):
    def add(self, message: str, *path: str | int) -> None:
        self.append(Fault(path, message))

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Notes a refusal as a fault in this field, and carries on."""
        try:
            yield
        except Refusal as refusal:
            self.add(refusal.cause, *path)
