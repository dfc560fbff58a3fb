"""What makes a link: the tokens that end the private ones, and the port."""

import hashlib
import json
import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from referee.files.folders import home

_BYTES = 16
_PORT = "(port)"
"""Its key in the file, which no side can be called."""


class Tokens:
    """Each side's token. A saved game's are stored in a file of their own, so that links survive a restart."""

    def __init__(self, sides: Iterable[str], save: Path | None, seed: int) -> None:
        game = save and hashlib.sha256(os.fsencode(f"{save.resolve()} {seed}")).hexdigest()[:32]
        self._file = home() / "links" / f"{game}.json" if game else None
        self.by_side: dict[str, str] = {}
        self.port = 0
        """The one that the links last had."""
        self._read()
        self.admit(sides)

    def admit(self, sides: Iterable[str]) -> None:
        """In some games, a side can join at any time."""
        tokens = {side: secrets.token_urlsafe(_BYTES) for side in sides} | self.by_side
        if tokens != self.by_side:
            self.by_side = tokens
            self._write()

    def keep_port(self, port: int) -> None:
        if port != self.port:
            self.port = port
            self._write()

    def opens(self, side: str, token: str) -> bool:
        return side in self.by_side and secrets.compare_digest(
            self.by_side[side].encode(), token.encode(errors="replace")
        )

    def revoke(self, side: str) -> None:
        self.by_side = {**self.by_side, side: secrets.token_urlsafe(_BYTES)}
        self._write()

    def _read(self) -> None:
        with suppress(OSError, ValueError, TypeError, AttributeError):
            kept = json.loads(self._file.read_bytes()) if self._file else {}
            port = kept.pop(_PORT, 0)
            self.by_side = {side: token for side, token in kept.items() if re.fullmatch(r"[\w-]{22}", token, re.ASCII)}
            self.port = port if isinstance(port, int) and 0 < port < 65536 else 0

    def _write(self) -> None:
        if not self._file:
            return
        # If writing fails, the links work until the program ends. Deleting first stops a revoked one from returning.
        with suppress(OSError):
            self._file.unlink(missing_ok=True)
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.touch(mode=0o600)
            self._file.write_text(json.dumps({**self.by_side, _PORT: self.port}), encoding="utf-8")
