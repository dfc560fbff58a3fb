"""Jobs that meet a closed pipe, a full disk, or a folder or a name that cannot be used."""

import errno
import io
import os
import sys
from pathlib import Path

import pytest

from referee.cli.main import main

BLANK = "shock-force-blank"
JOBS = ["list", "odds 3d6 2d6", "schema", f"check {BLANK}", f"print {BLANK}", f"new mine --from {BLANK}", "--help"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


class Blocked(io.StringIO):
    def __init__(self, code):
        super().__init__()
        self.code = code

    def write(self, text):
        if not isinstance(text, str):
            raise TypeError
        if text:
            raise OSError(self.code, os.strerror(self.code))
        return 0


def status_of(job, monkeypatch, **streams):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["referee", *job.split()])
        for name in ("stdin", "stdout", "stderr"):
            patch.setattr(sys, name, streams.get(name, getattr(sys, name)))
        with pytest.raises(SystemExit) as stop:
            main()
    return stop.value.code


@pytest.mark.parametrize("job", JOBS)
def test_a_closed_pipe_ends_any_job_quietly(job, monkeypatch, capsys):
    assert (status_of(job, monkeypatch, stdout=Blocked(errno.EPIPE)), capsys.readouterr().err) == (1, "")


def test_output_to_a_full_disk_is_not_called_a_fault_of_the_program(monkeypatch, capsys):
    assert status_of("list", monkeypatch, stdout=Blocked(errno.ENOSPC)) == 2
    assert "Cannot write the output: no space left" in capsys.readouterr().err


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("job", ["", f"play {BLANK}"])
@pytest.mark.parametrize("redirected", [{"stdin": io.StringIO()}, {"stdin": None}, {"stdout": io.StringIO()}])
def test_the_screen_says_that_it_needs_a_terminal(job, redirected, monkeypatch, home):
    streams = {"stdin": Terminal(), "stdout": Terminal(), "stderr": Terminal()} | redirected
    assert status_of(job, monkeypatch, **streams) == 2
    assert ("needs a terminal" in streams["stderr"].getvalue(), home.exists()) == (True, False)


def test_a_data_folder_that_cannot_be_read_leaves_the_bundled_games(referee, monkeypatch):
    def forbidden(folder, pattern):
        raise PermissionError(errno.EACCES, "Permission denied", str(folder))

    monkeypatch.setattr(Path, "glob", forbidden)
    assert "vip-hunt" in referee("list").out
    assert referee("run", BLANK, "--save", "game", typed=b"note Fine\n").status == 0


def test_a_folder_that_cannot_be_written_to_is_named_with_the_cure(referee, monkeypatch):
    def read_only(path, flags, *more, **named):
        raise OSError(errno.EROFS, "Read-only file system", str(path))

    referee("run", BLANK, "--save", "game")
    before = Path("game").read_bytes()
    monkeypatch.setattr(os, "open", read_only)
    for arguments in (["game"], [BLANK, "--save", "other"]):
        result = referee("run", *arguments, typed=b"note Lost\n")
        assert (result.status, "read-only file system. Use --save" in result.err) == (2, True)
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == {"game": before}


@pytest.mark.parametrize(
    "job", [f"run {BLANK} --save NUL", f"print {BLANK} -o con.html", f"new aux.toml --from {BLANK}"]
)
def test_a_name_that_windows_keeps_for_a_device_is_refused(referee, job):
    result = referee(*job.split())
    assert (result.status, "Windows keeps" in result.err, list(Path().iterdir())) == (2, True, [])


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no control character in a file's name")
def test_no_control_character_reaches_the_output(referee, home):
    (home / "saves").mkdir(parents=True)
    save = home / "saves" / "odd\x1b]0;x\x07.referee"
    said = referee("run", BLANK, "--save", save, typed=b"add a trooper 5,5\ntitle a A\x1b[2JB\x07\nstate\n").out
    save.write_bytes(save.read_bytes() + b"{")
    said += referee("list").out + referee("run", save).err
    assert ("A [2JB" in said, said.count("odd ]0;x")) == (True, 2)
    assert said.replace("\n", "").isprintable()
