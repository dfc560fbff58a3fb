import json
import re
import sys

import pytest

from referee.cli.main import main
from tests.reading.tables import fresh
from tests.rules.ogre.ground import Ground, sixths


@pytest.mark.parametrize(
    ("firer", "victim", "column", "faces"),
    [
        ("gev", "hvy", "1-2", "----DX"),
        ("lgev", "msl", "1-2", "----DX"),
        ("msl", "gev", "1-1", "--DDXX"),
        ("hwz", "shvy", "1-1", "--DDXX"),
        ("hvy", "msl", "2-1", "-DDXXX"),
        ("hwz", "gev", "3-1", "DDXXXX"),
        ("hvy", "hwz", "4-1", "DXXXXX"),
    ],
)
def test_odds_round_down_to_a_column_of_the_results_table(firer, victim, column, faces):
    umpire = Ground(f"add a {firer} 0815 for ogre", f"add b {victim} 0814")
    chances = {"kill": sixths(faces.count("X")), "disabled": sixths(faces.count("D")), "none": sixths(faces.count("-"))}
    assert umpire.ask("odds a b") == {"column": column, **chances}
    assert umpire.fates("fire a b", "b") == faces


@pytest.mark.parametrize(("firer", "victim"), [("hwz", "lgev"), ("lgev", "cp")])
def test_five_to_one_or_no_defence_destroys_with_no_roll(firer, victim):
    umpire = Ground(f"add a {firer} 0815 for ogre", f"add b {victim} 0814", "fire a b")
    assert (umpire.question, umpire.fate("b")) == (None, "X")


def test_less_than_one_to_two_does_nothing():
    umpire = Ground("add a lgev 0815 for ogre", "add b hvy 0814")
    assert umpire.ask("odds a b")["none"] == 1
    assert "Add more firers" in umpire.refused("fire a b")


