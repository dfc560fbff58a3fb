"""Wrong answers, refused lines and open questions show the M.I. the same in two games that differ in a secret."""

import pytest

from tests.rules.dirtside.tables import Table
from tests.twins import ROUNDS, SEATS, Twins, mishaps

FIELD = (
    *("add a squad 20,10", "add b nuke-squad 40,10", "swarm w1 3 1 1 24,22", "hole h1 30,16", "hole h2 60,40"),
    *("tunnel h1 h2", "reveal h1", "add b1 brain 5,45", "bury b1 h2", "mine 36,20"),
)
USUAL = ("swarm w2 12 2 2", "bury w2 h1", "swarm w3 6 0", "bury w3 45,28")
SECRETS = {
    "the size of a buried unit": ("swarm w2 22 2 2", *USUAL[1:3], USUAL[3]),
    "the size of the diggers": (*USUAL[:2], "swarm w3 9 0", USUAL[3]),
    "the types": (*USUAL, "change w1.1,w1.2 worker", "change w1.3,w1.4,w1.5 unarmed-warrior"),
    "a hole in the way": (*USUAL, "hole h9 20,22", "tunnel h9 h2 named tun9"),
    "another unit and its Brain": (*USUAL, "swarm w4 4 2", "bury w4 h2", "add b2 brain 70,45", "bury b2 h2"),
    "the mines": (*USUAL, "remove mine1", "mine 40,12 named mine2"),
}
HIDDEN = "w2 w3 w4 w2.16 w2.20 w3.7 w1.armed w1.worker w1.nuke b1 b2 h2 h9 tun1 tun2 mine1 mine2 zzzzzz"
WORDS = {
    "x": f"a b a.2 w1 w1.2 h1 {HIDDEN}",
    "y": HIDDEN,
    "own": "a b",
    "new": "w4 b2 h9 tun9 mine2",
    "v": "2n 9n 9n 4e 30n",
}
OPENERS = (
    *("move {own} {v}", "move {own} {v}", "{own} advances 9 inches north", "enter a h1", "fire {own} w1", "next"),
    *(">/exit w2 h1", ">/exit w2 h1", ">/move w1 2s", ">/open w3", ">/charge w1 a", ">/move {own} 2e", ">move w1 1e"),
)
ANSWERS = (
    *("{x}", "{y}", "{own} {y}", "{own} {x} kill 1", "{own} kill {y}", "{own} fires", "{own} fires at {y}", "hit {y}"),
    *("w1.2 with hel", "pass", "{own} at 99", "the brain fires", "5", "{own}"),
)
OTHERS = (
    *("fire {own} {y}", "fire {y} a", "move {own} to {y}", "move {y} 3n", "state {y}", "sight a {y}", "zzzzzz", "undo"),
    *("the brain moves north", "{own} fires at {y}", "{own} shoots the warriors", "{own} goes down the hole"),
    *("remove {y}", "landmark {new} 5,5", "add {new} combat-suit 60,5", "enter {own} {y}", "hint", "tape a.1 {y} 5"),
)
TYPING = ("fire a ", "state w2.", "move a to h", "= ")


def given_away(game):
    """Bugs are listed without their names, so that their numbering is compared too."""
    state = game.position.table
    bugs = [e for e in state.models.values() if state.units[e.unit].side == "bugs" and (e.seen or not e.below)]
    return (
        [(hole.at, hole.entered and hole.worth) for hole in state.holes if hole.found],
        sorted((e.unit, e.at, e.profile if e.revealed else "", bool(e.fate)) for e in bugs),
        [tunnel.explored for tunnel in state.tunnels if tunnel.explored],
    )


def twins(secret, seat, dice, seed=1):
    tables = (
        Table(*FIELD, *lines, options={"opportunity-fire": "on"}, dice=dice, seed=seed)
        for lines in (USUAL, SECRETS[secret])
    )
    return Twins([table.game for table in tables], "mi", seat, given_away=given_away, typing=TYPING)


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize("secret", SECRETS)
def test_mishaps_give_nothing_away(secret, seat):
    compared = 0
    for dice, number in ((dice, number) for number in ROUNDS for dice in ("auto", "table")):
        lines = mishaps(
            f"{secret} {seat} {dice} {number}", WORDS, openers=OPENERS, answers=ANSWERS, others=OTHERS, count=11
        )
        compared += twins(secret, seat, dice, number).compare(lines)
    assert compared >= 5


@pytest.mark.parametrize("seed", range(2))
def test_those_that_break_through_do_not_show_how_many_are_behind_them(seed):
    lines = [">/open w3", "state w3", "state w3.5", "fire b w3.9", "state"]
    assert twins("the size of the diggers", "public view", "auto", seed).compare(lines) == len(lines)
