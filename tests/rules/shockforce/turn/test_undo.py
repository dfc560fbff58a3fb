"""Undo, redo and reopening a save, at every step of the compound's special rules."""

import pytest

from tests.rules.shockforce.tables import BEGIN, Table

SEIZED = ["place w1 30,46", "add psy psychic 36,25", "add w9 warrior 36,26.25", BEGIN, "fire w9 psy", "= kill"]
NEW_TURN = "next; = nothing; = 1; = mi"
STORIES = {
    "carried down a hole": [*SEIZED, "place w9 42,35", "move w9 to h1"],
    "carrier killed and revived": [*SEIZED, "remove w9 killed", "revive w9"],
    "carrier removed": [*SEIZED, "remove w9"],
    "carrier maddened": [*SEIZED, "add z psychic 36,12", "madden z w9 kill", NEW_TURN, "next", "= 3; = hit"],
    "carrier stopped": [*SEIZED, "place pc 36,20", "reserve pc", "move w9 4n", "= pc stop 1"],
    "he wakes": [
        *SEIZED, "hole h1 sealed; hole h2 sealed; hole h3 sealed", NEW_TURN, NEW_TURN,
        "next; = mech 6; = 1; = 1; = mi", "next",
    ],
    "the game ends first": [*SEIZED, "set turns 1", "next"],
    "seized from reserve while leading": [
        "add psy psychic 14,7", "add w9 warrior 15.25,9", BEGIN, "join psy a", "reserve w9", "move psy.1 2n",
        "= w9 kill", "next", "= pass", "remove w9 killed",
    ],
    "a tanker kills him": ["add psy psychic 38,29", BEGIN, "flame t1 psy", "= kill 1"],
    "he lands": [BEGIN, "next; = psychic; = 1; = mi", "arrive", "= 36,16", "= w1", "= kill 1"],
    "a mech comes": [BEGIN, "next; = mech 6; = 6; = 1; = mi", "arrive", "= 70,0", "move m1 n"],
    "scouts come": [
        BEGIN, "place pc 14,7", "join pc a", "remove a.1,a.2,a.3,a.4,a.5,a.6 killed",
        "next; = nothing; = 1; = 6; = mi", "next", "= 3", "= 5,0",
    ],
    "the Brain is revived": ["set brain-death defeat", "add z brain 60,44", BEGIN, "remove z killed", "revive z"],
}  # fmt: skip


@pytest.mark.parametrize("story", STORIES)
def test_every_step_can_be_undone_and_redone_across_a_reopened_save(tmp_path, story):
    straight, save = Table("retake-compound"), tmp_path / "game.save"
    umpire = Table("retake-compound", save=save)
    states = [umpire.game.position.state]
    for line in STORIES[story]:
        for command in line.split("; "):
            straight.do(command)
            umpire.do(command)
            if not umpire.question:
                states.append(umpire.game.position.state)
        if umpire.question or line == STORIES[story][-1]:
            umpire.game.close()
            umpire = Table(save, seed=None)
        assert (umpire.game.position.table, umpire.question) == (straight.game.position.table, straight.question)
    for verb, expected in [("undo", states[-2::-1]), ("redo", states[1:])]:
        for state in expected:
            umpire.do(verb)
            assert umpire.game.position.state == state
    umpire.game.close()
