"""Choosing a shot, and rolling to hit."""

import pytest

from tests.rules.dirtside.tables import Table


def duel(apart=10, *more, firer="combat-suit", target="worker", **arguments):
    return Table(f"add a {firer} 5,20 facing e", f"add b {target} {5 + apart},20 facing w", *more, **arguments)


def dice(table, words="a b"):
    """Those of the first shot, or None if there is no shot."""
    shots = table.ask(f"odds {words}")["shots"]
    return " ".join([shots[0]["attack"], *shots[0]["defence"]]) if shots else None


@pytest.mark.parametrize(
    ("apart", "die", "scale"),
    [(6, 12, ", doubled"), (6.01, 10, ""), (12, 10, ""), (12.01, 8, ", halved"), (18, 8, ", halved")],
)
def test_a_dffgs_band_sets_its_die_and_what_its_chits_are_worth(apart, die, scale):
    table = duel(apart, "fire a b with dffg")
    assert f"d{die} to beat a d10" in table.question
    table.do("= hit")
    assert f"2 chits, counting all colours{scale}: exactly 2" in table.question


@pytest.mark.parametrize(
    ("firer", "weapon", "target", "reach"),
    [
        ("combat-suit", "dffg", "worker", 18),
        ("combat-suit", "hel", "worker", 60),
        ("command-suit", "gms", "worker", 36),
        ("infantry", "iavr", "worker", 4),
        ("unarmed-warrior", "iavr", "combat-suit", 8),
        ("armed-warrior", "hel", "combat-suit", 60),
        ("armed-warrior", "hel", "engineer", 36),
        ("armed-warrior", "apsw", "engineer", 12),
    ],
)
def test_each_weapon_reaches_its_range_and_no_further(firer, weapon, target, reach):
    table = duel(reach + 0.01, firer=firer, target=target)
    assert f'reaches {reach}"' in table.refused(f"fire a b with {weapon}")
    table.do(f"place b {5 + reach},20", f"fire a b with {weapon}")
    assert table.question


@pytest.mark.parametrize(("band", "sound", "damaged"), [("close", "d12", "d10"), ("medium", "d10", "d8")])
def test_a_hel_has_one_band_at_every_range(band, sound, damaged):
    table = duel(60, options={"hel-band": band})
    assert dice(table) == f"{sound} d10"
    table.do("mark a damaged")
    assert dice(table) == f"{damaged} d10"


def test_a_damaged_firer_counts_one_band_further_and_has_no_long_shot():
    table = duel(12, "mark a damaged", "add far worker 17.1,21")
    assert "cannot fire at long range" in table.refused("fire a far with dffg")
    table.do("fire a b with dffg")
    assert "d8 to beat a d10" in table.question
    table.do("= hit")
    assert "halved" in table.question


@pytest.mark.parametrize(("inches", "die"), [(5, "d12"), (5.1, "d10")])
def test_using_more_than_half_a_move_lowers_the_die(inches, die):
    assert dice(duel(30, f"move a {inches}e"), "a b with hel") == f"{die} d10"


def test_half_a_move_is_counted_in_factors_and_is_less_when_damaged():
    assert dice(duel(30, "terrain swamp rect 0,0 10,40", "move a 3e"), "a b with hel") == "d10 d10"
    assert dice(duel(30, "mark a damaged", "move a 3e"), "a b with hel") == "d8 d10"


def test_a_shot_at_the_full_die_leaves_only_half_a_move():
    table = duel(30, "fire a b with hel", "= 1 v 5")
    assert "shot at full die" in table.refused("move a 5.1n")
    table.do("move a n")
    assert table.at("a.1") == pytest.approx((5, 25))


@pytest.mark.parametrize("lines", [["fire a b with hel miss"], ["fire a b with hel", "= miss"]])
def test_after_a_declared_result_a_move_of_any_stated_length_is_allowed(lines):
    assert duel(30, *lines, "move a 10n").at("a.1") == pytest.approx((5, 30))
    assert duel(30, *lines, "move a n").at("a.1") == pytest.approx((5, 25))
    duel(30, *lines).refused("move a 10.1n")


