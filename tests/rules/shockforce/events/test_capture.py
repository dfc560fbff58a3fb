"""A warrior carries the psychic off."""

import pytest

from tests.rules.shockforce.tables import near, retake, table

FLAT = "remove t1,w1,w2; remove spires; remove teeth; remove rise; remove lookout; remove h1; remove h2; remove h3"
PAIR = "add psy psychic 18.75,20; add w9 warrior 20,20"


def begun(*lines):
    """The compound on turn 1, with the bugs to act."""
    return retake(*lines, "next; = 1; = bugs")


def seized(*lines):
    umpire = begun(FLAT, "hole h1 60,20", PAIR, *lines)
    umpire.do("fire w9 psy kill")
    return umpire


def next_turn(umpire, card="nothing"):
    umpire.draw(card)
    umpire.until("Initiative")
    umpire.do("= bugs")


def seized_on_turn_five():
    umpire = begun(FLAT, "hole h1 60,20", PAIR)
    for card in ("nothing", "nothing", "mech 6", "mech 6"):
        next_turn(umpire, card)
    assert "end of turn 8" in umpire.do("fire w9 psy", "= 6 5 4 1 v 3 3 2").text
    assert (umpire.state["turn"], "psy.1" in umpire.models, umpire.score) == (5, False, (0, 0))
    return umpire


def test_three_moves_take_him_forty_inches_to_a_hole_for_a_hundred_points():
    umpire = seized_on_turn_five()
    for card in ("mech 5", "shaking 6", "shaking 6"):
        assert umpire.score == (0, 0)
        next_turn(umpire, card)
        umpire.do("move w9 to h1")
    assert (umpire.state["turn"], "w9.1" in umpire.models, umpire.score) == (8, False, (0, 100))


def test_a_carrier_halted_on_the_third_turn_is_killed_by_the_waking_psychic():
    umpire = seized_on_turn_five()
    for card in ("mech 5", "shaking 6"):
        next_turn(umpire, card)
        umpire.do("move w9 to h1")
    next_turn(umpire, "shaking 6")
    umpire.do("place d.1 55,14", "reserve d.1", "move w9 to h1", "= d at 3 stop 1")
    assert ("carrying" in umpire.status("w9.1"), umpire.score) == (True, (0, 0))
    umpire.until("wakes and kills")
    assert (umpire.state["turn"], "w9.1" in umpire.models, umpire.score) == (8, False, (2, 0))
    assert umpire.at("psy.1") == near(53, 20, within=0.3)


def test_a_tie_does_not_seize_him():
    assert "psy.1" in table(PAIR, "fire w9 psy", "= 9 v 9").models


def test_the_umpire_is_told_the_closest_open_hole():
    umpire = table(PAIR, "hole h1 20,25", "hole h1 sealed", "hole h2 60,20", "hole h3 20,40")
    assert 'The nearest hole is 20" away: move w9.1 to h3' in umpire.do("fire w9 psy kill").text


def test_the_prompt_sends_the_carrier_to_the_hole():
    umpire = seized()
    next_turn(umpire)
    assert "move w9.1 to h1" in umpire.do("owed").text


@pytest.mark.parametrize("order", ["fire w9 a", "fire w9 a kill", "charge w9 a", "reserve w9"])
def test_the_carrier_cannot_fight(order):
    umpire = table(PAIR, "add a trooper 21.25,20", "fire w9 psy kill", "next")
    assert "cannot fight" in umpire.refused(order)


def test_the_carriers_mates_go_on_without_it_and_it_is_not_out_of_cohesion():
    umpire = table(PAIR, "add w9 warrior 23,20", "add a trooper 38,20", "fire w9.1 psy kill", "next")
    umpire.do("charge w9 a kill")
    assert (umpire.at("w9.1"), "a.1" in umpire.models, umpire.ask("cohesion")["out"]) == ((20, 20), False, [])


@pytest.mark.parametrize(
    ("hole", "start"),
    [("h1", (36, 29)), ("h2", (20, 30)), ("h3", (52, 35))],
    ids=["ground", "west cliff", "east cliff"],
)
def test_a_carrier_goes_down_a_hole_in_the_ground_or_in_a_cliff(hole, start):
    x, y = start
    umpire = begun("remove t1,w1,w2", f"add w9 warrior {x},{y}", f"add psy psychic {x},{y - 1.25}")
    assert "is captured" in umpire.do("fire w9 psy kill", f"move w9 to {hole}").text
    assert umpire.score == (0, 100)


