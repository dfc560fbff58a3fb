"""One table for each ruleset, and a way to tell whether two lines do the same on it."""

from functools import cache
from pathlib import Path

from referee import open_game
from referee.game.game import Game

SET_UPS = {
    "sf": (
        "shock-force-blank",
        "add a squad 20,20 facing e; add b squad 20,30 facing e; add c nuke-squad 12,12 facing e",
        "title a Alpha; title b Bravo; title c Charlie",
        "add w1 warriors 30,20; add w2 warriors 30,31; add t1 tanker 44,12; add br brain 50,30; hole h1 30,8",
        "terrain woods circle 14,38 3 named copse; terrain hill circle 8,24 3 named knoll",
        "terrain bunker rect 22,36 27,40 named bunker; next",
    ),
    "ds": (
        "dirtside-blank",
        "add a squad 20,20 facing e; add b squad 20,30 facing e; add c nuke-squad 12,12 facing e",
        "title a Alpha; title b Bravo; title c Charlie; hole h1 34,12; hole h2 24,8; tunnel h1 h2",
        "add g engineers 22.5,8; add w1 pack 30,20; add w2 pack 28,31; add w3 swarm 40,40; bury w3 h1",
        "add b1 brain 36,26; mine 18,16 named mine1; terrain woods circle 14,38 3 named copse; reveal h1; reveal h2",
        "set opportunity-fire off; next",
    ),
    "ogre": (
        "ogre-blank",
        "map 15 21; add o1 mk3 0812 for ogre; add h1 hvy 0810; add h2 hvy 0910; add m1 msl 0808",
        "add g1 gev 0711; add g2 gev 0611; add i1 platoon 0811; add w1 hwz 0805; add cp cp 0802; next",
    ),
}


@cache
def _set_up(table, dice):
    scenario, *lines = SET_UPS[table]
    game = open_game(scenario, seed=1, dice=dice)
    for line in lines:
        reply = game.send(line)
        assert reply.ok, reply.text
    return game


def fresh(table, *lines, dice="auto"):
    """A copy of the table. It shares its ruleset and commands, and so its lexicon, with the other copies."""
    original = _set_up(table, dice)
    game = Game(original.ruleset, original.position)
    game.vocabulary = original.vocabulary
    for line in lines:
        reply = game.send(line)
        assert reply.ok, reply.text
    return game


def outcome(game, line, **how):
    reply = game.send(line, **how)
    return reply.ok, reply.text, reply.question, game.position.table


def said_lines(name):
    """Each row of a file of model-written lines: its table, the lines to send first, the line, and its plain form."""
    rows = (row.split("\t") for row in Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines())
    return [(where.split("|")[0], where.split("|")[1:], said, plain) for where, said, plain in rows]
