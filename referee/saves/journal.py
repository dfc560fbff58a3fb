"""The save file: a header, then one line of JSON for each line that changed the game."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from referee.common.errors import Refusal, Unusable
from referee.common.wording import reason
from referee.files.folders import check_file_name
from referee.saves.lines import encoded, parsed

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


def read_header(path: Path, line: bytes) -> dict[str, Any]:
    try:
        header: dict[str, Any] = parsed(line)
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
        self._lines = 0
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
            cure = "Use --save to name a file in a folder that can be written to."
            raise Unusable(f"Cannot save to {path}: {reason(error)}. {cure}") from None

    @classmethod
    def create(cls, path: Path, header: dict[str, Any]) -> "Journal":
        check_file_name(path, Unusable)
        if not os.path.isdir(path.parent):  # noqa: PTH112 - It never raises.
            raise Unusable(f"There is no folder {path.parent}. Make it first, or save somewhere else.")
        journal = cls(path, "x+b")
        try:
            journal.append({MAGIC: FORMAT, **header})
        except BaseException as fault:
            journal.close()
            with suppress(OSError):
                path.unlink()
            if isinstance(fault, Refusal):
                raise Unusable(str(fault)) from None
            raise
        return journal

    def go_on_after(self, lines: int) -> None:
        """For a save that has been read. Its last record may be whole but for its newline."""
        self._lines = lines
        self._file.seek(-1, os.SEEK_END)
        if self._file.read(1) != b"\n":
            self._write(b"\n")

    def append(self, record: dict[str, Any]) -> None:
        """Returns only once the record is on disk. A failed write leaves the file as it was."""
        self._write(encoded(record, self._lines))
        self._lines += 1

    def _write(self, data: bytes) -> None:
        try:
            self._cut_torn_record()
            self._restore_if_deleted()
            self._torn_at = self._file.seek(0, os.SEEK_END)
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
            self._torn_at = None
        except OSError as error:
            with suppress(OSError):
                self._cut_torn_record()
            raise Refusal(f"Could not save to {self.path}: {reason(error)}. Nothing was done. {_cure(error)}") from None

    def _cut_torn_record(self) -> None:
        # Left in place, half a record would spoil every later one.
        if self._torn_at is not None:
            self._file.truncate(self._torn_at)
            self._torn_at = None

    def _restore_if_deleted(self) -> None:
        """Outside Windows an open file can be deleted or replaced, and what is then written to it goes nowhere."""
        held = os.fstat(self._file.fileno())
        if held.st_nlink or (self.path.exists() and os.path.samestat(held, self.path.stat())):
            return
        if self.path.exists():
            self.path.rename(self._spare_name("replaced"))
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._copy_to(self.path)
        deleted, self._file = self._file, self.path.open("r+b", buffering=0)
        deleted.close()

    def cut(self, size: int) -> Path:
        """Drops everything after the first so many bytes, once a copy of the whole file is on disk."""
        backup = self._spare_name("damaged")
        try:
            self._copy_to(backup)
            self._file.truncate(size)
        except OSError as error:
            raise Unusable(f"{self.path} is damaged and cannot be backed up: {reason(error)}. {_cure(error)}") from None
        return backup

    def _spare_name(self, word: str) -> Path:
        names = (self.path.with_name(f"{self.path.name}.{word}-{number}") for number in count(1))
        return next(name for name in names if not os.path.lexists(name))

    def _copy_to(self, path: Path) -> None:
        self._file.seek(0)
        copy = path.open("xb")
        try:
            with copy:
                shutil.copyfileobj(self._file, copy)
                copy.flush()
                os.fsync(copy.fileno())
        except OSError:
            path.unlink()
            raise

    def close(self) -> None:
        # Every record is already on disk, so a drive that has gone is no loss now.
        with suppress(OSError):
            self._file.close()
        self._unlock()

    def _unlock(self) -> None:
        if not self._lock.is_locked:
            return
        lock = Path(self._lock.lock_file)
        try:
            # Once it is released, the file may be another program's lock.
            lock.unlink(missing_ok=True)
        except OSError:
            # Windows deletes no file that is open, which also makes it safe to try afterwards.
            with suppress(OSError):
                self._lock.release()
                lock.unlink()
        else:
            self._lock.release()


def _cure(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "Free some space and try again."
    return "Check the drive and try again, or quit and open the save with --save to go on in another folder."
