"""The command lines of `referee print` and `referee report`."""

import errno
import json
from pathlib import Path

import pytest

from tests.sheets.reading import source
from tests.umpire import Umpire


@pytest.fixture(autouse=True)
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    umpire = Umpire(save="game.referee")
    with umpire.game:
        umpire.do("note Kept", "note Torn")
    return Path("game.referee")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("print game.referee -o nowhere/sheets.html", "Choose a folder that exists"),
        ("report game.referee -o nowhere/report.html", "Choose a folder that exists"),
        ("print game.referee -o game.referee", "is not a web page"),
        ("report game.referee -o game.referee", "is not a web page"),
        ("print game.referee -o .", "is a folder"),
        ("print game.referee --view martians", "martians"),
        ("print shock-force-blank --view martians", "martians"),
        ("report game.referee --view martians", "martians"),
        ("print game.referee --seed 1", "Leave out --seed"),
        ("print nothing-of-the-kind", "nothing-of-the-kind"),
        ("report vip-hunt", "vip-hunt is not a saved game"),
    ],
)
def test_a_bad_argument_gives_one_message_and_writes_nothing(referee, save, arguments, message):
    before = save.read_bytes()
    done = referee(*arguments.split())
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
    assert (save.read_bytes(), list(Path().glob("**/*.html"))) == (before, [])


@pytest.mark.parametrize(("job", "name"), [("print", "game-sheets.html"), ("report", "game-report.html")])
def test_the_page_is_named_after_the_game_and_replaces_an_earlier_one(referee, save, job, name):
    Path(name).write_text("<!DOCTYPE html>Earlier", encoding="utf-8")
    assert json.loads(referee(job, save, "--json").out) == {"path": name}
    assert "Note: Kept" in source(Path(name))


@pytest.mark.parametrize("job", ["print", "report"])
def test_a_damaged_save_is_used_up_to_its_last_whole_step(referee, save, job):
    save.write_bytes(torn := save.read_bytes()[:-20])
    done = referee(job, save, "-o", "page.html")
    assert (done.status, done.err) == (0, "The save is damaged, and 1 line at its end could not be used.\n")
    assert ("Kept" in source(Path("page.html")), "Torn" in source(Path("page.html"))) == (True, False)
    assert save.read_bytes() == torn


def test_a_full_disk_leaves_the_earlier_page_whole(referee, save, monkeypatch):
    def fill_the_disk(path, *arguments, **named):
        path.write_bytes(b"<!DOCTYPE html>Half")
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("page.html").write_bytes(b"<!DOCTYPE html>Earlier")
    monkeypatch.setattr(Path, "write_text", fill_the_disk)
    assert referee("report", save, "-o", "page.html").status == 2
    assert [page.read_bytes() for page in Path().glob("page*")] == [b"<!DOCTYPE html>Earlier"]
