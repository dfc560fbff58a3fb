"""An open save: a header, then one line of JSON for each line that changed the game."""

import errno
import os
import stat
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from filelock import Timeout

from referee.common.errors import Refusal, Unusable
from referee.common.wording import printable, reason
from referee.files.folders import check_file_name, home
from referee.saves.disk import spare_name, sync, sync_folder, write_new
from referee.saves.header import FORMAT, MAGIC, SAVE_SUFFIX
from referee.saves.lines import encoded
from referee.saves.lock import SaveLock

_COARSEST_CLOCK = 2
"""Seconds. A memory stick records a file's time no more finely than this."""


class _Stamp(NamedTuple):
    """What can be told of a file without reading it."""

    identity: tuple[int, int]
    size: int
    times: tuple[int, int]

    @classmethod
    def of(cls, path: Path) -> "_Stamp | None":
        try:
            found = path.stat()
        except OSError:
            return None
        return cls((found.st_dev, found.st_ino), found.st_size, (found.st_mtime_ns, found.st_ctime_ns))


class Journal:
    """It appends to the file, and keeps a copy in memory from which to put right whatever else is done to it."""

    def __init__(self, path: Path, mode: str) -> None:
        self.path = path.absolute()
        self._target = Path(os.path.realpath(path))
        """The file itself, to which the path may be a link."""
        self._lock, self._lines, self._notices = SaveLock(self._target), 0, list[str]()
        self._in_play = False
        """From when the file is known to be this game's until it is closed. Only then is it put right."""
        try:
            self._lock.hold()
            self._file = path.open(mode, buffering=0)
            self._stamp = _Stamp.of(self._target)
            self._permissions = stat.S_IMODE(self._target.stat().st_mode)
            self._copy = bytearray(self._file.read())
        except Timeout:
            raise Unusable(f"{path} is open in another Referee. Close that one first.") from None
        except FileExistsError:
            self._lock.release()
            raise Unusable(f"{path} already exists. Open it to carry on, or save under another name.") from None
        except OSError as error:
            self._lock.release()
            cure = "Use --save to name a file in a folder that can be written to."
            raise Unusable(f"Cannot save to {path}: {reason(error)}. {cure}") from None

    @classmethod
    def create(cls, path: Path, header: dict[str, Any]) -> "Journal":
        check_file_name(path, Unusable)
        if not os.path.isdir(path.parent):  # noqa: PTH112 - It never raises.
            raise Unusable(f"There is no folder {path.parent}. Make it first, or save somewhere else.")
        journal = cls(path, "x+b")
        try:
            journal._in_play = True
            journal.append({MAGIC: FORMAT, **header})
        except BaseException as fault:
            journal._in_play = False
            journal.close()
            with suppress(OSError):
                path.unlink()
            if isinstance(fault, Refusal):
                raise Unusable(str(fault)) from None
            raise
        sync_folder(path.parent)
        return journal

    @property
    def contents(self) -> bytes:
        return bytes(self._copy)

    def go_on_from(self, whole: bytes, *, damaged: bool) -> Path | None:
        """Makes a save that has been read hold just its whole lines. Returns where a damaged file is kept."""
        whole, backup = whole if whole.endswith(b"\n") else whole + b"\n", None
        if whole != self._copy:
            self._copy = bytearray(whole)
            try:
                backup = self._write_again(keep_as="damaged" if damaged else "")
            except OSError as error:
                trouble = "is damaged and cannot be backed up" if damaged else "cannot be written to"
                raise Unusable(f"{self.path} {trouble}: {reason(error)}. {_cure(error)}") from None
        self._lines, self._in_play = whole.count(b"\n"), True
        return backup

    def append(self, record: dict[str, Any]) -> None:
        """Returns only once the record is on disk. A failed write leaves the file as it was."""
        if not self._in_play:
            raise Refusal(f"{self.path} has been closed. Open it again to carry on.")
        line = encoded(record, self._lines)
        try:
            self._put_right()
            self._write(line)
        except Timeout:
            raise Refusal(f"{self.path} is open in another Referee. Nothing was done. Close that one first.") from None
        except OSError as error:
            raise Refusal(f"Could not save to {self.path}: {reason(error)}. Nothing was done. {_cure(error)}") from None
        self._copy += line
        self._lines += 1

    def take_notices(self) -> list[str]:
        """What has happened to the file that the umpire has not been told. It looks at the file first."""
        # If it cannot be put right, the next line that must be saved says so.
        with suppress(OSError):
            if self._in_play:
                self._put_right()
        notices, self._notices = self._notices, []
        return [printable(notice) for notice in notices]

    def close(self) -> None:
        if self._in_play:
            self._in_play = False
            try:
                self._put_right(thoroughly=True)
            except OSError:
                self._keep_elsewhere()
        with suppress(OSError):
            self._file.close()
        self._lock.release()

    def _write(self, data: bytes) -> None:
        end = self._file.seek(0, os.SEEK_END)
        try:
            while data:
                data = data[self._file.write(data) :]
            self._take_stamp()
            sync(self._file.fileno())
        except BaseException:
            # Left in place, half a record would spoil every later one.
            with suppress(OSError):
                self._file.truncate(end)
            raise

    def _take_stamp(self) -> None:
        # With the file's time set back a little, even a change within the same tick of the clock alters it.
        with suppress(OSError):
            os.utime(self._target, (time.time(), time.time() - _COARSEST_CLOCK))
        stamp = _Stamp.of(self._target)
        if stamp and self._stamp and stamp.identity == self._stamp.identity:
            self._stamp = stamp

    def _put_right(self, *, thoroughly: bool = False) -> None:
        """Sees that the path leads to every line written so far. If all is well, it costs a few looks at the folder."""
        if not self._is_intact(thoroughly):
            self._target.parent.mkdir(parents=True, exist_ok=True)
            self._lock.hold()
            self._tell(self._write_again(keep_as="replaced"))
        self._lock.hold()
        if self.path != self._target and not (self.path.exists() and self.path.samefile(self._target)):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            kept = _set_aside(self.path, "replaced")
            self.path.symlink_to(self._target)
            sync_folder(self.path.parent)
            self._tell(kept)

    def _is_intact(self, thoroughly: bool) -> bool:
        found, left = _Stamp.of(self._target), self._stamp
        if not (found and left and found.identity == left.identity and found.size == len(self._copy)):
            return False
        # Backup programs alter a file's times and nothing else.
        if thoroughly or found.times != left.times:
            self._file.seek(0)
            if self._file.read() != self._copy:
                return False
        self._stamp = found
        return True

    def _write_again(self, keep_as: str) -> Path | None:
        """What is there stays until the new file is on disk. With `keep_as`, it is then renamed and not replaced."""
        draft = spare_name(self._target, "part")
        write_new(draft, self.contents, self._permissions)
        self._stamp = None
        try:
            # Windows renames no file that is open.
            with suppress(OSError):
                self._file.close()
            kept = _set_aside(self._target, keep_as) if keep_as else None
            draft.replace(self._target)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(self._target.parent)
        self._file = self._target.open("r+b", buffering=0)
        self._stamp = _Stamp.of(self._target)
        self._take_stamp()
        return kept

    def _tell(self, kept: Path | None) -> None:
        happened, found = ("changed", f" What was there is kept as {kept}.") if kept else ("moved or deleted", "")
        self._notices.append(f"{self.path} was {happened} during play. The whole game is saved there again.{found}")

    def _keep_elsewhere(self) -> None:
        """The last resort, when the game is closing and its path cannot be written to."""
        folder = home() / "saves"
        rescued = folder / f"{self.path.stem}-rescued-{time.strftime('%Y%m%d-%H%M%S')}{SAVE_SUFFIX}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            write_new(rescued, self.contents, self._permissions)
        except OSError as error:
            self._notices.append(
                f"{self.path} may not hold the whole game, and no copy could be made: {reason(error)}."
            )
        else:
            self._notices.append(f"{self.path} could not be written to. The whole game is saved as {rescued}.")


def _set_aside(path: Path, word: str) -> Path | None:
    return path.rename(spare_name(path, word)) if os.path.lexists(path) else None


def _cure(error: OSError) -> str:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "Free some space and try again."
    return "Check the drive and try again, or quit and open the save with --save to go on in another folder."