@pytest.mark.parametrize(
    ("line", "score"),
    [("fire z w9 kill", (2, 0)), ("remove w9", (0, 0)), ("madden z w9 kill", (1, 0)),
     ("remove brain killed", (100, 0))],
    ids=["killed", "removed", "maddened", "the Brain dies"],
)  # fmt: skip
def test_he_is_free_on_the_spot_when_the_carrier_is_dead_gone_or_confused(line, score):
    umpire = seized("add z psychic 30,12", "add brain brain 60,44")
    assert "(psy) is free" in umpire.do("move w9 10e", line).text
    assert (umpire.at("psy.1"), umpire.score, umpire.overlaps) == (near(30, 20, within=2), score, [])
    assert "wakes" not in umpire.do("owed").text


def test_a_carrier_shot_in_mid_move_drops_him_where_it_fell():
    umpire = seized("place a.1 26,12")
    umpire.do("reserve a.1", "move w9 15e", "= a at 6 kill 1")
    assert umpire.at("psy.1") == near(26, 20)


def test_a_revived_carrier_does_not_take_him_up_again():
    umpire = seized()
    umpire.do("remove w9 killed", "revive w9")
    assert ("carrying" in umpire.status("w9.1"), "psy.1" in umpire.models, umpire.overlaps) == (False, True, [])


def test_reviving_him_takes_him_from_the_carrier_or_takes_back_the_points():
    umpire = seized()
    umpire.do("revive psy")
    assert "carrying" not in umpire.status("w9.1")
    umpire.do("undo", "place w9 59,20", "place w9 0.5e")
    assert umpire.score == (0, 100)
    umpire.do("revive psy")
    assert umpire.score == (0, 0)


def test_with_every_hole_sealed_the_clock_runs_out():
    umpire = table(PAIR, "hole h1 20,20", "hole h1 sealed")
    assert "No hole is open" in umpire.do("fire w9 psy kill").text
    umpire.do("next", "next", "next")
    assert list(umpire.models) == ["w9.1"]
    umpire.do("next")
    assert list(umpire.models) == ["psy.1"]


def test_a_game_that_ends_while_he_is_carried_scores_nothing_for_him():
    umpire = seized()
    assert "never taken down" in umpire.do("set turns 1", "next").text
    assert (umpire.state["over"], umpire.score) == (True, (0, 0))
    assert "wakes" not in umpire.do("owed").text


def test_the_missile_does_not_set_him_free():
    umpire = table(PAIR, "set turns 1", "next", "= 1", "= bugs", "fire w9 psy kill", game="vip-hunt")
    umpire.until("game is over")
    assert umpire.models == {}


def test_a_warrior_on_reserve_seizes_him_as_he_passes():
    umpire = table("add psy psychic 18.75,16", "add w9 warrior 20,20", "reserve w9", "move psy 8n", "= w9 kill")
    assert (list(umpire.models), "carrying" in umpire.status("w9.1")) == (["w9.1"], True)


def test_a_squad_whose_leader_is_carried_off_tests_once_on_its_commanders_mental():
    umpire = begun(FLAT, "hole h1 30,20", PAIR, "place a 14,20")
    assert (
        "(a.1) now leads Alpha"
        in umpire.do(
            "join psy a",
            "fire w9 psy kill",
        ).text
    )
    assert "lost its leader. M.I. to roll: 4 dice for each of its 6 figures" in umpire.do("next").question.text
    umpire.do("= pass")
    next_turn(umpire)
    assert "is captured" in umpire.do("move w9 to h1").text
    assert "Rout" not in umpire.do("owed").text


def test_set_free_far_from_his_squad_he_is_on_his_own():
    umpire = table(PAIR, "add a squad 14,20", "join psy a", "fire w9 psy kill", "move w9 15e", "remove w9 killed")
    assert (list(umpire.unit("psy")), umpire.ask("cohesion")["out"]) == (["psy.1"], [])


@pytest.mark.parametrize(("bug", "x", "points"), [("brain", 20.75, 0), ("tanker", 26, 50)])
def test_other_bugs_kill_him_and_only_a_tanker_scores_for_it(bug, x, points):
    umpire = begun("add psy psychic 18.75,21.5", f"add z {bug} {x},21.5 facing w", "remove lookout")
    assert "killed the psychic (psy)" in umpire.do("fire z psy kill").text
    assert umpire.score == (0, points)


def test_a_tanker_that_erupts_under_him_scores_too():
    umpire = retake("add psy psychic 36,16")
    umpire.draw("shaking 5")
    umpire.do("= psy", "= 1", "= mi", "next", "= 5", "= hit", "= kill")
    assert umpire.score == (0, 50)
