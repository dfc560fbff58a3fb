"""Both bots, on tables that no bundled scenario has."""

import pytest

from tests.rules.shockforce.bot.playing import BUNKER, battle, play, table

EVERY_CARD = """
events = [["vips"], ["psychic"], ["mech 1"], ["shaking 1"], ["air"], ["ship"], ["nothing"]]
terrain = [{ name = "hut", kind = "bunker", rect = ["60,4", "66,10"] }]
holes = [{ name = "h1", at = "62,16" }]
vips = { hole = "h1", refuge = "hut" }
[reinforcements]
table = [1, 1, 1, 1, 1, 1]
edge = "opposite"
tankers = 1
mechs = 1
"""
TABLES = {
    "empty": [],
    "no bugs": ["add a squad 10,10"],
    "no humans": ["add w warriors 10,10", "add z brain 20,20"],
    "nobody armed": ["add v vip 10,10", "add z brain 20,20"],
    "nothing that moves": ["add g gun 10,10", "add s ship 30,30", "add t tanker 50,30"],
    "all indoors": [BUNKER, "add a squad 34,23", "add w warriors 34,30"],
    "cut in two": ["terrain cliff rect 30,0 36,48", "add a squad 20,20", "add w warriors 50,20"],
    "in the corners": ["add m mech 1,1", "add p psychic 71,1", "add w warrior 1,47"],
}


@pytest.mark.parametrize("name", TABLES)
def test_a_game_with_every_card_is_played_to_its_end(tmp_path, name):
    game = battle(tmp_path, EVERY_CARD, *TABLES[name])
    play(game, "all", turns=9)
    assert game.game.position.state.result


def test_with_no_aim_and_no_last_turn_the_sides_seek_each_other_out():
    game = table("add a squad 5,5", "add w warriors 65,42")
    play(game, "all", turns=6)
    assert len(game.models) < 6 + 4
