"""The psychic: his landing, his mind attack, and the bugs that he maddens."""

import math

import pytest

from tests.rules.shockforce.tables import BEGIN, beats, near, retake, table, totals

PSYCHIC = "add psy psychic 10,10"
ONE_MAD = ("add psy psychic 36,12", "place w1 20,20", BEGIN, "madden psy w1.1 kill")


def psychic_card(*lines):
    umpire = retake(*lines)
    umpire.draw("psychic")
    umpire.do("= 1", "= mi")
    return umpire


def test_he_lands_where_the_mi_choose_in_an_activation_of_their_choice():
    umpire = psychic_card()
    umpire.do("hold a", "hold w1", "arrive 66,10")
    assert math.dist(umpire.at("psy.1"), (66, 10)) == pytest.approx(4 + 0.5, abs=0.02)
    assert "Bugs to act" in umpire.do("owed").text
    assert "Nothing is due" in umpire.refused("arrive 66,10")


def test_his_ship_lands_by_the_rule_of_his_card_and_not_that_of_the_retrieval_ship():
    rulings = [entry.ruling for entry in psychic_card().do("arrive 66,10").entries if entry.ruling]
    assert [ruling.rules for ruling in rulings if "The ship lands" in ruling.verdict] == [("psychic-card",)]


def test_the_prompt_offers_his_landing_beside_the_units_that_may_act():
    assert "arrive to bring on the psychic, or give an order to a, b, c, d or pc" in psychic_card().do("owed").text


def test_he_comes_in_his_cards_turn_even_if_forgotten_and_on_top_of_nobody():
    umpire = psychic_card()
    assert "psychic's ship land" in umpire.do("next").question.text
    assert "Under" not in umpire.do("=").text + (umpire.question or "")
    umpire.defaults()
    assert ("psy.1" in umpire.models, umpire.state["turn"]) == (True, 2)


@pytest.mark.parametrize(("answer", "score"), [("w1 kill 2", 4), ("pass", 0)])
def test_his_ship_may_fire_and_then_leaves(answer, score):
    umpire = psychic_card()
    assert "ship leaves" in umpire.do("arrive 36,16", f"= {answer}").text
    assert ("ship.1" in umpire.models, umpire.score) == (False, (score, 0))


def test_his_ship_attacks_those_beneath_it_with_three_dice():
    umpire = psychic_card()
    assert "pc.1 3d6 v 3d6kh2" in umpire.dice_after("arrive 36,4")
    umpire.do("= kill")
    assert ("pc.1" in umpire.models, umpire.score) == (False, (0, 0))


def test_he_is_lost_with_a_ship_that_reserves_bring_down():
    umpire = psychic_card()
    umpire.do("place w1.1 66,14.8", "reserve w1.1", "arrive 66,10")
    assert "lost with it" in umpire.do("= w1 kill").text
    assert "psy.1" not in umpire.models


def test_he_takes_no_orders_until_the_turn_after_he_lands():
    umpire = psychic_card()
    umpire.do("arrive 66,10")
    for order in ("move psy 1s", "madden psy w2", "join psy d"):
        assert "until next turn" in umpire.refused(order)
    umpire.draw("nothing")
    assert "moves" in umpire.do("= 1", "= mi", "move psy 1s").text


def test_a_squad_that_he_joins_too_early_still_takes_orders():
    umpire = psychic_card()
    umpire.do("arrive 66,10", "join psy d!")
    psychic, (x, y) = umpire.at("psy.1"), umpire.at("d.1")
    umpire.do("move d 1s")
    assert (umpire.at("psy.1"), umpire.at("d.1")) == (psychic, near(x, y - 1))


@pytest.mark.parametrize(("bug", "dice"), [("warrior", 3), ("tanker", 4)])
def test_the_mind_attack_is_four_dice_against_the_usual_defence_with_no_die_for_standing_still(bug, dice):
    umpire = table(PSYCHIC, f"add w {bug} 20,10")
    assert umpire.chance("psy w with mind") == pytest.approx(float(beats(totals(4), totals(dice))))


def test_his_rifle_gains_the_stand_still_die():
    umpire = table(PSYCHIC, "add w warrior 20,10")
    assert umpire.dice("psy w") + umpire.dice("psy w moving") == [("3d6", "3d6"), ("2d6", "3d6")]


