"""Mechs, characters at the head of squads, and scout patrols."""

import pytest

from tests.rules.shockforce.tables import BEGIN, QUIET_RETAKE, near, retake, scenario, table


def mech_card(*lines):
    umpire = retake(*lines)
    umpire.draw("mech 5")
    umpire.do("= 5", "= 1", "= mi")
    return umpire


def wiped_out(*lines):
    """At the roll for Alpha's scouts, on turn 2."""
    umpire = retake(BEGIN, *lines, "remove a.1,a.2,a.3,a.4,a.5,a.6 killed")
    umpire.until("A scout patrol for Alpha")
    return umpire


@pytest.mark.parametrize(("card", "needs"), [("mech 6", 6), ("mech 5", 5), ("mech 4", 4)])
def test_a_mech_is_rolled_for_as_its_card_is_drawn(card, needs):
    umpire = retake()
    umpire.draw(*QUIET_RETAKE[: QUIET_RETAKE.index(card) + 1])
    umpire.do(f"= {needs - 1}", "= 1", "= mi")
    assert "Nothing is due" in umpire.refused("arrive 36,0")
    umpire.do("undo", "next", f"= {card}", f"= {needs}", "= 1", "= mi", "arrive 36,0")
    assert umpire.models["m1.1"]["profile"] == "mech"


def test_a_mech_enters_by_the_south_edge_and_moves_twelve_inches_from_it():
    umpire = mech_card()
    assert "south edge" in umpire.refused("arrive 70,20")
    umpire.do("arrive 70,0", "move m1 n")
    assert umpire.at("m1.1") == near(70, 12)


def test_a_mechs_entry_is_an_mi_activation_in_which_it_may_fire():
    umpire = mech_card("place w1.1 70,10")
    assert "Bugs to act" in umpire.do("arrive 70,0", "owed").text
    assert "Out of order" not in umpire.do("fire w1.1 kill").text
    assert umpire.score == (2, 0)


@pytest.mark.parametrize(("answer", "comes"), [("", True), ("none", False)])
def test_next_asks_about_a_forgotten_mech_and_the_mi_may_do_without_it(answer, comes):
    umpire = mech_card()
    umpire.do("next", f"= {answer}")
    assert ("m1.1" in umpire.models) == comes
    assert "Turn 3" in umpire.do("next").text


def test_the_mech_card_is_ignored_while_both_mechs_are_in_play():
    umpire = retake("add m1 mech 2,2", "add m2 mech 70,2")
    assert "ignored" in umpire.draw("mech 6").text
    umpire.do("= 1", "= mi", "remove m2 killed")
    umpire.draw("mech 6")
    assert "A mech on 6" in umpire.question


def test_a_mech_has_two_attacks_with_no_die_for_standing_still_and_may_split_them():
    umpire = table("add m mech 10,10", "add w1 warrior 20,10", "add w2 warrior 10,20")
    assert umpire.dice("m w1") == [("4d6", "3d6")] * 2
    umpire.do("fire m w1", "= 20 v 5, 10 v 10", "fire m w2 kill")
    assert list(umpire.models) == ["m.1"]


def test_a_mech_may_hold_both_attacks_in_reserve():
    assert "m (2 shots" in table("add m mech 10,10", "add w warrior 30,10", "reserve m", "move w 12w").question


def test_a_mech_cannot_enter_a_bunker():
    umpire = table("terrain bunker rect 14,6 22,14", "add m mech 10,10")
    assert "bunker" in umpire.refused("move m 18,10")
    umpire.do("move m to bunker")
    assert "inside" not in umpire.status("m.1")


@pytest.mark.parametrize("joined", [True, False])
def test_a_mech_moves_and_takes_rout_tests_with_a_squad_only_if_it_has_joined(joined):
    umpire = table("add a squad 10,10", "add m mech 10,14", *(["join m a"] if joined else []), "move a 5e")
    assert umpire.at("m.1") == near(15 if joined else 10, 14)
    umpire.do("remove a.1 killed", "next")
    assert ("m.1 3d6" in umpire.dice_asked) == joined


def test_a_mech_does_not_take_the_lead_from_a_squads_own_men():
    umpire = table("add m mech 10,14", "add a squad 10,10", "join m a")
    assert "(a.2) now leads a" in umpire.do("remove a.1 killed").text


@pytest.mark.parametrize("character", ["psychic", "platoon-commander"])
def test_a_character_lends_one_squad_his_mental_and_command_radius(character):
    umpire = table("add a commander 10,10", "add a trooper 19.5,10", "add a trooper 11,12", "add a trooper 13,12")
    umpire.do("add b trooper 5,5", f"add z {character} 10,8")
    assert umpire.ask("cohesion")["out"] == ["a.2"]
    umpire.do("join z a")
    assert umpire.ask("cohesion")["out"] == []
    assert "a.2 5d6" in umpire.dice_after("remove a.3,a.4 killed", "next")
    umpire.do("undo", "join z.1 b")
    assert umpire.ask("cohesion")["out"] == ["a.2"]


def test_of_two_leaders_the_higher_mental_leads_and_the_other_when_he_leaves():
    umpire = table("add a squad 10,10", "add pc platoon-commander 10,14")
    assert "(pc.1) now leads a" in umpire.do("join pc a").text
    assert "(a.1) now leads a" in umpire.do("leave pc").text


@pytest.mark.parametrize(("roll", "comes"), [(4, False), (5, True), (6, True)])
def test_a_wiped_out_squad_returns_at_the_end_of_the_turn_on_a_five_or_six(roll, comes):
    umpire = wiped_out()
    umpire.do(f"= {roll}", "= mi")
    assert umpire.unit("a2") == {}
    assert ("scouts' edge" in umpire.do("next").question.text) == comes


