"""Each platform's rule for deleting a file that is open leaves the lock sound."""

import errno
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from referee.saves.lock import SaveLock


@pytest.fixture(params=["this platform", "as on Windows"])
def locks(request, tmp_path, monkeypatch):
    """Three programs' locks on one save."""
    locks, unlink = [SaveLock(tmp_path / "game") for _ in range(3)], Path.unlink

    def unless_open(file, **how):
        if file.name == "game.lock" and any(lock._lock.is_locked for lock in locks):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        unlink(file, **how)

    if request.param == "as on Windows":
        monkeypatch.setattr(Path, "unlink", unless_open)
    yield locks
    for lock in locks:
        lock.release()


def test_a_lock_is_cleared_away(locks, tmp_path):
    locks[0].hold()
    locks[0].release()
    assert list(tmp_path.iterdir()) == []


def test_a_lock_is_never_cleared_from_under_the_next_program(locks, monkeypatch):
    first, second, third = locks
    first.hold()

    def hand_over(**how):
        FileLock.release(first._lock, **how)
        second.hold()

    with monkeypatch.context() as patch:
        patch.setattr(first._lock, "release", hand_over)
        first.release()
    with pytest.raises(Timeout):
        third.hold()