@pytest.fixture
def status_of(monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["referee", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code

    return run


@pytest.mark.parametrize(
    ("attack", "defence", "chances"),
    [
        ("4", "3", (2, 2, 2)),
        ("3", "4", (1, 1, 4)),
        ("1", "3", (0, 0, 6)),
        ("1.5", "3", (1, 1, 4)),
        ("1", "0", (6, 0, 0)),
    ],
)
def test_the_command_line_gives_the_odds_of_one_attack(attack, defence, chances, status_of, capsys):
    assert status_of("odds", "--attack", attack, "--defence", defence, "--json") == 0
    found = json.loads(capsys.readouterr().out)
    assert [found[name] for name in ("destroyed", "disabled", "none")] == list(map(sixths, chances))


@pytest.mark.parametrize("strengths", [("0", "3"), ("4", "-1"), ("nan", "3")])
def test_the_command_line_refuses_impossible_strengths(strengths, status_of, capsys):
    assert status_of("odds", f"--attack={strengths[0]}", f"--defence={strengths[1]}") == 2
    assert "above 0" in capsys.readouterr().err


def test_range_is_in_hexes_and_craters_do_not_block_fire():
    umpire = Ground("add a msl 0815 for ogre", "add b hvy 0811", "add c hvy 0810", "terrain crater 0812-0814")
    assert umpire.ask("sight a b") == {"distance": 4, "visible": True, "cover": False, "blocked_by": None}
    assert "5 hexes from a, whose range is 4" in umpire.refused("fire a c")
    assert "b is destroyed" in umpire.says("fire a b 5")


def test_a_declared_result_out_of_range_stands_with_a_warning():
    umpire = Ground("add a hvy 0815 for ogre", "add b hvy 0812")
    assert "By the laptop's map" in umpire.says("fire a b x")
    assert umpire.fate("b") == "X"


def test_any_number_join_in_one_attack_and_each_fires_once_a_turn():
    umpire = Ground("add a hvy 0815 for ogre", "add b gev 0813 for ogre", "add c hvy 0814")
    assert umpire.column("a,b c") == "2-1"
    assert umpire.column("a,a c") == "1-1"
    umpire.do("fire a,b c ne")
    assert "b has already fired" in umpire.refused("fire b c")
    umpire.do("next", "fire b c ne")


def test_a_disabled_unit_keeps_its_defence_cannot_act_and_dies_to_another_d():
    umpire = Ground("add a hvy 0815 for ogre", "add b hvy 0814", "mark b disabled")
    assert "is disabled" in umpire.refused("move b 1n")
    assert "is disabled" in umpire.refused("fire b a")
    assert umpire.ask("odds a b")["kill"] == sixths(4)
    assert umpire.fates("fire a b", "b") == "DDXXXX"


def test_squads_defend_as_one_lose_one_to_d_and_all_to_x():
    umpire = Ground("add a msl 0815 for ogre", "add i inf 0814", "add j inf 0814", "add j inf 0814")
    assert umpire.ask("odds a i") == {"column": "1-1", "kill": sixths(2), "disabled": sixths(2), "none": sixths(2)}
    assert umpire.by_face("fire a i", lambda: umpire.squads("i") + umpire.squads("j")) == [3, 3, 2, 2, 0, 0]


def test_a_mixed_group_loses_a_squad_picked_at_random():
    umpire = Ground("add a msl 0815 for ogre", "add i hwt 0814", "add i inf 0814", "fire a i d")
    assert "1-3 for i.1, 4-6 for i.2" in umpire.question
    umpire.do("= 3")
    assert set(umpire.models) == {"a.1", "i.2"}


def test_infantry_split_their_fire_by_squads():
    umpire = Ground("add i platoon 0815", "add b lgev 0814 for ogre")
    assert umpire.column("i b") == "3-1"
    umpire.do("fire i.1 b ne")
    assert "i.1 has already fired" in umpire.refused("fire i.1 b")
    assert umpire.column("i b") == "2-1"


def test_a_superheavy_may_fire_as_two_attacks_of_three():
    umpire = Ground("add s shvy 0815", "add b hvy 0814 for ogre")
    assert umpire.column("s b") == umpire.column("s b with gun") == "2-1"
    for _ in range(2):
        assert "3 to 3" in umpire.says("fire s b with half ne")
    assert "already fired" in umpire.refused("fire s b with half")


@pytest.mark.parametrize("arms", ["all", "gun ap"])
def test_a_superheavy_may_add_its_anti_personnel_guns(arms):
    assert "8 to 3" in Ground("add s shvy 0815", "add i platoon 0814 for ogre").says(f"odds s i with {arms}")


def test_a_heavy_weapon_fires_once_in_place_of_its_squads_own_attack():
    umpire = Ground("add i hwt 0815", "add b hvy 0811 for ogre", "add c lgev 0814 for ogre")
    assert "only one of its weapons" in umpire.refused("fire i c with gun heavy")
    assert "3 to 3" in umpire.says("fire i b with heavy ne")
    assert "already fired" in umpire.refused("fire i c")
    umpire.do("next")
    assert "no heavy to fire" in umpire.refused("fire i.heavy b")


# At Ogres


def test_only_x_destroys_an_ogres_weapon():
    umpire = Ground("add o mk3 0815", "add m msl 0813")
    assert umpire.ask("odds m o.secondary") == {"column": "1-1", "kill": sixths(2), "disabled": 0, "none": sixths(4)}
    assert umpire.by_face("fire m o.secondary", lambda: umpire.record("o")["secondary"]) == [4, 4, 4, 4, 3, 3]


@pytest.mark.parametrize("answer", ["main", "o.main"])
def test_an_attack_on_an_ogre_must_name_a_part(answer):
    umpire = Ground("add o mk3 0815", "add h hvy 0813", "fire h o")
    assert "which part" in umpire.question
    umpire.do(f"= {answer}", "= 5")
    assert umpire.record("o")["main"] == 0


def test_a_hit_on_treads_needs_five_and_takes_off_the_attack_strength():
    umpire = Ground("add o mk3 0815", "add h hvy 0813")
    assert umpire.ask("odds h o.treads")["treads"] == sixths(2 * 4)
    assert umpire.by_face("fire h o.treads", lambda: umpire.record("o")["treads"]) == [45, 45, 45, 45, 41, 41]


def test_units_roll_for_treads_alone_but_squads_in_a_hex_together():
    umpire = Ground("add o mk3 0815", "add h hvy 0813", "add i platoon 0814", "fire h,i o.treads")
    assert re.search("2 dice.*strength 4 and 3:", umpire.question)
    umpire.do("= 4 5")
    assert umpire.record("o")["treads"] == 42


def test_each_of_an_ogres_guns_rolls_for_treads_alone():
    umpire = Ground("add o mk3 0815", "add p mk3 0813 for defence", "fire o p.treads with main 2 secondary 1 5 6")
    assert umpire.record("p")["treads"] == 45 - 3 - 3


def test_an_ogre_is_destroyed_with_no_treads_and_nothing_to_fire():
    umpire = Ground("add o mk4 0815", "add h hvy 0813", "add g hvy 0814")
    umpire.do("record o secondary 0", "record o rack 0", "record o ap 0", "record o treads 4", "fire h o.treads x")
    assert umpire.fate("o") == "-"
    umpire.do("fire g o.main x")
    assert umpire.fate("o") == "X"


# By Ogres


def test_each_of_an_ogres_weapons_fires_once_a_turn():
    umpire = Ground("add o mk3 0815", "add h hvy 0813")
    assert "10 to 3" in umpire.says("fire o h with main secondary secondary ne")
    assert "already fired" in umpire.refused("fire o.main h")
    assert "only 2 left" in umpire.refused("fire o.secondary*3 h")
    assert "6 to 3" in umpire.says("fire o h with all ne")


def test_an_ogre_is_asked_what_it_fires():
    umpire = Ground("add o mk3 0815", "add h hvy 0813", "fire o h")
    umpire.do("= main 2 secondary")
    assert "10 to 3 (3-1)" in umpire.question


def test_anti_personnel_guns_harm_only_infantry_and_units_with_no_defence():
    umpire = Ground("add o mk3 0815", "add w hwz 0814", "add cp cp 0816")
    assert "only infantry" in umpire.refused("fire o.ap w")
    assert "cp is destroyed" in umpire.says("fire o.ap*1 cp")


def test_anti_personnel_guns_make_one_attack_on_each_group_and_may_join_other_guns():
    umpire = Ground("set gev on", "add o mk3 0815", "add i platoon 0814", "add j platoon 0814")
    assert "6 to 3" in umpire.says("odds o i with 3 ap secondary")
    umpire.do("fire o i with 2 ap ne")
    assert "already fired on i" in umpire.refused("fire o i with 2 ap")
    umpire.do("fire o j with 2 ap ne")


def test_an_external_missile_is_fired_once_and_no_other_weapon_takes_its_place():
    umpire = Ground("add o mk3 0815", "add h hvy 0813", "fire o h with 2 missile ne", "next")
    assert umpire.record("o")["missile"] == 0
    for order in ("fire o.missile h", "fire o h with missile"):
        assert "no missile to fire" in umpire.refused(order)


def test_a_rack_fires_one_missile_a_turn_from_the_store():
    umpire = Ground("add o mk4 0815", "add h hvy 0810", "fire o h with 3 rack ne")
    assert umpire.record("o")["internal"] == 12
    assert "already fired" in umpire.refused("fire o.rack h")
    umpire.do("next", "record o internal 1")
    assert "only 1 left" in umpire.refused("fire o.rack*2 h")


def test_a_rack_takes_one_missile_with_it_and_the_store_is_no_target():
    umpire = Ground("add o mk4 0815", "add h hvy 0813")
    assert "cannot be hit" in umpire.refused("fire h o.internal")
    umpire.do("fire h o.rack x")
    assert (umpire.record("o")["rack"], umpire.record("o")["internal"]) == (2, 14)


# Cover and water


@pytest.mark.parametrize(
    ("terrain", "squads", "tank", "post"),
    [("forest", 6, 3, 0), ("swamp", 6, 3, 0), ("rubble", 6, 3, 0), ("town", 9, 6, 1)],
)
def test_cover_multiplies_defence(terrain, squads, tank, post):
    umpire = Ground(f"terrain {terrain} 0810-0812", "add w hwz 0815 for ogre")
    umpire.do("add i platoon 0810", "add h hvy 0811", "add cp cp 0812")
    for unit, defence in (("i", squads), ("h", tank), ("cp", post)):
        assert f"6 to {defence} " in umpire.says(f"odds w {unit}")
    assert (umpire.ask("sight w i")["cover"], umpire.ask("sight w h")["cover"]) == (True, terrain == "town")


def test_a_town_doubles_an_ogres_weapons_and_its_treads_are_hit_only_on_six():
    umpire = Ground("terrain town 0815", "add o mk3 0815", "add h hvy 0813")
    assert "4 to 8" in umpire.says("odds h o.main")
    assert umpire.by_face("fire h o.treads", lambda: umpire.record("o")["treads"]) == [45] * 5 + [41]


@pytest.mark.parametrize("profile", ["inf", "shvy", "mk3"])
def test_infantry_superheavies_and_ogres_cannot_fire_from_water(profile):
    umpire = Ground("terrain water 0815", f"add a {profile} 0815 for ogre", "add b lgev 0814")
    assert "from the water" in umpire.refused("fire a b")


def test_marines_fire_from_water_and_have_twice_their_defence_there():
    umpire = Ground("terrain water 0815", "add m marines 0815", "add b lgev 0814 for ogre")
    assert (umpire.column("m b"), umpire.column("b m")) == ("1-1", "1-2")


def test_only_howitzers_and_missiles_reach_under_water_and_at_half_strength():
    umpire = Ground("terrain water 0815", "add o mk3 0815", "add h hvy 0814", "add w hwz 0810")
    umpire.do("add p mk3 0817 for defence")
    assert "under water" in umpire.refused("fire h o.main")
    assert "under water" in umpire.refused("fire p.main o.main")
    assert "3 to 4" in umpire.says("odds w o.main")
    assert "3 to 4" in umpire.says("odds p.missile o.main")


# Spillover


def stacked(*lines):
    return Ground("set gev on", "add w hwz 0815 for ogre", "add h hvy 0812", *lines)


def test_spillover_is_at_half_strength_with_x_as_d_and_d_as_nothing():
    umpire = stacked("add g hvy 0812")
    assert umpire.fates("fire w h ne", "g") == "----DD"


def test_spillover_keeps_halves_exact():
    umpire = stacked("add m msl 0813 for ogre", "add g hvy 0812", "fire m h ne")
    assert "g at 1-2" in umpire.question


def test_spillover_destroys_a_unit_with_no_defence():
    assert stacked("add cp cp 0812", "fire w h ne").fate("cp") == "X"


def test_spillover_spares_ogres():
    umpire = stacked("add o mk3 0812 for defence", "fire w h ne")
    assert umpire.question is None


def test_anti_personnel_guns_do_not_spill_over_on_to_armour():
    umpire = stacked("add o mk3 0813", "add i inf 0812", "fire o.ap i")
    assert (umpire.squads("i"), umpire.question, umpire.fate("h")) == (0, None, "-")


def test_there_is_no_spillover_without_gev_rules():
    assert stacked("add g hvy 0812", "set gev off", "fire w h ne").question is None


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fire h g", "own side"),
        ("fire h,o g", "different sides"),
        ("fire h 0505", "nothing in 0505"),
        ("fire far o", "whose range is 2"),
        ("fire cp o.main", "nothing to fire"),
        ("fire h o.wheels", "Choose from"),
        ("fire h o.m", "main or missile"),
        ("fire h o.main with main", "no main to fire"),
        ("fire h o.main 1 2", "2 results for 1 roll"),
        ("fire o.treads h", "no treads to fire"),
        ("fire o h with 0 main", "1 or more"),
        ("fire o s.ap", "Only an Ogre's parts"),
        ("fire o away", "not on the map"),
        ("fire away o.main", "not on the map"),
    ],
)
def test_a_clumsy_order_to_fire_is_refused_with_its_cause(line, cause):
    umpire = Ground("add o mk3 0815", "add h hvy 0814", "add g gev 0813", "add s shvy 0816", "add cp cp 0101")
    umpire.do("add away hvy", "add far hvy 0102")
    assert cause in umpire.refused(line)


def test_a_face_that_no_die_has_is_asked_for_again():
    umpire = Ground("add a hvy 0815 for ogre", "add b hvy 0814", "fire a b")
    assert "not a result" in umpire.refused("= 7")
    assert "b is disabled" in umpire.says("= 3")


def test_a_disabling_result_on_an_ogre_says_why_it_does_nothing():
    game = fresh("ogre")
    assert "A D does not harm an Ogre" in game.send("fire h1 o1.main 3").text
    assert "does not harm" not in game.send("fire h2 o1.main 1").text
