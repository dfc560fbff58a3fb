"""Small tables to test on, and arithmetic that owes nothing to the program."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

from pytest import approx  # noqa: PT013

from tests.umpire import Umpire

DIAMETERS = {"warrior": 1.5, "mech": 1.5, "gun": 2, "brain": 3, "tanker": 4, "ship": 8}
POINTS = """
[scoring.mi]
killed = { warrior = 1, tanker = 10, brain = 100 }
evacuated = { trooper = 20, commander = 30, vip = 100 }
[scoring.bugs]
killed = { trooper = 5, commander = 10, vip = 50 }
"""
QUIET_HUNT = ["nothing", "nothing", "shaking 6", "shaking 6", "shaking 5", "shaking 4", "air", "vips"]
QUIET_HUNT += ["nothing", "nothing", "shaking 5", "air", "air", "ship"]
QUIET_RETAKE = ["nothing", "nothing", "mech 6", "mech 6", "mech 5", "shaking 6", "shaking 6", "shaking 5", "air"]
QUIET_RETAKE += ["psychic", "nothing", "mech 4", "shaking 4", "air", "air"]
BEGIN = "next; = 1; = mi"
"""Starts Retake Supply Compound with no reinforcements, and the M.I. to act."""


class Table(Umpire):
    def status(self, model):
        """The words after a model's position in `state`."""
        return self.do(f"state {model}").text.partition(": ")[2].split(", ")

    def dice(self, attack):
        """The attack and defence dice of each shot."""
        return [(shot["attack"], shot["defence"]) for shot in self.ask(f"odds {attack}")["shots"]]

    @property
    def dice_asked(self):
        """The open question's rolls, as a save records them: `a.1>w1.1 3d6 v 3d6`."""
        return self.game.position.history.waiting.asks

    def dice_after(self, *lines):
        self.do(*lines)
        return self.dice_asked

    def chance(self, attack):
        return self.ask(f"odds {attack}")["kill"]

    def sight(self, pair):
        seen = self.ask(f"sight {pair}")
        return "hidden" if not seen["visible"] else "cover" if seen["cover"] else "clear"

    def unit(self, name):
        return {model["name"]: (model["x"], model["y"]) for model in self.state["models"] if model["unit"] == name}

    @property
    def score(self):
        return self.state["score"]["mi"], self.state["score"]["bugs"]

    @property
    def overlaps(self):
        bases = [(m["name"], (m["x"], m["y"]), DIAMETERS.get(m["profile"], 1) / 2) for m in self.state["models"]]
        return [(a, b) for (a, p, r), (b, q, s) in combinations(bases, 2) if math.dist(p, q) < r + s - 2e-3]

    def until(self, words, card="nothing"):
        """Plays on uneventfully until a reply or a question has these words, and returns that reply."""
        for _ in range(200):
            reply = self.do(self._quiet_line(card))
            if words in reply.text or words in (self.question or ""):
                return reply
        raise AssertionError(f"{words!r} never came")

    def _quiet_line(self, card):
        if not self.question:
            return "next"
        answers = {"event card": card, "reinforcements": "1", "Initiative": "mi", "A tanker on": "1"}
        answers |= {"marker go": "1,1", "scatter die": "hit", "A mech on": "1", "A scout patrol": "1"}
        return "= " + next((answer for words, answer in answers.items() if words in self.question), "")

    def play_to_the_end(self):
        """By `next` and the defaults alone. Returns the last reply."""
        for _ in range(600):
            if "game is over" in (reply := self.do("=" if self.question else "next")).text:
                return reply
        raise AssertionError("The game never ended")

    def draw(self, *cards):
        """Plays a quiet turn up to the drawing of each card, and returns the reply to the last."""
        for card in cards:
            if "event card" not in (self.question or ""):
                self.until("event card")
            reply = self.do(f"= {card}")
        return reply


def table(*lines, **arguments):
    """The blank table after these lines."""
    blank = Table(**arguments)
    for line in lines:
        blank.do(line)
    return blank


def scenario(folder, text, *lines, **arguments):
    """A scenario with turns and initiative, in set-up after these lines."""
    path = folder / "test.toml"
    path.write_text(f'ruleset = "shock-force"\ntitle = "Test"\n{text}\n{POINTS}', encoding="utf-8")
    return table(*lines, game=str(path), **arguments)


def near(x, y, within=0.02):
    return approx((x, y), abs=within)


def totals(count, low=0, high=0):
    """How many ways each total comes from some d6, less the lowest and the highest few."""
    return Counter(sum(sorted(faces)[low : count - high]) for faces in product(range(1, 7), repeat=count))


def beats(attack, defence):
    wins = sum(m * n for a, m in attack.items() for d, n in defence.items() if a > d)
    return Fraction(wins, attack.total() * defence.total())


def retake(*lines, **arguments):
    """Retake Supply Compound, in set-up after these lines."""
    return table(*lines, game="retake-compound", **arguments)
