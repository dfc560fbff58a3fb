"""Uses an installed `referee` as an umpire would: it plays each ruleset, and opens the screen and every page."""

import asyncio
import json
import subprocess
import sys
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import referee
from referee.tui.app import RefereeApp

assert "site-packages" in referee.__file__, f"this is the checkout, not the wheel: {referee.__file__}"
PROGRAM = sys.argv[1]
CORRECTIONS = {"vip-hunt": "remove h1", "bug-hunt": "remove a", "ogre-mk3": "terrain crater 0101"}
"""A scenario of each ruleset, and a change to its table."""
BOTS_STEPS = 12


@contextmanager
def running(*arguments):
    """Gives a function that sends a line, which must be accepted."""
    command = [PROGRAM, "run", *arguments, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as program:

        def send(line):
            print(line, file=program.stdin, flush=True)
            reply = json.loads(program.stdout.readline())
            assert reply["ok"], f"{line}: {reply['text']}"
            return reply

        yield send
    assert program.returncode == 0


def play_to_the_end():
    with running("vip-hunt", "--seed", "1") as send:
        while not (reply := send("state"))["data"]["over"]:
            send("=" if reply["question"] else "next")
    assert reply["data"]["turn"] == 15


def play_and_serve(scenario, save):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with running(scenario, "--seed", "1", "--save", save, "--port", "0") as send:
        send(CORRECTIONS[scenario])
        send("undo")
        reply = send("bot all")
        for _ in range(BOTS_STEPS):
            reply = send("=" if reply["question"] else "next")
        for link in send("links")["data"]["links"].values():
            with direct.open(link, timeout=30) as page, direct.open(f"{link}?live", timeout=30) as stream:
                assert b"<svg" in page.read()
                assert b"<svg" in stream.readline()


async def look(save):
    with referee.open_game(save) as game:
        app = RefereeApp(game)
        async with app.run_test() as pilot:
            await pilot.pause()
            assert "TURN" in app.screen.title_bar.render_line(0).text
            await pilot.press(*"pages", "enter")
            assert any("▄" in app.screen.panel.render_line(y).text for y in range(app.size.height))
        assert not app.last_fault, app.last_fault


def write_page(*job):
    subprocess.run([PROGRAM, *job, "-o", "page.html"], check=True, stdout=subprocess.DEVNULL)
    assert "<svg" in Path("page.html").read_text(encoding="utf-8")


play_to_the_end()
for scenario in CORRECTIONS:
    save = f"{scenario}.referee"
    play_and_serve(scenario, save)
    asyncio.run(look(save))
    write_page("print", scenario)
    write_page("report", save)
write_page("simulate", "tutorial", "--games", "2")
subprocess.run([PROGRAM, "new", "mine.toml", "--from", "vip-hunt"], check=True, stdout=subprocess.DEVNULL)
with running("mine.toml") as send:
    send("save kept.toml")
subprocess.run([PROGRAM, "check", "kept.toml"], check=True)
subprocess.run([PROGRAM, "odds", "4d6kh3", "3d6"], check=True, stdout=subprocess.DEVNULL)
print("The installed wheel played", ", ".join(CORRECTIONS))
