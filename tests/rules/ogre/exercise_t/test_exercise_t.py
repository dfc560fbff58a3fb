"""Exercise T: waves, entry points, the command post, surrender and points."""

import pytest

from tests.rules.ogre.players import Table, asked, classic, distance, side

ENTRIES = ("0801", "1504", "1511", "0815", "0111", "0104")
FIRST_WAVE = "g1,g2,h1,h2,m1,m2"


def begun(*lines, rules=(), **options):
    """Red goes first, and is about to choose his wave or roll for its entry."""
    return Table("exercise-t", *lines, "next", "= red", options={"players": "2", **options}, rules=rules)


def duel(*lines, **options):
    """Each has a first wave of one heavy tank, h1 and h3, and it is Red's turn 2."""
    table = begun(**options)
    table.answer(*["usual"] * ("gev" in options), 1)
    table.do("remove g1,g2,h2,m1,m2", "place h1 0502")
    table.until(1, "blue").answer(*["usual"] * ("gev" in options), 4)
    table.do("remove g3,g4,h4,m3,m4", "place h3 0514")
    table.until(2, "red")
    if lines:
        table.do(*lines)
    return table


def profiles(table, player):
    return sorted(table.units(player).values())


def test_the_first_player_is_picked_at_random_and_the_seats_keep_their_order():
    assert Table("exercise-t", "next", "= 3").state["seats"] == ["blue", "green", "red"]


@pytest.mark.parametrize(("die", "hex"), list(enumerate(ENTRIES, start=1)))
def test_a_wave_enters_by_its_rolled_point_and_pays_one_point_for_it(die, hex):
    table = begun()
    table.answer(die)
    assert distance(hex, "0808") == 7
    assert profiles(table, "red") == ["gev", "gev", "hvy", "hvy", "msl", "msl"]
    assert "(1 of 2)" in table.said(f"move m1 {hex}")


def test_a_whole_wave_comes_through_one_hex_in_its_turn_and_ends_unstacked():
    table = begun()
    table.answer(1)
    table.refused("move h1 0901 0902 0903")
    table.do("move m1 0801", "move h1 0803")
    table.until(1, "blue")
    hexes = [table.hexes(unit)[0] for unit in FIRST_WAVE.split(",")]
    assert len(set(hexes) - {None}) == 6


def test_a_unit_with_no_room_to_come_on_waits_a_turn():
    table = begun()
    table.answer(1)
    table.do("move g1 0801", "move g2 0802", "move h1 0701", "move h2 0901")
    assert "m1 finds no room" in table.said("next")
    table.until(2, "red").do("move g1 0804", "move m1 0801")


def test_an_entry_point_is_busy_until_the_same_seat_two_turns_on():
    table = duel("remove h1", "remove h3")
    table.until(2, "blue").answer(1)
    assert asked(table).startswith("0801 is busy")
    table.answer(2)
    table.until(3, "red").answer(4)
    assert asked(table).startswith("0815 is busy")
    assert "Entry point 1: 0801" in table.answer(1)


def test_a_seventh_player_sits_out_two_turns():
    table = Table("exercise-t", "next", dice="auto", options={"players": "7"})
    first, *_, last = table.state["seats"]
    assert profiles(table.until(3, first), last) == []
    assert len(profiles(table.until(3, last), last)) == 6


def test_enemies_on_the_point_send_the_whole_wave_to_the_next_empty_hex_clockwise():
    table = begun("add x1 hvy 0801 for blue", "add x2 hvy 0901 for blue")
    assert "the way in is 1001" in table.answer(1)
    table.do("move m1 1001")
    assert "via 1001" in table.said("move m2 1002")
    table.until(1, "blue").answer(1)
    assert asked(table).startswith("0801 is busy")


def test_the_second_wave_is_a_mark_iii_with_no_ap_guns_in_its_owners_next_turn():
    table = duel("place h3 0504", "fire h1 h3 x")
    assert profiles(table, "blue") == []
    table.until(2, "blue").answer(2)
    assert table.record("o1") == {"main": 1, "secondary": 4, "missile": 2, "treads": 45}


def test_ogres_keep_their_ap_guns_in_the_gev_variant():
    assert begun("add o1 mk3 0202 for red", gev="on").record("o1")["ap"] == 8


