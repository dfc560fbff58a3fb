"""The program as another program sees it."""

import json
import os
import select
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from subprocess import PIPE
from threading import Timer

import pytest

from referee import Unusable, open_game

BLANK = "shock-force-blank"


@contextmanager
def running(*arguments, python=(), **environment):
    command = [sys.executable, *python, "-m", "referee", *map(str, arguments)]
    environment = {**os.environ, "PYTHONUNBUFFERED": "", **environment}
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as process:
        # An unflushed reply would otherwise hang the test instead of failing it.
        watchdog = Timer(60, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()


def say(process, line):
    process.stdin.write(line.encode() + b"\n")
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def test_the_published_exchange():
    with running("run", BLANK, "--dice", "table", "--json") as process:

        def accepted(line):
            reply = say(process, line)
            assert reply["ok"] is True, reply
            return reply

        def models():
            return [model["name"] for model in accepted("state")["data"]["models"]]

        accepted("add a commander 10,10")
        accepted("add w1 warrior 18,10")
        sight = accepted("sight a.1 w1.1")["data"]
        assert sight.items() >= {"distance": 8.0, "visible": True, "cover": False}.items()
        assert round(accepted("odds a.1 w1.1")["data"]["kill"], 5) == 0.62219
        question = accepted("fire a w1")["question"]
        assert question["text"]
        slip = say(process, "= 7 5 2 1 v 4 4 4")
        assert (slip["ok"], slip["question"]) == (False, question)
        assert accepted("= 6 5 2 1 v 4 4 4")["question"] is None
        assert models() == ["a.1"]
        assert accepted("undo")["question"] is None
        assert models() == ["a.1", "w1.1"]
        assert (process.communicate(), process.returncode) == ((b"", b""), 1)


def test_a_save_has_one_program_at_a_time_and_survives_its_being_killed_mid_question(tmp_path):
    save = tmp_path / "game"
    with running("run", BLANK, "--dice", "table", "--json", "--save", save) as process:
        asked = say(process, "add a commander 10,10; add w1 warrior 18,10; fire a w1")["question"]["text"]
        with pytest.raises(Unusable, match="open in another Referee"):
            open_game(save)
        process.kill()
    with open_game(save) as game:
        assert (game.question.text, game.notices) == (asked, [])
        assert game.send("= 13 v 12").ok
        assert [model.name for model in game.view.models] == ["a.1"]


def test_a_closed_pipe_ends_the_run_quietly():
    with running("run", BLANK, "--json") as process:
        say(process, "state")
        process.stdout.close()
        process.stdin.write(b"help\n" * 5)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize("arguments", [["run", BLANK], ["list"], ["odds", "3d6", "2d6"]], ids=" ".join)
def test_jobs_without_a_screen_never_import_textual(arguments):
    with running(*arguments, python=["-X", "importtime"]) as process:
        report = process.communicate(b"help\nstate\n")[1].decode()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert (process.returncode, "click" in imported, "textual" in imported) == (0, True, False)


def test_any_letters_are_saved_and_loaded_whatever_the_locale(tmp_path):
    python = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    with running("run", BLANK, "--save", tmp_path / "game", python=python, **locale) as process:
        _, errors = process.communicate("\ufeffadd şö trooper 5,5\nnote Köşe 9″\n".encode())
    assert (process.returncode, errors) == (0, b"")
    with running("run", tmp_path / "game", "--json", python=python, **locale) as process:
        assert say(process, "state")["data"]["models"][0]["name"] == "şö.1"
        assert "Köşe 9″" in say(process, "undo")["text"]


def test_the_main_jobs_need_nothing_that_windows_lacks_and_write_any_letters_whatever_the_locale(tmp_path):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "cp1252"}
    environment = {**os.environ, **locale, "PYTHONPATH": str(Path(__file__).parents[2])}
    python = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    done = subprocess.run(
        [*python, "-m", "tests.cli.on_windows"], cwd=tmp_path, env=environment, capture_output=True, timeout=120
    )
    assert done.returncode == 0, done.stderr.decode("cp1252")
    assert b'K\xf6se 9"' in done.stdout
    written = ["copy.toml", "game-report.html", "game-sheets.html", "table.toml", "table.toml.bak"]
    assert {path.name for path in tmp_path.iterdir()} - {"home"} == {*written, "game", "game.damaged-1", "typed"}
    for name in written:
        assert "Köşe 9″" in (tmp_path / name).read_text(encoding="utf-8"), name
    with open_game(tmp_path / "game") as game:
        assert game.view.models[0].at == (9, 9)


@pytest.mark.skipif(os.name == "nt", reason="It needs a pseudo-terminal")
def test_the_screen_reads_and_draws_in_the_terminals_own_encoding(tmp_path):
    terminal, far_end = os.openpty()
    command = [sys.executable, "-m", "referee", "play", BLANK, "--save", tmp_path / "game"]
    environment, shown = {**os.environ, "PYTHONIOENCODING": "latin-1", "NO_COLOR": "1"}, b""
    with subprocess.Popen(command, stdin=far_end, stdout=far_end, stderr=far_end, env=environment) as process:
        try:
            for awaited, typed in [(b"Set it to UTF-8", b"note caf\xe9\r"), (b"* Note: caf\xe9", b"quit\r")]:
                while awaited not in shown:
                    assert select.select([terminal], [], [], 30)[0], shown[-2000:]
                    shown += os.read(terminal, 65536)
                os.write(terminal, typed)
            while process.poll() is None:
                if select.select([terminal], [], [], 0.02)[0]:
                    shown += os.read(terminal, 65536)
        finally:
            process.kill()
            os.close(terminal)
            os.close(far_end)
    assert (process.returncode, b"Traceback" in shown) == (0, False)
    with open_game(tmp_path / "game") as game:
        assert game.log[-1].text == "Note: café"
