"""The save file: a header, then one line of JSON for each line that changed the game."""

import json
import os
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from referee.common.errors import Refusal, Unusable
from referee.common.wording import reason

FORMAT = 1
MAGIC = "referee-save"


def is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            start = file.read(64).removeprefix(b"\xef\xbb\xbf").lstrip()
    except OSError:
        return False
    # A word processor's rich text opens with a brace too.
    return start.startswith(b"{") and not start.startswith(b"{\\rtf")


def _encoded(record: dict[str, Any]) -> bytes:
    return json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii") + b"\n"


def read_header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header: dict[str, Any] = json.loads(line)
        newer = header[MAGIC] > FORMAT
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Unusable(f"{path} is not a Referee save, or its first line is damaged. Open another file.") from None
    if newer:
        raise Unusable(f"{path} was saved by a newer Referee (format {header[MAGIC]}). Upgrade to open it.")
    return header


class Journal:
    """An open save. It is only ever appended to, and no other program can open it meanwhile."""

    def __init__(self, path: Path, mode: str) -> None:
        self.path = path
        self._torn_at: int | None = None
        """Where a failed write began, until what it left has been cut off."""
        self._lock = FileLock(f"{path.resolve()}.lock", timeout=0)
        try:
            self._lock.acquire()
            self._file = path.open(mode, buffering=0)
        except Timeout:
            raise Unusable(f"{path} is open in another Referee. Close that one first.") from None
        except FileExistsError:
            self._unlock()
            raise Unusable(f"{path} already exists. Open it to carry on, or save under another name.") from None
        except OSError as error:
            self._unlock()
            raise Unusable(f"Cannot save to {path}: {reason(error)}. Use a folder that can be written to.") from None

    @classmethod
    def create(cls, path: Path, header: dict[str, Any]) -> "Journal":
        if not path.parent.is_dir():
            raise Unusable(f"There is no folder {path.parent}. Make it first, or save somewhere else.")
        journal = cls(path, "xb")
        try:
            journal.append({MAGIC: FORMAT, **header})
        except Refusal as refusal:
            journal.close()
            path.unlink()
            raise Unusable(str(refusal)) from None
        return journal

    def append(self, record: dict[str, Any]) -> None:
        """Returns only once the record is on disk. A failed write leaves the file as it was."""
        data = _encoded(record)
        try:
            self._cut_torn_record()
            self._torn_at = self._file.seek(0, os.SEEK_END)
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
            self._torn_at = None
        except OSError as error:
            with suppress(OSError):
                self._cut_torn_record()
            raise Refusal(
                f"Could not save to {self.path}: {reason(error)}. Nothing was done. Free some space and try again."
            ) from None

    def _cut_torn_record(self) -> None:
        # Left in place, half a record would spoil every later one.
        if self._torn_at is not None:
            self._file.truncate(self._torn_at)
            self._torn_at = None

    def cut(self, size: int) -> Path:
        """Drops everything after the first so many bytes, having copied the whole file to a backup."""
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        backup = next(name for name in names if not name.exists())
        try:
            backup.write_bytes(self.path.read_bytes())
            self._file.truncate(size)
        except OSError as error:
            raise Unusable(f"{self.path} is damaged and cannot be backed up: {reason(error)}.") from None
        return backup

    def end_line(self) -> None:
        """Completes a last record that is whole but for its newline."""
        self._file.seek(0, os.SEEK_END)
        self._file.write(b"\n")

    def close(self) -> None:
        self._file.close()
        self._unlock()

    def _unlock(self) -> None:
        if self._lock.is_locked:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
