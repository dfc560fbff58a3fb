"""From starting Python to the first frame, against a bare Textual app."""

import tempfile
import time
from statistics import median

from tests.benchmarks.terminal import in_a_terminal, wait_for

RUNS = 9
BARE = """
from textual.app import App
from textual.widgets import Label

class Bare(App):
    def compose(self):
        yield Label("first frame")

Bare().run()
"""
PROGRAMS = {
    "A bare Textual app": (["-c", BARE], "first frame"),
    "VIP Hunt": (["-m", "referee", "play", "vip-hunt"], "bunker"),
    "Bug Hunt": (["-m", "referee", "play", "bug-hunt"], "ridge"),
    "Diversion": (["-m", "referee", "play", "diversion"], "╲"),
}
"""Each with something that only its map shows."""


def first_frame(arguments, word):
    with tempfile.TemporaryDirectory() as home:
        start = time.perf_counter()
        with in_a_terminal(*arguments, REFEREE_HOME=home) as (terminal, _):
            wait_for(terminal, word)
            return time.perf_counter() - start


def measure():
    """They take turns, so that a busy moment slows them all alike."""
    rounds = [[first_frame(*program) for program in PROGRAMS.values()] for _ in range(RUNS)]
    times = [median(each) for each in zip(*rounds, strict=True)]
    for name, seconds in zip(PROGRAMS, times, strict=True):
        yield name, f"{seconds:.2f} s: {seconds / times[0]:.1f} times the bare app's"
