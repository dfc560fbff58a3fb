"""How fast the players' pages are, and what they cost the umpire.

An update is timed from the start of a command to the frame after the one that draws it, in Chromium at TV size.
A command is timed through `Game.send`, saved but with no table screen. The other pages are read by a second process.
"""

import multiprocessing
import os
import select
import socket
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from referee import open_game
from referee.web.serving import Pages
from tests.browser import TV, chromium

COMMANDS, PAGES = 60, 30
UNHURRIED, HURRIED = 0.25, 0.005
"""Seconds between commands. In a hurry, they run while the pages are being drawn."""

_NOTE_EACH_PAINT = """
window.painted = 0;
new MutationObserver(() => requestAnimationFrame(() => requestAnimationFrame(() => (painted = Date.now()))))
  .observe(document.getElementById("table"), { childList: true });
"""


def crowded_game(save):
    """Bug Hunt on turn 1, with six more swarms on the surface."""
    game = open_game("bug-hunt", seed=7, save=save)
    for line in [*(f"add x{number} swarm {8 + number * 11},24" for number in range(6)), "next"]:
        assert game.send(line).ok, line
    return game


def open_stream(link):
    address, line = urlsplit(link), socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    line.connect((address.hostname, address.port))
    line.sendall(f"GET {address.path}?live HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return line


def read_pages(links, ready):
    lines = [open_stream(links[number % len(links)]) for number in range(PAGES)]
    ready.set()
    while True:
        for line in select.select(lines, [], [])[0]:
            if not line.recv(1 << 20):
                return


@contextmanager
def crowd(links):
    """Pages that keep up, and one that never reads."""
    spawn = multiprocessing.get_context("spawn")
    ready = spawn.Event()
    readers = spawn.Process(target=read_pages, args=(links, ready))
    readers.start()
    try:
        with open_stream(links[0]):
            ready.wait()
            yield
    finally:
        readers.terminate()
        readers.join()


def send(game, number):
    assert game.send(f"place a 10,{4 + number % 2}").ok


def command_times(game, pause):
    times = []
    for number in range(COMMANDS):
        time.sleep(pause)
        start = time.perf_counter()
        send(game, number)
        times.append(1000 * (time.perf_counter() - start))
    return times


def update_times(game, page):
    times = []
    for number in range(COMMANDS):
        time.sleep(UNHURRIED)
        start = 1000 * time.time()
        send(game, number)
        page.wait_for_function("start => painted > start", arg=start, polling=100)
        times.append(page.evaluate("painted") - start)
    return times


def summary(times):
    return f"median {median(times):.0f} ms, 95th percentile {quantiles(times, n=20)[-1]:.0f} ms"


def measure():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        os.environ["REFEREE_HOME"] = folder
        with crowded_game(Path(folder, "game.referee")) as game:
            yield f"A command with {len(game.view.models)} models, not serving", summary(command_times(game, UNHURRIED))
            pages = Pages(game)
            pages.start(port=0)
            links, crowded = list(pages.running().links.values()), f"{PAGES} pages and a stuck client"
            with crowd(links):
                yield f"A command, with {crowded}", summary(command_times(game, UNHURRIED))
                yield "The same, in a hurry", summary(command_times(game, HURRIED))
            page = browser.new_page(viewport={"width": TV[0], "height": TV[1]})
            page.goto(links[0])
            page.evaluate(_NOTE_EACH_PAINT)
            yield "An update of one page", summary(update_times(game, page))
            with crowd(links):
                yield f"The same, with {crowded}", summary(update_times(game, page))
