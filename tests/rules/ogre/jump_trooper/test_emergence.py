"""Tarantuloids coming out of the craters, and Improved Tactics."""

import re

import pytest

from tests.rules.ogre.players import Table, asked, classic, side

ROUND_0907 = ("0906", "1007", "1008", "0908", "0808", "0807")
IN_0907, IN_0107, IN_1507 = "3 3", "1 1", "6 6"


@pytest.fixture
def emerging(tmp_path):
    def begin(terrans="i1: 3 inf @0820", own="", *, automatic=True, opening="swarm", cup="3 swarm", keys=""):
        plan = f'[emergence]\nside = "bugs"\ncup = "{cup}"\nopening = "{opening}"\nlater = [1, 1, 1, 1, 1, 1]\n{keys}'
        sides = side("bugs", own, f"automatic = {str(automatic).lower()}"), side("terrans", terrans)
        return Table(classic(tmp_path, *sides, plan), "next")

    return begin


def landed(game, **options):
    """With the platoons far to the south, and the Tarantuloids about to emerge."""
    count = 6 if game == "diversion" else 9
    table = Table(game, "drop " + " ".join(f"{column:02}21" for column in range(2, 2 + count)), "next", options=options)
    table.answer(*"4" * count)
    return table.until(1, "tarantuloids")


def arrivals(table):
    return sum(" emerges in" in entry.text for entry in table.game.log)


