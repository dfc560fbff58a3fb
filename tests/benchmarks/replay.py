"""How long a step of a long replay takes to show, from the key to the last byte of the repainted screen."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.benchmarks.commands import bug_hunt, dirtside_orders, rehearse
from tests.benchmarks.terminal import in_a_terminal, last_output, wait_for

STEPS = 2000
RIGHT, LEFT, DOWN, UP, HOME, END = (f"\x1b[{letter}".encode() for letter in "CDBAHF")
KEYS = [*[RIGHT] * 20, END, *[LEFT] * 20, *[UP] * 10, HOME, *[DOWN] * 10, END]


def long_game(save):
    with bug_hunt(save) as game:
        while game.position.history.steps < STEPS:
            rehearse(game, dirtside_orders)
        return game.position.history.steps, len(game.view.models)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        steps, models = long_game(save := Path(folder, "long.referee"))
        start, times = time.perf_counter(), []
        with in_a_terminal("-m", "referee", "replay", save) as (terminal, _):
            wait_for(terminal, "Step")
            yield f"Opening {steps:,} steps with {models} models", f"{time.perf_counter() - start:.1f} s"
            while last_output(terminal, within=1):
                pass
            for key in KEYS:
                start = time.perf_counter()
                os.write(terminal, key)
                times.append((last_output(terminal) - start) * 1000)
    yield "A step, a turn, or a jump to either end", f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"
