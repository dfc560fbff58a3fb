"""Close assault on the surface."""

import math

import pytest

from tests.rules.dirtside.tables import Table


def on_engineers(*more):
    teams = [f"add e engineer {x},20" for x in (19, 20.5, 22)]
    return Table(*teams, "add w unarmed-warrior 20.5,30", *more, "assault w e")


def on_bugs(*more):
    return Table("add a squad 20,10", "add w armed-warrior 20,20", "add w worker 21,20", *more)


@pytest.mark.parametrize(("level", "beat"), [("confident", 2), ("steady", 3), ("shaken", 5)])
def test_the_attacker_tests_by_its_confidence(level, beat):
    assert f"a d8, and beat {beat}" in on_bugs(f"mark a {level}", "assault a w").question


@pytest.mark.parametrize("level", ["broken", "routed"])
def test_a_broken_or_routed_unit_cannot_assault(level):
    assert "cannot assault" in on_bugs(f"mark a {level}").refused("assault a w")


def test_an_attacker_that_fails_its_test_may_move_but_takes_no_combat_action():
    table = on_bugs("assault a w", "= 2")
    assert "already taken a combat action" in table.refused("fire a w")
    assert "moves 5" in table.do("move a 5n").text
    assert table.confidence("a") == "confident"


def test_a_charge_is_twice_the_move_and_must_end_within_two_inches():
    table = Table("add w unarmed-warrior 10,10", "add e engineer 28.1,10")
    assert 'can assault at 18"' in table.refused("assault w e")
    table.do("place e 28,10", "assault w e")
    assert "confidence test for e (assaulted)" in table.question
    assert table.at("w.1") == pytest.approx((26, 10))


def test_a_charge_that_the_going_slows_does_not_fight():
    table = Table("add w unarmed-warrior 10,10", "add e engineer 25,10", "terrain swamp rect 0,0 72,48")
    assert "does not get close enough" in table.do("assault w e").text
    assert (table.at("w.1"), table.status("e.1")) == ((18, 10), [])


def test_the_defender_loses_its_activation_and_infantry_are_under_fire():
    table = on_engineers()
    table.do("= pass", "= r0 r0 r0", "= pass", "= kill 1", "= fail")
    table.defaults()
    assert "already moved" in table.refused("move e 1s")
    assert table.state["under_fire"] == ["e"]


def test_a_defender_that_fails_to_stand_loses_confidence_and_falls_back_half_a_move():
    table = on_engineers()
    assert "a d8, and beat 4" in table.question
    table.do("= 4")
    assert (table.confidence("e"), table.question) == ("steady", None)
    assert list(table.unit("e").values()) == [pytest.approx((x, 17), abs=0.01) for x in (19, 20.5, 22)]