def test_the_first_die_picks_the_column_of_the_table_and_0907_is_on_it_twice(emerging):
    columns = (
        "0107 0209 0303 0312 0505 0608",
        "0611 0711 0907 0907 0913 1004",
        "1303 1309 1403 1406 1413 1507",
    )
    table = emerging(opening="light-howitzer", cup="light-howitzer")
    for first in range(1, 7):
        for second, hex in enumerate(columns[(first - 1) // 2].split(), start=1):
            assert f"emerges in {hex}" in table.answer(f"{first} {second}")
            table.do("undo", "next")


def test_an_occupied_crater_is_rolled_again(emerging):
    table = emerging(own="e1: light-howitzer @0907")
    table.answer("4 4")
    assert asked(table).startswith("0907 is taken")
    assert "emerges in 1507" in table.answer(IN_1507)


def test_an_emplacement_stays_in_its_crater_and_fires_as_it_arrives(emerging):
    table = emerging("i1: 3 inf @0911", opening="light-howitzer", cup="light-howitzer")
    table.answer(IN_0907)
    table.do("next")
    assert asked(table).startswith("e1 at i1, 3 to 3")
    assert table.hexes("e1") == ["0907"]


def test_a_swarm_leaves_its_crater_even_from_beside_a_terran(emerging):
    table = emerging("i1: 3 inf @0908")
    table.answer(IN_0907, "0808")
    assert table.hexes("s1") == ["0808"]


def ring(profile, hexes=ROUND_0907):
    return ", ".join(f"{profile[0]}x{number}: {profile} @{hex}" for number, hex in enumerate(hexes))


def test_a_swarm_that_is_hemmed_in_dies_where_the_scenario_says_so(emerging):
    table = emerging(ring("inf"), keys='blocked = "dies"')
    assert "in 0907 (s1) is destroyed, as it has not left its crater" in table.answer(IN_0907)
    assert len(table.units("terrans")) == 6


@pytest.mark.parametrize("game", ["diversion", "return-to-tarantulos"])
def test_both_solitaire_scenarios_destroy_a_swarm_that_is_hemmed_in(game):
    table = landed(game)
    table.do("undo", "place i1 0106", "place i2 0207!", "place i3 0208", "place i4 0108", "next")
    table.answer(*(["swarm"] if game == "diversion" else [IN_1507, "1 3"]))
    table.answer(IN_0107, *["pass"] * (game != "diversion"))
    table.defaults()
    assert any(re.search(r"in 0107 \(s\d+\) is destroyed", entry.text) for entry in table.game.log)


def test_by_the_general_rule_a_hemmed_in_swarm_fights_its_way_out_and_the_terrans_fire_first(emerging):
    table = emerging(ring("inf"))
    assert "Close combat in 0906" in table.answer(IN_0907, "0906")
    assert asked(table).startswith("ix0 at s1, 1 to 2")


def test_a_hemmed_in_swarm_would_rather_join_its_own_kind_and_one_roll_then_strikes_both(emerging):
    table = emerging(ring("inf", ROUND_0907[:5]), "cp1: hard-nest @0807")
    table.answer(IN_0907)
    assert table.hexes("s1") == ["0807"]
    table.do("next", "= ix4", "= 1")
    # At 1-2 on the Swarm, a 3 does nothing and a 5 is a D.
    table.do("fire ix0 s1 3")
    assert (table.hexes("s1"), table.hexes("cp1")) == (["0807"], ["0807"])
    table.do("undo", "fire ix0 s1 5")
    assert (table.hexes("s1"), table.hexes("cp1")) == ([], [])


def test_a_player_who_leaves_a_swarm_in_its_crater_loses_it(emerging):
    table = emerging(automatic=False, keys='blocked = "dies"')
    table.answer(IN_0907)
    assert "s1 must leave the crater" in table.said("owed")
    table.do("next", "= lost")
    assert table.hexes("s1") == []


def test_a_swarm_moves_one_hex_and_only_into_an_empty_one(emerging):
    table = emerging("i1: inf @0906", "s9: swarm @0908", automatic=False)
    table.answer(IN_0907)
    for hex in ("0906", "0908", "0809"):
        table.refused(f"move s1 {hex}")
    table.do("terrain ridge 0907/0808", "move s1 0808")


def test_a_swarm_in_water_cannot_fire_and_is_attacked_at_1_2_as_its_turn_ends(tmp_path):
    path = classic(tmp_path, side("bugs", "s1: swarm @0818"), side("terrans", "i1: inf @0819"))
    table = Table(path, "terrain water 0818", "next")
    assert "cannot fire from the water" in table.refused("fire s1 i1")
    table.do("next")
    assert "s1 at 1-2" in table.question
    table.answer("5")
    assert table.hexes("s1") == []


def test_diversion_draws_ten_of_thirteen_as_the_tarantuloids_turn_begins():
    table = landed("diversion")
    assert "10 swarms, 2 Light Howitzers and 1 Tarantuloid Howitzer" in table.question
    assert arrivals(table) == 0
    table.defaults()
    assert arrivals(table) == 10


@pytest.mark.parametrize(("die", "count"), [(1, 0), (2, 1), (5, 1), (6, 2)])
def test_diversion_rolls_for_its_later_reinforcements(die, count):
    table = landed("diversion").until(2, "tarantuloids")
    table.answer(die)
    table.defaults()
    assert arrivals(table) == 10 + count


def test_destroyed_swarms_go_back_in_the_cup_and_emplacements_do_not(emerging):
    table = emerging(opening="light-howitzer swarm", cup="light-howitzer swarm")
    table.answer(IN_0107, IN_1507)
    table.defaults()
    assert "Cup: empty" in table.said("owed")
    table.do("remove s1,e1 killed")
    assert "Cup: swarm\n" in table.said("owed")


def test_return_brings_six_and_then_six_a_turn_until_all_16_swarms_are_out():
    table, counts = landed("return-to-tarantulos"), []
    for turn in (2, 3, 4, 5):
        counts.append(arrivals(table.until(turn, "terrans")))
    assert counts == [6, 12, 18, 18]
    assert list(table.units("tarantuloids").values()).count("light-howitzer") == 2


def test_a_player_places_swarms_on_turn_1_and_afterwards_chooses_only_how_many():
    table = landed("return-to-tarantulos", **{"two-player": "on"})
    table.answer(IN_0107, IN_1507)
    assert "not a free crater" in table.refused("= 0107")
    table.answer("0303", "0505", "1004", "1303")
    assert table.hexes("s4") == ["1303"]
    table.until(2, "tarantuloids").refused("= 7")
    table.answer("1")
    assert asked(table).startswith("Emergence of a Swarm")
    table.answer(IN_0907)
    assert (table.question, arrivals(table)) == (None, 7)


def test_a_variant_lets_him_place_the_light_howitzers_too():
    table = landed("return-to-tarantulos", **{"two-player": "on", "chosen-guns": "on"})
    table.answer("0907")
    assert table.hexes("e1") == ["0907"]


@pytest.fixture
def watching(emerging):
    terrans = "i1: 2 inf hwt @0908, i2: inf @0906, i3: hwt @0909, h1: hvy @0807"
    table = emerging(terrans, opening="2 swarm", keys="free-attack = true")
    table.answer(IN_0907)
    return table


def test_only_infantry_beside_the_crater_get_a_free_attack(watching):
    assert "by i1 and i2." in watching.question
    for firers in ("h1", "i3.heavy", "i1,i3", "i1 h1"):
        assert "has no free attack on s1" in watching.refused(f"= {firers}")
    watching.answer("all")
    assert "4 to 2 (2-1)" in watching.question


def test_free_attacks_may_be_split_and_each_squad_has_one(watching):
    watching.answer("i2", "1")
    assert "by i1." in watching.question
    watching.answer("i1.1 i1.2", "1", "pass")
    assert asked(watching).startswith("Emergence")


def test_a_crater_is_not_used_again_in_the_turn_that_its_swarm_is_shot(watching):
    watching.answer("all", "2")
    assert watching.hexes("s1") == []
    watching.answer(IN_0907)
    assert asked(watching).startswith("0907 is taken")


def test_all_emerging_swarms_are_placed_before_any_moves(watching):
    watching.answer("pass")
    assert watching.hexes("s1") == ["0907"]
    assert asked(watching).startswith("Emergence")


@pytest.mark.parametrize("line", ["= i1.heavy", "fire i1 s1 with heavy"])
def test_a_free_attack_spends_a_heavy_weapon_but_not_the_squads_ordinary_fire(watching, line):
    watching.do(line)
    assert "3 to 2 (1-1)" in watching.question
    watching.answer("1", "pass", IN_0107)
    watching.defaults()
    watching.do("place s1 0809", "next", "= 1")
    watching.until(1, "terrans").refused("fire i1 s1 with heavy")
    assert "3 to 2" in watching.said("fire i1 s1 1")


def test_a_free_attack_may_destroy_an_emplacement(emerging):
    table = emerging("i1: 2 inf @0908", opening="light-howitzer", cup="light-howitzer", keys="free-attack = true")
    table.answer(IN_0907, "all", "3")
    assert table.units("bugs") == {}


def test_there_is_no_free_attack_unless_the_scenario_gives_it(emerging):
    table = emerging("i1: 2 inf @0908", opening="light-howitzer", cup="light-howitzer")
    table.answer(IN_0907)
    assert not table.question


@pytest.mark.parametrize("answer", ["4 swarm 3 3", "swarm 3 3", "s 3 3", "4 lh 3 3", "light 0907"])
def test_a_reinforcement_is_one_answer_with_or_without_the_roll_for_how_many(tmp_path, answer):
    plan = '[emergence]\nside = "bugs"\ncup = "swarm light-howitzer"\ndrawn = 0\nlater = [0, 1, 1, 1, 1, 2]'
    table = Table(classic(tmp_path, side("bugs", "", "automatic = true"), side("terrans", "i1: inf @0820"), plan))
    table.until(2, "bugs").answer(answer)
    assert list(table.units("bugs").values()) == ["swarm" if "s" in answer else "light-howitzer"]
