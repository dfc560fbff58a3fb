"""The bugs' bot."""

import math

from tests.rules.shockforce.bot.playing import BASE_POINTS, battle, hint, play, point, table, until_asked

A_LINE_ON_RESERVE = ["add a squad 10,10", "add b squad 15,10", "add c squad 5,10"]


def test_warriors_charge_a_squad_that_has_no_reserve():
    assert hint(table("add a squad 10,10", "add w warriors 10,24", "hold a"), "bugs") == "charge w a"


def test_one_squad_waits_beyond_rifle_range_rather_than_charge_three_on_reserve(tmp_path):
    game = battle(tmp_path, "turns = 6", *A_LINE_ON_RESERVE, "add w warriors 10,26", "add x warriors 60,40")
    game.do("reserve a", "reserve b", "reserve c")
    assert not [order for order in play(game, "bugs") if order.startswith("charge")]
    assert all(y > 10 + 12 for _, y in game.unit("w").values())


def test_distant_warriors_close_at_full_speed():
    order = hint(table("add a squad 10,10", "add w warriors 60,10"), "bugs")
    assert math.dist(point(order), (60 - 15, 10)) < 1


def test_a_tanker_turns_and_flames_without_moving():
    order = hint(table("add a squad 10,10", "add t tanker 20,10"), "bugs")
    assert order.startswith("face t 270deg; flame t a")


def test_the_brain_runs_from_the_nearest_human():
    assert hint(table("add a squad 10,10", "add z brain 20,10"), "bugs") == "move z to 26,10"


def test_the_brain_goes_down_a_hole_that_it_can_reach():
    assert hint(table("add a squad 10,10", "add z brain 20,10", "hole h1 20,15"), "bugs") == "move z to h1"


def test_warriors_break_a_fence_that_has_no_way_round():
    game = table("terrain fence line 30,0 30,48", "add a squad 10,24", "add w warriors 36,24")
    assert "fire w fence" in hint(game, "bugs")


def test_bugs_take_a_base_that_the_infantry_cannot_reach(tmp_path):
    terms = 'turns = 2\nbase = "yard"\nterrain = [{ name = "yard", kind = "woods", rect = ["50,30", "62,42"] }]'
    game = battle(tmp_path, terms, "add a squad 4,4", "add w warriors 56,22")
    play(game, "bugs", turns=2)
    assert game.score == (0, BASE_POINTS)


def test_a_tanker_is_marked_to_come_up_where_it_can_flame_a_weak_squad(tmp_path):
    terms = 'events = [["shaking 4"], ["nothing"]]\n[reinforcements]\ntankers = 1'
    game = until_asked(battle(tmp_path, terms, "add a trooper 60,40"), "marker")
    assert math.dist(point(hint(game)), (60, 40)) <= 12


def test_bugs_leave_troopers_alone_to_attack_the_ship_that_would_fly_them_out(tmp_path):
    game = battle(tmp_path, "turns = 3", "add s ship 40,20", "add a squad 26,30", "add w warriors 38,34")
    assert hint(game, "bugs") == "charge w s"


def test_reinforcements_come_up_by_a_further_hole_when_the_nearest_is_under_fire(tmp_path):
    holes = 'holes = [{ name = "h1", at = "20,10" }, { name = "h2", at = "44,10" }]'
    terms = f"turns = 3\n{holes}\n[reinforcements]\ntable = [1, 1, 1, 1, 1, 1]"
    game = battle(tmp_path, terms, "add a squad 10,10")
    game.do("reserve a")
    assert hint(until_asked(game, "enter")) == "= h2"