def test_scouts_are_rolled_for_every_turn_until_they_come():
    umpire = wiped_out()
    umpire.do("= 4")
    umpire.until("A scout patrol for Alpha")
    assert umpire.state["turn"] == 3


@pytest.mark.parametrize(("roll", "axis", "edge"), [(1, 1, 48), (2, 0, 72), (3, 1, 0), (4, 0, 0)])
def test_scouts_are_six_men_with_no_nuke_on_the_edge_that_a_d4_gives(roll, axis, edge):
    umpire = wiped_out()
    umpire.do("= 5", "= mi", "next", f"= {roll}", "=")
    assert all(abs(at[axis] - edge) < 6 for at in umpire.unit("a2").values())
    profiles = [umpire.models[name]["profile"] for name in umpire.unit("a2")]
    assert profiles == ["commander", "mg", "sniper", "trooper", "trooper", "trooper"]


def test_scouts_are_not_set_down_on_a_cliff_by_default():
    umpire = wiped_out("remove c,d,pc", "place b 16,34")
    umpire.do("= 5", "= mi", "next", "= 4", "=")
    assert [y < 28 for _, y in umpire.unit("a2").values()] == [True] * 6


def test_scouts_deaths_score_again_and_no_squad_returns_twice():
    umpire = wiped_out()
    umpire.do("= 5", "= mi", "next", "= 3", "= 5,0", "remove a2 killed")
    assert umpire.score == (0, 2 * (10 + 5 * 5))
    umpire.draw("nothing")
    assert "Initiative" in umpire.do("= 1").question.text


@pytest.mark.parametrize(
    ("lines", "rolled"),
    [(["remove a"], False), (["remove pc killed"], False),
     (["remove a.1,a.2,a.3,a.4,a.5 killed", "next", "= pass"], False),
     (["remove a.1 killed", "next", "= fail 5"], True)],
    ids=["taken off by the umpire", "a character", "one survivor", "routed"],
)  # fmt: skip
def test_only_a_squad_lost_in_battle_sends_scouts(lines, rolled):
    umpire = retake(BEGIN, *lines)
    umpire.draw("nothing")
    assert ("scout patrol" in umpire.do("= 1").question.text) == rolled


def test_a_character_who_outlives_his_squad_is_alone_and_does_not_keep_its_scouts_away():
    umpire = wiped_out("place pc 14,7", "join pc a")
    umpire.do("= 5", "= mi", "next", "= 3", "= 5,0")
    assert (list(umpire.unit("pc")), len(umpire.unit("a2"))) == (["pc.1"], 6)


def test_no_scouts_come_for_a_squad_that_was_revived():
    umpire = wiped_out()
    assert "Turn 3" in umpire.do("= 5", "= mi", "revive a.1", "next").text


def test_a_turn_starts_with_the_card_its_marker_reinforcements_scouts_and_initiative():
    umpire = retake(BEGIN, "remove a killed", "next")
    for question, answer in [
        ("event card", "air"), ("marker", "1,1"), ("reinforcements", "1"), ("scout patrol", "5"), ("Initiative", "mi"),
    ]:  # fmt: skip
        assert question in umpire.question
        umpire.do(f"= {answer}")


@pytest.mark.parametrize(("card", "first"), [("air", "Air strike"), ("shaking", "bursts out"), ("ship", "ship lands")])
def test_a_turn_ends_with_the_card_scouts_the_psychics_waking_take_off_and_the_score(tmp_path, card, first):
    text = f'events = [["nothing"], ["nothing"], ["{card}"]]\n[scouts]\nneeds = 1'
    umpire = scenario(tmp_path, text, "set last-ship boarding", "landmark lz 55,10 landing", dice="auto")
    umpire.do("add a squad 10,10", "add psy psychic 20,40", "add w warrior 21.25,40", "add b trooper 50.5,10")
    umpire.do(*([] if card == "ship" else ["add s ship 55,10"]), "next", "fire w psy kill")
    umpire.do("place b 40,10", "next", "next", "place b 50.5,10", "remove a killed")
    if card != "ship":
        umpire.do("next", "= stay")
    umpire.do("next", *([] if card == "ship" else ["= 60,40"]))
    umpire.play_to_the_end()
    log = "\n".join(entry.text for entry in umpire.game.log).partition("Turn 4")[2]
    places = [log.index(words) for words in (first, "a2 enters", "wakes and kills", "takes off", "game is over")]
    assert places == sorted(places)


def test_as_printed_the_psychic_may_land_in_a_later_turn():
    umpire = retake(BEGIN, "next", "= psychic 1 mi", "next", "= later", "next", "= mech 5 6 1 mi")
    assert "psychic may arrive" in umpire.do("owed").text
    umpire.do("arrive 10,5 psychic")
    umpire.defaults()
    assert ("psy.1" in umpire.models, "The mech may arrive" in umpire.do("owed").text) == (True, True)


def test_by_option_the_psychic_must_land_in_his_cards_turn():
    retake("set psychic-lands card-turn", BEGIN, "next", "= psychic 1 mi", "next").refused("= later")


def test_a_mech_may_climb_on_to_a_bunker_for_two_inches_and_come_down_again():
    umpire = table("terrain bunker rect 14,6 26,14", "add m mech 10,10")
    assert 'needs 13"' in umpire.refused("move m 21,10 roof")
    umpire.do("move m 20,10 roof")
    assert (umpire.models["m.1"]["level"], "inside" in umpire.status("m.1")) == (1, False)
    umpire.do("next", "move m 30,10")
    assert umpire.models["m.1"]["level"] == 0