@pytest.mark.parametrize(
    ("choice", "wave"),
    [
        ("gunslinger", ["mk5"]),
        ("speed demon", ["mk4"]),
        ("missile-monger", ["fencer-b"]),
        ("horde-master", ["gev", "gev", "hvy", "hvy", "mk3b", "msl", "msl"]),
    ],
)
def test_the_advanced_game_lets_the_ogre_surrender_for_a_third_wave_at_once(choice, wave):
    table = duel("surrender h1", "= 2", "surrender o1", advanced="on")
    assert "Choose gunslinger" in table.refused("= 3 hvy")
    table.answer(choice, 3)
    assert profiles(table, "red") == wave
    assert table.score["red"] == -6 - 71
    assert "last wave" in table.refused("surrender o2")


def test_the_last_wave_may_not_surrender_but_reinforcements_may():
    table = duel("add x1 gev 0304 for red", "surrender h1", "= 2")
    assert "last wave" in table.refused("surrender o1")
    assert "Red surrenders the GEV in 0304 (x1), at a cost of 6 VP" in table.said("surrender x1")


def test_a_surrendered_ogre_costs_its_remaining_parts():
    table = duel("add o1 mk3 0504 for red", "record o1 missile 1", "record o1 treads 10", "surrender o1")
    assert table.score == {"red": -(8 + 4 * 4 + 1 + 10), "blue": 0}


@pytest.mark.parametrize(
    ("lines", "unit", "cause"),
    [
        (["mark h1 disabled"], "h1", "is disabled"),
        (["move h1 0503"], "h1", "at the start of their turn"),
        (["place h3 0504", "fire h1 h3 1"], "h1", "phase is over"),
        ([], "h3", "on another side"),
    ],
)
def test_only_able_units_surrender_and_only_as_their_turn_begins(lines, unit, cause):
    assert cause in duel(*lines).refused(f"surrender {unit}")


def test_a_late_player_is_seated_at_random_and_gets_a_first_wave():
    orders = set()
    for seed in range(6):
        table = Table("exercise-t", "next", "= red", "= 1", "join alice", seed=seed, options={"players": "2"})
        orders.add(tuple(table.state["seats"]))
    assert orders == {("red", "alice", "blue"), ("red", "blue", "alice")}
    table.until(1, "alice").defaults()
    assert len(profiles(table, "alice")) == 6


@pytest.mark.parametrize(
    ("game", "line", "cause"),
    [
        ("exercise-t", "join red", "red is taken"),
        ("exercise-t", "set players 0", "Set players to 1 or more"),
        ("exercise-t", "join umpire", "umpire is taken"),
        ("exercise-t", "map 8 8", "which this map lacks"),
        ("diversion", "join", "no waves of players"),
        ("diversion", "surrender i1", "no waves of players"),
    ],
)
def test_what_the_scenario_has_no_place_for_is_refused(game, line, cause):
    assert cause in Table(game).refused(line)


def test_no_unit_leaves_the_map_or_goes_south_of_row_15():
    table = duel("place h1 0515")
    assert "may not leave" in table.refused("leave h1")
    table.refused("move h1 0516")


def test_the_gev_variant_has_its_own_entries_as_far_south_as_row_22():
    for die, hex in enumerate(("0401", "2304", "2315", "1822", "0422", "0112"), start=1):
        table = begun(gev="on")
        table.answer("usual", die)
        table.do(f"move h1 {hex}")


def test_the_command_post_cannot_be_entered_crossed_or_fired_on():
    table = duel("place h1 0807")
    assert "the command post" in table.refused("move h1 0808")
    assert "(3 of 3)" in table.said("move h1 0809")
    table.refused("fire h1 0808")


@pytest.mark.parametrize(("options", "last"), [({}, 10), ({"advanced": "on"}, 15)])
def test_the_post_blows_up_harmlessly_after_its_last_turn(options, last):
    table = duel(**options).until(last - 1, "blue")
    table.do("place h3 0807")
    assert "Radio" in table.until(last, "blue").question
    table.answer("no")
    assert not table.until(last + 1, "blue").question
    table.do("move h3 0808")


def test_nobody_calls_for_reinforcements_before_turn_3():
    table = duel("place h3 0807")
    assert not table.until(2, "blue").question
    assert "Radio" in table.until(3, "blue").question


def calling(*lines, post="0807", **options):
    table = duel(f"place h1 {post}", *lines, **options).until(3, "red")
    table.answer("yes")
    return table