def test_the_mind_attack_reaches_twenty_four_inches_and_needs_no_sight():
    umpire = table(PSYCHIC, "terrain rocks rect 18,5 20,15", "add w1 warrior 34,10", "add w2 warrior 10,34.1")
    assert 'range is 24"' in umpire.refused("madden psy w2")
    assert umpire.sight("psy w1") == "hidden"
    assert "4d6 v 3d6" in umpire.dice_after("madden psy w1")


@pytest.mark.parametrize(("first", "second"), [("madden", "fire"), ("fire", "madden")])
def test_the_mind_attack_takes_the_place_of_shooting(first, second):
    umpire = table(PSYCHIC, "add w warrior 20,10", f"{first} psy w miss")
    assert "already attacked" in umpire.refused(f"{second} psy w")


def test_the_mind_attack_cannot_be_made_from_reserve():
    umpire = table(PSYCHIC, "add w1 warrior 30,10", "add w2 warrior 10,30", "reserve psy")
    assert not umpire.do("move w1 2w").question
    umpire.do("move w2 12s")
    assert "from reserve" in umpire.refused("= psy with mind")


def test_only_the_psychic_has_a_mind_attack():
    assert "Name the psychic" in table("add a squad 10,10", "add w warrior 20,10").refused("madden a w")


@pytest.mark.parametrize(("roll", "mad"), [("12 v 11", True), ("11 v 11", False)])
def test_a_bug_that_loses_stays_on_the_table_confused_for_good(roll, mad):
    umpire = table(PSYCHIC, "add w warrior 30,20", "madden psy w", f"= {roll}")
    for _ in range(3):
        assert ("confused" in umpire.status("w.1")) == mad
        umpire.do("next", *(["= 3", "= hit"] if mad else []))


def test_the_brain_cannot_be_maddened():
    assert "no link" in table(PSYCHIC, "add brain brain 20,10").refused("madden psy brain")


@pytest.mark.parametrize(("bug", "kill"), [("w1.1", 2), ("t1.1", 10)])
def test_a_maddened_bug_scores_one_point_once_and_its_death_still_scores(bug, kill):
    umpire = retake("add psy psychic 36,18", BEGIN, f"madden psy {bug} kill")
    assert "mad already" in umpire.do(f"madden psy {bug} kill!").text
    assert umpire.score == (1, 0)
    umpire.do(f"remove {bug} killed")
    assert umpire.score == (1 + kill, 0)


def test_a_maddened_bug_is_left_out_of_its_squads_orders_lead_and_cohesion():
    umpire = retake(*ONE_MAD)
    before = umpire.unit("w1")
    umpire.do("move w1 12n")
    assert [name for name, at in umpire.unit("w1").items() if at == before[name]] == ["w1.1"]
    assert umpire.ask("cohesion")["out"] == []
    assert "leader" in umpire.status("w1.2")


def test_an_order_that_names_a_maddened_bug_is_refused_with_the_cure():
    refusal = retake(*ONE_MAD).refused("move w1.1,w1.2 1n")
    assert "w1.1 is confused" in refusal
    assert "Type confused w1" in refusal


def test_the_roster_shows_the_maddened_bug_and_its_squad_is_not_done_until_it_has_rolled():
    umpire = retake(*ONE_MAD, "hold w1", "hold a")
    assert "w1 (ready, mad:1)" in umpire.do("state").text
    assert "Confused: w1.1" in umpire.do("owed").text
    umpire.do("confused w1", "= 3", "= hit", "hold b")
    assert "w1 (done, mad:1)" in umpire.do("state").text


def test_next_rolls_for_the_maddened_bug_alone_and_its_mates_may_still_act():
    umpire = retake(*ONE_MAD, "next")
    assert umpire.question.startswith("Confusion. Bugs to roll: a d6 for the easternmost warrior of w1 (w1.1).")
    umpire.do("= 3", "= hit")
    assert "(w1.2-4) move " in umpire.do("move w1 1n").text


def test_a_maddened_bug_turns_on_its_own_squad_for_no_points():
    umpire = retake(*ONE_MAD, "confused w1", "= 1", "= kill")
    assert (len(umpire.unit("w1")), umpire.score) == (3, (1, 0))


def test_a_bug_maddened_after_its_activation_does_not_act_again_that_turn():
    umpire = retake("add psy psychic 36,12", BEGIN, "hold a", "hold w1", "madden psy w1.1 kill")
    assert "Turn 2" in umpire.do("next").text


def test_a_maddened_bug_loses_its_reserve():
    assert "reserve" not in table(PSYCHIC, "add w warrior 20,10", "reserve w", "madden psy w kill").status("w.1")
