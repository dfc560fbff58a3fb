"""The bundled scenarios: their forces, their results, and whole games."""

from collections import Counter

import pytest

from tests.rules.ogre.players import Table, distance, play_out

CRATERS = "0107 0209 0303 0312 0505 0608 0611 0711 0907 0913 1004 1303 1309 1403 1406 1413 1507"


def switched_on(names):
    return dict.fromkeys(names.split(), "on")


def everyone(table, side, but=()):
    return ",".join(unit for unit in table.units(side) if unit not in but)


@pytest.mark.parametrize(
    ("game", "options", "side", "armour", "squads", "besides"),
    [
        ("diversion", "", "terrans", 0, 18, {}),
        ("return-to-tarantulos", "", "terrans", 0, 27, {"boat": 2, "hwz": 4}),
        ("repurposed", "", "terrans", 12, 20 + 12, {"cp": 1}),
        ("repurposed", "", "tarantuloids", 0, 0, {"mk3": 1, "swarm": 16}),
        ("repurposed", "mk5", "terrans", 20, 30 + 12, {"cp": 1}),
        ("repurposed", "mk5", "tarantuloids", 0, 0, {"mk5": 1, "swarm": 16}),
        ("badlands", "", "paneurope", 10, 16, {"cp": 1}),
        ("badlands", "", "combine", 20, 14, {}),
        ("badlands", "ogre-trade", "combine", 20, 14, {"mk3": 1}),
        ("ogre-mk3", "", "defence", 12, 20, {"cp": 1}),
        ("ogre-mk5", "", "defence", 20, 30, {"cp": 1}),
    ],
)
def test_each_side_opens_with_its_full_force_legally_placed(game, options, side, armour, squads, besides):
    table = Table(game, options=switched_on(options))
    forces, counters = table.ask("forces"), Counter(m["profile"] for m in table.models.values() if m["side"] == side)
    assert (forces["forces"][side], forces["faults"]) == ({"armour": armour, "squads": squads}, [])
    assert {name: counters[name] for name in besides} == besides
    assert not table.question


def test_diversion_deals_two_hardened_posts_among_its_eight_hexes():
    deals = [{m["hex"]: m["profile"] for m in Table("diversion", seed=s).models.values() if m["hex"]} for s in (1, 2)]
    assert " ".join(sorted(deals[0])) == "0203 0207 0512 0702 0807 1112 1302 1308"
    assert Counter(deals[0].values()) == {"nest": 6, "hard-nest": 2}
    assert deals[0] != deals[1]


def test_maps_that_are_our_own_say_so():
    for game, options in (("badlands", ""), ("exercise-t", "gev")):
        assert "stand-in" in Table(game, options=switched_on(options)).said("owed")
    assert "stand-in" not in Table("diversion").said("owed")


# Results


def dropped(game):
    table = Table(game, "next")
    table.answer(*"4" * (6 if game == "diversion" else 9))
    return table


@pytest.mark.parametrize(
    ("posts", "result"),
    [
        (3, "Complete Tarantuloid victory."),
        (4, "Tarantuloid victory."),
        (5, "A tie."),
        (6, "A tie."),
        (7, "Terran victory."),
    ],
)
def test_diversion_is_judged_on_command_posts_alone_once_the_terrans_are_gone(posts, result):
    table = dropped("diversion")
    table.do(f"remove {','.join(f'cp{number + 1}' for number in range(posts))} killed")
    assert not table.result
    table.do(f"remove {everyone(table, 'terrans')} killed")
    assert table.result == result


def test_under_early_end_diversion_ends_as_its_eighth_post_falls():
    table = dropped("diversion")
    table.do("set early-end on")
    table.do(f"remove {everyone(table, 'tarantuloids')} killed")
    assert (table.result, table.state["winner"]) == ("Complete Terran victory.", "terrans")


def hex_covering(count):
    hexes = (f"{column:02}{row:02}" for column in range(1, 16) for row in range(11, 22))
    return next(
        hex for hex in hexes if sum(distance(hex, c) <= 8 for c in CRATERS.split()) == count and hex not in CRATERS
    )