@pytest.mark.parametrize(("words", "die"), [("with hel moving", "d10 to beat a d10"), ("with gms", "d8 to beat a d4")])
def test_a_moving_shot_or_a_missile_leaves_the_whole_move(words, die):
    table = duel(30, f"fire a b {words}")
    assert die in table.question
    table.do("= miss", "move a n")
    assert table.at("a.1") == pytest.approx((5, 30))


def test_below_d4_there_is_no_shot(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('ruleset = "dirtside"\n[profiles.combat-suit]\nfire-control = "basic"', encoding="utf-8")
    table = duel(18, rules=[rules])
    assert dice(table, "a b with dffg") == "d4 d10"
    assert "below d4" in table.refused("fire a b with dffg moving")


def test_only_the_best_second_die_is_rolled():
    table = duel(10, "terrain woods rect 14.5,0 30,40", firer="armed-warrior", target="combat-suit")
    assert dice(table) == "d10 d12 d6"
    table.do("mark b dug-in")
    assert dice(table) == "d10 d12 d10"


@pytest.mark.parametrize(("rolls", "hit"), [("6 v 5 5", True), ("6 v 6 1", False), ("6 v 1 6", False), ("7 v 6", True)])
def test_the_firer_must_beat_the_higher_of_the_targets_dice(rolls, hit):
    table = duel(10, "terrain woods rect 14.5,0 30,40", "fire a b with hel", f"= {rolls}")
    assert bool(table.question) == hit


@pytest.mark.parametrize(
    "answer", ["13 v 1", "5 v 11", "5", "5 v 1, 5 v 1", "hit 2", "hit a.2", "kill 2", "kill 1 lose 1"]
)
def test_an_impossible_answer_is_refused_and_the_roll_is_still_asked_for(answer):
    table = duel(10, "fire a b with hel")
    table.refused(f"= {answer}")
    assert "roll to hit" in table.question


def test_a_missile_ignores_range_cover_movement_and_damage():
    table = duel(
        38, "terrain woods rect 42.5,0 50,40", "mark a damaged", "move a 5e", "add c command-suit 10,22 facing e"
    )
    assert (dice(table, "a b with gms"), dice(table, "c b with gms")) == ("d8 d4", "d10 d4")


@pytest.mark.parametrize(
    ("target", "defence"), [("combat-suit", "d8 d8"), ("command-suit", "d10 d10"), ("transport", "d4 d6")]
)
def test_a_missile_must_beat_ecm_and_pds(target, defence):
    assert dice(duel(10, target=target), "a b with gms") == f"d8 {defence}"


def test_a_command_suit_has_no_dffg():
    assert "no dffg that can harm" in duel(firer="command-suit").refused("fire a b with dffg")


@pytest.mark.parametrize(
    ("firer", "weapon", "target"),
    [
        ("transport", "apsw", "worker"),
        ("armed-warrior", "apsw", "combat-suit"),
        ("infantry", "rifles", "worker"),
        ("unarmed-warrior", "iavr", "engineer"),
    ],
)
def test_small_arms_cannot_harm_armour_nor_rockets_infantry(firer, weapon, target):
    assert "that can harm" in duel(3, firer=firer, target=target).refused(f"fire a b with {weapon}")


def test_an_iavr_needs_no_roll_to_hit():
    table = duel(8, "fire a b", firer="unarmed-warrior", target="combat-suit")
    assert "(b): 2 chits, counting yellow: exactly 3 damages" in table.question


def test_a_warrior_uses_its_apsw_on_a_team_that_is_near_enough():
    weapons = [duel(apart, firer="armed-warrior", target="engineer").ask("odds a b") for apart in (12, 13)]
    assert [odds["shots"][0]["weapon"] for odds in weapons] == ["apsw", "hel-3"]
    assert [odds["kill"] for odds in weapons] == pytest.approx([0.207783, 0.006409], abs=1e-6)


def test_odds_multiply_the_chance_to_hit_by_that_of_the_chits():
    table = duel(6, "add a combat-suit 5,22 facing e")
    assert table.ask("odds a.1 b with dffg")["kill"] == pytest.approx(13 / 24 * 0.799459, abs=1e-6)
    assert table.ask("odds a b with hel")["kill"] == pytest.approx(1 - (1 - 13 / 24 * 0.290557) ** 2, abs=1e-6)


def test_fire_rolls_the_shots_that_odds_gave():
    table = Table("add a squad 20,10", "add w swarm 22,22", "terrain woods circle 24,20 1", "mark a.2 damaged")
    table.do("move a 6n")
    shots = table.ask("odds a w with dffg")["shots"]
    table.do("fire a w with dffg")
    assert len(shots) == 4
    for shot in shots:
        defence = "+".join(shot["defence"])
        assert (
            f"{shot['firer']} dffg-2 at {shot['target']} {shot['attack']} v {defence}"
            in table.game.position.paused.question.key
        )


def test_a_suit_fires_only_into_the_half_circle_to_its_front():
    table = Table("add a combat-suit 20,20", "add side worker 30,20", "add back worker 10,19.9")
    assert "face a back" in table.refused("fire a back")
    assert dice(table, "a side")
    table.do("face a w", "fire a back miss")
    assert "already moved" in table.refused("move a 1n")


def test_a_suit_that_has_just_moved_turns_to_its_target():
    table = Table("add a combat-suit 20,20", "add w worker 20,10", "move a 2n")
    assert dice(table, "a w") == "d8 d4"
    table.do("fire a w", "= miss")
    assert table.models["a.1"]["facing"] == 180


def test_a_facing_that_was_given_is_kept():
    table = Table("add a combat-suit 20,20", "add w worker 20,10", "move a 2n facing n")
    assert "outside the combat suit (a)'s arc" in table.refused("fire a w")


def test_bugs_fire_all_round():
    table = Table("add w armed-warrior 20,20", "add a combat-suit 20,10", "add b combat-suit 20,30")
    assert dice(table, "w a") == dice(table, "w b") == "d10 d12"


@pytest.mark.parametrize(
    ("terrain", "expected"),
    [
        ("woods rect 14,0 30,40", "d12 d10 d6"),
        ("woods rect 13.9,0 30,40", None),
        ("urban rect 13,0 30,40", None),
        ("woods rect 0,0 7,40", None),
        ("woods rect 0,0 5.5,40", "d12 d10"),
        ("woods rect 9,0 10,40", None),
        ("hill rect 9,0 10,40", None),
        ("smoke circle 10,20 1", None),
        ("building rect 9,19 11,21", None),
        ("building rect 14,20.5 16,23", "d12 d10 d6"),
        ("swamp rect 9,0 30,40", "d12 d10"),
    ],
)
def test_terrain_blocks_a_shot_or_gives_cover(terrain, expected):
    assert dice(duel(10, f"terrain {terrain}"), "a b with hel") == expected


def test_bases_block_nothing_and_a_hill_sees_over_a_wood():
    table = duel(10, "add c transport 8,20", "terrain woods rect 10,0 12,40", "terrain hill circle 5,20 4")
    assert dice(table, "a b with hel") == "d12 d10"


def test_each_element_has_one_combat_action():
    table = Table("add a squad 20,10", "add w pack 20,20", "fire a.2 w miss")
    assert "already taken a combat action" in table.refused("fire a.2 w")
    assert "4 GMS/L" in table.do("fire a w miss").text
    assert "already taken a combat action" in table.refused("fire a w")
    assert "5 GMS/L" in table.do("next", "fire a w miss").text


def test_a_move_cannot_be_split_round_a_shot():
    assert "already moved" in duel(30, "move a 2e", "fire a b miss").refused("move a 2e")


def test_each_firer_takes_its_own_target_and_known_warriors_first():
    table = Table("add a combat-suit 20,10", "add a combat-suit 22,10", "add w worker 20,14", "add w worker 20,15")
    table.do("add w armed-warrior 20,16", "reveal w.1,w.3")
    assert [shot["target"] for shot in table.ask("odds a w")["shots"]] == ["w.3", "w.2"]


def test_twenty_bugs_fire_in_one_line_and_only_the_firers_show_their_types():
    table = Table("add a squad 20,10", "add w war-swarm 20,30", dice="auto")
    assert "(8 HEL/3)" in table.do("fire w a").text
    shown = [model["profile"] for model in table.seen_by("public")["models"] if model["unit"] == "w"]
    assert (shown.count("armed-warrior"), shown.count(None)) == (8, 12)


def test_a_friend_is_not_a_target():
    assert "own side" in duel(target="transport").refused("fire a b")


def test_a_declared_result_stands_at_any_range_but_not_through_a_hole():
    table = duel(62, "add w worker 30,30", "hole h1 8,20", "tunnel h1 8,30", "bury w h1")
    assert "through a hole" in table.refused("fire a w kill 1")
    table.do("fire a b kill 1")
    assert "b.1" not in table.models


@pytest.mark.parametrize("line", ["fire w a", "fire w a kill 1", "fire w.2 a", "fire w a with iavr"])
def test_a_refusal_to_fire_again_gives_away_no_type(line):
    def reply(hidden):
        table = Table("add a squad 20,10", "add w armed-warrior 20,30", f"add w {hidden} 21,30", "add w worker 22,30")
        table.do("view public", "fire w a miss")
        return table.refused(line)

    assert reply("worker") == reply("unarmed-warrior")


def test_a_bug_unit_cannot_fire_twice_unless_that_is_overridden():
    table = Table("add a squad 20,10", "add w pack 20,30", "fire w a miss")
    assert "already taken a combat action" in table.refused("fire w a")
    assert "2 HEL/3" in table.do("fire w a miss !").text


def test_a_brain_gives_superior_fire_control_to_one_unit_a_turn():
    table = duel(10, "add br brain 2,2", "add c armed-warrior 5,25", firer="armed-warrior", target="combat-suit")
    table.do("fire a b directed")
    assert "d12 to beat a d12" in table.question
    table.do("= miss")
    assert "already directed" in table.refused("fire c b directed")
    table.do("next")
    assert dice(table) == "d10 d12"


def test_with_no_brain_left_bugs_have_basic_fire_control_and_act_as_damaged():
    table = duel(10, "add br brain 2,2", "fire b br kill 1", firer="armed-warrior", target="combat-suit")
    assert (dice(table), table.status("a.1")) == ("d6 d12", [])
    table.do("mark a damaged")
    assert dice(table) == "d6 d12"
    table.do("move a n")
    assert table.at("a.1") == pytest.approx((5, 24))


def test_a_workers_hold_gives_superior_fire_control_even_with_no_brain_left():
    table = duel(10, "add br brain 2,2", "fire b br kill 1", firer="armed-warrior", target="combat-suit")
    table.do("add w worker 15.75,20")
    assert dice(table) == "d10 d12"


def test_the_two_dice_of_one_shot_need_no_v_between_them():
    assert "to draw" in duel(10, "fire a b with hel", "= 9 3").question
    assert not duel(10, "fire a b with hel", "= 3 9").game.question


def test_chits_go_to_the_targets_in_the_order_that_the_question_gives():
    table = Table("add a squad 20,10 facing n", "swarm w 4 0 20,20", "fire a.2,a.3 w.3,w.1 with gms", "= hit 2")
    first, second = table.question.partition("in the order ")[2].partition(":")[0].split()
    table.do("= r3 r3 r3, g0 g1 g2")
    assert (first in table.models, second in table.models) == (False, True)
