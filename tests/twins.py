"""Playing two games that differ only in a secret, and comparing all that the other side is shown."""

import json
import os
import random

from referee.game.previews import preview
from referee.web.outlook import Snapshot
from referee.web.pages import board

ROUNDS = range(int(os.environ.get("REFEREE_TWIN_ROUNDS", "1")))
"""More rounds play more random lines."""
SEATS = {
    "public view": ("umpire", "public"),
    "own line": ("{side}", "public"),
    "umpire looking on": ("{side}", "umpire"),
}
"""Who sends the side's lines, and what the umpire's screen shows meanwhile."""


class Twins:
    def __init__(self, games, side, seat, *, given_away, typing=()):
        """`given_away` lists what the rules have shown of a game's secrets. Once that differs, the games may too."""
        sender, view = SEATS[seat]
        self.games, self.side, self.sender = games, side, sender.format(side=side)
        self.given_away, self.typing = given_away, typing
        assert games[0].position.state != games[1].position.state
        for game in games:
            assert game.send(f"view {view}").ok

    def _shown(self, game, line, bare_answers):
        on_screen = game.viewer != "umpire"
        glimpse = (preview(game, line), game.is_secret(line)) if on_screen else None
        reply = game.send(line, by=self.sender, bare_answers=bare_answers)
        assert "fault of its own" not in reply.text, line
        shown = {
            "preview": glimpse,
            "reply": json.dumps(reply.as_data()),
            "flags": (reply.secret, reply.misread, reply.changed),
            "question": reply.question,
            "marks": reply.marks,
            "why": game.send("why", by=self.sender).text,
            "log": [(entry.text, entry.tone) for entry in game.entries if entry.audience in ("public", self.side)],
        }
        if on_screen:
            shown["completions"] = [game.completions(typed) for typed in self.typing]
            shown["view"] = {name: value for name, value in vars(game.view).items() if name != "surface"}
        return shown

    def _are_alike(self):
        return self.given_away(self.games[0]) == self.given_away(self.games[1])

    def compare(self, lines):
        """Returns how many lines were compared before a rule showed the difference.

        A line that starts with > is the umpire's. The players can see whether it was refused, so that ends the game.
        """
        for number, line in enumerate(lines):
            if line.startswith(">"):
                one, other = (game.send(line[1:]).ok for game in self.games)
                if one != other or not self._are_alike():
                    return number
                continue
            one, other = (self._shown(game, line.lstrip("~"), line.startswith("~")) for game in self.games)
            if not self._are_alike():
                return number
            for part in one:
                assert one[part] == other[part], f"{part} differs after {lines[: number + 1]}"
        one, other = (board(Snapshot.of(game).outlook(self.side, game.ruleset), game.ruleset) for game in self.games)
        assert one == other, f"the page differs after {lines}"
        return len(lines)


def mishaps(seed, words, *, openers, answers, others, count):
    """Random lines: orders that open a question, wrong and right answers, and chains that are refused part-way.

    Each {field} of a pattern is filled from `words`. A line that starts with ~ is typed on the screen, without its =.
    """
    chance, lines = random.Random(seed), []

    def one_of(patterns):
        return chance.choice(patterns).format(**{field: chance.choice(each.split()) for field, each in words.items()})

    while len(lines) < count:
        opener = one_of(openers)
        lines.append(opener)
        if not opener.startswith(">") and chance.random() < 0.5:
            lines[-1] = f"{opener}; {chance.choice(['', '= pass; ', '=; '])}{one_of(others)}; {one_of(others)}"
        for _ in range(chance.randint(1, 4)):
            answer = one_of(answers)
            lines.append(chance.choice([f"= {answer}", f"~{answer}", one_of(others), f"=; {one_of(others)}"]))
    return lines
