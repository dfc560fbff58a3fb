"""Plays VIP Hunt to its end with an installed `referee`, opens the save on the screen, and makes each page."""

import asyncio
import json
import subprocess
import sys
import urllib.request
from pathlib import Path

import referee
from referee.tui.app import RefereeApp

assert "site-packages" in referee.__file__, f"this is the checkout, not the wheel: {referee.__file__}"

command = [sys.argv[1], "run", "vip-hunt", "--seed", "1", "--json", "--save", "game.referee"]
with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as program:

    def send(line):
        print(line, file=program.stdin, flush=True)
        reply = json.loads(program.stdout.readline())
        assert reply["ok"], reply["text"]
        return reply

    while not (reply := send("state"))["data"]["over"]:
        send("=" if reply["question"] else "next")
assert program.returncode == 0
assert reply["data"]["turn"] == 15


async def look():
    with referee.open_game("game.referee") as game:
        async with RefereeApp(game).run_test() as pilot:
            await pilot.pause()
            assert "GAME OVER" in pilot.app.screen.title_bar.render_line(0).text


asyncio.run(look())
for job in (["print", "bug-hunt"], ["report", "game.referee"], ["simulate", "tutorial", "--games", "2"]):
    subprocess.run([sys.argv[1], *job, "-o", "page.html"], check=True)
    assert "<svg" in Path("page.html").read_text(encoding="utf-8")
serving = [sys.argv[1], "run", "bug-hunt", "--json", "--port", "0"]
with subprocess.Popen(serving, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as program:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    assert b"<svg" in direct.open(send("links")["data"]["links"]["bugs"]).read()
print("The installed wheel played VIP Hunt:", reply["data"]["result"])
