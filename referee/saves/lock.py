"""The lock that keeps a second Referee out of an open save."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock


class SaveLock:
    def __init__(self, save: Path) -> None:
        self._path = save.with_name(f"{save.name}.lock")
        self._lock = FileLock(self._path, timeout=0, thread_local=False)
        self._taken: os.stat_result | None = None

    def hold(self) -> None:
        """Takes it, or takes it again if its file has been moved or deleted. Raises Timeout if another has it."""
        if not self._is_ours():
            self.release()
            self._lock.acquire()
            self._taken = self._path.stat()

    def _is_ours(self) -> bool:
        try:
            return self._taken is not None and os.path.samestat(self._taken, self._path.stat())
        except OSError:
            return False

    def release(self) -> None:
        """Its file is deleted first, since afterwards it may be another program's lock."""
        delete_afterwards = False
        try:
            if self._is_ours():
                self._path.unlink()
        except OSError:
            # Windows deletes no file that is open, which also makes it safe to try afterwards.
            delete_afterwards = True
        self._taken = None
        with suppress(OSError):
            self._lock.release(force=True)
            if delete_afterwards:
                self._path.unlink()
