"""Hanging up on clients that never finish asking. Uvicorn would keep them until there was no room for anyone else."""

import asyncio
from typing import Any

from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE = 10.0
"""Seconds that a client has to send its request."""
MOST_WAITING = 128
"""Beyond this many clients that have yet to ask, the one that has had longest is dropped."""


class Connection(H11Protocol):
    _deadline: asyncio.TimerHandle

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._set_deadline()
        waiting = [other for other in self.connections if isinstance(other, Connection) and other._is_waiting]
        if len(waiting) > MOST_WAITING:
            min(waiting, key=lambda other: other._deadline.when()).transport.abort()

    def on_response_complete(self) -> None:
        self._deadline.cancel()
        self._set_deadline()
        super().on_response_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        super().connection_lost(exc)

    @property
    def _is_waiting(self) -> bool:
        return (not self.cycle or self.cycle.response_complete) and not self.transport.is_closing()

    def _set_deadline(self) -> None:
        self._deadline = self.loop.call_later(PATIENCE, self._hang_up_if_waiting)

    def _hang_up_if_waiting(self) -> None:
        if self._is_waiting:
            self.transport.abort()