@pytest.mark.parametrize(("die", "profile"), list(enumerate(["hvy", "hvy", "msl", "msl", "gev", "gev"], start=1)))
def test_a_player_who_shares_the_post_gets_one_unit_of_the_type_rolled(die, profile):
    table = calling("place h3 0809")
    table.answer(die, 2)
    assert profiles(table, "red") == sorted(["hvy", profile])


def test_under_able_radio_a_disabled_unit_neither_contests_nor_calls_and_a_lone_caller_gets_three():
    table = duel("set able-radio on", "place h1 0807", "terrain ridge 0807/0808", "place h3 0809").until(2, "blue")
    table.until(3, "red").do("mark h3 disabled")
    table.answer("yes", 3, 2)
    assert profiles(table, "red") == ["hvy", "msl", "msl", "msl"]
    table.do("mark h3 disabled")
    assert not table.until(3, "blue").question


def test_reinforcements_need_a_free_point_but_leave_it_free_and_hold_up_no_wave():
    table = calling()
    table.answer(5, 4)
    assert asked(table).startswith("0815 is busy")
    table.answer(2)
    table.do("set late-surrender on", "surrender h1")
    assert "Entry point 2: 1504" in table.answer(2)
    assert profiles(table, "red") == ["gev", "gev", "gev", "mk3"]


def test_no_reinforcements_come_if_no_type_has_counters_left():
    table = calling(counters="0")
    assert (table.question, profiles(table, "red")) == (None, ["hvy"])


def test_the_die_is_rolled_again_if_the_counters_have_run_out():
    table = calling(counters="4")
    table.answer(1)
    assert asked(table).startswith("Too few counters for 3 hvy")
    table.answer(3, 2)
    assert profiles(table, "red").count("msl") == 3


@pytest.mark.parametrize(
    ("rival", "die", "points"), [("", 1, 3 * 6), ("x2: hvy @0809", 1, 6), ("x2: hvy @0809", 6, 12)]
)
def test_with_every_point_busy_reinforcements_are_cashed_in_at_their_value(tmp_path, rival, die, points):
    exercise = (
        '[exercise]\npost = "0808"\npost-turns = 10\nfirst-call = 1\nsole-times = 3\n'
        f'entries = {["0801"] * 6}\ncalls = {[*["hvy"] * 5, "shvy"]}\nwaves.first.choices.usual = "gev"\n'
    )
    table = Table(classic(tmp_path, side("red", "x1: hvy @0807"), side("blue", rival), exercise), "next")
    table.answer("red", 1, "yes", die)
    assert (table.score["red"], profiles(table, "red")) == (points, ["gev", "hvy"])


@pytest.mark.parametrize(
    ("die", "sent"),
    list(enumerate([["hvy"], ["lt", "lt"], ["msl"], ["gev"], ["lgev", "lgev"], ["shvy"]], start=1)),
)
def test_the_gev_variant_has_its_own_table_of_reinforcements(die, sent):
    table = calling("place h3 1212", post="1210", gev="on")
    table.answer(die, 2)
    assert profiles(table, "red") == sorted(["hvy", *sent])


def test_the_gev_variant_sends_a_loaded_crawler_to_one_who_has_the_post_to_himself():
    table = calling(post="1210", gev="on")
    table.answer(2)
    assert table.models["c1.1"]["status"] == ["cruise unfired"]


def test_the_gev_variants_first_wave_is_any_36_points_of_armour_or_infantry():
    table = begun(gev="on")
    assert "worth 38 VP, and the limit is 36" in table.refused("= crawler shvy 2 hwt")
    for barred in ("mk3", "swarm", "mcp"):
        assert f"no {barred}" in table.refused(f"= {barred}")
    assert "at least one unit" in table.refused("= 0 hvy")
    assert "no profile" in table.refused("= 2 hvvy")
    table.answer("crawler, shvy, hwt and inf", 1)
    assert len(table.models) == 4


