"""Landing, boarding and take-off."""

import pytest

from tests.rules.shockforce.tables import beats, near, scenario, table, totals

SHIP = "add ship ship 30,20"
LAST_CARD = 'missile = true\nevents = [["ship"]]'


def test_the_ship_lands_at_the_end_of_the_turn_on_every_base_that_it_overlaps(tmp_path):
    models = "add a trooper 34.4,20; add b trooper 30,24.5; add t1 tanker 24.1,20; add c trooper 30,19"
    umpire = scenario(tmp_path, 'turns = 5\nevents = [["ship"]]', "landmark lz 30,20 landing", models)
    umpire.draw("ship")
    umpire.defaults()
    assert "ship.1" not in umpire.models
    umpire.do("next")
    assert "c.1 3d6 v 2d6 · ship.1>a.1 3d6 v 2d6 · ship.1>t1.1 3d6 v 4d6" in umpire.dice_asked
    umpire.do("= 12 v 5, 5 v 5, 12 v 5")
    places = {name: umpire.at(name) for name in umpire.models}
    assert places == {"a.1": near(34.5, 20), "b.1": near(30, 24.5), "ship.1": near(30, 20)}
    assert umpire.score == (0, 0)


@pytest.mark.parametrize(("roll", "x"), [(1, 20), (2, 20), (3, 40), (4, 40), (5, 60), (6, 60)])
def test_a_die_picks_among_several_landing_points_when_the_card_is_drawn(tmp_path, roll, x):
    points = (f"landmark lz{x} {x},20 landing" for x in (20, 40, 60))
    umpire = scenario(tmp_path, 'turns = 5\nevents = [["ship"]]', *points)
    umpire.draw("ship")
    umpire.do(f"= {roll}", "next")
    assert umpire.at("ship.1") == (x, 20)


def test_a_model_boards_by_touching_the_ship_and_scores_only_once_it_lifts():
    umpire = table(SHIP, "add a trooper 43.5,20", "add b trooper 16,20", "board a", "move b to ship")
    assert (list(umpire.models), umpire.score) == (["ship.1", "b.1"], (0, 0))
    umpire.do("takeoff")
    assert (list(umpire.models), umpire.score) == (["b.1"], (20, 0))
    assert "No ship" in umpire.refused("board b")


def test_boarding_costs_nothing_to_one_who_is_touching():
    umpire = table(SHIP, "add a trooper 34.5,20", "add w1 warrior 44,20", "fire a w1 miss", "board a")
    assert "a.1" not in umpire.models


def test_the_platoon_and_both_vips_fit_and_nobody_more():
    umpire = table(SHIP, "add v vips 36,26", "add e trooper 24,26")
    for unit, at in zip("abcd", ["22,20", "38,20", "30,12", "30,28"], strict=True):
        umpire.do(f"add {unit} squad {at}", f"board {unit}")
    umpire.do("board v")
    assert "full" in umpire.do("board e").text
    umpire.do("takeoff")
    assert (list(umpire.models), umpire.score) == (["e.1"], (20 * 20 + 4 * 30 + 2 * 100, 0))


@pytest.mark.parametrize(("answer", "points"), [("go", 20), ("stay", 0)])
def test_take_off_is_offered_at_the_end_of_the_turn(answer, points):
    assert table(SHIP, "add a trooper 36,20", "board a", "next", f"= {answer}").score == (points, 0)


def test_an_empty_ship_does_not_leave_by_mistake():
    assert "Nobody is aboard" in table(SHIP).refused("takeoff")


def test_all_aboard_a_destroyed_ship_count_as_bug_kills():
    umpire = table(SHIP, "add a commander 36,20", "add a mg 36,22", "board a", "add w1 warrior 25.25,20")
    assert umpire.chance("w1 ship") == pytest.approx(float(beats(totals(4, low=1), totals(5))))
    umpire.do("fire w1 ship kill")
    assert umpire.score == (0, 15)


@pytest.mark.parametrize(("option", "points"), [("boarding", 20), ("strict", 0)])
def test_a_ship_on_the_last_card_allows_one_boarding_move_unless_the_rules_are_strict(tmp_path, option, points):
    models = "landmark lz 60,12 landing; add a trooper 60,24; add b trooper 40,12"
    umpire = scenario(tmp_path, LAST_CARD, f"set last-ship {option}", models)
    umpire.draw("ship")
    umpire.until("game is over")
    assert (umpire.score[0], umpire.models) == (points, {})


def test_the_last_boarding_move_says_so_when_nobody_can_reach(tmp_path):
    umpire = scenario(tmp_path, LAST_CARD, "landmark lz 60,12 landing; add a trooper 10,24")
    umpire.draw("ship")
    umpire.until("Who runs")
    assert "In reach: nobody" in umpire.question
    assert "cannot reach" in umpire.refused("= a")
    umpire.do("= a!")
    assert umpire.score == (20, 0)
