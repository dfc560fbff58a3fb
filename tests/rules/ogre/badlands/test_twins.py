"""Wrong answers, refused lines and open questions show the attacker the same, whatever Badlands is hiding."""

import pytest

from tests.rules.ogre.badlands.test_secrets import SECRETS, TYPING, twins
from tests.twins import ROUNDS, SEATS, Twins, mishaps

HIDDEN = "u1 u2 u1.1 u1.2 u2.2 u2.3 u1.hvy u2.inf u2.hwz n1 n2 n3 zzzzzz"
WORDS = {"y": HIDDEN, "own": "g1 h1 i1 o1", "hex": "1204 1205 1206 1105 1104 1106 1103 1004 1406", "u": "u1 u2"}
OPENERS = (
    "move {own} {hex}",
    "move {own} to {hex}",
    "move g1 to {y}",
    "{own} heads for {hex}",
    "next",
    ">/move g1 1204",
)
ANSWERS = ("{y}", "{y} at {hex}", "n1 at 0101", "pass", "the howitzer fires", "{own} fires at {y}", "5")
OTHERS = (
    *(
        "fire {own} {y}",
        "ram o1 {y}",
        "move {own} to {y}",
        "move {y} {hex}",
        "state {y}",
        "odds h1 {y}",
        "zzzzzz",
        "undo",
    ),
    *("the howitzer moves north", "{own} fires at the infantry", "{own} shoots {y}", "detonate {y} zz", "hint"),
    *("place {y} {hex}", "rename {own} {y}", "mark {y} disabled", "remove {y}", "revive {y}", "load {y} h1"),
)


def given_away(game):
    state = game.position.table
    return (
        [(piece.unit, piece.profile) for piece in state.models.values() if not piece.covered],
        [nuke.hex for nuke in state.nukes if nuke.spent],
    )


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("secret", SECRETS)
def test_mishaps_give_nothing_away(tmp_path, secret, seat):
    compared = 0
    for number in ROUNDS:
        lines = mishaps(f"{secret} {seat} {number}", WORDS, openers=OPENERS, answers=ANSWERS, others=OTHERS, count=16)
        games = twins(tmp_path, secret, "public")
        compared += Twins(games, "combine", seat, given_away=given_away, typing=TYPING).compare([">next", *lines])
    assert compared >= 3
