"""Runs the main jobs in the current folder, without what Windows lacks and under its rules for open files."""

import asyncio
import importlib
import os
import signal
import socket
import sys
import warnings
from pathlib import Path

MODULES = ["fcntl", "termios", "tty", "pty", "pwd", "grp", "resource", "readline", "curses", "syslog"]
ATTRIBUTES = {
    os: ["fork", "getuid", "geteuid", "getgid", "fchmod", "chown", "statvfs", "fdatasync", "sync", "setsid", "killpg"],
    signal: ["SIGHUP", "SIGPIPE", "SIGKILL", "SIGALRM", "SIGUSR1", "SIGWINCH", "SIGTSTP", "alarm", "setitimer"],
    socket: ["SO_REUSEPORT"],
}
ATTRIBUTES[os] += ["uname", "nice", "pread", "pwrite", "lockf", "sched_getaffinity", "O_DIRECTORY", "O_SYNC"]


def refuse_to_move_open_files(event, arguments):
    if event in ("os.remove", "os.rename"):
        held = {os.path.realpath(link) for link in Path("/proc/self/fd").glob("*")}
        for path in arguments[: 1 + (event == "os.rename")]:
            if os.path.realpath(path) in held:
                raise PermissionError(13, "The file is being used by another process", path)


def referee(*arguments, typed=""):
    from referee.cli.main import main

    Path("typed").write_text(typed, encoding="utf-8")
    with Path("typed").open(encoding="utf-8") as sys.stdin:
        sys.argv = ["referee", *arguments]
        try:
            main()
        except SystemExit as stop:
            return stop.code


async def on_the_screen():
    from referee import open_game
    from tests.screens import terminal

    async with terminal(open_game("game"), (80, 24)) as keyboard:
        await keyboard.enter("serve port 0", "place şö 9,9")


def run_the_jobs():
    set_up = "add şö trooper 5,5\ntitle şö Köşe 9″\nsave table.toml\nsave table.toml!\nnote Lost\n"
    assert referee("run", "shock-force-blank", "--save", "game", typed=set_up) == 0
    Path("game").write_bytes(Path("game").read_bytes()[:-30])
    assert referee("run", "game") == 0
    assert referee("run", "game", "--save", "refused", "--view", "nobody") == 2
    asyncio.run(on_the_screen())
    for job in ("list", "check table.toml", "new copy.toml --from table.toml", "print game", "report game"):
        assert referee(*job.split()) == 0, job
    assert referee("simulate", "tutorial", "--games", "1", "--jobs", "1") == 0


if __name__ == "__main__":
    # These choose their calls by the platform's name, which here is still not Windows.
    for library in ("numpy", "platformdirs"):
        importlib.import_module(library)
    os.environ["TEXTUAL_DRIVER"] = "textual.drivers.headless_driver:HeadlessDriver"
    sys.modules.update(dict.fromkeys(MODULES))
    for module, names in ATTRIBUTES.items():
        for name in names:
            vars(module).pop(name, None)
    # The lock's library says that it has neither platform's own locks.
    warnings.filterwarnings("ignore", "only soft file lock")
    sys.addaudithook(refuse_to_move_open_files)
    run_the_jobs()
