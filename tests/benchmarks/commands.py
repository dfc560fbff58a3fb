"""How long a command takes, saved and redrawn: python -m tests.benchmarks.commands [RULESET]

Runs `referee play` in a pseudo-terminal, so it needs Linux or macOS. Each command is timed from the Enter
key to the last byte of the repainted screen: once with a typist's pause before Enter, in which the program works
ahead, and once with none.
"""

import fcntl
import os
import platform
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path
from statistics import median, quantiles

from referee import open_game

COMMANDS, SIZE = 300, (120, 40)
QUIET = 0.12
"""The screen is taken to be finished once it has sent nothing for this many seconds."""


def vip_hunt(save):
    """VIP Hunt on turn 1, with the platoon on reserve in mid-table and bugs to make up 150 models."""
    game = open_game("vip-hunt", seed=7, save=save)
    lines = ["next", "=", *(f"place {unit} 22,{y}" for unit, y in zip("abcd", (38, 31, 17, 9), strict=True))]
    for line in [*lines, *(f"reserve {unit}" for unit in "abcd")]:
        game.send(line)
    for number in range(100):
        if len(game.view.models) < 150:
            game.send(f"add x{number} warriors {40 + number % 5 * 7},{4 + number // 5 * 5.5}")
    while len(game.view.models) > 150:
        game.send(f"remove {game.view.models[-1].name}")
    return game


def bug_hunt(save):
    """Bug Hunt's table on turn 1, with 25 suits and 200 bugs, all on the surface and within a move or two."""
    game = open_game("bug-hunt", seed=7, save=save)
    lines = ["set turns 0", "remove g", *(f"remove w{number}" for number in range(1, 11))]
    lines += [f"add x{number} swarm {8 + number % 5 * 14},{22 + number // 5 * 9}" for number in range(10)]
    for line in [*lines, "next"]:
        assert game.send(line).ok, line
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
        for unit in game.view.units:
            alive = {model.name for model in game.view.models}
            enemies = [model for model in game.view.models if model.side != unit.side]
            orders(send, unit, min(enemies, key=lambda model: model.at.distance(unit.models[0].at)).unit)
            if lost := sorted(alive - {model.name for model in game.view.models}):
                send(f"revive {','.join(lost)}")
        send("next")
    return lines[:COMMANDS]


def last_output(terminal, *, within=5.0):
    """When the program last wrote before falling quiet."""
    last = None
    while select.select([terminal], [], [], QUIET if last else within)[0]:
        os.read(terminal, 1 << 16)
        last = time.perf_counter()
    return last


def time_on_screen(save, lines, *, pause):
    terminal, program_end = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", SIZE[1], SIZE[0], 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
    streams = {"stdin": program_end, "stdout": program_end, "stderr": program_end}
    with subprocess.Popen([sys.executable, "-m", "referee", "play", save], env=environment, **streams) as program:
        while last_output(terminal, within=2):
            pass
        times = []
        for line in lines:
            os.write(terminal, line.encode() + b"x" * (not pause))
            last_output(terminal)
            start = time.perf_counter()
            # Rubbing out a stray letter along with Enter leaves no time to work ahead.
            os.write(terminal, b"\r" if pause else b"\x7f\r")
            times.append((last_output(terminal) - start) * 1000)
        program.terminate()
    return times


TABLES = {"shock-force": (vip_hunt, shock_force_orders), "dirtside": (bug_hunt, dirtside_orders)}


def measure(name, *, pause):
    set_up, orders = TABLES[name]
    with tempfile.TemporaryDirectory() as folder:
        save, rehearsal = Path(folder, "timed.referee"), Path(folder, "rehearsal.referee")
        set_up(save).close()
        with open_game(save, save=rehearsal, view="public") as game:
            models = len(game.view.models)
            lines = rehearse(game, orders)
        times = time_on_screen(save, lines, pause=pause)
        with open_game(save, view="public") as played:
            assert played.log[-1].text in [entry.text for entry in game.log], "the screen played another game"
            assert sum(entry.tone == "order" for entry in played.log) > COMMANDS * 0.8
    slowest = sorted(zip(times, lines, strict=True), reverse=True)[:5]
    print(
        f"{name}: {len(times)} commands, {models} models or more, {SIZE[0]}x{SIZE[1]}, {'a' if pause else 'no'} pause"
    )
    print(f"  median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms")
    print("  slowest:", ", ".join(f"{line} ({ms:.0f} ms)" for ms, line in slowest))


if __name__ == "__main__":
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for table in sys.argv[1:] or TABLES:
        measure(table, pause=True)
        measure(table, pause=False)
