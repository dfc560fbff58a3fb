"""Writing so that it survives a power failure."""

import errno
import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

_NOT_OFFERED = (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY)


def sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the drive's own cache. A network drive offers nothing better.
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in _NOT_OFFERED:
                raise


def sync_folder(folder: Path) -> None:
    """A new file's name is stored with its folder. Windows and some drives cannot sync one."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync(descriptor)
        finally:
            os.close(descriptor)


def write_new(path: Path, data: bytes, permissions: int = 0o666) -> None:
    """It never replaces a file, and leaves none if it fails."""
    path.touch(permissions, exist_ok=False)
    try:
        with path.open("wb") as file:
            file.write(data)
            file.flush()
            sync(file.fileno())
    except BaseException:
        path.unlink()
        raise
    sync_folder(path.parent)


def spare_name(path: Path, word: str) -> Path:
    """The first of NAME.word-1, NAME.word-2... that is free."""
    names = (path.with_name(f"{path.name}.{word}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
