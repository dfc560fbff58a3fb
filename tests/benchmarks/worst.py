"""The slowest line on each awkward table, at the usual size and at ten times that.

It measures CPU time, from sending a line to having the view that the screen would draw.
"""

import gc
import time

from referee.common.collector import collect_seldom
from referee.game.overlay import overlay_of
from tests.benchmarks.worst_tables import TABLES


def timed(game, line):
    start = time.process_time()
    if line.startswith("overlay"):
        assert overlay_of(game, line.split()[1])
    else:
        game.send(line)
        assert game.view.models
    return time.process_time() - start


def times_of(game, lines):
    """Each line, then the default answer to any question that is left, and then `undo`, back to where it began."""
    before = game.position.table
    for line in lines:
        if game.question or not line.startswith("="):
            yield timed(game, line), line
    while game.question:
        yield timed(game, "="), f"= after {lines[0]}"
    for _ in lines:
        if game.position.table.models != before.models or game.position.table.turn != before.turn:
            yield timed(game, "undo"), f"undo after {lines[0]}"
    assert game.position.table.models == before.models, lines


def slowest(trial):
    assert trial.game.view.models
    gc.collect()
    sequences = ((lines,) if isinstance(lines, str) else lines for lines in trial.lines)
    return max(timing for lines in sequences for timing in times_of(trial.game, lines))


def measure():
    collect_seldom()
    for ruleset, tables in TABLES.items():
        for table in tables:
            for times in (1, 10):
                seconds, line = slowest(table(times))
                yield f"{ruleset}, {table.__name__}, x{times}", f"{seconds:.2f} s: {line[:40]}"
