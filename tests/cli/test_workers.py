"""`referee simulate`, when one of its processes is killed or interrupted."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import PIPE

import pytest

from referee.bots import workers

SIMULATE = ("simulate", "tutorial", "--set", "turns=1", "--games", "4")
with_signals = pytest.mark.skipif(os.name == "nt", reason="It sends signals that Windows lacks")


@contextmanager
def simulating(mishap, folder, *flags, start="fork"):
    command = [sys.executable, Path(__file__).with_name("mishaps.py"), *SIMULATE, "--jobs", "2", *flags]
    environment = {**os.environ, "MISHAP": mishap, "MISHAP_FOLDER": str(folder), "START_METHOD": start}
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, env=environment, start_new_session=True) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def output(process):
    """It ends only when every worker has, as they share the pipes."""
    out, err = process.communicate(timeout=30)
    assert err == b""
    return out.decode()


def wait_for_the_last_game_to_begin(process, folder):
    while not (folder / "4").exists() and process.poll() is None:
        time.sleep(0.02)


@with_signals
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_a_game_whose_worker_dies_is_played_again_with_the_same_result(referee, tmp_path, start):
    with simulating("dies once", tmp_path, "--json", start=start) as process:
        assert json.loads(output(process)) == json.loads(referee(*SIMULATE, "--jobs", 1, "--json").out)


@with_signals
def test_a_game_that_kills_every_worker_is_reported_and_the_rest_are_played(tmp_path):
    with simulating("always dies", tmp_path) as process:
        report = output(process)
    assert "4 games" in report
    assert report.count("could not be finished") == report.count("Seed 1 could not be finished") == 1


@with_signals
def test_ctrl_c_keeps_the_games_that_finished_ahead_of_a_slow_one(tmp_path):
    with simulating("never ends", tmp_path, "--json") as process:
        wait_for_the_last_game_to_begin(process, tmp_path)
        # The game before it is being recorded at this moment.
        time.sleep(0.2)
        os.killpg(process.pid, signal.SIGINT)
        data = json.loads(output(process))
    assert ([game["seed"] for game in data["results"]], data["stopped"]) == ([2, 3], True)


@with_signals
def test_the_workers_end_quietly_when_their_parent_is_killed(tmp_path):
    with simulating("never ends", tmp_path) as process:
        wait_for_the_last_game_to_begin(process, tmp_path)
        process.kill()
        assert output(process) == ""


def test_a_fault_in_a_task_reaches_the_parent():
    with pytest.raises(workers.WorkerError, match="ValueError"):
        list(workers.share_out(int, ["1", "one"], 1))


@pytest.mark.parametrize(("platform", "most"), [("win32", 61), ("linux", 128)])
def test_windows_has_no_more_workers_than_it_can_wait_for(monkeypatch, platform, most):
    monkeypatch.setattr(sys, "platform", platform)
    assert (workers.worker_count(2), workers.worker_count(128)) == (2, most)
