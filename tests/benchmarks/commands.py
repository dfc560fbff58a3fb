"""How long a command takes, saved and redrawn.

Runs `referee play` in a pseudo-terminal. Each command is timed from the Enter key to the last byte of the
repainted screen: with a typist's pause before Enter, in which the program works ahead, or with none.
The program's processor time over the same span is given too, as the figure to compare on a busy machine.
"""

import math
import os
import re
import shutil
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from referee import open_game
from tests.benchmarks.terminal import in_a_terminal, last_output, processor_time

COMMANDS = 200


def vip_hunt(save):
    """VIP Hunt on turn 1, with the platoon on reserve in mid-table and bugs to make up 150 models."""
    game = open_game("vip-hunt", seed=7, save=save)
    lines = ["next", "=", *(f"place {unit} 22,{y}" for unit, y in zip("abcd", (38, 31, 17, 9), strict=True))]
    for line in [*lines, *(f"reserve {unit}" for unit in "abcd")]:
        game.send(line)
    for number in range(100):
        if len(game.view.models) < 150:
            game.send(f"add y{number} warriors {40 + number % 5 * 7},{4 + number // 5 * 5.5}")
    while len(game.view.models) > 150:
        game.send(f"remove {game.view.models[-1].name}")
    return game


def bug_hunt(save, times=1):
    """Bug Hunt's table on turn 1, with 25 suits and 200 bugs, all on the surface and within a move or two.

    So many times that, side by side and one behind another on a bigger table.
    """
    game = open_game("bug-hunt", seed=7, save=save)
    lines = ["set turns 0", "remove g", *(f"remove w{number}" for number in range(1, 11))]
    lines += [f"table {72 * min(times, 3)} {48 * math.ceil(times / 3)}"] * (times > 1)
    for copy in range(times):
        east, north = 72 * (copy % 3), 48 * (copy // 3)
        lines += [f"add m{copy}{n} squad {east + 10 + 13 * n},{north + 3.5}" for n in range(5) if copy]
        lines += [f"add x{copy}{n} swarm {east + 8 + n % 5 * 14},{north + 22 + n // 5 * 9}" for n in range(10)]
    for line in [*lines, "next!"]:
        reply = game.send(line)
        assert reply.ok, reply.text
    return game


def shock_force_orders(send, unit, enemy):
    if unit.side == "bugs":
        send(f"charge {unit.name} {enemy}")
    else:
        send(f"odds {unit.name} {enemy}")
        send(f"fire {unit.name}.mg {enemy}") or send(f"move {unit.name} to lz")
        send(f"reserve {unit.name}")


def dirtside_orders(send, unit, enemy):
    if unit.side == "bugs":
        send(f"charge {unit.name} {enemy}")
    else:
        send(f"odds {unit.name} {enemy}")
        send(f"move {unit.name} to {enemy}")
        send(f"fire {unit.name} {enemy}")
        if any(badge.text in ("shaken", "broken", "routed") for badge in unit.badges):
            send(f"mark {unit.name} confident")


def rehearse(game, orders):
    """Plays on, and returns the accepted lines. Every loss is revived, to keep up the numbers."""
    lines = []

    def send(line):
        reply = game.send(line)
        if reply.ok:
            lines.append(line)
            if game.question:
                send("=")
        return reply.ok

    game.send("view public")
    while len(lines) < COMMANDS:
        # Whatever the size of the game, the same few units act.
        for unit in [unit for unit in game.view.units if not re.fullmatch("[mx][1-9][0-9]", unit.name)]:
            alive = {model.name for model in game.view.models}
            enemies = [model for model in game.view.models if model.side != unit.side]
            orders(send, unit, min(enemies, key=lambda model: model.at.distance(unit.models[0].at)).unit)
            if lost := sorted(alive - {model.name for model in game.view.models}):
                send(f"revive {','.join(lost)}")
        send("next")
    return lines[:COMMANDS]


def time_on_screen(save, lines, *, pause):
    """For each line, its milliseconds by the clock and of processor time."""
    with in_a_terminal("-m", "referee", "play", save) as (terminal, program):

        def clocks():
            return time.perf_counter(), processor_time(program)

        last_output(terminal, within=30)
        while last_output(terminal, within=2):
            pass
        times = []
        for line in lines:
            os.write(terminal, line.encode() + b"x" * (not pause))
            last_output(terminal)
            starts = clocks()
            # Rubbing out a stray letter along with Enter leaves no time to work ahead.
            os.write(terminal, b"\r" if pause else b"\x7f\r")
            ends = last_output(terminal, clock=clocks)
            times.append([(end - start) * 1000 for start, end in zip(starts, ends, strict=True)])
    return times


def time_table(set_up, orders, pauses):
    with tempfile.TemporaryDirectory() as folder:
        set_up(Path(folder, "start")).close()
        with open_game(Path(folder, "start"), save=Path(folder, "rehearsal"), view="public") as game:
            models, lines = len(game.view.models), rehearse(game, orders)
        for pause in pauses:
            save = shutil.copy(Path(folder, "start"), Path(folder, "timed"))
            times = time_on_screen(save, lines, pause=pause)
            with open_game(save, view="public") as played:
                assert played.log[-1].text in [entry.text for entry in game.log], "the screen played another game"
                assert sum(entry.tone == "order" for entry in played.log) > COMMANDS * 0.8
            label = f"{game.ruleset.book.title}, {models} models, {'a' if pause else 'no'} pause before Enter"
            for name, each in zip((label, "  in processor time"), zip(*times, strict=True), strict=True):
                yield name, f"median {median(each):.1f} ms, 95th percentile {quantiles(each, n=20)[-1]:.1f} ms"


def measure():
    yield from time_table(vip_hunt, shock_force_orders, (True, False))
    yield from time_table(bug_hunt, dirtside_orders, (True, False))
    yield from time_table(partial(bug_hunt, times=10), dirtside_orders, (False,))
