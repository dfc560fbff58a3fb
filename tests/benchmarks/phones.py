"""Phones under load, and whole turns played by touch.

The game runs as `referee run` in a process of its own, with a save. Eight phones each make an order every two
seconds: a tap, a drag, and then the line. That is many times the pace of a real table. The watching pages are
readers of the stream.
"""

import json
import os
import random
import re
import select
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPException
from pathlib import Path

from referee import open_game
from referee.web.serving import Pages
from tests.benchmarks.pages import PAGES, open_stream, summary
from tests.benchmarks.terminal import processor_time
from tests.browser import chromium
from tests.web.clients import post, view
from tests.web.touch import SMALL_PHONE, TABLET, TOUCH, Thumb, play_a_turn

PHONES, SECONDS, PAUSE = 8, 25, 2.0
_WATCHED = ("public", "mi", "bugs", "umpire")
_ALLOWED = ("--allow", "mi", "--allow", "bugs", "--allow", "umpire")


@contextmanager
def running(save):
    """Free play, so that any phone may order at any time. It has 20 troopers, and 140 bugs of which 60 are buried."""
    lines = ["set opportunity-fire off", "/hole h1 10,44", "/hole h2 60,44", "/tunnel h1 h2"]
    lines += [f"add m{n} squad {10 + 15 * n},6; swarm w{n} 12 4 4 {10 + 15 * n},34" for n in range(PHONES // 2)]
    lines += [*(f"/swarm x{n} 12 4 4" for n in range(3)), "next", "links"]
    command = [sys.executable, "-m", "referee", "run", "dirtside-blank", "--json", "--port", "0", "--save", save]
    with subprocess.Popen(
        [*command, *_ALLOWED], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as laptop:
        try:
            print("\n".join(lines), file=laptop.stdin, flush=True)
            replies = [json.loads(laptop.stdout.readline()) for _ in lines]
            assert all(reply["ok"] for reply in replies), replies
            yield laptop, replies[-1]["data"]["links"]
        finally:
            laptop.kill()


class Load:
    def __init__(self, links):
        self.links, self.over = links, threading.Event()
        self.touches, self.replies, self.acknowledged = [], [], []
        self.changes = []
        """When each accepted line was sent, its side, and how many entries that side had heard by its reply."""
        self.boards = [[] for _ in range(PAGES)]
        """For each page, when each board arrived, and how many entries it had heard."""

    def timed(self, times, link, end, **body):
        start = time.perf_counter()
        reply = post(link, end, **body)
        times.append(1000 * (time.perf_counter() - start))
        return start, reply

    def phone(self, number):
        side, unit = ("mi", f"m{number // 2}") if number % 2 else ("bugs", f"w{number // 2}")
        link, luck = self.links[side], random.Random(number)
        spot = (10 + 15 * (number // 2), 6 if side == "mi" else 34)
        with suppress(OSError, HTTPException, ValueError):
            for order in range(10_000):
                if self.over.wait(luck.uniform(0, 2 * PAUSE)):
                    return
                self.timed(self.touches, link, "gestures", points=[spot], finger=2)
                self.timed(self.touches, link, "gestures", points=[spot, (spot[0], spot[1] + 1)], held=f"{unit}.1")
                line, id = f"move {unit} 1{'ns'[order % 2]}", f"{number}-{order}"
                start, reply = self.timed(self.replies, link, "lines", line=line, id=id)
                if not reply["ok"]:
                    assert post(self.links["umpire"], line="next")["ok"]
                    continue
                self.acknowledged.append(json.dumps([side, id]))
                self.changes.append((start, side, reply["step"] // 1_000_000))

    def watch(self):
        links = [self.links[name] for name in _WATCHED]
        streams = [open_stream(links[number % len(links)]) for number in range(PAGES)]
        unread = dict.fromkeys(streams, b"")
        with suppress(OSError):
            while not self.over.is_set():
                for stream in select.select(streams, [], [], 0.1)[0]:
                    *events, unread[stream] = (unread[stream] + stream.recv(1 << 20)).split(b"\n\n")
                    for step in filter(None, (re.search(rb'data-step=\\"(\d+)', event) for event in events)):
                        self.boards[streams.index(stream)].append((time.perf_counter(), int(step[1]) // 1_000_000))
        for stream in streams:
            stream.close()

    def update_times(self):
        """The public hears the same new entries as the M.I., and the umpire as the Bugs, so they are timed alike."""
        first = {link: self.boards[number][0][1] for number, link in enumerate(_WATCHED)}
        arrivals = (
            (start, next((at for at, heard in boards if heard - boards[0][1] >= count - first[side]), None))
            for start, side, count in self.changes
            for number, boards in enumerate(self.boards)
            if (number % len(_WATCHED) < 2) == (side == "mi")
        )
        return [1000 * (at - start) for start, at in arrivals if at]


def resident_megabytes(process):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(process.pid)])) / 1024


def measure():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REFEREE_HOME"], save = folder, Path(folder, "game.referee")
        with running(save) as (laptop, links), ThreadPoolExecutor(PHONES + 1) as threads:
            load, memory = Load(links), []
            jobs = [threads.submit(load.watch)]
            for link in _WATCHED[1:]:
                # As a page does when it opens.
                post(links[link], "gestures")
            while not (all(load.boards) or jobs[0].done()):
                time.sleep(0.1)
            worked = -processor_time(laptop)
            jobs += [threads.submit(load.phone, number) for number in range(PHONES)]
            for _ in range(SECONDS):
                time.sleep(1)
                memory.append(resident_megabytes(laptop))
            worked += processor_time(laptop)
            laptop.kill()
            load.over.set()
            for job in jobs:
                job.result()
        with open_game(save):
            kept = {json.loads(line).get("receipt") for line in save.read_bytes().splitlines()}
        yield "The reply to a line", summary(load.replies)
        yield "The panel for a tap or a drag", summary(load.touches)
        yield f"From a line to the update of each of {PAGES} pages", summary(load.update_times())
        yield "Processor time for an order, with its panels and updates", f"{1000 * worked / len(load.replies):.0f} ms"
        yield "Memory", f"{max(memory):.0f} MB"
        yield f"Lost when killed, of {len(load.acknowledged)} acknowledged lines", len(set(load.acknowledged) - kept)


def turns():
    """Every unit that is ready is given an order, by the plain player of the browser tests."""
    with chromium() as browser:
        for scenario, alone in (("vip-hunt", False), ("bug-hunt", False), ("badlands", False), ("vip-hunt", True)):
            with open_game(scenario, seed=2) as game, ExitStack() as open_pages:
                pages, holders = Pages(game), ["umpire"] if alone else list(game.view.sides)
                game.send("; ".join(f"allow {holder}" for holder in holders))
                pages.start(port=0)
                links, thumbs = pages.running().links, {}
                for holder in holders:
                    width, height = TABLET if alone else SMALL_PHONE
                    page = open_pages.enter_context(
                        browser.new_page(viewport={"width": width, "height": height}, **TOUCH)
                    )
                    page.goto(links[holder])
                    thumbs[holder] = Thumb(page)
                # Set-up, and then two turns.
                played = [
                    play_a_turn(game, thumbs, lambda link, links=links: view(links[link])["step"]) for _ in range(3)
                ]
                lines = [line for turn in played for line in turn]
                typed = [line for line in lines if ": " not in line]
                who = "the umpire's page" if alone else "two phones"
                yield (
                    f"Two turns of {scenario}, by {who}",
                    f"{len(lines) - len(typed)} lines; the laptop typed {sorted(set(typed))}",
                )
