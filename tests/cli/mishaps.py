"""Runs `referee` with a mishap, which the environment names, in some of the simulated games."""

import multiprocessing
import os
import signal
import time
from pathlib import Path

from referee.bots import simulation
from referee.cli.main import main

play_game = simulation.play_game


def with_mishap(trial, seed):
    mishap, folder = os.environ["MISHAP"], Path(os.environ["MISHAP_FOLDER"])
    again = (folder / str(seed)).exists()
    (folder / str(seed)).touch()
    if seed == 1 and (mishap == "always dies" or (mishap == "dies once" and not again)):
        os.kill(os.getpid(), signal.SIGKILL)
    if seed in (1, 4) and mishap == "never ends":
        time.sleep(600)
    return play_game(trial, seed)


# A worker that is not forked imports this file too.
simulation.play_game = with_mishap

if __name__ == "__main__":
    # A test run that was started in the background passes on its deafness to Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method(os.environ["START_METHOD"])
    main()
