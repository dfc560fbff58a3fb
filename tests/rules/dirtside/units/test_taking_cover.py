"""Hull down, turret down, and smoke dischargers."""

import pytest

from tests.rules.dirtside.club import dice, duel, first_shot

HILL = "terrain hill circle 5,20 2"
SMOKE = "set smoke-dischargers on"


@pytest.mark.parametrize("ground", [HILL, "terrain woods circle 3.5,20 2", "terrain hill rect 4,20.9 6,24"])
@pytest.mark.parametrize(("posture", "die"), [("hull-down", "d10"), ("turret-down", "d12")])
def test_a_posture_gives_a_second_die_until_the_vehicle_moves(tmp_path, ground, posture, die):
    table = duel(tmp_path, "tank", "deimos", 20, ground, f"posture a {posture}")
    assert dice(table, "b a with mdc") == f"d12 d8 {die}"
    table.do("move a 4e")
    assert dice(table, "b a with mdc") == "d12 d8"


def test_a_posture_needs_ground_to_use_and_working_systems(tmp_path):
    table = duel(tmp_path, "tank", "deimos", 20, "add i infantry 5,21.5", "set repairs off")
    assert "no hill, wood or town" in table.refused("posture a hull-down")
    table.do(HILL, "mark a systems-down")
    assert "systems down" in table.refused("posture a hull-down")
    assert "no vehicle" in table.refused("posture i hull-down")


def test_turret_down_only_the_apsw_fires_until_it_comes_up(tmp_path):
    table = duel(tmp_path, "deimos", "tank", 20, HILL, "add i infantry 12,20", "posture a turret-down")
    assert "turret down" in table.refused("fire a b")
    assert first_shot(table, "a i")["weapon"] == "apsw"
    table.do("posture a up")
    assert dice(table, "a b with mdc") == "d12 d8"


def test_one_that_has_fired_may_go_hull_down_but_not_turret_down(tmp_path):
    table = duel(tmp_path, "tank", "deimos", 20, HILL, "fire a b miss")
    assert "combat action" in table.refused("posture a turret-down")
    table.do("posture a hull-down")
    assert "hull down" in table.status("a.1")


def test_dischargers_are_an_option_and_take_the_combat_action(tmp_path):
    table = duel(tmp_path, "tank", "deimos", 26)
    assert "not in play" in table.refused("discharge a")
    table.do(SMOKE, "discharge a")
    assert "already taken a combat action" in table.refused("fire a b")


def test_a_puff_puts_a_gun_one_band_further_off(tmp_path):
    table = duel(tmp_path, "tank", "deimos", 26, SMOKE, "discharge b")
    assert (dice(table), first_shot(table)["hit"]) == ("d8 d8", 7 / 16)
    table.do("place a 0.5,20")
    assert "beyond long range" in table.refused("fire a b with hkp")


@pytest.mark.parametrize("weapon", ["hel", "gms"])
def test_a_puff_stops_lasers_and_missiles_from_the_front_only(tmp_path, weapon):
    table = duel(tmp_path, "combat-suit", "deimos", 26, SMOKE, "discharge b", "add c combat-suit 40,20 facing w")
    assert "behind smoke" in table.refused(f"fire a b with {weapon}")
    assert dice(table, f"c b with {weapon}")


@pytest.mark.parametrize(
    ("lines", "stays"),
    [
        (["next"], True),
        (["next", "hold b"], True),
        (["next", "hold b", "hold a"], False),
        (["next", "move b 1w"], False),
        (["next", "next"], False),
    ],
)
def test_a_puff_lasts_to_the_end_of_the_next_activation_or_a_move(tmp_path, lines, stays):
    table = duel(tmp_path, "tank", "deimos", 26, SMOKE, "discharge b", *lines)
    assert ("behind smoke" in table.seen_by("public")["models"][1]["status"]) == stays
