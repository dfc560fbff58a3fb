"""Whatever is done to a save in mid-game, its path holds the whole game afterwards."""

import errno
import os
import shutil
import stat
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from referee import Unusable, open_game
from referee.game.opening.catalogue import saves
from referee.web.tokens import Tokens
from tests.umpire import Umpire

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move or delete an open file")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "club").mkdir()
    return tmp_path / "club" / "game.referee"


def begun(path):
    umpire = Umpire(save=path)
    umpire.do("award mi 1", "award mi 2")
    return umpire


def score(path):
    with open_game(path) as game:
        assert game.notices == []
        return game.view.score["mi"]


def older(path):
    return b"".join(path.read_bytes().splitlines(keepends=True)[:-1])


def replace_as_an_editor_does(path):
    shutil.copy(path.rename(f"{path}~"), path)


def replace_with_a_conflicting_copy(path):
    path.write_bytes(older(path.rename(path.with_name("game (conflicted copy).referee"))))


def replace_leaving_a_hard_link(path):
    path.with_name("backup").hardlink_to(path)
    path.with_name("new").write_bytes(older(path))
    path.with_name("new").replace(path)


def change_a_digit(path):
    path.write_bytes(path.read_bytes().replace(b"award mi 1", b"award mi 7"))


def restore_the_folder_from_a_backup(path):
    shutil.copytree(path.parent.rename(path.parent.with_name("old")), path.parent)


ACCIDENTS = {
    "deleted": Path.unlink,
    "moved to the trash": lambda path: path.rename(path.parent.parent / "trashed"),
    "replaced by an editor": replace_as_an_editor_does,
    "replaced by a sync client": replace_with_a_conflicting_copy,
    "replaced, with a hard link left": replace_leaving_a_hard_link,
    "overwritten by an older copy": lambda path: path.write_bytes(older(path)),
    "overwritten at the same size": change_a_digit,
    "emptied": lambda path: path.write_bytes(b""),
    "added to": lambda path: path.write_bytes(path.read_bytes() + b"Buy milk"),
    "folder moved": lambda path: path.parent.rename(path.parent.with_name("moved")),
    "folder deleted": lambda path: shutil.rmtree(path.parent),
    "folder restored": restore_the_folder_from_a_backup,
}


@pytest.mark.parametrize("later", [(), (4, 8)], ids=["after the last line", "in mid-game"])
@pytest.mark.parametrize("accident", ACCIDENTS)
def test_the_path_holds_every_line_and_what_was_found_is_kept_beside_it(path, accident, later):
    umpire = begun(path)
    with umpire.game:
        ACCIDENTS[accident](path)
        found = [path.read_bytes()] if path.exists() else []
        for points in later:
            umpire.do(f"award mi {points}")
            # As it would be found if the program were killed now.
            assert score(shutil.copy(path, path.with_name("now"))) == 2 * points - 1
            with pytest.raises(Unusable, match="open in another Referee"):
                open_game(path)
    assert score(path) == 3 + sum(later)
    assert [file.read_bytes() for file in path.parent.glob("*.replaced-*")] == found
    assert not [*path.parent.glob("*.lock"), *path.parent.glob("*.part-*")]


def test_the_umpire_is_told_once_where_the_other_file_is(path):
    with begun(path).game as game:
        change_a_digit(path)
        (notice,) = game.journal.take_notices()
        assert f"{path}.replaced-1" in notice
        assert game.journal.take_notices() == []


@pytest.mark.parametrize("opened", ["link", "folder-link/game.referee"])
def test_a_link_that_is_pointed_elsewhere_leads_to_the_game_again_and_spares_the_other_file(path, tmp_path, opened):
    begun(path).game.close()
    (other := tmp_path / "other").mkdir()
    (other / path.name).write_bytes(b"another game")
    link, inside = tmp_path / Path(opened).parts[0], path.name if opened == "link" else ""
    link.symlink_to(path.parent / inside)
    with open_game(tmp_path / opened) as game:
        tokens = Tokens(["mi"], game.journal.path, 1).by_side
        link.unlink()
        link.symlink_to(other / inside)
        assert game.send("award mi 4").ok
    assert score(tmp_path / opened) == score(path) == 7
    assert [file.read_bytes() for file in (tmp_path / opened).parent.glob("*.replaced-*")] == [b"another game"]
    assert Tokens(["mi"], tmp_path / opened, 1).by_side == tokens


def test_a_relative_path_stays_where_it_was_opened(path, tmp_path, monkeypatch):
    monkeypatch.chdir(path.parent)
    umpire = begun(Path(path.name))
    with umpire.game:
        monkeypatch.chdir(tmp_path)
        path.unlink()
        umpire.do("award mi 4")
    assert score(path) == 7


def test_two_games_on_hard_links_to_one_file_each_keep_their_own_lines(path):
    umpire, twin = begun(path), path.with_name("twin")
    twin.hardlink_to(path)
    with umpire.game, open_game(twin) as other:
        for _ in range(2):
            assert other.send("award mi 10").ok
            umpire.do("award mi 4")
    assert (score(path), score(twin)) == (11, 23)


def test_a_game_whose_path_another_has_taken_leaves_it_alone_and_is_rescued(path):
    umpire = begun(path)
    shutil.rmtree(path.parent)
    path.parent.mkdir()
    with open_game("shock-force-blank", save=path) as other:
        with umpire.game:
            assert "open in another Referee" in umpire.refused("award mi 4")
        with pytest.raises(Unusable, match="open in another Referee"):
            open_game(path)
        assert other.send("award mi 50").ok
    (rescued,) = saves()
    assert (score(path), score(rescued.path)) == (50, 3)
    assert str(rescued.path) in umpire.game.journal.take_notices()[0]


def test_on_a_full_disk_what_was_found_stays_until_the_game_can_be_written(path, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    umpire = begun(path)
    with umpire.game:
        path.write_bytes(b"found")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", no_space)
            assert "no space left" in umpire.refused("award mi 100")
        assert path.read_bytes() == b"found"
        umpire.do("award mi 4")
    assert score(path) == 7


def test_a_private_save_is_still_private_when_it_is_written_again(path):
    begun(path).game.close()
    path.chmod(0o600)
    with open_game(path):
        path.unlink()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_save_is_read_back_only_when_something_has_touched_it(path, monkeypatch):
    umpire, reads = begun(path), []
    file = umpire.game.journal._file
    calls = {name: getattr(file, name) for name in ("seek", "write", "fileno", "close")}
    monkeypatch.setattr(
        umpire.game.journal, "_file", SimpleNamespace(**calls, read=lambda: reads.append(1) or file.read())
    )
    with umpire.game:
        umpire.do("award mi 4", "award mi 8")
        assert reads == []
        path.touch()
        umpire.do("award mi 16", "award mi 32")
        assert reads == [1]
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("copied", [False, True])
def test_a_new_save_and_its_folder_are_synced(path, tmp_path, monkeypatch, copied):
    begun(tmp_path / "first").game.close()
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    open_game(tmp_path / "first" if copied else "shock-force-blank", save=path).close()
    assert synced == [path.stat().st_ino, path.parent.stat().st_ino]


@pytest.mark.parametrize(("error", "saved"), [(0, True), (errno.ENOTSUP, True), (errno.EIO, False)])
def test_on_macos_the_drive_is_told_to_empty_its_cache(path, monkeypatch, error, saved):
    asked = []

    def control(descriptor, request):
        asked.append(request)
        if error:
            raise OSError(error, os.strerror(error))

    with begun(path).game as game, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC=51))
        assert (game.send("award mi 4").ok, asked) == (saved, [51])