def test_under_the_engineer_option_a_wave_may_have_designs_from_a_house_rules_file(tmp_path):
    path = tmp_path / "designs.toml"
    path.write_text(
        'format = 1\nruleset = "ogre"\n[profiles.raider]\ntitle = "Raider"\nglyph = "R"\nprefix = "r"\n'
        'mobility = "hover"\nattack = 5\nrange = 3\ndefence = 1\nmove = 4\npoints = 9\n',
        encoding="utf-8",
    )
    table = begun("add x1 hvy 0804 for blue", rules=[path], engineer="on")
    assert "worth 45 VP" in table.refused("= 5 raider")
    table.answer("4 raider", 1)
    table.do("move r1 0801")
    assert "5 to 3" in table.said("fire r1 x1 1")
    table.until(1, "blue").answer("usual", 2)
    table.do("place x1 0701!", "fire x1 r1 x")
    assert table.score["blue"] == 9


def test_the_articles_ram_scores_6_for_the_ogre_and_nothing_for_its_lost_treads():
    table = duel("add o1 mk3 0513 for red", "ram o1 h3 x")
    assert (table.record("o1")["treads"], table.score) == (43, {"red": 6, "blue": 0})


def test_under_free_rams_a_tank_that_rams_scores_the_treads_and_its_own_loss_scores_for_nobody():
    assert duel("set free-rams on", "add o1 mk3 0503 for blue", "ram h1 o1").score == {"red": 2, "blue": 0}


def test_nobody_may_fire_on_his_own_and_one_who_does_loses_the_points():
    table = duel("add x1 gev 0503 for red")
    assert "own side" in table.refused("fire h1 x1")
    table.do("fire h1 x1 x!")
    assert table.score == {"red": -6, "blue": 0}


@pytest.mark.parametrize(("part", "points"), [("main", 8), ("secondary", 4), ("missile", 1), ("treads", 4)])
def test_an_ogre_scores_part_by_part(part, points):
    assert duel("add o1 mk3 0503 for blue", f"fire h1 o1.{part} x").score == {"red": points, "blue": 0}


def test_firing_a_missile_costs_nothing():
    assert duel("add o1 mk3 0510 for red", "fire o1 h3 with missile ne").score == {"red": 0, "blue": 0}


def test_the_last_blow_on_an_ogre_earns_nothing_for_its_empty_racks():
    wear = (f"record o1 {part}" for part in ("main 0", "secondary 0", "internal 0", "treads 3"))
    table = duel("add o1 mk4 0503 for blue", *wear, "fire h1 o1.treads x")
    assert (table.hexes("o1"), table.score["red"]) == ([], 3)


def test_disabling_scores_nothing_and_whoever_destroys_the_unit_scores_it_all():
    table = begun("add a1 hvy 0503 for red", "add a2 hvy 0504 for green", "add a3 hvy 0603 for blue", players="3")
    table.answer(3)
    table.do("fire a1 a2 d")
    assert set(table.score.values()) == {0}
    table.until(1, "blue").answer(4)
    table.do("fire a3 a2 d")
    assert table.score == {"red": 0, "blue": 6, "green": 0}
    assert "Blue wins: 1. Blue, 6 VP · 2. Red, 0 VP · 2. Green, 0 VP." in table.said("end")


def test_an_interceptor_scores_the_missile_and_its_blast_but_his_own_losses_go_to_its_owner():
    table = duel("add c1 crawler 0110 for red", "add x1 lgev 0515 for red", "place h3 0513", "launch c1 1214 via 0513")
    table.answer("all", "6 6", 6)
    while table.question:
        table.answer(" ".join("6" * int(asked(table).split()[-1])))
    lost = {"x1", "h3", "c1"} - {model["unit"] for model in table.models.values()}
    assert lost >= {"x1", "h3"}
    assert table.score == {"red": 6, "blue": 12 + 3 + 6 * ("c1" in lost)}


def test_a_cruise_missile_does_not_harm_the_post_or_its_hex():
    table = duel("add c1 crawler 0101 for red", "launch c1 0808")
    table.defaults()
    assert "0808" not in table.state["map"]["terrain"]["crater"]
    assert "CP lasts" in table.said("owed")


def test_the_game_ends_when_only_one_player_has_units_or_waves():
    table = duel("remove h3 killed").until(2, "blue")
    table.answer(2)
    assert not table.result
    table.do("remove o1 killed")
    assert (table.result, table.state["winner"]) == ("Red wins: 1. Red, 77 VP · 2. Blue, 0 VP.", "red")


def test_players_may_agree_to_stop_and_equal_scores_tie():
    table = duel("end")
    assert (table.result.split(":")[0], table.state["winner"]) == ("Red and Blue tie", None)
    assert "game is over" in table.refused("join")
