"""Results that no bot played, for checking what is said of them."""

from referee.bots.balance import Balance
from referee.bots.simulation import GameResult

SIDES = {"mi": "M.I.", "bugs": "Bugs"}
WINNERS = {"m": "mi", "b": "bugs", "-": ""}


def made_up(winners, label="", scores=None):
    """Each letter is a game: m for the M.I., b for the Bugs, and - for a draw. `scores` are those of the M.I."""
    counts = dict.fromkeys(SIDES, 5)
    outcomes = [
        GameResult(seed, 4, WINNERS[letter], "Over", {"mi": score, "bugs": 0}, {}, counts, counts, [])
        for seed, (letter, score) in enumerate(zip(winners, scores or [0] * len(winners), strict=True), start=1)
    ]
    return Balance(label, SIDES, outcomes)


def split(won, games=100, label=""):
    """The M.I. win the first so many, and the Bugs the rest."""
    return made_up("m" * won + "b" * (games - won), label)