def test_the_threat_is_higher_from_powered_troops(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('ruleset = "dirtside"\n[profiles.unarmed-warrior]\npowered = true', encoding="utf-8")
    table = Table("add e engineer 10,10", "add w unarmed-warrior 10,15", "assault w e", rules=[rules])
    assert "beat 5" in table.question


@pytest.mark.parametrize("terrain", [[], ["terrain river rect 0,0 72,19.9"]])
def test_falling_back_is_at_least_two_inches_whatever_the_going(terrain):
    table = Table("add i infantry 20,20", "add w unarmed-warrior 20,25", *terrain, "assault w i", "= fail")
    assert table.at("i.1") == pytest.approx((20, 18), abs=0.01)


def test_a_disorganised_unit_falls_back_like_any_other():
    table = Table("add e engineer 15,20", "add e engineer 25,20", "add e engineer 20,20", "add w worker 20,22")
    table.do("assault w e", "= fail")
    assert [y for _, y in table.unit("e").values()] == pytest.approx([17] * 3, abs=0.01)


def test_a_hole_is_found_along_the_way_back():
    table = Table("add t transport 20,20", "add w unarmed-warrior 20,22", "hole h1 24.9,16", "assault w t", "= fail")
    assert table.at("t.1") == pytest.approx((20, 12.5))
    assert [hole["name"] for hole in table.seen_by("public")["holes"]] == ["h1"]


def test_a_broken_defender_on_foot_is_routed_with_no_test():
    table = on_engineers("mark e broken")
    assert (table.confidence("e"), table.question) == ("routed", None)


@pytest.mark.parametrize(
    ("cover", "colours"),
    [
        ([], "all colours"),
        (["terrain woods rect 0,0 72,20.5"], "red and yellow"),
        (["terrain urban rect 0,0 72,25"], "red"),
        (["mark e dug-in"], "red"),
    ],
)
def test_infantrys_cover_counts_in_the_first_round_only(cover, colours):
    table = on_engineers(*cover)
    table.do("= pass")
    assert f"3 chits, counting {colours}: 5 or more kills" in table.question
    table.do("= miss", "= pass")
    assert "round 2." in table.question
    assert "(e.2): 3 chits, counting all colours: 5 or more kills" in table.question


@pytest.mark.parametrize(("result", "beat"), [("miss", 3), ("kill e.2", 3)])
def test_the_defender_tests_after_each_round(result, beat):
    table = on_engineers()
    table.do("= pass", f"= {result}")
    assert "confidence test for e" in table.question
    assert f"beat {beat}" in table.question


def test_the_test_is_harder_with_half_the_unit_lost():
    table = Table("add e engineer 20,20", "add e engineer 21,20", "add w unarmed-warrior 21,21", "assault w e")
    table.do("= pass", "= kill 1")
    assert "(half its strength lost). Roll a d8, and beat 5" in table.question


def test_losing_the_leader_is_the_threat_and_the_successor_is_rolled_for_after_the_test():
    teams = [f"add e engineer {x},20" for x in (20, 21, 19)]
    table = Table(*teams, "add w unarmed-warrior 20,21", "assault w e", "= pass", "= kill e.1")
    assert "(its leader lost). Roll a d8, and beat 5" in table.question
    table.do("= pass")
    assert "new leader" in table.question


def test_blows_are_struck_at_once_so_both_can_die():
    table = Table("add i infantry 10,10", "add w armed-warrior 10,12", "assault i w", "= pass")
    assert "(w): 2 chits, counting red and yellow: exactly 2 damages" in table.question
    assert "(i): 3 chits, counting all colours: 4 or more kills" in table.question
    table.do("= r2 y1, g3 g1 r0")
    assert table.models == {}


def test_bugs_never_test_and_an_attacker_that_fails_falls_back():
    table = on_bugs("assault a w", "= pass")
    assert "2 chits, counting yellow: exactly 3 damages" in table.question
    table.do("= miss")
    assert "confidence test for a" in table.question
    assert 'a falls back 5"' in table.do("= 3").text


def test_suits_stop_short_of_a_workers_grip():
    table = on_bugs("assault a w", "= pass")
    assert not any("held" in table.status(suit) for suit in table.unit("a"))
    assert min(math.dist(at, (21, 20)) for at in table.unit("a").values()) == pytest.approx(1.25, abs=0.05)


def test_the_firers_chit_is_announced_and_takes_an_element_out_of_the_fight():
    table = Table("add a combat-suit 10,10", "add w worker 10,12", "assault a w", "= pass")
    assert "Systems down on the firer: the combat suit (a)" in table.do("= firer r3").text
    assert "neither can hurt the other" in table.do("= pass").text


def test_the_fight_ends_when_no_more_are_close_enough():
    table = Table("add a combat-suit 10,10", "add w worker 10,12", "add w worker 10,14", "assault a w", "= pass")
    assert "no more are close enough" in table.do("= kill 1").text


def test_bugs_assault_suits_only_where_they_cannot_shoot_them():
    table = on_bugs()
    assert "charge w a" in table.refused("assault w a")
    table.do("terrain woods rect 10,5 30,15", "assault w a")
    assert "confidence test for a (assaulted)" in table.question


def test_engineers_cannot_assault_and_nobody_assaults_a_friend():
    table = on_bugs("add e engineer 25,18")
    assert "cannot attack" in table.refused("assault e w")
    assert "own side" in table.refused("assault a e")


def test_bugs_test_to_assault_only_when_under_fire():
    table = on_engineers("mark w under-fire")
    assert "reaction test for w (Under Fire). Roll a d8, and beat 2" in table.question


def test_a_declared_result_stands_for_the_whole_fight():
    table = on_bugs("assault a w kill 2 lose 1")
    assert (len(table.unit("a")), table.unit("w")) == (4, {})
    assert "confidence test for a" in table.question


def test_only_those_that_strike_show_their_types():
    table = on_bugs("assault a w", "= pass", "= miss", "= fail")
    assert [m["profile"] for m in table.seen_by("public")["models"] if m["unit"] == "w"] == ["armed-warrior", None]


def test_those_of_a_unit_that_are_below_fight_an_enemy_there():
    table = Table("add a combat-suit 10,10", "add a combat-suit 11,11", "add w worker 30,30", "hole h1 10,11")
    table.do("tunnel h1 10,30", "bury a.2 h1", "bury w 10,11.5", "fire a w", "= pass")
    assert "Tunnel fight, a against w" in table.question
