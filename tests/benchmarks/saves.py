"""How a long game opens, and what it costs in disk and memory.

One process plays VIP Hunt's table to each length in turn, and fresh ones open its save. It needs Linux or
macOS, to read peak memory.
"""

import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import median

from referee import open_game

LENGTHS = (2_000, 20_000)
OPENINGS = 3
SQUADS = dict(zip("abcd", (38, 29, 19, 9), strict=True))
"""Each squad's distance from the south edge."""


def orders(game) -> Iterator[str]:
    """The squads pace to and fro and fire, and the bugs charge them, for ever. Losses are revived."""
    yield from ["set turns 0", "next"]
    for unit, y in SQUADS.items():
        yield from [f"place {unit} 22,{y}", f"add x{unit} warriors 32,{y}"]
    for turn in count():
        for unit, y in SQUADS.items():
            yield from [f"move {unit} 2{'ew'[turn % 2]}!", f"fire {unit} x{unit}!", f"revive x{unit}"]
            yield from [f"charge x{unit} {unit}!", f"revive {unit}", f"place x{unit} 32,{y}"]


def peak_megabytes() -> float:
    if sys.platform == "darwin":
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    # On Linux, that figure would start from the parent's.
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def play(folder: str) -> dict[int, float]:
    """Leaves a save of each length in the folder, and returns the peak memory at each."""
    peaks, path = {}, Path(folder, "game")
    with open_game("vip-hunt", seed=7, save=path) as game:
        lines = orders(game)
        for length in LENGTHS:
            while game.position.history.steps < length:
                reply = game.send("=" if game.question else next(lines))
                assert "fault of its own" not in reply.text, reply.text
            peaks[length] = peak_megabytes()
            shutil.copy(path, Path(folder, str(length)))
    return peaks


def reopen(path: str) -> dict[str, float]:
    """The time leaves out Python's start-up and the imports, which every game pays alike."""
    start = time.perf_counter()
    with open_game(path) as game:
        seconds = time.perf_counter() - start
        return {"seconds": seconds, "megabytes": peak_megabytes(), "steps": game.position.history.steps}


def in_a_fresh_process(job: str, path: Path):
    command = [sys.executable, "-m", "tests.benchmarks.saves", job, str(path)]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, cwd=Path(__file__).parents[2]).stdout)


def damaged(path: Path) -> Path:
    """A copy in which a line near the end has been repeated."""
    lines = path.read_bytes().splitlines(keepends=True)
    copy = path.with_suffix(".spoilt")
    copy.write_bytes(b"".join([*lines[:-10], *lines[-11:]]))
    return copy


def measure() -> list[tuple[str, str]]:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        peaks = in_a_fresh_process("play", Path(folder))
        for length in LENGTHS:
            path, steps = Path(folder, str(length)), f"{length:,} steps"
            openings = [in_a_fresh_process("reopen", path) for _ in range(OPENINGS)]
            mending = in_a_fresh_process("reopen", damaged(path))
            assert openings[0]["steps"] >= length > mending["steps"] > length - 20
            rows += [
                (f"Opening a save of {steps}", f"{median(each['seconds'] for each in openings):.2f} s"),
                (f"Opening a damaged save of {steps}", f"{mending['seconds']:.2f} s"),
                (f"Size of a save of {steps}", f"{path.stat().st_size / 1e6:.1f} MB"),
                (f"Peak memory in playing {steps}", f"{peaks[str(length)]:.0f} MB"),
                (f"Peak memory in opening {steps}", f"{max(each['megabytes'] for each in openings):.0f} MB"),
            ]
    return rows


if __name__ == "__main__":
    print(json.dumps({"play": play, "reopen": reopen}[sys.argv[1]](sys.argv[2])))
