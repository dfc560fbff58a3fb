"""What must hold after every step of any game, whoever plays it."""

import math
from collections import Counter
from itertools import combinations

from referee.bots.simulation import steps
from referee.saves.reading import read_save

RANKS = {"trooper": 0, "nuker": 0, "mg": 0, "sniper": 0, "commander": 1, "vip": 2}
VIP_HUNT = {
    ("mi", "killed"): {"warrior": 1, "tanker": 10, "brain": 100},
    ("mi", "evacuated"): {profile: (20, 30, 100)[rank] for profile, rank in RANKS.items()},
    ("bugs", "killed"): {profile: (5, 10, 50)[rank] for profile, rank in RANKS.items()},
    ("bugs", "missile"): {profile: (2, 5, 25)[rank] for profile, rank in RANKS.items()},
}
"""Its printed points."""


def overlapping(game):
    state, profiles = game.position.state, game.ruleset.book.profiles
    standing = [] if state.hex_map else state.on_surface()
    return [
        (one.name, other.name)
        for one, other in combinations(standing, 2)
        if abs(one.at.x - other.at.x) < 10
        and math.dist(one.at, other.at) < (profiles[one.profile].base + profiles[other.profile].base) / 2 - 1e-5
    ]


def cards(state):
    """Drawn or not."""
    decks = [getattr(state, name) for name in ("events", "items") if hasattr(state, name)]
    return Counter(card for deck in decks for card in (*deck.left, *deck.drawn))


def check_nothing_is_lost(game, before):
    state, shown = game.position.state, game.send("state").data["models"]
    assert list(state.models)[: len(before.models)] == list(before.models)
    assert cards(state) == cards(before)
    in_play = [name for name, model in game.position.table.models.items() if not model.fate]
    assert sorted(model["name"] for model in shown) == sorted(in_play)
    assert all(0 <= model.at.x <= state.width and 0 <= model.at.y <= state.depth for model in state.on_surface())


def check_the_score(game):
    score = game.send("score").data
    for side, total in score["score"].items():
        assert total == sum(item["points"] for item in score["items"] if item["side"] == side)
    if game.ruleset.scenario.title == "VIP Hunt":
        fates = [(model.fate, model.profile) for model in game.position.table.models.values() if model.fate]
        for side, total in score["score"].items():
            earned = ((VIP_HUNT[side, fate.how], profile) for fate, profile in fates if fate.credit == side)
            assert total == sum(points.get(profile, 0) for points, profile in earned)


def check_undo(game, before, commands):
    after = game.position.state
    for verb, state in (("undo", before), ("redo", after)):
        assert all(game.send(verb).ok for _ in range(commands))
        assert game.position.state == state
        assert list(game.position.state.models) == list(state.models)


def check_the_save(game):
    save = read_save(game.journal.path)
    assert (save.state, save.history.steps) == (game.position.state, game.position.history.steps)
    assert [entry.text for entry in save.entries] == [entry.text for entry in game.entries]
    assert not save.damaged


def play_soundly(game):
    """To the end, checking every step. Undo and the save are checked if the game has one."""
    before = game.position
    for fault in steps(game):
        assert not fault
        assert overlapping(game) == []
        check_nothing_is_lost(game, before.state)
        check_the_score(game)
        if game.journal and not game.question:
            check_undo(game, before.state, game.position.history.steps - before.history.steps)
            check_the_save(game)
        before = before if game.question else game.position
