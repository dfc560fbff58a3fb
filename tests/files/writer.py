"""Writes and opens files as a scenario writer would."""

from pathlib import Path

from referee.files.scenarios import check_file, read_scenario
from tests.umpire import Umpire

SAMPLES = Path(__file__).parent / "samples" / "format-1"
HEADER = 'ruleset = "shock-force"\n'
"""Line 1 of every file, so that a test's own text starts on line 2."""


class Writer:
    def __init__(self, folder):
        self.folder = folder

    def file(self, text, name="mine.toml"):
        path = self.folder / name
        path.write_text(HEADER + text, encoding="utf-8")
        return path

    def faults(self, text):
        return check_file(self.file(text))

    def fault(self, text):
        (fault,) = self.faults(text)
        return fault

    def state(self, text):
        return read_scenario(self.file(text)).state

    def umpire(self, rules, game="shock-force-blank", **arguments):
        return Umpire(game, rules=[self.file(rules, "rules.toml")], **arguments)

    def book(self, rules):
        return self.umpire(rules).game.ruleset.book
