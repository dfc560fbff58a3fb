"""The M.I.'s bot."""

import math

import pytest

from tests.rules.shockforce.bot.playing import BASE_POINTS, BUNKER, battle, hint, play, point, table, until_asked
from tests.rules.shockforce.tables import beats, totals

SHIP_ON_TURN_4 = """
events = [["nothing"], ["nothing"], ["ship"], ["nothing"], ["nothing"]]
landmarks = [{ name = "pad", at = "40,30", landing = true }]
"""


def test_a_trooper_stands_to_fire_and_gives_the_real_odds():
    advice = table("add a trooper 10,10", "add w warrior 10,20").ask("hint mi")
    assert advice["hint"] == "fire a w"
    assert advice["reason"] == f"it expects to kill {float(beats(totals(3), totals(3))):.1f}"


def test_a_squad_shoots_warriors_that_could_charge_it_before_a_tanker():
    assert hint(table("add a squad 10,10", "add w warriors 10,20", "add t tanker 18,10"), "mi").startswith("fire a w")


def test_a_squad_holds_its_fire_for_a_charge_from_out_of_sight():
    lines = ["add a squad 10,10", "terrain rocks rect 2,16 18,18", "add w warriors 10,22"]
    assert hint(table(*lines), "mi").endswith("reserve a")


def test_a_nuke_is_spent_on_a_squad_and_not_on_one_warrior():
    assert hint(table("add a nuke-squad 10,10", "add w warriors 10,26"), "mi").startswith("nuke a w")
    assert "nuke" not in hint(table("add a nuke-squad 10,10", "add w warrior 10,26"), "mi")


def test_no_nuke_is_fired_at_bugs_that_are_among_friends():
    lines = ["add a nuke-squad 10,10", "add w warriors 10,26", "add b squad 14,26", "hold b"]
    assert "nuke" not in hint(table(*lines), "mi")


def test_a_psychic_maddens_bugs_from_inside_a_bunker():
    assert hint(table(BUNKER, "add p psychic 34,23", "add w warriors 34,40"), "mi").startswith("madden p")


def test_a_lone_squad_takes_shelter_from_a_swarm():
    swarm = [f"add w{n} warriors {20 + 6 * n},38" for n in range(1, 5)]
    game = table(BUNKER, "add a squad 34,29", *swarm)
    game.do(hint(game, "mi"))
    assert all(30 < x < 38 and 20 < y < 26 for x, y in game.unit("a").values())


def test_reserves_let_one_warrior_go_by_when_they_will_need_every_shot_for_tankers():
    tankers = ["add t tanker 6,26", "add u tanker 14,26"]
    game = table("add a squad 10,10", *tankers, "add w warrior 25,10", "reserve a", "move w 6w")
    assert hint(game) == "= pass"


def test_reserves_fire_at_a_charge():
    assert hint(table("add a squad 10,10", "add w warriors 10,25", "reserve a", "charge w a")) == "="


@pytest.mark.parametrize("start", ["10,10", "66,44"])
def test_a_squad_marches_to_the_landing_point_and_flies_out(tmp_path, start):
    game = battle(tmp_path, SHIP_ON_TURN_4, f"add a squad {start}")
    play(game, "mi", turns=6)
    assert game.score == (5 * 20 + 30, 0)


def test_a_squad_goes_round_a_cliff_to_the_base(tmp_path):
    terms = 'turns = 8\nbase = "post"\nterrain = [{ name = "post", kind = "bunker", rect = ["50,20", "58,26"] }]'
    game = battle(tmp_path, terms, "terrain cliff rect 30,12 36,34", "add a squad 20,23")
    play(game, "mi", turns=8)
    assert game.score == (BASE_POINTS, 0)


def test_the_ship_leaves_at_once_when_nobody_else_can_reach_it(tmp_path):
    lines = ["add s ship 40,20", "add z vip 45,20", "add a squad 4,4"]
    game = battle(tmp_path, "turns = 2", *lines)
    game.do("board z")
    assert hint(game, "mi") == "takeoff"


def test_the_ship_waits_for_a_squad_that_can_board(tmp_path):
    game = battle(tmp_path, "turns = 2", "add s ship 40,20", "add z vip 45,20", "add a squad 30,20")
    game.do("board z")
    assert hint(game, "mi") == "board a"


def air_marker(folder, *lines):
    return point(hint(until_asked(battle(folder, 'events = [["air"], ["nothing"]]', *lines), "marker")))


def test_an_air_strike_is_called_on_the_thickest_of_the_bugs(tmp_path):
    crowd = [f"add w{n} warriors {56 + 4 * n},40" for n in (1, 2)]
    marker = air_marker(tmp_path, "add a squad 10,10", "add w warrior 60,8", *crowd)
    # They may have made one move of 15" by the time that it falls.
    assert math.dist(marker, (62, 40)) <= 15 + 3


def test_an_air_strike_with_no_target_is_put_where_it_cannot_scatter_on_to_friends(tmp_path):
    assert math.dist(air_marker(tmp_path, "add a squad 10,10"), (10, 10)) > 12 + 5


def test_vips_wait_in_the_corner_of_the_bunker_that_is_nearest_to_the_landing_point(tmp_path):
    game = battle(tmp_path, SHIP_ON_TURN_4, BUNKER, "add v vips 32,22")
    play(game, "mi", turns=2)
    assert all(x < 38 and y < 26 and math.dist((x, y), (38, 26)) < 2 for x, y in game.unit("v").values())
