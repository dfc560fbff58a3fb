"""The one benchmark command: python -m tests.benchmarks [NAME...]

With no name, it runs those that measure speed. They need Linux or macOS.
"""

import os
import platform
import sys
from importlib import import_module

SPEED = {
    # First, as its figure for memory covers every process that has run.
    "simulation": "bots.simulation",
    "sight": "sight.measure",
    "commands": "commands.measure",
    "start": "start.measure",
    "saves": "saves.measure",
    "replay": "replay.measure",
    "pages": "pages.measure",
    "phones": "phones.measure",
    "photos": "photos.measure",
    "reading": "reading.measure",
    "worst": "worst.measure",
}
LONG = {
    "balance": "bots.balance",
    "yardstick": "bots.yardstick",
    "drive": "straight_drive.measure",
    "soak": "bots.soak",
    "turns": "phones.turns",
}


def main(names):
    known = SPEED | LONG
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"There is no benchmark called {unknown[0]}. Choose from: {', '.join(known)}.")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in names or SPEED:
        print(f"\n{name}", flush=True)
        module, _, function = known[name].partition(".")
        for label, figure in getattr(import_module(f"tests.benchmarks.{module}"), function)():
            print(f"  {label:<62} {figure}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