@pytest.mark.parametrize(
    ("killed", "covered", "result"),
    [
        ("b2,i1,i2,i3.1,i3.2", 13, "Tarantuloid victory."),
        ("b2,i1,i2,i3.1", 13, "Terran victory."),
        ("b2,i1,i2,i3.1,i3.2", 14, "Terran victory."),
    ],
)
def test_the_tarantuloids_need_both_30_points_and_13_craters_or_fewer_covered(killed, covered, result):
    table = dropped("return-to-tarantulos")
    table.do(f"remove {killed} killed", f"place w1 {hex_covering(covered)}", "end")
    assert table.result == result


def test_craters_are_covered_by_all_howitzers_that_are_unloaded_and_working():
    table = dropped("return-to-tarantulos")
    table.do("place b2 0808")
    assert table.score["terrans"] == 0
    table.do("place w1 0101", "place w2 1512")
    assert table.score["terrans"] == sum(min(distance(c, "0101"), distance(c, "1512")) <= 8 for c in CRATERS.split())
    table.do("mark w2 disabled")
    assert table.score["terrans"] == sum(distance(c, "0101") <= 8 for c in CRATERS.split())


def test_squads_lost_on_the_drop_are_not_the_tarantuloids_kills():
    table = Table("return-to-tarantulos", "next", "= 6", "= 6", "= 6", "= 6")
    assert (table.hexes("i1"), table.score["tarantuloids"]) == ([], 0)


def test_the_boats_may_land_from_turn_4():
    table = dropped("return-to-tarantulos")
    table.do("dice auto", f"remove {everyone(table, 'terrans', but=('b1', 'w1'))}")
    assert "from turn 4" in table.until(3, "terrans").refused("land b1 0820")
    table.until(4, "terrans").do("land b1 0820")


