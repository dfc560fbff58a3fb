"""Running a program in a pseudo-terminal, and noticing when it has finished drawing."""

import fcntl
import math
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager

COLUMNS, ROWS = 120, 40
QUIET = 0.12
"""The screen is taken to be finished once it has sent nothing for this many seconds."""


@contextmanager
def in_a_terminal(*arguments, **variables):
    terminal, program_end = pty.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("HHHH", ROWS, COLUMNS, 0, 0))
    environment = {**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor", **variables}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    streams = {"stdin": program_end, "stdout": program_end, "stderr": program_end}
    with subprocess.Popen([sys.executable, *arguments], env=environment, **streams) as program:
        try:
            yield terminal, program
        finally:
            program.kill()
            os.close(terminal)
            os.close(program_end)


def processor_time(program):
    """The seconds that all its threads have worked, which a busy machine hardly changes. Only Linux tells."""
    # This is the clock that clock_getcpuclockid(3) gives, for which Python has no function.
    return time.clock_gettime(~program.pid << 3 | 2) if sys.platform == "linux" else math.nan


def last_output(terminal, *, within=5.0, clock=time.perf_counter):
    """When the program last wrote before falling quiet."""
    last = None
    while select.select([terminal], [], [], QUIET if last else within)[0]:
        os.read(terminal, 1 << 16)
        last = clock()
    return last


def wait_for(terminal, text):
    drawn = b""
    while text.encode() not in drawn:
        assert select.select([terminal], [], [], 30)[0], drawn[-500:]
        drawn += os.read(terminal, 1 << 16)