ATTACKS = {
    # The attacker and a hex on his edge, the defender, their names in the results, and the strength for a complete win.
    "ogre-mk3": ("ogre", "0822", "defence", "Ogre", "defence", 30),
    "ogre-mk5": ("ogre", "0822", "defence", "Ogre", "defence", 50),
    "repurposed": ("tarantuloids", "0822", "terrans", "Tarantuloid", "Terran", 30),
    "repurposed mk5": ("tarantuloids", "0822", "terrans", "Tarantuloid", "Terran", 50),
    "badlands ogre-trade": ("combine", "2005", "paneurope", "Combine", "Paneuropean", 16),
}


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_attack_on_a_command_post_has_six_results(attack):
    game, _, options = attack.partition(" ")
    attacker, edge, defender, won, held, strength = ATTACKS[attack]
    table = Table(game, "next", f"place o1 {edge}", options=switched_on(options))
    if game == "badlands":
        table.do(f"remove {everyone(table, attacker, but=['o1'])} killed")

    def result(line):
        assert not table.result
        table.do(line)
        found = table.result.lower()
        table.do("undo")
        return found

    assert result(f"remove {everyone(table, defender)} killed") == f"complete {won} victory.".lower()
    assert result("leave o1") == f"marginal {held} victory.".lower()
    table.do("remove cp killed")
    assert result("leave o1") == f"{won} victory.".lower()
    assert result("remove o1 killed") == f"marginal {won} victory.".lower()
    # Missile tanks of strength 3, disabled ones among them, and squads of 1 make up the exact strength.
    table.do("revive cp", f"remove {everyone(table, defender, but=['cp'])}")
    guns = [f"add x{n} msl 02{n + 1:02} for {defender}!" for n in range(strength // 3)]
    squads = [f"add y inf 0101 for {defender}"] * (strength % 3)
    table.do("; ".join([*guns, *squads]), "mark x0 disabled")
    assert result("remove o1 killed") == f"complete {held} victory.".lower()
    table.do("change x1 gev")
    assert result("remove o1 killed") == f"{held} victory.".lower()


def test_badlands_goes_on_while_any_attacker_waits_to_come_on():
    table = Table("badlands", "next", "move g1 2005")
    table.do(f"remove {everyone(table, 'combine', but=['h1'])} killed")
    table.until(3, "combine").refused("move h1 1005")
    table.do("move h1 2005", "leave h1")
    assert table.result == "Marginal Paneuropean victory."


def test_swarms_come_on_from_the_south_in_any_turn_and_may_not_leave():
    table = Table("repurposed", "next").until(2, "tarantuloids")
    table.refused("move s1 0821")
    table.do("move s1 0822")
    assert "may not leave" in table.until(3, "tarantuloids").refused("leave s1")


def test_an_ogre_that_cannot_move_counts_as_destroyed_once_nothing_is_in_its_reach():
    table = Table("ogre-mk3", "next", "place o1 0817", "record o1 treads 0")
    assert not table.result
    table.do("record o1 missile 0")
    assert table.result == "Complete defence victory."


# Whole games


@pytest.mark.parametrize(
    ("game", "options", "turns"),
    [
        ("diversion", "", 3),
        ("return-to-tarantulos", "", 2),
        ("return-to-tarantulos", "two-player chosen-guns", 2),
        ("repurposed", "", 2),
        ("repurposed", "mk5", 2),
        ("ogre-mk3", "", 2),
        ("ogre-mk5", "", 2),
        ("exercise-t", "", 2),
        ("exercise-t", "advanced gev engineer", 2),
        ("badlands", "", 2),
        ("badlands", "ogre-trade gev structure-points hard-falls", 2),
    ],
)
def test_every_scenario_and_variant_is_played_to_its_end(game, options, turns):
    table = Table(game, dice="auto", options={**switched_on(options), "turns": str(turns)})
    # In these two, the sides start too far apart to meet so soon.
    if game == "exercise-t":
        table.do("add z1 hwz 0909 for red", "add z2 gev 1010 for blue")
    elif game == "badlands":
        table.do("place u1 1705", "place u2 1703")
    moves, shots = play_out(table)
    assert moves
    assert shots
    assert table.state["over"]


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_attack_with_no_last_turn_is_fought_to_a_result(attack):
    game, _, options = attack.partition(" ")
    attacker, _, defender, won, *_ = ATTACKS[attack]
    table = Table(game, dice="auto", options=switched_on(options))
    table.do(f"remove {everyone(table, defender, but=['cp'])}", "add x1 inf 1312 for " + defender)
    table.do(*(["set free-post on", "place cp 1905"] if game == "badlands" else ["place cp 0815"]))
    if others := everyone(table, attacker, but=["o1", "s1"]):
        table.do(f"remove {others}")
    play_out(table)
    assert table.result == f"Complete {won} victory."


@pytest.mark.parametrize(("landing", "covered"), [(9, 17), (10, 0)])
def test_a_boat_must_land_by_turn_9_for_its_howitzer_to_count_after_turn_11(landing, covered):
    table = Table("return-to-tarantulos", dice="auto", options={"two-player": "on"})
    table.do(f"remove {everyone(table, 'terrans', but=['b1', 'w1'])}")
    table.until(landing, "terrans").do("land b1 0809")
    table.until(landing + 1, "terrans").do("unload w1 0808")
    assert (table.finish().now[0], table.score["terrans"]) == (11, covered)


@pytest.mark.parametrize(("game", "dice"), [("diversion", "table"), ("return-to-tarantulos", "auto")])
def test_next_and_defaults_alone_finish_the_eleven_turns(game, dice):
    table = Table(game, "add z1 shvy 0121 for terrans", "next!", dice=dice)
    assert table.finish().now[0] == 11


@pytest.mark.parametrize("dice", ["auto", "table"])
@pytest.mark.parametrize(
    "game", ["diversion", "return-to-tarantulos", "exercise-t", "badlands", "repurposed", "ogre-mk3", "ogre-blank"]
)
def test_next_and_defaults_alone_finish_any_game_that_is_given_a_last_turn(game, dice):
    assert Table(game, dice=dice, options={"turns": "2"}).finish().now[0] == 2
